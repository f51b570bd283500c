# A student reads their own function. These answers must suit every student's, so they probe it.

# %% reachable_orders right
class Probe(Random):
    paths = 1

    def randrange(self, *limits):
        self.paths *= len(range(*limits))
        return super().randrange(*limits)

probe = Probe(0)
first_shuffle(list(Deck()), probe)
reachable_orders = probe.paths

# %% reachable_orders wrong: a fair version
kept = [int(word) for word in first_shuffle.__doc__.split() if word.isdigit()]
reachable_orders = factorial(52 - sum(kept))

# %% reachable_orders wrong: is a float
reachable_orders = factorial(30) / 2

# %% shuffle_middle right
top, bottom = [int(word) for word in second_shuffle.__doc__.split() if word.isdigit()]

def shuffle_middle(cards, rng):
    last = len(cards) - bottom - 1
    for i in range(top, last):
        j = rng.randint(i, last)
        cards[i], cards[j] = cards[j], cards[i]

# %% shuffle_middle wrong: should have chance
top, bottom = [int(word) for word in second_shuffle.__doc__.split() if word.isdigit()]

def shuffle_middle(cards, rng):
    for i in range(top, len(cards) - bottom):
        j = rng.randrange(top, len(cards) - bottom)
        cards[i], cards[j] = cards[j], cards[i]

# %% shuffle_middle wrong: left alone can move
def shuffle_middle(cards, rng):
    j = rng.randrange(len(cards))
    cards[0], cards[j] = cards[j], cards[0]

# %% top_quarter_chance right
values = max(n for n in my_pick.__code__.co_consts if isinstance(n, int))
top_quarter_chance = Fraction(sum(len(range(position, values, 52)) for position in range(13)), values)

# %% top_quarter_chance wrong: left over
values = max(n for n in my_pick.__code__.co_consts if isinstance(n, int))
top_quarter_chance = Fraction(values // 52 * 13, values)

# %% top_quarter_chance wrong: should be exact
top_quarter_chance = 0.25

# %% slip_in right
def slip_in(cards, extra, rng):
    place = rng.randint(0, len(cards))
    return cards[:place] + [extra] + cards[place:]

# %% slip_in wrong: very bottom
def slip_in(cards, extra, rng):
    place = rng.randrange(len(cards))
    return cards[:place] + [extra] + cards[place:]

# %% slip_in wrong: on an empty list
def slip_in(cards, extra, rng):
    if not cards:
        return []
    place = rng.randint(0, len(cards))
    return cards[:place] + [extra] + cards[place:]

# %% test_random_cut right
def test_random_cut(random_cut):
    cards = list(parse_cards("As Kd 7c 2h"))
    found = fairness.outcomes(lambda rng: tuple(random_cut(cards, rng)))
    assert found == {tuple(cards[n:] + cards[:n]): Fraction(1, 3) for n in (1, 2, 3)}

# %% test_random_cut right
def test_random_cut(random_cut):
    a, b, c = parse_cards("As Kd 7c")
    rng = Random(1)
    results = [random_cut([a, b, c], rng) for _ in range(1000)]
    assert results.count([b, c, a]) + results.count([c, a, b]) == 1000
    assert 430 < results.count([b, c, a]) < 570

# %% test_random_cut wrong: prefers small cuts
def test_random_cut(random_cut):
    a, b, c = parse_cards("As Kd 7c")
    results = {tuple(random_cut([a, b, c], Random(seed))) for seed in range(100)}
    assert results == {(b, c, a), (c, a, b)}

# %% test_random_cut wrong: too weak
def test_random_cut(random_cut):
    assert len(random_cut(list(Deck()), Random(1))) == 52

# %% why_coins_fail right
The coins can fall in 2 ** 20 ways, all equally likely, and each way gives one of the six orders.
A fair shuffle would give each order a sixth of them, but 3 does not divide 2 ** 20. The shares
need differ by only one way in a million, and luck moves each count by hundreds in a million trials.

# %% why_coins_fail wrong: a weak answer, for sample classes
Twenty tosses are not enough to mix the cards, and she was lucky in the trials.
