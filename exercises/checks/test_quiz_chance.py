from fractions import Fraction
from itertools import permutations, product

from quiz_forms import as_cards, expect_chance, expect_fraction, some_cards

from cardlib import Deck, Hand, Rank, Suit, parse_cards
from cardlib.chance import Distribution
from cardlib.course.checking import exercise, expect, fail, piles, written_answer


def red_face_and_both(cards):
    red = {card for card in cards if card.suit in (Suit.HEARTS, Suit.DIAMONDS)}
    face = {card for card in cards if Rank.JACK <= card.rank <= Rank.KING}
    return [Fraction(len(event), len(cards)) for event in (red, face, red & face)]


def are_independent(cards):
    red, face, both = red_face_and_both(cards)
    return 0 < red < 1 and 0 < face < 1 and both == red * face


def fifteen_that_need_a_choice(rng):
    """Some twelve of them work, but not the first twelve or the last."""
    while True:
        cards = rng.sample(list(Deck()), 15)
        shown = sorted(cards)
        if are_independent(cards[:12]) and not any(map(are_independent, [shown[:12], shown[3:]])):
            return Hand(shown)


@exercise("independent_dozen", points=2, deal=fifteen_that_need_a_choice)
def test_independent_dozen(answer, dealt):
    cards = as_cards(answer)
    for card in cards:
        if card not in dealt:
            fail(f"`{card}` is not one of your 15 cards.")
    if len(cards) != 12:
        fail(f"Choose 12 cards. Your list has {len(cards)}.")
    if not are_independent(cards):
        red, face, both = red_face_and_both(cards)
        fail(
            f"With your cards, P(red) is {red}, P(face) is {face}, and P(red and face) is {both}. "
            "The events must be independent, and neither may be impossible or certain."
        )


def pile_with_reds(rng):
    """Two red cards must be possible, and must say something about the pile."""
    while True:
        cards = some_cards(14, 36)(rng)
        red, _, _ = red_face_and_both(cards)
        if red >= Fraction(1, 4) and red != Fraction(1, 2):
            return cards


@exercise("mine_given_reds", points=2, deal=pile_with_reds, hidden=True)
def test_mine_given_reds(answer):
    expect_chance(answer)


@exercise("variance_of_twenty", points=2, deal=some_cards(18, 39), hidden=True)
def test_variance_of_twenty(answer):
    expect_fraction(answer)
    if answer < 0:
        fail(f"A variance cannot be negative, but yours is {answer}.")


@exercise("late_ace_p_value", points=2, hidden=True)
def test_late_ace_p_value(answer):
    deck = parse_cards("Ad Ac 4s 9s Ks 7c 2h")
    for others in [parse_cards("4d 7c"), *piles(range(2, 6), deck=deck)]:
        cards = [*parse_cards("Ah"), *others]
        is_ace = [card.rank == Rank.ACE for card in cards]
        first = Distribution([order.index(True) + 1 for order in permutations(is_ace)])
        for position in range(2, max(first) + 1):
            tail = first.probability(lambda place: place >= position)
            mistakes = {
                "That is the chance of exactly this position. A p-value is the whole tail.": (
                    first[position]
                ),
                "The position that was seen belongs to the tail too.": tail - first[position],
                "Each card is put back before the next is dealt. The pile should shrink.": (
                    (1 - first[1]) ** (position - 1)
                ),
            }
            expect(answer, cards, position, returns=tail, mistakes=mistakes)


def up_or_down(state):
    return Distribution([state - 1, state + 1])


def mostly_up(state):
    return Distribution([state - 1, state + 1, state + 1])


@exercise("visit_chance", points=2, hidden=True)
def test_visit_chance(answer):
    for steps in [2, 3, 5]:
        for step, moves in [(up_or_down, [-1, 1]), (mostly_up, [-1, 1, 1])]:
            for start, goal in [(0, 1), (3, 1), (1, 0)]:
                visits = [
                    sum(start + sum(path[:taken]) == goal for taken in range(1, steps + 1))
                    for path in product(moves, repeat=steps)
                ]
                mistakes = {
                    "The chain can visit the goal twice, so the steps' chances do not add.": (
                        Fraction(sum(visits), len(visits))
                    )
                }
                wanted = Fraction(sum(count > 0 for count in visits), len(visits))
                expect(answer, step, start, goal, steps, returns=wanted, mistakes=mistakes)


written_answer("why_variances_differ", points=3)
