"""The last look at what is about to be written. It trusts none of the steps before it."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from cardlib_tools.authoring.publishing.choosing import files_of
from cardlib_tools.authoring.publishing.private_lines import (
    HIDDEN,
    RIGHT_VALUE,
    SOLUTION,
    UNMARKED,
    WRONG,
    PrivateLines,
    marker_in,
    tokens,
)
from cardlib_tools.courses.catalog import notebook_of, recorded_starters
from cardlib_tools.courses.course import Course
from cardlib_tools.files import CourseError

Names = Mapping[str, Collection[str]]  # by notebook, what its answers are called
Secrets = Mapping[str, tuple[str, str]]  # by its tokens, a line and what it is part of
_FOLDED_CODE = re.compile(r"(?s)<summary>.*?```\w*\n(.*?)```")
_WAYS_OUT = (
    "If students may see a line of an answer or a test, put it in the starter, or repeat it in a "
    "comment among the open tests."
)


@dataclass(frozen=True)
class Guard:
    secrets: Mapping[str, Secrets]  # by notebook
    answers: Names
    tasks: Names
    starters: str  # the tokens of the tasks' recorded starters

    @staticmethod
    def of(
        course: Course,
        names: Collection[str],
        answers: Names,
        tasks: Names,
        files: Mapping[str, bytes],
        solutions: bool = False,
    ) -> "Guard":
        """With `solutions`, the right answers are meant to go out."""
        home, secrets = Course(course.home), {}
        for name in names:
            private = PrivateLines(answers=answers.get(name, ()))
            _read_private_files(private, home, name, files)
            if solutions:
                private.allowed += [s for s, kind in private.secrets.items() if kind == SOLUTION]
                private.allowed += _answer_cells(files.get(f"exercises/{name}.ipynb", b""))
            secrets[name] = private.telling()
        recorded = [recorded_starters(each.turns) for each in (Course.installed(), home)]
        starters = tokens("\n".join(text for each in recorded for text in each.values()))
        return Guard(secrets, answers, tasks, starters)

    def refuse_leaks(self, files: Mapping[str, bytes], folder: Path = Path()) -> None:
        """`folder` is where the files lie, for the message."""
        leaks = [
            f"{(folder / path).as_posix()}{leak}"
            for path, data in files.items()
            for leak in self._leaks(PurePosixPath(path), data)
        ]
        if leaks:
            title = "Nothing was written, because these files for students hold something private."
            raise CourseError("\n  ".join([title, *dict.fromkeys(leaks)]) + f"\n{_WAYS_OUT}")

    def _leaks(self, path: PurePosixPath, data: bytes) -> Iterator[str]:
        cells = _cells(data) if path.suffix == ".ipynb" else []
        texts = {_place(n, cell): _all_text(cell) for n, cell in enumerate(cells, start=1)}
        is_chapter = path.parent.name == "notebooks" and path.stem in self.secrets
        secrets, answers = self._secrets_for(path), self.answers.get(path.stem, ())
        for place, text in (texts or {"": _plain_text(data)}).items():
            if marker := next(filter(_is_private_marker, text.splitlines()), None):
                yield f"{place}: {marker.strip()!r} is a marker. Sources go in exercises/hidden/."
            # Exercises build on their chapter's code, so a line tells only in an answer there.
            if not is_chapter or any(_defines(name, text) for name in answers):
                yield from _telling_lines(place, text, secrets)
        for name in self.tasks.get(path.stem, ()) if is_chapter else answers:
            yield from self._about_an_answer(name, cells, is_chapter)

    def _secrets_for(self, path: PurePosixPath) -> Secrets:
        """A notebook and its checks are held to its own secrets, and an extra file to all."""
        name = notebook_of(Path(path))
        if name in self.secrets and path.as_posix() in files_of(name):
            return {} if path.parent.as_posix() == "notebooks/checks" else self.secrets[name]
        if path.parent.name == "checks" or path.name == "glossary.md":
            return {}  # the starters and the open tests' helpers, or the chapters' own words
        return {key: line for each in self.secrets.values() for key, line in each.items()}

    def _about_an_answer(
        self, name: str, cells: list[dict[str, Any]], is_task: bool
    ) -> Iterator[str]:
        sources = ["".join(cell["source"]) for cell in cells]
        defining = [
            number
            for number, cell in enumerate(cells, start=1)
            if cell["cell_type"] == "code" and _defines(name, sources[number - 1])
        ]
        if len(defining) > 1:
            yield f": cells {' and '.join(map(str, defining))} each define the answer {name}."
        if is_task and defining:
            private = PrivateLines(answers=[name], allowed=[self.starters])
            for folded in _FOLDED_CODE.findall("\n".join(sources)):
                private.add(folded.splitlines() if _defines(name, folded) else [], SOLUTION)
            cell = sources[defining[0] - 1]
            yield from _telling_lines(f", cell {defining[0]}", cell, private.telling())


def _defines(name: str, text: str) -> bool:
    return bool(re.search(rf"(?m)^((def|class) +{name}\b|{name} *(:[^=\n]+)?=(?!=))", text))


def _is_private_marker(line: str) -> bool:
    if re.search(r"# *(SOLUTION|HIDDEN)\W*$|END SOLUTION", line) or RIGHT_VALUE.search(line):
        return True
    return marker_in(line) not in ("", UNMARKED)  # "END OF TESTS" may close an exam paper


def _telling_lines(place: str, text: str, secrets: Secrets) -> Iterator[str]:
    held = tokens(text) if secrets else ""
    for line, kind in [s for key, s in secrets.items() if _gives_away(key, held)][:2]:
        yield f"{place}: {line[:80]!r} is from {kind}."


def _gives_away(secret: str, held: str) -> bool:
    """One value among several, as in `pick = "A"` or `pick = "B"`, shows only how to answer."""
    name, sign, _ = secret.partition(" = ")
    is_one_of_many = bool(sign) and held.count(f"{name} = ") > max(1, held.count(secret))
    return secret in held and not (is_one_of_many and name.strip().isidentifier())


def _place(number: int, cell: dict[str, Any]) -> str:
    """With its first words, since a source's cells have other numbers."""
    first = "".join(cell["source"]).strip().partition("\n")[0][:40]
    return f", cell {number}, which starts {first!r}"


def _read_private_files(
    private: PrivateLines, home: Course, name: str, files: Mapping[str, bytes]
) -> None:
    open_tests = home.checks / f"test_{name}.py"
    if not open_tests.is_file():
        private.add_source(_cells(_read(home.source_of(name)).encode()))
        return
    # init copies no solutions.
    courses = [home] if home.has_own_solutions(name) else [home, Course.installed()]
    rights = []
    for course in courses:
        private.add(_read(course.hidden / f"test_{name}.py").splitlines(), HIDDEN)
        private.add(_read(course.hidden / f"{name}.md").splitlines(), SOLUTION)
        answers = _read(course.solutions / f"{name}.py") + _read(course.hidden / f"{name}.py")
        for verdict, block in re.findall(r"(?ms)^# %% *\w+ +(\w+)[^\n]*(.*?)(?=^# %%|\Z)", answers):
            private.add(block.splitlines(), SOLUTION if verdict == "right" else WRONG)
            rights += [tokens(block)] if verdict == "right" else []
    starters = _answer_cells(files.get(f"exercises/{name}.ipynb", b""))
    private.allowed += [starter for starter in starters if tokens(starter) not in rights]
    private.allowed.append(_read(open_tests))


def _answer_cells(notebook: bytes) -> list[str]:
    cells = _cells(notebook)
    tagged = [c for c in cells if "answer" in ((c.get("metadata") or {}).get("tags") or [])]
    return ["".join(cell["source"]) for cell in tagged]


def _read(path: Path) -> str:
    return path.read_text("utf-8-sig", "replace") + "\n" if path.is_file() else ""


def _cells(notebook: bytes) -> list[dict[str, Any]]:
    """A notebook's cells. A file that is no notebook has none, and is read as plain text."""
    try:
        return [cell for cell in json.loads(notebook)["cells"] if "source" in cell]
    except (ValueError, KeyError, TypeError):
        return []


def _plain_text(data: bytes) -> str:
    return "" if b"\0" in data else data.decode("utf-8", "replace")


def _all_text(cell: dict[str, Any]) -> str:
    """A cell's source, and its outputs as text."""
    texts = [cell["source"]]
    for output in cell.get("outputs") or []:
        texts += [output.get("text", ""), output.get("data", {}).get("text/plain", "")]
    return "\n".join("".join(text) for text in texts)
