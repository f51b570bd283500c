"""The feedback page and the class report. Jinja escapes every text that a student wrote."""

import io
import statistics
import zipfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from cardlib import __version__
from cardlib.course._classroom.adjustments import Overrides
from cardlib.course._classroom.marks import Standing, Summary
from cardlib.course._classroom.records import Record
from cardlib.course._model import display
from cardlib.course._model.catalog import Catalog, flat
from cardlib.course._model.solutions import one_cell_notebook
from cardlib.course._model.verdict import FAILED, NOT_STARTED, PASSED, UNMARKED, Verdict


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
    templates.filters["shown"] = _shown
    templates.globals.update(score=display.score, version=__version__)
    return templates


def _shown(verdict: Verdict, points: float, mark: float | None) -> Markup:
    """A verdict, headed by the mark that counts."""
    if verdict.status == UNMARKED and mark is not None:
        verdict = Verdict(verdict.exercise, PASSED if mark >= points else FAILED, note=verdict.note)
        verdict = replace(verdict, credit=mark / (points or 1), by_hand=True)
    if mark is None or mark == round(verdict.credit * points, 2):
        return Markup(display.as_html(verdict, points))
    status = PASSED if mark >= points else FAILED
    title = f"{verdict.exercise}: {display.score(mark, points)}, from your instructor"
    first = "The marker" if verdict.by_hand else "The check alone"
    found = f"{first} gave {display.number(verdict.credit * points)}."
    return Markup(display.box(status, title, [found, *display.details(verdict)]))


def feedback_page(record: Record, mark: Summary, assigned: Catalog, overrides: Overrides) -> str:
    page = _templates().get_template("feedback.html")
    return page.render(record=record, mark=mark, assigned=assigned, overrides=overrides)


def returned(mark: Summary, page: bytes, plain_name: str) -> dict[str, bytes]:
    """The files that take a feedback page back through the LMS, by their names in the zip."""
    origins = [origin for origin in mark.origins if origin.feedback_name]
    if not origins:
        return {plain_name: page}
    latest = max(origins, key=lambda origin: origin.order)
    name = latest.feedback_name
    if not latest.system:  # nbgrader has a page for each notebook
        beside = {path: text.encode() for o in origins for path, text in o.beside.items()}
        return {origin.feedback_name: page for origin in origins} | beside
    if name.lower().endswith(".html"):
        return {name: page}
    # Canvas shows feedback under the name of the submitted file, so it must be of that kind.
    if name.lower().endswith(".zip"):
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            archive.writestr(zipfile.ZipInfo("feedback.html"), page)
        return {name: data.getvalue()}
    return {name: _as_notebook(page.decode())} if mark.outcomes or ".ipynb" in name.lower() else {}


def _as_notebook(page: str) -> bytes:
    body = page.partition("<main>")[2].rpartition("</main>")[0]
    # On one line, Markdown leaves all of it alone.
    body = body.replace("\n", "&#10;").replace("\r", "").replace("$", "&#36;")
    source = f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'
    return one_cell_notebook({"cell_type": "markdown", "source": source})


def class_report(
    marks: Sequence[Summary],
    pages: dict[str, str],
    assigned: Catalog,
    notes: list[str],
    stray_files: list[str],
) -> str:
    totals = [m.total for m in marks if m.outcomes and m.standing != Standing.UNMARKED]
    possible = marks[0].possible
    tenths = Counter(min(9, int(10 * total / (possible or 1) + 1e-9)) for total in totals)
    exercises = []
    for exercise in flat(assigned):
        statuses = Counter(m.outcomes[exercise.id][0] for m in marks if exercise.id in m.outcomes)
        counts = [statuses[status] for status in (PASSED, FAILED, NOT_STARTED)]
        if sum(counts):
            exercises.append((counts[0] / sum(counts), exercise, counts))
    mistakes = Counter(
        (id, mistake) for mark in marks for id, (_, mistake) in mark.outcomes.items() if mistake
    )
    return (
        _templates()
        .get_template("report.html")
        .render(
            marks=marks,
            pages=pages,
            assigned=assigned,
            notes=notes,
            possible=possible,
            statuses=status_counts(marks),
            totals=totals,
            waiting=sum(mark.standing == Standing.UNMARKED for mark in marks),
            median=statistics.median(totals or [0]),
            mean=statistics.fmean(totals or [0]),
            tenths=[tenths[tenth] for tenth in range(10)],
            exercises=sorted(exercises, key=lambda row: row[0]),
            mistakes=mistakes.most_common(15),
            skipped=stray_files + [line for mark in marks for line in mark.skipped],
        )
    )


def status_counts(marks: Sequence[Summary]) -> str:
    counts = Counter(mark.standing for mark in marks)
    return ", ".join(f"{count} {status}" for status, count in counts.most_common())
