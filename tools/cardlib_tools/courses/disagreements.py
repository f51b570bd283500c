"""Finding where a notebook's questions and its checks disagree."""

from typing import NamedTuple

from cardlib_tools.courses.catalog import Exercise
from cardlib_tools.courses.notebook import Notebook
from cardlib_tools.courses.points import stated_points


class Disagreement(NamedTuple):
    problem: str
    cure: str  # for the author


def disagreements(notebook: Notebook, exercises: list[Exercise]) -> list[Disagreement]:
    points_by_id: dict[str, list[float]] = {}  # as stated above each check cell
    points: list[float] = []
    for cell in notebook.cells:
        if not cell.is_code:
            points = stated_points(cell.source) or points
        elif cell.checks:
            points_by_id |= dict.fromkeys(cell.checks, points if len(cell.checks) == 1 else [])
            points = []
    found = []
    for exercise in exercises:
        stated, id = points_by_id.pop(exercise.id, None), exercise.id
        if stated is None and not notebook.answer_cells(exercise):
            cure = f"Put the question back, or remove its tests from {exercise.file.name}."
            found.append(Disagreement(f"there is no question for {id}, which is graded.", cure))
        elif stated and exercise.points not in stated:
            problem = (
                f"the question gives {id} {stated[0]:g} points, but its check gives "
                f"{exercise.points:g}, which is what counts."
            )
            found.append(Disagreement(problem, "Change one of the two."))
    cure = "Remove its question, or give it a test."
    return found + [
        Disagreement(f"{id} has no check any more, and earns nothing.", cure) for id in points_by_id
    ]
