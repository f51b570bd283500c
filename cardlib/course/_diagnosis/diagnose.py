"""Weighing the evidence on a failed answer. A wrong diagnosis is worse than none.

In order of trust: the answer is a known wrong version; one small repair mends it; the author's
recogniser fits every failing case; the error, or the shape of the result, speaks for itself.
"""

from collections.abc import Callable, Collection
from dataclasses import replace

from cardlib._limits import OutOfMemory, OutOfTime
from cardlib.course._diagnosis.code import written
from cardlib.course._diagnosis.errors import explain
from cardlib.course._diagnosis.survey import Observation, Survey
from cardlib.course._model.failure import Wrong
from cardlib.course._model.mistakes import NONES
from cardlib.course._model.values import Namespace

Retry = Callable[[object], BaseException | None]  # runs the whole check on an answer


def attempt(work: Callable[[], object]) -> BaseException | None:
    """What the work raises. Only the end of all our time goes further."""
    try:
        work()
    except (OutOfTime, OutOfMemory, KeyboardInterrupt):
        raise
    except BaseException as error:
        return error
    return None


def diagnose(
    error: BaseException,
    wrong: Wrong,
    answer: object,
    namespace: Namespace,
    retry: Retry,
    given_lines: Collection[str] | None,
    found: Callable[[Wrong], object],
) -> None:
    """Pass each better account to `found`, so that running out of time loses little.

    `given_lines` are those of a repair's starter, or None if it has one that we cannot see.
    """
    survey = Survey(answer)

    def showing(case: Observation) -> Wrong:
        return explain(case.error or error, namespace)

    if vars(error).get("from_expect") and callable(answer):
        retry(survey)
    if survey.failures():
        if version := survey.explanation("versions"):
            found(replace(showing(version[1]), mistake=version[0]))
            return
        found(wrong := showing(survey.failures()[0]))
    if wrong.mistake and not wrong.vague:
        return
    recognised = survey.explanation("signs")
    if sign := recognised or survey.explanation("relations"):
        found(replace(showing(sign[1]), mistake=sign[0]))
    if not (functions := written(answer, namespace)):
        return
    if isinstance(error.__cause__, AssertionError):
        from cardlib.course._diagnosis.asserts import both_sides

        sides, mistake = both_sides(functions, lambda: retry(answer))
        found(
            wrong := replace(wrong, message=wrong.message + sides, mistake=mistake or wrong.mistake)
        )
        if mistake:
            return
    if given_lines is not None:
        from cardlib.course._diagnosis.repair import find_slip
        from cardlib.course._diagnosis.slips import plausible

        met_none = any(showing(case).mistake in NONES for case in survey.failures()[:40])
        met_none |= wrong.mistake in NONES
        cases = [*survey.failures(), *(case for case in survey.cases if not case.error)][:40]
        slip = find_slip(
            functions,
            lambda: not any(attempt(case.again) for case in cases),
            lambda: not retry(answer),
            given_lines,
            plausible(bool(recognised), met_none),
        )
        if slip and (slip[1] or not (sign or wrong.mistake)):
            found(replace(wrong, mistake=slip[0], line=slip[1]))
