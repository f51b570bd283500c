# %% pair_given_faces right
pair_given_faces = Fraction(3, 11)

# %% pair_given_faces wrong: other way round
pair_given_faces = Fraction(3, 13)

# %% pair_given_faces wrong: Now divide
pair_given_faces = Fraction(12, 52) * Fraction(3, 51)

# %% pair_given_faces wrong: before you know anything
pair_given_faces = Fraction(3, 51)

# %% pair_given_faces wrong: not independent
pair_given_faces = Fraction(4, 12)

# %% pair_given_faces wrong: only 11
pair_given_faces = Fraction(3, 12)

# %% red_and_face right
def red_and_face(cards):
    red = [card for card in cards if card.suit in [Suit.HEARTS, Suit.DIAMONDS]]
    return Fraction(sum(Rank.JACK <= card.rank <= Rank.KING for card in red), len(cards))

# %% red_and_face wrong: not independent
def red_and_face(cards):
    red = sum(card.suit in [Suit.HEARTS, Suit.DIAMONDS] for card in cards)
    faces = sum(Rank.JACK <= card.rank <= Rank.KING for card in cards)
    return red * faces / len(cards) ** 2

# %% red_and_face wrong: a face card.
def red_and_face(cards):
    either = [c for c in cards if c.suit in [Suit.HEARTS, Suit.DIAMONDS] or 11 <= c.rank <= 13]
    return Fraction(len(either), len(cards))

# %% red_and_face wrong: P(face | red)
def red_and_face(cards):
    red = [card for card in cards if card.suit in [Suit.HEARTS, Suit.DIAMONDS]]
    if len(red) == 0:
        return 0
    return Fraction(sum(Rank.JACK <= card.rank <= Rank.KING for card in red), len(red))

# %% red_and_face wrong: P(red | face)
def red_and_face(cards):
    faces = [card for card in cards if Rank.JACK <= card.rank <= Rank.KING]
    if len(faces) == 0:
        return 0
    return Fraction(sum(card.suit in [Suit.HEARTS, Suit.DIAMONDS] for card in faces), len(faces))

# %% marked_if_quiet right
def marked_if_quiet(base, hit, alarm):
    marked, clean = base * (1 - hit), (1 - base) * (1 - alarm)
    return marked / (marked + clean)

# %% marked_if_quiet wrong: other way round
def marked_if_quiet(base, hit, alarm):
    return 1 - hit

# %% marked_if_quiet wrong: base rate is forgotten
def marked_if_quiet(base, hit, alarm):
    return (1 - hit) / ((1 - hit) + (1 - alarm))

# %% marked_if_quiet wrong: Now divide
def marked_if_quiet(base, hit, alarm):
    return base * (1 - hit)

# %% marked_if_quiet wrong: after a beep
def marked_if_quiet(base, hit, alarm):
    return base * hit / (base * hit + (1 - base) * alarm)

# %% test_conditioned right
def test_conditioned(conditioned):
    table = {1: Fraction(1, 10), 2: Fraction(3, 10), 3: Fraction(6, 10)}
    assert conditioned(table, lambda x: x < 3) == {1: Fraction(1, 4), 2: Fraction(3, 4)}
    assert len(table) == 3

# %% test_conditioned right
def test_conditioned(conditioned):
    before = chance.Distribution({"a": 1, "b": 2, "c": 4})
    table = dict(before)
    after = conditioned(table, lambda letter: letter != "b")
    assert sum(after.values()) == 1 and after["c"] == 4 * after["a"] and table == before

# %% test_conditioned right
def test_conditioned(conditioned):
    table = {0: Fraction(0), 1: Fraction(1, 10), 2: Fraction(3, 10), 3: Fraction(6, 10)}
    assert conditioned(table, lambda x: x < 3) == {1: Fraction(1, 4), 2: Fraction(3, 4)}
    assert len(table) == 4

# %% test_conditioned wrong: equally likely
def test_conditioned(conditioned):
    table = {1: Fraction(1, 3), 2: Fraction(1, 3), 3: Fraction(1, 3)}
    assert conditioned(table, lambda x: x < 3) == {1: Fraction(1, 2), 2: Fraction(1, 2)}

# %% test_conditioned wrong: changes the table
def test_conditioned(conditioned):
    table = {1: Fraction(1, 10), 2: Fraction(3, 10), 3: Fraction(6, 10)}
    assert conditioned(table, lambda x: x < 3) == {1: Fraction(1, 4), 2: Fraction(3, 4)}

# %% next_is_red right
def gives(pile, seen):
    reds, blacks = pile
    p = Fraction(1)
    for colour in seen:
        if colour == "R":
            p *= Fraction(reds, reds + blacks)
            reds -= 1
        else:
            p *= Fraction(blacks, reds + blacks)
            blacks -= 1
    return p

def next_is_red(piles, seen):
    return sum(gives(pile, seen + "R") for pile in piles) / sum(gives(pile, seen) for pile in piles)

# %% next_is_red wrong: still taken as equally likely
def next_is_red(piles, seen):
    left = [(reds - seen.count("R"), blacks - seen.count("B")) for reds, blacks in piles]
    chances = [Fraction(reds, reds + blacks) for reds, blacks in left if min(reds, blacks) >= 0]
    return sum(chances) / len(chances)

# %% next_is_red wrong: put back
def gives(pile, seen):
    red = Fraction(pile[0], sum(pile))
    return red ** seen.count("R") * (1 - red) ** seen.count("B")

def next_is_red(piles, seen):
    return sum(gives(pile, seen + "R") for pile in piles) / sum(gives(pile, seen) for pile in piles)

# %% next_is_red wrong: Now divide
from math import perm

def next_is_red(piles, seen):
    r, b = seen.count("R") + 1, seen.count("B")
    return sum(perm(x, r) * perm(y, b) / perm(x + y, r + b) for x, y in piles) / len(piles)
