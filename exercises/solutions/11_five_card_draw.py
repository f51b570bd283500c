# %% profit_chance right
def profit_chance(counts, pays):
    return Fraction(sum(n for line, n in counts.items() if pays[line] > 1), sum(counts.values()))

# %% profit_chance wrong: only your own chip
def profit_chance(counts, pays):
    return Fraction(sum(n for line, n in counts.items() if pays[line] > 0), sum(counts.values()))

# %% profit_chance wrong: not always 47
def profit_chance(counts, pays):
    return Fraction(sum(n for line, n in counts.items() if pays[line] > 1), 47)

# %% profit_chance wrong: counted once
def profit_chance(counts, pays):
    return Fraction(sum(pays[line] > 1 for line in counts), len(counts))

# %% profit_chance wrong: expected payout
def profit_chance(counts, pays):
    return Fraction(sum(n * pays[line] for line, n in counts.items()), counts.total())

# %% profit_chance wrong: payouts are added up
def profit_chance(counts, pays):
    return Fraction(sum(n * pays[line] for line, n in counts.items() if pays[line] > 1), counts.total())

# %% straight_draw right
straight_draw = Fraction(8 * 4 + 3 * 1, 47)

# %% straight_draw wrong: not the only ending
straight_draw = Fraction(8 * 4, 47)

# %% straight_draw wrong: one of the jacks
straight_draw = Fraction(8 * 4 + 4 * 1, 47)

# %% straight_draw wrong: cannot come back
straight_draw = Fraction(35, 48)

# %% straight_draw wrong: chance of a payout
straight_draw = Fraction(11, 47)

# %% straight_draw wrong: either end
straight_draw = Fraction(4 * 4 + 3, 47)

# %% straight_draw wrong: Lower pairs
straight_draw = Fraction(8 * 4 + 12, 47)

# %% straight_draw wrong: the profit
straight_draw = Fraction(35, 47) - 1

# %% swap_value right
def swap_value(hand, card):
    held = [other for other in hand if other != card]
    unseen = [other for other in Deck() if other not in hand]
    return Fraction(sum(fivecard.payout(held + [new]) for new in unseen), len(unseen))

# %% swap_value wrong: still among the draws
def swap_value(hand, card):
    held = [other for other in hand if other != card]
    unseen = [other for other in Deck() if other not in held]
    return Fraction(sum(fivecard.payout(held + [new]) for new in unseen), 47)

# %% swap_value wrong: wrong number of draws
def swap_value(hand, card):
    held = [other for other in hand if other != card]
    unseen = [other for other in Deck() if other not in hand]
    return Fraction(sum(fivecard.payout(held + [new]) for new in unseen), 48)

# %% swap_value wrong: five cards, not four
def swap_value(hand, card):
    held = [other for other in hand if other != card]
    unseen = [other for other in Deck() if other not in held]
    return Fraction(sum(fivecard.payout(held + [new]) for new in unseen), len(unseen))

# %% one_swap right
def one_swap(hand):
    unseen = [card for card in Deck() if card not in hand]
    best, best_value = list(hand), fivecard.payout(hand)
    for card in hand:
        held = [other for other in hand if other != card]
        value = sum(fivecard.payout(held + [new]) for new in unseen) / 47
        if value > best_value:
            best, best_value = held, value
    return best

# %% one_swap wrong: keeping all five is worth more
def one_swap(hand):
    return sorted(hand)[1:]

# %% one_swap wrong: worth breaking up
def one_swap(hand):
    return list(hand) if fivecard.payout(hand) > 0 else sorted(hand)[1:]

# %% one_swap wrong: cards to keep
def one_swap(hand):
    return min(hand)

# %% one_swap wrong: best of the five
def one_swap(hand):
    worst = max(hand, key=lambda card: swap_value(hand, card))
    if swap_value(hand, worst) > max(3, fivecard.payout(hand)):
        return [card for card in hand if card != worst]
    return list(hand)
