"""`cardlib new`: a source, with a worked question of each kind."""

import re
from pathlib import Path

from cardlib_tools import host
from cardlib_tools.authoring.sources.building import built, sources
from cardlib_tools.courses.catalog import flat, read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.files import CourseError, write
from cardlib_tools.rewriting.solutions import as_file, new_cell, new_notebook


def new_quiz(course: Course, name: str) -> Path:
    if not re.fullmatch(r"\w[\w-]*", name) or name.replace("-", "").isdecimal():
        raise CourseError(f"{name!r} cannot name a quiz. Use letters, digits and _, as in week_5.")
    if not host.current.quiz_template.is_file():
        raise CourseError("This cardlib is from a students' release. Use the full one to write.")
    path = course.hidden / f"{name}.ipynb"
    is_bare_chapter = course.has_chapter(name) and not (course.exercises / path.name).exists()
    is_free = is_bare_chapter or course.is_practice(name)  # an author's name wins over ours
    taken = [*sources(course), *([] if is_free else course.names())]
    if path.exists() or name.casefold() in map(str.casefold, taken):
        raise CourseError(f"This course has a {name} already, so nothing was written.")
    title = f"{'Exercises' if is_bare_chapter else 'Quiz'}: {name}"
    text = host.current.quiz_template.read_text(encoding="utf-8").replace("{title}", title)
    with built(course) as whole:
        used = {e.id for n in whole.names() for e in flat(read_catalog(whole, [n]))}
    for id in set(re.findall(r"\{id:(\w+)\}", text)):
        free = id if id not in used else f"{id}_{name.replace('-', '_')}"
        text = text.replace(f"{{id:{id}}}", free)
    _, *pieces = re.split(r"(?m)^%% (markdown|code)\n", text)
    cells = [
        new_cell(kind, source.strip("\n")) | {"id": f"cell-{number}"}
        for number, (kind, source) in enumerate(zip(pieces[::2], pieces[1::2], strict=True), 1)
    ]
    write(path, as_file(new_notebook(cells) | {"nbformat_minor": 5}))  # as its cells have ids
    return path
