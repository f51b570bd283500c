"""Adding to a failure what a trace of its run shows: steps, values and signs of a mistake."""

import ast
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from itertools import chain

from cardlib_tools.diagnosis import evidence, signs
from cardlib_tools.diagnosis.functions import StudentFunction
from cardlib_tools.diagnosis.inputs import ignored_parameter, only_failing_kind
from cardlib_tools.diagnosis.rerun import quote_line, run_again, trace_call
from cardlib_tools.diagnosis.snapshot import Snapshot
from cardlib_tools.diagnosis.survey import Survey
from cardlib_tools.model.failure import CallResult, Failure
from cardlib_tools.model.mistakes import CHANGES_INPUT, NONES, RUNAWAYS
from cardlib_tools.model.values import Namespace
from cardlib_tools.step_table import steps_of
from cardlib_tools.tracing import TooLong, Trace, statements

_MOST_CASES, _MOST_LINES = 60, 1000  # to learn which lines never run


@dataclass
class Explainer:
    survey: Survey
    namespace: Namespace
    snapshot: Snapshot
    given_lines: Collection[str] | None
    _traces: list[tuple[CallResult, Trace | None]] = field(default_factory=list)

    def add_evidence(self, failure: Failure) -> Failure:
        facts, trace = [], self._trace(failure)
        if trace and failure.call:
            facts = self._facts(failure, failure.call, trace)
            failure = replace(failure, steps=steps_of(trace))
        if name := ignored_parameter(self.survey):
            facts.append(f"It never uses `{name}`, but the right result depends on it.")
        elif kind := only_failing_kind(self.survey):
            facts.append(
                f"Of the {len(self.survey.cases)} cases tried, it fails only when {kind.clause}."
            )
        return replace(failure, evidence=(*facts, *failure.evidence))

    def blame_sign(self, failure: Failure) -> Failure | None:
        trace = self._trace(failure)
        if not trace or isinstance(trace.error, TooLong):
            return None
        found = signs.find_in_run(trace, failure.mistake in NONES, failure.wanted)
        for sign in chain(found, signs.find_in_all_runs(trace, self._trace_all_cases())):
            if sign.event.source not in (self.given_lines or ()):
                line = quote_line(sign.event)
                return replace(failure, mistake=sign.mistake, line=line, evidence=sign.evidence)
        return None

    def unreached_return_test(self, failure: Failure) -> Callable[[StudentFunction, int], bool]:
        """Return a function that says whether a line is a `return` that the run never reached."""
        trace = self._trace(failure)
        if not trace or isinstance(trace.error, TooLong):
            return lambda function, number: False
        ran = {event.statement for event in trace.lines()}

        def is_unreached_return(function: StudentFunction, number: int) -> bool:
            found = statements(function.function.__code__).get(number)
            return isinstance(found, ast.Return) and found not in ran

        return is_unreached_return

    def fails_only_at_an_edge(self) -> bool:
        kind = only_failing_kind(self.survey)
        return bool(kind and kind.is_edge)

    def is_wrong_kind(self, failure: Failure) -> bool:
        call = failure.call
        return bool(
            call and (call.error or evidence.describe_wrong_type(call.value, failure.wanted))
        )

    def _facts(self, failure: Failure, call: CallResult, trace: Trace) -> list[str]:
        if isinstance(trace.error, TooLong):
            ran_away = failure.mistake in RUNAWAYS or isinstance(call.error, RecursionError)
            return evidence.describe_runaway(trace) if ran_away else []
        if trace.error:
            return evidence.describe_error(trace, self.namespace)
        if failure.mistake == CHANGES_INPUT:
            return evidence.describe_changed_input(trace)
        kind = evidence.describe_wrong_type(trace.value, failure.wanted)
        is_named = failure.line or (failure.mistake and not failure.vague)
        # In a repair exercise, finding the line is the student's job.
        is_own_code = self.given_lines is not None and not self.given_lines
        if failure.wanted is not None and is_own_code and not is_named:
            source = evidence.describe_result(trace, failure.wanted)
            return kind + source[:1] if kind else source
        return kind

    def _trace(self, failure: Failure) -> Trace | None:
        call = failure.call
        if not call or call.case.label:
            return None
        for known, trace in self._traces:
            if known is call:
                return trace
        self.snapshot.restore()
        self._traces.append((call, trace_call(call, self.namespace)))
        return self._traces[-1][1]

    def _trace_all_cases(self) -> list[Trace]:
        """Return a trace of each case, without values, or [] if there are too many cases."""
        if len(self.survey.cases) > _MOST_CASES:
            return []
        cases = [case.call.case for case in self.survey.cases]
        with self.snapshot.restored():
            return [run_again(case, self.namespace, _MOST_LINES, None) for case in cases]
