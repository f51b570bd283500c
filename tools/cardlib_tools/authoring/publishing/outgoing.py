"""The course's files as students get them. They stay in memory until the guard has read them."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from cardlib_tools import host
from cardlib_tools.authoring import tasks
from cardlib_tools.authoring.publishing import extras, vetting
from cardlib_tools.authoring.publishing.choosing import FORMS, RELEASED, Choice, choose, files_of
from cardlib_tools.authoring.publishing.guard import Guard
from cardlib_tools.authoring.publishing.links import without_dead_links
from cardlib_tools.authoring.sources.building import require_strict
from cardlib_tools.courses.catalog import STARTERS, Catalog, Exercise, read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.hidden import hidden_ids
from cardlib_tools.courses.notebook import read_notebook
from cardlib_tools.courses.written_answers import ANNOUNCEMENT
from cardlib_tools.files import CourseError
from cardlib_tools.model.personal import TERM
from cardlib_tools.rewriting.guesses import files_for_student
from cardlib_tools.rewriting.solutions import as_file, filled, read_solutions, right_answers
from cardlib_tools.rewriting.starters import starters_file
from cardlib_tools.runner.quiz_record import record_for_copies, with_quiz_record

_STARTERS = f"exercises/checks/{STARTERS}"
_PRACTICE = "exercises/practice.ipynb"
_ALWAYS = (
    "notebooks/glossary.md",
    *(f"exercises/checks/{name}" for name in ("conftest.py", "pytest.ini", TERM)),
)


@dataclass(frozen=True)
class Outgoing:
    choice: Choice
    files: dict[str, bytes]  # by their paths in a course
    with_results: dict[str, bytes]  # the same, with the outputs that a guess holds back
    guard: Guard
    lines: list[str]  # what there is to say


def outgoing(
    course: Course, chapters: str | None, earlier: Mapping[str, bytes], solutions: bool = False
) -> Outgoing:
    """All that goes out, once the guard has passed it. `earlier` is what is out already."""
    choice, available = choose(course, chapters, earlier), course.student_files()
    require_strict(course, choice.names)
    chosen = [*_ALWAYS, *(path for name in choice.names for path in files_of(name))]
    files = {path: available[path] for path in chosen if path in available}
    catalog = read_catalog(course, choice.names)
    lines = _prepare_exercises(course, catalog, files, solutions)
    lines += tasks.put_starters_back(course, choice.names, files)
    lines += _about_changed_quizzes(catalog, files, earlier)
    spare, later = _spare_files(course, files, available)
    added = extras.listed(choice.paths, available, spare)
    added |= extras.asked_for(files | added, spare)
    practice = _practice_notebook(course, files, spare)
    files |= added | practice
    choice = choice.without(added | practice)
    _keep(choice.kept, files, earlier)
    left_out = spare.keys() - files.keys() - extras.asked_for(later, spare).keys()
    left_out -= {_PRACTICE} if course.is_practice("practice") else set()
    for path in files:
        files[path] = without_dead_links(path, files[path], files)
    answers = {name: [e.name for e in exercises] for name, exercises in catalog.items()}
    task_names = {name: [t.name for t in tasks.tasks_of(course, name)] for name in choice.names}
    guard = Guard.of(course, choice.out, answers, task_names, files, solutions)
    guard.refuse_leaks(files)
    return Outgoing(
        choice, files_for_student(files), files, guard, [*lines, *_about(choice, added, left_out)]
    )


def _practice_notebook(
    course: Course, files: Collection[str], spare: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Return it once there is something to practise, with its outputs cleared."""
    has_forms = any(path.startswith(FORMS) for path in files)
    if not (has_forms and course.is_practice("practice") and _PRACTICE in spare):
        return {}
    content = json.loads(spare[_PRACTICE])
    for cell in content["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return {_PRACTICE: as_file(content)}


def _about(choice: Choice, added: Collection[str], left_out: Collection[str]) -> list[str]:
    lists = {
        "Handed out too, as they are asked for": added,
        f"Left out, until you list them in {RELEASED}": left_out,
        f"Withdrawn, as {RELEASED} does not name them": choice.withdrawn,
        "Still out as they were, with no corrections until you name them": choice.kept,
    }
    return [f"{title}: {in_brief(paths)}." for title, paths in lists.items() if paths]


def _prepare_exercises(
    course: Course, catalog: Catalog, files: dict[str, bytes], solutions: bool
) -> list[str]:
    blanks, lines = vetting.vetted_blanks(course, catalog), vetting.about_the_term(catalog)
    as_given = {name: blank.data for name, blank in blanks.items()}
    files[_STARTERS] = starters_file(course, catalog, True, as_given)
    for name, exercises in catalog.items():
        path, checks = f"exercises/{name}.ipynb", f"exercises/checks/test_{name}.py"
        record = record_for_copies(course, exercises)
        files[path] = with_quiz_record(_stamped(blanks[name].data, name), record)
        lines += vetting.about_the_tests(course, exercises)
        if cleared := blanks[name].cleared:
            lines.append(
                f"{path} has been edited. In the copy that goes out, these were cleared: "
                f"{', '.join(cleared)}. To hand out such a cell as a starter, give the notebook "
                f"solutions of your own, and run: cardlib verify --chapters {name}"
            )
        hidden = hidden_ids(course, name)
        if announced := [e for e in exercises if e.hidden or e.id in hidden]:
            files[path] = _announced_in_notebook(files[path], announced)
            files[checks] = _announced_in_checks(files[checks], announced)
        if solutions:
            answers = right_answers(read_solutions(course, name, private=False), exercises)
            files[path] = filled(files[path], answers)
    return lines


def _stamped(data: bytes, name: str) -> bytes:
    content = json.loads(data)
    stamp = {"format": 1, "notebook": name, "version": host.current.version}
    old = content.setdefault("metadata", {}).get("cardlib")
    content["metadata"]["cardlib"] = (old if isinstance(old, dict) else {}) | stamp
    return as_file(content)


def _about_changed_quizzes(
    catalog: Catalog, files: Mapping[str, bytes], earlier: Mapping[str, bytes]
) -> list[str]:
    lines = []
    for path in (f"exercises/{name}.ipynb" for name in catalog):
        try:
            before = read_notebook(earlier.get(path, b"")).record
        except CourseError:
            continue
        now = read_notebook(files[path]).record
        if before and (before != now or (now and now.swapped_since(before))):
            lines.append(
                f"Warning: {path} is out already, and its ids, its deals or the term's word have "
                "changed. The marks of anybody who began the earlier copy will be withheld."
            )
    return lines


def _keep(names: list[str], files: dict[str, bytes], earlier: Mapping[str, bytes]) -> None:
    """Carry these quizzes over from what is out, with their helpers and their starters."""
    kept = {path: earlier[path] for name in names for path in files_of(name) if path in earlier}
    files |= extras.asked_for(kept, {p: d for p, d in earlier.items() if p not in files}) | kept
    notebooks = [read_notebook(data) for path, data in kept.items() if path.endswith(".ipynb")]
    ids = {id for notebook in notebooks for cell in notebook.cells for id in cell.checks}
    starters = json.loads(earlier.get(_STARTERS, b"{}")) if ids else {}
    if theirs := {key: text for key, text in starters.items() if key.split()[0] in ids}:
        files[_STARTERS] = as_file(theirs | json.loads(files[_STARTERS]))


def _spare_files(
    course: Course, files: Collection[str], available: Mapping[str, bytes]
) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The files that belong to no chapter or quiz, and the checks of those not out yet."""
    owned = {p for name in course.names() if not course.is_loose(name) for p in files_of(name)}
    rest = {p: d for p, d in available.items() if p not in files and p != tasks.STARTERS_PATH}
    spare = {path: data for path, data in rest.items() if path not in owned}
    # Only their checks, since a draft of a later chapter must not stop this week's release.
    return spare, {p: data for p, data in rest.items() if p in owned and p.endswith(".py")}


def in_brief(paths: Collection[str]) -> str:
    """The paths as a list, in which a subfolder with many of them stands once."""
    by_folder: dict[str, list[str]] = {}
    for path in sorted(paths):
        by_folder.setdefault("/".join(path.split("/")[:2]), []).append(path)
    return ", ".join(
        f"{len(inside)} files in {folder}/" if len(inside) > 5 else ", ".join(inside)
        for folder, inside in by_folder.items()
    )


def _announced_in_notebook(data: bytes, exercises: list[Exercise]) -> bytes:
    """Make these questions say that they have hidden checks, where the author has not."""
    notebook, content = read_notebook(data), json.loads(data)
    for exercise in exercises:
        question = notebook.question(exercise)
        if question and not any("hidden check" in cell.source.lower() for cell in question):
            text = f"{question[-1].source.rstrip()}\n\n*{ANNOUNCEMENT}*"
            content["cells"][question[-1].number - 1]["source"] = text.splitlines(keepends=True)
    return as_file(content)


def _announced_in_checks(source: bytes, exercises: list[Exercise]) -> bytes:
    """Declare hidden checks, so that points show as provisional and the release cannot grade."""
    lines = [f'checking.exercise("{e.id}", hidden=True)\n' for e in exercises if not e.hidden]
    head = f"\n\nfrom {host.current.module} import checking\n\n"
    return source + "".join([head, *lines] if lines else []).encode()
