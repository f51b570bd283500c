"""The one judge. Check cells, hand_in, `cardlib check`, verify, grade and plain pytest end here."""

import inspect
import sys
import traceback
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from cardlib_tools.courses.catalog import Exercise
from cardlib_tools.diagnosis import diagnose
from cardlib_tools.diagnosis.errors import explain
from cardlib_tools.diagnosis.snapshot import CannotRestore
from cardlib_tools.files import CourseError
from cardlib_tools.judge import blank
from cardlib_tools.judge.checks import BrokenCheck, Check, Given
from cardlib_tools.judge.forbid import forbidding
from cardlib_tools.judge.suite import our_version, with_checks
from cardlib_tools.limits import Allowance, Limits, Output, run_limited
from cardlib_tools.model import personal
from cardlib_tools.model.failure import ANSWER, Failure, attempt, logging_calls
from cardlib_tools.model.values import Namespace, copied, show
from cardlib_tools.model.verdict import ERROR, FAILED, PASSED, Verdict
from cardlib_tools.patching import repeatable

Options = dict[str, Any]  # of an exercise's @exercise marks


@dataclass
class Judge:
    """Judges answers as they stand in a namespace."""

    namespace: Namespace
    names: Collection[str] = ()  # of all the notebook's answers
    limits: Limits = Limits()
    diagnosing: bool = True  # this changes only a verdict's words, and leaves no trace
    announce: Callable[[float], object] = lambda seconds: None  # before student code runs

    def verdict(self, exercise: Exercise) -> Verdict:
        try:
            # Hidden checks keep what the open ones forbid, allow and deal.
            inherited = options_of(exercise.open_file, exercise.id) if exercise.open_file else {}
            judging = partial(self._verdict, exercise, inherited)
            verdict = with_checks(exercise.file, exercise.id, judging)
        except BrokenCheck as error:
            told = "The check itself failed, which is not your fault. Tell your instructor"
            return Verdict(exercise.id, ERROR, f"{told}: {error}")
        more_to_come = exercise.hidden and not exercise.open_file and verdict.credit > 0
        return replace(verdict, student=self.student(exercise), provisional=more_to_come)

    def student(self, exercise: Exercise) -> str:
        """Whose variant of a personal question this is."""
        typed = exercise.student or self.namespace.get(personal.STUDENT_ID)
        return personal.plain_id(typed) if exercise.personal else ""

    def dealt(self, exercise: Exercise) -> object:
        try:
            return self._deal(exercise, options_of(exercise.file, exercise.id))
        except BrokenCheck as error:
            raise CourseError(f"This is not your fault. Tell your instructor: {error}") from None

    def version_to_use(self, exercise: Exercise, verdict: Verdict) -> object:
        """The student's answer if it passed, and otherwise the one in the check file."""
        if verdict.status == PASSED:
            return self.namespace[exercise.name]
        try:
            return our_version(exercise.file, exercise.name)
        except BrokenCheck as error:
            raise CourseError(f"This is not your fault. Tell your instructor: {error}") from None

    def _deal(self, exercise: Exercise, options: Options) -> object:
        if not (student := self.student(exercise)):
            return None
        try:
            return options["deal"](Random(personal.seed(exercise.term, exercise.id, student)))
        except Exception as error:
            raise BrokenCheck(f"Dealing raised {type(error).__name__}: {error}") from None

    def _verdict(self, exercise: Exercise, inherited: Options, checks: list[Check]) -> Verdict:
        if not checks:
            raise BrokenCheck("No test belongs to this exercise.")
        options = inherited | _merged(checks)
        dealt = self._deal(exercise, options)
        verdict = blank.why_not_check(exercise, self.namespace, self.names)
        if not verdict and exercise.personal and not self.student(exercise):
            verdict = blank.without_id(exercise)
        if not verdict:
            given = Given(self.namespace[exercise.name], dealt)
            verdict = self._checked(exercise, options, checks, given)
        return replace(verdict, dealt=_as_text(dealt))

    def _checked(
        self, exercise: Exercise, options: Options, checks: list[Check], given: Given
    ) -> Verdict:
        with forbidding(options.get("forbid", ()), self.namespace) as refuse_alias:
            output = Output()
            limited = partial(self._limited, options, output)
            for check in checks:
                with logging_calls() as log:
                    error = attempt(partial(refuse_alias, given.answer))
                    error = error or check.run(Given(given.answer, copied(given.dealt)), limited)
                if error:
                    _require_sound_check(error, exercise.file)
                    break
            else:
                return Verdict(exercise.id, PASSED, credit=1)
            first = explain(error, self.namespace, log.last, output.size > 0)
            verdict = _failed(exercise, first, first, output.start)
            if blank.is_starter(given.answer, exercise, options.get("starter")):
                return blank.untouched(exercise, verdict.message)
            undiagnosed = diagnose.could_say_more(first, given.answer)
            if undiagnosed and self.diagnosing:
                best = self._diagnose(exercise, options, checks, given, first)
                verdict, undiagnosed = _failed(exercise, best, first, output.start), False
        return replace(
            verdict,
            credit=first.credit if check is checks[-1] else 0,
            note=" ".join((check.docstring or "").split()) if exercise.open_file else "",
            undiagnosed=undiagnosed,
        )

    def _diagnose(
        self,
        exercise: Exercise,
        options: Options,
        checks: list[Check],
        given: Given,
        first: Failure,
    ) -> Failure:
        def run_checks(answer: object) -> BaseException | None:
            errors = (c.run(Given(answer, copied(given.dealt)), self._seeded) for c in checks)
            return next(filter(None, errors), None)

        def gather() -> None:
            for explanation in diagnosis.explanations(first):
                explanations.append(explanation)  # one by one, as time may run out

        lines, explanations = _given_lines(exercise, options), [first]
        if blamed := diagnose.with_slip_in_class(first, given.answer, self.namespace, lines):
            return blamed
        try:
            snapshot = diagnose.take_snapshot(given.answer, self.namespace)
        except CannotRestore:
            return first
        diagnosis = diagnose.Diagnosis(given.answer, self.namespace, snapshot, run_checks, lines)
        with snapshot.restored():  # outside the limit, whose stop can land in the midst of one
            self._limited(options, Output(), gather)
        return explanations[-1]

    def _limited(
        self, options: Options, output: Output, work: Callable[[], object]
    ) -> BaseException | None:
        seconds = self.limits.check_seconds * options.get("slow", 1)
        self.announce(seconds)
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


def _require_sound_check(error: BaseException, file: Path) -> None:
    """No answer can be the cause of a name that is missing from the check's own file."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if type(error) is NameError and frames and frames[-1].f_code.co_filename == str(file):
        raise BrokenCheck(f"NameError: {error}")


def _as_text(dealt: object) -> str:
    with suppress(OSError):
        if inspect.isfunction(dealt):
            return inspect.getsource(dealt)
    return "" if dealt is None else show(dealt)


def options_of(file: Path, id: str) -> Options:
    return with_checks(file, id, _merged)


def _merged(checks: list[Check]) -> Options:
    return {key: value for check in checks for key, value in check.options.items()}


def _given_lines(exercise: Exercise, options: Options) -> set[str] | None:
    lines = {line.strip() for starter in exercise.starters for line in starter.splitlines()}
    return lines if lines or not options.get("starter") else None


def _failed(exercise: Exercise, best: Failure, first: Failure, printed: str) -> Verdict:
    unshown = [first.message, *first.candidates, first.mistake.text if first.mistake else ""]
    return Verdict(
        exercise.id,
        FAILED,
        "\n".join([best.message, *best.evidence]).replace(ANSWER, exercise.name),
        best.mistake,
        line=best.line,
        steps=() if exercise.open_file else best.steps,
        printed=best.call.printed if best.call else printed,
        passed_over="\n".join(unshown).replace(ANSWER, exercise.name),
        recogniser_errors="\n".join(first.recogniser_errors),
    )
