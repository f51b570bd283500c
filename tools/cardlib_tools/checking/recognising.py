"""Holding a result against the mistakes that an author knows, and those that any function has."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

from cardlib_tools.diagnosis.survey import Observation
from cardlib_tools.model.failure import Failure
from cardlib_tools.model.mistakes import OTHER_KIND
from cardlib_tools.model.values import frozen, is_row, same
from cardlib_tools.model.verdict import Mistake

# Each sentence, with the result that this mistake gives, or a function that recognises it.
Mistakes = Mapping[str, Any]
Equal = Callable[[Any, Any], bool]


def recognise(
    mistakes: Mistakes | None, got: Any, equal: Equal = same
) -> tuple[list[Mistake], tuple[str, ...]]:
    """The mistakes that fit this result, and a line for each recogniser that raises."""
    fitting, errors = [], []
    for sentence, known in (mistakes or {}).items():
        try:
            if (known(got) if callable(known) else equal(got, known)) and sentence:
                fitting.append(Mistake.of(sentence))
        except Exception as error:
            if callable(known):
                errors.append(f"The recogniser of {sentence!r} raises {type(error).__name__}.")
    return fitting, tuple(errors)


def recognised(
    failure: Failure, mistakes: Mistakes | None, got: Any, equal: Equal = same
) -> Failure:
    """For a prediction, a table of chances or a worth, where one match is evidence enough."""
    fitting, errors = recognise(mistakes, got, equal)
    if fitting:
        return replace(failure, mistake=fitting[0], vague=False)
    return replace(failure, recogniser_errors=errors)


def compare(
    seen: Observation, mistakes: Mistakes | None, results: list[Any], wanted: Any, given: Any
) -> None:
    """Fill in what each mistake says of a case. Any one of the results may fit."""
    fitting = {mistake for got in results for mistake in recognise(mistakes, got)[0]}
    for sentence, known in (mistakes or {}).items():
        mistake = Mistake.of(sentence)
        (seen.recognisers if callable(known) else seen.versions)[mistake] = mistake in fitting
    seen.fits_anything = set(recognise(mistakes, object())[0])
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
    if is_row(value):
        return "row"
    if isinstance(value, set):
        return "set"
    return "number" if isinstance(value, Real) else "other"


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
            is_row(wanted) and is_row(got) and Counter(map(frozen, got)) == Counter(frozen(wanted))
        ),
    ),
    (
        OTHER_KIND.id,
        OTHER_KIND.text,
        lambda got, wanted, _: (
            got is not None
            and _kind(got) != _kind(wanted)
            and (_kind(got), _kind(wanted)) != ("row", "set")
        ),
    ),
]
