"""`cardlib gradescope`: an autograder for Gradescope, and the grading that it does there."""

import json
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from cardlib_tools import display, host
from cardlib_tools.courses.catalog import STARTERS, Catalog, Exercise, assigned, flat, read_catalog
from cardlib_tools.courses.course import Course, package_files
from cardlib_tools.courses.hidden import hidden_code
from cardlib_tools.files import CourseError, walk, write, zipped
from cardlib_tools.grading import workers
from cardlib_tools.grading.downloads import archives
from cardlib_tools.grading.downloads.attempts import Attempt, read_attempts
from cardlib_tools.grading.downloads.lms import Origin
from cardlib_tools.grading.grader import Grader, with_private_parts
from cardlib_tools.grading.marks.deadlines import ClassDeadlines
from cardlib_tools.grading.marks.overrides import Overrides
from cardlib_tools.grading.marks.rows import Standing, grade_row
from cardlib_tools.grading.marks.settings import Settings, read_settings
from cardlib_tools.grading.marks.submissions import Submission, Version, read_submission
from cardlib_tools.grading.marks.typed_ids import is_own
from cardlib_tools.grading.people.students import Student
from cardlib_tools.grading.store.storage import Store
from cardlib_tools.limits import Limits
from cardlib_tools.model.verdict import PASSED, UNMARKED, Verdict
from cardlib_tools.rewriting.starters import starters_file
from cardlib_tools.runner.supervisor import Supervisor

_SETUP = """\
#!/usr/bin/env bash
# The image's own Python may be too old, so uv finds or fetches a newer one.
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
[[ -d $root/source ]] && root=$root/source
if ! python3 -m pip --version; then
    apt-get update && apt-get install -y python3-pip
fi
python3 -m pip install --target "$root/uv" uv
"$root/uv/bin/uv" venv --python {python} "$root/venv"
"$root/uv/bin/uv" pip install --python "$root/venv" --requirement "$root/requirements.txt"
"""
_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
cd "${root%/source}/source"
python=venv/bin/python
[[ -x $python ]] || python=python3
exec "$python" -c "import {host}; from cardlib_tools.grading.gradescope import main; main()"
"""
_CHOICES = "autograder.json"


def write_autograder(
    out: Path, course: Course, chapters: str | None, settings_file: Path | None
) -> list[str]:
    """Write the zip, and return what there is to say about it."""
    if out.suffix.lower() != ".zip" or (out.exists() and not _is_autograder(out)):
        raise CourseError(f"Name a new .zip file for the autograder, and not {out}.")
    work = with_private_parts(course, assigned(course, chapters))
    known = [exercise.id for exercise in flat(read_catalog(course) | work)]
    settings = read_settings(settings_file, course, known) if settings_file else Settings()
    exercises = flat(settings.weighted(work))
    unnamed = {f"test_{name}.py" for name in course.sources if name not in work}
    paths = [path for path in walk(course.checks) if path.name not in unnamed]
    checks = {path.relative_to(course.root).as_posix(): path for path in paths}
    hidden = {f"exercises/hidden/{path.name}": path for path in hidden_code(exercises)}
    files = {name: path.read_bytes() for name, path in (checks | hidden).items()} | package_files()
    pins = (root / "requirements.txt" for root in (course.home, Course.installed().root))
    choices = {"notebooks": [*work], "points": settings.points, "cases": settings.hidden_cases}
    files |= {
        f"exercises/checks/{STARTERS}": starters_file(course, work),
        "requirements.txt": next(filter(Path.is_file, pins)).read_bytes(),
        "setup.sh": _SETUP.format(python="{}.{}".format(*sys.version_info)).encode(),
        "run_autograder": _RUN.replace("{host}", host.current.module).encode(),
        _CHOICES: json.dumps(choices).encode(),
    }
    write(out, zipped(files.items()))
    total = display.number(sum(e.points for e in exercises if not e.written))
    lines = [f"Wrote {out}, for {', '.join(work)}. Set the autograder's points to {total}."]
    lines += [
        f"Add a manually graded question for {e.id}, worth {display.number(e.points)}."
        for e in exercises
        if e.written
    ]
    if settings.deadlines.keys() & work.keys():
        lines.append("It applies no deadline. For penalties, grade Gradescope's export.")
    if hidden:
        lines.append("It holds hidden checks, so keep it from students.")
    return lines


def _is_autograder(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return _CHOICES in archive.namelist()


def run_autograder(root: Path) -> None:
    """Grade root/submission. If the grader fails there is no result, and so no false zero."""
    course, results = Course(root / "source"), root / "results" / "results.json"
    choices = json.loads((course.root / _CHOICES).read_bytes())
    work = with_private_parts(course, read_catalog(course, choices["notebooks"]))
    weighted = Settings(choices["points"]).weighted(work)
    results.unlink(missing_ok=True)
    supervisor, protection = workers.sandboxed(course, Limits(), [root / "submission"])
    print(protection)
    found = _grade_folder(root / "submission", work, supervisor)
    if choices["cases"]:
        found = found.with_hidden_cases()
    row = grade_row(found, weighted, Overrides(), ClassDeadlines())
    if row.standing in (Standing.ERROR, Standing.WITHHELD):
        sys.exit("\n".join(map(str, row.warnings + row.notes + row.changes)))
    tests = [test for e in flat(weighted) for test in _tests(e, found.work.get(e.notebook))]
    notes = [note for done in found.work.values() for note in done.result.notes[:20]]
    absent = [f"No readable copy of {n} was handed in." for n in work if n not in found.work]
    output = "\n".join([*absent, *map(str, row.warnings), *notes, *row.skipped])
    tests += _about_ids(row.typed_ids, root / "submission_metadata.json")
    result = {"score": row.total, "output": output, "output_format": "text", "tests": tests}
    write(results, json.dumps(result, indent=1))


def _grade_folder(folder: Path, work: Catalog, supervisor: Supervisor) -> Submission:
    with tempfile.TemporaryDirectory() as scratch:
        store, template, attempts = Store(Path(scratch)), Attempt(Origin("", ""), "", ""), []
        for entry in archives.in_folder(folder):
            for attempt, data in read_attempts(template, entry, work, archives.ZipSettings()):
                attempts.append(attempt)
                if data:
                    store.keep_copy(attempt, data)
        grader = Grader.of(work, supervisor, store)
        grader.run(grader.runs_needed(attempts))
        return read_submission(Student(""), attempts, work, store.result)


def _tests(exercise: Exercise, work: Version | None) -> list[dict[str, Any]]:
    """An exercise as Gradescope's tests. Hidden checks get a second, shown once published."""
    id, points = exercise.id, exercise.points
    test: dict[str, Any] = {"name": id, "score": 0, "max_score": 0 if exercise.written else points}
    test |= {"visibility": "visible", "output_format": "text"}
    if work is None:
        return [test | {"status": "failed", "output": "Not handed in."}]
    verdict = work.result.verdicts[id]
    final = test | _reported(verdict, points)
    final["score"] = round(verdict.credit * points, 2)
    if exercise.written:
        writing = work.writing(id)
        final["output"] += f"\n\n{writing.text or writing.elsewhere}"
    if not exercise.hidden_file:
        return [final]
    first = _reported(work.result.open.get(id, verdict), points)
    return [
        test | first | {"name": f"{id}: open checks", "max_score": 0},
        final | {"visibility": "after_published"},
    ]


def _reported(verdict: Verdict, points: float) -> dict[str, Any]:
    """A verdict as a test's status and output. Without a status, 0 of 0 would show as passed."""
    status = "passed" if verdict.status in (PASSED, UNMARKED) else "failed"
    return {"status": status, "output": display.as_text(verdict, points)}


def _about_ids(typed_ids: list[str], metadata: Path) -> list[dict[str, Any]]:
    users = json.loads(metadata.read_bytes()).get("users") or [] if metadata.is_file() else []
    ids = [str(user.get(key) or "") for user in users for key in ("sid", "email", "name")]
    told = "The student id {!r} is not one that Gradescope has for this student."
    # A test that stays hidden would hide the student's total for ever.
    flag = {"name": "To look at", "status": "failed", "visibility": "after_published"}
    return [
        flag | {"output": told.format(typed)}
        for typed in typed_ids
        if not is_own(typed, Student("", other_ids=ids))
    ]


def main() -> None:
    run_autograder(Path.cwd().parent)
