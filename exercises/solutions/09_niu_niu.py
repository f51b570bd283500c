# %% third_card right
def third_card(two):
    return 10 - points(two) % 10

# %% third_card wrong: only their last digit
def third_card(two):
    return 10 - points(two)

# %% third_card wrong: No card is worth 0
def third_card(two):
    return (10 - points(two)) % 10

# %% third_card wrong: nearer goal
def third_card(two):
    return 20 - points(two)

# %% third_card wrong: what is missing
def third_card(two):
    return points(two) % 10

# %% third_card wrong: Use `points`
def third_card(two):
    return 10 - (two[0].rank + two[1].rank) % 10

# %% bull_makers right
bull_makers = 14 + 3 + 4 + 4

# %% bull_makers wrong: already hold
bull_makers = 16 + 4 + 4 + 4

# %% bull_makers wrong: all worth 10
bull_makers = 4 + 3 + 4 + 4

# %% bull_makers wrong: pairs are missing
bull_makers = 3 + 4 + 4

# %% bull_makers wrong: number of cards
bull_makers = 4

# %% bull_makers wrong: each card once
bull_makers = 14 + 4 + 4 + 4 + 4 + 3

# %% has_bull right
def has_bull(hand):
    worth = [points([card]) for card in hand]
    for i in range(5):
        for j in range(i + 1, 5):
            for k in range(j + 1, 5):
                if (worth[i] + worth[j] + worth[k]) % 10 == 0:
                    return True
    return False

# %% has_bull wrong: points are required to differ
def has_bull(hand):
    worth = {points([card]) for card in hand}
    return any((a + b + c) % 10 == 0 for a in worth for b in worth for c in worth if a < b < c)

# %% has_bull wrong: used twice
def has_bull(hand):
    worth = [points([card]) for card in hand]
    for i in range(5):
        for j in range(i, 5):
            for k in range(j, 5):
                if (worth[i] + worth[j] + worth[k]) % 10 == 0:
                    return True
    return False

# %% has_bull wrong: 20 or 30
def has_bull(hand):
    worth = [points([card]) for card in hand]
    for i in range(5):
        for j in range(i + 1, 5):
            for k in range(j + 1, 5):
                if worth[i] + worth[j] + worth[k] == 10:
                    return True
    return False

# %% has_bull wrong: add up to 30
def has_bull(hand):
    return any(points(three) in [10, 20] for three in combinations(hand, 3))

# %% has_bull wrong: bind tighter
def has_bull(hand):
    for a, b, c in combinations([points([card]) for card in hand], 3):
        if a + b + c % 10 == 0:
            return True
    return False

# %% has_bull wrong: should give `False`
def has_bull(hand):
    return True

# %% choose_bet right
def choose_bet(chips):
    return min(chips, 20 - chips)

# %% choose_bet wrong: more chips than you need
def choose_bet(chips):
    return chips

# %% choose_bet wrong: long game
def choose_bet(chips):
    return min(chips, 2, 20 - chips)

# %% choose_bet wrong: whole number
def choose_bet(chips):
    return chips / 2
