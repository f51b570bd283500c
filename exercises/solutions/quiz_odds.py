# %% rigged_dozen right
for cards in combinations(my_sixteen, 12):
    hearts = sum(card.suit == Suit.HEARTS for card in cards)
    if hearts == 4 and sum(Rank.JACK <= card.rank <= Rank.KING for card in cards) == 3:
        break
rigged_dozen = list(cards)

# %% rigged_dozen wrong: choose 12
rigged_dozen = my_sixteen

# %% rigged_dozen wrong: not one of your 16
rigged_dozen = [card for card in Deck() if card not in my_sixteen][:12]

# %% matching_suits_chance right
pairs = list(combinations(my_pile, 2))
matching_suits_chance = Fraction(sum(a.suit == b.suit for a, b in pairs), len(pairs))

# %% matching_suits_chance wrong: could come again
same = sum(a.suit == b.suit for a in my_pile for b in my_pile)
matching_suits_chance = Fraction(same, len(my_pile) ** 2)

# %% matching_suits_chance wrong: for a full deck
matching_suits_chance = Fraction(12, 51)

# %% some_face_chance right
others = sum(not Rank.JACK <= card.rank <= Rank.KING for card in my_other_pile)
none = Fraction(1)
for gone in range(5):
    none *= Fraction(others - gone, len(my_other_pile) - gone)
some_face_chance = 1 - none

# %% some_face_chance wrong: no face card at all
others = sum(not Rank.JACK <= card.rank <= Rank.KING for card in my_other_pile)
some_face_chance = Fraction(1)
for gone in range(5):
    some_face_chance *= Fraction(others - gone, len(my_other_pile) - gone)

# %% some_face_chance wrong: from 0 to 1
some_face_chance = 5 * Fraction(3, 13)

# %% all_red_chance right
def all_red_chance(cards, count):
    red = sum(card.suit in (Suit.HEARTS, Suit.DIAMONDS) for card in cards)
    chance = Fraction(1)
    for gone in range(count):
        chance *= Fraction(red - gone, len(cards) - gone)
    return chance

# %% all_red_chance wrong: put back
def all_red_chance(cards, count):
    red = sum(card.suit in (Suit.HEARTS, Suit.DIAMONDS) for card in cards)
    return Fraction(red, len(cards)) ** count

# %% all_red_chance wrong: when no card is dealt
def all_red_chance(cards, count):
    red = sum(card.suit in (Suit.HEARTS, Suit.DIAMONDS) for card in cards)
    chance = Fraction(red, len(cards))
    for gone in range(1, count):
        chance *= Fraction(red - gone, len(cards) - gone)
    return chance

# %% ace_then_spade right
def ace_then_spade(cards):
    good = 0
    for first in cards:
        for second in cards:
            good += first != second and first.rank == Rank.ACE and second.suit == Suit.SPADES
    return Fraction(good, len(cards) * (len(cards) - 1))

# %% ace_then_spade wrong: the ace of spades
def ace_then_spade(cards):
    aces = sum(card.rank == Rank.ACE for card in cards)
    spades = sum(card.suit == Suit.SPADES for card in cards)
    return Fraction(aces, len(cards)) * Fraction(spades, len(cards) - 1)

# %% ace_then_spade wrong: should give
def ace_then_spade(cards):
    aces = sum(card.rank == Rank.ACE for card in cards)
    spades = sum(card.suit == Suit.SPADES for card in cards)
    return Fraction(aces, len(cards)) + Fraction(spades, len(cards) - 1)

# %% why_black_is_due right
At the first table 47 cards are left and 26 of them are black, so black has chance 26/47. The red
cards are gone, and that changes the deck. At the second table the deck is whole and freshly
shuffled, so nothing in it depends on the earlier cards, and black has chance 1/2.

# %% why_black_is_due wrong: a weak answer, for sample classes
The first dealer has fewer red cards now. At the second table it has to even out too, only later.
