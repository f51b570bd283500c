"""Choosing the mistake to name for a failed answer. A false diagnosis is worse than none.

The evidence, strongest first: the answer matches a known wrong version; one small mutation repairs
it; the author's recogniser fits every failing case; the run, the error or the result shows a cause.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from cardlib_tools.diagnosis.errors import explain
from cardlib_tools.diagnosis.functions import StudentFunction, names_within, student_functions
from cardlib_tools.diagnosis.snapshot import Snapshot
from cardlib_tools.diagnosis.survey import Observation, Survey
from cardlib_tools.model.failure import Failure
from cardlib_tools.model.mistakes import NONES, RUNAWAYS
from cardlib_tools.model.values import Namespace

# Modules that only a failed answer needs are imported late, to keep passing checks fast.
if TYPE_CHECKING:
    from cardlib_tools.diagnosis.explainer import Explainer
    from cardlib_tools.diagnosis.repair.search import Repair

_MAX_QUICK_CASES = 40
_ENOUGH_FAILURES = 3
_ENOUGH_YES_OR_NO = 12  # cases; a guess passes that many once in 4,096 tries


def could_say_more(failure: Failure, answer: object) -> bool:
    if not callable(answer):
        return False
    if isinstance(answer, type) or (failure.call and not failure.call.case.label):
        return True
    return failure.mistake not in RUNAWAYS and (failure.vague or not failure.mistake)


def with_slip_in_class(
    failure: Failure, answer: object, namespace: Namespace, given_lines: Collection[str] | None
) -> Failure | None:
    """Return the failure with a mistake from the student's own lines of a class, or None."""
    from cardlib_tools.diagnosis.classes import slips_in_class

    for slip in slips_in_class(answer, namespace):
        if given_lines is not None and slip.source not in given_lines:
            line = f"Line {slip.line_number}: `{slip.source[:200]}`"
            return replace(failure, mistake=slip.mistake, line=line, vague=False)
    return None


def _has_few_cases(failure: Failure, survey: Survey) -> bool:
    """Return whether there are so few cases that a mutation could pass them by luck."""
    if type(failure.wanted) is bool and 0 < len(survey.cases) < _ENOUGH_YES_OR_NO:
        return True
    # An IndexError, or a search that finds nothing, is further evidence of a wrong position.
    if failure.mistake in NONES or (failure.call and isinstance(failure.call.error, IndexError)):
        return False
    failing = {str(case.call.case) for case in survey.failures()[:_MAX_QUICK_CASES]}
    return 0 < len(failing) < _ENOUGH_FAILURES


def take_snapshot(answer: object, namespace: Namespace) -> Snapshot:
    """Save all that a diagnosis can change, including what the answer's setup lines use."""
    functions = student_functions(answer, namespace)
    lines = [line for function in functions for line in function.setup_lines()]
    names = [name for line in lines for name in names_within(line)]
    return Snapshot(answer, namespace, names)


@dataclass(frozen=True)
class Diagnosis:
    answer: object
    namespace: Namespace
    snapshot: Snapshot
    check: Callable[[object], BaseException | None]  # runs all the exercise's tests on an answer
    given_lines: Collection[str] | None  # the starter's lines; None if they are unknown

    def explanations(self, failure: Failure) -> Iterator[Failure]:
        """Yield ever better explanations, so that the last one can be used if time runs out."""
        from cardlib_tools.diagnosis.explainer import Explainer

        survey = Survey(self.answer)
        explainer = Explainer(survey, self.namespace, self.snapshot, self.given_lines)
        yield explainer.add_evidence(failure)
        if failure.mistake in RUNAWAYS:
            return
        if failure.call and failure.call.case.from_expect:
            with self.snapshot.restored():
                self.check(survey)
        for explanation in self._find_mistakes(failure, explainer):
            yield explainer.add_evidence(explanation)

    def _find_mistakes(self, failure: Failure, explainer: "Explainer") -> Iterator[Failure]:
        survey = explainer.survey
        if survey.failures():
            if version := survey.known_version():
                yield replace(self._explain(version.case), mistake=version.mistake, vague=False)
                return
            failure = self._explain(survey.failures()[0])
            yield failure
        if failure.mistake and not failure.vague:
            return
        recognised = survey.recognised()
        if finding := recognised or survey.relation():
            example = self._explain(finding.case)
            yield replace(example, mistake=finding.mistake, vague=not recognised)
        if not (functions := student_functions(self.answer, self.namespace)):
            return
        if failure.call and isinstance(failure.call.error, AssertionError):
            from cardlib_tools.diagnosis.asserts import describe_compared_values

            with self.snapshot.restored():
                sides, mistake = describe_compared_values(
                    functions, lambda: self.check(self.answer)
                )
            message = failure.message + sides
            failure = replace(failure, message=message, mistake=mistake or failure.mistake)
            yield failure
            if mistake:
                return
        if self.given_lines is None:
            return
        with_sign = None if recognised else explainer.blame_sign(failure)
        if with_sign:
            yield with_sign
        repair = self._repair(functions, failure, explainer, bool(recognised), bool(with_sign))
        if repair and (repair.line or not (finding or failure.mistake)):
            yield replace(failure, mistake=repair.mistake, line=repair.line, vague=False)

    def _repair(
        self,
        functions: list[StudentFunction],
        failure: Failure,
        explainer: "Explainer",
        is_recognised: bool,
        has_sign: bool,
    ) -> "Repair | None":
        from cardlib_tools.diagnosis.repair.rules import Doubts, plausible
        from cardlib_tools.diagnosis.repair.search import find_repair

        assert self.given_lines is not None
        survey = explainer.survey
        failing = survey.failures()[:_MAX_QUICK_CASES]
        cases = [*failing, *(case for case in survey.cases if not case.error)][:_MAX_QUICK_CASES]
        at_edge = explainer.fails_only_at_an_edge()
        doubts = Doubts(
            has_rival=is_recognised or at_edge,
            has_sign=has_sign,
            weak_evidence=at_edge or _has_few_cases(failure, survey),
            met_none=any(f.mistake in NONES for f in [failure, *map(self._explain, failing)]),
            wrong_kind=explainer.is_wrong_kind(failure),
            at_edge=at_edge,
        )
        return find_repair(
            functions,
            self.snapshot,
            lambda: all(case.passes_now() for case in cases),
            lambda: not self.check(self.answer),
            self.given_lines,
            plausible(doubts),
            explainer.unreached_return_test(failure),
            min_calls=0 if survey.cases else _ENOUGH_FAILURES,  # a plain `assert` lists no cases
        )

    def _explain(self, case: Observation) -> Failure:
        assert case.error
        return explain(case.error, self.namespace, case.call)
