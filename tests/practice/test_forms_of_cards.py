"""A second way to answer each form of chapters 1 to 6, under the form's name."""

import re
from ast import literal_eval
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product

import pytest
from second_ways import compare, forms_of, is_a, numbers, only, printed, run, share

from cardlib import Card, Deck, Rank, chance, fairness, parse_cards, shuffles


@pytest.mark.parametrize(("name", "form"), forms_of(0, 6))
def test_the_answer_agrees_with_a_second_way(name, form):
    compare(name, form, globals())


def sorted_strings(question):
    return printed(question.code)


def card_of_a_code(question):
    return str(Card.from_code(numbers(question.text)[-1]))


def two_objects(question):
    return int(printed(question.code))


def faulty_class(question, code):
    price, count = numbers(question.text)
    return printed(code) == str(price * count)


def size_of_a_shoe(question):
    decks, lowest = numbers(question.text)
    return len(Deck(decks=decks, lowest=Rank(lowest), jokers="two jokers" in question.text))


def length_of_a_slice(question):
    return int(printed(question.code, deck=Deck()))


def faulty_loop(question, code):
    count, start = numbers(question.text)
    return run(code, deck=Deck())["chosen"] == list(Deck()[start:][:count])


def sorted_by_a_key(question):
    return printed(question.code, hand=question.cards["hand"])


def never_picked(question):
    size, swaps = numbers(question.text)
    picks = chance.Distribution(product(range(size), repeat=2))
    return picks.map(lambda pair: int(0 in pair)).total(swaps)[0]


def count_the_paths(question):
    class Counting:
        paths = 1

        def randrange(self, options):
            self.paths *= options
            return options - 1

    rng = Counting()
    run(question.code)["shuffle"](list(range(*numbers(question.text))), rng)
    return rng.paths


def is_it_fair(question):
    orders = fairness.exact(run(question.code)["shuffle"], 3)
    if set(orders.values()) == {Fraction(1, 6)}:
        return "Fair"
    words = "never" if len(orders) < 6 else "not equally"
    return only(choice for choice in question.choices if words in choice)


def chance_of_a_remainder(question):
    results = fairness.outcomes(lambda rng: int(printed(question.code, rng=rng)))
    return results[only(numbers(question.text))]


def count_the_cycles(question):
    """Each swap that sends a card home splits one cycle in two."""
    order, swaps = list(literal_eval(question.text.split("`")[1])), 0
    for position in range(len(order)):
        while (card := order[position]) != position:
            order[position], order[card] = order[card], card
            swaps += 1
    return len(order) - swaps


@cache
def off_by_one_orders(size):
    return fairness.exact(shuffles.sattolo, size)


def order_from_the_off_by_one(question):
    possible = off_by_one_orders(numbers(question.text)[-1] + 1)
    return only(choice for choice in question.choices if literal_eval(choice[1:-1]) in possible)


@cache
def is_fair(code):
    even = dict.fromkeys(permutations(range(4)), Fraction(1, 24))
    shuffle = run(code)["shuffle"]

    def order(rng):
        items = list(range(4))
        shuffle(items, rng)
        return tuple(items)

    return fairness.outcomes(order) == even


def faulty_shuffle(question, code):
    return is_fair(code)


def position_of_a_card(question):
    players, *_, seat = numbers(question.text)
    which = re.search(r"does the (\w+) card", question.text)[1]
    turn = ["first", "second", "third", "fourth", "fifth"].index(which)
    return Deck().deal(players, 5)[seat][turn].code


def chance_of_a_repeat(question):
    picks, size = numbers(question.text)
    seen = chance.Distribution([0])
    for _ in range(picks):
        seen = seen.then(lambda n: chance.Distribution([n + (i >= n) for i in range(size)]))
    return 1 - seen[picks]


def faulty_dealer(question, code):
    count = only(numbers(question.text))
    real, jokers = list(Deck()[:20]), list(parse_cards("big joker, small joker"))
    pile = [real[0], *jokers, *real[1:]]
    return run(code)["deal_hand"](pile) == real[:count] and pile == real[count:]


def seat_of_the_top_card(question):
    """Follow the one card through every swap of the shuffle."""
    size, players, each, _, seat = numbers(question.text)
    places = Counter({0: Fraction(1)})
    for i in range(size - 1, 0, -1):
        before, places = places, Counter()
        for (place, p), j in product(before.items(), range(i)):
            places[{i: j, j: i}.get(place, place)] += p / i
    return sum(places[card.code] for card in Deck().deal(players, each)[seat])


def unseen_matches(question):
    kind = re.search(r"card is a ([a-z ]+)\?", question.text)[1]
    return [is_a(kind, card) for card in Deck() if card not in question.cards["Your hand"]]


def dealt(matches, draws):
    """The distribution of a tuple that says which of the cards from the top match."""

    def one_more(taken):
        left = Counter(matches) - Counter(taken)
        return chance.Distribution({(*taken, match): n for match, n in left.items()})

    hands = chance.Distribution([()])
    for _ in range(draws):
        hands = hands.then(one_more)
    return hands


def next_card(question):
    lost = len(question.cards.get("Thrown away", []))
    return dealt(unseen_matches(question), lost + 1).probability(lambda cards: cards[-1])


def all_of_a_kind(question):
    size, wanted, draws = numbers(question.text)
    return share(permutations(range(size), draws), lambda cards: max(cards) < wanted)


def at_least_one(question):
    return dealt(unseen_matches(question), numbers(question.text)[1]).probability(any)


def margin_of_an_estimate(question):
    trials, hits = numbers(question.text)
    return 2 * chance.Distribution({1: hits, 0: trials - hits}).sd / trials**0.5
