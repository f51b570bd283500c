"""The one judge. Check cells, hand_in, `cardlib check`, verify, grade and plain pytest end here."""

import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from cardlib._limits import Allowance, Output, run_limited
from cardlib.course._diagnosis.diagnose import attempt, diagnose
from cardlib.course._diagnosis.errors import explain
from cardlib.course._judge import blank
from cardlib.course._judge.forbid import forbidding
from cardlib.course._judge.python_state import repeatable
from cardlib.course._judge.suite import BrokenCheck, Check, Given, with_checks
from cardlib.course._model import personal
from cardlib.course._model.catalog import Exercise
from cardlib.course._model.failure import ANSWER, Wrong
from cardlib.course._model.files import CourseError
from cardlib.course._model.limits import Limits
from cardlib.course._model.mistakes import NO_ID, RUNAWAYS
from cardlib.course._model.values import Namespace, copied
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
            # Hidden checks keep what the open ones forbid, allow and deal.
            inherited = _options(exercise.open_file, exercise.id) if exercise.open_file else {}
            judging = partial(self._verdict, exercise, inherited)
            verdict = with_checks(exercise.file, exercise.id, judging)
        except BrokenCheck as cause:
            told = "The check itself failed, which is not your fault. Tell your instructor"
            return Verdict(exercise.id, ERROR, f"{told}: {cause}")
        more_to_come = exercise.hidden and not exercise.open_file and verdict.credit > 0
        return replace(verdict, student=self.student(exercise), provisional=more_to_come)

    def student(self, exercise: Exercise) -> str:
        """Whose variant of a personal question this is."""
        typed = exercise.student or self.namespace.get(personal.STUDENT_ID)
        return personal.plain_id(typed) if exercise.personal else ""

    def dealt(self, exercise: Exercise) -> object:
        try:
            return self._deal(exercise, _options(exercise.file, exercise.id))
        except BrokenCheck as cause:
            raise CourseError(f"This is not your fault. Tell your instructor: {cause}") from None

    def _deal(self, exercise: Exercise, options: dict[str, Any]) -> object:
        if not (student := self.student(exercise)):
            return None
        try:
            return options["deal"](Random(personal.seed(exercise.term, exercise.id, student)))
        except Exception as error:
            raise BrokenCheck(f"Dealing raised {type(error).__name__}: {error}") from None

    def _verdict(
        self, exercise: Exercise, inherited: dict[str, Any], checks: list[Check]
    ) -> Verdict:
        if not checks:
            raise BrokenCheck("No test belongs to this exercise.")
        if verdict := blank.why_not_check(exercise, self.namespace, self.names):
            return verdict
        if exercise.personal and not self.student(exercise):
            return Verdict(exercise.id, FAILED, "This question is dealt to each student.", NO_ID)
        options = inherited | _merged(checks)
        dealt = self._deal(exercise, options)
        answer, output = self.namespace[exercise.name], Output()
        limited = partial(self._limited, self.limits.check_seconds * options.get("slow", 1), output)

        def retry(stand_in: object) -> BaseException | None:
            errors = (check.run(Given(stand_in, copied(dealt)), self._seeded) for check in checks)
            return next(filter(None, errors), None)

        with forbidding(options.get("forbid", ()), self.namespace) as refuse_alias:
            for check in checks:
                error = attempt(partial(refuse_alias, answer))
                if error := error or check.run(Given(answer, copied(dealt)), limited):
                    break
            else:
                return Verdict(exercise.id, PASSED, credit=1)
            first = explain(error, self.namespace, output.size > 0)
            verdict = _failed(exercise, first, first, output.start)
            if blank.is_starter(answer, exercise, options.get("starter")):
                return blank.untouched(exercise, verdict.message)
            says = " ".join((check.docstring or "").split()) if exercise.open_file else ""
            kept: dict[str, Any] = {"credit": first.credit * (check is checks[-1]), "note": says}
            verdict = replace(verdict, **kept)
            if not self.diagnosing or first.mistake in RUNAWAYS:
                return verdict
            better, printed = [first], output.start
            given = _given_lines(exercise, options)
            search = partial(
                diagnose, error, first, answer, self.namespace, retry, given, better.append
            )
            limited(search, verdict)
        return replace(_failed(exercise, better[-1], first, printed), **kept)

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


def _options(file: Path, id: str) -> dict[str, Any]:
    return with_checks(file, id, _merged)


def _merged(checks: list[Check]) -> dict[str, Any]:
    return {key: value for check in checks for key, value in check.options.items()}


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
