# %% deal_bottom right
def deal_bottom(cards, count):
    if count > len(cards):
        raise ValueError("There are too few cards.")
    return [cards.pop() for _ in range(count)]

# %% deal_bottom wrong: left in the deck
def deal_bottom(cards, count):
    if count > len(cards):
        raise ValueError("There are too few cards.")
    return cards[::-1][:count]

# %% deal_bottom wrong: Check the count first
def deal_bottom(cards, count):
    taken = []
    for _ in range(count):
        if not cards:
            raise ValueError("There are too few cards.")
        taken.append(cards.pop())
    return taken

# %% deal_bottom wrong: from the top
def deal_bottom(cards, count):
    if count > len(cards):
        raise ValueError("There are too few cards.")
    return [cards.pop(0) for _ in range(count)]

# %% deal_bottom wrong: must come first
def deal_bottom(cards, count):
    if count > len(cards):
        raise ValueError("There are too few cards.")
    return [cards.pop() for _ in range(count)][::-1]

# %% cheated_seat right
cheated_seat = Fraction(2, 51)

# %% cheated_seat wrong: after a fair shuffle
cheated_seat = Fraction(3, 52)

# %% cheated_seat wrong: where the ace began
cheated_seat = Fraction(3, 51)

# %% cheated_seat wrong: fewer than 52
cheated_seat = Fraction(2, 52)

# %% cheated_seat wrong: gets three cards
cheated_seat = Fraction(1, 51)

# %% cheated_seat wrong: go to nobody
cheated_seat = Fraction(1, 4)

# %% cheated_seat wrong: other positions too
cheated_seat = 0

# %% remove_jokers right
def remove_jokers(cards):
    for card in list(cards):
        if card.is_joker:
            cards.remove(card)

# %% remove_jokers wrong: long row of jokers
def remove_jokers(cards):
    for _ in range(2):
        for card in cards:
            if card.is_joker:
                cards.remove(card)

# %% remove_jokers wrong: never changed
def remove_jokers(cards):
    cards = [card for card in cards if not card.is_joker]

# %% remove_jokers wrong: slides into its place
def remove_jokers(cards):
    i = 0
    while i < len(cards):
        if cards[i].is_joker:
            cards.pop(i)
        i += 1

# %% remove_jokers wrong: Only the first joker
def remove_jokers(cards):
    for card in cards:
        if card.is_joker:
            cards.remove(card)
            break

# %% remove_jokers wrong: a shoe holds more
def remove_jokers(cards):
    for joker in parse_cards("big joker, small joker"):
        if joker in cards:
            cards.remove(joker)

# %% test_deal right
def test_deal(deal):
    for players, each in [(2, 3), (3, 5), (4, 13)]:
        cards, deck = list(Deck()), Deck()
        assert deal(cards, players, each) == deck.deal(players, each)
        assert cards == list(deck)

# %% test_deal right
def test_deal(deal):
    for players in range(1, 5):
        for spare in [0, 3]:
            before = list(range(2 * players + spare))
            cards = list(before)
            hands = deal(cards, players=players, each=2)
            assert [hand[turn] for turn in range(2) for hand in hands] + cards == before

# %% test_deal wrong: leaves the dealt cards
def test_deal(deal):
    assert deal(list(Deck()), 4, 13) == Deck().deal(4, 13)

# %% test_deal wrong: the last card
def test_deal(deal):
    for players in [2, 3, 4]:
        cards, deck = list(Deck()), Deck()
        assert deal(cards, players, 5) == deck.deal(players, 5)
        assert cards == list(deck)
