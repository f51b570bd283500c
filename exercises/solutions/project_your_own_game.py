# %% own_rules right
You get three cards from a shuffled deck. The dealer turns up a card, and you answer with one of yours.
The higher rank takes the trick, with aces high, and the dealer takes a tie. After three tricks, you win
1 chip if you took two or more, and otherwise you lose 1.

# %% own_code right
class MyGame:
    """Three tricks. The dealer leads a card, and you answer with one of yours.

    The higher rank takes the trick, and the dealer takes a tie. Most tricks win a chip.
    """

    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.hand = list(self.deck.draw(3))
        self.lead = list(self.deck.draw(1))
        self.taken = {"your tricks": [], "dealer's tricks": []}

    def piles(self):
        return {"deck": self.deck, "lead": self.lead, "your hand": self.hand, **self.taken}

    def face_down(self):
        return ["deck"]

    def moves(self):
        return self.hand

    def play(self, move):
        winner = "your tricks" if move.rank > self.lead[0].rank else "dealer's tricks"
        self.hand.remove(move)
        self.taken[winner] += [*self.lead, move]
        self.lead = list(self.deck.draw(1 if self.hand else 0))

    def payoff(self):
        return 1 if len(self.taken["your tricks"]) >= 4 else -1

# %% own_choices right
class MyGame:
    """Three tricks. The dealer leads a card, and you answer with one of yours.

    The higher rank takes the trick, and the dealer takes a tie. Most tricks win a chip.
    """

    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.hand = list(self.deck.draw(3))
        self.lead = list(self.deck.draw(1))
        self.taken = {"your tricks": [], "dealer's tricks": []}

    def piles(self):
        return {"deck": self.deck, "lead": self.lead, "your hand": self.hand, **self.taken}

    def face_down(self):
        return ["deck"]

    def moves(self):
        return self.hand

    def play(self, move):
        winner = "your tricks" if move.rank > self.lead[0].rank else "dealer's tricks"
        self.hand.remove(move)
        self.taken[winner] += [*self.lead, move]
        self.lead = list(self.deck.draw(1 if self.hand else 0))

    def payoff(self):
        return 1 if len(self.taken["your tricks"]) >= 4 else -1

# %% own_playtest right
class MyGame:
    """Three tricks. The dealer leads a card, and you answer with one of yours.

    The higher rank takes the trick, and the dealer takes a tie. Most tricks win a chip.
    """

    def __init__(self, rng):
        self.deck = Deck()
        self.deck.shuffle(rng)
        self.hand = list(self.deck.draw(3))
        self.lead = list(self.deck.draw(1))
        self.taken = {"your tricks": [], "dealer's tricks": []}

    def piles(self):
        return {"deck": self.deck, "lead": self.lead, "your hand": self.hand, **self.taken}

    def face_down(self):
        return ["deck"]

    def moves(self):
        return self.hand

    def play(self, move):
        winner = "your tricks" if move.rank > self.lead[0].rank else "dealer's tricks"
        self.hand.remove(move)
        self.taken[winner] += [*self.lead, move]
        self.lead = list(self.deck.draw(1 if self.hand else 0))

    def payoff(self):
        return 1 if len(self.taken["your tricks"]) >= 4 else -1

# %% own_rule right
def own_rule(game):
    return len(game.piles()["lead"]) == (1 if game.moves() else 0)


class BrokenGame(MyGame):
    def play(self, move):
        super().play(move)
        self.lead += self.deck.draw(1)

# %% own_rule wrong: has caught nothing
def own_rule(game):
    return True


class BrokenGame(MyGame):
    def play(self, move):
        super().play(move)
        self.lead += self.deck.draw(1)

# %% own_rule wrong: when there is no rule
def own_rule(game):
    return len(game.piles()["lead"]) == (1 if game.moves() else 0)


class BrokenGame(MyGame):
    def play(self, move):
        super().play(move)
        self.deck.draw(1)

# %% own_worth right
def at_random(rng):
    game = MyGame(rng)
    while game.moves():
        game.play(rng.choice(game.moves()))
    return game.payoff()


def just_enough(rng):
    game = MyGame(rng)
    while game.moves():
        winners = [card for card in game.moves() if card.rank > game.lead[0].rank]
        game.play(min(winners or game.moves()))
    return game.payoff()


for experiment in [at_random, just_enough]:
    print(experiment.__name__, "simulated:", float(chance.simulate(experiment, 2000, seed=1).mean))
