"""Weighing the evidence on a failed answer. A false diagnosis is worse than none.

In order of trust: the answer is a known wrong version; one small mutation repairs it; the author's
recogniser fits every failing case; the run, the error or the shape of the result speaks for itself.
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

# What only a failed answer needs is imported late, so that a passing one does not wait for it.
if TYPE_CHECKING:
    from cardlib_tools.diagnosis.repair.search import Repair
    from cardlib_tools.diagnosis.telling import Teller

_MOST_QUICK_CASES = 40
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
    """The failure, blamed on a slip in the student's own lines of a class, if there is one."""
    from cardlib_tools.diagnosis.classes import slips_in_class

    for slip in slips_in_class(answer, namespace):
        if given_lines is not None and slip.source not in given_lines:
            line = f"Line {slip.line_number}: `{slip.source[:200]}`"
            return replace(failure, mistake=slip.mistake, line=line, vague=False)
    return None


def _has_other_cases(failure: Failure) -> bool:
    return bool(failure.call and failure.call.case.from_expect)


def _is_weak(failure: Failure, survey: Survey) -> bool:
    """Could a change pass by luck? It has few failures to mend, or few cases of True or False."""
    if type(failure.wanted) is bool and 0 < len(survey.cases) < _ENOUGH_YES_OR_NO:
        return True
    # An IndexError, or a search that finds nothing, is further evidence of a wrong position.
    if failure.mistake in NONES or (failure.call and isinstance(failure.call.error, IndexError)):
        return False
    failing = {str(case.call.case) for case in survey.failures()[:_MOST_QUICK_CASES]}
    return 0 < len(failing) < _ENOUGH_FAILURES


def take_snapshot(answer: object, namespace: Namespace) -> Snapshot:
    """Of all that a diagnosis can touch. A mutation may move a setup line into its function."""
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
    given_lines: Collection[str] | None  # of a starter; None if it has one that we cannot see

    def accounts(self, failure: Failure) -> Iterator[Failure]:
        """Better and better accounts of the failure, so that running out of time loses little."""
        from cardlib_tools.diagnosis.telling import Teller

        survey = Survey(self.answer)
        teller = Teller(survey, self.namespace, self.snapshot, self.given_lines)
        yield teller.told(failure)
        if failure.mistake in RUNAWAYS:
            return
        if _has_other_cases(failure):
            with self.snapshot.restored():
                self.check(survey)
        for account in self._with_mistakes(failure, survey, teller):
            yield teller.told(account)

    def _with_mistakes(
        self, failure: Failure, survey: Survey, teller: "Teller"
    ) -> Iterator[Failure]:
        if survey.failures():
            if version := survey.known_version():
                yield replace(self._explain(version.case), mistake=version.mistake, vague=False)
                return
            yield (failure := self._explain(survey.failures()[0]))
        if failure.mistake and not failure.vague:
            return
        recognised, best = survey.recognised(), failure
        if finding := recognised or survey.relation():
            best = replace(
                self._explain(finding.case), mistake=finding.mistake, vague=not recognised
            )
            yield best
        if not (functions := student_functions(self.answer, self.namespace)):
            return
        if failure.call and isinstance(failure.call.error, AssertionError):
            from cardlib_tools.diagnosis.asserts import both_sides

            with self.snapshot.restored():
                sides, mistake = both_sides(functions, lambda: self.check(self.answer))
            message = failure.message + sides
            best = failure = replace(failure, message=message, mistake=mistake or failure.mistake)
            yield failure
            if mistake:
                return
        if self.given_lines is None:
            return
        signed = None if recognised else teller.with_sign(failure)
        if signed:
            yield signed
        repair = self._repair(functions, failure, survey, teller, bool(recognised), bool(signed))
        if repair and (repair.line or not (finding or failure.mistake)):
            yield replace(failure, mistake=repair.mistake, line=repair.line, vague=False)

    def _repair(
        self,
        functions: list[StudentFunction],
        failure: Failure,
        survey: Survey,
        teller: "Teller",
        is_recognised: bool,
        has_sign: bool,
    ) -> "Repair | None":
        from cardlib_tools.diagnosis.repair.rules import Doubts, plausible
        from cardlib_tools.diagnosis.repair.search import find_repair

        assert self.given_lines is not None
        failing = survey.failures()[:_MOST_QUICK_CASES]
        cases = [*failing, *(case for case in survey.cases if not case.error)][:_MOST_QUICK_CASES]
        at_edge = teller.fails_only_at_an_edge()
        doubts = Doubts(
            has_rival=is_recognised or at_edge,
            has_sign=has_sign,
            weak_evidence=at_edge or _is_weak(failure, survey),
            met_none=any(f.mistake in NONES for f in [failure, *map(self._explain, failing)]),
            wrong_kind=teller.is_wrong_kind(failure),
            at_edge=at_edge,
        )
        return find_repair(
            functions,
            self.snapshot,
            lambda: all(case.passes_now() for case in cases),
            lambda: not self.check(self.answer),
            self.given_lines,
            plausible(doubts),
            teller.never_ran(failure),
            min_calls=0 if survey.cases else _ENOUGH_FAILURES,  # a plain `assert` lists no cases
        )

    def _explain(self, case: Observation) -> Failure:
        assert case.error
        return explain(case.error, self.namespace, case.call)
