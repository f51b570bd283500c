# %% never_seen right
def never_seen(hands):
    seen = {card for hand in hands for card in hand}
    return [card for card in Deck() if card not in seen]

# %% never_seen wrong: never in `hands` itself
def never_seen(hands):
    return [card for card in Deck() if card not in hands]

# %% never_seen wrong: order of a fresh deck
def never_seen(hands):
    return sorted(set(Deck()) - {card for hand in hands for card in hand})

# %% never_seen wrong: Only one hand
def never_seen(hands):
    return [card for card in Deck() if card not in hands[0]]

# %% never_seen wrong: were dealt
def never_seen(hands):
    return [card for card in Deck() if any(card in hand for hand in hands)]

# %% never_seen wrong: fresh deck
def never_seen(hands):
    return list(set(Deck()).difference(*hands))[::-1]

# %% expected_repeats right
expected_repeats = comb(100_000, 2) / 86_400_000

# %% expected_repeats wrong: Count the pairs
expected_repeats = 100_000 / 86_400_000

# %% expected_repeats wrong: counted twice
expected_repeats = 100_000 ** 2 / 86_400_000

# %% expected_repeats wrong: number of pairs
expected_repeats = comb(100_000, 2)

# %% expected_repeats wrong: milliseconds
expected_repeats = comb(100_000, 2) / 86_400

# %% expected_repeats wrong: decks for each deal
expected_repeats = 86_400_000 / 100_000

# %% secret_order right
def secret_order():
    rng = SystemRandom()
    codes = list(range(52))
    for i in range(51, 0, -1):
        j = rng.randrange(i + 1)
        codes[i], codes[j] = codes[j], codes[i]
    return codes

# %% secret_order right
def secret_order():
    return SystemRandom().sample(range(52), 52)

# %% secret_order wrong: ordinary `Random`
def secret_order():
    codes = list(range(52))
    Random(SystemRandom().randrange(1_000_000)).shuffle(codes)
    return codes

# %% secret_order right
def secret_order():
    return sorted(range(52), key=lambda code: SystemRandom().random())

# %% secret_order wrong: orders are uneven
def secret_order():
    codes = list(range(52))
    shuffles.swap_with_any(codes, SystemRandom())
    return codes

# %% secret_order wrong: No card can stay
def secret_order():
    codes = list(range(52))
    shuffles.sattolo(codes, SystemRandom())
    return codes

# %% secret_order wrong: lost or doubled
def secret_order():
    return [SystemRandom().randrange(52) for _ in range(52)]

# %% secret_order wrong: too often
def secret_order():
    codes = list(range(52))
    shuffles.random_swaps(codes, SystemRandom(), 40)
    return codes

# %% next_five right
def next_five(seen, time):
    for error in range(-60, 61):
        deck = dealers_deck((time + error) % 86_400)
        if deck[:5] == seen:
            return deck[5:10]

# %% next_five wrong: Near midnight
def next_five(seen, time):
    for clock in range(time - 60, time + 61):
        deck = dealers_deck(clock)
        if deck[:5] == seen:
            return deck[5:10]

# %% next_five wrong: range is off by one
def next_five(seen, time):
    for error in range(-60, 60):
        deck = dealers_deck((time + error) % 86_400)
        if deck[:5] == seen:
            return deck[5:10]

# %% next_five wrong: seen already
def next_five(seen, time):
    for error in range(-60, 61):
        deck = dealers_deck((time + error) % 86_400)
        if deck[:5] == seen:
            return deck[:5]

# %% next_five wrong: too late
def next_five(seen, time):
    for error in range(-60, 61):
        deck = dealers_deck((time + error) % 86_400)
        if deck[:5] == seen:
            return deck[6:11]

# %% next_five wrong: only the next five
def next_five(seen, time):
    for error in range(-60, 61):
        deck = dealers_deck((time + error) % 86_400)
        if deck[:5] == seen:
            return deck[5:]

# %% next_five wrong: own watch
def next_five(seen, time):
    return dealers_deck(time)[5:10]

# %% next_five wrong: also be behind
def next_five(seen, time):
    for clock in range(time, time + 61):
        if dealers_deck(clock)[:5] == seen:
            return dealers_deck(clock)[5:10]

# %% test_dealer right
def test_dealer(deal):
    decks = [deal(1000) for _ in range(300)]
    assert all(sorted(deck) == list(range(52)) for deck in decks)
    assert len({tuple(deck) for deck in decks}) == 300
    assert 150 < sum(deck[i] == i for deck in decks for i in range(52)) < 500
    assert sum(deck[i] + 1 == deck[i + 1] for deck in decks for i in range(51)) < 500

# %% test_dealer right
def test_dealer(deal):
    assert deal(5) != deal(5)
    seen, stays, pairs = Counter(), 0, 0
    for clock in range(300):
        deck = deal(clock)
        seen[tuple(deck)] += 1
        assert len(set(deck)) == len(deck) == 52
        stays += sum(code == place for place, code in enumerate(deck))
        pairs += deck.index(1) == deck.index(0) + 1
    assert max(seen.values()) == 1 and 0.5 < stays / 300 < 2 and pairs < 50

# %% test_dealer wrong: seeded from the clock
def test_dealer(deal):
    decks = [deal(clock) for clock in range(300)]
    assert all(sorted(deck) == list(range(52)) for deck in decks)
    assert any(deck[i] == i for deck in decks for i in range(52))

# %% test_dealer wrong: rejects one of our right versions
def test_dealer(deal):
    assert all(deal(clock)[0] != 0 for clock in range(300))
