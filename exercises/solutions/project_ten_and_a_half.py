# %% ten_points right
def ten_points(cards):
    total = 0
    for card in cards:
        if card.rank == Rank.ACE:
            total += 1
        elif card.rank >= Rank.JACK:
            total += 0.5
        else:
            total += card.rank
    return total

# %% ten_points wrong: half a point
def ten_points(cards):
    return sum(0.5 if card.rank >= Rank.JACK else card.rank for card in cards)

# %% ten_points wrong: counted as 14
def ten_points(cards):
    return sum(0.5 if Rank.JACK <= card.rank <= Rank.KING else card.rank for card in cards)

# %% ten_outcome right
def ten_outcome(you, dealer):
    if ten_points(you) > 10.5:
        return -1
    if len(you) == 5:
        return 2
    if ten_points(dealer) > 10.5 or ten_points(you) > ten_points(dealer):
        return 1
    return -1

# %% ten_outcome wrong: even when they are bust
def ten_outcome(you, dealer):
    if len(you) == 5:
        return 2
    if ten_points(you) > 10.5:
        return -1
    if ten_points(dealer) > 10.5 or ten_points(you) > ten_points(dealer):
        return 1
    return -1

# %% ten_outcome wrong: Equal points
def ten_outcome(you, dealer):
    if ten_points(you) > 10.5:
        return -1
    if len(you) == 5:
        return 2
    if ten_points(dealer) > 10.5 or ten_points(you) > ten_points(dealer):
        return 1
    return 0 if ten_points(you) == ten_points(dealer) else -1

# %% ten_deal right
class TenAndAHalf:
    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.you = list(self.deck.draw(1))
        self.dealer = list(self.deck.draw(1))

    def piles(self):
        return {"deck": self.deck, "dealer": self.dealer, "you": self.you}

    def face_down(self):
        return ["deck", "dealer"]

# %% ten_hit right
class TenAndAHalf:
    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.you = list(self.deck.draw(1))
        self.dealer = list(self.deck.draw(1))
        self.over = False

    def piles(self):
        return {"deck": self.deck, "dealer": self.dealer, "you": self.you}

    def face_down(self):
        return ["deck", "dealer"]

    def moves(self):
        return [] if self.over else ["hit", "stand"]

    def play(self, move):
        if move == "hit":
            self.you += self.deck.draw(1)
            self.over = ten_points(self.you) > 10.5 or len(self.you) == 5

# %% ten_stand right
class TenAndAHalf:
    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.you = list(self.deck.draw(1))
        self.dealer = list(self.deck.draw(1))
        self.over = False

    def piles(self):
        return {"deck": self.deck, "dealer": self.dealer, "you": self.you}

    def face_down(self):
        return ["deck"] if self.over else ["deck", "dealer"]

    def moves(self):
        return [] if self.over else ["hit", "stand"]

    def play(self, move):
        if move == "hit":
            self.you += self.deck.draw(1)
            self.over = ten_points(self.you) > 10.5 or len(self.you) == 5
        else:
            while ten_points(self.dealer) < 7:
                self.dealer += self.deck.draw(1)
            self.over = True

# %% ten_payoff right
class TenAndAHalf:
    """Get nearer to 10½ than the dealer, and do not go over. Five cards win double.

    An ace is 1. A jack, a queen or a king is ½.
    """

    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.you = list(self.deck.draw(1))
        self.dealer = list(self.deck.draw(1))
        self.over = False

    def piles(self):
        return {"deck": self.deck, "dealer": self.dealer, "you": self.you}

    def face_down(self):
        return ["deck"] if self.over else ["deck", "dealer"]

    def moves(self):
        return [] if self.over else ["hit", "stand"]

    def play(self, move):
        if move == "hit":
            self.you += self.deck.draw(1)
            self.over = ten_points(self.you) > 10.5 or len(self.you) == 5
        else:
            while ten_points(self.dealer) < 7:
                self.dealer += self.deck.draw(1)
            self.over = True

    def payoff(self):
        return ten_outcome(self.you, self.dealer)

    def news(self):
        if self.over:
            return f"You have {ten_points(self.you)}, and the dealer {ten_points(self.dealer)}."
        return f"You have {ten_points(self.you)}."

# %% ten_strategy right
def ten_strategy(points, count):
    return "hit" if points < (9 if count == 4 else 6) else "stand"

# %% ten_strategy wrong: Full points need
def ten_strategy(points, count):
    return "hit" if points < 7 else "stand"

# %% ten_strategy wrong: it should give
def ten_strategy(points, count):
    return points < 6
