"""When work is due, and what lateness costs."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from cardlib.course._classroom.people import Student, find_student
from cardlib.course._model.display import number
from cardlib.course._model.files import CourseError


@dataclass(frozen=True)
class Deadline:
    due: datetime
    extensions: Mapping[str, datetime]  # by a student's name or id
    grace_minutes: float = 0
    percent_per_day: float = 0
    most_percent: float = 100

    def days_late(self, time: str) -> int:
        """Each day that has begun counts. The grace period excuses work, but moves no day."""
        over = datetime.fromisoformat(time) - self.due if time else timedelta()
        return math.ceil(over / timedelta(days=1)) * (
            over.total_seconds() > 60 * self.grace_minutes
        )

    def penalty(self, notebook: str, time: str, points: float) -> tuple[float, str]:
        """The points that are taken off, and the sum in words."""
        days = self.days_late(time)
        percent = min(days * self.percent_per_day, self.most_percent)
        if not (taken := round(points * percent / 100, 2)):
            return 0, ""
        capped = f", but at most {percent:g}%" * (percent < days * self.percent_per_day)
        return taken, (
            f"{notebook} was due {self.due} and came {time}, which is {days} "
            f"day{'s' * (days > 1)} late. At {self.percent_per_day:g}% a day{capped}: "
            f"{number(points)} − {percent:g}% = {number(points - taken)}."
        )


def by_student(
    deadlines: Mapping[str, Deadline], students: Sequence[Student]
) -> tuple[dict[str, dict[str, Deadline]], list[str]]:
    """Each student's own deadlines, by their label, and notes."""
    own, notes = {student.label: dict(deadlines) for student in students}, []
    for name, deadline in deadlines.items():
        for who, due in deadline.extensions.items():
            try:
                student = find_student(who, students, "An extension was not used")
            except CourseError as error:  # they may well have handed in nothing yet
                notes.append(str(error))
                continue
            if own[student.label][name] is not deadline:
                raise CourseError(f"The settings give {student.shown} two extensions for {name}.")
            own[student.label][name] = replace(deadline, due=due)
    return own, list(dict.fromkeys(notes))
