# %% hearts_per_hand right
def hearts_per_hand(rows):
    return (rows // 13 == 1).sum(axis=1)

# %% hearts_per_hand wrong: loops over the hands
def hearts_per_hand(rows):
    return np.array([sum(code // 13 == 1 for code in row) for row in rows])

# %% hearts_per_hand wrong: one total for all
def hearts_per_hand(rows):
    return (rows // 13 == 1).sum()

# %% hearts_per_hand wrong: adds up the columns
def hearts_per_hand(rows):
    return (rows // 13 == 1).sum(axis=0)

# %% hearts_per_hand wrong: which cards are hearts
def hearts_per_hand(rows):
    return rows // 13 == 1

# %% hearts_per_hand wrong: does not count
def hearts_per_hand(rows):
    a, b, c, d, e = (rows // 13 == 1).T
    return a + b + c + d + e

# %% hearts_per_hand wrong: gives the rank
def hearts_per_hand(rows):
    return (rows % 13 == 1).sum(axis=1)

# %% hearts_per_hand wrong: at its boundary
def hearts_per_hand(rows):
    return ((rows > 13) & (rows < 26)).sum(axis=1)

# %% table_bytes right
table_bytes = 2 * 13**6 * 2

# %% table_bytes wrong: factor of 2 is missing
table_bytes = 2 * 13**6

# %% table_bytes wrong: only two values
table_bytes = 2 * 13**7

# %% table_bytes wrong: for five cards
table_bytes = 2 * 13**5 * 2

# %% table_bytes wrong: only the ranks
table_bytes = 13**6

# %% table_bytes wrong: written `**`
table_bytes = 2 * 13^6 * 2

# %% table_bytes wrong: not 6 × 13
table_bytes = 2 * 6 * 13 * 2

# %% table_bytes wrong: not a card
table_bytes = 2 * 52**6 * 2

# %% table_bytes wrong: number of bits
table_bytes = 2 * 13**6 * 16

# %% three_index right
def three_index(rows):
    a, b, c = (rows.astype(np.int32) % 13).T
    return (a * 13 + b) * 13 + c

# %% three_index wrong: before you multiply
def three_index(rows):
    a, b, c = (rows % 13).T
    return ((a * 13 + b) * 13 + c).astype(np.int32)

# %% three_index wrong: loops over the hands
def three_index(rows):
    return [(a * 13 + b) * 13 + c for a, b, c in (rows % 13).tolist()]

# %% three_index wrong: still one byte
def three_index(rows):
    a, b, c = (rows.astype(np.int8) % 13).T
    return (a * 13 + b) * 13 + c

# %% three_index wrong: whole codes
def three_index(rows):
    a, b, c = rows.astype(np.int32).T
    return (a * 13 + b) * 13 + c

# %% score_many right
def score_many(hands, slow_score):
    table, scores = {}, []
    for hand in hands:
        key = tuple(sorted(code % 13 for code in hand))
        if key not in table:
            table[key] = slow_score(hand)
        scores.append(table[key])
    return scores

# %% score_many wrong: scored again
def score_many(hands, slow_score):
    table = {}
    for hand in hands:
        if tuple(hand) not in table:
            table[tuple(hand)] = slow_score(hand)
    return [table[tuple(hand)] for hand in hands]

# %% score_many wrong: is a set
def score_many(hands, slow_score):
    table, scores = {}, []
    for hand in hands:
        key = tuple(sorted({code % 13 for code in hand}))
        if key not in table:
            table[key] = slow_score(hand)
        scores.append(table[key])
    return scores

# %% score_many wrong: sum of the ranks
def score_many(hands, slow_score):
    table, scores = {}, []
    for hand in hands:
        key = sum(code % 13 for code in hand)
        if key not in table:
            table[key] = slow_score(hand)
        scores.append(table[key])
    return scores

# %% score_many wrong: made of suits
def score_many(hands, slow_score):
    table, scores = {}, []
    for hand in hands:
        key = tuple(sorted(code // 13 for code in hand))
        if key not in table:
            table[key] = slow_score(hand)
        scores.append(table[key])
    return scores

# %% score_many wrong: returned once
def score_many(hands, slow_score):
    table, scores = {}, []
    for hand in hands:
        key = tuple(sorted(code % 13 for code in hand))
        if key not in table:
            table[key] = slow_score(hand)
        scores.append(table[key])
    return list(table.values())
