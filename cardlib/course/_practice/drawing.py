"""A practice question, its verdict and its solution, and the list of topics, as HTML."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape
from urllib.parse import quote

from cardlib._internal.in_text import as_html
from cardlib.course._practice.dealing import ChapterForm, short_name
from cardlib.course._practice.marking import Attempt
from cardlib.course._practice.record import FIRM_STREAK, PracticeRecord
from cardlib.course.forms import (
    ChanceQuestion,
    ChoiceQuestion,
    LineQuestion,
    NumberQuestion,
    PracticeQuestion,
)
from cardlib.panels._felt import bar, cards, news, note, seat, seats

NEXT = "<button class='cardlib-go' data-send='next'>Next question</button>"
_SHOW_ME = "<button data-send='give_up'>Show me</button>"
_LONGEST_DENOMINATOR = 10**7


def question_html(question: PracticeQuestion, attempt: Attempt | None) -> str:
    """The question with its controls, which are switched off once it has been answered."""
    piles = [seat(escape(name), "", cards(pile), "fan") for name, pile in question.cards.items()]
    parts = [f"<p class='cardlib-asked'>{as_html(question.text)}</p>"]
    if piles:
        parts.append(seats(piles))
    if isinstance(question, LineQuestion):
        lines = enumerate(question.code.splitlines(), start=1)
        buttons = [_option(question, attempt, n, n, escape(line)) for n, line in lines]
        parts.append(f"<div class='cardlib-lines'>{''.join(buttons)}</div>")
    elif question.code:
        parts.append(_code(question.code))
    if isinstance(question, ChoiceQuestion):
        choices = enumerate(question.choices, start=1)
        buttons = [_option(question, attempt, n, text, as_html(text)) for n, text in choices]
        parts.append(f"<div class='cardlib-choices'>{''.join(buttons)}</div>")
    if not attempt:
        box = _answer_box(question) if isinstance(question, NumberQuestion) else ""
        parts.append(f"<div class='cardlib-answering'>{box}{_SHOW_ME}</div>")
    return "".join(parts)


def _option(
    question: PracticeQuestion, attempt: Attempt | None, number: int, value: str | int, label: str
) -> str:
    state = ""
    if attempt and value == question.answer:
        state = "class='cardlib-right'"
    elif attempt and value == attempt.given:
        state = "class='cardlib-wrong'"
    marks = f"data-send='pick' data-key='{number}' {state} {'disabled' if attempt else ''}"
    return f"<button {marks}><small>{number}</small> <span>{label}</span></button>"


def _answer_box(question: NumberQuestion) -> str:
    hint = "a fraction, decimal or %" if isinstance(question, ChanceQuestion) else "a number"
    return (
        f"<input type='text' aria-label='Your answer' placeholder='{hint}' autocomplete='off' "
        "autocapitalize='off' spellcheck='false' enterkeyhint='go'>"
        "<button class='cardlib-go' data-send='type'>Check</button>"
    )


def _code(code: str) -> str:
    return f"<pre tabindex='0'>{escape(code.strip())}</pre>"


def verdict_html(form: ChapterForm, question: PracticeQuestion, attempt: Attempt) -> str:
    """Right or wrong, any mistake that gives this answer, and the worked solution."""
    answer = f"The answer is {_answer_text(question)}."
    if attempt.is_right:
        parts = [news("✓ Right.", answer, "win")]
    elif attempt.given is None:
        parts = [news(answer)]
    else:
        given = f"line {attempt.given}" if isinstance(attempt.given, int) else attempt.given
        parts = [news(f"✗ Not {_quoted(question, given)}.", answer, "loss")]
    if attempt.mistakes:
        sentences = " <b>Or:</b> ".join(map(as_html, attempt.mistakes))
        parts.append(note("Likely mistake:", sentences))
    working = as_html(question.solution)
    if question.python:
        copy = "<button data-copy>Copy the Python</button>"
        working += f"<div class='cardlib-python'>{_code(question.python)}{copy}</div>"
    parts.append(note("Why:", working))
    parts.append(f"<div class='cardlib-onward'>{NEXT}<span>Read again: {_link(form)}</span></div>")
    return "".join(parts)


def _quoted(question: PracticeQuestion, text: str) -> str:
    return f"“{as_html(text)}”" if isinstance(question, ChoiceQuestion) else escape(text)


def _answer_text(question: PracticeQuestion) -> str:
    answer = question.answer
    if isinstance(answer, str):
        return _quoted(question, answer)
    if isinstance(question, LineQuestion):
        return f"line {answer}"
    if answer == int(answer):
        return f"{int(answer):,}" if abs(int(answer)) >= 10_000 else str(int(answer))
    decimal = f"{float(answer):.4g}" if abs(int(answer)) < 1000 else f"{float(answer):.1f}"
    if Fraction(decimal) != answer:
        decimal = f"about {decimal}"
    if isinstance(answer, Fraction) and answer.denominator < _LONGEST_DENOMINATOR:
        return f"{answer}, or {decimal}"
    return decimal


def _link(form: ChapterForm) -> str:
    address = f"../notebooks/{quote(form.chapter)}.ipynb"
    if form.form.section:
        address += "#" + quote(form.form.section.replace(" ", "-"))
    label = f"{escape(form.form.topic)} (chapter&nbsp;{escape(short_name(form.chapter))})"
    return f"<a class='cardlib-section' href='{address}' target='_blank'>{label}</a>"


def topics_html(forms: Sequence[ChapterForm], record: PracticeRecord) -> str:
    """A topic is weak if any of its forms is, and firm if all of them are."""
    topics: dict[tuple[str, str], list[ChapterForm]] = {}
    for form in forms:
        topics.setdefault((form.chapter, form.form.topic), []).append(form)
    weak, firm, begun = [], [], []
    for group in topics.values():
        standings = [record[form.id] for form in group]
        if any(standing.is_weak for standing in standings):
            weak.append(_link(next(form for form in group if record[form.id].is_weak)))
        elif all(standing.is_firm for standing in standings):
            firm.append(escape(group[0].form.topic))
        elif any(standing.streak for standing in standings):
            begun.append(escape(group[0].form.topic))
    share = len(firm) / len(topics)
    rule = f"A kind of question is firm once you get it right {FIRM_STREAK} times in a row."
    parts = [note(f"{len(firm)} of {len(topics)} topics firm", f"{bar(share)}{rule}")]
    if weak:
        parts.append(note("To work on", f"<ul><li>{'</li><li>'.join(weak)}</li></ul>"))
    for heading, names in {"Firm": firm, "Right so far": begun}.items():
        if names:
            parts.append(note(heading, f"<div>{' · '.join(names)}</div>"))
    return "".join(parts)
