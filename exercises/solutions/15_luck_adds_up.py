# %% evening_sd right
evening_sd = sqrt(16 * 3**2 + 25 * 1**2)

# %% evening_sd wrong: Standard deviations do not add
evening_sd = 16 * 3 + 25 * 1

# %% evening_sd wrong: the two SDs do not add
evening_sd = sqrt(16) * 3 + sqrt(25) * 1

# %% evening_sd wrong: That is the variance
evening_sd = 16 * 9 + 25

# %% evening_sd wrong: Square each
evening_sd = sqrt(16 * 3 + 25 * 1)

# %% expected_reds right
def expected_reds(so_far, draws):
    reds = sum(card.suit in [Suit.HEARTS, Suit.DIAMONDS] for card in so_far)
    return reds + (draws - len(so_far)) / 2

# %% expected_reds wrong: gambler's fallacy
def expected_reds(so_far, draws):
    return Fraction(draws, 2)

# %% expected_reds wrong: made already
def expected_reds(so_far, draws):
    reds = sum(card.suit in [Suit.HEARTS, Suit.DIAMONDS] for card in so_far)
    return reds + draws / 2

# %% expected_reds wrong: so far count too
def expected_reds(so_far, draws):
    return (draws - len(so_far)) / 2

# %% expected_reds wrong: from a full deck
def expected_reds(so_far, draws):
    reds = sum(card.suit in [Suit.HEARTS, Suit.DIAMONDS] for card in so_far)
    return reds + (draws - len(so_far)) * Fraction(26 - reds, 52 - len(so_far))

# %% matching_neighbours right
def matching_neighbours(cards):
    pairs = chance.Distribution([(a, b) for a in cards for b in cards if a != b])
    return (len(cards) - 1) * pairs.probability(lambda pair: pair[0].rank == pair[1].rank)

# %% matching_neighbours right
def matching_neighbours(cards):
    ranks = [card.rank for card in cards]
    return sum(ranks.count(rank) - 1 for rank in ranks) / len(cards)

# %% matching_neighbours wrong: at one place
def matching_neighbours(cards):
    matches = [a.rank == b.rank for a in cards for b in cards if a != b]
    return Fraction(sum(matches), len(matches))

# %% matching_neighbours wrong: one place fewer
def matching_neighbours(cards):
    matches = [a.rank == b.rank for a in cards for b in cards if a != b]
    return len(cards) * Fraction(sum(matches), len(matches))

# %% matching_neighbours wrong: not independent
def matching_neighbours(cards):
    ranks = chance.Distribution([card.rank for card in cards])
    return (len(cards) - 1) * sum(p * p for p in ranks.values())

# %% test_variance_of right
def test_variance_of(variance_of):
    assert variance_of(chance.Distribution({-2: 1, 1: 2, 4: 1})) == Fraction(9, 2)
    assert variance_of(chance.Distribution({0: 3, 4: 1})) == 3

# %% test_variance_of right
def test_variance_of(variance_of):
    bet = chance.Distribution({3: 3, -1: 10})
    assert variance_of(bet.total(4)) == 4 * bet.variance

# %% test_variance_of wrong: standard deviation
def test_variance_of(variance_of):
    assert variance_of(chance.Distribution([1, -1])) == 1

# %% test_variance_of wrong: only for two outcomes
def test_variance_of(variance_of):
    assert variance_of(chance.Distribution({3: 3, -1: 10})) == Fraction(480, 169)

# %% chance_of_profit right
def chance_of_profit(bet, rounds, costs):
    return 1 - NormalDist(-rounds * bet.mean, sqrt(rounds) * bet.sd).cdf(costs)

# %% chance_of_profit right
def chance_of_profit(bet, rounds, costs):
    return NormalDist().cdf((-costs - rounds * bet.mean) / sqrt(rounds * bet.variance))

# %% chance_of_profit wrong: Standard deviations do not add
def chance_of_profit(bet, rounds, costs):
    return 1 - NormalDist(-rounds * bet.mean, rounds * bet.sd).cdf(costs)

# %% chance_of_profit wrong: not the variance
def chance_of_profit(bet, rounds, costs):
    return 1 - NormalDist(-rounds * bet.mean, rounds * bet.variance).cdf(costs)

# %% chance_of_profit wrong: player's side
def chance_of_profit(bet, rounds, costs):
    return 1 - NormalDist(rounds * bet.mean, sqrt(rounds) * bet.sd).cdf(costs)

# %% chance_of_profit wrong: area to the left
def chance_of_profit(bet, rounds, costs):
    return NormalDist(-rounds * bet.mean, sqrt(rounds) * bet.sd).cdf(costs)

# %% chance_of_profit wrong: costs are left out
def chance_of_profit(bet, rounds, costs):
    return 1 - NormalDist(-rounds * bet.mean, sqrt(rounds) * bet.sd).cdf(0)
