"""Holding a result against the mistakes that an author knows, and those that any function has."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from numbers import Real
from typing import Any

from cardlib.course._diagnosis.survey import Observation
from cardlib.course._model.failure import Wrong
from cardlib.course._model.values import frozen, is_row, same
from cardlib.course._model.verdict import Mistake

# Each sentence, with the result that this mistake gives, or a function that recognises it.
Mistakes = Mapping[str, Any]
Equal = Callable[[Any, Any], bool]


def fitting(
    mistakes: Mistakes | None, got: Any, equal: Equal = same, faults: list[str] | None = None
) -> Iterator[Mistake]:
    """The mistakes that fit this result. A recogniser that raises is noted in `faults`."""
    for sentence, sign in (mistakes or {}).items():
        try:
            if (sign(got) if callable(sign) else equal(got, sign)) and sentence:
                yield Mistake.of(sentence)
        except Exception as error:
            if faults is not None and callable(sign):
                faults.append(f"The recogniser of {sentence!r} raises {type(error).__name__}.")


def recognised(wrong: Wrong, mistakes: Mistakes | None, got: Any, equal: Equal = same) -> Wrong:
    """For a prediction, a table of chances or a worth, where one match is evidence enough."""
    if mistake := next(fitting(mistakes, got, equal, wrong.faults), None):
        wrong.mistake, wrong.vague = mistake, False
    return wrong


def compare(
    seen: Observation, mistakes: Mistakes | None, results: list[Any], wanted: Any, given: Any
) -> None:
    """Fill in what each mistake says of a case. Any one of the results may fit."""
    fits = {mistake for got in results for mistake in fitting(mistakes, got)}
    for sentence, sign in (mistakes or {}).items():
        mistake = Mistake.of(sentence)
        (seen.signs if callable(sign) else seen.versions)[mistake] = mistake in fits
    seen.fits_anything = set(fitting(mistakes, object()))
    seen.relations = relations(results[0], wanted, given)


def relations(got: Any, wanted: Any, given: tuple[Any, ...]) -> dict[Mistake, bool]:
    found = {}
    for id, text, holds in _RELATIONS:
        try:
            found[Mistake(id, text)] = bool(holds(got, wanted, given))
        except Exception:
            found[Mistake(id, text)] = False  # a result may be any kind of value
    return found


def _kind(value: Any) -> str:
    return "row" if is_row(value) or isinstance(value, set) else "number" * isinstance(value, Real)


_RELATIONS: list[tuple[str, str, Callable[[Any, Any, Any], object]]] = [
    (
        "text",
        "The result is text. Return the value itself, without quotes or `str`.",
        lambda got, wanted, _: isinstance(got, str) and not isinstance(wanted, str),
    ),
    (
        "wrapped",
        "The result is right, but it is wrapped in an extra list.",
        lambda got, wanted, _: same(got, [wanted]),
    ),
    (
        "unchanged",
        "What the function was given is left as it was, but it should change.",
        lambda got, wanted, given: is_row(got) and same(got, given[0]),
    ),
    (
        "one-more",
        "The result is off by one: it is always one too many.",
        lambda got, wanted, _: type(wanted) is int and same(got, wanted + 1),
    ),
    (
        "one-fewer",
        "The result is off by one: it is always one too few.",
        lambda got, wanted, _: type(wanted) is int and same(got, wanted - 1),
    ),
    (
        "opposite",
        "The result is always the opposite of the right one.",
        lambda got, wanted, _: not is_row(wanted) and 0 <= wanted <= 1 and same(got, 1 - wanted),
    ),
    (
        "percentage",
        "The result is a percentage. Give a number from 0 to 1.",
        lambda got, wanted, _: 0 <= wanted <= 1 and same(got, 100 * wanted),
    ),
    (
        "reversed",
        "The result is in reverse order.",
        lambda got, wanted, _: is_row(got) and same(list(got)[::-1], wanted),
    ),
    (
        "count",
        "The result says how many there are. The question asks for the items themselves.",
        lambda got, wanted, _: is_row(wanted) and same(got, len(wanted)),
    ),
    (
        "disordered",
        "The items are right, but their order is not.",
        lambda got, wanted, _: (
            is_row(wanted) and Counter(map(frozen, got)) == Counter(frozen(wanted))
        ),
    ),
    (
        "kind",
        "The result is not the kind of value that the question asks for.",
        lambda got, wanted, _: got is not None and _kind(got) != _kind(wanted),
    ),
]
