"""The one judge. Check cells, hand_in, `cardlib check`, verify, grade and plain pytest end here."""

import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from cardlib._limits import Allowance, Output, run_limited
from cardlib.course._diagnosis.errors import explain
from cardlib.course._judge import blank
from cardlib.course._judge.forbid import forbidding
from cardlib.course._judge.python_state import repeatable
from cardlib.course._judge.suite import BrokenCheck, Check, with_checks
from cardlib.course._model.catalog import Exercise
from cardlib.course._model.failure import ANSWER
from cardlib.course._model.limits import Limits
from cardlib.course._model.values import Namespace
from cardlib.course._model.verdict import ERROR, FAILED, PASSED, Verdict


@dataclass
class Judge:
    """Judges answers as they stand in a namespace."""

    namespace: Namespace
    names: Collection[str] = ()  # of all the notebook's answers
    limits: Limits = Limits()
    starting: Callable[[float], object] = lambda seconds: None  # told before student code runs

    def verdict(self, exercise: Exercise) -> Verdict:
        try:
            return with_checks(exercise.file, exercise.id, lambda all: self._verdict(exercise, all))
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
        seconds = self.limits.check_seconds * options.get("slow", 1)

        def guard(test: Callable[[], object]) -> BaseException | None:
            def work() -> None:
                refuse_alias(answer)
                test()

            self.starting(seconds)
            try:
                with repeatable(self.namespace):
                    run_limited(work, Allowance(seconds, self.limits.memory_mb, output))
            except BaseException as error:
                return error
            return None

        with forbidding(options.get("forbid", ()), self.namespace) as refuse_alias:
            for check in checks:
                if error := check.run(answer, guard):
                    break
            else:
                return Verdict(exercise.id, PASSED, credit=1)
        if isinstance(error, KeyboardInterrupt) and "ipykernel" in sys.modules:
            raise error  # the student pressed the stop button
        wrong = explain(error, self.namespace, output.size > 0)
        message = wrong.message.replace(ANSWER, exercise.name)
        verdict = Verdict(exercise.id, FAILED, message, wrong.mistake)
        if blank.is_starter(answer, exercise, options.get("starter")):
            return blank.untouched(exercise, message)
        return replace(verdict, credit=wrong.credit) if check is checks[-1] else verdict
