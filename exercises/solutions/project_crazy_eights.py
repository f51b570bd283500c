# %% eights_moves right
def eights_moves(hand, top, suit, can_draw):
    moves = []
    for card in hand:
        if card.rank == Rank.EIGHT or card.rank == top.rank or suit_of(card) == suit:
            moves.append(card)
    if can_draw:
        moves.append("draw")
    return moves or ["pass"]

# %% eights_moves right
def eights_moves(hand, top, suit, can_draw):
    cards = {card for card in hand if card.rank in (8, top.rank) or suit_of(card) == suit}
    if not cards and not can_draw:
        return ["pass"]
    return ["draw"] * can_draw + sorted(cards)

# %% eights_moves wrong: must follow `suit`
def eights_moves(hand, top, suit, can_draw):
    moves = []
    for card in hand:
        if card.rank == Rank.EIGHT or card.rank == top.rank or suit_of(card) == suit_of(top):
            moves.append(card)
    if can_draw:
        moves.append("draw")
    return moves or ["pass"]

# %% eights_moves wrong: must be offered
def eights_moves(hand, top, suit, can_draw):
    moves = []
    for card in hand:
        if card.rank == Rank.EIGHT or card.rank == top.rank or suit_of(card) == suit:
            moves.append(card)
    if can_draw:
        moves.append("draw")
    return moves

# %% simple_player right
def simple_player(hand, top, suit, moves):
    if "spades" in moves:
        return suit_of(hand[0])
    for move in moves:
        if isinstance(move, Card):
            return move
    return moves[0]

# %% simple_player wrong: should give one of
def simple_player(hand, top, suit, moves):
    return moves[0]

# %% simple_player wrong: should give one of
def simple_player(hand, top, suit, moves):
    if "spades" in moves:
        return suit
    for move in moves:
        if isinstance(move, Card):
            return move
    return moves[0]

# %% eights_deal right
class CrazyEights:
    def __init__(self, rng, computer=simple_player):
        self.rng = rng
        self.computer = computer
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.hands = {"you": list(self.deck.draw(7)), "computer": list(self.deck.draw(7))}
        self.discards = list(self.deck.draw(1))

    def piles(self):
        return {
            "computer": self.hands["computer"],
            "deck": self.deck,
            "discards": self.discards,
            "you": self.hands["you"],
        }

    def face_down(self):
        return ["deck", "computer"]

# %% eights_turns right
class CrazyEights:
    def __init__(self, rng, computer=simple_player):
        self.rng = rng
        self.computer = computer
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.hands = {"you": list(self.deck.draw(7)), "computer": list(self.deck.draw(7))}
        self.discards = list(self.deck.draw(1))
        self.suit = suit_of(self.discards[-1])
        self.turn = "you"

    def piles(self):
        return {
            "computer": self.hands["computer"],
            "deck": self.deck,
            "discards": self.discards,
            "you": self.hands["you"],
        }

    def face_down(self):
        return ["deck", "computer"]

    def moves(self):
        if not self.hands["you"] or not self.hands["computer"]:
            return []
        hand = self.hands[self.turn]
        return eights_moves(hand, self.discards[-1], self.suit, len(self.deck) > 0)

    def play(self, move):
        self.make(move)
        while self.turn == "computer" and self.moves():
            hand = list(self.hands["computer"])
            self.make(self.computer(hand, self.discards[-1], self.suit, self.moves()))

    def make(self, move):
        """Make one move, for whoever has the turn."""
        if isinstance(move, Card):
            self.hands[self.turn].remove(move)
            self.discards.append(move)
            self.suit = suit_of(move)
        elif move == "draw":
            self.hands[self.turn] += self.deck.draw(1)
        self.turn = "computer" if self.turn == "you" else "you"

    def payoff(self):
        if not self.hands["you"]:
            return 1
        return -1

# %% eights_wild right
class CrazyEights:
    def __init__(self, rng, computer=simple_player):
        self.rng = rng
        self.computer = computer
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.hands = {"you": list(self.deck.draw(7)), "computer": list(self.deck.draw(7))}
        self.discards = list(self.deck.draw(1))
        self.suit = suit_of(self.discards[-1])
        self.turn = "you"
        self.naming = False

    def piles(self):
        return {
            "computer": self.hands["computer"],
            "deck": self.deck,
            "discards": self.discards,
            "you": self.hands["you"],
        }

    def face_down(self):
        return ["deck", "computer"]

    def moves(self):
        if not self.hands["you"] or not self.hands["computer"]:
            return []
        if self.naming:
            return SUIT_WORDS
        hand = self.hands[self.turn]
        return eights_moves(hand, self.discards[-1], self.suit, len(self.deck) > 0)

    def play(self, move):
        self.make(move)
        while self.turn == "computer" and self.moves():
            hand = list(self.hands["computer"])
            self.make(self.computer(hand, self.discards[-1], self.suit, self.moves()))

    def make(self, move):
        """Make one move, for whoever has the turn."""
        if isinstance(move, Card):
            self.hands[self.turn].remove(move)
            self.discards.append(move)
            self.suit = suit_of(move)
        elif move in SUIT_WORDS:
            self.suit = move
        elif move == "draw":
            self.hands[self.turn] += self.deck.draw(1)
        self.naming = isinstance(move, Card) and move.rank == Rank.EIGHT
        if not self.naming:
            self.turn = "computer" if self.turn == "you" else "you"

    def payoff(self):
        if not self.hands["you"]:
            return 1
        return -1

# %% eights_ending right
class CrazyEights:
    """Match the top discard's rank or the suit to follow, or draw. An eight is wild.

    The first player with no cards wins.
    """

    def __init__(self, rng, computer=simple_player):
        self.rng = rng
        self.computer = computer
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.hands = {"you": list(self.deck.draw(7)), "computer": list(self.deck.draw(7))}
        self.discards = list(self.deck.draw(1))
        self.suit = suit_of(self.discards[-1])
        self.turn = "you"
        self.naming = False
        self.passes = 0
        self.shuffled_back = False

    def piles(self):
        return {
            "computer": self.hands["computer"],
            "deck": self.deck,
            "discards": self.discards,
            "you": self.hands["you"],
        }

    def face_down(self):
        return ["deck", "computer"]

    def moves(self):
        if not self.hands["you"] or not self.hands["computer"] or self.passes == 2:
            return []
        if self.naming:
            return SUIT_WORDS
        hand = self.hands[self.turn]
        return eights_moves(hand, self.discards[-1], self.suit, len(self.deck) > 0)

    def play(self, move):
        self.make(move)
        while self.turn == "computer" and self.moves():
            hand = list(self.hands["computer"])
            self.make(self.computer(hand, self.discards[-1], self.suit, self.moves()))

    def make(self, move):
        """Make one move, for whoever has the turn."""
        if isinstance(move, Card):
            self.hands[self.turn].remove(move)
            self.discards.append(move)
            self.suit = suit_of(move)
        elif move in SUIT_WORDS:
            self.suit = move
        elif move == "draw":
            self.hands[self.turn] += self.deck.draw(1)
            if len(self.deck) == 0 and not self.shuffled_back:
                self.shuffle_back()
        self.passes = self.passes + 1 if move == "pass" else 0
        self.naming = isinstance(move, Card) and move.rank == Rank.EIGHT
        if not self.naming:
            self.turn = "computer" if self.turn == "you" else "you"

    def shuffle_back(self):
        self.deck = Deck.from_cards(self.discards[:-1])
        self.deck.shuffle(self.rng)
        self.discards = self.discards[-1:]
        self.shuffled_back = True

    def payoff(self):
        if not self.hands["you"]:
            return 1
        if not self.hands["computer"]:
            return -1
        return 0

    def news(self):
        if not self.moves():
            return ""
        if self.naming:
            return "Name a suit."
        return f"The top card is {self.discards[-1]}. Follow {self.suit}."

# %% better_player right
def better_player(hand, top, suit, moves):
    if "spades" in moves:
        suits = [suit_of(card) for card in hand if card.rank != Rank.EIGHT]
        return max(moves, key=suits.count)
    cards = [move for move in moves if isinstance(move, Card)]
    plain = [card for card in cards if card.rank != Rank.EIGHT]
    return (plain or cards or moves)[0]

# %% better_player right
def better_player(hand, top, suit, moves):
    cards = [move for move in moves if isinstance(move, Card)]
    if not cards:
        return suit_of(hand[-1]) if "spades" in moves else moves[0]
    return min(cards, key=lambda card: (card.rank == Rank.EIGHT, -card.rank))

# %% better_player wrong: Full points need
def better_player(hand, top, suit, moves):
    if "spades" in moves:
        suits = [suit_of(card) for card in hand if card.rank != Rank.EIGHT]
        return max(moves, key=suits.count)
    cards = [move for move in moves if isinstance(move, Card)]
    plain = [card for card in cards if card.rank != Rank.EIGHT]
    return (cards or moves)[0]

# %% better_player wrong: not one of them
def better_player(hand, top, suit, moves):
    if "spades" in moves:
        suits = [suit_of(card) for card in hand if card.rank != Rank.EIGHT]
        return max(moves, key=suits.count)
    cards = [move for move in moves if isinstance(move, Card)]
    plain = [card for card in cards if card.rank != Rank.EIGHT]
    return hand[0]
