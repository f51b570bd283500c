"""`cardlib release`: a folder for students that works on its own."""

import json
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from cardlib_tools import host
from cardlib_tools.authoring import announcing
from cardlib_tools.authoring.links import without_dead_links
from cardlib_tools.authoring.vetting import about_the_term, vetted_blanks
from cardlib_tools.authoring.wheel_hook import PROJECT_FILES
from cardlib_tools.model.catalog import STARTERS, handed_out, read_catalog
from cardlib_tools.model.course import (
    RECORD,
    RELEASED,
    Course,
    chapter_number,
    listed_in,
    package_files,
)
from cardlib_tools.model.files import CourseError, require_new_folder, walk, write_new_folder
from cardlib_tools.model.guesses import files_for_student
from cardlib_tools.model.hidden import hidden_ids
from cardlib_tools.model.notebook import Unreadable, read_notebook
from cardlib_tools.model.personal import TERM
from cardlib_tools.model.solutions import (
    as_file,
    filled,
    read_solutions,
    right_answers,
)
from cardlib_tools.model.starters import starters_file
from cardlib_tools.model.updating import record_of, update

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

When a new week is out, get its zip, and run `python3 start.py update THE.zip` in this folder.
If you used git, `git pull` does the same. Your work stays as it is.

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
    """Write the folder or add to it, and return what there is to say, starting with what it has."""
    if solutions or not _is_a_release(out, course):
        require_new_folder(out)
    chapters, lines = _chapters(course, chapters)
    names = _names(course, chapters, already=Course(out).names())
    available = course.student_files()
    chosen = [*_ALWAYS, *(path for name in names for path in _files_of(name))]
    files = {path: available[path] for path in chosen if path in available}
    lines += _prepare_exercises(course, names, files, solutions)
    lines += _add_what_they_name(course, names, files, available)
    files = files_for_student(files)
    files["README.md"] = _readme(names, files, solutions).encode()
    files[RELEASED] = f"{', '.join(names)}\n".encode()
    for path in files:
        if path.startswith(("notebooks/", "exercises/")):
            files[path] = without_dead_links(path, files[path], files)
    return [f"Wrote {out}, with {', '.join(names)}.", *lines, *_write(out, course, files)]


def _is_a_release(out: Path, course: Course) -> bool:
    """Unlike a clone of the project, or a folder in which somebody writes or does exercises."""
    earlier = Course(out)
    is_private = earlier.solutions.exists() or earlier.hidden.exists()
    is_whole = (out / "start.py").is_file() and (out / "notebooks").is_dir()
    return is_whole and not is_private and out.resolve() != course.home


def _chapters(course: Course, chapters: str | None) -> tuple[str | None, list[str]]:
    if chapters is not None or (released := course.released()) is None:
        return chapters, []
    return released, [f"{RELEASED} says what is out: {released}."]


def _names(course: Course, chapters: str | None, already: list[str]) -> list[str]:
    """What has been out stays out. Chapter 0 explains the notebook itself."""
    every = course.names()
    kept = [name for name in every if name in already or _is_chapter_0(course, name)]
    unnamed = _loose(course) - {*listed_in(chapters), *already}
    return sorted({*handed_out(course, chapters), *kept} - unnamed)


def _is_chapter_0(course: Course, name: str) -> bool:
    return chapter_number(name) == 0 and name not in course.sources


def _loose(course: Course) -> set[str]:
    """A notebook with neither a chapter nor checks may be a worked copy, so it must be named."""
    there = {
        name: [p for p in _files_of(name) if (course.root / p).exists()] for name in course.names()
    }
    return {name for name, paths in there.items() if paths == [f"exercises/{name}.ipynb"]}


def _prepare_exercises(
    course: Course, names: list[str], files: dict[str, bytes], solutions: bool
) -> list[str]:
    catalog = read_catalog(course, names)
    blanks, lines = vetted_blanks(course, catalog), about_the_term(catalog)
    as_given = {name: blank.data for name, blank in blanks.items()}
    files[f"exercises/checks/{STARTERS}"] = starters_file(course, catalog, True, as_given)
    for name, exercises in catalog.items():
        path, checks = f"exercises/{name}.ipynb", f"exercises/checks/test_{name}.py"
        files[path] = _stamped(blanks[name].data, name)
        if cleared := blanks[name].cleared:
            lines.append(
                f"{path} has been edited. In the copy that goes out, these were cleared: "
                f"{', '.join(cleared)}. To hand out such a cell as a starter, give the notebook "
                f"solutions of your own, and run: cardlib verify --chapters {name}"
            )
        hidden = hidden_ids(course, name)
        if announced := [e for e in exercises if e.hidden or e.id in hidden]:
            files[path] = announcing.in_notebook(files[path], announced)
            files[checks] = announcing.in_checks(files[checks], announced)
        if solutions:
            answers = right_answers(read_solutions(course, name, private=False), exercises)
            files[path] = filled(files[path], answers)
    return lines


def _add_what_they_name(
    course: Course, names: list[str], files: dict[str, bytes], available: dict[str, bytes]
) -> list[str]:
    """Add the data and the helpers that the files name, and say what stays behind."""
    not_chosen = sorted({*course.names()} - {*names} - _loose(course))
    theirs = {p: available[p] for name in not_chosen for p in _files_of(name) if p in available}
    spare = {path: data for path, data in available.items() if path not in {*files, *theirs}}
    named = _named_by(files, spare)
    files |= named
    home = Course(course.home)
    private = [f"exercises/{p.name}/" for p in (home.solutions, home.hidden) if p.is_dir()]
    lists = {
        "Handed out too, as those name them": sorted(named),
        "Left out, as they were not chosen": not_chosen,
        "Left out, as nothing that is handed out names them": sorted(
            spare.keys() - named.keys() - _named_by(_checks_among(theirs), spare).keys()
        ),
        "Left out, as always": private,
    }
    return [f"{title}: {', '.join(paths)}." for title, paths in lists.items() if paths]


def _checks_among(files: dict[str, bytes]) -> dict[str, bytes]:
    return {path: data for path, data in files.items() if path.endswith(".py")}


def _write(out: Path, course: Course, files: dict[str, bytes]) -> list[str]:
    if not (out / "start.py").exists():
        files = files | _project_files(course)
        write_new_folder(out, files | {RECORD: record_of(files)})
        return []
    # Half of a newer package would break the one that an old release holds.
    is_old = "start.py" not in Course(out).written_by_init()
    done = update(out, files if is_old else files | _project_files(course))
    lists = {
        "Added": done.added + done.restored,
        "Corrected": done.updated,
        "Left as they are, since they may have been changed there": done.left,
    }
    lines = [f"{title}: {_in_brief(paths)}." for title, paths in lists.items() if paths]
    if is_old:
        lines.append(
            f"An earlier cardlib wrote {out}, so it only gains files, and keeps its own package. "
            "If a new chapter fails there, release into a new folder."
        )
    return lines or ["It was up to date already."]


def _in_brief(paths: list[str]) -> str:
    shown = [path for path in paths if not path.startswith(("cardlib/", "tools/"))]
    return ", ".join(shown if shown == paths else [*shown, "the cardlib package"])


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
    content = json.loads(data)
    stamp = {"format": 1, "notebook": name, "version": host.current.version}
    old = content.setdefault("metadata", {}).get("cardlib")
    content["metadata"]["cardlib"] = (old if isinstance(old, dict) else {}) | stamp
    return as_file(content)


def _project_files(course: Course) -> dict[str, bytes]:
    """The two packages, and what installs them."""
    files = {
        f"tools/{name}" if name.startswith("cardlib_tools/") else name: data
        for name, data in package_files().items()
    }
    # A course that is a whole project may have changed its pins.
    root = course.home if (course.home / "cardlib").is_dir() else Course.installed().root
    for name in PROJECT_FILES:
        for path in walk(root / name) if (root / name).is_dir() else [root / name]:
            if path.exists():  # an instructor's clone may have dropped the workflow
                files[path.relative_to(root).as_posix()] = path.read_bytes()
    files[".gitignore"] = b"/.venv/\n/my-course/\n/site/\n__pycache__/\n.ipynb_checkpoints/\n"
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
    return _README.format(rows="\n".join(rows), solutions=warning, version=host.current.version)
