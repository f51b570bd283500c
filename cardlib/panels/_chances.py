"""The winning chances of hands that the student types."""

from cardlib import Card, Deck, Hand, poker, strategy
from cardlib.panels._base import Panel
from cardlib.panels._controls import card_box, row, typed_cards
from cardlib.panels._felt import bar, cards, news, seat, seats


class WinningChances(Panel):
    """Each hand is two cards, and all share a board of five. Every possible board is counted."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("Winning chances", seed)
        self._hands = [
            self._watch(card_box(f"Hand {number}", typed, "2 cards", width="130px"))
            for number, typed in enumerate(["As Ks", "Qh Qd", "", ""], start=1)
        ]
        self._board = self._watch(card_box("Board", hint="up to five cards", width="220px"))
        self._more = self._button("Deal a board card", self._deal_to_board, primary=True)
        clear = self._button("Clear the board", self._clear_board)
        table = self._table(
            row(self._more, clear), self._button("Random hands", self._random_hands)
        )
        self._lay_out([], row(*self._hands, self._board), self._error, table)

    def _typed(self) -> tuple[dict[str, Hand], Hand]:
        """The hands by name, and the board. An error names the box to mend."""
        found: dict[str, Hand] = {}
        holders: dict[Card, str] = {}
        for box in [*self._hands, self._board]:
            name, held = box.description, typed_cards(box)
            if len(held) not in (range(6) if box is self._board else (0, 2)):
                wanted = "five cards at most" if box is self._board else "two cards"
                raise ValueError(f"{name} takes {wanted}, but has {len(held)}: {held}.")
            for each in held:
                if each.is_joker:
                    raise ValueError(f"{name}: this game has no jokers.")
                if each in holders:
                    where = name if holders[each] == name else f"{holders[each]} and {name}"
                    raise ValueError(f"{where}: {each} is on the table twice, but a deck has one.")
                holders[each] = name
            found[name] = held
        board = found.pop("Board")
        hands = {name: hand for name, hand in found.items() if hand}
        if len(hands) < 2:
            empty = next(name for name in found if name not in hands)
            raise ValueError(f"{empty} is empty. It takes two hands to play.")
        return hands, board

    def _deal_to_board(self) -> None:
        hands, board = self._typed()
        deck = Deck()
        deck.remove(card for hand in [*hands.values(), board] for card in hand)
        deck.shuffle(self._rng)
        self._board.value = str(board + deck.draw())

    def _clear_board(self) -> None:
        self._board.value = ""

    def _random_hands(self) -> None:
        deck = Deck()
        deck.shuffle(self._rng)
        self._clear_board()
        for place, box in enumerate(self._hands):
            if place < 2 or box.value.strip():
                box.value = str(deck.draw(2))

    def _draw(self) -> None:
        try:
            hands, board = self._typed()
        except ValueError:
            self._more.disabled = True
            self._felt.cards = ""  # no answer is better than a stale one
            self._felt.news = news("Mend the box that is named above,", "then press Enter.")
            raise
        self._more.disabled = len(board) == 5
        if len(board) == 5:
            self._draw_showdown(hands, board)
            return
        found, drawn = strategy.winning_chances(hands.values(), board), []
        for (name, hand), chances in zip(hands.items(), found, strict=True):
            win, tie = float(chances.win), float(chances.tie)
            under = f"ties {tie:.2%}{bar(win)}"
            drawn.append(seat(f"{name} wins {win:.2%}", "", cards(hand), under=under))
        shared = cards([*board, *[None] * (5 - len(board))])
        self._felt.cards = seats(drawn, "pairs") + seat("Board", "", shared)
        self._felt.news = news(
            "Exact:",
            f"all {found[0].boards:,} ways to finish the board were scored. "
            "Each hand plays its best five of seven cards.<br>Type cards above, then press Enter.",
        )

    def _draw_showdown(self, hands: dict[str, Hand], board: Hand) -> None:
        scores = {name: poker.score(hand + board) for name, hand in hands.items()}
        best, second = sorted(scores.values(), reverse=True)[:2]
        winners = [name for name in hands if scores[name] == best]
        lit = {card for name in winners for card in scores[name].cards}
        drawn = [
            seat(name, "", cards(hand, lit), won=name in winners, under=str(scores[name]))
            for name, hand in hands.items()
        ]
        self._felt.cards = seats(drawn, "pairs") + seat("Board", "", cards(board, lit))
        why = f"The board is complete. {poker.explain(best.cards, second.cards)}"
        if len(winners) == 1:
            self._felt.news = news(f"{winners[0]} wins: {best}.", why, "win")
        else:
            self._felt.news = news(f"{' and '.join(winners)} tie.", why, "tie")
