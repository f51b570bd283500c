"""Verdicts as text and as HTML. The HTML takes its text colour from the page, light or dark."""

import re
from html import escape

from cardlib.course._model.verdict import (
    ERROR,
    FAILED,
    NOT_STARTED,
    PASSED,
    UNMARKED,
    Status,
    Verdict,
)

MARKS = {PASSED: "✓", FAILED: "✗", NOT_STARTED: "○", ERROR: "!", UNMARKED: "✎"}
_COLOURS = dict(zip(MARKS, ("#2e9e4f", "#e0483e", "#8a8a8a", "#d98a00", "#3b7dd8"), strict=True))
_PROVISIONAL = "Hidden checks run at grading, and can lower these points."
_CARD = re.compile(r"(?<![\w♠♥♣♦])(?:10|[2-9JQKA])([♠♥♣♦])")
_CODE = "font-family:monospace;background:rgba(128,128,128,0.18);color:inherit;padding:1px 3px"


def number(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")


def score(earned: float, possible: float) -> str:
    return f"{number(earned)} of {number(possible)} point{'' if possible == 1 else 's'}"


def heading(verdict: Verdict, points: float) -> str:
    status = "not right yet" if verdict.status == FAILED else str(verdict.status)
    earned = f" ({score(verdict.credit * points, points)})" if points else ""
    if verdict.by_hand:
        status = "marked"
    elif verdict.status == UNMARKED:
        earned = f" (worth {score(0, points).removeprefix('0 of ')})"
    elif verdict.provisional:
        status = "passes the open checks" if verdict.status == PASSED else status
        earned = f" (provisionally {score(verdict.credit * points, points)})"
    return f"{MARKS[_look(verdict)]} {verdict.exercise}: {status}{earned}"


def _look(verdict: Verdict) -> Status:
    """Part marks from a person are no failure."""
    return UNMARKED if verdict.by_hand and verdict.status != PASSED else verdict.status


def details(verdict: Verdict) -> list[str]:
    mistake = verdict.mistake and f"Likely mistake: {verdict.mistake.text}\n{verdict.line}".strip()
    lines = [f"`{line[:120]}`" for line in verdict.printed.replace("`", "'").splitlines() if line]
    printed = lines and "\n".join(["Your code printed:", *lines[:8], *["…"] * (len(lines) > 8)])
    texts = verdict.message, mistake, printed, verdict.note, _PROVISIONAL * verdict.provisional
    return [text for text in texts if text]


def as_text(verdict: Verdict, points: float) -> str:
    return "\n".join([heading(verdict, points), *details(verdict)]).replace("\n", "\n    ")


def as_html(verdict: Verdict, points: float) -> str:
    return box(_look(verdict), heading(verdict, points), details(verdict))


def box(status: Status, title: str, paragraphs: list[str]) -> str:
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
        f'style="{style}"><strong>{escape(title)}</strong>{body}</div>'
    )


def marked_up(text: str) -> str:
    """Escape the text, then show `code` as code and cards as little cards."""
    html = re.sub(r"`([^`\n]+)`", rf'<span style="{_CODE}">\1</span>', escape(text))
    return _CARD.sub(_little_card, html)


def _little_card(card: re.Match[str]) -> str:
    ink = "#c01818" if card[1] in "♥♦" else "#111"
    return (
        f'<span style="background:#fff;color:{ink};border:1px solid #999;border-radius:3px;'
        f'padding:0 2px;font-family:sans-serif;white-space:nowrap">{card[0]}</span>'
    )
