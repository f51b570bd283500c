# %% speaks_first right
def speaks_first(hands):
    return max(range(len(hands)), key=lambda seat: max(hands[seat][1:]))

# %% speaks_first wrong: face down
def speaks_first(hands):
    return max(range(len(hands)), key=lambda seat: max(hands[seat]))

# %% speaks_first wrong: decided by suit
def speaks_first(hands):
    return max(range(len(hands)), key=lambda seat: max(hands[seat][1:]).rank)

# %% speaks_first wrong: result is the card
def speaks_first(hands):
    return max(max(hand[1:]) for hand in hands)

# %% speaks_first wrong: result is the hand
def speaks_first(hands):
    return max(hands, key=lambda hand: max(hand[1:]))

# %% speaks_first wrong: counted from 0
def speaks_first(hands):
    return 1 + max(range(len(hands)), key=lambda seat: max(hands[seat][1:]))

# %% speaks_first wrong: first face-up card
def speaks_first(hands):
    return max(range(len(hands)), key=lambda seat: hands[seat][1])

# %% speaks_first wrong: last card
def speaks_first(hands):
    return max(range(len(hands)), key=lambda seat: hands[seat][-1])

# %% speaks_first wrong: decided by suit
def speaks_first(hands):
    best = [max(card.rank for card in hand[1:]) for hand in hands]
    return [seat for seat in range(len(hands)) if best[seat] == max(best)][0]

# %% flushes_of_32 right
flushes_of_32 = (comb(8, 5) - 4) * 4

# %% flushes_of_32 wrong: includes the straight flushes
flushes_of_32 = comb(8, 5) * 4

# %% flushes_of_32 wrong: Count the straights again
flushes_of_32 = (comb(8, 5) - 3) * 4

# %% flushes_of_32 wrong: for one suit
flushes_of_32 = comb(8, 5) - 4

# %% flushes_of_32 wrong: four times
flushes_of_32 = 4 * comb(8, 5) - 4

# %% flushes_of_32 wrong: eight ranks
flushes_of_32 = 4 * (comb(7, 5) - 3)

# %% flushes_of_32 wrong: does not matter
flushes_of_32 = 4 * 8 * 7 * 6 * 5 * 4 - 16

# %% flushes_of_32 wrong: number of straight flushes
flushes_of_32 = 4 * 4

# %% decider right
def decider(hand):
    ranks = [card.rank for card in hand]
    first_rank = max(ranks, key=lambda rank: (ranks.count(rank), rank))
    if set(ranks) == {14, 2, 3, 4, 5}:
        first_rank = 5
    return max(card for card in hand if card.rank == first_rank)

# %% decider wrong: not always the low straight
def decider(hand):
    ranks = [card.rank for card in hand]
    first_rank = max(ranks, key=lambda rank: (ranks.count(rank), rank))
    if 14 in ranks and 5 in ranks:
        first_rank = 5
    return max(card for card in hand if card.rank == first_rank)

# %% decider wrong: the five decides
def decider(hand):
    ranks = [card.rank for card in hand]
    first_rank = max(ranks, key=lambda rank: (ranks.count(rank), rank))
    return max(card for card in hand if card.rank == first_rank)

# %% decider wrong: before any single card
def decider(hand):
    return max(hand)

# %% decider wrong: result is a rank
def decider(hand):
    ranks = [card.rank for card in hand]
    first_rank = max(ranks, key=lambda rank: (ranks.count(rank), rank))
    if set(ranks) == {14, 2, 3, 4, 5}:
        first_rank = 5
    return first_rank

# %% decider wrong: best suit decides
def decider(hand):
    ranks = [card.rank for card in hand]
    first_rank = max(ranks, key=lambda rank: (ranks.count(rank), rank))
    if set(ranks) == {14, 2, 3, 4, 5}:
        first_rank = 5
    return hand[ranks.index(first_rank)]

# %% decider wrong: equally common
def decider(hand):
    ranks = [card.rank for card in hand]
    return max(card for card in hand if card.rank == Counter(ranks).most_common()[0][0])

# %% short_score right
ORDER = ["pair", "high card", "two pair", "three of a kind", "straight",
         "full house", "four of a kind", "flush", "straight flush"]

def short_score(hand):
    score = poker.score(hand)
    deciding = max(card for card in hand if card.rank == score.ranks[0])
    return ORDER.index(str(score.category)), score.ranks, deciding

# %% short_score wrong: order of rarity
def short_score(hand):
    score = poker.score(hand)
    deciding = max(card for card in hand if card.rank == score.ranks[0])
    return 7.5 if str(score.category) == "flush" else score.category, score.ranks, deciding

# %% short_score wrong: order is backwards
ORDER = ["straight flush", "flush", "four of a kind", "full house", "straight",
         "three of a kind", "two pair", "high card", "pair"]

def short_score(hand):
    score = showhand.score(hand)
    return ORDER.index(str(score.category)), score

# %% short_score wrong: suit of the deciding card
ORDER = ["pair", "high card", "two pair", "three of a kind", "straight",
         "full house", "four of a kind", "flush", "straight flush"]

def short_score(hand):
    score = poker.score(hand)
    return ORDER.index(str(score.category)), score.ranks

# %% short_score wrong: before the deciding card
ORDER = ["pair", "high card", "two pair", "three of a kind", "straight",
         "full house", "four of a kind", "flush", "straight flush"]

def short_score(hand):
    score = showhand.score(hand)
    return ORDER.index(str(score.category)), score.deciding_card
