# %% card_code right
def card_code(rank, suit):
    return 13 * SUITS.index(suit) + RANKS.index(rank)

# %% card_code wrong: changed roles
def card_code(rank, suit):
    return 13 * RANKS.index(rank) + SUITS.index(suit)

# %% card_code wrong: holds 13 cards
def card_code(rank, suit):
    return SUITS.index(suit) + RANKS.index(rank)

# %% card_code wrong: prints, but returns
def card_code(rank, suit):
    print(13 * SUITS.index(suit) + RANKS.index(rank))

# %% card_code wrong: counts ranks from 0
def card_code(rank, suit):
    return 13 * SUITS.index(suit) + RANKS.index(rank) + 2

# %% card_code wrong: rank by rank
def card_code(rank, suit):
    return 4 * RANKS.index(rank) + SUITS.index(suit)

# %% card_code wrong: number of suits
def card_code(rank, suit):
    return 4 * SUITS.index(suit) + RANKS.index(rank)

# %% card_code wrong: its last one
def card_code(rank, suit):
    return 12 * SUITS.index(suit) + RANKS.index(rank)

# %% card_code wrong: suit is left out
def card_code(rank, suit):
    return RANKS.index(rank)

# %% card_code wrong: are multiplied
def card_code(rank, suit):
    return SUITS.index(suit) * RANKS.index(rank)

# %% card_code wrong: only digits
def card_code(rank, suit):
    return 13 * SUITS.index(suit) + int(rank) - 2

# %% below_queen right
below_queen = 12

# %% below_queen wrong: how cards compare
below_queen = 10

# %% below_queen wrong: each of the letters
below_queen = 11

# %% below_queen wrong: not less than itself
below_queen = 13

# %% below_queen wrong: number ranks count too
below_queen = 3

# %% is_face right
def is_face(card):
    suit, value = card
    return value >= 10

# %% is_face wrong: count from 0
def is_face(card):
    suit, value = card
    return value > 10

# %% is_face wrong: needs its own comparison
def is_face(card):
    suit, value = card
    return value == 10 or 11 or 12

# %% is_face wrong: king is left out
def is_face(card):
    return card[1] in [10, 11]

# %% is_face wrong: ten is not
def is_face(card):
    return card[1] >= 9

# %% is_face wrong: ace is not
def is_face(card):
    return card[1] >= 10 or card[1] == 0

# %% test_decode right
def test_decode(decode):
    for code in range(52):
        assert decode(code) == str(Card.from_code(code))

# %% test_decode right
def test_decode(decode):
    code = 0
    for suit in SUITS:
        for rank in RANKS:
            assert decode(code) == rank + suit
            code = code + 1

# %% test_decode wrong: clubs and diamonds
def test_decode(decode):
    assert decode(0) == "2♠"
    assert decode(23) == "Q♥"

# %% test_decode wrong: the last card
def test_decode(decode):
    for code in range(51):
        assert decode(code) == str(Card.from_code(code))

# %% test_decode wrong: different kinds of value
def test_decode(decode):
    for code in range(52):
        assert decode(code) == Card.from_code(code)

# %% sort_together right
def sort_together(ranks, suits):
    new_ranks, new_suits = [], []
    for rank in RANKS:
        if rank in ranks:
            new_ranks.append(rank)
            new_suits.append(suits[ranks.index(rank)])
    return new_ranks, new_suits

# %% sort_together wrong: the opposite way
def sort_together(ranks, suits):
    ordered = sorted(ranks, key=RANKS.index)
    return ordered, [suits[ordered.index(rank)] for rank in ranks]

# %% sort_together wrong: suits did not move
def sort_together(ranks, suits):
    return [rank for rank in RANKS if rank in ranks], suits

# %% sort_together wrong: sorted as text
def sort_together(ranks, suits):
    new_ranks = sorted(ranks)
    return new_ranks, [suits[ranks.index(rank)] for rank in new_ranks]

# %% sort_together wrong: sorted on their own
def sort_together(ranks, suits):
    return sorted(ranks, key=RANKS.index), sorted(suits)

# %% sort_together wrong: Only one list
def sort_together(ranks, suits):
    return sorted(ranks, key=RANKS.index)

# %% sort_together wrong: list of cards
def sort_together(ranks, suits):
    return [(rank, suits[ranks.index(rank)]) for rank in RANKS if rank in ranks]

# %% sort_together wrong: highest to lowest
def sort_together(ranks, suits):
    order = [rank for rank in RANKS[::-1] if rank in ranks]
    return order, [suits[ranks.index(rank)] for rank in order]
