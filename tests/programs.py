"""Small random experiments, as source code, for comparing the short cuts with plain paths."""

import linecache
from itertools import count

from hypothesis import strategies as st

PRELUDE = """
from collections import Counter
from dataclasses import dataclass, field
from cardlib import Deck, Rank, Suit, blackjack, parse_cards

CARDS = {cards}
LOG = []
TALLY = 0

class Box:
    made = 0

    def __init__(self, items):
        self.items, self.n = items, 0

    def put(self, x):
        self.items.append(x)
        self.n += 1
        return self.n

    def roll(self, rng):
        for _ in range(2):
            if rng.random() < 1 / 3:
                return self.put(1)
        return 0

    @property
    def next(self):
        self.n += 1
        return self.n

@dataclass
class Note:
    marks: list = field(default_factory=list)

@dataclass(unsafe_hash=True)
class Key:
    n: int

def pair(rng, faces=2):
    total = 0
    for _ in range(2):
        total += rng.randrange(faces)
    return total

def push(items, x):
    items.append(x)
    return len(items)

def extend(items, rng):
    items += [rng.randrange(2) for _ in range(3)]

def bump(x):
    global TALLY
    TALLY += x
    return TALLY

def adder(start):
    def add(x):
        nonlocal start
        start += x
        return start
    return add

def depth(rng, left):
    return 0 if not left or rng.randrange(2) else 1 + depth(rng, left - 1)

def steps(rng):
    yield rng.randrange(2)
    yield rng.randrange(2)

def value(card):
    return {value}

def experiment(rng):
    global TALLY
    TALLY = Box.made = a = b = c = 0
    LOG.clear()
    xs, ys, seen, counts = [], [1], set(), Counter()
    zs = {{0: []}}
    box, note, add = Box([]), Note(), adder(0)
    pile = list(CARDS)
    rng.shuffle(pile)
    card, hand = CARDS[0], []
"""
# Each sort of card, with how to read a number from one, and some questions about `card`.
SORTS = [
    (
        'list(parse_cards("As Ah Ks 2h"))',
        "min(card.rank, 3)",
        [
            "card.rank == Rank.ACE", "card.rank is Rank.KING", "card.suit == Suit.HEARTS",
            "card < CARDS[1]", "card.rank in (2, 13)", "blackjack.total(hand) > 12",
            "len({x.suit for x in hand}) == 1", "Rank.ACE in [x.rank for x in hand]",
        ],
    ),
    (
        "list(Deck())[11:15]",
        "card.rank % 3",
        ["card is CARDS[1]", "card is pile[0]", "card.rank > pile[-1].rank", "'♠' in str(card)"],
    ),
    ('["Ah", "As", "Kh", "Kh"]', "int(card[0] == 'A')", ["card.endswith('h')", "card in 'AhKh'"]),
    ("[1, 2, 2, 5]", "card + 0", ["card % 2 == 0", "card == 2.0", "sum(hand) > 3", "3 - card > 0"]),
    ('[(1, "h"), (1, "s"), (2, "h"), (3, "s")]', "card[0]", ["card[1] == 'h'", "card > (1, 'z')"]),
    ('[(1, 0), (1, 1), (2, 0), (0, 0)]', "card[0]", ["any(s for r, s in hand)", "card[1]"]),
]  # fmt: skip

# A ? is a number, a ! is a test, a $ is a list, and a @ is a variable that holds a number.
PLAIN_NUMBERS = [
    "a", "b", "c", "1", "2", "rng.randrange(2)", "rng.randint(0, 2)", "rng.choice([0, 0, 1])",
    "pair(rng)", "box.roll(rng)", "box.n", "box.next", "depth(rng, 2)", "TALLY", "Box.made",
    "value(card)", "value(pile[0])", "len(seen)", "counts[1]", "sum(counts.values())",
    "sum(steps(rng))", "sum(value(x) for x in hand)", "sum(rng.choices([0, 1], [1, 2], k=2))",
    "next(iter(counts), 0)", "pile.index(pile[-1])", "len(set(hand))", "pair(faces=2, rng=rng)",
]  # fmt: skip
NUMBERS = [
    "(? + ?)", "(? - ?)", "(? if ! else ?)", "(? and ?)", "(? or ?)", "max(?, ?)", "(@ := ?)",
    "sum($)", "len($)", "$.count(1)", "($ + [0])[0]", "([0] + $)[-1]", "push($, ?)", "bump(?)",
    "add(?)", "box.put(?)", "sum(? for _ in range(2))", "max(? + x for x in ys[:2] + [0])",
    "(lambda x: x + a)(?)", "next((x for x in $ if x), 0)", "int(!)", "len(set($))",
    "sum(i * x for i, x in enumerate($))", "max($ + [0], key=lambda x: x * b % 2)",
    "[x % 2 for x in $ + [1]].index(1)", "[? for _ in range(2)].count(1)",
    "sum(x * y for x, y in zip($, $))", "Counter($ + [0]).most_common(1)[0][0]",
]  # fmt: skip
TESTS = [
    "? > ?", "? == ?", "0 < ? < 2", "rng.random() < 0.25", "1 in $", "not (!)", "(! and !)",
    "(! or !)", "any(! for _ in range(2))", "all([! for _ in range(2)])", "card == pile[0]",
    "card in hand", "xs is ys", "xs == ys", "1 not in {? for _ in range(2)}", "sorted($) == [0, 1]",
]  # fmt: skip
LISTS = ["xs", "xs", "ys", "ys", "LOG", "box.items", "note.marks"]
STATEMENTS = [
    "@ = ?", "@ += ?", "@ += ?", "a, b = b, ?", "$.append(?)", "$.append(?)", "ys = xs", "xs = $",
    "xs = list($)", "xs = xs + [?]", "ys += [?]", "xs = [? for _ in range(2)]", "box = Box($)",
    "ys = [x + ? for x in $[:2] if !]", "box.n += ?", "Box.made += ?", "seen.add(?)",
    "counts[?] += 1", "$.reverse()", "add = adder(?)", "rng.shuffle(pile)", "card = pile[1]",
    "card = pile.pop() if len(pile) > 2 else pile[0]", "hand.append(card)", "hand = pile[:2]",
    "hand = rng.sample(pile, 2)", "card = rng.choice(pile)", "pile = pile[1:] + [card]",
    "hand.sort()", "if !: return ?", "add = lambda x: x + c", "a = b = ?",
    "[xs, ys][value(card) % 2].append(?)", "(LOG, ys)[card == pile[0]].append(1)", "a, _ = ?, ?",
    "ys += [? for _ in range(2)]", "extend($, rng)", "a = {0: ?, ?: 1}[0]",
    "xs.append(rng.choice(ys + [2]))", "zs = {0: $}", "zs[0].append(?)",
    "a += len(zs[0][:1]) and zs[0][0]",
]  # fmt: skip
BLOCKS = [
    "if !:\n#", "if !:\n#\nelse:\n#", "for _ in range(2):\n#", "for a in $[:2]:\n#",
    "for card in pile[:2]:\n#",
    "for b in range(3):\n    if !: continue\n#\n    if !: break\nelse:\n#",
    "c = 0\nwhile c < 2 and !:\n    c += 1\n    a += ?",
    "for c in xs:\n    if len(xs) > 2: break\n#",
]  # fmt: skip
RESULTS = ["?", "?, ?", "a, b, c", "?, tuple($)", "!, ?", "card, ?", "tuple(hand), ?"]


@st.composite
def programs(draw):
    cards, value, questions = draw(st.sampled_from(SORTS))

    def fill(text, depth):
        return "".join(part(letter, depth) for letter in text)

    def part(letter, depth):
        if letter == "?":
            is_plain = depth == 0 or draw(st.booleans())
            return fill(draw(st.sampled_from(PLAIN_NUMBERS if is_plain else NUMBERS)), depth - 1)
        if letter == "!":
            is_plain = depth <= 0 or draw(st.booleans())
            test = draw(st.sampled_from(questions if is_plain else TESTS))
            return f"({fill(test, max(depth - 1, 0))})"
        if letter == "$":
            return draw(st.sampled_from(LISTS))
        return draw(st.sampled_from("abc")) if letter == "@" else letter

    def lines(depth, most):
        for _ in range(draw(st.integers(1, most))):
            is_block = depth and draw(st.integers(0, 2)) == 0
            for line in draw(st.sampled_from(BLOCKS if is_block else STATEMENTS)).split("\n"):
                if line == "#":
                    yield from ("    " + inner for inner in lines(depth - 1, 2))
                else:
                    yield fill(line, 1)

    body = [*lines(2, 5), "return " + fill(draw(st.sampled_from(RESULTS)), 1)]
    return PRELUDE.format(cards=cards, value=value) + "".join(f"    {line}\n" for line in body)


_cells = count()


def run_as_cell(source):
    """The names that the source defines. As in a notebook, only linecache knows its text."""
    name, names = f"<cell {next(_cells)}>", {"__name__": "__main__"}
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    exec(compile(source, name, "exec"), names)
    return names
