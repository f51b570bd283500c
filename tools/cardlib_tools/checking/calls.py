"""Calling a student's function on one case."""

import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from cardlib_tools import host
from cardlib_tools.checking.recognising import Mistakes, compare, recognise, relations
from cardlib_tools.diagnosis.errors import nothing_returned
from cardlib_tools.diagnosis.survey import Observation, Survey
from cardlib_tools.model.failure import ANSWER, CallResult, Case, CheckFailed, Failure
from cardlib_tools.model.mistakes import CHANGES_INPUT, LEFT_BLANK
from cardlib_tools.model.values import copied, is_row, same, show
from cardlib_tools.model.verdict import Mistake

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


class _Wanted(NamedTuple):
    returns: Any
    leaves: Any
    raises: type[Exception] | None
    may_change: bool


class _Outcome(NamedTuple):
    call: CallResult
    failure: Failure | None = None
    mismatch: tuple[Any, Any] | None = None  # what the answer gave, and what it should have
    error: BaseException | None = None  # that the answer should not have raised

    @property
    def passed(self) -> bool:
        return not self.failure and not self.error


def call(answer: Callable[..., Any], *arguments: Any, in_place: bool = False) -> Any:
    """Call the answer with copies of the arguments, and return its result.

    It fails if the answer prints in place of returning, returns None or changes an argument.
    With in_place=True it returns what the first argument has become.
    """
    require_function(answer)
    copies = [copied(argument) for argument in arguments]
    result = Case(answer, arguments).run(*copies)
    if result.error:
        raise result.error
    failure = _changed_input(result, copies, first_may_change=in_place)
    if in_place:
        failure = failure or _made_new_list(result, copies[0])
    elif not failure and result.value is None:
        failure = nothing_returned(f"{result.case} gave `None`.", result, bool(result.printed))
    if failure:
        raise CheckFailed(failure)
    return copies[0] if in_place else result.value


def expect(
    answer: Callable[..., Any],
    *arguments: Any,
    returns: Any = _NOT_GIVEN,
    leaves: Any = _NOT_GIVEN,
    raises: type[Exception] | None = None,
    mistakes: Mistakes | None = None,
    may_change: bool = False,
) -> None:
    """Check one case: what the answer returns, what it leaves in its first argument, or raises.

    Without `leaves` or `may_change`, the arguments must stay as they were. `mistakes` are matched
    against the result, or against the first argument when it is `leaves` that differs.
    """
    if returns is _NOT_GIVEN and leaves is _NOT_GIVEN and raises is None:
        raise TypeError("expect needs returns=, leaves= or raises=.")
    wanted = _Wanted(returns, leaves, raises, may_change)
    if isinstance(answer, Survey):
        answer.note(_observe(Case(answer.answer, arguments, from_expect=True), wanted, mistakes))
        return
    require_function(answer)
    outcome = _try_case(Case(answer, arguments, from_expect=True), wanted)
    if outcome.error:
        raise outcome.error
    if outcome.failure:
        raise CheckFailed(_with_candidates(outcome.failure, outcome, mistakes))


def require_function(answer: object) -> None:
    if not callable(answer):
        message = f"`{ANSWER}` should be a function, but it is `{show(answer)}`."
        raise CheckFailed(Failure(message, _NOT_FUNCTION))


def _with_candidates(failure: Failure, outcome: _Outcome, mistakes: Mistakes | None) -> Failure:
    if not outcome.mismatch:
        return failure
    got, wanted = outcome.mismatch
    fitting, errors = recognise(mistakes, got)
    related = relations(got, wanted, outcome.call.case.arguments)
    fitting += [mistake for mistake, fits in related.items() if fits]
    return replace(failure, candidates=tuple(m.text for m in fitting), recogniser_errors=errors)


def _observe(case: Case, wanted: _Wanted, mistakes: Mistakes | None) -> Observation:
    outcome = _try_case(case, wanted)
    sizes = [_size(argument) for argument in case.arguments]
    seen = Observation(
        size=(0 in sizes, sum(sizes)),
        passes_now=lambda: _try_case(case, wanted).passed,
        call=outcome.call,
        error=CheckFailed(outcome.failure) if outcome.failure else outcome.error,
    )
    right = [value for value in (wanted.returns, wanted.leaves) if value is not _NOT_GIVEN]
    if outcome.mismatch:
        compare(seen, mistakes, [outcome.mismatch[0]], outcome.mismatch[1], case.arguments)
    elif outcome.passed and right:
        compare(seen, mistakes, right, right[0], case.arguments)
    return seen


def _size(argument: Any) -> int:
    if is_row(argument):
        return len(argument)
    return abs(argument) if type(argument) is int else 1


def _try_case(case: Case, wanted: _Wanted) -> _Outcome:
    returns, leaves, raises, may_change = wanted
    copies = [copied(argument) for argument in case.arguments]
    result = case.run(*copies)
    if result.error:
        if not isinstance(result.error, raises or ()):
            return _Outcome(result, error=result.error)
    elif not may_change and (
        failure := _changed_input(result, copies, first_may_change=leaves is not _NOT_GIVEN)
    ):
        return _Outcome(result, failure)
    elif raises:
        return _Outcome(result, _did_not_raise(result, raises), (result.value, raises))
    if returns is not _NOT_GIVEN and not same(result.value, returns):
        return _Outcome(result, _returned_otherwise(result, returns), (result.value, returns))
    if leaves is not _NOT_GIVEN and not same(left := copies[0], leaves):
        if returns is _NOT_GIVEN and (failure := _made_new_list(result, left)):
            return _Outcome(result, failure)
        return _Outcome(result, _left_otherwise(result, left, leaves), (left, leaves))
    return _Outcome(result)


def _did_not_raise(result: CallResult, raises: type[Exception]) -> Failure:
    message = f"{result.case} should raise {raises.__name__}, but it gave `{show(result.value)}`."
    if isinstance(result.value, Exception):
        return Failure(message, _NOT_RAISED, call=result)
    return Failure(message, _ACCEPTED, vague=True, call=result)


def _returned_otherwise(result: CallResult, wanted: Any) -> Failure:
    case, got = result.case, result.value
    message = _first_difference(f"In what {case} gives,", got, wanted)
    message = message or f"{case} should give `{show(wanted)}`, but yours gave `{show(got)}`."
    if got is None:
        return replace(nothing_returned(message, result, bool(result.printed)), wanted=wanted)
    return Failure(message, LEFT_BLANK if got is ... else None, call=result, wanted=wanted)


def _left_otherwise(result: CallResult, left: Any, wanted: Any) -> Failure:
    subject = f"After {result.case}, the {host.current.collection_name(left)}"
    message = _first_difference(f"{subject} is wrong:", left, wanted)
    message = message or f"{subject} should hold `{show(wanted)}`, but yours holds `{show(left)}`."
    return Failure(message, call=result)


def _first_difference(opening: str, got: Any, wanted: Any) -> str:
    """Of two long rows, only the first place where they part."""
    if not (is_row(got) and is_row(wanted) and max(len(got), len(wanted)) > _LONG):
        return ""
    for at, (yours, right) in enumerate(zip(got, wanted, strict=False)):
        if not same(yours, right):
            return (
                f"{opening} the item at position {at} should be `{show(right)}`, "
                f"but yours is `{show(yours)}`."
            )
    return f"{opening} there should be {len(wanted)} items, but yours has {len(got)}."


def _changed_input(result: CallResult, copies: list[Any], first_may_change: bool) -> Failure | None:
    start = 1 if first_may_change else 0
    for old, new in zip(result.case.arguments[start:], copies[start:], strict=True):
        if new is not old and _changed(old, new):
            message = f"{result.case} changed its input from `{show(old)}` to `{show(new)}`."
            return Failure(message, CHANGES_INPUT, vague=True, call=result)
    return None


def _changed(old: Any, new: Any) -> bool:
    if type(old) is list and len(old) == len(new) and all(map(operator.is_, old, new)):
        return False
    if type(old) in (list, tuple):
        return len(old) != len(new) or any(map(_changed, old, new))
    # A copy of an object without __eq__, such as a game, never equals its original.
    comparable = is_row(old) or any("__eq__" in vars(kind) for kind in type(old).__mro__[:-1])
    return comparable and not same(new, old)


def _made_new_list(result: CallResult, after: Any) -> Failure | None:
    before, got = result.case.arguments[0], result.value
    if got is not None and is_row(got) and same(after, before) and not same(got, before):
        message = f"{result.case} returned `{show(got)}` and left its list as it was."
        return Failure(message, _NOT_IN_PLACE, call=result)
    return None
