"""Practice for chapter 14."""

from fractions import Fraction

from cardlib import Deck
from cardlib.cards import SUITS
from cardlib.course.forms import ChanceQuestion, ChoiceQuestion, form

DECK = list(Deck())
INDEPENDENT = "Independent"
MORE = "Not independent: red makes a face card more likely"
LESS = "Not independent: red makes a face card less likely"


@form("Conditional probability", section="A table of chances")
def one_card_given(rng):
    while True:
        pile = sorted(rng.sample(DECK, rng.randint(8, 10)))
        suit, limit = rng.choice(SUITS), rng.randint(6, 9)
        suited = {card for card in pile if card.suit == suit}
        low = {card for card in pile if card.rank <= limit}
        if suited & low and suited - low and low - suited and len(suited) != len(low):
            break
    events = [
        (f"is a {suit.name.lower()[:-1]}", suited, f"card.suit == Suit.{suit.name}"),
        (f"has a rank from 2 to {limit}", low, f"card.rank <= {limit}"),
    ]
    (known, left, known_code), (asked, wanted, asked_code) = rng.sample(events, 2)
    both = len(left & wanted)
    mistakes = {
        "That is the conditional probability the other way round.": Fraction(both, len(wanted)),
        "That is the chance that both are true. Divide by the chance of what you know.": Fraction(
            both, len(pile)
        ),
    }
    if Fraction(len(wanted), len(pile)) != Fraction(both, len(left)):
        mistakes["That is the chance before you know anything."] = Fraction(len(wanted), len(pile))
    return ChanceQuestion(
        text=f"One of these cards is picked at random. Given that it {known}, what is the "
        f"chance that it {asked}? Aces are high.",
        cards={"The pile": pile},
        answer=Fraction(both, len(left)),
        mistakes=mistakes,
        solution=f"Keep only the cards that are still possible: {' '.join(map(str, sorted(left)))}."
        f" They are equally likely. For {both} of these {len(left)}, the card {asked}.",
        python="from cardlib import Suit, chance, parse_cards\n"
        f'pile = parse_cards("{" ".join(map(str, pile))}")\n'
        "drawn = chance.Distribution(pile)\n"
        f"known = drawn.given(lambda card: {known_code})\n"
        f"known.probability(lambda card: {asked_code})",
    )


@form("One or the other", section="One or the other")
def one_or_the_other(rng):
    ranks = rng.choice([2, 4, 5, 6])
    low = rng.randint(2, 11 - ranks)
    kind, count = rng.choice(
        [(f"a {suit.name.lower()[:-1]}", 1) for suit in SUITS] + [("red", 2), ("black", 2)]
    )
    first, second, both = 13 * count, 4 * ranks, ranks * count
    return ChanceQuestion(
        text=f"You draw one card from a shuffled deck of 52. What is the chance that it is {kind}, "
        f"or has a rank from {low} to {low + ranks - 1}, or both?",
        answer=Fraction(first + second - both, 52),
        mistakes={
            "That counts twice the cards for which both are true.": Fraction(first + second, 52),
            "That is the chance that both are true.": Fraction(both, 52),
            "That leaves out the cards for which both are true.": Fraction(
                first + second - 2 * both, 52
            ),
        },
        solution=f"The card is {kind} with chance {first}/52, and has one of those {ranks} ranks "
        f"with chance {second}/52. Adding these counts {both} cards twice, because both are true "
        f"of them. So the chance is {first}/52 + {second}/52 − {both}/52.",
        python="from fractions import Fraction\n"
        f"Fraction({first}, 52) + Fraction({second}, 52) - Fraction({both}, 52)",
    )


@form("Independent events", section="Independence")
def are_they_independent(rng):
    group = rng.randint(3, 4)  # one card in this many is a face card
    red_groups, black_groups = rng.sample([2, 3, 4, 5], 2)
    reds, size = group * red_groups, group * (red_groups + black_groups)
    faces, shift = red_groups + black_groups, rng.choice([-1, 0, 1])
    both = red_groups + shift
    answer = {-1: LESS, 0: INDEPENDENT, 1: MORE}[shift]
    by_counts = INDEPENDENT if 2 * both == faces else MORE if 2 * both > faces else LESS
    mistakes = {}
    if by_counts != answer:
        mistakes[
            "That compares the numbers of red and black face cards, but the pile has "
            f"{reds} red cards and {size - reds} black ones. Compare the shares."
        ] = by_counts
    comparison = {-1: "smaller", 0: "the same", 1: "bigger"}[shift]
    return ChoiceQuestion(
        text=f"A pile has {size} cards: {reds} red and the rest black. It has {faces} face cards, "
        f"and {both} of those {'is' if both == 1 else 'are'} red. One card is picked at random. "
        'Are the events "red" and "face card" independent?',
        choices=[INDEPENDENT, MORE, LESS],
        answer=answer,
        mistakes=mistakes,
        solution=f"Before you know anything, P(face) = {faces}/{size}, or about "
        f"{faces / size:.3g}. Among the red cards, P(face | red) = {both}/{reds}, or about "
        f"{both / reds:.3g}. The events are independent if the two chances are equal, and "
        f"otherwise they are not. Here the second is {comparison}.",
    )


@form("Total probability", section="One thing, then another")
def red_from_two_piles(rng):
    faces = rng.choice([1, 2, 4, 5])
    while True:
        size_a, size_b = rng.sample([4, 5, 6, 8, 10], 2)
        red_a, red_b = rng.randrange(1, size_a), rng.randrange(1, size_b)
        from_a, from_b = Fraction(red_a, size_a), Fraction(red_b, size_b)
        if abs(from_a - from_b) >= Fraction(1, 4):
            break
    return ChanceQuestion(
        text=f"Pile A has {size_a} cards, with {red_a} red. Pile B has {size_b} cards, with "
        f"{red_b} red. You roll a fair six-sided die, and draw a random card: from pile A if the "
        f"die shows less than {faces + 1}, and otherwise from pile B. What is the chance that "
        "your card is red?",
        answer=(faces * from_a + (6 - faces) * from_b) / 6,
        mistakes={
            "That is the chance if both piles are equally likely.": (from_a + from_b) / 2,
            "That is the chance if the piles are mixed into one.": Fraction(
                red_a + red_b, size_a + size_b
            ),
            "That adds the two chances of red, without the chance of each pile.": from_a + from_b,
        },
        solution=f"You draw from pile A with chance {faces}/6, and from pile B with chance "
        f"{6 - faces}/6. Multiply along each way, and add the ways: "
        f"{faces}/6 × {red_a}/{size_a} + {6 - faces}/6 × {red_b}/{size_b}.",
        python="from fractions import Fraction\n"
        f"by_a = Fraction({faces}, 6) * Fraction({red_a}, {size_a})\n"
        f"by_b = Fraction({6 - faces}, 6) * Fraction({red_b}, {size_b})\nby_a + by_b",
    )


@form("Bayes' rule", section="The base rate")
def crooked_given_a_win(rng):
    dealers = rng.choice([4, 5, 10, 20, 25])
    crooked, honest = rng.choice([60, 70, 80, 90]), rng.choice([20, 30, 40, 50])
    by_crooked = Fraction(1, dealers) * Fraction(crooked, 100)
    by_honest = Fraction(dealers - 1, dealers) * Fraction(honest, 100)
    return ChanceQuestion(
        text=f"In a club, 1 dealer in {dealers} cheats. A cheat wins {crooked}% of games, and an "
        f"honest dealer wins {honest}%. You pick a dealer at random and play one game, which the "
        "dealer wins. What is the chance that this dealer is a cheat?",
        answer=by_crooked / (by_crooked + by_honest),
        mistakes={
            "That is P(win | cheat), which is the other way round.": Fraction(crooked, 100),
            "That leaves out the base rate, as if half of the dealers were cheats.": Fraction(
                crooked, crooked + honest
            ),
            "That is P(cheat and win). Divide it by P(win).": by_crooked,
        },
        solution=f"Multiply each prior by its likelihood. A cheat has 1/{dealers} × "
        f"{crooked / 100} = {float(by_crooked)}, and an honest dealer has "
        f"{dealers - 1}/{dealers} × {honest / 100} = {float(by_honest)}. Divide the cheat's number "
        f"by their sum, {float(by_crooked + by_honest)}.",
        python="from cardlib import chance\n# Each weight is a prior times a likelihood.\n"
        f'weights = {{"cheat": 1 * {crooked}, "honest": {dealers - 1} * {honest}}}\n'
        'chance.Distribution(weights)["cheat"]',
    )
