"""The tiny course, with a quiz that is written as one source."""

import json

from course_helpers import Classroom, as_bytes, code, markdown, write_all

from cardlib.course.cli import main
from cardlib_tools.courses.notebook import read_notebook

SECRET = "quince"  # in all that students must not see
HEADING = "## 1. Halve it (4 points)"
ANSWER = f"def half(n):\n    # BEGIN SOLUTION\n    return n // 2  # {SECRET}\n    # END SOLUTION"
TESTS = "# BEGIN TESTS\ndef test(answer):\n    expect(answer, 4, returns=2)"
HIDDEN = f'''# BEGIN HIDDEN TESTS
@exercise(points=1)
def test_odd(answer):
    """It goes wrong on an odd number."""
    expect(answer, 5, returns=len("{SECRET}") // 3)
'''
WRONG = f"# BEGIN WRONG ANSWER: odd number\nhalf = lambda n: n / 2  # {SECRET}"


class Author(Classroom):
    def write(self, *more, **changes):
        parts = {"heading": HEADING, "answer": ANSWER, "tests": TESTS, "hidden": HIDDEN} | changes
        setup = code("# BEGIN TESTS\nfrom cardlib.course.checking import exercise, expect")
        cells = [setup, markdown(parts.pop("heading")), *map(code, parts.values()), *more]
        write_all(self.course.hidden, {"quiz.ipynb": as_bytes(cells, None)})
        return self

    def run(self, command, *arguments, chapters="quiz"):
        named = ["--chapters", chapters] if chapters else []
        return main([command, *map(str, arguments), "--course", str(self.course.root), *named])

    def released(self, **options):
        assert self.run("release", self.folder / "week", **options) == 0
        files = [path for path in (self.folder / "week").rglob("*") if path.is_file()]
        return {p.relative_to(self.folder / "week").as_posix(): p.read_bytes() for p in files}

    def write_cells(self, *cells, name="quiz"):
        """A source of these cells. A text is a code cell, unless it starts with ##."""
        made = [markdown(c) if c[:3] in ("## ", "###") else code(c) for c in cells if c]
        setup = code("# BEGIN TESTS\nfrom cardlib.course.checking import *")
        write_all(self.course.hidden, {f"{name}.ipynb": as_bytes([setup, *made], None)})
        return self

    def refusal(self, capsys, *flags, **options):
        """What `release` says when it refuses. It must have written nothing."""
        assert self.run("release", self.folder / "refused", *flags, **options) == 2
        assert not (self.folder / "refused").exists()
        return capsys.readouterr().err


def sources(notebook):
    return [cell.source for cell in read_notebook(notebook).cells]


def answered(notebook, *answers, id="ann"):
    """The students' notebook, with these texts in its answer cells. None leaves one as it is."""
    content = json.loads(
        notebook.replace(b'student_id = \\"\\"', f'student_id = \\"{id}\\"'.encode())
    )
    cells = [cell for cell in content["cells"] if "answer" in cell["metadata"].get("tags", [])]
    for cell, answer in zip(cells, answers, strict=True):
        cell["source"] = cell["source"] if answer is None else answer
    return json.dumps(content).encode()
