"""Calling a student's function on one case."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from cardlib import Deck
from cardlib.course._diagnosis.diagnose import attempt
from cardlib.course._diagnosis.survey import Observation, Survey
from cardlib.course._model.failure import ANSWER, Case, Wrong
from cardlib.course._model.mistakes import LEFT_BLANK, PRINTS, RETURNS_NONE
from cardlib.course._model.values import copied, is_row, plain, same, show
from cardlib.course._model.verdict import Mistake
from cardlib.course.checking._recognising import Mistakes, compare, fitting, relations

_CHANGES_INPUT = Mistake(
    "changes-input", "The function changes what it is given. Work on a copy, such as `list(cards)`."
)
_NOT_IN_PLACE = Mistake(
    "not-in-place",
    "The function makes a new list, but it must change the one it is given. "
    "Assign to `items[i]` or `items[:]`, not to the bare name.",
)
_ACCEPTED = Mistake("accepts-bad-input", "Bad input is accepted. It should raise an error.")
_NOT_RAISED = Mistake("returns-error", "The error is returned. Write `raise`, not `return`.")
_NOT_FUNCTION = Mistake("not-function", "The function's name was also used for a variable.")
_NOT_GIVEN: Any = object()
_LONG = 13  # items


def call(answer: Callable[..., Any], *arguments: Any, in_place: bool = False) -> Any:
    """Call the answer with copies of the arguments, and return its result.

    It fails if the answer prints in place of returning, returns None or changes an argument.
    With in_place=True it returns what the first argument has become.
    """
    case, given = Case(answer, arguments), [copied(argument) for argument in arguments]
    got = _run(case, given, may_change=in_place)
    if in_place:
        _refuse_new_list(case, got, given[0])
        return given[0]
    if got is None:
        raise _nothing_returned(f"{case} gave `None`.", case)
    return got


def expect(
    answer: Callable[..., Any],
    *arguments: Any,
    returns: Any = _NOT_GIVEN,
    leaves: Any = _NOT_GIVEN,
    raises: type[Exception] | None = None,
    mistakes: Mistakes | None = None,
) -> None:
    """Check one case: what the answer returns, what it leaves in its first argument, or raises.

    Without `leaves`, the arguments must stay as they were. `mistakes` are matched against the
    result, or against the first argument when it is `leaves` that differs.
    """
    if returns is _NOT_GIVEN and leaves is _NOT_GIVEN and raises is None:
        raise TypeError("expect needs returns=, leaves= or raises=.")
    function = answer.answer if isinstance(answer, Survey) else answer
    one_case = partial(_one_case, function, arguments, returns, leaves, raises)
    if not (error := attempt(one_case)) and not isinstance(answer, Survey):
        return
    if isinstance(error, Wrong) and error.differs:
        got, wanted = error.differs
        error.guesses = [m.text for m in fitting(mistakes, got, faults=error.faults)]
        error.guesses += [m.text for m, fits in relations(got, wanted, arguments).items() if fits]
    if error and not isinstance(answer, Survey):
        vars(error)["from_expect"] = True
        raise error
    sizes = [len(a) if is_row(a) else abs(a) if type(a) is int else 1 for a in arguments]
    seen = Observation((sizes[:1] == [0], sum(sizes)), one_case, error)
    if isinstance(error, Wrong) and error.differs:
        compare(seen, mistakes, [got], wanted, arguments)
    elif not error and (right := [v for v in (returns, leaves) if v is not _NOT_GIVEN]):
        compare(seen, mistakes, right, right[0], arguments)
    answer.note(seen)  # type: ignore[attr-defined]


def _one_case(
    answer: Any, arguments: tuple[Any, ...], returns: Any, leaves: Any, raises: Any
) -> None:
    case, given = Case(answer, arguments), [copied(argument) for argument in arguments]
    try:
        got = _run(case, given, may_change=leaves is not _NOT_GIVEN)
    except raises or ():  # noqa: B030
        got = None
    else:
        if raises:
            told = f"{case} should raise {raises.__name__}, but it gave `{show(got)}`."
            mistake = _NOT_RAISED if isinstance(got, Exception) else _ACCEPTED
            raise _differing(
                Wrong(told, mistake, vague=mistake is _ACCEPTED, case=case), got, raises
            )
    if returns is not _NOT_GIVEN and not same(got, returns):
        told = f"{case} should give `{show(returns)}`, but yours gave `{show(got)}`."
        told = _where_they_differ(f"In what {case} gives,", got, returns) or told
        wrong = Wrong(told, LEFT_BLANK if got is ... else None, case=case)
        raise _differing(_nothing_returned(told, case) if got is None else wrong, got, returns)
    if leaves is not _NOT_GIVEN and not same(first := given[0], leaves):
        if returns is _NOT_GIVEN:
            _refuse_new_list(case, got, first)
        start = f"After {case}, the {'deck' if isinstance(first, Deck) else 'list'}"
        told = f"{start} should hold `{show(leaves)}`, but yours holds `{show(first)}`."
        told = _where_they_differ(f"{start} is wrong:", first, leaves) or told
        raise _differing(Wrong(told, case=case), first, leaves)


def _differing(wrong: Wrong, got: Any, wanted: Any) -> Wrong:
    wrong.differs = got, wanted
    return wrong


def _where_they_differ(start: str, got: Any, wanted: Any) -> str:
    """Of two long rows, only the first place where they part."""
    if not (is_row(got) and is_row(wanted) and max(len(got), len(wanted)) > _LONG):
        return ""
    for at, (yours, right) in enumerate(zip(got, wanted, strict=False)):
        if not same(yours, right):
            both = f"should be `{show(right)}`, but yours is `{show(yours)}`"
            return f"{start} the item at position {at} {both}."
    return f"{start} there should be {len(wanted)} items, but yours has {len(got)}."


def require_function(answer: object) -> None:
    if not callable(answer):
        raise Wrong(f"`{ANSWER}` should be a function, but it is `{show(answer)}`.", _NOT_FUNCTION)


def _run(case: Case, given: list[Any], may_change: bool) -> Any:
    """Only the first argument may_change."""
    require_function(case.answer)
    got = plain(case.run(*given))
    for old, new in zip(case.arguments[may_change:], given[may_change:], strict=True):
        if new is not old and _changed(old, new):
            told = f"{case} changed its input from `{show(old)}` to `{show(new)}`."
            raise Wrong(told, _CHANGES_INPUT, vague=True, case=case)
    return got


def _changed(old: Any, new: Any) -> bool:
    if type(old) is list and len(old) == len(new) and all(map(operator.is_, old, new)):
        return False
    if type(old) in (list, tuple):
        return len(old) != len(new) or any(map(_changed, old, new))
    # A copy of an object without __eq__, such as a game, never equals its original.
    comparable = is_row(old) or any("__eq__" in vars(kind) for kind in type(old).__mro__[:-1])
    return comparable and not same(new, old)


def _nothing_returned(told: str, case: Case) -> Wrong:
    return Wrong(told, PRINTS if case.printed else RETURNS_NONE, vague=not case.printed, case=case)


def _refuse_new_list(case: Case, got: Any, after: Any) -> None:
    before = case.arguments[0]
    if got is not None and is_row(got) and same(after, before) and not same(got, before):
        told = f"{case} returned `{show(got)}` and left its list as it was."
        raise Wrong(told, _NOT_IN_PLACE, case=case)
