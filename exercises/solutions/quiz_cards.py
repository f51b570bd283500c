# %% two_lost_cards right
two_lost_cards = [card for card in Deck() if card not in my_deck]

# %% two_lost_cards wrong: not one of the lost cards
two_lost_cards = my_deck[:2]

# %% two_lost_cards wrong: list of cards
two_lost_cards = [str(card) for card in Deck() if card not in my_deck]

# %% red_lead right
red_lead = 0
for card in my_pile:
    value = 1 if card.rank == Rank.ACE else min(card.rank, 10)
    red_lead += value if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else -value

# %% red_lead wrong: counted by their ranks
red_lead = sum(c.rank if c.suit in (Suit.HEARTS, Suit.DIAMONDS) else -c.rank for c in my_pile)

# %% red_lead wrong: whole number
red_lead = "12"

# %% longest_streak right
longest_streak, streak = [], []
for card in my_row:
    red = (Suit.HEARTS, Suit.DIAMONDS)
    if streak and (streak[-1].suit in red) != (card.suit in red):
        streak = []
    streak = streak + [card]
    if len(streak) > len(longest_streak):
        longest_streak = streak

# %% longest_streak wrong: has a longer one
longest_streak = my_row[:1]

# %% longest_streak wrong: not a stretch
longest_streak = [card for card in my_row if card.suit in (Suit.HEARTS, Suit.DIAMONDS)]

# %% best_of_suits right
def best_of_suits(cards):
    best = {}
    for card in cards:
        if not card.is_joker and (card.suit not in best or card > best[card.suit]):
            best[card.suit] = card
    return best

# %% best_of_suits wrong: last card of each suit
def best_of_suits(cards):
    return {card.suit: card for card in cards}

# %% best_of_suits wrong: with jokers
def best_of_suits(cards):
    return {card.suit: card for card in sorted(cards)}

# %% without_twins right
def without_twins(cards):
    kept = []
    for card in cards:
        if card not in kept:
            kept.append(card)
    return kept

# %% without_twins wrong: should give
def without_twins(cards):
    kept = list(cards)
    for card in cards:
        if kept.count(card) > 1:
            kept.remove(card)
    return kept

# %% without_twins wrong: kings and queens
def without_twins(cards):
    ranks = {}
    for card in cards:
        ranks.setdefault(card.rank, card)
    return list(ranks.values())

# %% why_backup_shrinks right
`backup = hand` makes no new list. It gives the same list a second name, so the pop shows under
both. `backup = list(hand)` makes a second list. The two can share their cards, because nothing
can change a card.

# %% why_backup_shrinks wrong: a weak answer, for sample classes
pop takes the last card away, and the backup is the same as the hand.
