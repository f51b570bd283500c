"""A Niu Niu table."""

from itertools import groupby

from cardlib import Hand, niuniu
from cardlib.niuniu import HOUSE, Category, Game, Rules
from cardlib.panels._betting import BettingPanel
from cardlib.panels._controls import offer, row, styled
from cardlib.panels._felt import card, cards, note, seat, table


class NiuNiuTable(BettingPanel[Game]):
    """Play Niu Niu against the banker. Pass niuniu.Rules(...) for your own table's payouts."""

    def __init__(self, seed: int | None = None, *, rules: Rules = HOUSE) -> None:
        super().__init__("Niu Niu", seed)
        names = {
            HOUSE: "house",
            Rules(specials=()): "no special hands",
            Rules(pays={}): "all pay 1",
        }
        first = names.setdefault(rules, "your own")
        self._set_up("Rules", {name: Game(self._rng, r) for r, name in names.items()}, first)
        self._verdicts: dict[Game, str] = {}  # on the last pick at each table
        self._three = self._button("Play these three", lambda: self._play(self._chosen))
        styled(self._three, "confirms")  # Enter on a card presses it
        self._none = self._button("No bull", lambda: self._play(Hand()))
        self._show = self._button("Show me", self._show_me)
        self._lay_out(
            [self._bankroll, self._rules],
            self._table(row(self._deal, self._three, self._none, self._show), self._betting),
        )

    @property
    def _chosen(self) -> Hand:
        return Hand(each for place, each in enumerate(self._game.player) if place in self._picked)

    def _play(self, three: Hand) -> None:
        why = f"{three} make {niuniu.points(three)}" if three else "There is a bull"
        right = self._game.pick(three)
        self._verdicts[self._game] = "✓ Right." if right else f"✗ {why}, but a slip costs nothing."

    def _show_me(self) -> None:
        self._game.show()
        self._verdicts[self._game] = ""

    def _draw(self) -> None:
        game = self._game
        offer(self._three, game.playing and len(self._picked) == 3)
        offer(self._none, game.playing)
        offer(self._show, game.playing)
        if self._finished:
            theirs = next(iter(niuniu.triples(game.banker)), Hand())
            banker = self._shown("Banker", game.banker, theirs, game.player)
            self._felt.cards = banker + self._shown("You", game.player, game.triple, game.banker)
        else:
            hidden = seat("Banker", "", [card(None, tag="")] * 5)
            self._felt.cards = hidden + self._your_choice()
        self._draw_chips(self._payouts())

    def _your_choice(self) -> str:
        hand, chosen = self._game.player, self._chosen
        if not hand:
            return seat("You", "", cards([None] * 5))
        drawn = [
            card(each, True, tag=f"+{niuniu.points([each])}", pick=place, picked=True)
            if each in chosen
            else card(each, tag="", pick=place)
            for place, each in enumerate(hand)
        ]
        return seat("You", f"these make {niuniu.points(chosen)}" if chosen else "", drawn)

    def _shown(self, name: str, hand: Hand, three: Hand, other: Hand) -> str:
        """The three cards that make the bull go first. Those that decide the round are lit."""
        mine, theirs = (niuniu.score(each, self._game.rules) for each in (hand, other))
        two = Hand(each for each in hand if each not in three)
        if mine.category == theirs.category:
            lit = Hand([mine.deciding_card])
        elif mine.category > Category.BULL_BULL:
            lit = hand
        else:
            lit = two if three else Hand()
        drawn = [card(each, each in lit, tag=str(niuniu.points([each]))) for each in [*three, *two]]
        return seat(name, str(mine.category), drawn, won=mine > theirs)

    def _prompt(self) -> tuple[str, str]:
        if len(self._picked) > 3:
            return f"You have picked {len(self._picked)} cards.", "Click one to put it back."
        return "Click three cards", "that make 10, 20 or 30. An ace is 1, and J, Q and K are 10."

    def _best(self) -> Category:
        game = self._game
        return max(niuniu.score(hand, game.rules).category for hand in (game.player, game.banker))

    def _result(self) -> tuple[str, str]:
        game, best = self._game, self._best()
        pays = game.rules.pays[best]
        why = niuniu.explain(game.player, game.banker, game.rules)
        paid = f"Bet {game.bet} × {pays} for {best} = {game.bet * pays}."
        return f"{why} {paid}", f"{self._verdicts[game]} {self._sums()}"

    def _sums(self) -> str:
        three = self._game.triple
        if not three:
            return "No three of your cards make a multiple of 10."
        two = Hand(each for each in self._game.player if each not in three)
        return f"{three} make {niuniu.points(three)}, and {two} make {niuniu.points(two)}."

    def _payouts(self) -> str:
        game, rules = self._game, self._game.rules
        kinds = [kind for kind in Category if kind <= Category.BULL_BULL or kind in rules.specials]
        rows, marked = [], None
        for place, (pays, run) in enumerate(groupby(kinds, key=lambda kind: rules.pays[kind])):
            alike = list(run)
            if self._finished and self._best() in alike:
                marked = place
            is_span = len(alike) > 2 and alike[-1] <= Category.BULL_BULL
            names = f"{alike[0]} to {alike[-1]}" if is_span else ", ".join(map(str, alike))
            rows.append(("every hand" if alike == kinds else names, f"×{pays}"))
        cap = (
            f"You may bet up to {game.max_bet}, since your bankroll must cover "
            f"the worst loss: {rules.top_payout} times the bet."
        )
        return note("The winner's hand pays", table(rows, marked=marked)) + note(
            "The limit", f"<div>{cap}</div>"
        )
