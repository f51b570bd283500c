# %% winning_draws right
theirs = poker.score(my_table[4:])
winning_draws = [
    card for card in Deck() if card not in my_table and poker.score([*my_table[:4], card]) > theirs
]

# %% winning_draws wrong: does not win
winning_draws = [card for card in Deck() if card not in my_table]

# %% winning_draws wrong: is missing
winning_draws = []

# %% winning_draws wrong: cannot draw it
winning_draws = my_table[4:]

# %% counted_bust_chance right
left = [card for card in Deck() if card not in my_seen]
busts = [card for card in left if blackjack.total([*my_seen[:2], card]) > 21]
counted_bust_chance = Fraction(len(busts), len(left))

# %% counted_bust_chance wrong: still to come
left = [card for card in Deck() if card not in my_seen[:2]]
busts = [card for card in left if blackjack.total([*my_seen[:2], card]) > 21]
counted_bust_chance = Fraction(len(busts), len(left))

# %% counted_bust_chance wrong: should be exact
counted_bust_chance = 0.54

# %% side_bet_worth right
side_bet_worth = Fraction(3 * my_pays["same rank"] + 12 * my_pays["same suit"] - 36, 51)

# %% side_bet_worth wrong: chips that are lost
side_bet_worth = Fraction(3 * my_pays["same rank"] + 12 * my_pays["same suit"], 51)

# %% side_bet_worth wrong: not what your bet is worth
side_bet_worth = Fraction(my_pays["same rank"], 13) + Fraction(my_pays["same suit"], 4) - 1

# %% longest_ladder right
def longest_ladder(cards):
    ranks = {int(card.rank) for card in cards}
    if Rank.ACE in ranks:
        ranks.add(1)
    longest = length = 0
    for rank in range(1, 15):
        length = length + 1 if rank in ranks else 0
        longest = max(longest, length)
    return longest

# %% longest_ladder wrong: rich in aces
def longest_ladder(cards):
    ranks = {card.rank for card in cards}
    longest = length = 0
    for rank in range(2, 15):
        length = length + 1 if rank in ranks else 0
        longest = max(longest, length)
    return longest

# %% longest_ladder wrong: should give
def longest_ladder(cards):
    return len({card.rank for card in cards})

# %% test_dealer_hits right
def test_dealer_hits(dealer_hits):
    for hand in ["Ts 6h", "As 6h"]:
        assert dealer_hits(parse_cards(hand))
    for hand in ["Ts 7h", "As 7h", "As 6h Td"]:
        assert not dealer_hits(parse_cards(hand))

# %% test_dealer_hits right
def test_dealer_hits(dealer_hits):
    spades = [card for card in Deck() if card.suit == Suit.SPADES]
    for hand in [[a, b, c] for a in spades for b in spades for c in spades]:
        total = blackjack.total(hand)
        assert dealer_hits(hand) == (total <= 16 or (total == 17 and blackjack.is_soft(hand)))

# %% test_dealer_hits wrong: every 17 with an ace
def test_dealer_hits(dealer_hits):
    assert dealer_hits(parse_cards("Ts 6h")) and dealer_hits(parse_cards("As 6h"))
    assert not dealer_hits(parse_cards("Ts 7h")) and not dealer_hits(parse_cards("As 7h"))

# %% test_dealer_hits wrong: rejects one of our right versions
def test_dealer_hits(dealer_hits):
    assert not dealer_hits(parse_cards("As 6h"))

# %% why_doubling_loses right
He loses six bets in a row with chance 0.51 ** 6, about 0.0176, and then all 63 chips are gone. So
an evening is worth 0.9824 × 1 − 0.0176 × 63, about −0.13 chips. Each bet loses 2% of its size on
average, whatever came before it, and a sum of losses on average is a loss on average.

# %% why_doubling_loses wrong: a weak answer, for sample classes
Sometimes he loses everything, and the house always wins.
