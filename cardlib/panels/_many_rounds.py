"""Chapter 15: the exact total of many rounds of one bet, beside the normal curve."""

from statistics import NormalDist

from cardlib import plots
from cardlib.chance import Distribution
from cardlib.panels._base import Panel
from cardlib.panels._controls import checkbox
from cardlib.panels._felt import news, note, table
from cardlib.panels._slider import Slider
from cardlib.plots._chances import percent

_BETS = {
    "a face card wins 3": Distribution({3: 12, -1: 40}),
    "a red card wins 1": Distribution({1: 26, -1: 26}),
    "an ace wins 5, a face card 1": Distribution({5: 4, 1: 12, -1: 36}),
    "two cards: both black aces win 1,325": Distribution({1325: 1, -1: 1325}),
}
_ROUNDS = ["1", "2", "3", "5", "10", "20", "50", "100", "200", "500", "1000"]


class ManyRounds(Panel):
    """Each round is dealt from a freshly shuffled deck, and loses 1 chip unless it wins."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("Many rounds", seed)
        self._bet = self._menu("Bet", _BETS, self._restart)
        self._curve = self._watch(checkbox("Normal curve"))
        slider = Slider(description="Rounds", options=_ROUNDS, value=_ROUNDS[0])
        self._rounds = self._watch(slider, self._restart)
        self._restart()
        play = self._button("Play these rounds", self._play, primary=True)
        play.add_class("cardlib-repeats")
        self._lay_out([self._bet, self._curve], self._table(self._rounds, play))

    def _restart(self) -> None:
        self._total = _BETS[self._bet.value].total(int(self._rounds.value))
        self._results: list[int] = []

    def _play(self) -> None:
        bet = _BETS[self._bet.value]
        weights = [float(chance) for chance in bet.values()]
        self._results.append(sum(self._rng.choices(list(bet), weights, k=int(self._rounds.value))))

    def _draw(self) -> None:
        total = self._total
        mean, sd = float(total.mean), total.sd
        curve = NormalDist(mean, sd)
        self._felt.cards = plots.histogram(
            total,
            title="The totals that you could end with. Orange is ahead.",
            x="chips won in all",
            lit=lambda chips: chips > 0,
            curve=curve if self._curve.value else None,
            mark=self._results[-1] if self._results else None,
        )._repr_html_()
        ahead = total.probability(lambda chips: chips > 0)
        near = total.probability(lambda chips: abs(chips - mean) <= 2 * sd)
        header = ["", "exact"]
        rows = [["end ahead", percent(ahead)], ["within 2 SD", percent(near)]]
        if self._curve.value:
            header.append("curve")
            rows[0].append(percent(1 - curve.cdf(0)))
            rows[1].append(percent(curve.cdf(mean + 2 * sd) - curve.cdf(mean - 2 * sd)))
        spread = [["mean", f"{mean:,.2f}"], ["standard deviation (SD)", f"{sd:,.2f}"]]
        self._side.value = note("The total", table(spread)) + note("Chances", table(rows, header))
        self._felt.news = self._news()

    def _news(self) -> str:
        if not self._results:
            return news("Move the slider.", "A round that does not win loses 1 chip.")
        last, ahead = self._results[-1], sum(chips > 0 for chips in self._results)
        detail = f"The line marks it. Tries that ended ahead: {ahead} of {len(self._results)}."
        if last > 0:
            return news(f"You won {last:,}.", detail, "win")
        if last < 0:
            return news(f"You lost {-last:,}.", detail, "loss")
        return news("You came out even.", detail, "tie")
