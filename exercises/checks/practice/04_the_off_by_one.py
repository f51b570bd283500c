"""Practice for chapter 4."""

from cardlib.course.forms import ChoiceQuestion, LineQuestion, NumberQuestion, form


def random_rings(sizes, rng):
    """Share the positions among cycles of these sizes. Each begins with its lowest position."""
    positions = rng.sample(range(sum(sizes)), sum(sizes))
    rings = []
    for size in sizes:
        ring = [positions.pop() for _ in range(size)]
        lowest = ring.index(min(ring))
        rings.append(ring[lowest:] + ring[:lowest])
    return sorted(rings)


def order_of(rings):
    arrows = {ring[i - 1]: ring[i] for ring in rings for i in range(len(ring))}
    return tuple(arrows[position] for position in sorted(arrows))


def drawn(ring):
    return " → ".join(map(str, [*ring, ring[0]]))


@form("Orders and cycles", section="Third proof: count the cycles")
def count_the_cycles(rng):
    count = rng.randint(1, 4)
    sizes = [1] * count
    for _ in range(rng.randint(6, 8) - count):
        sizes[rng.randrange(count)] += 1
    rings = random_rings(sizes, rng)
    mistakes = {}
    if 1 in sizes:
        mistakes["That leaves out each card that stays, which is a cycle alone."] = (
            count - sizes.count(1)
        )
    return NumberQuestion(
        text=f"A shuffle leaves the cards 0 to {sum(sizes) - 1} in the order "
        f"`{order_of(rings)}`. Positions count from 0. From each position, draw an arrow to the "
        "number of the card that lies there. A cycle is a closed loop of arrows. How many cycles "
        "are there?",
        answer=count,
        mistakes=mistakes,
        solution="Start at position 0, and follow the arrows until you are back. Then start again "
        "from any position that you have not seen, if there is one. "
        f"You find {', and '.join(map(drawn, rings))}."
        + (" A card that stays in its place is a cycle too." if 1 in sizes else ""),
    )


@form("Orders and cycles", section="Third proof: count the cycles")
def order_from_the_off_by_one(rng):
    possible = random_rings([6], rng)
    impossible = [random_rings(sizes, rng) for sizes in [[3, 3], [4, 2], [5, 1]]]
    choices = [f"`{order_of(rings)}`" for rings in [possible, *impossible]]
    answer, mistakes = choices[0], {}
    for rings, choice in zip(impossible, choices[1:], strict=True):
        short = min(rings, key=len)
        if len(short) == 1:
            mistakes[f"In that order, card {short[0]} stays where it was."] = choice
        else:
            mistakes[f"No card stays, but that order has two cycles. One is {drawn(short)}."] = (
                choice
            )
    rng.shuffle(choices)
    return ChoiceQuestion(
        text="The off-by-one shuffle picks `j` with `rng.randrange(i)`. It is given the cards "
        "0 to 5, in that order. Which one of these orders can it give?",
        choices=choices,
        answer=answer,
        mistakes=mistakes,
        solution="The off-by-one always gives one big cycle. From each position, follow an arrow "
        f"to the number of the card that lies there. Only in {answer} do you visit all six "
        f"positions: {drawn(possible[0])}.",
    )


@form("Repairing a shuffle", section="The fix")
def faulty_shuffle(rng):
    pile = rng.choice(["pile", "deck", "row"])
    a, b = rng.sample(["last", "pick"], 2)
    lines = [
        f"def shuffle({pile}, rng):",
        f"    for last in range(len({pile}) - 1, 0, -1):",
        "        pick = rng.randrange(last + 1)",
        f"        held = {pile}[{a}]",
        f"        {pile}[{a}] = {pile}[{b}]",
        f"        {pile}[{b}] = held",
    ]
    doubled = "The swap loses one card, and doubles the other."
    faults = [
        (2, f"for last in range(len({pile}) - 1, 1, -1):", "The loop stops before `last` is 1."),
        (2, f"for last in range(len({pile}) - 2, 0, -1):", "The bottom card can never move."),
        (2, f"for last in range(len({pile}), 0, -1):", "The loop starts past the end of the list."),
        (3, "pick = rng.randrange(last)", "The pick is never `last`, so no card can stay."),
        (3, "pick = rng.randrange(last) + 1", "The pick is never 0, so the top card cannot move."),
        (3, f"pick = rng.randrange(len({pile}))", "The pick can be a position that is finished."),
        (4, f"held = {pile}[{b}]", doubled),
        (5, f"{pile}[{a}] = held", doubled),
        (6, f"{pile}[{b}] = {pile}[{a}]", doubled),
    ]
    number, faulty, reason = rng.choice(faults)
    right = lines[number - 1].strip()
    lines[number - 1] = lines[number - 1].replace(right, faulty)
    return LineQuestion(
        text="This should be the Fisher–Yates shuffle, with its swap written in three lines. "
        "Which line is faulty?",
        code="\n".join(lines),
        answer=number,
        solution=f"{reason} Line {number} should be `{right}`.",
    )
