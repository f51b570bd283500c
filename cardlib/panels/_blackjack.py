"""A blackjack table, with a coach."""

from cardlib import Card, Hand, blackjack, strategy
from cardlib._internal.chips import chips
from cardlib.blackjack import CLASSIC, HOUSE, Game, Rules
from cardlib.panels._betting import BettingPanel
from cardlib.panels._controls import checkbox, offer, row
from cardlib.panels._felt import card, cards, note, seat, table

ENDLESS_SHOE = "<small>(Worked out for an endless shoe.)</small>"


class PlayerTable(BettingPanel[Game]):
    """The table at which a person plays."""

    def __init__(self, seed: int | None, rules: Rules) -> None:
        super().__init__("Blackjack", seed)
        names = rule_names(rules)
        self._set_up("Rules", {name: Game(self._rng, r) for r, name in names.items()}, names[rules])
        for each in names:
            strategy.house_edge(each)  # now, so that no click waits for the coach's sums
        self._hit = self._button("Hit", lambda: self._game.hit())
        self._stand = self._button("Stand", lambda: self._game.stand())
        self._double = self._button("Double", lambda: self._game.double())
        self._coach = self._watch(checkbox("Coach"))
        self._lay_out(
            [self._bankroll, self._rules, self._coach],
            self._table(row(self._deal, self._hit, self._stand, self._double), self._betting),
        )

    def _draw(self) -> None:
        game = self._game
        self._felt.cards = "".join(both_seats(game, "Dealer", "You"))
        offer(self._hit, game.can_hit())
        offer(self._stand, game.can_stand())
        offer(self._double, game.can_double())
        self._double.layout.display = None if game.rules.doubling else "none"
        self._draw_chips(self._coaching() if self._coach.value else _rules_in_short(game.rules))

    def _prompt(self) -> tuple[str, str]:
        moves = "Hit to take a card, or stand to stop."
        if self._game.can_double():
            moves += " Double doubles the bet and takes just one card."
        return "Your move.", moves

    def _result(self) -> tuple[str, str]:
        game = self._game
        assert game.result
        won, first_bet = game.result.won, self._first_bets[self._rules.value]
        bet = f"Your bet of {first_bet}"
        if game.bet != first_bet:
            bet += f", doubled to {game.bet},"
        if won > 0:
            return game.result.reason, f"{bet} is paid {won.numerator} to {won.denominator}."
        return game.result.reason, f"{bet} {'goes to the dealer' if won else 'stays with you'}."

    def _coaching(self) -> str:
        game = self._game
        if not game.playing:
            edge = float(strategy.house_edge(game.rules))
            said = f"against the best play, the house edge is {edge:.2%}."
            return note("Coach:", f"{said} {ENDLESS_SHOE}")
        values = strategy.move_values(game.situation(), game.rules)
        rows = [(move, f"{float(value):+.3f}") for move, value in values.items()]
        ranked = table(rows, ["move", "mean won, for each chip bet"], marked=0)
        return note("Coach:", f"the best move is to <b>{rows[0][0]}</b>.{ranked}{ENDLESS_SHOE}")


def rule_names(rules: Rules) -> dict[Rules, str]:
    """The rules on the menu, which include these."""
    if not isinstance(rules, Rules):
        raise TypeError(f"Expected rules such as blackjack.HOUSE, but got {rules!r}.")
    names = {HOUSE: "house", CLASSIC: "classic"}
    names.setdefault(rules, "your own")
    return names


def _rules_in_short(rules: Rules) -> str:
    lines = [
        "Beat the dealer's total.",
        "Over 21, you lose at once.",
        "J, Q, K are 10. An ace: 1 or 11.",
        "The dealer draws below 17.",
    ]
    if rules.any_21_wins:
        lines.append("Exactly 21 wins.")
    if rules.five_cards_win:
        lines.append("Five cards, not over 21, win.")
    if rules.natural_pays:
        lines.append(f"A two-card 21 wins {chips(rules.natural_pays)} times the bet.")
    return note("How to win", f"<ul>{''.join(f'<li>{line}</li>' for line in lines)}</ul>")


def both_seats(game: Game, dealer: str, player: str) -> list[str]:
    """The dealer's seat and the player's, under these names."""
    if game.playing:
        up = game.situation().dealer
        hidden: list[Card | None] = [game.dealer[0], None]
        showing = seat(dealer, f"shows {'an ace' if up == 11 else up}", cards(hidden))
        return [showing, _seat(player, game.player)]
    won = game.result.won if game.result else 0
    bust = max(map(blackjack.total, [game.dealer, game.player])) > 21
    return [_seat(dealer, game.dealer, won < 0, bust), _seat(player, game.player, won > 0, bust)]


def _seat(name: str, hand: Hand, won: bool = False, anyone_bust: bool = False) -> str:
    if not hand:
        return seat(name, "", cards([None, None]))
    total = blackjack.total(hand)
    if total > 21:
        detail = f"{total}, bust"
    else:
        detail = f"soft {total}" if blackjack.is_soft(hand) and total < 21 else str(total)
    # The card that broke a hand decides the round. Failing that, the winner's cards do.
    drawn = [
        card(each, total > 21 and place == len(hand) if anyone_bust else won)
        for place, each in enumerate(hand, start=1)
    ]
    return seat(name, f"<span class='cardlib-big'>{detail}</span>", drawn, won=won)
