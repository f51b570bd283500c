# %% chance_higher right
def chance_higher(card, unseen):
    return Fraction(sum(other.rank > card.rank for other in unseen), len(unseen))

# %% chance_higher wrong: better suit
def chance_higher(card, unseen):
    return Fraction(sum(other > card for other in unseen), len(unseen))

# %% chance_higher wrong: divided by 52
def chance_higher(card, unseen):
    return Fraction(sum(other.rank > card.rank for other in unseen), 52)

# %% chance_higher wrong: That is a count
def chance_higher(card, unseen):
    return sum(other.rank > card.rank for other in unseen)

# %% chance_higher wrong: equal rank
def chance_higher(card, unseen):
    return Fraction(sum(other.rank >= card.rank for other in unseen), len(unseen))

# %% chance_higher wrong: lower rank
def chance_higher(card, unseen):
    return Fraction(sum(other.rank < card.rank for other in unseen), len(unseen))

# %% two_tries right
two_tries = 1 - Fraction(38, 47) * Fraction(37, 46)

# %% two_tries wrong: counts twice
two_tries = Fraction(9, 47) + Fraction(9, 46)

# %% two_tries wrong: not put back
two_tries = 1 - Fraction(38, 47) ** 2

# %% two_tries wrong: no heart at all
two_tries = Fraction(38, 47) * Fraction(37, 46)

# %% two_tries wrong: both are hearts
two_tries = Fraction(9, 47) * Fraction(8, 46)

# %% two_tries wrong: for one card
two_tries = Fraction(9, 47)

# %% two_tries wrong: exactly one heart
two_tries = 2 * Fraction(9, 47) * Fraction(38, 46)

# %% two_tries wrong: only the unseen
two_tries = 1 - Fraction(39, 52) * Fraction(38, 51)

# %% two_tries wrong: go down by one
two_tries = 1 - Fraction(38, 47) * Fraction(38, 46)

# %% chance_either right
def chance_either(cards, rank, suit):
    return Fraction(sum(card.rank == rank or card.suit == suit for card in cards), len(cards))

# %% chance_either wrong: need not be independent
def chance_either(cards, rank, suit):
    deck = Deck.from_cards(cards)
    one, other = deck.odds(rank=rank).probability, deck.odds(suit=suit).probability
    return 1 - (1 - one) * (1 - other)

# %% chance_either wrong: not always in the list
def chance_either(cards, rank, suit):
    of_rank = sum(card.rank == rank for card in cards)
    of_suit = sum(card.suit == suit for card in cards)
    return Fraction(of_rank + of_suit - 1, len(cards))

# %% chance_either wrong: Either one is enough
def chance_either(cards, rank, suit):
    return Fraction(sum(card.rank == rank and card.suit == suit for card in cards), len(cards))

# %% chance_either wrong: counted twice
def chance_either(cards, rank, suit):
    return Fraction(sum((card.rank == rank) + (card.suit == suit) for card in cards), len(cards))

# %% chance_either wrong: it counts too
def chance_either(cards, rank, suit):
    return Fraction(sum((card.rank == rank) != (card.suit == suit) for card in cards), len(cards))

# %% chance_either wrong: divided by 52
def chance_either(cards, rank, suit):
    return Fraction(sum(card.rank == rank or card.suit == suit for card in cards), 52)

# %% could_be_luck right
def could_be_luck(hits, trials, p):
    return abs(hits / trials - p) <= 2 * sqrt(p * (1 - p) / trials)

# %% could_be_luck wrong: Use `abs`
def could_be_luck(hits, trials, p):
    return hits / trials - p <= 2 * sqrt(p * (1 - p) / trials)

# %% could_be_luck wrong: Use `p` in it
def could_be_luck(hits, trials, p):
    share = hits / trials
    return abs(share - p) <= 2 * sqrt(share * (1 - share) / trials)

# %% could_be_luck wrong: asks for two
def could_be_luck(hits, trials, p):
    return abs(hits / trials - p) <= sqrt(p * (1 - p) / trials)

# %% higher_or_lower right
def higher_or_lower(card, unseen):
    above = sum(other.rank > card.rank for other in unseen)
    below = sum(other.rank < card.rank for other in unseen)
    return "higher" if above > below else "lower"

# %% higher_or_lower wrong: looks only at
def higher_or_lower(card, unseen):
    return "higher" if card.rank < 8 else "lower"

# %% higher_or_lower wrong: wrong way round
def higher_or_lower(card, unseen):
    above = sum(other.rank > card.rank for other in unseen)
    return "lower" if above > len(unseen) / 2 else "higher"

# %% higher_or_lower wrong: on one side
def higher_or_lower(card, unseen):
    above = sum(other.rank >= card.rank for other in unseen)
    return "higher" if 2 * above >= len(unseen) else "lower"

# %% higher_or_lower wrong: against the odds
def higher_or_lower(card, unseen):
    mean = sum(other.rank for other in unseen) / len(unseen)
    return "higher" if mean > card.rank else "lower"

# %% higher_or_lower wrong: result must be
def higher_or_lower(card, unseen):
    return card.rank < 8
