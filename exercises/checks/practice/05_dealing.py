"""Practice for chapter 5."""

from fractions import Fraction
from math import perm

from cardlib.course.forms import ChanceQuestion, LineQuestion, NumberQuestion, form


@form("Dealing round the table", section="Round the table")
def position_of_a_card(rng):
    players, turn = rng.choice([3, 4, 6, 7]), rng.randint(1, 4)
    seat = rng.randrange(players)
    which = ["first", "second", "third", "fourth", "fifth"][turn]
    positions = range(seat, 5 * players, players)
    return NumberQuestion(
        text=f"A dealer goes round {players} players, one card at a time, until each has five. "
        "Seats and positions in the deck both count from 0, and seat 0 is dealt to first. "
        f"From which position of the deck does the {which} card of seat {seat} come?",
        answer=positions[turn],
        mistakes={
            "That is the position if each player gets five cards at once.": 5 * seat + turn,
            "That is one round too late.": positions[turn] + players,
        },
        solution=f"The first card of seat {seat} comes from position {seat}. Each round uses "
        f"{players} cards. So that seat gets the positions {', '.join(map(str, positions))}.",
    )


@form("One card twice", section="Bug 1: one card twice")
def chance_of_a_repeat(rng):
    size, picks = rng.randint(6, 16), rng.randint(3, 5)
    all_new = Fraction(perm(size, picks), size**picks)
    factors = " × ".join(f"{size - taken}/{size}" for taken in range(picks))
    return ChanceQuestion(
        text=f"A faulty dealer picks {picks} times from {size} different cards. Each pick is "
        "random, and the picked card stays in the pile. What is the chance that some card is "
        "picked more than once?",
        answer=1 - all_new,
        mistakes={
            "That is the chance that no card repeats. Take it away from 1.": all_new,
            "That is the chance that the first card comes again. Any card may repeat.": (
                1 - Fraction(size - 1, size) ** (picks - 1)
            ),
        },
        solution="First find the chance that no card repeats. Each pick must miss all the cards "
        f"before it, so that is {factors} = {all_new}. Take it away from 1.",
        python="from fractions import Fraction\nall_new = 1\n"
        f"for taken in range({picks}):\n"
        f"    all_new *= Fraction({size} - taken, {size})\n1 - all_new",
    )


@form("Repairing a dealer", section="Bug 3: the joker that slips through")
def faulty_dealer(rng):
    count = rng.randint(3, 8)
    lines = [
        "def deal_hand(pile):",
        "    hand = []",
        f"    for _ in range({count}):",
        "        top = pile.pop(0)",
        "        while top.is_joker:",
        "            top = pile.pop(0)",
        "        hand.append(top)",
        "    return hand",
    ]
    faults = [
        (3, f"for _ in range(1, {count}):", f"The loop runs only {count - 1} times."),
        (4, "top = pile[0]", "The card stays in the pile, so it is dealt again."),
        (4, "top = pile.pop(1)", "This takes the second card. The top card is at index 0."),
        (5, "if top.is_joker:", "`if` checks once, so a second joker in a row gets through."),
        (5, "while not top.is_joker:", "This skips every card that is not a joker."),
        (6, "pile.pop(0)", "`top` never changes, so after a joker the loop empties the pile."),
        (7, "hand.append(pile.pop(0))", "This loses `top`, and deals a card that is not checked."),
        (8, "return pile", "This returns the cards that were not dealt."),
    ]
    number, faulty, reason = rng.choice(faults)
    right = lines[number - 1].strip()
    lines[number - 1] = lines[number - 1].replace(right, faulty)
    return LineQuestion(
        text=f"This function should take a hand of {count} cards off the top of the list `pile`, "
        "and return it. It should throw away every joker that comes up. Which line is faulty?",
        code="\n".join(lines),
        answer=number,
        solution=f"{reason} Line {number} should be `{right}`.",
    )


@form("A cheated seat", section="Bug 4: the seat that is cheated")
def seat_of_the_top_card(rng):
    players, each = rng.randint(2, 4), rng.randint(2, 4)
    size = players * each + rng.randint(1, 6)
    seat = rng.choice([0, rng.randrange(1, players)])
    positions = range(seat, players * each, players)
    places = each - (seat == 0)
    mistakes = {"That is the chance after a fair shuffle.": Fraction(each, size)}
    if seat == 0:
        mistakes["That counts position 0, where the card cannot stay."] = Fraction(each, size - 1)
        mistakes[f"That divides by {size}, but the card has only {size - 1} places to go."] = (
            Fraction(places, size)
        )
    return ChanceQuestion(
        text=f"A pile of {size} cards is mixed with the faulty off-by-one shuffle. Then {players} "
        f"players get {each} cards each, dealt one at a time round the table from seat 0. What is "
        f"the chance that seat {seat} gets the card that was on top before the shuffle?",
        answer=Fraction(places, size - 1),
        mistakes=mistakes,
        solution="The off-by-one never leaves a card in its place. So the old top card cannot stay "
        f"at position 0, and it is equally likely to be in any of the other {size - 1} positions. "
        f"Seat {seat} gets the positions {', '.join(map(str, positions))}. The card can be in "
        f"{places} of these, so the chance is {places}/{size - 1}.",
        python="from fractions import Fraction\n"
        f"positions = range({seat}, {players * each}, {players})\n"
        f"Fraction(sum(p != 0 for p in positions), {size - 1})",
    )
