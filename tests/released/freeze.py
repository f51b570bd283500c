"""Keep what a release writes and accepts, so that later versions can be held to it.

    python tests/released/freeze.py CHECKOUT_OF_THE_RELEASE

It runs the release's own code, and writes VERSION.tar.xz beside itself. It fits the latest release;
an earlier archive was written by the version of this file that added it.
"""

import inspect
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from freeze_assessment import freeze_deals, freeze_marked_quiz, freeze_my_work, save

COMMANDS = "init check release grade mark gradescope sample verify web seal"
IMPORTED_BY_CHAPTERS = {"cardlib.reading": ["progress", "draw_cycles"]}
OVERRIDES = "wrong,cut,0.5,Close\nblank,,12,Done on paper\nright,,,Well done\n"
SETTINGS = "format = 1\n[points]\ncut = 2\nguess_next = 0\n"


def public_names():
    """Every public name, with its parameters if it takes any."""
    import cardlib

    modules = [m.name for m in iter_modules(cardlib.__path__) if m.name[0] != "_"]
    modules = ["", *(f".{name}" for name in [*modules, "course.checking", "course.cli"])]
    found = {}
    for module in (import_module(f"cardlib{name}") for name in modules):
        for name in [*module.__all__, *IMPORTED_BY_CHAPTERS.get(module.__name__, [])]:
            value = getattr(module, name)
            found[f"{module.__name__}:{name}"] = parameters(value)
            for owner in value.__mro__ if inspect.isclass(value) else ():
                for member in vars(owner) if owner.__module__.startswith("cardlib") else ():
                    if member[0] != "_":
                        path = f"{module.__name__}:{name}.{member}"
                        found[path] = parameters(getattr(value, member))
    return found


def parameters(value):
    ours = str(getattr(value, "__module__", "")).startswith("cardlib")
    plain_class = type(value) is type and not issubclass(value, BaseException)
    if not ours or not (inspect.isroutine(value) or plain_class):
        return None
    found = inspect.signature(value).parameters.values()
    return [[p.name, p.kind.name, p.default is not p.empty] for p in found]


def answered(release, name, pick, student):
    """The exercise notebook, with pick(its right answers, its wrong ones) in each answer cell."""
    notebook = json.loads((release / f"exercises/{name}.ipynb").read_bytes())
    text = (release / f"exercises/solutions/{name}.py").read_text(encoding="utf-8")
    blocks = re.findall(r"(?ms)^# %% (\w+) (right|wrong)[^\n]*\n(.*?)(?=^# %%|\Z)", text)
    for cell, below in zip(notebook["cells"], notebook["cells"][1:], strict=False):
        typed = "".join(cell["source"]).replace('student_id = ""', f'student_id = "{student}"')
        cell["source"] = typed
        if pick and "answer" in cell["metadata"].get("tags", []):
            id = "".join(below["source"]).split('"')[1]
            kinds = [[b[2] for b in blocks if b[:2] == (id, kind)] for kind in ("right", "wrong")]
            cell["source"] = pick(*kinds).strip()
    return notebook


def add_the_documented_exercise(release, course):
    page = (release / "docs/writing-exercises.md").read_text(encoding="utf-8")
    *cells, checks, solutions = re.findall(r"(?s)```python\n(.*?)```", page)[:6]
    empty = {"cell_type": "code", "outputs": [], "execution_count": None}
    cells = [
        {**empty, "source": source.strip(), "metadata": {"tags": ["answer"] if number == 1 else []}}
        for number, source in enumerate(cells)
    ]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    save(course / "exercises/my_quiz.ipynb", notebook)
    save(course / "exercises/checks/test_my_quiz.py", checks)
    save(course / "exercises/solutions/my_quiz.py", solutions)


def freeze(release, folder):
    def cardlib(*arguments):
        command = [sys.executable, "-B", "-m", "cardlib.course", *arguments]
        environment = {**os.environ, "PYTHONPATH": str(release)}
        return subprocess.check_output(command, cwd=folder, env=environment, text=True)

    names = sorted(path.stem for path in (release / "exercises").glob("*.ipynb"))
    students = {
        "right": lambda right, wrong: right[0],
        "wrong": lambda right, wrong: wrong[0],
        "wrong again": lambda right, wrong: wrong[-1],
        "blank": None,
    }
    for student, pick in students.items():
        for name in names:
            save(folder / f"class/{student}/{name}.ipynb", answered(release, name, pick, student))
    quizzes = ",".join(name for name in names if name.startswith("quiz_"))
    with tempfile.TemporaryDirectory() as scratch:
        cardlib("grade", "class", "--out", scratch, "--chapters", quizzes)
        shutil.copy(Path(scratch, "grades.csv"), folder / "quiz-grades.csv")
    cardlib("grade", "class", "--out", "graded")
    (folder / "grades.csv").write_bytes((folder / "graded/grades.csv").read_bytes())
    with (folder / "graded/overrides.csv").open("a", encoding="utf-8") as file:
        file.write(OVERRIDES)
    save(folder / "graded/settings.toml", SETTINGS)
    cardlib("grade", "class", "--out", "graded")

    cardlib("init", "my-course")
    for path in (folder / "my-course/notebooks").glob("*.ipynb"):
        chapter = json.loads(path.read_bytes())
        for cell in chapter["cells"]:  # an edit, which also keeps the pictures out
            cell.update({"outputs": []} if "outputs" in cell else {})
        save(path, chapter)
    edited = answered(release, "03_shuffling", students["right"], "right")
    save(folder / "my-course/exercises/03_shuffling.ipynb", edited)
    add_the_documented_exercise(release, folder / "my-course")

    freeze_deals(release, folder)
    freeze_marked_quiz(release, folder, cardlib)
    freeze_my_work(release, folder, cardlib, edited)

    helps = {name: cardlib(name, "-h") for name in COMMANDS.split()}
    flags = {name: sorted({*re.findall(r"--[a-z-]+", text)}) for name, text in helps.items()}
    save(folder / "flags.json", flags)
    save(folder / "names.json", public_names())


def forget_this_machine(folder):
    """A record names the download that it came from, by its whole path."""
    for path in folder.rglob(".results/student-*.json"):
        path.write_bytes(path.read_bytes().replace(os.fsencode(folder), b"/course"))


def anonymous(member):
    if "__pycache__" not in member.name:
        return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)
    return None


if __name__ == "__main__":
    release = Path(sys.argv[1]).resolve()
    sys.path.insert(0, str(release))
    version = import_module("cardlib").__version__
    with tempfile.TemporaryDirectory() as folder:
        freeze(release, Path(folder))
        forget_this_machine(Path(folder))
        with tarfile.open(Path(__file__).with_name(f"{version}.tar.xz"), "w:xz") as archive:
            archive.add(folder, ".", filter=anonymous)
