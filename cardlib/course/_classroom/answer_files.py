"""Each student's answers as a .py file, for a tool such as JPlag, Dolos or MOSS to compare."""

import textwrap
from collections.abc import Mapping

from cardlib.course._classroom.records import Record
from cardlib.course._model.catalog import Catalog, Exercise, flat
from cardlib.course._model.notebook import is_python
from cardlib.course._model.verdict import NOT_STARTED


def students_file(record: Record, assigned: Catalog) -> str:
    answers = {
        exercise: work.answers.get(exercise.id, "")
        for exercise in flat(assigned)
        if (work := record.work.get(exercise.notebook))
        if (verdict := work.result.verdicts.get(exercise.id)) and verdict.status != NOT_STARTED
    }
    return _as_file(answers)


def given_file(assigned: Catalog) -> str:
    """The code that everybody was handed, which such a tool should leave out."""
    return _as_file({e: e.starters[0] for e in flat(assigned) if e.starters and not e.written})


def _as_file(answers: Mapping[Exercise, str]) -> str:
    """What is not Python becomes a comment, as a parser would give up on the whole file."""
    parts = []
    for exercise, text in answers.items():
        is_code = not exercise.written and is_python(text)
        parts.append(f"# %% {exercise.id}\n{text if is_code else textwrap.indent(text, '# ')}\n")
    return "\n".join(parts).replace("\0", "")
