"""The feedback page and the class report. Jinja escapes every text that a student wrote."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from cardlib_tools import display, host
from cardlib_tools.courses.catalog import Catalog, flat
from cardlib_tools.courses.written_answers import Writing
from cardlib_tools.files import zipped
from cardlib_tools.grading.downloads.lms import Origin
from cardlib_tools.grading.marks.overrides import Overrides
from cardlib_tools.grading.marks.rows import GradeRow, Standing
from cardlib_tools.grading.marks.submissions import Submission
from cardlib_tools.grading.notes import Note
from cardlib_tools.grading.reports.safe_markdown import as_html
from cardlib_tools.model.verdict import FAILED, NOT_STARTED, PASSED, UNMARKED, Status, Verdict
from cardlib_tools.rewriting.solutions import one_cell_notebook


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["number"] = display.number
    templates.filters["marked_up"] = lambda text: Markup(display.marked_up(text))
    templates.filters["shown"] = _verdict_html
    templates.filters["written"] = _writing_html
    templates.globals.update(score=display.score, counted=display.counted)
    templates.globals.update(Standing=Standing, Status=Status, version=host.current.version)
    return templates


def _writing_html(writing: Writing) -> Markup:
    return Markup(as_html(writing.text or writing.elsewhere, writing.pictures))


def _verdict_html(verdict: Verdict, points: float, mark: float | None) -> Markup:
    """A verdict as HTML, headed by the mark that counts, which an override may have changed."""
    if verdict.status == UNMARKED and mark is not None:
        verdict = Verdict(verdict.exercise, PASSED if mark >= points else FAILED, note=verdict.note)
        verdict = replace(verdict, credit=mark / (points or 1), by_hand=True)
    if mark is None or mark == round(verdict.credit * points, 2):
        return Markup(display.as_html(verdict, points, final=True))
    status = PASSED if mark >= points else FAILED
    title = f"{verdict.exercise}: {display.score(mark, points)}, from your instructor"
    first = "The marker" if verdict.by_hand else "The check alone"
    found = f"{first} gave {display.number(verdict.credit * points)}."
    return Markup(
        display.box(status, title, [found, *display.details(verdict)], display.steps(verdict))
    )


def feedback_page(
    found: Submission, row: GradeRow, assigned: Catalog, overrides: Overrides, whole: bool = True
) -> str:
    """A student's feedback as HTML: a `whole` page, or else only its body."""
    worked = [name for name, work in found.work.items() if not work.result.untouched]
    exercises = [exercise for name in worked for exercise in assigned[name]]
    template = _templates().get_template("feedback.html" if whole else "feedback_body.html")
    return template.render(
        found=found,
        row=row,
        assigned=assigned,
        overrides=overrides,
        absent=[name for name in assigned if name not in worked],
        to_revisit=[e.id for e in exercises if row.points.get(e.id, e.points) < e.points],
    )


def as_notebook(body: str) -> bytes:
    """The body of a feedback page, as a notebook of one Markdown cell."""
    # On one line, Markdown leaves all of it alone.
    body = body.replace("\n", "&#10;").replace("\r", "").replace("$", "&#36;")
    return one_cell_notebook("markdown", f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>')


def _latest_origin(row: GradeRow) -> Origin | None:
    origins = [origin for origin in row.origins if origin.feedback_name]
    return max(origins, key=lambda origin: origin.order, default=None)


def returns_as_notebook(row: GradeRow) -> bool:
    """Must the feedback be a notebook? Canvas gives it the name of the submitted file."""
    name = latest.feedback_name.lower() if (latest := _latest_origin(row)) else ".html"
    return not name.endswith((".html", ".zip")) and (bool(row.outcomes) or ".ipynb" in name)


def files_for_lms(row: GradeRow, page: bytes, plain_name: str) -> dict[str, bytes]:
    """The files that take a feedback page back through the LMS, by their names in the zip."""
    if not (latest := _latest_origin(row)):
        return {plain_name: page}
    name = latest.feedback_name
    if not latest.system:  # nbgrader has a page for each notebook
        origins = [origin for origin in row.origins if origin.feedback_name]
        beside = {path: text.encode() for o in origins for path, text in o.beside.items()}
        return {origin.feedback_name: page for origin in origins} | beside
    if name.lower().endswith(".zip"):
        return {name: zipped([("feedback.html", page)])}
    return {name: page} if name.lower().endswith(".html") or returns_as_notebook(row) else {}


def class_report(
    rows: Sequence[GradeRow],
    pages: dict[str, str],
    assigned: Catalog,
    notes: list[Note],
    stray_files: list[str],
) -> str:
    waiting = Counter(id for row in rows for id in row.unmarked)
    # Those whose work is marked first are no fair sample of the class.
    open_ended = Standing.UNMARKED, Standing.WITHHELD, Standing.ERROR
    is_complete = all(row.standing not in open_ended for row in rows)
    totals = [row.total for row in rows if row.outcomes and is_complete]
    possible = rows[0].possible
    tenths = Counter(min(9, int(10 * total / (possible or 1) + 1e-9)) for total in totals)
    exercises = []
    for exercise in flat(assigned):
        statuses = Counter(
            row.outcomes[exercise.id][0] for row in rows if exercise.id in row.outcomes
        )
        failed = [row for row in rows if row.outcomes.get(exercise.id, [None])[0] == FAILED]
        partly = sum(each.points.get(exercise.id, 0) > 0 for each in failed)
        counts = [statuses[PASSED], partly, len(failed) - partly, statuses[NOT_STARTED]]
        if sum(counts) and not statuses[UNMARKED] and not statuses[Status.ERROR]:
            exercises.append((counts[0] / sum(counts), exercise, counts))
    mistakes = Counter(
        (id, mistake) for row in rows for id, (_, mistake) in row.outcomes.items() if mistake
    )
    template = _templates().get_template("report.html")
    return template.render(
        rows=rows,
        pages=pages,
        assigned=assigned,
        to_do=[note for note in notes if note.is_to_do],
        notes=[note for note in notes if not note.is_to_do],
        is_complete=is_complete,
        possible=possible,
        statuses=status_counts(rows),
        totals=totals,
        waiting=waiting,
        median=statistics.median(totals or [0]),
        mean=statistics.fmean(totals or [0]),
        tenths=[tenths[tenth] for tenth in range(10)],
        exercises=sorted(exercises, key=lambda row: row[0]),
        mistakes=mistakes.most_common(15),
        skipped=stray_files + [line for row in rows for line in row.skipped],
    )


def status_counts(rows: Sequence[GradeRow]) -> str:
    counts = Counter(row.standing for row in rows)
    return ", ".join(f"{count} {standing}" for standing, count in counts.most_common())
