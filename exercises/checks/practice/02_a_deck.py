"""Practice for chapter 2."""

from cardlib import Card, Rank
from cardlib.cards import RANKS, SUITS
from cardlib.course.forms import ChoiceQuestion, LineQuestion, NumberQuestion, form


@form("Sizes of decks", section="Other decks")
def size_of_a_shoe(rng):
    lowest = Rank(rng.choice([3, 4, 5, 6, 7, 8, 10]))
    decks, jokers = rng.choice([2, 3, 5, 6]), rng.choice([0, 2])
    ranks = 14 - lowest + 1
    one_deck = 4 * ranks + jokers
    mistakes = {
        f"That counts {ranks - 1} ranks. Both ends count.": decks * (one_deck - 4),
        "That is the size of one deck.": one_deck,
    }
    if jokers:
        mistakes["That counts two jokers in all. Each deck has two."] = decks * 4 * ranks + 2
    return NumberQuestion(
        text=f"A shoe is made of {decks} decks. Each deck has the ranks from {lowest.symbol} up "
        f"to the ace in all four suits, and {'two' if jokers else 'no'} jokers. "
        "How many cards are in the shoe?",
        answer=decks * one_deck,
        mistakes=mistakes,
        solution=f"The ace is 14, and from {lowest.symbol} to 14 there are {ranks} ranks, because "
        f"both ends count. So one deck has 4 × {ranks}{' + 2' if jokers else ''} = {one_deck} "
        f"cards. The shoe has {decks} times as many.",
    )


@form("Slices of decks", section="A deck is a sequence")
def length_of_a_slice(rng):
    step = rng.choice([1, 1, 2, 3, 4, 5])
    start = rng.randint(2, 35)
    stop = start + rng.randint(2 * step + 1, 16)
    written = rng.choice([stop, stop, stop - 52])
    taken = range(start, stop, step)
    mistakes = {}
    if (stop - start) % step == 0:
        mistakes["That includes the card at the stop, which a slice leaves out."] = len(taken) + 1
    else:
        mistakes[f"That is one too few. Index {taken[-1]} is still before the stop."] = (
            len(taken) - 1
        )
    if step > 1:
        mistakes["That is the length with a step of 1."] = stop - start
    from_the_end = f"Index `{written}` counts back from the end, so it is index {stop}. "
    indexes = f"from {start} to {stop - 1}" if step == 1 else ", ".join(map(str, taken))
    return NumberQuestion(
        text="`deck` holds 52 cards. What does this code print?",
        code=f"part = deck[{start}:{written}{f':{step}' if step > 1 else ''}]\nprint(len(part))",
        answer=len(taken),
        mistakes=mistakes,
        solution=(from_the_end if written < 0 else "")
        + f"The slice begins at index {start}, and ends just before index {stop}. "
        f"It takes the indexes {indexes}.",
    )


@form("Counting from zero", section="Counting from zero")
def faulty_loop(rng):
    start, count = rng.randint(2, 30), rng.randint(4, 9)
    stop = start + count
    lines = [
        "chosen = []",
        f"i = {start}",
        f"while i < {stop}:",
        "    chosen.append(deck[i])",
        "    i += 1",
    ]
    faults = [
        (2, f"i = {start + 1}", f"The loop misses the card at index {start}."),
        (2, f"i = {start - 1}", "The loop begins one card too early."),
        (3, f"while i <= {stop}:", f"The indexes {start} to {stop} are {count + 1} cards."),
        (3, f"while i < {stop - 1}:", f"The loop misses the last card, at index {stop - 1}."),
        (4, "chosen.append(i)", "This adds the index to the list, and not the card."),
        (4, "chosen = [deck[i]]", "This makes a new list each time, so only one card is kept."),
        (5, "i += 2", "The loop skips every second card."),
    ]
    number, faulty, reason = rng.choice(faults)
    right = lines[number - 1].strip()
    lines[number - 1] = lines[number - 1].replace(right, faulty)
    return LineQuestion(
        text=f"This code should copy {count} cards in a row from `deck` into the list `chosen`, "
        f"beginning with the card at index {start}. Which line is faulty?",
        code="\n".join(lines),
        answer=number,
        solution=f"{reason} Line {number} should be `{right}`.",
    )


@form("Sorting with a key", section="Sorting")
def sorted_by_a_key(rng):
    ranks, suits = rng.sample(RANKS, 3), rng.sample(SUITS, 3)
    hand = rng.sample([Card(rank, suit) for rank in ranks for suit in suits], 5)
    first, second = rng.sample(["rank", "suit"], 2)
    index = rng.randint(1, 3)

    def in_order(*parts):
        return sorted(hand, key=lambda card: [getattr(card, part) for part in parts])

    order = in_order(first, second)
    wrong = {
        f"That is the card if the {second} is compared first.": in_order(second, first)[index],
        "That is the card if indexes count from 1.": order[index - 1],
    }
    return ChoiceQuestion(
        text="`hand` holds these cards. The ace is the highest rank, and the suits go ♦, ♣, ♥, ♠ "
        "from the lowest up. Which card does the code print?",
        cards={"hand": hand},
        code=f"def order(card):\n    return card.{first}, card.{second}\n\n"
        f"print(sorted(hand, key=order)[{index}])",
        choices=[str(card) for card in hand],
        answer=str(order[index]),
        mistakes={sentence: str(card) for sentence, card in wrong.items() if card != order[index]},
        solution=f"Tuples compare by their first items, so the {first} decides. The {second} "
        f"counts only between cards of the same {first}. The sorted list is "
        f"{' '.join(map(str, order))}, and its indexes count from 0.",
    )
