"""Textbook questions, each written in the ways that a beginner might, with its known answer."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb

from cardlib import Deck, Rank, Suit, blackjack, parse_cards, shuffles

QUESTIONS = {}  # each experiment, with its chance of True, or its mean if it gives a number


def gives(answer):
    def note(experiment):
        QUESTIONS[experiment] = Fraction(answer) if isinstance(answer, str) else answer
        return experiment

    return note


def shuffled(rng):
    deck = Deck()
    deck.shuffle(rng)
    return deck


def is_ace(card):
    return card.rank == Rank.ACE


def roll(rng):
    return rng.randint(1, 6) + rng.randint(1, 6)


CARDS = list(Deck())
ACE_OF_SPADES = parse_cards("As")[0]


@gives("1/13")
def top_ace(rng):
    deck = Deck()
    deck.shuffle(rng)
    return deck[0].rank == Rank.ACE


@gives("1/13")
def top_ace_of_a_global_list(rng):
    rng.shuffle(CARDS)
    return CARDS[0].rank is Rank.ACE


@gives("1/13")
def top_ace_of_strings(rng):
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "shcd"]
    shuffles.fisher_yates(deck, rng)
    return deck.pop().startswith("A")


@gives("33/16660")
def flush(rng):
    hand = shuffled(rng).draw(5)
    return len({card.suit for card in hand}) == 1


@gives("33/16660")
def flush_by_all(rng):
    hand = rng.sample(CARDS, 5)
    return all(card.suit == hand[0].suit for card in hand)


@gives("33/16660")
def flush_of_tuples(rng):
    deck = [(rank, suit) for rank in range(2, 15) for suit in "shcd"]
    rng.shuffle(deck)
    suits = []
    for card in deck[:5]:
        suits.append(card[1])
    return len(set(suits)) == 1


@gives("33/16660")
def flush_of_unpacked_tuples(rng):
    deck = [(rank, suit) for rank in range(2, 15) for suit in "shcd"]
    return len({suit for rank, suit in rng.sample(deck, 5)}) == 1


@gives("6/4165")
def full_house(rng):
    hand = shuffled(rng).draw(5)
    return sorted(Counter(card.rank for card in hand).values()) == [2, 3]


@gives("6/4165")
def full_house_by_count(rng):
    ranks = [card.rank for card in rng.sample(CARDS, 5)]
    return sorted(ranks.count(rank) for rank in set(ranks)) == [2, 3]


@gives("6/4165")
def full_house_by_dictionary(rng):
    deck = shuffled(rng)
    counts = {}
    for card in deck.draw(5):
        counts[card.rank] = counts.get(card.rank, 0) + 1
    return 3 in counts.values() and 2 in counts.values()


@gives("6327/20825")
def no_ace(rng):
    return not any(card.rank == Rank.ACE for card in shuffled(rng).draw(13))


@gives("6327/20825")
def no_ace_by_counting(rng):
    cards = list(Deck())
    rng.shuffle(cards)
    aces = 0
    for card in cards[:13]:
        if is_ace(card):
            aces += 1
    return aces == 0


@gives("6327/20825")
def no_ace_in_the_ranks(rng):
    hand = rng.sample(CARDS, 13)
    return Rank.ACE not in [card.rank for card in hand]


@gives("53/5")
def first_ace(rng):
    for position, card in enumerate(shuffled(rng), start=1):
        if card.rank == Rank.ACE:
            return position
    return 0


@gives("53/5")
def first_ace_by_while(rng):
    deck, drawn = shuffled(rng), 1
    while deck.draw()[0].rank != Rank.ACE:
        drawn += 1
    return drawn


@gives("53/5")
def first_ace_by_next(rng):
    deck = shuffled(rng)
    return next(i for i in range(52) if is_ace(deck[i])) + 1


@gives("53/5")
def first_ace_by_index(rng):
    deck = ["ace"] * 4 + ["other"] * 48
    rng.shuffle(deck)
    return deck.index("ace") + 1


@gives("53/5")
def first_ace_in_the_ranks(rng):
    ranks = [card.rank for card in shuffled(rng)]
    return ranks.index(Rank.ACE) + 1


@gives("61/637")
def both_hold_an_ace_by_sets(rng):
    hands = shuffled(rng).deal(players=2, each=5)
    return all(Rank.ACE in {card.rank for card in hand} for hand in hands)


@gives("61/637")
def both_hold_an_ace(rng):
    def has_ace(hand):
        return any(card.rank == Rank.ACE for card in hand)

    first, second = shuffled(rng).deal(2, 5)
    return has_ace(first) and has_ace(second)


@gives("61/637")
def both_hold_an_ace_by_slices(rng):
    cards = rng.sample(CARDS, 10)
    aces = [len([card for card in hand if is_ace(card)]) for hand in (cards[:5], cards[5:])]
    return min(aces) > 0


@gives("2039239971/7190920100")
def dealer_busts(rng):
    deck = shuffled(rng)
    hand = deck.draw(2)
    while blackjack.total(hand) < 17:
        hand += deck.draw()
    return blackjack.total(hand) > 21


def hand_total(hand):
    total, aces = 0, 0
    for card in hand:
        if card.rank == Rank.ACE:
            total += 11
            aces += 1
        else:
            total += min(card.rank, 10)
    while total > 21 and aces:
        total -= 10
        aces -= 1
    return total


@gives("2039239971/7190920100")
def dealer_busts_by_own_total(rng):
    cards = list(Deck())
    rng.shuffle(cards)
    hand = []
    while hand_total(hand) < 17:
        hand.append(cards.pop())
    return hand_total(hand) > 21


@gives("2039239971/7190920100")
def dealer_busts_by_running_total(rng):
    deck = [min(rank, 10) for rank in range(1, 14)] * 4
    rng.shuffle(deck)
    hard, has_ace = 0, False
    while True:
        card = deck.pop()
        hard += card
        has_ace = has_ace or card == 1
        total = hard + 10 if has_ace and hard <= 11 else hard
        if total >= 17:
            return total > 21


@gives("7631/104976")
def ten_dice(rng):
    return sum(rng.randint(1, 6) for _ in range(10)) == 35


@gives("7631/104976")
def ten_dice_in_a_list(rng):
    dice = [rng.randint(1, 6) for _ in range(10)]
    return sum(dice) == 35


@gives("7631/104976")
def ten_dice_by_choices(rng):
    return sum(rng.choices(range(1, 7), k=10)) == 35


@gives("7631/104976")
def ten_dice_in_pairs(rng):
    total = 0
    for _ in range(5):
        total += roll(rng)
    return total == 35


class Throw:
    def __init__(self, rng, dice):
        self.total = sum(rng.randint(1, 6) for _ in range(dice))


@gives("7631/104976")
def ten_dice_in_an_object(rng):
    return Throw(rng, dice=10).total == 35


@gives(1 - Fraction(35, 36) ** 24)
def double_six(rng):
    return any(roll(rng) == 12 for _ in range(24))


@gives(1 - Fraction(35, 36) ** 24)
def double_six_by_loop(rng):
    seen = False
    for _ in range(24):
        a, b = rng.randint(1, 6), rng.randint(1, 6)
        if a == 6 and b == 6:
            seen = True
    return seen


@gives(1 - Fraction(35, 36) ** 24)
def double_six_in_a_list(rng):
    throws = [(rng.randint(1, 6), rng.randint(1, 6)) for _ in range(24)]
    return (6, 6) in throws


@gives("244/495")
def craps(rng):
    point = roll(rng)
    if point in (7, 11):
        return True
    if point in (2, 3, 12):
        return False
    while True:
        total = roll(rng)
        if total == point:
            return True
        if total == 7:
            return False


@gives("244/495")
def craps_with_an_inner_function(rng):
    def throw():
        return sum(rng.randrange(1, 7) for _ in range(2))

    first = throw()
    if first in [2, 3, 7, 11, 12]:
        return first in [7, 11]
    while (again := throw()) not in (first, 7):
        pass
    return again == first


RUIN = 1 / (1 + Fraction(51, 49) ** 10)


@gives(RUIN)
def ruin(rng):
    chips = 10
    while 0 < chips < 20:
        chips += 1 if rng.random() < 0.49 else -1
    return chips == 20


@gives(RUIN)
def ruin_by_recursion(rng, chips=10):
    if chips in (0, 20):
        return chips == 20
    return ruin_by_recursion(rng, chips + rng.choices([1, -1], weights=[49, 51])[0])


@dataclass
class Gambler:
    chips: int = 10
    goals: list = field(default_factory=lambda: [0, 20])

    def bet(self, rng):
        self.chips += 1 if rng.random() < 0.49 else -1

    @property
    def is_done(self):
        return self.chips in self.goals


@gives(RUIN)
def ruin_with_a_class(rng):
    gambler = Gambler()
    while not gambler.is_done:
        gambler.bet(rng)
    return gambler.chips > 0


@gives(0.317520)
def seven_heads(rng):
    run = 0
    for _ in range(100):
        run = run + 1 if rng.choice("HT") == "H" else 0
        if run == 7:
            return True
    return False


@gives(0.317520)
def seven_heads_by_longest_run(rng):
    run = longest = 0
    for _ in range(100):
        if rng.random() < 0.5:
            run += 1
            longest = max(longest, run)
        else:
            run = 0
    return longest >= 7


@gives("347897/7558272")
def yahtzee(rng):
    kept = []
    for _ in range(3):
        dice = kept + [rng.randint(1, 6) for _ in range(5 - len(kept))]
        face, count = Counter(dice).most_common(1)[0]
        kept = [face] * count
    return len(kept) == 5


@gives("347897/7558272")
def yahtzee_by_filtering(rng):
    dice = [rng.randint(1, 6) for _ in range(5)]
    for _ in range(2):
        best = max(dice, key=lambda face: dice.count(face))
        dice = [die for die in dice if die == best]
        while len(dice) < 5:
            dice.append(rng.randint(1, 6))
    return len(set(dice)) == 1


@gives("347897/7558272")
def yahtzee_in_place(rng):
    dice = [rng.randint(1, 6) for _ in range(5)]
    for _ in range(2):
        best = max(set(dice), key=dice.count)
        dice = [die if die == best else rng.randint(1, 6) for die in dice]
    return len(set(dice)) == 1


@gives("1/52")
def the_card_is_the_top_one(rng):
    deck = shuffled(rng)
    card = deck[rng.randrange(52)]
    return card is deck[0]


@gives("50/52")
def below_a_real_card(rng):
    return shuffled(rng)[0] < parse_cards("Ah")[0]


@gives("1/52")
def on_top_after_two_shuffles(rng):
    deck = shuffled(rng)
    top = deck[0]
    deck.shuffle(rng)
    return deck[0] == top


@gives("1/221")
def two_aces_with_a_shuffle_between(rng):
    deck = shuffled(rng)
    first = deck.draw()[0]
    deck.shuffle(rng)
    return is_ace(first) and is_ace(deck[0])


@gives("13/4")
def hearts_in_a_bridge_hand(rng):
    return sum(card.suit == Suit.HEARTS for card in shuffled(rng).draw(13))


@gives("10")
def points_in_a_bridge_hand(rng):
    return sum(max(card.rank - 10, 0) for card in shuffled(rng).draw(13))


@gives("5/52")
def holds_the_ace_of_spades(rng):
    return ACE_OF_SPADES in shuffled(rng).draw(5)


@gives("11")
def two_numbers_on_cards(rng):
    deck = [str(number) for number in range(1, 11)] * 4
    rng.shuffle(deck)
    return int(deck[0]) + int(deck[1])


@gives("11")
def polyas_urn(rng):
    urn = ["red", "blue"]
    for _ in range(20):
        urn.append(rng.choice(urn))
    return urn.count("red")


@gives(Fraction(1, comb(49, 6)))
def lottery(rng):
    return all(ball in {3, 14, 15, 9, 26, 5} for ball in rng.sample(range(1, 50), 6))
