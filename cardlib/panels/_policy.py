"""BlackjackTable(policy=mine): the student's function plays, beside the best one."""

from fractions import Fraction
from html import escape
from reprlib import repr as short_repr

from cardlib import strategy
from cardlib._internal.chips import chips
from cardlib.blackjack import Rules, Situation
from cardlib.panels._bankroll import bankroll_plot
from cardlib.panels._base import Panel
from cardlib.panels._blackjack import ENDLESS_SHOE, both_seats, rule_names
from cardlib.panels._controls import offer, row
from cardlib.panels._duel import Duel
from cardlib.panels._felt import cards, news, note, seat, seats, table
from cardlib.panels._guest import GuestError, name_of, require_function, run_guest
from cardlib.strategy._blackjack import decisions

_MANY, _LONGEST_SEARCH = 100, 200
_RANDOM = (
    "gave two different moves in one situation. This table keeps its first move for each, "
    "so these figures change with every new game."
)


class PolicyTable(Panel):
    """Both policies get the same shuffled deck each round, and bet one chip."""

    def __init__(self, seed: int | None, rules: Rules, policy: strategy.Policy) -> None:
        super().__init__("Blackjack", seed)
        require_function(policy, "policy")
        self._policy, names = policy, rule_names(rules)
        options = [(name, each) for each, name in names.items()]
        self._rules = self._menu("Rules", options, self._new_game, value=rules)
        self._deal = self._button("Deal", lambda: self._play(1))
        self._many = self._button(f"Play {_MANY} rounds", lambda: self._play(_MANY))
        self._find = self._button("Next disagreement", self._find_disagreement)
        self._restart = self._button("New game", self._new_game)
        self._duel: Duel | None = None
        self._lay_out(
            [self._rules], self._table(row(self._deal, self._many, self._find), self._restart)
        )
        self._act(self._new_game)

    def _new_game(self) -> None:
        self._duel, rules = None, self._rules.value
        # Asking about every situation now finds an error that play would seldom meet.
        moves = self._every_move(rules)
        best = strategy.best_policy(rules)
        self._values = [strategy.policy_value(each, rules) for each in (moves.__getitem__, best)]
        self._duel = Duel(moves.__getitem__, best, rules, self._rng)
        self._play(1)

    def _every_move(self, rules: Rules) -> dict[Situation, str]:
        """Follow the policy from every deal, so that it is asked only what it could meet."""
        moves: dict[Situation, str] = {}
        asked: list[Situation] = []
        self._is_random = False

        def ask() -> None:
            waiting = [hand for hand in sorted(decisions(rules)) if hand.cards == 2]
            for up in range(2, 12):
                hands = list(waiting)
                for hand in hands:
                    can_double = rules.doubling and hand.cards == 2
                    seen = Situation(hand.total, up, hand.soft, hand.cards, can_double)
                    if seen in moves or hand.stops(21, rules):
                        continue
                    asked.append(seen)
                    moves[seen] = self._legal_move(seen)
                    if self._legal_move(seen) != moves[seen]:
                        self._is_random = True
                    if moves[seen] == "hit":
                        hands += [hand.plus(points) for points in range(1, 11)]

        try:
            run_guest(self._policy, ask)
        except GuestError as error:
            raise GuestError(f"In {asked[-1]}: {error}" if asked else str(error)) from None
        return moves

    def _legal_move(self, seen: Situation) -> str:
        move = self._policy(seen)
        legal = ["hit", "stand", "double"] if seen.can_double else ["hit", "stand"]
        if not isinstance(move, str) or move not in legal:
            raise GuestError(
                f"{name_of(self._policy)} returned {short_repr(move)}. "
                f"It must return {' or '.join(map(repr, legal))}."
            )
        return move

    def _play(self, rounds: int) -> None:
        assert self._duel
        self._searched = False
        for _ in range(rounds):
            self._duel.deal()

    def _find_disagreement(self) -> None:
        assert self._duel
        for _ in range(_LONGEST_SEARCH):
            self._play(1)
            if self._duel.disagreement():
                return
        self._searched = True

    def _draw(self) -> None:
        duel = self._duel
        offer(self._deal, duel is not None)
        self._many.disabled = duel is None
        self._find.disabled = duel is None or self._values[0] == self._values[1]
        if duel is None:
            empty = [seat(name, "", cards([None, None])) for name in ["Your policy", "Best policy"]]
            self._felt.cards, self._side.value = seats(empty), ""
            self._felt.news = news("Your policy cannot play.", "Mend it, and run both cells again.")
            return
        mine = both_seats(duel.plays[0].game, "Your dealer", "Your policy")
        best = both_seats(duel.plays[1].game, "Its dealer", "Best policy")
        columns = [f"<div>{''.join(column)}</div>" for column in (mine, best)]
        self._felt.cards, self._felt.news = seats(columns, "fan"), self._report(duel)
        self._side.value = self._standings(duel)

    def _report(self, duel: Duel) -> str:
        mine, best = (played.won for played in duel.plays)
        results = f"Round {duel.rounds:,}: yours {_signed(mine)}, best {_signed(best)}."
        if (parted := duel.disagreement()) is None:
            moves = ", ".join(move for _, move in duel.plays[0].choices)
            same = f"Both made the same moves: {moves}." if moves else "There was no move to make."
            if self._searched:
                same += f" So it was in all of the last {_LONGEST_SEARCH} rounds."
            return news(results, same, "win" if mine > 0 else "loss" if mine else "tie")
        seen, my_move, best_move = parted
        values = strategy.move_values(seen, duel.rules)
        against = "an ace" if seen.dealer == 11 else seen.dealer
        total = f"soft {seen.total}" if seen.soft else seen.total
        return news(
            results,
            f"With {total} in {seen.cards} cards against {against}, yours chose to "
            f"<b>{my_move}</b>. The best move is to <b>{best_move}</b>, "
            f"by {float(values[best_move] - values[my_move]):.3f} chips on average.",
            "win" if mine > 0 else "loss" if mine else "tie",
        )

    def _standings(self, duel: Duel) -> str:
        rows = [
            (name, _signed(history[-1]), _signed(100 * value))
            for name, history, value in zip(
                ["yours", "best"], duel.histories, self._values, strict=True
            )
        ]
        said = (
            f"bets 1 chip a round. It differed from the best play in {duel.disagreements:,} "
            f"of {duel.rounds:,} {'round' if duel.rounds == 1 else 'rounds'}."
            + table(rows, ["policy", "so far", "mean per 100"])
        )
        plot = bankroll_plot(dict(zip(["yours", "best"], duel.histories, strict=True)))
        name = escape(name_of(self._policy))
        warning = note(name, _RANDOM) if self._is_random else ""
        return warning + note(name, said + ENDLESS_SHOE) + plot


def _signed(amount: Fraction) -> str:
    return f"{'+' if amount > 0 else '−' if amount else ''}{chips(abs(amount))}"
