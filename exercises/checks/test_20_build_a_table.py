from random import Random

from cardlib import Card, Deck
from cardlib.course.checking import Screen, exercise, expect_prediction, piles, show


@exercise("late_label", points=1)
def test_late_label(answer):
    mistakes = {
        "That is the stake. The label was set before the stake was doubled.": 3 * 2**4,
        "Each `Doubler` has a stake of its own, so the first one's presses do not count.": 3 * 2**5,
    }
    answer = int(answer) if isinstance(answer, str) and answer.isdecimal() else answer
    expect_prediction(answer, 3 * 2**3, mistakes=mistakes)


def expect_cards(screen, wanted):
    if (got := screen.cards()) != wanted:
        screen.fail(
            f"the cards should be `{show(wanted)}`, but they are `{show(got)}`. "
            "(`None` is a card face down.)"
        )


@exercise("Peek", points=3)
def test_peek(answer):
    hands = list(piles([2, 5], each=1))
    screens = [Screen(answer(list(cards))) for cards in hands]
    for screen, cards in zip(screens, hands, strict=True):
        for label in ["show", "hide", "show"]:
            screen.expect_moves([label])
            expect_cards(screen, cards if label == "hide" else [None] * len(cards))
            screen.press(label)
        expect_cards(screen, cards)


@exercise("BetChooser", points=3)
def test_bet_chooser(answer):
    for most, steps in [(3, "+-++--"), (2, "+-+"), (12, "+" * 11 + "--+"), (1, "")]:
        screen, bet = Screen(answer(most)), 1
        for step in ["", *steps]:
            before = bet
            if step:
                screen.press("more" if step == "+" else "less")
                bet += 1 if step == "+" else -1
            mistakes = {"The label is set before the bet changes.": f"Bet: {before}"}
            screen.expect_text(f"Bet: {bet}", mistakes)
            screen.expect_moves(["less"] * (bet > 1) + ["more"] * (bet < most))


class Swap:
    """Swap cards with a hidden pile, twice at most."""

    def __init__(self, seed):
        dealt = Random(seed).sample(Deck(), 6)
        self.own, self.hidden, self.played = dealt[:2], dealt[2:], []

    def piles(self):
        return {"mine": self.own, "kitty": self.hidden}

    def face_down(self):
        return ["kitty"] if self.moves() else []

    def moves(self):
        return [] if "keep" in self.played or len(self.played) == 2 else [*self.own, "keep"]

    def play(self, move):
        self.played.append(move)
        if isinstance(move, Card) and move in self.own:
            self.hidden = [*self.hidden, move]
            self.own = [card for card in self.own if card != move] + [self.hidden.pop(0)]

    def payoff(self):
        if self.moves():
            raise ValueError("The game is not over, so it has no payoff yet.")
        return len(self.played) + 1


@exercise("AnyTable", points=4)
def test_any_table(answer):
    for seed, choices in enumerate([[2], [0, 2], [1, 0]]):
        game = Swap(seed)
        screen = Screen(answer(game))
        for choice in [*choices, None]:
            screen.expect_text("mine")
            screen.expect_text("kitty")
            wanted = game.own + ([None] * 4 if game.moves() else game.hidden)
            if sorted(map(str, screen.cards())) != sorted(map(str, wanted)):
                expect_cards(screen, wanted)
            screen.expect_moves([str(move) for move in game.moves()])
            if choice is not None:
                move, earlier = game.moves()[choice], list(game.played)
                screen.press(str(move))
                if (given := game.played[len(earlier) :]) != [move]:
                    is_text = given == [str(move)]
                    screen.fail(
                        f"`play` should be given `{move!r}`, once, but it got `{given}`.",
                        mistake="`play` is given the label, and not the card." if is_text else "",
                    )
        screen.expect_text(f"Payoff: {game.payoff()}")
