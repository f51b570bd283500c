# %% five_and_ten right
five_and_ten = Fraction(16 - 28 - 2 * 6, 50)

# %% five_and_ten wrong: chance of a win
five_and_ten = Fraction(16, 50)

# %% five_and_ten wrong: loses 2
five_and_ten = Fraction(16 - 34, 50)

# %% five_and_ten wrong: no longer in the deck
five_and_ten = Fraction(16 - 28 - 2 * 8, 52)

# %% ask_stake right
def ask_stake(most):
    while True:
        line = input(f"How many chips, from 1 to {most}? ").strip()
        if line.isdecimal() and 1 <= int(line) <= most:
            return int(line)

# %% ask_stake right
def ask_stake(most):
    stake = 0
    while not 1 <= stake <= most:
        try:
            stake = int(input("Your bet? "))
        except ValueError:
            print("Please type a whole number.")
    return stake

# %% ask_stake wrong: returned as text
def ask_stake(most):
    while True:
        line = input(f"How many chips, from 1 to {most}? ").strip()
        if line.isdecimal() and 1 <= int(line) <= most:
            return line

# %% ask_stake wrong: asks again
def ask_stake(most):
    while True:
        line = input(f"How many chips, from 1 to {most}? ").strip()
        if line.isdecimal() and 1 <= int(line) < most:
            return int(line)

# %% ask_stake wrong: ValueError
def ask_stake(most):
    while True:
        line = input(f"How many chips, from 1 to {most}? ").strip()
        if 1 <= int(line) <= most:
            return int(line)

# %% HighCard right
class HighCard:
    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.you = self.deck.draw(1)
        self.dealer = []
        self.choice = None

    def piles(self):
        return {"deck": self.deck, "you": self.you, "dealer": self.dealer}

    def face_down(self):
        return ["deck"]

    def moves(self):
        if self.choice is None:
            return ["call", "fold"]
        return []

    def play(self, move):
        self.choice = move
        if move == "call":
            self.dealer += self.deck.draw(1)

    def payoff(self):
        if self.choice == "fold":
            return -1
        if self.you[0].rank > self.dealer[0].rank:
            return 2
        if self.you[0].rank == self.dealer[0].rank:
            return 0
        return -2

# %% HighCard wrong: doubled
class HighCard:
    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.you = self.deck.draw(1)
        self.dealer = []
        self.choice = None

    def piles(self):
        return {"deck": self.deck, "you": self.you, "dealer": self.dealer}

    def face_down(self):
        return ["deck"]

    def moves(self):
        if self.choice is None:
            return ["call", "fold"]
        return []

    def play(self, move):
        self.choice = move
        if move == "call":
            self.dealer += self.deck[:1]

    def payoff(self):
        if self.choice == "fold":
            return -1
        if self.you[0].rank > self.dealer[0].rank:
            return 2
        if self.you[0].rank == self.dealer[0].rank:
            return 0
        return -2

# %% HighCard wrong: shared by all games
class HighCard:
    dealer = []

    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.you = self.deck.draw(1)
        self.choice = None

    def piles(self):
        return {"deck": self.deck, "you": self.you, "dealer": self.dealer}

    def face_down(self):
        return ["deck"]

    def moves(self):
        if self.choice is None:
            return ["call", "fold"]
        return []

    def play(self, move):
        self.choice = move
        if move == "call":
            self.dealer += self.deck.draw(1)

    def payoff(self):
        if self.choice == "fold":
            return -1
        if self.you[0].rank > self.dealer[0].rank:
            return 2
        if self.you[0].rank == self.dealer[0].rank:
            return 0
        return -2

# %% HighCard wrong: Equal ranks
class HighCard:
    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.you = self.deck.draw(1)
        self.dealer = []
        self.choice = None

    def piles(self):
        return {"deck": self.deck, "you": self.you, "dealer": self.dealer}

    def face_down(self):
        return ["deck"]

    def moves(self):
        if self.choice is None:
            return ["call", "fold"]
        return []

    def play(self, move):
        self.choice = move
        if move == "call":
            self.dealer += self.deck.draw(1)

    def payoff(self):
        if self.choice == "fold":
            return -1
        if self.you[0].rank > self.dealer[0].rank:
            return 2
        return -2

# %% fair_pay right
def fair_pay(game):
    piles = game.piles()
    if game.choice == "pass":
        return len(piles["third"]) == 0 and game.payoff() == 0
    if len(piles["third"]) != 1:
        return False
    low, high = sorted(card.rank for card in piles["posts"])
    rank = piles["third"][0].rank
    if rank in (low, high):
        return game.payoff() == -2
    return game.payoff() == (1 if low < rank < high else -1)

# %% fair_pay wrong: deals a third card
def fair_pay(game):
    piles = game.piles()
    if game.choice == "pass":
        return game.payoff() == 0
    if len(piles["third"]) != 1:
        return False
    low, high = sorted(card.rank for card in piles["posts"])
    rank = piles["third"][0].rank
    if rank in (low, high):
        return game.payoff() == -2
    return game.payoff() == (1 if low < rank < high else -1)

# %% fair_pay wrong: rejects a right game
def fair_pay(game):
    piles = game.piles()
    if game.choice == "pass":
        return len(piles["third"]) == 0 and game.payoff() == 0
    if len(piles["third"]) != 1:
        return False
    low, high = [card.rank for card in piles["posts"]]
    rank = piles["third"][0].rank
    if rank in (low, high):
        return game.payoff() == -2
    return game.payoff() == (1 if low < rank < high else -1)

# %% fair_pay wrong: must return
def fair_pay(game):
    if game.choice == "pass":
        return game.payoff() == 0

# %% HigherOrLower right
class HigherOrLower:
    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.row = list(self.deck.draw(1))
        self.stopped = False
        self.wrong = False

    def piles(self):
        return {"deck": self.deck, "row": self.row}

    def face_down(self):
        return ["deck"]

    def moves(self):
        if self.stopped or self.wrong or len(self.row) == 5:
            return []
        return ["higher", "lower", "stop"]

    def play(self, move):
        if move == "stop":
            self.stopped = True
            return
        self.row += self.deck.draw(1)
        old, new = self.row[-2].rank, self.row[-1].rank
        self.wrong = new <= old if move == "higher" else new >= old

    def payoff(self):
        return -2 if self.wrong else len(self.row) - 1

# %% HigherOrLower wrong: equal rank
class HigherOrLower:
    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.row = list(self.deck.draw(1))
        self.stopped = False
        self.wrong = False

    def piles(self):
        return {"deck": self.deck, "row": self.row}

    def face_down(self):
        return ["deck"]

    def moves(self):
        if self.stopped or self.wrong or len(self.row) == 5:
            return []
        return ["higher", "lower", "stop"]

    def play(self, move):
        if move == "stop":
            self.stopped = True
            return
        self.row += self.deck.draw(1)
        old, new = self.row[-2].rank, self.row[-1].rank
        self.wrong = new < old if move == "higher" else new > old

    def payoff(self):
        return -2 if self.wrong else len(self.row) - 1

# %% HigherOrLower wrong: not shuffled
class HigherOrLower:
    def __init__(self, rng):
        self.deck = Deck()
        self.row = list(self.deck.draw(1))
        self.deck.shuffle(rng)
        self.stopped = False
        self.wrong = False

    def piles(self):
        return {"deck": self.deck, "row": self.row}

    def face_down(self):
        return ["deck"]

    def moves(self):
        if self.stopped or self.wrong or len(self.row) == 5:
            return []
        return ["higher", "lower", "stop"]

    def play(self, move):
        if move == "stop":
            self.stopped = True
            return
        self.row += self.deck.draw(1)
        old, new = self.row[-2].rank, self.row[-1].rank
        self.wrong = new <= old if move == "higher" else new >= old

    def payoff(self):
        return -2 if self.wrong else len(self.row) - 1
