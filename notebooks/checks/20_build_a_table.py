from random import Random

import ipywidgets as widgets

from cardlib import Deck, Suit, pictures
from cardlib.course.checking import Screen, call, exercise, fail, piles, show

# Our versions, which the chapter uses until the reader's own have passed.


def my_seat(name, cards):
    return widgets.VBox([widgets.Label(name), widgets.HTML(pictures.html(cards))])


class MyDealer:
    def __init__(self, deck):
        self.deck = deck
        self.label = widgets.Label(f"Cards left: {len(deck)}")
        self.picture = widgets.HTML(pictures.html([None]))
        self.button = widgets.Button(description="draw")
        self.button.on_click(self.draw)
        self.widget = widgets.VBox([self.label, self.picture, self.button])

    def draw(self, pressed):
        if self.deck:
            self.picture.value = pictures.html(self.deck.draw(1))
        self.label.value = f"Cards left: {len(self.deck)}"


class MyTable:
    def __init__(self, game):
        self.game, self.label, self.picture = game, widgets.Label(), widgets.HTML()
        self.buttons = [widgets.Button(description=move) for move in ["bet", "red", "black"]]
        for button in self.buttons:
            button.on_click(self.on_press)
        self.widget = widgets.VBox([self.label, self.picture, widgets.HBox(self.buttons)])
        self.redraw()

    def on_press(self, pressed):
        if pressed.description in self.game.moves():
            self.game.play(pressed.description)
        self.redraw()

    def redraw(self):
        self.label.value = f"Chips: {self.game.chips}"
        self.picture.value = pictures.html(self.game.seen[-1:] or [None])
        for button in self.buttons:
            button.disabled = button.description not in self.game.moves()


class Colours:
    """The chapter's game, with a short deck so that it soon ends."""

    def __init__(self, rng, chips):
        self.deck = Deck.from_cards(rng.sample(Deck(), 6))
        self.seen, self.chips, self.has_bet = [], chips, False

    def piles(self):
        return {"deck": self.deck, "seen": self.seen}

    def moves(self):
        if self.has_bet:
            return ["red", "black"]
        return ["bet"] if self.chips and self.deck else []

    def play(self, move):
        self.has_bet = move == "bet"
        if self.has_bet:
            self.chips -= 1
        else:
            self.seen += self.deck.draw(1)
            is_red = self.seen[-1].suit in (Suit.HEARTS, Suit.DIAMONDS)
            self.chips += 2 * (is_red == (move == "red"))

    def payoff(self):
        return self.chips - 5


@exercise("my_seat")
def test_my_seat(answer):
    for name, cards in zip(["You", "Dealer", "Seat 3"], piles([2, 1, 5], 1), strict=True):
        screen = Screen(box := call(answer, name, cards))
        if not isinstance(box, widgets.Widget):
            fail("Return the box itself, with no frame round it, so that it fits in another box.")
        screen.expect_text(name)
        if screen.cards() != cards:
            mistake = "A `Label` shows HTML as text. A picture needs an `HTML` widget."
            screen.fail(
                f"the seat should show {show(cards)}, but it shows `{show(screen.cards())}`.",
                mistake if "<img" in screen.text() else "",
            )


@exercise("MyDealer")
def test_my_dealer(answer):
    decks = [Deck(), Deck.from_cards(Deck()[:10])]
    screens = [Screen(answer(deck)) for deck in decks]
    for screen, deck in zip(screens, decks, strict=True):
        screen.expect_text(f"Cards left: {len(deck)}")
        for left in range(len(deck) - 1, len(deck) - 4, -1):
            screen.press("draw")
            if len(deck) != left:
                screen.fail(
                    f"the deck should hold {left} cards, but it holds {len(deck)}. "
                    "Is the method handed to `on_click`, and does it draw from the given deck?"
                )
            late = "The label is not set after the card is drawn."
            screen.expect_text(f"Cards left: {left}", {late: f"Cards left: {left + 1}"})


@exercise("MyTable")
def test_my_table(answer):
    for seed, chips in enumerate([5, 1, 2, 1]):
        rng = Random(seed)
        game, twin = Colours(Random(seed), chips), Colours(Random(seed), chips)
        screen = Screen(answer(game))
        screen.expect_text(f"Chips: {chips}")
        screen.expect_moves(["bet"])
        while twin.moves():
            before, move = twin.chips, rng.choice(twin.moves())
            screen.press(move)
            twin.play(move)
            if (game.chips, game.seen, game.has_bet) != (twin.chips, twin.seen, twin.has_bet):
                screen.fail(f"the game should have been given `play({move!r})`, just once.")
            late = "The label shows the chips from before the move. Play first, and then redraw."
            screen.expect_text(f"Chips: {game.chips}", {late: f"Chips: {before}"})
            screen.expect_moves(game.moves())
            if (shown := [card for card in screen.cards() if card]) != game.seen[-1:]:
                wanted = show(game.seen[-1:]) if game.seen else "no card"
                screen.fail(f"the picture should show {wanted}, but it shows `{show(shown)}`.")
