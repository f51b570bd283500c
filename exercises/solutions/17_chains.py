# %% after_bad_start right
after_bad_start = Fraction(12 - 5, 20)

# %% after_bad_start wrong: gambler's fallacy
after_bad_start = Fraction(12, 20)

# %% after_bad_start wrong: nearer to 0
after_bad_start = Fraction(1, 2)

# %% after_bad_start wrong: have happened
after_bad_start = Fraction(1, 2) ** 5 * Fraction(7, 20)

# %% bold_step right
def bold_step(chips, goal):
    bet = min(chips, goal - chips)
    if bet == 0:
        return chance.Distribution([chips])
    return chance.Distribution({chips + bet: 18, chips - bet: 19})

# %% bold_step wrong: 18/55
def bold_step(chips, goal):
    bet = min(chips, goal - chips)
    if bet == 0:
        return chance.Distribution([chips])
    return chance.Distribution({chips + bet: 18, chips - bet: 37})

# %% bold_step wrong: bets everything
def bold_step(chips, goal):
    bet = chips
    if bet == 0:
        return chance.Distribution([chips])
    return chance.Distribution({chips + bet: 18, chips - bet: 19})

# %% bold_step wrong: without the chips
def bold_step(chips, goal):
    bet = goal - chips
    if bet == 0:
        return chance.Distribution([chips])
    return chance.Distribution({chips + bet: 18, chips - bet: 19})

# %% tripling_mean right
def tripling_mean(chips, win):
    mean, all_lost, lost, bet = 0, 1, 0, 1
    while bet <= chips - lost:
        mean += all_lost * win * (bet - lost)
        all_lost *= 1 - win
        lost += bet
        bet *= 3
    return mean - all_lost * lost

# %% tripling_mean wrong: is left out
def tripling_mean(chips, win):
    mean, all_lost, lost, bet = 0, 1, 0, 1
    while bet <= chips - lost:
        mean += all_lost * win * (bet - lost)
        all_lost *= 1 - win
        lost += bet
        bet *= 3
    return mean

# %% tripling_mean wrong: only the bets that were made
def tripling_mean(chips, win):
    mean, all_lost, lost, bet = 0, 1, 0, 1
    while bet <= chips - lost:
        mean += all_lost * win * (bet - lost)
        all_lost *= 1 - win
        lost += bet
        bet *= 3
    return mean - all_lost * chips

# %% tripling_mean wrong: is doubled
def tripling_mean(chips, win):
    mean, all_lost, lost, bet = 0, 1, 0, 1
    while bet <= chips - lost:
        mean += all_lost * win * (bet - lost)
        all_lost *= 1 - win
        lost += bet
        bet *= 2
    return mean - all_lost * lost

# %% tripling_mean wrong: those at the start
def tripling_mean(chips, win):
    mean, all_lost, lost, bet = 0, 1, 0, 1
    while bet <= chips - lost:
        mean += all_lost * win * (bet - lost)
        all_lost *= 1 - win
        lost += bet
        bet *= 3
    return chips + mean - all_lost * lost

# %% test_is_stationary right
def test_is_stationary(is_stationary):
    uneven = chance.Distribution({0: 1, 1: 2})
    assert is_stationary(uneven, lambda state: uneven)
    assert not is_stationary(uneven, lambda state: chance.Distribution([1 - state]))
    assert not is_stationary(chance.Distribution([0]), lambda x: chance.Distribution([x - 1, x + 1]))

# %% test_is_stationary right
def test_is_stationary(is_stationary):
    for weights in [[1, 1, 1], [1, 2, 1], [1, 2, 3]]:
        table = chance.Distribution(dict(enumerate(weights)))
        for step in [lambda x: chance.Distribution([2 - x]), lambda x: chance.Distribution(range(3))]:
            assert is_stationary(table, step) == (table.then(step) == table)

# %% test_is_stationary wrong: which states are possible
def test_is_stationary(is_stationary):
    uneven = chance.Distribution({0: 1, 1: 2})
    assert is_stationary(uneven, lambda state: uneven)

# %% test_is_stationary wrong: only the means
def test_is_stationary(is_stationary):
    uneven = chance.Distribution({0: 1, 1: 2})
    assert is_stationary(uneven, lambda state: uneven)
    assert not is_stationary(uneven, lambda state: chance.Distribution([1 - state]))

# %% pattern_chance right
def pattern_chance(pattern, draws):
    def step(last):
        if last == pattern:
            return chance.Distribution([last])
        return chance.Distribution([last + "R", last + "B"]).map(lambda colours: colours[-len(pattern):])

    states = chance.Distribution([""])
    for _ in range(draws):
        states = states.then(step)
    return states[pattern]

# %% pattern_chance wrong: not independent
def pattern_chance(pattern, draws):
    places = max(draws - len(pattern) + 1, 0)
    return 1 - (1 - Fraction(1, 2 ** len(pattern))) ** places

# %% pattern_chance wrong: do not add
def pattern_chance(pattern, draws):
    return Fraction(max(draws - len(pattern) + 1, 0), 2 ** len(pattern))

# %% pattern_chance wrong: start from nothing
def pattern_chance(pattern, draws):
    def step(last):
        if last == pattern:
            return chance.Distribution([last])
        return chance.Distribution([last + "R", last + "B"]).map(lambda s: s if pattern.startswith(s) else "")

    states = chance.Distribution([""])
    for _ in range(draws):
        states = states.then(step)
    return states[pattern]
