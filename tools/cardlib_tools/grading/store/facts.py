"""What a graded folder knows. Each run adds facts, and the rows are worked out from all of them."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cardlib_tools.courses.written_answers import Writing
from cardlib_tools.grading.downloads.attempts import Attempt
from cardlib_tools.grading.notes import Note
from cardlib_tools.grading.people.roster import Enrolled
from cardlib_tools.model.verdict import ERROR, FAILED, PASSED, UNMARKED, NotebookResult, Verdict

_WITHHELD = "This question has changed since you got your copy, so its mark is withheld."


class OldStudentDetails(NamedTuple):
    """What release 1.0 or 1.1 had found out about a student. They kept no roster."""

    real_name: str
    other_ids: list[str]
    first_key: str  # their hand marks are filed under it


@dataclass(frozen=True)
class Facts:
    attempts: list[Attempt] = field(default_factory=list)
    assigned: list[str] = field(default_factory=list)  # the notebooks of the last run
    ever_assigned: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)  # students' keys, as are those below
    # From Moodle's worksheet. A time is also kept under the `upload_key` of the files that had it.
    times: dict[str, str] = field(default_factory=dict)
    extensions: dict[str, str] = field(default_factory=dict)
    known: dict[str, OldStudentDetails] = field(default_factory=dict)
    absentees: list[Enrolled] = field(default_factory=list)  # from 1.0 or 1.1, until a new roster
    overrides: dict[str, list[str]] = field(default_factory=dict)  # the notebooks of each line


def upload_key(attempts: list[Attempt]) -> str:
    """One student's key and the digests of their files in one download, a line for each."""
    return "\n".join([attempts[0].origin.key, *sorted({each.digest for each in attempts})])


@dataclass(frozen=True)
class Result:
    """What came of running one attempt as one notebook. It holds no points, and is only a cache."""

    fingerprint: str  # of all else that it depends on
    verdicts: dict[str, Verdict]
    notes: list[str]  # on the cells that did not run to their end
    score: float  # by the course's own points, so that settings never change which version counts
    answers: dict[str, str]  # the text of each answer's cells
    writings: dict[str, Writing] = field(default_factory=dict)
    warnings: list[Note] = field(default_factory=list)
    # For the exercises with hidden checks: the verdict before them, and their failure in full.
    open: dict[str, Verdict] = field(default_factory=dict)
    hidden_failures: dict[str, Verdict] = field(default_factory=dict)
    changes: list[Note] = field(default_factory=list)  # to the quiz, since this copy went out

    @property
    def untouched(self) -> bool:
        return NotebookResult(self.verdicts).untouched

    @property
    def has_error(self) -> bool:
        return any(verdict.status == ERROR for verdict in self.verdicts.values())

    def with_hidden_cases(self) -> "Result":
        """A copy in which a failed hidden check shows its case."""
        shown = {
            id: replace(hidden, credit=self.verdicts[id].credit, note="This check is hidden.")
            for id, hidden in self.hidden_failures.items()
            if hidden.status == FAILED and self.open[id].status == PASSED
        }
        return self.with_verdicts(shown)

    def with_marks_withheld(self) -> "Result":
        """A copy with no verdict on the questions that have changed since the student got them."""
        changed = {id for change in self.changes for id in change.facts["ids"]}
        withheld = {
            id: Verdict(id, UNMARKED, _WITHHELD, student=verdict.student)
            for id, verdict in self.verdicts.items()
            if id in changed
        }
        return self.with_verdicts(withheld)

    def with_verdicts(self, verdicts: dict[str, Verdict]) -> "Result":
        return replace(self, verdicts=self.verdicts | verdicts)
