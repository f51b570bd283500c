# %% still_honest right
still_honest = Fraction(49, 49 + 60)

# %% still_honest wrong: not the chance of innocence
still_honest = 0.01

# %% still_honest wrong: base rate is forgotten
still_honest = Fraction(1, 100) / (Fraction(1, 100) + Fraction(3, 5))

# %% still_honest wrong: before the test
still_honest = Fraction(49, 50)

# %% still_honest wrong: Now divide
still_honest = Fraction(49, 50) * Fraction(1, 100)

# %% still_honest wrong: is a cheat
still_honest = Fraction(60, 49 + 60)

# %% still_honest wrong: not flagged
still_honest = 1 - Fraction(1, 100)

# %% too_few_aces right
def too_few_aces(aces, draws):
    honest = chance.Distribution({1: 4, 0: 48}).total(draws)
    return honest.probability(lambda count: count <= aces)

# %% too_few_aces wrong: exactly this count
def too_few_aces(aces, draws):
    honest = chance.Distribution({1: 4, 0: 48}).total(draws)
    return honest.probability(lambda count: count == aces)

# %% too_few_aces wrong: includes the count
def too_few_aces(aces, draws):
    honest = chance.Distribution({1: 4, 0: 48}).total(draws)
    return honest.probability(lambda count: count < aces)

# %% too_few_aces wrong: too many aces
def too_few_aces(aces, draws):
    honest = chance.Distribution({1: 4, 0: 48}).total(draws)
    return honest.probability(lambda count: count >= aces)

# %% suit_chi_square right
def suit_chi_square(drawn, pile):
    counts, total = Counter(card.suit for card in drawn), 0
    for suit in [Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS]:
        expected = len(drawn) * sum(card.suit == suit for card in pile) / len(pile)
        total += (counts[suit] - expected) ** 2 / expected
    return total

# %% suit_chi_square wrong: equally likely
def suit_chi_square(drawn, pile):
    counts, total = Counter(card.suit for card in drawn), 0
    for suit in [Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS]:
        expected = len(drawn) / 4
        total += (counts[suit] - expected) ** 2 / expected
    return total

# %% suit_chi_square wrong: never drawn
def suit_chi_square(drawn, pile):
    counts, total = Counter(card.suit for card in drawn), 0
    for suit in counts:
        expected = len(drawn) * sum(card.suit == suit for card in pile) / len(pile)
        total += (counts[suit] - expected) ** 2 / expected
    return total

# %% suit_chi_square wrong: Divide each
def suit_chi_square(drawn, pile):
    counts, total = Counter(card.suit for card in drawn), 0
    for suit in [Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS]:
        expected = len(drawn) * sum(card.suit == suit for card in pile) / len(pile)
        total += (counts[suit] - expected) ** 2
    return total

# %% test_suspects right
def test_suspects(suspects):
    assert suspects({"Ana": 0.02, "Bo": 0.024}) == {"Ana", "Bo"}
    assert suspects({"Ana": 0.02, "Bo": 0.024, "Cy": 0.5}) == set()

# %% test_suspects right
def test_suspects(suspects):
    for size in range(1, 8):
        for p in [0.003, 0.011, 0.04, 0.3]:
            dealers = {f"dealer {number}": p for number in range(size)}
            assert len(suspects(dealers)) == (size if p * size < 0.05 else 0)

# %% test_suspects wrong: makes no correction
def test_suspects(suspects):
    assert suspects({"Ana": 0.001, "Bo": 0.002, "Cy": 0.5}) == {"Ana", "Bo"}

# %% test_suspects wrong: always accuses somebody
def test_suspects(suspects):
    assert suspects({"Ana": 0.015, "Bo": 0.012, "Cy": 0.03}) == {"Ana", "Bo"}

# %% draws_needed right
def draws_needed(red, power):
    for draws in range(1, 100):
        honest = chance.Distribution([0, 1]).total(draws)
        cheat = chance.Distribution({1: red, 0: 1 - red}).total(draws)

        def accused(reds):
            return honest.probability(lambda count: count >= reds) <= 0.05

        if cheat.probability(accused) >= power:
            return draws

# %% draws_needed wrong: must include the count
def draws_needed(red, power):
    for draws in range(1, 100):
        honest = chance.Distribution([0, 1]).total(draws)
        cheat = chance.Distribution({1: red, 0: 1 - red}).total(draws)

        def accused(reds):
            return honest.probability(lambda count: count > reds) <= 0.05

        if cheat.probability(accused) >= power:
            return draws

# %% draws_needed wrong: two-sided
def draws_needed(red, power):
    for draws in range(1, 100):
        honest = chance.Distribution([0, 1]).total(draws)
        cheat = chance.Distribution({1: red, 0: 1 - red}).total(draws)

        def accused(reds):
            return 2 * honest.probability(lambda count: count >= reds) <= 0.05

        if cheat.probability(accused) >= power:
            return draws
