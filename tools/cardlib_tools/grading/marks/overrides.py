"""The marks and comments that the instructor gives single students, in place of the checks'."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from cardlib_tools.display import number
from cardlib_tools.files import CourseError
from cardlib_tools.grading.marks.override_files import TOTAL, Adjustment, OverrideLine
from cardlib_tools.grading.notes import Note, note

Remembered = Mapping[str, list[str]]  # the notebooks that each line was written for, by its key


@dataclass
class Overrides:
    """One student's overrides, by exercise id. TOTAL stands for the whole submission."""

    points: dict[str, float] = field(default_factory=dict)
    adjustments: dict[str, list[Adjustment]] = field(default_factory=dict)
    comments: dict[str, list[str]] = field(default_factory=dict)
    # Overrides of the total that were written for other notebooks than this run's.
    other_totals: dict[tuple[str, ...], "Overrides"] = field(default_factory=dict)

    def changes(self, id: str) -> bool:
        return id in self.points or id in self.adjustments

    def apply(self, id: str, earned: float) -> float:
        """The overridden mark: first it is set, and then each adjustment is added to it."""
        mark = self.points.get(id, earned)
        steps = self.adjustments.get(id, [])
        return round(mark + sum(s.amount * (mark / 100 if s.percent else 1) for s in steps), 2)


def remember_lines(
    lines: list[OverrideLine], before: Remembered, notebooks: list[str]
) -> dict[str, list[str]]:
    """The notebooks that each line is for: as `before` says, or else `notebooks`.

    It refuses a line that has lost its plus sign, which a spreadsheet drops when it saves.
    """
    now: dict[str, list[str]] = {}
    for line in lines:
        now[line.keys[0]] = next((before[key] for key in line.keys if key in before), notebooks)
    for line in lines:
        if isinstance(line.change, float):
            signed = replace(line, change=Adjustment(line.change, False), is_under_points=True)
            if any(key in before for key in signed.keys) and signed.keys[0] not in now:
                amount = number(line.change)
                raise CourseError(
                    f"{line.where} had +{amount} under points, and now has {amount}, which would "
                    "set the mark. A spreadsheet drops the sign. To add points, move the number "
                    "to a column headed adjust. To set the mark, change the line's comment."
                )
    return now


def collect_overrides(
    lines: Iterable[OverrideLine], remembered: Remembered, assigned: list[str], notes: list[Note]
) -> dict[str, Overrides]:
    """The overrides by each student's label. A later file's mark wins, and adds to `notes`."""
    found: dict[str, Overrides] = {}
    first_lines: dict[object, OverrideLine] = {}
    for line in lines:
        label, exercise, change = line.student.label, line.exercise, line.change
        overrides, notebooks = found.setdefault(label, Overrides()), remembered[line.keys[0]]
        if exercise == TOTAL and notebooks != assigned:
            overrides = overrides.other_totals.setdefault(tuple(notebooks), Overrides())
        if isinstance(change, Adjustment):
            first = first_lines.setdefault((label, exercise, change, line.comment), line)
            if first is not line:
                advice = "To count both, give them different comments."
                raise CourseError(f"{line.where} repeats {first.where}. {advice}")
            overrides.adjustments.setdefault(exercise, []).append(change)
        elif change is not None:
            if first_lines.setdefault((id(overrides), exercise, line.path), line).change != change:
                told = f"an earlier line gives {label} other points for this"
                raise CourseError(f"{line.where}: {told}.")
            if overrides.points.get(exercise, change) != change:
                facts = {"where": line.where, "exercise": exercise, "name": label}
                notes.append(note("overrides-replaced", **facts))
            overrides.points[exercise] = change
        if line.comment and line.comment not in overrides.comments.setdefault(exercise, []):
            overrides.comments[exercise].append(line.comment)
    return found
