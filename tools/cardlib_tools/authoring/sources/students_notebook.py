"""The notebook that students get from a source."""

import ast
import re
from typing import Any
from urllib.parse import unquote

from cardlib_tools import host
from cardlib_tools.authoring.sources.parts import Part, PartKind, SourceError, joined
from cardlib_tools.authoring.sources.questions import Section
from cardlib_tools.courses.notebook import PLACEHOLDER, Cell, defined_in, is_python
from cardlib_tools.model.personal import STUDENT_ID
from cardlib_tools.rewriting.solutions import as_file, new_cell, new_notebook, with_id

OUR_CALLS = re.compile(r"(?m)^(check|hand_in)\(.*\).*$")
Json = dict[str, Any]


def students_notebook(name: str, source: Json, sections: list[Section], has_chapter: bool) -> bytes:
    cells = _public_cells(sections[0], source)
    setup = [f"from {host.current.module} import check, deal_me, hand_in"]
    first_code = next((at for at, c in enumerate(cells) if c["cell_type"] == "code"), len(cells))
    if first_code < len(cells):
        setup.append("".join(cells.pop(first_code)["source"]))
    shared = [cell for section in sections if not section.points for cell in section.cells]
    asks_for_id = any(STUDENT_ID in cell.defines for cell in shared)
    if any(section.is_personal for section in sections if section.points) and not asks_for_id:
        setup += ["", f'{STUDENT_ID} = ""  # type your id between the quotes']
    cells.insert(first_code, new_cell("code", "\n".join(setup)))
    for section in sections[1:]:
        cells += _public_cells(section, source)
    cells.append(new_cell("code", f'hand_in("{name}")'))
    notebook = new_notebook(cells, cardlib={"elective" if has_chapter else "optional": True})
    return as_file(with_id(notebook, ""))


def _public_cells(section: Section, source: Json) -> list[Json]:
    cells = []
    for cell in section.cells:
        is_answer = bool(section.points) and cell == section.answer_cell
        if is_answer and cell.is_code:
            text = _tidied(_answer_to_fill_in(section), section, cell)
            cells.append(new_cell("code", text, "answer"))
        elif text := _tidied(joined(section.of_cell(cell, PartKind.PUBLIC)), section, cell):
            pictures = source["cells"][cell.number - 1].get("attachments") or {}
            cells.append(new_cell("code", text) if cell.is_code else _markdown(text, pictures))
        if is_answer and not cell.is_code:
            cells.append(new_cell("markdown", PLACEHOLDER, "answer"))
        if is_answer:
            cells.append(new_cell("code", f'check("{section.id}")'))
    return cells


def _markdown(text: str, pictures: Json) -> Json:
    """A Markdown cell with only those pictures that its text shows."""
    shown = {
        name: picture
        for name, picture in pictures.items()
        if re.search(rf"attachment:{re.escape(name)}(?![\w.-])", unquote(text))
    }
    return new_cell("markdown", text) | ({"attachments": shown} if shown else {})


def _answer_to_fill_in(question: Section) -> str:
    """The answer cell, with the starter or else dots in place of the solution."""
    starter = joined(question.having(PartKind.STARTER))
    given = joined(question.of_cell(question.answer_cell, PartKind.PUBLIC))
    if question.id in defined_in(starter) & defined_in(given):
        return starter  # it repeats the `def` line, so it is the whole cell
    lines = []
    for part in question.answer_parts:
        if part.kind == PartKind.PUBLIC:
            lines += part.lines
        elif not starter:
            lines += _blank(part, question.id)
        elif part is question.having(PartKind.SOLUTION)[0]:
            lines.append(starter)
    return "\n".join(lines)


def _blank(solution: Part, name: str) -> list[str]:
    """Dots in its place, after the line that names the answer if the markers hold that too."""
    code = [line for line in solution.lines if line.strip()]
    indent = re.sub(r"\S.*", "", code[0]) if code else solution.indent
    for statement in [] if indent or not is_python(solution.text) else solution.statements():
        match statement:
            case ast.FunctionDef() | ast.ClassDef() if statement.name == name:
                statement.body, statement.decorator_list = [ast.Expr(ast.Constant(...))], []
                return ast.unparse(statement).splitlines()
            case ast.Assign(targets=[ast.Name(id)]) | ast.AnnAssign(target=ast.Name(id)) if (
                id == name
            ):
                return [f"{name} = ..."]
    return [f"{indent}..."]


def _tidied(text: str, section: Section, cell: Cell) -> str:
    """The text without the author's own check(), and with the question's id in deal_me()."""
    if cell.is_code:
        text = re.sub(rf"(?m)^from {re.escape(host.current.module)} import .*\n?", "", text)
        text = OUR_CALLS.sub("", text)
    if cell.is_code and "deal_me()" in text:
        if not (section.points and section.is_personal):
            raise SourceError(cell, "deal_me() needs `def deal(rng)` among its question's tests.")
        text = text.replace("deal_me()", f'deal_me("{section.id}")')
    return re.sub(r"\n{4,}", "\n\n\n", text).strip("\n").rstrip()
