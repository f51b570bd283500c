"""Sound games of many shapes, written as students write them."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction

from cardlib import Card, Deck, Hand, Rank, Suit, blackjack, cards, poker


class InBetween:
    """Will the third card fall between the two posts?"""

    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.posts = self.deck.draw(2)
        self.third = []
        self.over = False

    def piles(self):
        return {"deck": self.deck, "posts": self.posts, "third": self.third}

    def face_down(self):
        return ["deck"]

    def moves(self):
        return [] if self.over else ["bet", "pass"]

    def play(self, move):
        if move == "bet":
            self.third += self.deck.draw(1)
        self.over = True

    def payoff(self):
        if not self.third:
            return 0
        low, high = sorted(card.rank for card in self.posts)
        rank = self.third[0].rank
        if rank in (low, high):
            return -2
        return 1 if low < rank < high else -1


class ShoeBlackjack:
    """Six decks, a payoff in halves, and a game that can be over at the deal."""

    def __init__(self, rng):
        self.shoe = Deck(decks=6)
        self.shoe.shuffle(rng)
        self.you, self.dealer = map(list, self.shoe.deal(2, 2))
        self.stood = False

    def piles(self):
        return {"shoe": self.shoe, "hole": self.dealer[0], "up": self.dealer[1:], "you": self.you}

    def face_down(self):
        return ("shoe", "hole") if self.moves() else "shoe"

    def moves(self):
        if not self.stood and blackjack.total(self.you) < 21:
            return ("hit", "stand")
        return None

    def play(self, move):
        if move == "hit":
            self.you += self.shoe.draw()
        self.stood = move == "stand"
        while self.stood and blackjack.total(self.dealer) < 17:
            self.dealer += self.shoe.draw()

    def payoff(self):
        yours, theirs = blackjack.total(self.you), blackjack.total(self.dealer)
        if yours == 21:
            return Fraction(3, 2)
        return 1 if yours < 21 and (theirs > 21 or yours > theirs) else -1


class War:
    """Hundreds of moves, with no choice."""

    def __init__(self, rng):
        self.rng = rng
        deck = list(Deck())
        rng.shuffle(deck)
        self.hands, self.middle = [deck[:26], deck[26:]], []

    def piles(self):
        return {0: self.hands[0], 1: self.hands[1], "middle": self.middle}

    def face_down(self):
        return {0, 1}

    def moves(self):
        return ["battle"] if all(self.hands) else []

    def play(self, move):
        first, second = (hand.pop(0) for hand in self.hands)
        self.middle += [first, second]
        if first.rank != second.rank:
            self.rng.shuffle(self.middle)
            self.hands[second.rank > first.rank] += self.middle
            self.middle = []

    def payoff(self):
        return bool(self.hands[0]) - bool(self.hands[1])


class OldMaid:
    """A joker, and moves that are cards which lie face down."""

    def __init__(self, rng):
        self.rng = rng
        deck = Deck(jokers=True, lowest=Rank.JACK)
        deck.remove([cards.JOKERS[1]])
        deck.shuffle(rng)
        self.you, self.rival, self.pairs = list(deck[:9]), list(deck[9:]), []
        self.lay_down()

    def lay_down(self):
        for hand in (self.you, self.rival):
            for rank in cards.RANKS:
                while len(same := [card for card in hand if card.rank == rank]) >= 2:
                    for card in same[:2]:
                        hand.remove(card)
                        self.pairs.append(card)
        self.rng.shuffle(self.rival)

    def piles(self):
        return {"rival": self.rival, "you": self.you, "pairs": self.pairs}

    def face_down(self):
        return ["rival"]

    def moves(self):
        return self.rival if self.you else []

    def play(self, move):
        self.rival.remove(move)
        self.you.append(move)
        self.lay_down()
        if self.you and self.rival:
            self.rival.append(self.you.pop(self.rng.randrange(len(self.you))))
            self.lay_down()

    def payoff(self):
        return -1 if self.you else 1


class Shedding:
    """Discards that are shuffled back, jokers that are wild, and suits as moves."""

    def __init__(self, rng):
        self.rng, self.deck = rng, Deck(jokers=True, lowest=Rank.TEN)
        self.deck.shuffle(rng)
        self.hand, self.discards = list(self.deck.draw(9)), []
        self.suit, self.turns = Suit.SPADES, 0

    def piles(self):
        return {"deck": self.deck, "discards": self.discards, "hand": self.hand}

    def moves(self):
        if not self.hand or self.turns == 40:
            return []
        if self.suit is None:
            return cards.SUITS
        fitting = [card for card in self.hand if card.is_joker or card.suit == self.suit]
        return [*fitting, "draw"]

    def play(self, move):
        self.turns += 1
        if isinstance(move, Suit):
            self.suit = move
        elif isinstance(move, Card):
            self.hand.remove(move)
            self.discards.append(move)
            self.suit = None if move.is_joker else move.suit
        else:
            if not self.deck:
                self.deck, self.discards = Deck.from_cards(self.discards), []
                self.deck.shuffle(self.rng)
            self.hand += self.deck.draw(min(1, len(self.deck)))

    def payoff(self):
        return 2.5 - len(self.hand)


class Golf:
    """Piles that come and go."""

    def __init__(self, rng):
        self.stock = Deck()
        self.stock.shuffle(rng)
        self.columns = [list(hand) for hand in self.stock.deal(7, 3)]
        self.waste = list(self.stock.draw())

    def piles(self):
        columns = {f"column {n}": column for n, column in enumerate(self.columns, 1) if column}
        return {**columns, "stock": self.stock, "waste": self.waste}

    def face_down(self):
        return ["stock"]

    def moves(self):
        for column in self.columns:
            if column and abs(column[-1].rank - self.waste[-1].rank) == 1:
                yield column[-1]
        if self.stock and any(self.columns):
            yield "turn a card"

    def play(self, move):
        if move == "turn a card":
            self.waste += self.stock.draw()
        for column in self.columns:
            if move in column:
                self.waste.append(column.pop())

    def payoff(self):
        return 10 - sum(map(len, self.columns))


class FreshDecks:
    """A new deck for each round, and numbers as moves."""

    def __init__(self, rng):
        self.rng, self.chips, self.rounds = rng, 0, 0
        self.deck, self.card = Deck(), None

    def piles(self):
        return {"deck": self.deck, "card": self.card}

    def moves(self):
        return range(1, 4) if self.rounds < 3 else None

    def play(self, move):
        print("betting", move)
        self.deck = Deck.from_cards(Card.from_code(code) for code in range(52))
        self.deck.shuffle(self.rng)
        (self.card,) = self.deck.draw()
        self.chips += move if self.card.rank > 8 else -move
        self.rounds += 1

    def payoff(self):
        return Decimal(self.chips) / 10

    def news(self):
        return self.chips


class DrawPoker:
    """Sets for piles, and several cards as one move."""

    def __init__(self, rng):
        self.rng = rng
        self.hand = set(rng.sample(Deck(), 5))
        self.rest, self.muck, self.drawn = set(Deck()) - self.hand, set(), False

    def piles(self):
        return {"hand": self.hand, "rest": self.rest, "muck": self.muck}

    def moves(self):
        return set() if self.drawn else {Hand(sorted(self.hand)[:n]) for n in range(4)}

    def play(self, move):
        new = set(self.rng.sample(sorted(self.rest), len(move)))
        self.hand, self.rest, self.muck = self.hand - set(move) | new, self.rest - new, set(move)
        self.drawn = True

    def payoff(self):
        return int(poker.score(self.hand).category) - 1


class Guess(Enum):
    HIGHER, LOWER = 1, -1


@dataclass
class HigherLower:
    """A dataclass, an enum, and a move that changes nothing."""

    rng: object

    def __post_init__(self):
        self.deck = Deck()
        self.deck.shuffle(self.rng)
        self.seen, self.lost = self.deck.draw(), False

    def piles(self):
        return {"deck": self.deck, "seen": self.seen}

    def moves(self):
        return [] if self.lost or not self.deck else [*Guess, "think"]

    def play(self, move):
        if move != "think":
            self.seen += self.deck.draw()
            self.lost = (self.seen[-1].rank - self.seen[-2].rank) * move.value <= 0

    def payoff(self):
        return len(self.seen) - 3


class Ruin:
    """No cards move, and a random player can take a thousand moves."""

    def __init__(self, rng):
        self.rng, self.deck, self.chips = rng, Deck(decks=2, jokers=True), 15

    def piles(self):
        return {"deck": self.deck}

    def moves(self):
        return {"red": 1, "black": 2} if 0 < self.chips < 30 else {}

    def play(self, move):
        self.chips += self.rng.choice([-1, 1])

    def payoff(self):
        return self.chips - 15


SOUND = [
    InBetween,
    ShoeBlackjack,
    War,
    OldMaid,
    Shedding,
    Golf,
    FreshDecks,
    DrawPoker,
    HigherLower,
    Ruin,
]
