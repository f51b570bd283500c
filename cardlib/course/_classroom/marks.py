"""From a student's verdicts, the points and the overrides, to a row of the grade sheet."""

from dataclasses import dataclass
from datetime import datetime

from cardlib.course._classroom.adjustments import TOTAL, Overrides
from cardlib.course._classroom.records import Record
from cardlib.course._model.catalog import Catalog, flat
from cardlib.course._model.verdict import ERROR, Mistake, Status


@dataclass(frozen=True)
class Summary:
    """The little that is kept in memory for each student."""

    label: str
    id: str
    system: str
    status: str
    has_grade: bool  # False where a zero would say more than we know
    total: float
    possible: float
    points: dict[str, float]  # only for exercises that were handed in or overridden
    outcomes: dict[
        str, tuple[Status, Mistake | None]
    ]  # status and mistake, in notebooks that were worked on
    time: str
    late: bool
    warnings: list[str]
    skipped: list[str]
    versions: int
    feedback_name: str


def summarise(
    record: Record, assigned: Catalog, overrides: Overrides, due: datetime | None
) -> Summary:
    verdicts = {id: v for work in record.work.values() for id, v in work.result.verdicts.items()}
    exercises = flat(assigned)
    points = {
        e.id: round(verdicts[e.id].credit * e.points, 2) for e in exercises if e.id in verdicts
    }
    changed = {e.id: overrides.points[e.id] for e in exercises if e.id in overrides.points}
    points |= changed
    errors = [v for id, v in verdicts.items() if v.status == ERROR and id not in changed]
    warnings = [*record.warnings, *dict.fromkeys(f"{v.exercise}: {v.message}" for v in errors)]
    if record.fault:
        warnings.append(f"The grader failed: {record.fault}")
    warnings += [
        f"The override for {e.id} is more than the exercise's points."
        for e in exercises
        if changed.get(e.id, 0) > e.points
    ]
    possible = sum(exercise.points for exercise in exercises)
    if overrides.points.get(TOTAL, 0) > possible:
        warnings.append("The override of the total is more than the possible points.")
    unused = {*overrides.points, *overrides.comments} - {TOTAL, *(e.id for e in exercises)}
    warnings += [f"The override for {id} is not used: it is not assigned." for id in sorted(unused)]
    failed = bool(errors or record.fault)
    return Summary(
        label=record.label,
        id=record.id,
        system=record.system,
        status=ERROR if failed else _status(record),
        has_grade=TOTAL in overrides.points or (bool(points) and not failed),
        total=overrides.points.get(TOTAL, round(sum(points.values()), 2)),
        possible=possible,
        points=points,
        outcomes={
            id: (verdict.status, verdict.mistake)
            for work in record.work.values()
            if not work.result.untouched
            for id, verdict in work.result.verdicts.items()
        },
        time=record.time,
        late=record.late or bool(due and record.time and record.time > str(due)),
        warnings=warnings,
        skipped=record.skipped,
        versions=record.versions,
        feedback_name=record.feedback_name,
    )


def _status(record: Record) -> str:
    missing = [name for name in record.assigned if name not in record.work]
    untouched = [name for name, work in record.work.items() if work.result.untouched]
    unreadable = f"unreadable: {record.unreadable[0]}" if record.unreadable and missing else ""
    if not record.work:
        return unreadable or "missing"
    if len(untouched) == len(record.work) and not unreadable:
        return "untouched"
    gaps = [_gap(missing, "missing"), _gap(untouched, "untouched"), unreadable]
    return "incomplete: " + "; ".join(filter(None, gaps)) if any(gaps) else "graded"


def _gap(names: list[str], what: str) -> str:
    if len(names) > 2:
        return f"{len(names)} notebooks {what}"
    return f"{' and '.join(names)} {what}" if names else ""
