"""Each student's answers as a .py file, for a tool such as JPlag, Dolos or MOSS to compare."""

import textwrap
from collections.abc import Mapping

from cardlib_tools.courses.catalog import Catalog, Exercise, flat
from cardlib_tools.courses.notebook import is_python
from cardlib_tools.grading.marks.submissions import Submission
from cardlib_tools.model.verdict import NOT_STARTED


def students_file(found: Submission, assigned: Catalog) -> str:
    answers = {
        exercise: work.result.answers[exercise.id]
        if exercise.code
        else work.writing(exercise.id).text
        for exercise in flat(assigned)
        if (work := found.work.get(exercise.notebook))
        if (verdict := work.result.verdicts.get(exercise.id)) and verdict.status != NOT_STARTED
    }
    return _as_file(answers)


def given_file(assigned: Catalog) -> str:
    """The code that everybody was handed, which such a tool should leave out."""
    return _as_file({e: e.starters[0] for e in flat(assigned) if e.starters and not e.written})


def _as_file(answers: Mapping[Exercise, str]) -> str:
    """The answers as one Python file. What is not Python is commented out, so that it parses."""
    parts = []
    for exercise, text in answers.items():
        is_code = (exercise.code or not exercise.written) and is_python(text)
        parts.append(f"# %% {exercise.id}\n{text if is_code else textwrap.indent(text, '# ')}\n")
    return "\n".join(parts).replace("\0", "")
