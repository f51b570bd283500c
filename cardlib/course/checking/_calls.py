"""Calling a student's function, and recognising the slips that any function can have."""

import operator
import sys
from collections.abc import Callable, Mapping
from typing import Any

from cardlib import Deck
from cardlib.course._model.failure import ANSWER, Case, Wrong
from cardlib.course._model.mistakes import LEFT_BLANK, PRINTS, RETURNS_NONE
from cardlib.course._model.values import copied, is_row, plain, same, show
from cardlib.course._model.verdict import Mistake

# Each sentence, with the result that this mistake gives, or a function that recognises it.
Mistakes = Mapping[str, Any]

_CHANGES_INPUT = Mistake(
    "changes-input", "The function changes what it is given. Work on a copy, such as `list(cards)`."
)
_NOT_IN_PLACE = Mistake(
    "not-in-place",
    "The function makes a new list, but it must change the one it is given. "
    "Assign to `items[i]` or `items[:]`, not to the bare name.",
)
_UNCHANGED = Mistake(
    "unchanged", "What the function was given is left as it was, but it should change."
)
_ACCEPTED = Mistake("accepts-bad-input", "Bad input is accepted. It should raise an error.")
_NOT_RAISED = Mistake("returns-error", "The error is returned. Write `raise`, not `return`.")
_NOT_FUNCTION = Mistake("not-function", "The function's name was also used for a variable.")
_NOT_GIVEN: Any = object()


def call(answer: Callable[..., Any], *arguments: Any, in_place: bool = False) -> Any:
    """Call the answer with copies of the arguments, and return its result.

    It fails if the answer prints in place of returning, returns None or changes an argument.
    With in_place=True it returns what the first argument has become.
    """
    case, given = Case(answer, arguments), [copied(argument) for argument in arguments]
    got, printed = _run(case, given, may_change=in_place)
    if in_place:
        _refuse_new_list(case, got, given[0])
        return given[0]
    if got is None:
        raise Wrong(f"{case} gave `None`.", PRINTS if printed else RETURNS_NONE)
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
    case, given = Case(answer, arguments), [copied(argument) for argument in arguments]
    try:
        got, printed = _run(case, given, may_change=leaves is not _NOT_GIVEN)
    except raises or ():  # noqa: B030
        got, printed = None, False
    else:
        if raises:
            mistake = _NOT_RAISED if isinstance(got, Exception) else named(mistakes, got)
            told = f"{case} should raise {raises.__name__}, but it gave `{show(got)}`."
            raise Wrong(told, mistake or _ACCEPTED)
    if returns is not _NOT_GIVEN and not same(got, returns):
        mistake = PRINTS if got is None and printed else named(mistakes, got)
        told = f"{case} should give `{show(returns)}`, but yours gave `{show(got)}`."
        raise Wrong(told, mistake or _usual_slip(got, returns))
    if leaves is not _NOT_GIVEN and not same(first := given[0], leaves):
        if returns is _NOT_GIVEN:
            _refuse_new_list(case, got, first)
        raise Wrong(
            f"After {case}, the {'deck' if isinstance(first, Deck) else 'list'} should hold "
            f"`{show(leaves)}`, but yours holds `{show(first)}`.",
            named(mistakes, first) or (_UNCHANGED if same(first, arguments[0]) else None),
        )


def named(
    mistakes: Mistakes | None, got: Any, equal: Callable[[Any, Any], bool] = same
) -> Mistake | None:
    """The first mistake that explains this result."""
    for sentence, sign in (mistakes or {}).items():
        try:
            if sign(got) if callable(sign) else equal(got, sign):
                return Mistake.read(sentence)
        except Exception:
            continue  # a recogniser need not cope with every wrong kind of result
    return None


def require_function(answer: object) -> None:
    if not callable(answer):
        raise Wrong(f"`{ANSWER}` should be a function, but it is `{show(answer)}`.", _NOT_FUNCTION)


def printed_so_far() -> int:
    return int(getattr(sys.stdout, "size", 0))  # the limiter's stream counts


def _run(case: Case, given: list[Any], may_change: bool) -> tuple[Any, bool]:
    """Return the result, and whether anything was printed. The first argument may_change."""
    require_function(case.answer)
    before = printed_so_far()
    try:
        got = plain(case.answer(*given))
    except BaseException as error:
        vars(error).setdefault("case", case)
        raise
    for old, new in zip(case.arguments[may_change:], given[may_change:], strict=True):
        if new is not old and _changed(old, new):
            told = f"{case} changed its input from `{show(old)}` to `{show(new)}`."
            raise Wrong(told, _CHANGES_INPUT)
    return got, printed_so_far() > before


def _changed(old: Any, new: Any) -> bool:
    if type(old) is list and len(old) == len(new) and all(map(operator.is_, old, new)):
        return False
    if type(old) in (list, tuple):
        return len(old) != len(new) or any(map(_changed, old, new))
    # A copy of an object without __eq__, such as a game, never equals its original.
    comparable = is_row(old) or any("__eq__" in vars(kind) for kind in type(old).__mro__[:-1])
    return comparable and not same(new, old)


def _refuse_new_list(case: Case, got: Any, after: Any) -> None:
    before = case.arguments[0]
    if got is not None and is_row(got) and same(after, before) and not same(got, before):
        raise Wrong(f"{case} returned `{show(got)}` and left its list as it was.", _NOT_IN_PLACE)


def _usual_slip(got: Any, wanted: Any) -> Mistake | None:
    if got is None or got is ...:
        return RETURNS_NONE if got is None else LEFT_BLANK
    if isinstance(got, str) and not isinstance(wanted, str):
        return Mistake(
            "text", "The result is text. Return the value itself, without quotes or `str`."
        )
    if is_row(got) and len(got) == 1 and same(got[0], wanted):
        return Mistake("wrapped", "The result is right, but it is wrapped in an extra list.")
    if type(got) is type(wanted) is int and abs(got - wanted) == 1:
        return Mistake("result-off-by-one", "The result is off by one.")
    if is_row(got) and is_row(wanted) and same(list(got)[::-1], wanted):
        return Mistake("reversed", "The result is in reverse order.")
    return None
