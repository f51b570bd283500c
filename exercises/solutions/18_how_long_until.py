# %% whole_wait_for_face right
whole_wait_for_face = 6 + Fraction(52, 12)

# %% whole_wait_for_face wrong: still to come
whole_wait_for_face = Fraction(52, 12)

# %% whole_wait_for_face wrong: not due
whole_wait_for_face = 7

# %% whole_wait_for_face wrong: for one deck
whole_wait_for_face = 6 + Fraction(34, 13) + 1

# %% whole_wait_for_face wrong: brings the face card
whole_wait_for_face = 6 + Fraction(40, 12)

# %% rare_at_least right
def rare_at_least(count, tries, p):
    mean, fewer = tries * p, 0
    for k in range(count):
        fewer += exp(-mean) * mean**k / factorial(k)
    return 1 - fewer

# %% rare_at_least wrong: the mean of all the tries
def rare_at_least(count, tries, p):
    fewer = 0
    for k in range(count):
        fewer += exp(-p) * p**k / factorial(k)
    return 1 - fewer

# %% rare_at_least wrong: they should count
def rare_at_least(count, tries, p):
    mean, fewer = tries * p, 0
    for k in range(count + 1):
        fewer += exp(-mean) * mean**k / factorial(k)
    return 1 - fewer

# %% rare_at_least wrong: the binomial chance
from math import comb

def rare_at_least(count, tries, p):
    return 1 - sum(comb(tries, k) * p**k * (1 - p) ** (tries - k) for k in range(count))

# %% mean_to_hearts right
def mean_to_hearts(cards, wanted):
    hearts = sum(card.suit == Suit.HEARTS for card in cards)
    group = Fraction(len(cards) - hearts, hearts + 1)
    return wanted * (group + 1)

# %% mean_to_hearts wrong: is put back
def mean_to_hearts(cards, wanted):
    hearts = sum(card.suit == Suit.HEARTS for card in cards)
    return wanted / Fraction(hearts, len(cards))

# %% mean_to_hearts wrong: Only the other cards
def mean_to_hearts(cards, wanted):
    hearts = sum(card.suit == Suit.HEARTS for card in cards)
    return wanted * Fraction(len(cards) - hearts, hearts + 1)

# %% mean_to_hearts wrong: Only the last heart
def mean_to_hearts(cards, wanted):
    hearts = sum(card.suit == Suit.HEARTS for card in cards)
    return wanted * Fraction(len(cards) - hearts, hearts + 1) + 1

# %% mean_to_hearts wrong: the first heart
def mean_to_hearts(cards, wanted):
    hearts = sum(card.suit == Suit.HEARTS for card in cards)
    return Fraction(len(cards) - hearts, hearts + 1) + 1

# %% test_covariance_of right
def test_covariance_of(covariance_of):
    # The means are 3 and 2, so the products are -3 * 6 and 1 * -2.
    assert covariance_of(chance.Distribution({(0, 8): 1, (4, 0): 3})) == -6

# %% test_covariance_of right
def test_covariance_of(covariance_of):
    for weights in [{(1, 1): 1, (2, 5): 2}, {(1, 7): 3, (2, 4): 1, (6, 0): 2}]:
        table = chance.Distribution(weights)
        first, second = table.map(lambda pair: pair[0]), table.map(lambda pair: pair[1])
        assert table.map(sum).variance == first.variance + second.variance + 2 * covariance_of(table)

# %% test_covariance_of wrong: a negative number
def test_covariance_of(covariance_of):
    assert covariance_of(chance.Distribution({(0, 0): 1, (4, 8): 3})) == 6

# %% test_covariance_of wrong: equally likely
def test_covariance_of(covariance_of):
    assert covariance_of(chance.Distribution([(0, 4), (2, 0)])) == -2

# %% mean_to_all_suits right
def mean_to_all_suits(cards):
    def mean_from(missing):  # the suit of every card whose suit is still missing
        if not missing:
            return 0
        mean = Fraction(len(cards), len(missing))
        for suit in set(missing):
            rest = [other for other in missing if other != suit]
            mean += Fraction(missing.count(suit), len(missing)) * mean_from(rest)
        return mean

    return mean_from([card.suit for card in cards])

# %% mean_to_all_suits wrong: equally common
def mean_to_all_suits(cards):
    suits = len({card.suit for card in cards})
    return sum(Fraction(suits, suits - have) for have in range(suits))

# %% mean_to_all_suits wrong: do not add
def mean_to_all_suits(cards):
    suits = [card.suit for card in cards]
    return sum(Fraction(len(cards), suits.count(suit)) for suit in set(suits))

# %% mean_to_all_suits wrong: the rarest suit
def mean_to_all_suits(cards):
    suits = [card.suit for card in cards]
    return max(Fraction(len(cards), suits.count(suit)) for suit in set(suits))
