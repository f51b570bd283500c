"""Chapters 14 to 17.

electives/    a class's work on their exercises, and its grades
my-course/    a student's folder with only those chapters, and one exercise notebook answered
"""

import json
import re
import shutil
import tempfile
from pathlib import Path

from freezing import cardlib, filled, remove, save

CHAPTERS = "14-17"
IN_A_NAME = re.compile(r"1[4-7]_")
FOR_ALL_CHAPTERS = {"conftest.py", "pytest.ini", "starters.json", ".cardlib.json"}
# Which of an exercise's solutions each student gives.
STUDENTS = {"right": ("right", 0), "wrong": ("wrong", 0), "wrong again": ("wrong", -1)}


def freeze_electives(release):
    for blank in sorted(release.glob("exercises/*.ipynb")):
        if IN_A_NAME.match(blank.name):
            save(f"electives/class/blank/{blank.name}", filled(blank, "blank", {}))
            for student, choice in STUDENTS.items():
                work = filled(blank, student, solutions(release, blank.stem, *choice))
                save(f"electives/class/{student}/{blank.name}", work)
    with tempfile.TemporaryDirectory() as out:
        cardlib("grade", "electives/class", "--out", out, "--chapters", CHAPTERS)
        shutil.copy(Path(out, "grades.csv"), "electives")
    freeze_my_course()


def solutions(release, name, kind, place):
    """By exercise, the right or wrong answer that stands at this place among its kind."""
    text = (release / f"exercises/solutions/{name}.py").read_text(encoding="utf-8")
    found = {}
    for id, source in re.findall(rf"(?ms)^# %% (\w+) {kind}[^\n]*\n(.*?)(?=^# %%|\Z)", text):
        found.setdefault(id, []).append(source.strip())
    return {id: sources[place] for id, sources in found.items()}


def freeze_my_course():
    cardlib("init", "my-course")
    for path in list(Path("my-course").rglob("*")):
        if path.is_file() and not (IN_A_NAME.search(path.name) or path.name in FOR_ALL_CHAPTERS):
            remove(path)
    for path in Path("my-course/notebooks").glob("*.ipynb"):
        chapter = json.loads(path.read_bytes())
        for cell in chapter["cells"]:  # an edit, which also keeps the pictures out
            cell.update({"outputs": []} if "outputs" in cell else {})
        save(path, chapter)
    shutil.copy("electives/class/right/14_given_that.ipynb", "my-course/exercises")
