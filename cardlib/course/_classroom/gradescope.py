"""`cardlib gradescope`: an autograder for Gradescope, and the grading that it does there."""

import json
import sys
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardlib.course._classroom import archives, running
from cardlib.course._classroom.adjustments import Overrides
from cardlib.course._classroom.dealt_ids import is_own
from cardlib.course._classroom.lms import Origin
from cardlib.course._classroom.marks import Standing, summarise
from cardlib.course._classroom.people import Student
from cardlib.course._classroom.records import Record, Records, Work
from cardlib.course._classroom.settings import Settings, read_settings
from cardlib.course._classroom.submission import Grader, to_grade
from cardlib.course._model import display
from cardlib.course._model.catalog import STARTERS, Exercise, assigned, flat, read_catalog
from cardlib.course._model.course import Course, package_files
from cardlib.course._model.files import CourseError, walk, write, zipped
from cardlib.course._model.hidden import hidden_code
from cardlib.course._model.limits import Limits
from cardlib.course._model.starters import starters_file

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
exec "$python" -m cardlib.course._classroom.gradescope
"""
_CHOICES = "autograder.json"


def write_autograder(
    out: Path, course: Course, chapters: str | None, settings_file: Path | None
) -> list[str]:
    """Write the zip, and return what there is to say about it."""
    if out.suffix.lower() != ".zip" or (out.exists() and not _is_autograder(out)):
        raise CourseError(f"Name a new .zip file for the autograder, and not {out}.")
    work = to_grade(course, assigned(course, chapters))
    known = [exercise.id for exercise in flat(read_catalog(course) | work)]
    settings = read_settings(settings_file, course, known) if settings_file else Settings()
    exercises = flat(settings.weighted(work))
    checks = {p.relative_to(course.root).as_posix(): p for p in walk(course.checks)}
    hidden = {f"exercises/hidden/{path.name}": path for path in hidden_code(exercises)}
    files = {name: path.read_bytes() for name, path in (checks | hidden).items()} | package_files()
    pins = (root / "requirements.txt" for root in (course.root, Course.installed().root))
    choices = {"notebooks": [*work], "points": settings.points, "cases": settings.hidden_cases}
    files |= {
        f"exercises/checks/{STARTERS}": starters_file(course, work),
        "requirements.txt": next(filter(Path.is_file, pins)).read_bytes(),
        "setup.sh": _SETUP.format(python="{}.{}".format(*sys.version_info)).encode(),
        "run_autograder": _RUN.encode(),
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
    return lines + ["It holds hidden checks, so keep it from students."] * bool(hidden)


def _is_autograder(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return _CHOICES in archive.namelist()


def run_autograder(root: Path) -> None:
    """Grade root/submission. If the grader fails there is no result, and so no false zero."""
    course, results = Course(root / "source"), root / "results" / "results.json"
    choices = json.loads((course.root / _CHOICES).read_bytes())
    catalog, limits = read_catalog(course, choices["notebooks"]), archives.ZipLimits()
    work = to_grade(course, catalog)
    weighted = Settings(choices["points"]).weighted(work)
    results.unlink(missing_ok=True)
    runner, protection = running.sandboxed(course, Limits(), [root / "submission"])
    print(protection)
    files = [(entry, Origin("", "")) for entry in archives.in_folder(root / "submission")]
    with tempfile.TemporaryDirectory() as scratch:
        grader = Grader(work, work, runner, limits, "", "", Records(Path(scratch)))
        record = grader.grade(Student("", files=files), None, again=True).showing(choices["cases"])
    mark = summarise(record, weighted, Overrides(), {})
    if mark.standing == Standing.ERROR:
        sys.exit("\n".join([*mark.warnings, *mark.notes]))
    tests = [
        test
        for exercise in flat(weighted)
        for test in _tests(exercise, record.work.get(exercise.notebook))
    ]
    notes = [note for done in record.work.values() for note in done.result.notes[:20]]
    absent = [f"No readable copy of {n} was handed in." for n in work if n not in record.work]
    output = "\n".join([*absent, *mark.warnings, *notes, *mark.skipped])
    tests += _about_ids(mark.typed_ids, record, root / "submission_metadata.json")
    result = {"score": mark.total, "output": output, "output_format": "text", "tests": tests}
    write(results, json.dumps(result, indent=1))


def _tests(exercise: Exercise, work: Work | None) -> list[dict[str, Any]]:
    """With hidden checks, the student sees the open verdict now, and the points once published."""
    id, points = exercise.id, exercise.points
    test = {"name": id, "score": 0, "max_score": points * (not exercise.written)}
    test |= {"visibility": "visible", "output_format": "text"}
    if work is None:
        return [test | {"output": "Not handed in."}]
    verdict = work.result.verdicts[id]
    told = display.as_text(verdict, points) + f"\n\n{work.answers[id]}" * exercise.written
    final = test | {"score": round(verdict.credit * points, 2), "output": told}
    if not exercise.hidden_file:
        return [final]
    first = display.as_text(work.open.get(id, verdict), points)
    return [
        test | {"name": f"{id}: open checks", "max_score": 0, "output": first},
        final | {"visibility": "after_published"},
    ]


def _about_ids(typed_ids: list[str], record: Record, metadata: Path) -> list[dict[str, Any]]:
    users = json.loads(metadata.read_bytes()).get("users") or [] if metadata.is_file() else []
    ids = [str(user.get(key) or "") for user in users for key in ("sid", "email", "name")]
    told = "The student id {!r} is not one that Gradescope has for this student."
    return [
        {"name": "To look at", "output": told.format(typed), "visibility": "hidden"}
        for typed in typed_ids
        if not is_own(typed, replace(record.student, other_ids=ids))
    ]


if __name__ == "__main__":
    run_autograder(Path.cwd().parent)
