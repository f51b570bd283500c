"""Reading a folder that release 1.0 or 1.1 graded. They kept one record for each student."""

import json
import zlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardlib_tools.files import CourseError, sha256
from cardlib_tools.grading.downloads.attempts import Attempt, Kind
from cardlib_tools.grading.downloads.lms import Origin
from cardlib_tools.grading.notes import Note, note
from cardlib_tools.grading.people.roster import Enrolled
from cardlib_tools.grading.people.students import ROSTER
from cardlib_tools.grading.store.facts import Facts, OldStudentDetails, Result
from cardlib_tools.grading.store.formats import Json, from_json
from cardlib_tools.grading.tables import read_table
from cardlib_tools.model.verdict import Verdict


@dataclass
class OldFolder:
    facts: Facts = field(default_factory=Facts)
    results: dict[tuple[str, str], Result] = field(default_factory=dict)  # by key and notebook
    copies: dict[str, Path] = field(default_factory=dict)  # by digest
    totals: dict[str, str] = field(default_factory=dict)  # by key
    notes: list[Note] = field(default_factory=list)


def read_old_folder(records: Path) -> OldFolder:
    old, totals = OldFolder(), _totals_by_label(records.parent / "grades.csv")
    for path in sorted(records.glob("student-*.json")):
        try:
            record = json.loads(path.read_bytes())
            record = _from_format_1(record) if record["format"] == 1 else record
            _add_student(old, record, records, totals)
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            old.notes.append(note("damaged", path=path))
    assigned = sorted({*old.facts.assigned})
    old.facts = replace(old.facts, assigned=assigned, ever_assigned=assigned)
    return old


def _add_student(old: OldFolder, record: Json, records: Path, totals: dict[str, str]) -> None:
    student, facts = record["student"], old.facts
    key = f"{student['system']}:{student['id'] or student['name']}:{student['namesake']}"
    if student["label"] in totals:
        old.totals[key] = totals[student["label"]]
    if student.get("dropped"):
        facts.dropped.append(key)
    else:
        facts.assigned.extend(record["assigned"])
    if student["system"] == ROSTER:
        facts.absentees.append(Enrolled(student["name"], tuple(student["other_ids"])))
        return
    first_key = record.get("first_key") or key
    facts.known[key] = OldStudentDetails(
        student.get("real_name", ""), student["other_ids"], first_key
    )
    # Work by mail that had joined this row stays in it.
    who = {part: student[part] for part in ("system", "name", "id")}
    latest = from_json((record["origin"] or {}) | who, Origin)
    facts.attempts.append(Attempt(latest, "", ""))
    for cause in record["unreadable"]:
        facts.attempts.append(Attempt(latest, "", "a file", Kind.UNREADABLE, cause=cause))
    for name, work in record["work"].items():
        copy = records / "notebooks" / work.get("digest", "")
        digest, has_copy = sha256(json.dumps([key, work]).encode()), False
        with suppress(OSError, zlib.error):
            digest, has_copy = sha256(zlib.decompress(copy.read_bytes())), True
            old.copies[digest] = copy
        source = Path(work["source"]).as_posix() if work.get("source") else ""
        origin = from_json(work["origin"] | who, Origin)
        attempt = Attempt(origin, source, work["file"], Kind.NOTEBOOK, digest, (name,))
        facts.attempts.append(replace(attempt, has_copy=has_copy))
        old.results[attempt.key, name] = _result(work)


def _result(work: Json) -> Result:
    verdicts = from_json(work["result"]["verdicts"], dict[str, Verdict])
    return Result(
        fingerprint="",
        verdicts=verdicts,
        notes=work["result"]["notes"],
        score=sum(verdict.credit for verdict in verdicts.values()),
        answers=work["answers"],
        warnings=[note("stored", text=text) for text in work.get("warnings", [])],
        open=from_json(work.get("open", {}), dict[str, Verdict]),
        hidden_failures=from_json(work.get("unveiled", {}), dict[str, Verdict]),
    )


def _from_format_1(old: Json) -> Json:
    who = {key: old[key] for key in ("name", "id", "system")}
    origin: Json = who | {key: old[key] for key in ("feedback_name", "time", "late")}
    is_file = not old["feedback_name"].endswith(("_text.html", "_link.html"))
    if old["system"] == "Canvas" and is_file:
        origin["feedback_name"] = old["feedback_name"].removesuffix(".html")
    more = {"label": old["label"], "namesake": int(old["key"].rpartition(":")[2])}
    return {
        "student": who | more | {"other_ids": [old["id"]] if old["id"] else []},
        "work": {name: work | {"origin": origin} for name, work in old["work"].items()},
        "origin": origin,
        "assigned": old["assigned"],
        "unreadable": old["unreadable"],
    }


def _totals_by_label(grades: Path) -> dict[str, str]:
    """The totals in grades.csv, which is the only place where those releases kept them."""
    try:
        table = read_table(grades, lambda cells: cells[:2] == ["student", "total"])
    except CourseError:
        return {}
    return {row.get(0): row.get(1) for row in table.rows}
