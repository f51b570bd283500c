from fractions import Fraction
from itertools import product
from math import perm

from cardlib import Deck, Rank, Suit, chance
from cardlib.course.checking import exercise, expect, expect_prediction, expect_test, piles, sealed


@exercise("pair_given_faces", points=1)
def test_pair_given_faces(answer):
    mistakes = {
        "That is P(two face cards | a pair), which is the other way round.": Fraction(3, 13),
        "That is P(a pair and two face cards). Now divide by P(two face cards).": Fraction(3, 221),
        "That is the chance of a pair before you know anything.": Fraction(1, 17),
        "The cards are not independent. The first one cannot come again.": Fraction(1, 3),
        "The first card has left, so only 11 face cards remain.": Fraction(1, 4),
    }
    expect_prediction(answer, sealed("gmxtcmi"), mistakes=mistakes)


@exercise("red_and_face", points=2)
def test_red_and_face(answer):
    for cards in [*piles([2, 3, 4, 5, 9, 1], each=5, deck=Deck(lowest=Rank.NINE)), list(Deck())]:
        red = {card for card in cards if card.suit in (Suit.HEARTS, Suit.DIAMONDS)}
        faces, size = {card for card in cards if 11 <= card.rank <= 13}, len(cards)
        mistakes = {
            "The two chances are multiplied, but in this list they are not independent.": (
                Fraction(len(red) * len(faces), size**2)
            ),
            "That is the chance of red *or* a face card.": Fraction(len(red | faces), size),
            "That is P(face | red). The question asks for P(red and face).": (
                Fraction(len(red & faces), len(red) or 1)
            ),
            "That is P(red | face). The question asks for P(red and face).": (
                Fraction(len(red & faces), len(faces) or 1)
            ),
        }
        expect(answer, cards, returns=Fraction(len(red & faces), size), mistakes=mistakes)


@exercise("marked_if_quiet", points=2)
def test_marked_if_quiet(answer):
    bases = [Fraction(1, 10), Fraction(1, 2), Fraction(2, 3), Fraction(1, 1000)]
    hits, alarms = [Fraction(4, 5), Fraction(2, 3)], [Fraction(1, 10), Fraction(1, 4)]
    for base, hit, alarm in product(bases, hits, alarms):
        marked, clean = base * (1 - hit), (1 - base) * (1 - alarm)
        mistakes = {
            "That is P(quiet | marked), which is the other way round.": 1 - hit,
            "The base rate is forgotten. Multiply each likelihood by its prior.": (
                (1 - hit) / (2 - hit - alarm)
            ),
            "That is P(marked and quiet). Now divide by P(quiet).": marked,
            "That is the chance after a beep, but the scanner stayed quiet.": (
                base * hit / (base * hit + (1 - base) * alarm)
            ),
        }
        expect(answer, base, hit, alarm, returns=marked / (marked + clean), mistakes=mistakes)


def kept(table, event):
    return {outcome: p for outcome, p in table.items() if event(outcome) and p > 0}


def scaled(table, by):
    return {outcome: p / by for outcome, p in table.items()}


def by_scaling(table, event):
    return scaled(kept(table, event), sum(kept(table, event).values()))


def by_distribution(table, event):
    return dict(chance.Distribution(table).given(event))


def evenly(table, event):
    return dict(chance.Distribution(list(kept(table, event))))


def by_what_is_gone(table, event):
    return scaled(kept(table, event), 1 - sum(kept(table, event).values()) or 1)


def by_sharing_out(table, event):
    left = kept(table, event)
    return {outcome: p + (1 - sum(left.values())) / len(left) for outcome, p in left.items()}


def by_deleting(table, event):
    result = by_scaling(table, event)
    for outcome in table.keys() - result.keys():
        del table[outcome]
    return result


@exercise("test_conditioned", points=3)
def test_test_conditioned(answer):
    expect_test(
        answer,
        right=[by_scaling, by_distribution],
        wrong={
            "does not scale up the chances that are left": kept,
            "makes the outcomes that are left equally likely": evenly,
            "shares the lost chance equally, and not in proportion": by_sharing_out,
            "divides by the chance that the event is false": by_what_is_gone,
            "changes the table that it is given": by_deleting,
        },
    )


def dealing(pile, seen):
    reds, blacks = pile
    ways = perm(reds, seen.count("R")) * perm(blacks, seen.count("B"))
    return Fraction(ways, perm(reds + blacks, len(seen)))


def putting_back(pile, seen):
    red = Fraction(pile[0], sum(pile))
    return red ** seen.count("R") * (1 - red) ** seen.count("B")


def red_after(seen, choices, way):
    return sum(way(pile, seen + "R") for pile in choices) / sum(way(pile, seen) for pile in choices)


@exercise("next_is_red", points=4)
def test_next_is_red(answer):
    for choices in [[(3, 1), (1, 3)], [(4, 1), (2, 4)], [(26, 26), (30, 9), (0, 5)], [(2, 3)]]:
        for seen in ["R", "B", "", "RR", "RB", "BRB"]:
            possible = [pile for pile in choices if dealing(pile, seen)]
            each = [red_after(seen, [pile], dealing) for pile in possible]
            mistakes = {
                "The piles are still taken as equally likely. What you saw favours some.": (
                    sum(each) / len(each)
                ),
                "The chances are multiplied as if each card were put back.": (
                    red_after(seen, choices, putting_back)
                ),
                "That is P(seen, and then red). Now divide by P(seen).": (
                    sum(dealing(pile, seen + "R") for pile in choices) / len(choices)
                ),
            }
            wanted = red_after(seen, choices, dealing)
            expect(answer, choices, seen, returns=wanted, mistakes=mistakes)
