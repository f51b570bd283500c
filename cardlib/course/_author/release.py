"""`cardlib release`: a folder for students that works on its own."""

import json
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from cardlib import __version__
from cardlib.course._author import announcing
from cardlib.course._author.links import without_dead_links
from cardlib.course._author.wheel_hook import PROJECT_FILES
from cardlib.course._model.catalog import STARTERS, read_catalog
from cardlib.course._model.course import Course, chapter_number, package_files
from cardlib.course._model.files import CourseError, walk, write_new_folder
from cardlib.course._model.guesses import files_for_student
from cardlib.course._model.hidden import hidden_ids
from cardlib.course._model.notebook import Unreadable, read_notebook
from cardlib.course._model.personal import TERM
from cardlib.course._model.solutions import (
    as_file,
    blank_notebook,
    filled,
    read_solutions,
    right_answers,
)
from cardlib.course._model.starters import starters_file

_ALWAYS = (
    "notebooks/glossary.md",
    *(f"exercises/checks/{name}" for name in ("conftest.py", "pytest.ini", TERM)),
)
_README = """\
# Python and probability with a deck of cards

You need Python 3.11 or newer. In this folder, run:

```
python3 start.py
```

On Windows, run `py start.py`. The first start needs the internet and takes a few minutes.
It makes your own copy of the course, in `my-course`, and opens it in JupyterLab.

On Binder the course is ready at once, but **Binder forgets your work** when you leave or
after some idle minutes. Download your notebook often.

| chapter | exercises |
|---|---|
{rows}

Under each answer is a cell that checks it. The last cell of each exercise notebook grades the
saved file and says how to hand it in.
{solutions}
Made with cardlib {version}, under the [MIT licence](LICENSE).
"""


def release(out: Path, course: Course, chapters: str | None, solutions: bool) -> list[str]:
    """Write the folder, and return what there is to say about it."""
    names, every = course.pick(chapters), course.names()
    # Chapter 0 explains the notebook itself, and start.py opens it.
    names = sorted({*names, *(name for name in every if chapter_number(name) == 0)})
    available = course.student_files()
    # A notebook with neither a chapter nor checks may be a worked copy, so it must be named.
    asked_for = re.findall(r"[^,，]+", (chapters or "").replace(".ipynb", ""))
    loose = {n for n in every if available.keys() & _files_of(n) == {f"exercises/{n}.ipynb"}}
    loose -= set(map(str.strip, asked_for))
    names, every = ([name for name in found if name not in loose] for found in (names, every))
    chosen = [*_ALWAYS, *(path for name in names for path in _files_of(name))]
    files = {path: available[path] for path in chosen if path in available}
    lines = [f"Wrote {out}, with {', '.join(names)}."]
    catalog = read_catalog(course, names)
    files[f"exercises/checks/{STARTERS}"] = starters_file(course, catalog, only=True)
    for name, exercises in catalog.items():
        path = f"exercises/{name}.ipynb"
        if path not in files:
            raise CourseError(f"There are checks for {name}, but {course.root / path} is missing.")
        files[path] = _stamped(files[path], name)
        if (blank := blank_notebook(course, exercises)) != available[path]:
            files[path] = _stamped(blank, name)
            lines.append(
                f"{path} has been edited. It was handed out with its answer cells as installed, "
                "without outputs, and with any other changes. To keep answer cells of your own, "
                f"write exercises/solutions/{name}.py."
            )
        hidden = hidden_ids(course, name)
        if veiled := [e for e in exercises if e.hidden or e.id in hidden]:
            checks = f"exercises/checks/test_{name}.py"
            files[path] = announcing.in_notebook(files[path], veiled)
            files[checks] = announcing.in_checks(files[checks], veiled)
        if solutions:
            answers = right_answers(read_solutions(course, name, private=False), exercises)
            files[path] = filled(files[path], answers)
    others = {path for name in set(every) - set(names) for path in _files_of(name)}
    spare = {path: data for path, data in available.items() if path not in {*files, *others}}
    if named := _named_by(files, spare):
        files |= named
        lines.append(f"Handed out too, as those name them: {', '.join(sorted(named))}.")
    unsaid = sorted(spare.keys() - files.keys())
    private = [f"exercises/{p.name}/" for p in (course.solutions, course.hidden) if p.is_dir()]
    left_out = {
        "as they were not chosen": sorted(set(every) - set(names)),
        "as nothing that is handed out names them": unsaid,
        "as always": private,
    }
    lines += [f"Left out, {why}: {', '.join(what)}." for why, what in left_out.items() if what]
    files = files_for_student(files) | _project_files(course)
    files["README.md"] = _readme(names, files, solutions).encode()
    for path in files:
        if path.startswith(("notebooks/", "exercises/")):
            files[path] = without_dead_links(path, files[path], files)
    write_new_folder(out, files)
    return lines


def _files_of(name: str) -> list[str]:
    notebooks = [f"notebooks/{name}.ipynb", f"exercises/{name}.ipynb"]
    return [*notebooks, f"notebooks/checks/{name}.py", f"exercises/checks/test_{name}.py"]


def _named_by(files: dict[str, bytes], spare: dict[str, bytes]) -> dict[str, bytes]:
    """Those of the spare files that these name or import, and those that they name in turn."""
    text = "\n".join(_text(path, data) for path, data in files.items())
    found = {path: data for path, data in spare.items() if _mention(path).search(text)}
    rest = {path: data for path, data in spare.items() if path not in found}
    return found | _named_by(found, rest) if found else {}


def _mention(path: str) -> re.Pattern[str]:
    """A file is named by its name, by an import, or by a folder of its own in quotes."""
    *folders, name = (re.escape(part) for part in path.split("/")[1:] if part != "checks")
    ways = [rf"(?<![\w.-]){name}(?![\w-])"]
    ways += [rf"""["'/]{folder}(/?["']|/[*{{])""" for folder in folders]
    if path.endswith(".py"):
        module = "|".join([*folders, re.escape(Path(path).stem)])
        ways.append(rf"^\s*(from|import) +([\w.]+( as \w+)?, *)*\.?({module})\b")
    return re.compile("|".join(ways), re.MULTILINE)


def _text(path: str, data: bytes) -> str:
    if not path.endswith(".ipynb"):
        return data.decode("utf-8", "replace")
    try:
        return unquote("\n".join(cell.source for cell in read_notebook(data).cells))
    except Unreadable as error:
        raise CourseError(f"{path} cannot be read: {error}.") from None


def _stamped(data: bytes, name: str) -> bytes:
    try:
        read_notebook(data)
    except Unreadable as error:
        raise CourseError(f"exercises/{name}.ipynb cannot be read: {error}.") from None
    content = json.loads(data)
    stamp = {"format": 1, "notebook": name, "version": __version__}
    old = content.setdefault("metadata", {}).get("cardlib")
    content["metadata"]["cardlib"] = (old if isinstance(old, dict) else {}) | stamp
    return as_file(content)


def _project_files(course: Course) -> dict[str, bytes]:
    """The package, and what installs it."""
    files = package_files()
    # A course that is a whole project may have changed its pins.
    root = course.root if (course.root / "cardlib").is_dir() else Course.installed().root
    for name in PROJECT_FILES:
        for path in walk(root / name) if (root / name).is_dir() else [root / name]:
            files[path.relative_to(root).as_posix()] = path.read_bytes()
    files[".gitignore"] = b"/.venv/\n/my-course/\n__pycache__/\n.ipynb_checkpoints/\n"
    return files


def _readme(names: list[str], files: Collection[str], solutions: bool) -> str:
    def link(text: str, path: str) -> str:
        return f"[{text}]({path.replace(' ', '%20')})" if path in files else ""

    rows = [
        f"| {link(name, f'notebooks/{name}.ipynb') or name} "
        f"| {link('exercises', f'exercises/{name}.ipynb')} |"
        for name in names
    ]
    warning = "\n**In this copy the answers are filled in.**\n" if solutions else ""
    return _README.format(rows="\n".join(rows), solutions=warning, version=__version__)
