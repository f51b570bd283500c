"""Cards, decks and card games, small enough to read in an evening."""

from cardlib.cards import Card, Hand, Rank, Suit, parse_cards
from cardlib.deck import Deck

__all__ = ["Card", "Deck", "Hand", "Rank", "Suit", "parse_cards"]
__version__ = "1.3.0"
