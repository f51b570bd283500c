"""From a student's verdicts, the points and the overrides, to a row of the grade sheet."""

from dataclasses import dataclass
from enum import StrEnum

from cardlib_tools.courses.catalog import Catalog, flat
from cardlib_tools.display import number
from cardlib_tools.grading.downloads.lms import Origin
from cardlib_tools.grading.marks.deadlines import ClassDeadlines
from cardlib_tools.grading.marks.override_files import TOTAL
from cardlib_tools.grading.marks.overrides import Overrides
from cardlib_tools.grading.marks.submissions import Submission
from cardlib_tools.grading.notes import Note, note
from cardlib_tools.grading.people.students import Student
from cardlib_tools.model.verdict import FAILED, NOT_STARTED, PASSED, UNMARKED, Mistake, Status


class Standing(StrEnum):
    """Instructors' scripts read these values in grades.csv, so they never change."""

    GRADED = "graded"
    INCOMPLETE = "incomplete"
    UNMARKED = "needs marking"
    WITHHELD = "withheld"
    UNTOUCHED = "untouched"
    MISSING = "missing"
    UNREADABLE = "unreadable"
    ERROR = "grader error"


@dataclass(frozen=True)
class Lateness:
    time: str  # of the latest work
    is_late: bool
    taken: dict[str, float]  # the points that each late notebook loses
    penalties: list[Note]
    undated: list[Origin]  # of work that has a deadline, and no time


@dataclass(frozen=True)
class GradeRow:
    """One student's result. It is small, since the whole class's rows stay in memory."""

    student: Student
    standing: Standing
    detail: str
    has_grade: bool  # False where a zero would say more than we know
    is_set: bool  # an override sets the total
    total: float
    possible: float
    points: dict[str, float]  # only for exercises that were handed in or overridden
    before: dict[str, float]  # each mark, and the TOTAL, before its own overrides
    unmarked: dict[str, float]  # what each answer that awaits a marker is worth
    outcomes: dict[str, tuple[Status, Mistake | None]]  # in notebooks that were worked on
    notebooks: list[str]  # that were handed in
    origins: list[Origin]
    lateness: Lateness
    typed_ids: list[str]  # that personal questions were dealt to
    warnings: list[Note]  # the student sees these too
    notes: list[Note]  # for the instructor alone
    skipped: list[str]
    changes: list[Note]  # to a quiz, which withhold this mark

    @property
    def label(self) -> str:
        return self.student.label

    @property
    def shown_total(self) -> str:
        """The total as text. A withheld one is empty, so that nobody takes it for a mark."""
        return "" if self.standing == Standing.WITHHELD else number(self.total)

    @property
    def status(self) -> str:
        return f"{self.standing}: {self.detail}" if self.detail else self.standing.value


def grade_row(
    found: Submission, assigned: Catalog, overrides: Overrides, deadlines: ClassDeadlines
) -> GradeRow:
    verdicts = {id: v for w in found.work.values() for id, v in w.result.verdicts.items()}
    worth = {exercise.id: exercise.points for exercise in flat(assigned)}
    earned = {id: round(verdicts[id].credit * worth[id], 2) for id in worth if id in verdicts}
    before = {id: earned.get(id, 0) for id in worth if id in earned or overrides.changes(id)}
    points = {id: max(0, overrides.apply(id, mark)) for id, mark in before.items()}
    lateness = _lateness(found, assigned, points, deadlines)
    penalty = sum(lateness.taken.values())
    subtotals = {
        name: sum(points.get(exercise.id, 0) for exercise in exercises)
        - lateness.taken.get(name, 0)
        for name, exercises in assigned.items()
    }
    added, of_parts = _override_parts(overrides, subtotals)
    before[TOTAL] = round(sum(subtotals.values()) + added, 2)
    total, is_set = max(0, overrides.apply(TOTAL, before[TOTAL])), TOTAL in overrides.points

    unset = {id: verdicts[id] for id in earned if id not in overrides.points}
    unmarked = {id: worth[id] for id, v in unset.items() if v.status == UNMARKED and worth[id]}
    errors = [
        note("check-error", exercise=id, text=v.message)
        for id, v in unset.items()
        if v.status == Status.ERROR
    ]
    if found.error:
        errors.append(note("grader-error", text=found.error))
    standing, detail = (Standing.ERROR, "") if errors else _standing(found, assigned)
    if unmarked and not errors and not is_set:
        standing, detail = Standing.UNMARKED, "; ".join(filter(None, [", ".join(unmarked), detail]))
    changes = [] if errors or is_set else _unsettled_changes(found, unmarked, worth)
    if changes:
        changed = ", ".join(dict.fromkeys(change.facts["notebook"] for change in changes))
        standing, detail = Standing.WITHHELD, f"{changed} has changed"
    has_points = bool(earned) or bool(added) or any(id in overrides.points for id in worth)

    notes = _about_overrides(overrides, before, worth, sum(earned.values()) - penalty, total)
    notes += found.notes + _about_results(found)
    for names in overrides.other_totals:
        if not assigned.keys() >= set(names):
            notes.append(note("override-other-chapters", names=list(names)))
    origins = [work.attempt.origin for work in found.work.values()]
    if found.origin and not any(origin.feedback_name for origin in origins):
        origins = [found.origin]
    return GradeRow(
        student=found.student,
        standing=standing,
        detail=detail,
        has_grade=is_set or (has_points and not (errors or unmarked or changes)),
        is_set=is_set,
        total=total,
        possible=sum(worth.values()),
        points={id: mark for id, mark in points.items() if id not in unmarked},
        before=before,
        unmarked=unmarked,
        outcomes=_outcomes(found, overrides, before, points, worth),
        notebooks=list(found.work),
        origins=origins,
        lateness=lateness,
        typed_ids=sorted({v.student for v in verdicts.values() if v.status != NOT_STARTED} - {""}),
        warnings=found.warnings + errors + of_parts,
        notes=notes,
        skipped=[f"{path}: {why}" for path, why in found.skipped],
        changes=changes,
    )


def _override_parts(overrides: Overrides, subtotals: dict[str, float]) -> tuple[float, list[Note]]:
    """The points added by totals that were overridden for some of these notebooks, and notes."""
    subtotals, added, notes = dict(subtotals), 0.0, []
    for names in sorted(overrides.other_totals, key=len):
        if subtotals.keys() >= set(names):
            part, before = overrides.other_totals[names], sum(subtotals[name] for name in names)
            mark = max(0.0, part.apply(TOTAL, before))
            subtotals[names[0]] += mark - before  # so that a larger part starts from this mark
            added += mark - before
            facts = {"before": float(before), "comment": " ".join(part.comments.get(TOTAL, []))}
            notes.append(note("override-of-part", names=list(names), mark=mark, **facts))
    return added, notes


def _unsettled_changes(
    found: Submission, unmarked: dict[str, float], worth: dict[str, float]
) -> list[Note]:
    """The changes to a quiz that touch a question with points, but no hand mark or override."""
    return [
        change
        for work in found.work.values()
        for change in work.result.changes
        if any(id in unmarked or id not in worth for id in change.facts["ids"])
    ]


def _lateness(
    found: Submission, assigned: Catalog, points: dict[str, float], deadlines: ClassDeadlines
) -> Lateness:
    if not found.work and found.origin:
        return Lateness(found.origin.time, found.origin.late, {}, [], [])
    times, is_late, taken, penalties, undated = [], False, {}, [], []
    for name, work in found.work.items():
        origin, deadline = work.first_origin, deadlines.deadline(found.student, name)
        times.append(time := deadlines.time(origin, deadline, work.attempt.digest))
        # Canvas's flag knows nothing of the extensions in our settings.
        is_late |= origin.late and not (deadline and deadline.is_extended)
        if deadline and not time:
            undated.append(origin)
        elif deadline and deadline.days_late(time):
            earned = sum(points.get(exercise.id, 0) for exercise in assigned[name])
            taken[name], penalty = deadline.penalty(name, time, earned)
            is_late = True
            if taken[name]:
                penalties.append(penalty)
    return Lateness(max(times, default=""), is_late, taken, penalties, undated)


def _outcomes(
    found: Submission,
    overrides: Overrides,
    before: dict[str, float],
    points: dict[str, float],
    worth: dict[str, float],
) -> dict[str, tuple[Status, Mistake | None]]:
    """The status and the mistake of each answer, after any override."""
    outcomes = {
        id: (verdict.status, verdict.mistake)
        for work in found.work.values()
        if not work.result.untouched
        for id, verdict in work.result.verdicts.items()
    }
    for id in outcomes.keys() & points.keys():
        if points[id] != before[id] or (id in overrides.points and outcomes[id][0] == UNMARKED):
            outcomes[id] = (PASSED, None) if points[id] >= worth[id] else (FAILED, outcomes[id][1])
    return outcomes


def _about_results(found: Submission) -> list[Note]:
    notes = []
    for work in found.work.values():
        if not work.attempt.has_copy and note("no-copy") not in notes:
            notes.append(note("no-copy"))
        for id, verdict in work.result.hidden_failures.items():
            if verdict.status == Status.ERROR:
                notes.append(note("hidden-error", exercise=id, text=verdict.message))
    return notes


def _about_overrides(
    overrides: Overrides,
    before: dict[str, float],
    worth: dict[str, float],
    earned: float,
    total: float,
) -> list[Note]:
    """Notes on what the overrides did that their writer may not have meant."""
    notes, most = [], worth | {TOTAL: sum(worth.values())}
    for id in filter(overrides.changes, most):
        mark, what = overrides.apply(id, before[id]), "the total" if id == TOTAL else id
        if mark > most[id]:
            notes.append(note("override-above", what=what, mark=mark, most=most[id]))
        elif mark < 0:
            notes.append(note("override-below", what=what, mark=mark))
        if mark < before[id]:
            lowers = "override-lowers-total" if id == TOTAL else "override-lowers"
            marks = {"before": before[id], "mark": max(0, mark), "total": total, "earned": earned}
            notes.append(note(lowers, what=what, **marks))
        if id != TOTAL and TOTAL in overrides.points:
            notes.append(note("override-ignored", what=id))
    unused = {*overrides.points, *overrides.adjustments, *overrides.comments} - most.keys()
    return notes + [note("override-unassigned", what=id) for id in sorted(unused)]


def _standing(found: Submission, assigned: Catalog) -> tuple[Standing, str]:
    missing = [name for name in assigned if name not in found.work]
    untouched = [name for name, work in found.work.items() if work.result.untouched]
    cause = found.unreadable if missing else ""
    if not found.work:
        return Standing.UNREADABLE if cause else Standing.MISSING, cause
    if len(untouched) == len(found.work) and not cause:
        return Standing.UNTOUCHED, ""
    gaps = [_describe_gap(missing, "missing"), _describe_gap(untouched, "untouched")]
    if cause:
        gaps.append(f"unreadable: {cause}")
    return Standing.INCOMPLETE if any(gaps) else Standing.GRADED, "; ".join(filter(None, gaps))


def _describe_gap(names: list[str], what: str) -> str:
    if len(names) > 2:
        return f"{len(names)} notebooks {what}"
    return f"{' and '.join(names)} {what}" if names else ""
