"""What the course tools need to know about cards. They import nothing of cardlib themselves."""

import copy
from pathlib import Path
from typing import Any

from cardlib import Card, Deck, Hand, Rank, Suit, __version__, reading
from cardlib._internal.error_mistakes import ERROR_MISTAKES
from cardlib._internal.in_text import describe, with_little_cards
from cardlib_tools.host import Host


def _copy(value: Any) -> Any:
    return Deck.from_cards(value) if type(value) is Deck else copy.deepcopy(value)


def _review_forms(path: Path, chapter: Path) -> list[str]:
    from cardlib.course._practice.review import review_forms

    return review_forms(path, chapter)


HOST = Host(
    version=__version__,
    module="cardlib.course",
    package=Path(__file__).resolve().parents[1],
    shipped=Path(__file__).resolve().with_name("_shipped"),
    quiz_template=Path(__file__).with_name("_new_quiz.txt"),
    slow_imports=("cardlib.fairness", "cardlib.fast", "cardlib.strategy"),
    review_forms=_review_forms,
    immutable_types=frozenset({Card, Hand, Rank, Suit}),
    copy=_copy,
    describe=describe,
    collection_name=lambda value: "deck" if isinstance(value, Deck) else "list",
    mark_up=with_little_cards,
    as_source=reading.source,
    error_mistakes=ERROR_MISTAKES,
    confused_attributes=("rank", "suit", "symbol"),
)
