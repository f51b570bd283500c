"""`cardlib release`: a folder for students that works on its own."""

import json
import posixpath
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from cardlib import __version__
from cardlib.course._author.wheel_hook import PROJECT_FILES
from cardlib.course._model.catalog import STARTERS, read_catalog
from cardlib.course._model.course import PACKAGE, Course, chapter_number, package_files
from cardlib.course._model.files import CourseError, walk, write_new_folder
from cardlib.course._model.notebook import Unreadable, read_notebook
from cardlib.course._model.solutions import as_file, filled, read_solutions, right_answers
from cardlib.course._model.starters import starters_file

_LINK = re.compile(r"(?<!!)\[([^\]\n]+)\]\((?![a-z]+:|#)([^)\s#]+)[^)\n]*\)")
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
    """Write the folder, and return the names of the notebooks in it."""
    names, every = course.pick(chapters), course.pick(None)
    # Chapter 0 explains the notebook itself, and start.py opens it.
    names = sorted({*names, *(name for name in every if chapter_number(name) == 0)})
    left_out = set(every) - set(names)
    files = {
        path: data
        for path, data in course.student_files().items()
        if Path(path).stem.removeprefix("test_") not in left_out
    }
    catalog = read_catalog(course, names)
    files[f"exercises/checks/{STARTERS}"] = starters_file(course, catalog, only=True)
    for name, exercises in catalog.items():
        path = f"exercises/{name}.ipynb"
        if path not in files:
            raise CourseError(f"There are checks for {name}, but {course.root / path} is missing.")
        files[path] = _stamped(files[path], name)
        if solutions:
            answers = right_answers(read_solutions(course, name), exercises)
            files[path] = filled(files[path], answers)
    files |= _project_files(course)
    files["README.md"] = _readme(names, files, solutions).encode()
    for path in files:
        if path.startswith(("notebooks/", "exercises/")):
            files[path] = _without_dead_links(path, files[path], files)
    write_new_folder(out, files)
    return names


def _stamped(data: bytes, name: str) -> bytes:
    try:
        read_notebook(data)
    except Unreadable as error:
        raise CourseError(f"exercises/{name}.ipynb cannot be read: {error}.") from None
    content = json.loads(data)
    stamp = {"format": 1, "notebook": name, "version": __version__}
    content.setdefault("metadata", {})["cardlib"] = stamp
    return as_file(content)


def _project_files(course: Course) -> dict[str, bytes]:
    """The package, and what installs it."""
    files = {
        f"cardlib/{path.relative_to(PACKAGE).as_posix()}": path.read_bytes()
        for path in package_files()
    }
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


def _without_dead_links(path: str, data: bytes, files: Collection[str]) -> bytes:
    """A link to something that is not handed out becomes plain text."""

    def mend(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(link[2])))
        exists = target in files or any(name.startswith(target + "/") for name in files)
        return link[0] if exists else f"{link[1]} (not in this copy)"

    def mended(text: str) -> str:
        pieces = re.split(r"(```.*?```|`[^`\n]*\]\([^`\n]*`)", text, flags=re.DOTALL)
        return "".join(p if i % 2 else _LINK.sub(mend, p) for i, p in enumerate(pieces))

    if path.endswith(".md"):
        return mended(data.decode("utf-8")).encode()
    if not path.endswith(".ipynb"):
        return data
    content, changed = json.loads(data), False
    for cell in content["cells"]:
        if cell["cell_type"] != "markdown":
            continue
        old = "".join(cell["source"])
        if (new := mended(old)) != old:
            cell["source"], changed = new.splitlines(keepends=True), True
    return as_file(content) if changed else data
