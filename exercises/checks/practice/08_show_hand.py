"""Practice for chapter 8."""

from math import comb, prod

from cardlib import Card, Rank, poker, showhand
from cardlib.cards import RANKS, SUITS
from cardlib.course.forms import ChoiceQuestion, NumberQuestion, form

A, B, TIE = "Hand A wins", "Hand B wins", "They tie"
SUIT_ORDER = "The suits go ♠, ♥, ♣, ♦ from the best down."
WHEEL = [14, 2, 3, 4, 5]


def random_ranks(shape, rng):
    ranks = rng.sample(RANKS, len(shape))
    return [rank for rank, count in zip(ranks, shape, strict=True) for _ in range(count)]


def with_suits(hands, rng):
    """No hand is a flush, so hands with the same ranks always tie in poker."""
    while True:
        suits = {rank: rng.sample(SUITS, 4) for rank in RANKS}
        dealt = [
            sorted((Card(Rank(rank), suits[rank].pop()) for rank in ranks), reverse=True)
            for ranks in hands
        ]
        if all(len({card.suit for card in hand}) > 1 for hand in dealt):
            return dealt


@form("The deciding card", section="No ties")
def deciding_card(rng):
    shape = rng.choice([(2, 1, 1, 1), (2, 2, 1), (3, 1, 1), (3, 2), None])
    [hand] = with_suits([random_ranks(shape, rng) if shape else WHEEL], rng)
    rng.shuffle(hand)
    answer = showhand.score(hand).deciding_card
    same_rank = sorted(card for card in hand if card.rank == answer.rank)
    wrong = {
        "That card has the right rank, but not its best suit.": same_rank[0],
        "That is the highest single card, but another rank is compared first.": max(hand),
    }
    if shape is None:
        reason = "In A-2-3-4-5 the ace is low, so the five is compared first."
    else:
        group = "higher pair" if shape == (2, 2, 1) else "biggest group"
        reason = f"The {group} is compared first, and here that is the {answer.rank.plural}."
    return ChoiceQuestion(
        text=f"In Show Hand, if two hands tie on ranks, the suit of one card decides. Which is the "
        f"deciding card of this hand? {SUIT_ORDER}",
        cards={"The hand": hand},
        choices=[str(card) for card in hand],
        answer=str(answer),
        mistakes={sentence: str(card) for sentence, card in wrong.items() if card != answer},
        solution=f"The deciding card is the best card of the rank that is compared first. {reason} "
        f"The best card of that rank in this hand is {answer}.",
    )


@form("The deciding card", section="No ties")
def show_hand_winner(rng):
    ranks = random_ranks(rng.choice([(2, 1, 1, 1), (2, 2, 1), (1, 1, 1, 1, 1)]), rng)
    other_kicker = rng.choice([rank for rank in RANKS if rank not in ranks])
    pair = rng.choice([[ranks, ranks]] * 4 + [[ranks, [*ranks[:4], other_kicker]]] * 2)
    a, b = with_suits([WHEEL, WHEEL] if rng.randrange(8) == 0 else pair, rng)
    first, second = showhand.score(a), showhand.score(b)
    answer, loser = (A, B) if first > second else (B, A)
    deciding = f"The deciding cards are {first.deciding_card} and {second.deciding_card}."
    mistakes = {}
    if poker.score(a) == poker.score(b):
        mistakes["That is the result in poker. In Show Hand, a suit breaks the tie."] = TIE
        if (max(a) > max(b)) != (first > second):
            mistakes["That compares the highest cards, and not the deciding cards."] = loser
        solution = f'Both hands are "{poker.score(a)}". {deciding} {showhand.explain(a, b)}'
    else:
        if (first.deciding_card > second.deciding_card) != (first > second):
            mistakes["That hand's deciding card is better, but the ranks do not all tie."] = loser
        solution = f"The ranks do not all tie, so no suit has to decide. {showhand.explain(a, b)}"
    return ChoiceQuestion(
        text=f"Which hand wins in Show Hand, with a deck of 52? {SUIT_ORDER}",
        cards={"Hand A": a, "Hand B": b},
        choices=[A, B, TIE],
        answer=answer,
        mistakes=mistakes,
        solution=solution,
    )


@form("Counting in short decks", section="The short deck")
def hands_of_a_short_deck(rng):
    ranks = rng.randint(6, 12)
    # The category, the size of its main groups, their number, and the same for the other cards.
    name, size, groups, other_size, others = rng.choice(
        [
            ("four of a kind", 4, 1, 1, 1),
            ("full house", 3, 1, 2, 1),
            ("three of a kind", 3, 1, 1, 2),
            ("two pair", 2, 2, 1, 1),
            ("pair", 2, 1, 1, 3),
        ]
    )
    main = [(ranks, groups)] + [(4, size)] * groups
    rest = [(ranks - groups, others)] + [(4, other_size)] * others
    main_ways, rest_ways = (prod(comb(*choice) for choice in part) for part in (main, rest))
    main_code, rest_code = (" * ".join(f"comb{choice}" for choice in part) for part in (main, rest))
    main_words = {4: "the four", 3: "the three", 2: "the pair" if groups == 1 else "both pairs"}
    answer = main_ways * rest_ways
    mistakes = {
        "That lets a rank be chosen again after it has been used.": (
            answer // comb(ranks - groups, others) * comb(ranks, others)
        ),
        "That chooses the ranks, but not the suits.": comb(*main[0]) * comb(*rest[0]),
        f"That counts the ways for {main_words[size]}, but a hand has five cards.": main_ways,
    }
    if groups == 2:
        mistakes["That counts each hand twice, once for each order of its pairs."] = 2 * answer
    if others > 1:
        mistakes["That counts the single cards in every order."] = answer * {2: 2, 3: 6}[others]
    return NumberQuestion(
        text=f"A short deck has {ranks} ranks in each of the four suits. How many of its five-card "
        f'hands are in the category "{name}", and no better?',
        answer=answer,
        mistakes=mistakes,
        solution=f"Choose the {'rank' if groups == 1 else 'ranks'} and then the suits of "
        f"{main_words[size]}: `{main_code}` = {main_ways:,} ways. Choose the rest of the hand from "
        f"the other {ranks - groups} ranks: `{rest_code}` = {rest_ways:,} ways. Multiply the two.",
        python=f"from math import comb\ngroups = {main_code}\nrest = {rest_code}\ngroups * rest",
    )
