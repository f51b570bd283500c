from itertools import permutations
from random import Random

from cardlib import Deck, Hand, Rank, parse_cards
from cardlib.course.checking import call, exercise, expect, fail, piles, show

# Our versions, which the chapter uses until the reader's own have passed.


def my_empty_hands(players):
    return [[] for _ in range(players)]


def my_deal(cards, players, each):
    dealt = [cards.pop(0) for _ in range(players * each)]
    return [dealt[seat::players] for seat in range(players)]


def seat_of(position, players):
    return position % players


def has_repeat(cards):
    return len(set(cards)) < len(cards)


def my_take_cards(cards, count, rng):
    return [cards.pop(rng.randrange(len(cards))) for _ in range(count)]


def my_next_real_card(cards):
    while (card := cards.pop(0)).is_joker:
        pass
    return card


def my_safe_deal(cards, players, each):
    if (real := sum(not card.is_joker for card in cards)) < players * each:
        raise ValueError(f"There are only {real} real cards.")
    return my_deal([my_next_real_card(cards) for _ in range(players * each)], players, each)


def with_jokers(pattern):
    """A pile with a joker for each `*`, and a new real card for each `.`."""
    real, jokers = iter(Deck()), parse_cards("big joker, small joker")
    return [jokers[at % 2] if mark == "*" else next(real) for at, mark in enumerate(pattern)]


@exercise("my_empty_hands")
def test_my_empty_hands(answer):
    for players in [3, 1, 2, 5]:
        expect(answer, players, returns=my_empty_hands(players))


@exercise("my_empty_hands")
def test_my_empty_hands_are_separate_lists(answer):
    hands = call(answer, 3)
    if not all(isinstance(hand, list) for hand in hands):
        fail("Each hand should be a list, `[]`, so that cards can be added to it.")
    if len({id(hand) for hand in hands}) < len(hands):
        fail(
            "In `my_empty_hands(3)`, a card added to one hand would appear in another.",
            "The players share one list. Make a new `[]` for each.",
        )


@exercise("my_deal")
def test_my_deal(answer):
    for players, each in [(2, 1), (2, 2), (1, 3), (2, 3), (3, 2), (4, 3)]:
        for spare in [1, 0, 3]:
            cards = list(Deck())[: players * each + spare]
            left = list(cards)
            hands = my_deal(left, players, each)
            mistakes = {
                "Each player gets all their cards at once. Give one card, and move on.": [
                    cards[seat * each : (seat + 1) * each] for seat in range(players)
                ],
                "The cards come from the bottom. The top is position 0.": my_deal(
                    cards[::-1], players, each
                ),
            }
            expect(answer, cards, players, each, returns=hands, leaves=left, mistakes=mistakes)


@exercise("seat_of")
def test_seat_of(answer):
    for players in [3, 2, 4]:
        for position in range(9):
            mistakes = {
                "That is the round in which the card is dealt, not the seat.": position // players,
                "The number of players is not always three.": position % 3,
            }
            expect(answer, position, players, returns=position % players, mistakes=mistakes)


@exercise("has_repeat")
def test_has_repeat(answer):
    for cards in piles(range(1, 6)):
        expect(answer, cards, returns=False)
        for card in cards:
            expect(answer, [*cards, card], returns=True)


@exercise("my_take_cards")
def test_my_take_cards(answer):
    pile = list(parse_cards("As Kd 7c 2h"))
    for count in [1, 2, 3, 4]:
        case, seen = f"Taking {count} from {Hand(pile)}", set()
        for seed in range(100 if count <= 2 else 5):
            left = list(pile)
            got = answer(left, count, Random(seed))
            if not isinstance(got, list | Hand) or len(got) != count:
                fail(f"{case} should give a list of that many cards, but gave `{show(got)}`.")
            told = f"{case} gave `{show(got)}`, and left `{show(left)}`."
            if any(card in left for card in got):
                fail(told, "A card that was picked is still in the list.")
            if len(got) + len(left) != len(pile) or any(c not in [*got, *left] for c in pile):
                fail(f"{told} Together they should hold every card exactly once.")
            if list(answer(list(pile), count, Random(seed))) != list(got):
                fail(f"{case} twice, with the same seed, gave different results. Pick with `rng`.")
            seen.add(tuple(got))
        for picks in permutations(pile, count) if count <= 2 else []:
            if picks not in seen:
                fail(f"{case} never gave {Hand(picks)} in 100 tries. Every card needs a chance.")


@exercise("up_to_ace")
def test_up_to_ace(answer):
    for above in piles(range(6), deck=[card for card in Deck() if card.rank != Rank.ACE]):
        mistakes = {"The ace itself is counted too.": len(above) + 1}
        expect(answer, [*above, *parse_cards("Ah As")], returns=len(above), mistakes=mistakes)


@exercise("my_next_real_card")
def test_my_next_real_card(answer):
    for pattern in ["..", "*..", "**.", ".*.", "*.*.", "***..", "******."]:
        cards = with_jokers(pattern)
        left = list(cards)
        card = my_next_real_card(left)
        once = cards[1] if cards[0].is_joker else cards[0]
        mistakes = {"Only one joker is skipped. Keep checking.": once}
        expect(answer, cards, returns=card, leaves=left, mistakes=mistakes)


@exercise("my_safe_deal")
def test_my_safe_deal(answer):
    for players, each in [(2, 1), (1, 3), (2, 2), (3, 2)]:
        for pattern in [".......", "*..*.....", ".**.....*.", "." * players * each]:
            cards = with_jokers(pattern)
            left = list(cards)
            hands = my_safe_deal(left, players, each)
            mistakes = {
                "Jokers are dealt. Take each card with `next_real_card`.": my_deal(
                    list(cards), players, each
                )
            }
            expect(answer, cards, players, each, returns=hands, leaves=left, mistakes=mistakes)


@exercise("my_safe_deal")
def test_my_safe_deal_refuses_first(answer):
    for pattern in ["...", "", "..*.", "**..."]:
        cards = with_jokers(pattern)
        expect(answer, cards, 2, 2, raises=ValueError, leaves=cards)
