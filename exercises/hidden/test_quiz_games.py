from fractions import Fraction

from cardlib import Deck, Rank, blackjack, parse_cards, poker
from cardlib.course.checking import exercise, expect, expect_prediction, fail, piles, written_answer


@exercise("winning_draws")
def test_winning_draws(answer, dealt):
    theirs, unseen = poker.score(dealt[4:]), set(Deck()) - set(dealt)
    winners = {card for card in unseen if poker.score([*dealt[:4], card]) > theirs}
    if set(answer) - winners:
        fail("The list is too long.", "The list holds a card that does not win.")
    if winners - set(answer):
        fail("The list is too short.", "A card that wins is missing from the list.")


@exercise("counted_bust_chance")
def test_counted_bust_chance(answer, dealt):
    """That is not the chance for your cards."""

    def chance(gone):
        left = set(Deck()) - set(gone)
        return Fraction(sum(blackjack.total([*dealt[:2], card]) > 21 for card in left), len(left))

    mistakes = {
        "The other cards that you have seen are counted as still to come.": chance(dealt[:2])
    }
    expect_prediction(answer, chance(dealt), mistakes=mistakes)


@exercise("side_bet_worth")
def test_side_bet_worth(answer, dealt):
    """That is not what your bet is worth."""
    won = Fraction(3 * dealt["same rank"] + 12 * dealt["same suit"], 51)
    mistakes = {"That counts the wins, but not the chips that are lost.": won}
    expect_prediction(answer, won - Fraction(36, 51), mistakes=mistakes)


@exercise("longest_ladder", points=1)
def test_longest_ladder_with_aces_and_pairs(answer):
    """It goes wrong on hands that are rich in aces, low cards and pairs."""
    for cards in piles(range(2, 8), each=8, deck=parse_cards("As Ah 2d 2c 3s 3h 4d Qc Ks Kh")):
        ranks = {card.rank for card in cards}
        held = "".join("x" if rank in ranks else " " for rank in [Rank.ACE, *Rank])
        expect(answer, cards, returns=max(map(len, held.split())))


written_answer(
    "why_doubling_loses",
    rubric={
        "Says that on the rare bad evening he loses all 63 chips.": 1,
        "Weighs the two results by their chances, and finds the average below 0.": 1,
        "Says that every bet loses on average, so any sum of bets does too.": 1,
    },
)
