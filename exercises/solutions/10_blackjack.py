# %% bust_chance right
def bust_chance(hand):
    return Fraction(sum(blackjack.total(hand + [card]) > 21 for card in Deck()[:13]), 13)

# %% bust_chance wrong: Exactly 21 is not a bust
def bust_chance(hand):
    return Fraction(sum(blackjack.total(hand + [card]) >= 21 for card in Deck()[:13]), 13)

# %% bust_chance wrong: soft hand cannot bust
def bust_chance(hand):
    points = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]
    return Fraction(sum(blackjack.total(hand) + p > 21 for p in points), 13)

# %% bust_chance wrong: new ace can count 1
def bust_chance(hand):
    return Fraction(sum(blackjack.total(hand) + p > 21 for p in [*range(2, 12), 10, 10, 10]), 13)

# %% bust_chance wrong: Four of the 13
def bust_chance(hand):
    return Fraction(max(0, blackjack.total(hand) - 11), 13)

# %% bust_chance wrong: whatever their rank
def bust_chance(hand):
    return Fraction(sum(blackjack.total(hand) + card.rank > 21 for card in Deck()[:13]), 13)

# %% bust_chance wrong: count of ranks
def bust_chance(hand):
    return sum(blackjack.total(hand + [card]) > 21 for card in Deck()[:13])

# %% bust_chance wrong: earlier turns
def bust_chance(hand):
    busts = 0
    for card in Deck()[:13]:
        hand = hand + [card]
        if blackjack.total(hand) > 21:
            busts += 1
    return Fraction(busts, 13)

# %% two_card_21 right
two_card_21 = 2 * Fraction(4, 52) * Fraction(16, 51)

# %% two_card_21 wrong: only one order
two_card_21 = Fraction(4, 52) * Fraction(16, 51)

# %% two_card_21 wrong: comes from 51
two_card_21 = 2 * Fraction(4, 52) * Fraction(16, 52)

# %% two_card_21 wrong: worth 10 too
two_card_21 = 2 * Fraction(4, 52) * Fraction(4, 51)

# %% two_card_21 wrong: can come second
two_card_21 = Fraction(4, 52) * Fraction(4, 51)

# %% two_card_21 wrong: not only the face cards
two_card_21 = 2 * Fraction(4, 52) * Fraction(12, 51)

# %% two_card_21 wrong: Do not add
two_card_21 = Fraction(4, 52) + Fraction(16, 51)

# %% two_card_21 wrong: counted twice
two_card_21 = Fraction(2 * 4 * 16, 1326)

# %% hand_total right
def hand_total(hand):
    aces = sum(card.rank == Rank.ACE for card in hand)
    total = sum(11 if card.rank == Rank.ACE else min(card.rank, 10) for card in hand)
    while total > 21 and aces > 0:
        total -= 10
        aces -= 1
    return total

# %% hand_total wrong: settled as it comes
def hand_total(hand):
    total = 0
    for card in hand:
        ace = 11 if total < 11 else 1
        total += ace if card.rank == Rank.ACE else min(card.rank, 10)
    return total

# %% hand_total wrong: drop only once
def hand_total(hand):
    aces = sum(card.rank == Rank.ACE for card in hand)
    total = sum(11 if card.rank == Rank.ACE else min(card.rank, 10) for card in hand)
    while total > 21 and aces > 0:
        total -= 10
    return total

# %% hand_total wrong: drops at once
def hand_total(hand):
    aces = sum(card.rank == Rank.ACE for card in hand)
    total = sum(11 if card.rank == Rank.ACE else min(card.rank, 10) for card in hand)
    if total > 21:
        total -= 10 * aces
    return total

# %% hand_total wrong: More than one ace
def hand_total(hand):
    aces = sum(card.rank == Rank.ACE for card in hand)
    total = sum(11 if card.rank == Rank.ACE else min(card.rank, 10) for card in hand)
    return total - 10 if total > 21 and aces else total

# %% hand_total wrong: Only an ace
def hand_total(hand):
    aces = sum(card.rank == Rank.ACE for card in hand)
    total = sum(11 if card.rank == Rank.ACE else min(card.rank, 10) for card in hand)
    while total > 21:
        total -= 10
    return total

# %% hand_total wrong: 11 would fit
def hand_total(hand):
    aces = sum(card.rank == Rank.ACE for card in hand)
    total = sum(11 if card.rank == Rank.ACE else min(card.rank, 10) for card in hand)
    return total - 10 * aces

# %% hand_total wrong: counted as 10
def hand_total(hand):
    return sum(min(card.rank, 10) for card in hand)

# %% test_rules right
def test_rules(settle):
    assert settle(20, 2, 18, 5) == -1
    assert settle(23, 3, 24, 3) == -1
    assert settle(23, 5, 18, 2) == -1
    assert settle(21, 3, 21, 3) == 1
    assert settle(15, 2, 24, 5) == 1

# %% test_rules right
def test_rules(settle):
    for my_cards in [3, 5]:
        for dealer_cards in [3, 5]:
            for dealers in range(17, 24):
                assert settle(22, my_cards, dealers, dealer_cards) == -1
                assert settle(21, my_cards, dealers, dealer_cards) == 1
                assert settle(20, 2, dealers, 5) == (1 if dealers > 21 else -1)

# %% test_rules wrong: both bust
def test_rules(settle):
    assert settle(23, 3, 18, 2) == -1
    assert settle(21, 3, 18, 2) == 1
    assert settle(20, 2, 18, 5) == -1

# %% test_rules wrong: rejects one of our right versions
def test_rules(settle):
    assert settle(21, 3, 21, 3) == 0

# %% test_rules wrong: too weak
def test_rules(settle):
    for mine, dealers, result in [(20, 18, 1), (18, 20, -1), (19, 19, 0), (23, 18, -1), (18, 23, 1)]:
        assert settle(mine, 2, dealers, 2) == result

# %% my_policy right
def my_policy(situation):
    total, dealer = situation.total, situation.dealer
    if situation.soft:
        if situation.cards == 4 or total <= 17:
            return "hit"
        return "hit" if total == 18 and (dealer >= 9 or situation.cards == 3) else "stand"
    if situation.cards == 4:
        stop_at = 16 if dealer <= 6 else 17 if dealer <= 8 else 18
    else:
        stop_at = 13 if dealer <= 6 else 17
    return "hit" if total < stop_at else "stand"

# %% my_policy wrong: stands on soft hands
def my_policy(situation):
    return "hit" if situation.total < 17 else "stand"

# %% my_policy wrong: With four cards
def my_policy(situation):
    if situation.soft:
        stop_at = 19 if situation.dealer >= 9 else 18
    else:
        stop_at = 13 if situation.dealer <= 6 else 17
    return "hit" if situation.total < stop_at else "stand"

# %% my_policy wrong: wrong way round
def my_policy(situation):
    return "hit" if situation.total > 16 else "stand"

# %% my_policy wrong: weak ones
def my_policy(situation):
    return "hit" if situation.total < (17 if situation.dealer < 7 else 13) else "stand"

# %% my_policy wrong: face-up card is ignored
def my_policy(situation):
    return "hit" if situation.total < (19 if situation.soft else 17) else "stand"

# %% my_policy wrong: move must be
def my_policy(situation):
    return situation.total < 17
