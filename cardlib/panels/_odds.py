"""The odds of the next card."""

from collections import Counter

from cardlib import Card, Deck, Hand, Rank, pictures
from cardlib.cards import RANKS, SUITS
from cardlib.panels._base import Panel
from cardlib.panels._controls import card_box, row, typed_cards
from cardlib.panels._dealing import DECKS
from cardlib.panels._felt import card, news, note, seat, seats

_MOST_SHOWN = 10  # of the cards seen


class OddsCalculator(Panel):
    """Draw cards, or type the ones you have seen, and ask what the next card may be."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("Odds calculator", seed)
        self._kind = self._menu("Deck", DECKS)
        ranks = [(rank.symbol if rank in RANKS else rank.word, rank) for rank in Rank]
        suits = [(suit.name.lower(), suit) for suit in SUITS]
        self._rank = self._menu("Rank", [("any", "any"), *ranks], value=Rank.ACE)
        self._suit = self._menu("Suit", [("any", "any"), *suits])
        self._seen = self._watch(card_box("Cards seen", hint="like As 10h, then Enter"))
        self._take = self._button("Draw a card", self._draw_card, primary=True)
        moves = row(self._take, self._button("Put all back", self._put_back))
        self._lay_out([self._kind, self._rank, self._suit], self._table(moves, self._seen))

    def _left(self) -> Deck:
        deck, seen = Deck(**DECKS[self._kind.value]), typed_cards(self._seen)
        for each, times in Counter(seen).items():
            if times > (copies := deck.count(each)):
                raise ValueError(
                    f"Cards seen: {each} is there {times} times, but this deck has only {copies}."
                    if copies
                    else f"Cards seen: this deck has no {each}."
                )
        deck.remove(seen)
        return deck

    def _draw_card(self) -> None:
        deck = self._left()
        deck.shuffle(self._rng)
        self._seen.value = str(typed_cards(self._seen) + deck.draw())

    def _put_back(self) -> None:
        self._seen.value = ""

    def _draw(self) -> None:
        try:
            deck = self._left()
        except ValueError:
            self._take.disabled = True
            self._felt.cards = self._side.value = ""  # no answer is better than a stale one
            self._felt.news = news("Mend the cards seen,", "then press Enter.")
            raise
        self._take.disabled = not deck
        rank, suit = (None if m.value == "any" else m.value for m in (self._rank, self._suit))
        if deck:
            odds = deck.odds(rank, suit)
            chance = f"= {odds.probability} = {float(odds.probability):.1%}"
            self._felt.news = news(str(odds), f"{chance} that the next card matches")
        else:
            self._felt.news = news("The deck is empty,", "so there is no next card.")
        full, copies = Deck(**DECKS[self._kind.value]), Counter(deck)
        places = list(dict.fromkeys(full))
        lit = [
            place
            for place, each in enumerate(places)
            if copies[each] and Deck.from_cards([each]).odds(rank, suit).matching
        ]
        shown = [each if copies[each] else None for each in places]
        picture = pictures.html(shown, lit=lit, per_row=14 if len(places) == 28 else 13)
        self._felt.cards = f"<div>{picture}</div>"
        key = "Matching cards are yellow. Cards that are gone are face down."
        if len(full) > len(places):
            key += _copies_left([places[place] for place in lit], copies)
        self._side.value = _seen(typed_cards(self._seen)) + note("The deck", f"<div>{key}</div>")


def _seen(seen: Hand) -> str:
    if not seen:
        return note("No card seen yet.", "Draw one, or type some.")
    latest = [card(each) for each in seen[-_MOST_SHOWN:]]
    return seats([seat("Last seen", seen[-1].name, latest)], "fan")


def _copies_left(matching: list[Card], copies: Counter[Card]) -> str:
    listed = ", ".join(f"{copies[each]}&nbsp;×&nbsp;{each}" for each in matching)
    return f" Each picture stands for all its copies in the shoe. Matching: {listed or 'none'}."
