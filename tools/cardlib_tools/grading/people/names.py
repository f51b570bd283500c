"""Comparing names, which people and systems write in many ways."""

import difflib
import re
import unicodedata
from collections.abc import Collection
from functools import cache


@cache  # each name is compared with the whole class
def name_words(name: str) -> tuple[str, ...]:
    """The words of a name, without case or punctuation. 'Doe, Jane' gives ('jane', 'doe')."""
    last, _, first = unicodedata.normalize("NFKC", name).casefold().partition(",")
    return tuple(filter(None, re.split(r"[\s_.,()-]+", f"{first} {last}")))


def unaccented_words(name: str) -> list[str]:
    """The words without their accents and apostrophes, which file names often lose."""
    decomposed = (unicodedata.normalize("NFKD", word) for word in name_words(name))
    return [re.sub("[\u0300-\u036f'’/]", "", word) for word in decomposed]


@cache
def spellings(name: str) -> frozenset[str]:
    """The unaccented words run together, starting from each in turn: janedoe and doejane."""
    words = unaccented_words(name)
    return frozenset("".join(words[start:] + words[:start]) for start in range(len(words)))


def same_name(one: str, other: str) -> bool:
    """Are these one name? 'Jane Doe', 'Doe Jane', 'jane_doe' and Canvas's 'doejane' are."""
    return bool(spellings(one) & spellings(other))


def could_be_one_person(one: str, other: str) -> bool:
    """Are the names the same, but for words such as a middle name that one of them lacks?"""
    fewer, more = sorted(({*unaccented_words(one)}, {*unaccented_words(other)}), key=len)
    return same_name(one, other) or (bool(fewer) and fewer <= more)


def did_you_mean(word: str, choices: Collection[str]) -> str:
    """A sentence that suggests the closest choices, or '' if none is close."""
    close = difflib.get_close_matches(word, list(choices), n=2)
    return f" Did you mean {' or '.join(map(repr, close))}?" if close else ""
