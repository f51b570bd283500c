from quiz_forms import as_cards, expect_chance, expect_fraction

from cardlib import Deck, Hand, Rank, blackjack, parse_cards, poker
from cardlib.course.checking import exercise, expect, expect_test, fail, piles, written_answer


def close_table(rng):
    """The last card decides: a few win, and most do not."""
    while True:
        cards = rng.sample(list(Deck()), 52)
        theirs = poker.score(cards[4:9])
        if 3 <= sum(poker.score([*cards[:4], card]) > theirs for card in cards[9:]) <= 16:
            return Hand(cards[:9])


@exercise("winning_draws", points=2, deal=close_table, hidden=True)
def test_winning_draws(answer, dealt):
    for card in as_cards(answer):
        if card in dealt or card.is_joker:
            fail(f"`{card}` is not among the other 43 cards, so you cannot draw it.")


def seen_at_blackjack(rng):
    while True:
        cards = rng.sample(list(Deck()), rng.randint(13, 26))
        if 12 <= blackjack.total(cards[:2]) <= 18 and not blackjack.is_soft(cards[:2]):
            return Hand(cards)


@exercise("counted_bust_chance", points=2, deal=seen_at_blackjack, hidden=True)
def test_counted_bust_chance(answer):
    expect_chance(answer)


def pay_table(rng):
    return {"same rank": rng.randint(4, 30), "same suit": rng.randint(1, 9)}


@exercise("side_bet_worth", points=2, deal=pay_table, hidden=True)
def test_side_bet_worth(answer):
    expect_fraction(answer)


@exercise("longest_ladder", points=2, hidden=True)
def test_longest_ladder(answer):
    for text, length in [("9h 4s 8d Tc Ks", 3), ("Ks Ah 2d", 2), ("5c", 1)]:
        expect(answer, list(parse_cards(text)), returns=length)
    expect(answer, [], returns=0)
    for cards in piles(range(2, 8), deck=parse_cards("3s 4h 5d 6c 7s 8h 9d Tc Js Qh")):
        held = "".join("x" if rank in {card.rank for card in cards} else " " for rank in Rank)
        expect(answer, cards, returns=max(map(len, held.split())))


def hits(cards):
    return blackjack.total(cards) < 17 + blackjack.is_soft(cards)


def hits_by_counting(cards):
    low = sum(1 if card.rank == Rank.ACE else min(card.rank, 10) for card in cards)
    return low <= 7 or (low <= 16 and not (low <= 11 and has_ace(cards)))


def has_ace(cards):
    return any(card.rank == Rank.ACE for card in cards)


@exercise("test_dealer_hits", points=3)
def test_test_dealer_hits(answer):
    total, is_soft = blackjack.total, blackjack.is_soft
    wrong = {
        "stands on a soft 17": lambda cards: total(cards) < 17,
        "hits on a hard 17": lambda cards: total(cards) <= 17,
        "stands on 16": lambda cards: hits(cards) and total(cards) != 16,
        "hits on any soft hand": lambda cards: hits(cards) or is_soft(cards),
        "takes every 17 with an ace for soft": lambda cards: (
            hits(cards) or (total(cards) == 17 and has_ace(cards))
        ),
    }
    expect_test(answer, right=[hits, hits_by_counting], wrong=wrong)


written_answer("why_doubling_loses", points=3)
