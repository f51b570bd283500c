# %% independent_dozen right
for cards in combinations(my_fifteen, 12):
    reds = [card for card in cards if card.suit in (Suit.HEARTS, Suit.DIAMONDS)]
    faces = [card for card in cards if Rank.JACK <= card.rank <= Rank.KING]
    both = [card for card in reds if card in faces]
    if 0 < len(reds) < 12 and 0 < len(faces) < 12 and 12 * len(both) == len(reds) * len(faces):
        break
independent_dozen = list(cards)

# %% independent_dozen wrong: choose 12
independent_dozen = my_fifteen

# %% independent_dozen wrong: must be independent
independent_dozen = my_fifteen[:12]

# %% independent_dozen wrong: not one of your 15
independent_dozen = [card for card in Deck() if card not in my_fifteen][:12]

# %% mine_given_reds right
reds = sum(card.suit in (Suit.HEARTS, Suit.DIAMONDS) for card in my_pile)
mine = Fraction(reds, len(my_pile)) * Fraction(reds - 1, len(my_pile) - 1)
full = Fraction(26, 52) * Fraction(25, 51)
mine_given_reds = mine / (mine + 2 * full)

# %% mine_given_reds wrong: the other way round
reds = sum(card.suit in (Suit.HEARTS, Suit.DIAMONDS) for card in my_pile)
mine_given_reds = Fraction(reds, len(my_pile)) * Fraction(reds - 1, len(my_pile) - 1)

# %% mine_given_reds wrong: prior is left out
reds = sum(card.suit in (Suit.HEARTS, Suit.DIAMONDS) for card in my_pile)
mine = Fraction(reds, len(my_pile)) * Fraction(reds - 1, len(my_pile) - 1)
mine_given_reds = mine / (mine + Fraction(26, 52) * Fraction(25, 51))

# %% mine_given_reds wrong: could come again
reds = sum(card.suit in (Suit.HEARTS, Suit.DIAMONDS) for card in my_pile)
mine = Fraction(reds, len(my_pile)) ** 2
mine_given_reds = mine / (mine + 2 * Fraction(1, 4))

# %% variance_of_twenty right
wins = {Suit.HEARTS: 3, Suit.DIAMONDS: 0, Suit.CLUBS: -1, Suit.SPADES: -1}
one_round = chance.Distribution([wins[card.suit] for card in my_other_pile])
variance_of_twenty = one_round.total(20).variance

# %% variance_of_twenty wrong: of one round
wins = {Suit.HEARTS: 3, Suit.DIAMONDS: 0, Suit.CLUBS: -1, Suit.SPADES: -1}
variance_of_twenty = chance.Distribution([wins[card.suit] for card in my_other_pile]).variance

# %% variance_of_twenty wrong: 20 times the bet
wins = {Suit.HEARTS: 3, Suit.DIAMONDS: 0, Suit.CLUBS: -1, Suit.SPADES: -1}
variance_of_twenty = chance.Distribution([20 * wins[card.suit] for card in my_other_pile]).variance

# %% late_ace_p_value right
def late_ace_p_value(cards, position):
    others = sum(card.rank != Rank.ACE for card in cards)
    all_miss = Fraction(1)
    for gone in range(position - 1):
        all_miss *= Fraction(others - gone, len(cards) - gone)
    return all_miss

# %% late_ace_p_value wrong: belongs to the tail
def late_ace_p_value(cards, position):
    others = sum(card.rank != Rank.ACE for card in cards)
    all_miss = Fraction(1)
    for gone in range(position):
        all_miss *= Fraction(others - gone, len(cards) - gone)
    return all_miss

# %% late_ace_p_value wrong: the whole tail
def late_ace_p_value(cards, position):
    others = sum(card.rank != Rank.ACE for card in cards)
    all_miss = Fraction(1)
    for gone in range(position - 1):
        all_miss *= Fraction(others - gone, len(cards) - gone)
    return all_miss * Fraction(len(cards) - others, len(cards) - position + 1)

# %% late_ace_p_value wrong: put back
def late_ace_p_value(cards, position):
    others = sum(card.rank != Rank.ACE for card in cards)
    return Fraction(others, len(cards)) ** (position - 1)

# %% late_ace_p_value wrong: the ace is the first card
def late_ace_p_value(cards, position):
    others = sum(card.rank != Rank.ACE for card in cards)
    all_miss = Fraction(others, len(cards))
    for gone in range(1, position - 1):
        all_miss *= Fraction(others - gone, len(cards) - gone)
    return all_miss

# %% visit_chance right
def visit_chance(step, start, goal, steps):
    def stopping(state):
        return chance.Distribution([goal]) if state == goal else step(state)

    states = chance.Distribution([start])
    for _ in range(steps):
        states = states.then(stopping)
    return states[goal]

# %% visit_chance wrong: do not add
def visit_chance(step, start, goal, steps):
    states = chance.Distribution([start])
    found = states[goal]
    for _ in range(steps):
        states = states.then(step)
        found += states[goal]
    return found

# %% visit_chance wrong: begins at the goal
def visit_chance(step, start, goal, steps):
    def stopping(state):
        return chance.Distribution([goal]) if state == goal else step(state)

    states = step(start)
    for _ in range(steps - 1):
        states = states.then(stopping)
    return states[goal]

# %% why_variances_differ right
Every card is red or black, so the sum is always 10, and its variance is 0. Means always add, even for
counts that depend on each other. Variances need twice the covariance too. Each extra red card means
one black card fewer, so the covariance is negative, and it cancels both variances.

# %% why_variances_differ wrong: a weak answer, for sample classes
The mean is 10, because 5 and 5 make 10. The variance is smaller, since it is the SDs that add.
