"""The many ways that people write a card."""

import re
import unicodedata
from collections.abc import Iterator

_NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANK_WORDS = {
    **{word: value for value, word in enumerate([*_NUMBERS, "jack", "queen", "king", "ace"], 2)},
    **{letter: value for value, letter in enumerate("tjqka", 10)},
    **{str(value): value for value in range(2, 14)},
    "1": 14,
}
SUIT_WORDS = {
    word: value
    for value, words in enumerate(
        [
            "d diamond diamonds ♦ ♢ 方块 方塊 方片",
            "c club clubs ♣ ♧ 梅花 草花",
            "h heart hearts ♥ ♡ 红桃 紅桃 红心 紅心",
            "s spade spades ♠ ♤ 黑桃",
        ],
        start=1,
    )
    for word in words.split()
}
JOKER_WORDS = {
    **dict.fromkeys(["small joker", "little joker", "black joker", "小王", "小鬼", "🃟"], 15),
    **dict.fromkeys(["big joker", "red joker", "大王", "大鬼", "🃏", "🂿"], 16),
}


def _any_of(words: dict[str, int]) -> str:
    """A pattern for any one of the words. Longest first, so that 10 is not read as 1."""
    return "(" + "|".join(sorted(words, key=len, reverse=True)) + ")"


_RANK, _SUIT, _JOKER = _any_of(RANK_WORDS), _any_of(SUIT_WORDS), _any_of(JOKER_WORDS)
# A 1 that has a digit after it is no ace: "♠14" is a mistake, not A♠ and a stray 4.
_CARD = re.compile(f"{_JOKER}|{_RANK} ?(?:of )?{_SUIT}|{_SUIT} ?{_RANK}(?!(?<=1)[0-9])")
_GAP = re.compile(r"""[ ,;、\[\]()'"]*""")


def _tidy(text: str) -> str:
    """Plain letters and single spaces, with each picture such as 🂡 spelled out."""
    text = re.sub("[\ufe0e\ufe0f\ufeff\u200b]", "", unicodedata.normalize("NFKC", text))
    text = re.sub(
        "[\U0001f0a1-\U0001f0de](?<![🃏🂿])",
        lambda picture: f" {unicodedata.name(picture[0], '?').removeprefix('PLAYING CARD ')} ",
        text,
    )
    return " ".join(text.split())


def read(text: str) -> Iterator[tuple[int, int]]:
    """Yield the (rank, suit) numbers of each card in the text."""
    if not isinstance(text, str):
        raise TypeError(f"Expected text such as 'As Kd', but got {text!r}.")
    rest, begun = _tidy(text), ""
    while rest := _GAP.sub("", rest, count=1):
        found = _CARD.match(rest.lower())
        if not found:
            bad = re.split("[,;、]", begun + rest)[0]
            raise ValueError(
                f"Cannot read {bad!r} as a card. Write a rank (2 to 10, J, Q, K, A) "
                "and a suit (s, h, c, d), like 'As' or '10♥'."
            )
        if found[1]:
            yield JOKER_WORDS[found[1]], 0
        else:
            yield RANK_WORDS[found[2] or found[5]], SUIT_WORDS[found[3] or found[4]]
        # "Ace of Spaids" reads as "Ace of S" and then "paids", but an error must quote it all.
        mid_word = re.fullmatch("[A-Za-z]{2}", rest[found.end() - 1 : found.end() + 1])
        begun, rest = begun + rest[: found.end()] if mid_word else "", rest[found.end() :]
