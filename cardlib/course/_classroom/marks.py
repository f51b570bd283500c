"""From a student's verdicts, the points and the overrides, to a row of the grade sheet."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from cardlib.course._classroom.adjustments import TOTAL, Overrides
from cardlib.course._classroom.deadlines import Deadline
from cardlib.course._classroom.lms import Origin
from cardlib.course._classroom.people import Student
from cardlib.course._classroom.records import Record, Work
from cardlib.course._model.catalog import Catalog, flat
from cardlib.course._model.display import number
from cardlib.course._model.verdict import (
    ERROR,
    FAILED,
    NOT_STARTED,
    PASSED,
    UNMARKED,
    Mistake,
    Status,
)


class Standing(StrEnum):
    GRADED = "graded"
    INCOMPLETE = "incomplete"
    UNMARKED = "needs marking"
    UNTOUCHED = "untouched"
    MISSING = "missing"
    UNREADABLE = "unreadable"
    ERROR = "grader error"


@dataclass(frozen=True)
class Summary:
    """The little that is kept in memory for each student."""

    student: Student
    standing: Standing
    detail: str
    has_grade: bool  # False where a zero would say more than we know
    total: float
    possible: float
    points: dict[str, float]  # only for exercises that were handed in or overridden
    before: dict[str, float]  # each mark, and the TOTAL, before its own overrides
    outcomes: dict[str, tuple[Status, Mistake | None]]  # in notebooks that were worked on
    origins: list[Origin]
    time: str
    late: bool
    penalties: list[str]  # each sum, in words
    undated: bool  # some work has a deadline, and no time
    typed_ids: list[str]  # that personal questions were dealt to
    warnings: list[str]  # the student sees these too
    notes: list[str]  # for the instructor alone
    skipped: list[str]

    @property
    def label(self) -> str:
        return self.student.label

    @property
    def status(self) -> str:
        return f"{self.standing}: {self.detail}" if self.detail else self.standing


def summarise(
    record: Record, assigned: Catalog, overrides: Overrides, deadlines: Mapping[str, Deadline]
) -> Summary:
    works = {name: record.work[name] for name in assigned if name in record.work}
    verdicts = {id: v for work in works.values() for id, v in work.result.verdicts.items()}
    worth = {exercise.id: exercise.points for exercise in flat(assigned)}
    earned = {id: round(verdicts[id].credit * worth[id], 2) for id in worth if id in verdicts}
    before = {id: earned.get(id, 0) for id in worth if id in earned or overrides.changes(id)}
    unmarked = [
        id
        for id in earned
        if verdicts[id].status == UNMARKED and worth[id] and id not in overrides.points
    ]
    points = {id: max(0, overrides.apply(id, mark)) for id, mark in before.items()}
    times = {name: work.origin.time for name, work in works.items() if name in deadlines}
    penalties = [
        deadlines[name].penalty(name, time, sum(points.get(e.id, 0) for e in assigned[name]))
        for name, time in times.items()
    ]
    taken = sum(amount for amount, _ in penalties)
    before[TOTAL] = round(sum(points.values()) - taken, 2)
    total = max(0, overrides.apply(TOTAL, before[TOTAL]))

    errors = [v for id, v in verdicts.items() if v.status == ERROR and id not in overrides.points]
    failed = bool(errors or record.fault)
    warnings = [*record.warnings, *(text for work in works.values() for text in work.warnings)]
    warnings += [f"{verdict.exercise}: {verdict.message}" for verdict in errors]
    warnings += [f"The grader failed: {record.fault}"] * bool(record.fault)
    origins = [work.origin for work in works.values()]
    time = max((origin.time for origin in origins or filter(None, [record.origin])), default="")
    late = any(origin.late for origin in origins or filter(None, [record.origin]))
    late |= any(deadlines[name].days_late(time) for name, time in times.items())
    if record.origin and not any(origin.feedback_name for origin in origins):
        origins = [record.origin]
    standing, detail = (Standing.ERROR, "") if failed else _standing(record, assigned, works)
    if unmarked and not failed and TOTAL not in overrides.points:
        standing, detail = Standing.UNMARKED, "; ".join(filter(None, [", ".join(unmarked), detail]))
    notes = _about(overrides, before, worth, sum(earned.values()) - taken, total)
    notes += [
        f"The hidden check of {id}: {verdict.message}"
        for work in works.values()
        for id, verdict in work.unveiled.items()
        if verdict.status == ERROR
    ]
    is_set = any(id in overrides.points for id in worth)
    return Summary(
        student=replace(record.student, files=[]),
        standing=standing,
        detail=detail,
        has_grade=TOTAL in overrides.points
        or (bool(earned or is_set) and not failed and not unmarked),
        total=total,
        possible=sum(worth.values()),
        points={id: mark for id, mark in points.items() if id not in unmarked},
        before=before,
        outcomes=_outcomes(works.values(), overrides, before, points, worth),
        origins=origins,
        time=time,
        late=late,
        penalties=[words for amount, words in penalties if amount],
        undated=not all(times.values()),
        typed_ids=sorted({v.student for v in verdicts.values() if v.status != NOT_STARTED} - {""}),
        warnings=warnings,
        notes=notes,
        skipped=record.skipped,
    )


def _outcomes(
    works: Iterable[Work],
    overrides: Overrides,
    before: dict[str, float],
    points: dict[str, float],
    worth: dict[str, float],
) -> dict[str, tuple[Status, Mistake | None]]:
    """How each answer did, by the mark that counts."""
    outcomes = {
        id: (verdict.status, verdict.mistake)
        for work in works
        if not work.result.untouched
        for id, verdict in work.result.verdicts.items()
    }
    for id in outcomes.keys() & points.keys():
        if points[id] != before[id] or (id in overrides.points and outcomes[id][0] == UNMARKED):
            outcomes[id] = (PASSED, None) if points[id] >= worth[id] else (FAILED, outcomes[id][1])
    return outcomes


def _about(
    overrides: Overrides,
    before: dict[str, float],
    worth: dict[str, float],
    earned: float,
    total: float,
) -> list[str]:
    """What the overrides did that their writer may not have meant."""
    notes, most = [], worth | {TOTAL: sum(worth.values())}
    for id in filter(overrides.changes, most):
        mark, what = overrides.apply(id, before[id]), "the total" if id == TOTAL else id
        if mark > most[id]:
            notes.append(
                f"The override of {what} is more than the possible points: "
                f"{number(mark)} of {number(most[id])}."
            )
        elif mark < 0:
            notes.append(f"The override would take {what} to {number(mark)}, so 0 counts.")
        if mark < before[id]:
            marks = f"from {number(before[id])} to {number(max(0, mark))}"
            whole = f" The total is {number(total)}, not {number(earned)}." * (id != TOTAL)
            notes.append(f"An override lowers {what} {marks}.{whole}")
        if id != TOTAL and TOTAL in overrides.points:
            notes.append(f"The override of {id} has no effect on the total, which another sets.")
    unused = {*overrides.points, *overrides.adjustments, *overrides.comments} - most.keys()
    return notes + [
        f"The override for {id} is not used: it is not assigned." for id in sorted(unused)
    ]


def _standing(record: Record, assigned: Catalog, works: dict[str, Work]) -> tuple[Standing, str]:
    missing = [name for name in assigned if name not in works]
    untouched = [name for name, work in works.items() if work.result.untouched]
    cause = record.unreadable[0] if record.unreadable and missing else ""
    if not works:
        return Standing.UNREADABLE if cause else Standing.MISSING, cause
    if len(untouched) == len(works) and not cause:
        return Standing.UNTOUCHED, ""
    gaps = [
        _gap(missing, "missing"),
        _gap(untouched, "untouched"),
        cause and f"unreadable: {cause}",
    ]
    return Standing.INCOMPLETE if any(gaps) else Standing.GRADED, "; ".join(filter(None, gaps))


def _gap(names: list[str], what: str) -> str:
    if len(names) > 2:
        return f"{len(names)} notebooks {what}"
    return f"{' and '.join(names)} {what}" if names else ""
