"""The one judge. Check cells, hand_in, `cardlib check`, verify, grade and plain pytest end here."""

import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from cardlib._limits import Allowance, Output, run_limited
from cardlib.course._diagnosis.diagnose import attempt, diagnose
from cardlib.course._diagnosis.errors import explain
from cardlib.course._judge import blank
from cardlib.course._judge.forbid import forbidding
from cardlib.course._judge.python_state import repeatable
from cardlib.course._judge.suite import BrokenCheck, Check, with_checks
from cardlib.course._model.catalog import Exercise
from cardlib.course._model.failure import ANSWER, Wrong
from cardlib.course._model.limits import Limits
from cardlib.course._model.mistakes import RUNAWAYS
from cardlib.course._model.values import Namespace
from cardlib.course._model.verdict import ERROR, FAILED, PASSED, Verdict


@dataclass
class Judge:
    """Judges answers as they stand in a namespace."""

    namespace: Namespace
    names: Collection[str] = ()  # of all the notebook's answers
    limits: Limits = Limits()
    diagnosing: bool = True
    # A supervisor hears the seconds allowed before student code runs, and the verdict so far.
    starting: Callable[[float, Verdict | None], object] = lambda seconds, so_far: None

    def verdict(self, exercise: Exercise) -> Verdict:
        try:
            return with_checks(exercise.file, exercise.id, partial(self._verdict, exercise))
        except BrokenCheck as cause:
            told = "The check itself failed, which is not your fault. Tell your instructor"
            return Verdict(exercise.id, ERROR, f"{told}: {cause}")

    def _verdict(self, exercise: Exercise, checks: list[Check]) -> Verdict:
        if not checks:
            raise BrokenCheck("No test belongs to this exercise.")
        if verdict := blank.why_not_check(exercise, self.namespace, self.names):
            return verdict
        options = {key: value for check in checks for key, value in check.options.items()}
        answer, output = self.namespace[exercise.name], Output()
        limited = partial(self._limited, self.limits.check_seconds * options.get("slow", 1), output)

        def retry(stand_in: object) -> BaseException | None:
            return next(filter(None, (check.run(stand_in, self._seeded) for check in checks)), None)

        with forbidding(options.get("forbid", ()), self.namespace) as refuse_alias:
            for check in checks:
                if error := attempt(partial(refuse_alias, answer)) or check.run(answer, limited):
                    break
            else:
                return Verdict(exercise.id, PASSED, credit=1)
            first = explain(error, self.namespace, output.size > 0)
            verdict = _failed(exercise, first, first, output.start)
            if blank.is_starter(answer, exercise, options.get("starter")):
                return blank.untouched(exercise, verdict.message)
            verdict = replace(verdict, credit=first.credit if check is checks[-1] else 0)
            if not self.diagnosing or first.mistake in RUNAWAYS:
                return verdict
            better, printed = [first], output.start
            given = _given_lines(exercise, options)
            search = partial(
                diagnose, error, first, answer, self.namespace, retry, given, better.append
            )
            limited(search, verdict)
        return replace(_failed(exercise, better[-1], first, printed), credit=verdict.credit)

    def _limited(
        self,
        seconds: float,
        output: Output,
        work: Callable[[], object],
        so_far: Verdict | None = None,
    ) -> BaseException | None:
        self.starting(seconds, so_far)
        try:
            with repeatable(self.namespace):
                run_limited(work, Allowance(seconds, self.limits.memory_mb, output))
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and "ipykernel" in sys.modules:
                raise  # the student pressed the stop button
            return error
        return None

    def _seeded(self, work: Callable[[], object]) -> BaseException | None:
        with repeatable(self.namespace):
            return attempt(work)


def _given_lines(exercise: Exercise, options: dict[str, Any]) -> set[str] | None:
    lines = {line.strip() for starter in exercise.starters for line in starter.splitlines()}
    return lines if lines or not options.get("starter") else None


def _failed(exercise: Exercise, wrong: Wrong, first: Wrong, printed: str) -> Verdict:
    unshown = [first.message, *first.guesses, first.mistake.text if first.mistake else ""]
    return Verdict(
        exercise.id,
        FAILED,
        wrong.message.replace(ANSWER, exercise.name),
        wrong.mistake,
        line=wrong.line,
        printed=wrong.case.printed if wrong.case else printed,
        passed_over="\n".join(unshown).replace(ANSWER, exercise.name),
        faults="\n".join(first.faults),
    )
