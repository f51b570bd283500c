from collections import Counter

from cardlib import Deck, Rank
from cardlib.course.checking import call, exercise, expect, fail, piles, show


@exercise("names")
def test_names(answer):
    for cards in piles(range(5)):
        mistakes = {"Those are the cards. The list should hold each card's `name`.": cards}
        expect(answer, cards, returns=[card.name for card in cards], mistakes=mistakes)


@exercise("without_ends")
def test_without_ends(answer):
    for cards in piles(range(3, 8)):
        mistakes = {
            "A slice already leaves out its stop, so yours loses one card too many.": cards[1:-2],
            "The last card is still there.": cards[1:],
            "The first card is still there. Its index is 0.": cards[:-1],
        }
        expect(answer, cards, returns=cards[1:-1], mistakes=mistakes)
    expect(answer, list(Deck()[:2]), returns=[])


@exercise("ace_low")
def test_ace_low(answer):
    for card in Deck():
        wanted = 1 if card.rank == Rank.ACE else int(card.rank)
        mistakes = {"An ace still counts 14. Compare `card.rank` with `Rank.ACE`.": int(card.rank)}
        expect(answer, card, returns=wanted, mistakes=mistakes)


@exercise("count_ranks")
def test_count_ranks(answer):
    for cards in piles([1, 2, 4, 7], deck=[card for card in Deck() if card.rank > 10]):
        got, wanted = call(answer, cards), Counter(card.rank for card in cards)
        if got != wanted:
            told = f"For `{show(cards)}` the counts should be `{show(dict(wanted))}`"
            counts_cards = got == Counter(cards)
            mistake = "It counts whole cards. Count each `card.rank`." if counts_cards else ""
            fail(f"{told}, but yours gave `{show(got)}`.", mistake)
