"""In any layout and with any names, a student gets their own grade or the command refuses."""

import csv
import io
import json
import re
import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest
from course_helpers import Classroom, notebook, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib.course.cli import main
from cardlib_tools.model.verdict import FAILED, NotebookResult, Verdict
from cardlib_tools.runner.supervisor import Supervisor

NB = "01_tiny.ipynb"
WORDS = [
    "Li",
    "Wei",
    "Ann",
    "Lee",
    "O'Neil",
    "José",
    "Wu-Li",
    "李雷",
    "de la Cruz",
    "New",
    "3",
    "Late",
]
NAMES = st.tuples(st.sampled_from(WORDS), st.sampled_from(WORDS))
# The path of a student's notebook, and the LMS whose ids the download has.
LAYOUTS = {
    "folders": ("{name}/" + NB, ""),
    "a folder round folders": ("week3/{name}/exercises/" + NB, ""),
    "notebooks": ("{name}.ipynb", ""),
    "named notebooks": ("hw/{name}_" + NB, ""),
    "zips": ("{name}.zip", ""),
    "sections": ("section {half}/{name}/" + NB, ""),
    "weeks": ("week {half}/{name}/" + NB, ""),
    "files": ("{name}.ipynb", ""),
    "nbgrader": ("submitted/{name}/ps1/" + NB, ""),
    "Canvas": ("{joined}_{id}_90{id}_" + NB, "Canvas"),
    "Canvas, late": ("{joined}_LATE_{id}_90{id}_10_" + NB, "Canvas"),
    "Moodle": ("{name}_{id}_assignsubmission_file/" + NB, "Moodle"),
    "Moodle, flat": ("{name}_{id}_assignsubmission_file_" + NB, "Moodle"),
    "Moodle groups": ("Team {name} {id}_{next}_assignsubmission_file/" + NB, "Moodle"),
    "Blackboard": ("Lab_2_{id}_Versuch_2025-10-09-20-12-54_" + NB, "Blackboard"),
    "Brightspace": ("{id}-5 - {name} - 13 October 2025 310 PM/" + NB, "Brightspace"),
    "Gradescope": ("export/submission_{next}/" + NB, "Gradescope"),
}


def marked_by_its_text(_, jobs):
    """Running notebooks is tested elsewhere. Here each one says what it has earned."""
    texts = ["".join(cell.source for cell in job.notebook.cells) for job in jobs]
    credits = [int(re.search(r"t = (\d+)", text)[1]) / 100 for text in texts]
    return [
        NotebookResult({e.id: Verdict(e.id, FAILED, credit=credit) for e in job.exercises})
        for job, credit in zip(jobs, credits, strict=True)
    ]


def sheet(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=12)
@given(data=st.data())
def test_each_student_finds_their_own_grade_in_their_own_row(layout, data):
    pattern, system = LAYOUTS[layout]
    names = data.draw(st.lists(NAMES, min_size=2, max_size=5, unique=not system))
    people = {str(id): name for id, name in enumerate(names, start=11)}
    files, index = {}, {}
    for id, (first, last) in people.items():
        name, joined = f"{first} {last}", re.sub(r"\W", "", last + first).lower()
        path = pattern.format(name=name, joined=joined, id=id, next=int(id) + 1, half=int(id) % 2)
        work = notebook(three=f"t = {id}")
        files[path] = zipped({NB: work}) if path.endswith(".zip") else work
        index[f"submission_{int(id) + 1}"] = {":submitters": [{":name": name, ":sid": id}]}
    if system == "Gradescope":
        files["export/submission_metadata.yml"] = json.dumps(index, ensure_ascii=False)
    if system == "Moodle":
        book = [["Identifier", "Full name", "Group", "Grade"]] + [
            [
                f"Participant {id}",
                " ".join(n),
                f"Team {' '.join(n)} {id}" if "Team" in pattern else "",
                "",
            ]
            for id, n in people.items()
        ]
    else:
        book = [["Student", "ID", "Grade (1)"]] + [
            [f"{n[1]}, {n[0]}", id, ""] for id, n in people.items()
        ]
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(Supervisor, "run", marked_by_its_text),
    ):
        room = Classroom(Path(folder))
        room.submissions = room.file("all.zip", zipped(files))
        path = room.file("book.csv", sheet(book))
        flags = ["--no-sandbox", "--gradebook", path, "--roster", path]
        if layout == "files":  # it is never chosen unasked
            flags += ["--layout", layout]
        if (exit_code := main(room.arguments(*flags))) == 2:
            assert not room.out.exists()
            assert not system
            flags += ["--layout", layout if layout in ("sections", "weeks") else "students"]
            exit_code = main(room.arguments(*flags))
        assert exit_code == 0
        assert len(room.rows()) == len(people)
        filled = [float([*row.values()][-1]) for row in room.rows("gradebook.csv")]
        assert filled == pytest.approx([7 * int(id) / 100 for id in people])
