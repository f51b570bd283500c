# %% late_label right
late_label = 24

# %% late_label wrong: That is the stake
late_label = 48

# %% late_label wrong: a stake of its own
late_label = 96

# %% Peek right
class Peek:
    def __init__(self, cards):
        self.cards = cards
        self.face_up = False
        self.picture = widgets.HTML()
        self.button = widgets.Button(description="show")
        self.button.on_click(self.turn)
        self.widget = widgets.VBox([self.picture, self.button])
        self.redraw()

    def turn(self, pressed):
        self.face_up = not self.face_up
        self.redraw()

    def redraw(self):
        self.picture.value = pictures.html(self.cards if self.face_up else [None] * len(self.cards))
        self.button.description = "hide" if self.face_up else "show"

# %% Peek wrong: After pressing `show`
class Peek:
    def __init__(self, cards):
        self.cards = cards
        self.face_up = False
        self.picture = widgets.HTML()
        self.button = widgets.Button(description="show")
        self.button.on_click(self.turn)
        self.widget = widgets.VBox([self.picture, self.button])
        self.redraw()

    def turn(self, pressed):
        self.redraw()
        self.face_up = not self.face_up

    def redraw(self):
        self.picture.value = pictures.html(self.cards if self.face_up else [None] * len(self.cards))
        self.button.description = "hide" if self.face_up else "show"

# %% Peek wrong: needs one parameter
class Peek:
    def __init__(self, cards):
        self.cards = cards
        self.face_up = False
        self.picture = widgets.HTML()
        self.button = widgets.Button(description="show")
        self.button.on_click(self.turn)
        self.widget = widgets.VBox([self.picture, self.button])
        self.redraw()

    def turn(self):
        self.face_up = not self.face_up
        self.redraw()

    def redraw(self):
        self.picture.value = pictures.html(self.cards if self.face_up else [None] * len(self.cards))
        self.button.description = "hide" if self.face_up else "show"

# %% BetChooser right
class BetChooser:
    def __init__(self, most):
        self.most = most
        self.bet = 1
        self.label = widgets.Label()
        self.less = widgets.Button(description="less")
        self.more = widgets.Button(description="more")
        self.less.on_click(self.on_press)
        self.more.on_click(self.on_press)
        self.widget = widgets.HBox([self.less, self.label, self.more])
        self.redraw()

    def on_press(self, pressed):
        self.bet += 1 if pressed is self.more else -1
        self.redraw()

    def redraw(self):
        self.label.value = f"Bet: {self.bet}"
        self.less.disabled = self.bet == 1
        self.more.disabled = self.bet == self.most

# %% BetChooser wrong: set before the bet changes
class BetChooser:
    def __init__(self, most):
        self.most = most
        self.bet = 1
        self.label = widgets.Label("Bet: 1")
        self.less = widgets.Button(description="less", disabled=True)
        self.more = widgets.Button(description="more")
        self.less.on_click(self.on_less)
        self.more.on_click(self.on_more)
        self.widget = widgets.HBox([self.less, self.label, self.more])

    def on_less(self, pressed):
        self.label.value = f"Bet: {self.bet}"
        self.bet -= 1
        self.less.disabled = self.bet == 1
        self.more.disabled = False

    def on_more(self, pressed):
        self.bet += 1
        self.label.value = f"Bet: {self.bet}"
        self.less.disabled = False
        self.more.disabled = self.bet == self.most

# %% BetChooser wrong: buttons that can be pressed
class BetChooser:
    def __init__(self, most):
        self.most = most
        self.bet = 1
        self.label = widgets.Label("Bet: 1")
        self.less = widgets.Button(description="less", disabled=True)
        self.more = widgets.Button(description="more")
        self.less.on_click(self.on_less)
        self.more.on_click(self.on_more)
        self.widget = widgets.HBox([self.less, self.label, self.more])

    def on_less(self, pressed):
        self.bet -= 1
        self.label.value = f"Bet: {self.bet}"
        self.less.disabled = self.bet == 1

    def on_more(self, pressed):
        self.bet += 1
        self.label.value = f"Bet: {self.bet}"
        self.less.disabled = False
        self.more.disabled = self.bet == self.most

# %% AnyTable right
class AnyTable:
    def __init__(self, game):
        self.game = game
        self.widget = widgets.VBox()
        self.redraw()

    def on_press(self, pressed):
        for move in self.game.moves():
            if str(move) == pressed.description:
                self.game.play(move)
                break
        self.redraw()

    def redraw(self):
        parts = []
        for name, cards in self.game.piles().items():
            if name in self.game.face_down():
                cards = [None] * len(cards)
            parts += [widgets.Label(name), widgets.HTML(pictures.html(cards))]
        buttons = [widgets.Button(description=str(move)) for move in self.game.moves()]
        for button in buttons:
            button.on_click(self.on_press)
        if not buttons:
            parts.append(widgets.Label(f"Payoff: {self.game.payoff()}"))
        self.widget.children = [*parts, widgets.HBox(buttons)]

# %% AnyTable wrong: given the label
class AnyTable:
    def __init__(self, game):
        self.game = game
        self.widget = widgets.VBox()
        self.redraw()

    def on_press(self, pressed):
        self.game.play(pressed.description)
        self.redraw()

    def redraw(self):
        parts = []
        for name, cards in self.game.piles().items():
            if name in self.game.face_down():
                cards = [None] * len(cards)
            parts += [widgets.Label(name), widgets.HTML(pictures.html(cards))]
        buttons = [widgets.Button(description=str(move)) for move in self.game.moves()]
        for button in buttons:
            button.on_click(self.on_press)
        if not buttons:
            parts.append(widgets.Label(f"Payoff: {self.game.payoff()}"))
        self.widget.children = [*parts, widgets.HBox(buttons)]

# %% AnyTable wrong: the cards should be
class AnyTable:
    def __init__(self, game):
        self.game = game
        self.widget = widgets.VBox()
        self.redraw()

    def on_press(self, pressed):
        for move in self.game.moves():
            if str(move) == pressed.description:
                self.game.play(move)
                break
        self.redraw()

    def redraw(self):
        parts = []
        for name, cards in self.game.piles().items():
            parts += [widgets.Label(name), widgets.HTML(pictures.html(cards))]
        buttons = [widgets.Button(description=str(move)) for move in self.game.moves()]
        for button in buttons:
            button.on_click(self.on_press)
        if not buttons:
            parts.append(widgets.Label(f"Payoff: {self.game.payoff()}"))
        self.widget.children = [*parts, widgets.HBox(buttons)]
