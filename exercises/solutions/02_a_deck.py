# %% red_cards right
def red_cards(cards):
    return [card for card in cards if card.suit in [Suit.HEARTS, Suit.DIAMONDS]]

# %% red_cards wrong: compare twice
def red_cards(cards):
    return [card for card in cards if card.suit == Suit.HEARTS or Suit.DIAMONDS]

# %% red_cards wrong: No card passes
def red_cards(cards):
    return [card for card in cards if card.suit == Suit.HEARTS and card.suit == Suit.DIAMONDS]

# %% red_cards wrong: Only the hearts
def red_cards(cards):
    return [card for card in cards if card.suit == Suit.HEARTS]

# %% red_cards wrong: Only the diamonds
def red_cards(cards):
    return [card for card in cards if card.suit == (Suit.HEARTS and Suit.DIAMONDS)]

# %% red_cards wrong: gathered apart
def red_cards(cards):
    return [card for suit in [Suit.HEARTS, Suit.DIAMONDS] for card in cards if card.suit == suit]

# %% red_cards wrong: black cards
def red_cards(cards):
    return [card for card in cards if card.suit not in [Suit.HEARTS, Suit.DIAMONDS]]

# %% red_cards wrong: inside the loop
def red_cards(cards):
    reds = []
    for card in cards:
        if card.suit in [Suit.HEARTS, Suit.DIAMONDS]:
            reds.append(card)
        return reds

# %% shoe_size right
shoe_size = 4 * (6 * 4 + 2)

# %% shoe_size wrong: both ends count
shoe_size = 4 * ((14 - 9) * 4 + 2)

# %% shoe_size wrong: own two jokers
shoe_size = 4 * 6 * 4 + 2

# %% shoe_size wrong: That is one deck
shoe_size = 6 * 4 + 2

# %% shoe_size wrong: four suits
shoe_size = 4 * (6 + 2)

# %% shoe_size wrong: only the ranks from nine
shoe_size = 4 * 54

# %% shoe_size wrong: fewer than seven
shoe_size = 4 * (7 * 4 + 2)

# %% from_to right
def from_to(cards, first, last):
    return cards[first - 1:last]

# %% from_to wrong: has index 0
def from_to(cards, first, last):
    return cards[first:last + 1]

# %% from_to wrong: stops too early
def from_to(cards, first, last):
    return cards[first - 1:last - 1]

# %% from_to wrong: one card too far
def from_to(cards, first, last):
    return cards[first - 1:last + 1]

# %% from_to wrong: starts too late
def from_to(cards, first, last):
    return list(cards[first:last])

# %% arrange right
def arrange(cards):
    counts = Counter(card.suit for card in cards)
    return sorted(cards, key=lambda card: (counts[card.suit], card.suit, card.rank), reverse=True)

# %% arrange wrong: equal length must stay apart
def arrange(cards):
    counts = Counter(card.suit for card in cards)
    return sorted(cards, key=lambda card: (counts[card.suit], card.rank), reverse=True)

# %% arrange wrong: compared first
def arrange(cards):
    return sorted(cards, key=lambda card: (card.suit, card.rank), reverse=True)

# %% arrange wrong: is backwards
def arrange(cards):
    counts = Counter(card.suit for card in cards)
    return sorted(cards, key=lambda card: (counts[card.suit], card.suit, card.rank))

# %% arrange wrong: shortest suit
def arrange(cards):
    counts = Counter(card.suit for card in cards)
    return sorted(cards, key=lambda card: (counts[card.suit], -card.suit, -card.rank))

# %% arrange wrong: Within a suit
def arrange(cards):
    counts = Counter(card.suit for card in cards)
    return sorted(cards, key=lambda card: (counts[card.suit], card.suit), reverse=True)
