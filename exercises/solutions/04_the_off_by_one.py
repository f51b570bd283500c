# %% unmoved right
def unmoved(before, after):
    stayed = []
    for i in range(len(before)):
        if before[i] == after[i]:
            stayed.append(before[i])
    return stayed

# %% unmoved wrong: positions, not the cards
def unmoved(before, after):
    return [i for i in range(len(before)) if before[i] == after[i]]

# %% unmoved wrong: range is off by one
def unmoved(before, after):
    return [before[i] for i in range(len(before) - 1) if before[i] == after[i]]

# %% unmoved wrong: anywhere in the other list
def unmoved(before, after):
    return [card for card in before if card in after]

# %% unmoved wrong: inside the loop
def unmoved(before, after):
    stayed = []
    for i in range(len(before)):
        if before[i] == after[i]:
            stayed.append(before[i])
        return stayed

# %% unmoved wrong: is a count
def unmoved(before, after):
    return sum(old == new for old, new in zip(before, after))

# %% unmoved wrong: cards that moved
def unmoved(before, after):
    return [old for old, new in zip(before, after) if old != new]

# %% missing_orders right
missing_orders = 7 * 6 * 5 * 4 * 3 * 2 - 6 * 5 * 4 * 3 * 2

# %% missing_orders wrong: that it can produce
missing_orders = 6 * 5 * 4 * 3 * 2

# %% missing_orders wrong: all the orders
missing_orders = 5040

# %% missing_orders wrong: some card stays
missing_orders = 5040 - 1854

# %% missing_orders wrong: more orders than that
missing_orders = 5040 - 120

# %% missing_orders wrong: no card stays
missing_orders = 1854

# %% missing_orders wrong: used twice
missing_orders = 7**7 - 720

# %% shuffle_forwards right
def shuffle_forwards(items, rng):
    for i in range(len(items) - 1):
        j = rng.randrange(i, len(items))
        items[i], items[j] = items[j], items[i]

# %% shuffle_forwards right
def shuffle_forwards(items, rng):
    for i in range(len(items)):
        j = int(rng.random() * (i + 1))
        items[i], items[j] = items[j], items[i]

# %% shuffle_forwards wrong: swaps with any position
def shuffle_forwards(items, rng):
    for i in range(len(items)):
        j = rng.randrange(len(items))
        items[i], items[j] = items[j], items[i]

# %% shuffle_forwards wrong: never shuffled
def shuffle_forwards(items, rng):
    for i in range(len(items) - 1):
        j = rng.randrange(i, len(items) - 1)
        items[i], items[j] = items[j], items[i]

# %% shuffle_forwards wrong: no card can stay where it was
def shuffle_forwards(items, rng):
    for i in range(1, len(items)):
        j = rng.randrange(i)
        items[i], items[j] = items[j], items[i]

# %% test_pick_two right
def test_pick_two(pick_two):
    chances = fairness.outcomes(lambda rng: pick_two([0, 1, 2, 3], rng))
    for (first, second), chance in chances.items():
        assert first != second
        assert chance == Fraction(1, 12)

# %% test_pick_two right
from collections import Counter
from itertools import permutations

def test_pick_two(pick_two):
    rng = Random(1)
    counts = Counter(pick_two(list("abcd"), rng) for _ in range(6000))
    return all(400 < counts[pair] < 600 for pair in permutations("abcd", 2))

# %% test_pick_two wrong: favours some
def test_pick_two(pick_two):
    chances = fairness.outcomes(lambda rng: pick_two([0, 1, 2, 3], rng))
    assert len(chances) == 12

# %% test_pick_two wrong: one item twice
def test_pick_two(pick_two):
    chances = fairness.outcomes(lambda rng: pick_two([0, 1, 2, 3], rng))
    assert set(chances.values()) == {Fraction(1, 12)}

# %% test_pick_two wrong: right for three items
def test_pick_two(pick_two):
    chances = fairness.outcomes(lambda rng: pick_two([0, 1, 2], rng))
    assert set(chances.values()) == {Fraction(1, 6)}

# %% test_pick_two wrong: rejects one of our right versions
def test_pick_two(pick_two):
    chances = fairness.outcomes(lambda rng: pick_two([0, 1, 2, 3], rng))
    assert set(chances.values()) == {Fraction(1, 16)}

# %% test_pick_two wrong: Use `assert`
def test_pick_two(pick_two):
    chances = fairness.outcomes(lambda rng: pick_two([0, 1, 2, 3], rng))
    print(len(chances) == 12)

# %% test_pick_two wrong: pick_two() missing
def test_pick_two(pick_two):
    assert len(fairness.outcomes(pick_two)) == 12

# %% secret_santa right
def secret_santa(names, rng):
    drawn = list(names)
    while any(old == new for old, new in zip(names, drawn)):
        shuffles.fisher_yates(drawn, rng)
    return drawn

# %% secret_santa right
def secret_santa(names, rng):
    while True:
        hat, drawn = list(names), []
        for name in names:
            drawn.append(hat.pop(rng.randrange(len(hat))))
            if drawn[-1] == name:
                break
        else:
            return drawn

# %% secret_santa wrong: one big circle
def secret_santa(names, rng):
    drawn = list(names)
    shuffles.sattolo(drawn, rng)
    return drawn

# %% secret_santa wrong: own name
def secret_santa(names, rng):
    drawn = list(names)
    shuffles.fisher_yates(drawn, rng)
    return drawn

# %% secret_santa wrong: likelier than others
def secret_santa(names, rng):
    drawn = list(names)
    shuffles.fisher_yates(drawn, rng)
    for i in range(len(names)):
        if drawn[i] == names[i]:
            drawn[i], drawn[i - 1] = drawn[i - 1], drawn[i]
    return drawn

# %% secret_santa wrong: lost or doubled
def secret_santa(names, rng):
    return [rng.choice([other for other in names if other != name]) for name in names]

# %% secret_santa wrong: can never come up
def secret_santa(names, rng):
    step = rng.randrange(1, len(names))
    return names[step:] + names[:step]
