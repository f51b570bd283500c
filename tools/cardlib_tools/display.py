"""Verdicts as text and as HTML. The HTML takes its text colour from the page, light or dark."""

import re
from html import escape

from cardlib_tools import host
from cardlib_tools.model.verdict import FAILED, NOT_STARTED, PASSED, UNMARKED, Status, Verdict

_SIGNS = {PASSED: "✓", FAILED: "✗", NOT_STARTED: "○", Status.ERROR: "!", UNMARKED: "✎"}

_COLOURS = dict(zip(_SIGNS, ("#2e9e4f", "#e0483e", "#8a8a8a", "#d98a00", "#3b7dd8"), strict=True))
_PROVISIONAL = "Hidden checks run at grading, and can lower these points."
_CODE_CSS = "font-family:monospace;background:rgba(128,128,128,0.18);color:inherit;padding:1px 3px"
_MOST_PRINTED_LINES = 8


def number(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")


def counted(count: float, noun: str) -> str:
    """Return a count with its noun, such as '1 point' or '2.5 points'."""
    return f"1 {noun}" if count == 1 else f"{number(count)} {noun}s"


def score(earned: float, possible: float) -> str:
    return f"{number(earned)} of {counted(possible, 'point')}"


def heading(verdict: Verdict, points: float, final: bool = False) -> str:
    """Return a verdict's first line. It is `final` if the student can no longer change it."""
    status = "not right yet" if verdict.status == FAILED else verdict.status.value
    earned = score(verdict.credit * points, points)
    if verdict.by_hand:
        status = "marked"
    elif final and verdict.status == FAILED:
        status = "not right"
    elif verdict.status == UNMARKED:
        earned = f"worth {counted(points, 'point')}"
    elif verdict.provisional:
        status = "passes the open checks" if verdict.status == PASSED else status
        earned = f"provisionally {earned}"
    title = f"{_SIGNS[_displayed_status(verdict)]} {verdict.exercise}: {status}"
    return f"{title} ({earned})" if points else title


def _displayed_status(verdict: Verdict) -> Status:
    """Return the status whose sign and colour to use. A marker's part marks are not a failure."""
    return UNMARKED if verdict.by_hand and verdict.status != PASSED else verdict.status


def details(verdict: Verdict) -> list[str]:
    paragraphs = [verdict.message]
    if verdict.mistake:
        paragraphs.append(f"Likely mistake: {verdict.mistake.text}\n{verdict.line}".strip())
    paragraphs += [_printed(verdict.printed), verdict.note]
    if verdict.provisional:
        paragraphs.append(_PROVISIONAL)
    return [text for text in paragraphs if text]


def _printed(text: str) -> str:
    lines = [f"`{line[:120]}`" for line in text.replace("`", "'").splitlines() if line]
    if len(lines) > _MOST_PRINTED_LINES:
        lines[_MOST_PRINTED_LINES:] = ["…"]
    return "\n".join(["Your code printed:", *lines]) if lines else ""


def as_text(verdict: Verdict, points: float, final: bool = False) -> str:
    return "\n".join([heading(verdict, points, final), *details(verdict)]).replace("\n", "\n    ")


def as_html(verdict: Verdict, points: float, final: bool = False) -> str:
    title = heading(verdict, points, final)
    return box(_displayed_status(verdict), title, details(verdict), steps(verdict))


def steps(verdict: Verdict) -> str:
    """Return the steps of the failing run as a folded HTML table."""
    if not verdict.steps:
        return ""
    from cardlib_tools import step_table

    rows = [step_table.Step(*step).shortened() for step in verdict.steps]
    return step_table.as_html(rows, host.current.mark_up, folded=True)


def box(status: Status, title: str, paragraphs: list[str], html: str = "") -> str:
    style = (
        f"border-left:5px solid {_COLOURS[status]};background:rgba(128,128,128,0.08);"
        "padding:8px 12px;margin:4px 0;line-height:1.6;max-width:52em;overflow-wrap:anywhere"
    )
    body = "".join(
        f'<div style="white-space:pre-wrap;margin-top:4px">{marked_up(text)}</div>'
        for text in paragraphs
    )
    # The two "ignore" classes stop JupyterLab from reading a student's $ as mathematics.
    return (
        f'<div class="cardlib-verdict tex2jax_ignore mathjax_ignore" role="status" '
        f'style="{style}"><strong>{escape(title)}</strong>{body}{html}</div>'
    )


def marked_up(text: str) -> str:
    """Escape the text, then show `code` as code and the host's values as pictures."""
    html = re.sub(r"`([^`\n]+)`", rf'<span style="{_CODE_CSS}">\1</span>', escape(text))
    return host.current.mark_up(html)
