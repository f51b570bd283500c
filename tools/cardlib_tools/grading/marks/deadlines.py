"""When work is due, and what lateness costs. Times are compared as instants."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from cardlib_tools.display import counted
from cardlib_tools.files import CourseError
from cardlib_tools.grading.downloads.lms import Origin
from cardlib_tools.grading.notes import Note, about, note
from cardlib_tools.grading.people.students import Student, find_student
from cardlib_tools.grading.store.facts import Facts


@dataclass(frozen=True)
class Deadline:
    due: datetime  # with its zone, if it was given one
    extensions: Mapping[str, datetime]  # by a student's name or id
    grace_minutes: float = 0
    percent_per_day: float = 0
    most_percent: float = 100
    is_flag: bool = False  # it comes from --due
    is_extended: bool = False
    assumed_zone: tzinfo = UTC  # where neither it nor a time has one, any will do

    def days_late(self, time: str) -> int:
        """How many days have begun since the deadline, or 0 within the grace period."""
        if not time:
            return 0
        over = self._instant(datetime.fromisoformat(time)) - self._instant(self.due)
        if over <= timedelta(minutes=self.grace_minutes):
            return 0
        return math.ceil(over / timedelta(days=1))

    def penalty(self, notebook: str, time: str, points: float) -> tuple[float, Note]:
        """The points that lateness takes off, and a note that shows the sum."""
        days = self.days_late(time)
        percent = min(days * self.percent_per_day, self.most_percent)
        taken = round(points * percent / 100, 2)
        return taken, note(
            "penalty-capped" if percent < days * self.percent_per_day else "penalty",
            notebook=notebook,
            due=self.due,
            time=time,
            days=counted(days, "day"),
            rate=float(self.percent_per_day),
            percent=float(percent),
            points=float(points),
            left=float(points - taken),
        )

    def _instant(self, time: datetime) -> datetime:
        zone = time.tzinfo or self.due.tzinfo or self.assumed_zone
        return time.replace(tzinfo=zone).astimezone(UTC)


@dataclass(frozen=True)
class ClassDeadlines:
    """Each student's own deadlines, and the times of their work."""

    deadlines: Mapping[str, dict[str, Deadline]] = field(default_factory=dict)  # by label
    worksheet: Mapping[str, str] = field(default_factory=dict)  # see `_worksheet_times`
    notes: list[Note] = field(default_factory=list)

    @staticmethod
    def of(
        deadlines: Mapping[str, Deadline], students: Sequence[Student], facts: Facts
    ) -> "ClassDeadlines":
        """Give each student the deadlines, with any extension from the settings or from Moodle."""
        notes = []
        if zone := _commonest_offset(facts):
            deadlines = {name: replace(d, assumed_zone=zone) for name, d in deadlines.items()}
            if any(deadline.due.tzinfo is None for deadline in deadlines.values()):
                notes.append(note("deadline-offset", zone=str(zone)))
        own = {student.label: dict(deadlines) for student in students}
        for name, deadline in deadlines.items():
            for who, due in deadline.extensions.items():
                try:
                    student = find_student(who, students, "An extension")
                except CourseError:  # they may well have handed in nothing yet
                    if note("extension-unused", name=who) not in notes:
                        notes.append(note("extension-unused", name=who))
                    continue
                if own[student.label][name].is_extended:
                    raise CourseError(
                        f"The settings give {student.shown} two extensions for {name}."
                    )
                due = due.replace(tzinfo=due.tzinfo or deadline.due.tzinfo)
                own[student.label][name] = replace(deadline, due=due, is_extended=True)
        extended = [
            each for each in students if _extend(own[each.label], facts.extensions.get(each.key))
        ]
        notes += about([student.shown for student in extended], "moodle-extensions")
        return ClassDeadlines(own, _worksheet_times(facts), notes)

    def deadline(self, student: Student, notebook: str) -> Deadline | None:
        return self.deadlines.get(student.label, {}).get(notebook)

    def time(self, origin: Origin, deadline: Deadline | None, digest: str = "") -> str:
        """When the file with this digest was handed in, or '' if that is not known.

        A worksheet shows times in its reader's zone, so they count only once that is named.
        """
        if origin.time or not (deadline and deadline.due.tzinfo):
            return origin.time
        return self.worksheet.get(f"{origin.key}\n{digest}") or self.worksheet.get(origin.key, "")

    def about_undated(self, undated: list[tuple[Student, Origin]]) -> list[Note]:
        """Notes on the work that has a deadline but no time, where it may be late."""
        names: dict[str, dict[str, None]] = {}
        for student, origin in undated:
            for deadline in self.deadlines.get(student.label, {}).values():
                if id := self._why_undated(origin, deadline):
                    names.setdefault(id, {})[student.shown] = None
        return [each for id in names for each in about(list(names[id]), id)]

    def _why_undated(self, origin: Origin, deadline: Deadline) -> str:
        if self.time(origin, deadline) or (origin.system == "Canvas" and not origin.late):
            return ""
        if origin.system == "Canvas" and deadline.is_extended:
            return "canvas-extension"
        if origin.system == "Moodle" and origin.key in self.worksheet:
            return "moodle-zone"
        if origin.system == "Moodle" and not self.worksheet:
            return "moodle-worksheet"
        return "due-undated" if deadline.is_flag else "deadline-undated"


def _extend(deadlines: dict[str, Deadline], moodles_date: str | None) -> bool:
    """Move one student's deadlines to Moodle's later date, and say whether any has moved."""
    moved = False
    for name, deadline in deadlines.items():
        if moodles_date and (zone := deadline.due.tzinfo) and not deadline.is_extended:
            due = datetime.fromisoformat(moodles_date).replace(second=59, tzinfo=zone)
            if due > deadline.due:
                deadlines[name], moved = replace(deadline, due=due, is_extended=True), True
    return moved


def _worksheet_times(facts: Facts) -> dict[str, str]:
    """Each student's latest time by their key, and each file's earliest by that key and digest."""
    times = dict(facts.times)
    for upload, time in facts.times.items():
        key, *digests = upload.split("\n")
        for file in (f"{key}\n{digest}" for digest in digests):
            times[file] = min(time, times.get(file, time))
    return times


def _commonest_offset(facts: Facts) -> timezone | None:
    """The commonest offset of the attempts' times. A tie goes to the most lenient, the western."""
    times = {(a.origin.key, a.origin.time) for a in facts.attempts if a.origin.has_offset}
    counts = Counter(datetime.fromisoformat(time).utcoffset() or timedelta() for _, time in times)
    if not counts:
        return None
    return timezone(min(counts, key=lambda offset: (-counts[offset], offset)))
