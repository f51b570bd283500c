"""From a source to the separate files that an author could have written by hand."""

import json
from dataclasses import dataclass

from cardlib_tools.authoring.sources.check_files import check_file
from cardlib_tools.authoring.sources.parts import TESTS, PartKind
from cardlib_tools.authoring.sources.questions import Section, questions_among, read_sections
from cardlib_tools.authoring.sources.students_notebook import OUR_CALLS, students_notebook
from cardlib_tools.courses.notebook import read_notebook


@dataclass
class Translation:
    files: dict[str, bytes]  # by their paths in a course
    ids: dict[int, str]  # each cell's question, by its number
    places: dict[int, str]  # of each solution, by its line


def translate(name: str, data: bytes, has_chapter: bool) -> Translation:
    """The source is a quiz, unless the course has a chapter of its name."""
    sections = read_sections(read_notebook(data).cells)
    questions = questions_among(sections)
    solutions, places = _solutions(questions)
    notes = [_marking_note(question) for question in questions if question.written_id]
    files = {
        f"exercises/{name}.ipynb": students_notebook(name, json.loads(data), sections, has_chapter),
        f"exercises/checks/test_{name}.py": check_file(sections, PartKind.TESTS),
        f"exercises/hidden/test_{name}.py": check_file(sections, PartKind.HIDDEN),
        f"exercises/hidden/{name}.md": "\n".join(notes).encode(),
        f"exercises/{'solutions' if has_chapter else 'hidden'}/{name}.py": solutions.encode(),
    }
    ids = {cell.number: question.id for question in questions for cell in question.cells}
    return Translation(files, ids, places)


def _marking_note(question: Section) -> str:
    answer = question.solution
    if question.answer_cell.is_code:
        answer = f"```python\n{answer}\n```"
    return f"## {question.id}\n\n{answer}\n"


def _solutions(questions: list[Section]) -> tuple[str, dict[int, str]]:
    text, places = "", {}
    for question in questions:
        blocks = [(question.answer_cell, "right", question.solution)]
        for part in question.having(PartKind.WRONG):
            blocks.append((part.cell, f"wrong: {part.words}", part.text))
        tests = " and ".join(dict.fromkeys(str(p.cell.number) for p in question.having(*TESTS)))
        for cell, heading, source in blocks:
            places[text.count("\n") + 1] = (
                f"in cell {cell.number}, whose tests are in cell {tests},"
            )
            text += f"# %% {question.id} {heading}\n{OUR_CALLS.sub('', source)}\n"
    return text, places
