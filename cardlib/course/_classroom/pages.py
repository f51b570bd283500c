"""The feedback page and the class report. Jinja escapes every text that a student wrote."""

import statistics
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from cardlib import __version__
from cardlib.course._classroom.adjustments import Overrides
from cardlib.course._classroom.marks import Summary
from cardlib.course._classroom.records import Record
from cardlib.course._model import display
from cardlib.course._model.catalog import Catalog, flat
from cardlib.course._model.verdict import FAILED, NOT_STARTED, PASSED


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
    templates.filters["shown"] = lambda verdict, points: Markup(display.as_html(verdict, points))
    templates.globals.update(score=display.score, version=__version__)
    return templates


def feedback_page(record: Record, mark: Summary, assigned: Catalog, overrides: Overrides) -> str:
    page = _templates().get_template("feedback.html")
    return page.render(record=record, mark=mark, assigned=assigned, overrides=overrides)


def class_report(
    marks: Sequence[Summary],
    pages: dict[str, str],
    assigned: Catalog,
    notes: list[str],
    stray_files: list[str],
) -> str:
    totals = [mark.total for mark in marks if mark.outcomes]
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
            median=statistics.median(totals or [0]),
            mean=statistics.fmean(totals or [0]),
            tenths=[tenths[tenth] for tenth in range(10)],
            exercises=sorted(exercises, key=lambda row: row[0]),
            mistakes=mistakes.most_common(15),
            skipped=stray_files + [line for mark in marks for line in mark.skipped],
        )
    )


def status_counts(marks: Sequence[Summary]) -> str:
    counts = Counter(mark.status.partition(":")[0] for mark in marks)
    return ", ".join(f"{count} {status}" for status, count in counts.most_common())
