"""The cell that deals a student their own variant of a question."""

import inspect
from pathlib import Path

from cardlib import reading
from cardlib.course._judge.judge import Judge
from cardlib.course._model import personal
from cardlib.course._model.files import CourseError
from cardlib.course._model.mistakes import NO_ID
from cardlib.course._model.values import Namespace
from cardlib.course._model.verdict import NOT_STARTED
from cardlib.course._student.live import find_exercise
from cardlib.course._student.showing import box, show, without_tracebacks


def deal_me(id: str, namespace: Namespace, folder: Path) -> object:
    with without_tracebacks("This cannot be dealt"):
        exercise, _ = find_exercise(id, folder, "deal_me")
        if not exercise.personal:
            raise CourseError(f"`{id}` is the same question for everybody.")
        judge = Judge(namespace)
        if not (student := judge.student(exercise)):
            box(NOT_STARTED, "Your question is not dealt yet", [NO_ID.text])
            return None
        print(f"Dealt to {student} {personal.receipt(exercise.term, id, student)}")
        dealt = judge.dealt(exercise)
        show(reading.source(dealt) if inspect.isfunction(dealt) else dealt)
        return dealt
    return None
