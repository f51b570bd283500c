"""The record of a quiz's questions and deals, which a student's copy carries."""

import inspect
import json
from collections.abc import Collection, Mapping, Set
from random import Random

from cardlib_tools.courses.catalog import Exercise
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import Unreadable, read_notebook
from cardlib_tools.courses.written_answers import wording_hash
from cardlib_tools.files import sha256
from cardlib_tools.judge.judge import options_of
from cardlib_tools.model.personal import QuizRecord
from cardlib_tools.model.values import plain
from cardlib_tools.rewriting.solutions import as_file

_SAMPLE_DEALS = 20


def quiz_record(exercises: list[Exercise]) -> QuizRecord:
    term = next((exercise.term for exercise in exercises if exercise.personal), "")
    deals = {e.id: _deal_hash(e) if e.personal else "" for e in exercises}
    return QuizRecord(deals, term, _wordings(exercises))


def record_for_copies(course: Course, exercises: list[Exercise]) -> QuizRecord | None:
    """The notebook's record, if it is a quiz, has a source, or deals questions."""
    name = exercises[0].notebook
    if course.is_quiz(name) or name in course.sources or any(e.personal for e in exercises):
        return quiz_record(exercises)
    return None


def with_quiz_record(notebook: bytes, record: QuizRecord | None) -> bytes:
    if record is None:
        return notebook
    content = json.loads(notebook)
    content.setdefault("metadata", {}).setdefault("cardlib", {}).update(record.to_json())
    return as_file(content)


def _wordings(exercises: list[Exercise]) -> dict[str, str]:
    """Hashes of the questions' texts, which show when two have swapped ids."""
    path = exercises[0].file.parent.with_name(f"{exercises[0].notebook}.ipynb")
    try:
        notebook = read_notebook(path.read_bytes())
    except (OSError, Unreadable):
        return {}  # grading needs only the checks
    return {e.id: wording_hash(notebook.question(e), e.name) for e in exercises}


def _deal_hash(exercise: Exercise) -> str:
    """A hash of what some fixed seeds are dealt, so that tidying the code changes nothing.

    Students' copies store it, so the way in which it is worked out must never change.
    """
    try:
        deal = options_of(exercise.file, exercise.id)["deal"]
        deals = [_described(deal(Random(seed))) for seed in range(_SAMPLE_DEALS)]
    except Exception:  # the judge says what is wrong, to whoever is dealt this question
        return QuizRecord.UNKNOWN
    return sha256(json.dumps(deals).encode())[:16]


def _described(value: object) -> object:
    """A value as lists and text that are the same in every process."""
    value = plain(value)
    if inspect.isfunction(value):
        return inspect.getsource(value).split()
    if isinstance(value, Mapping):
        return sorted(json.dumps(_described(item)) for item in value.items())
    if isinstance(value, Set):
        return sorted(json.dumps(_described(item)) for item in value)
    if isinstance(value, Collection) and not isinstance(value, str | bytes):
        return [_described(item) for item in value]
    if " at 0x" in repr(value) and not isinstance(value, str):  # its address says nothing
        return _described(getattr(value, "__dict__", {}))
    return f"{value:.12g}" if isinstance(value, float) else repr(value)
