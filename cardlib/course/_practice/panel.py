"""The panel that `practice` returns."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from traitlets import Int

from cardlib.course._practice import drawing
from cardlib.course._practice.dealing import ChapterForm, chosen_forms, short_name
from cardlib.course._practice.marking import Attempt, mark_pick, mark_typed
from cardlib.course._practice.record import PracticeRecord
from cardlib.course._practice.schedule import Schedule
from cardlib.course.forms import ChoiceQuestion, NumberQuestion, PracticeQuestion
from cardlib.panels._base import Panel
from cardlib.panels._controls import styled
from cardlib.panels._felt import news
from cardlib.panels._front import Felt
from cardlib_tools.courses.course import Course
from cardlib_tools.files import CourseError
from cardlib_tools.student.showing import without_tracebacks

_STATIC = files("cardlib.course._practice") / "static"


class QuestionFelt(Felt):
    """A felt with its own controls. Each message from it says which question it is about."""

    _esm = (_STATIC / "practice.js").read_text(encoding="utf-8")
    _css = (_STATIC / "practice.css").read_text(encoding="utf-8")
    number = Int().tag(sync=True)


class Practice(Panel):
    """Deals one question after another, and says at once whether each answer is right."""

    def __init__(
        self,
        forms: Sequence[ChapterForm],
        record: PracticeRecord,
        resumes: bool,
        seed: int | None,
    ) -> None:
        """If it `resumes`, its menus start at the chapters that the record names."""
        super().__init__("Practice", seed)
        self._forms, self._record, self._resumes = forms, record, resumes
        self._schedule = Schedule(record, self._rng)
        self._number = self._answered = self._right = 0
        self._question: PracticeQuestion | None = None
        self._attempt: Attempt | None = None
        self._advice = ""
        self._score = widgets.HTML()
        self._chapters = list(dict.fromkeys(form.chapter for form in forms))
        options = [(short_name(chapter), chapter) for chapter in self._chapters]
        self._first = self._menu("Chapters", options, self._move_first)
        self._last = self._menu("to", options, self._move_last, index=len(options) - 1)
        menus = [self._first, self._last] if len(options) > 1 else []
        table = styled(styled(widgets.VBox([self._felt, self._side]), "table"), "practice")
        self._lay_out([self._score, *menus], self._error, table)
        self._act(self._start)

    def _new_felt(self) -> Felt:
        felt = QuestionFelt()
        felt.on_msg(lambda _, sent, __: self._receive(sent))
        return felt

    def _start(self) -> None:
        try:
            self._record.load()
            chosen = self._record.chapters or []
            if self._resumes and len(chosen) == 2 and set(chosen) <= set(self._chapters):
                self._first.value, self._last.value = sorted(chosen)
        finally:
            self._deal()

    def _move_first(self) -> None:
        self._last.index = max(self._first.index, self._last.index)
        self._change_chapters()

    def _move_last(self) -> None:
        self._first.index = min(self._first.index, self._last.index)
        self._change_chapters()

    def _change_chapters(self) -> None:
        # The whole range is not kept, as it would leave out the chapters released later.
        is_whole_range = len(self._chosen_forms()) == len(self._forms)
        self._record.chapters = [] if is_whole_range else [self._first.value, self._last.value]
        if self._form not in self._chosen_forms():
            self._deal()

    def _chosen_forms(self) -> list[ChapterForm]:
        chapters = self._chapters[self._first.index : self._last.index + 1]
        return [form for form in self._forms if form.chapter in chapters]

    def _deal(self) -> None:
        self._number += 1
        self._question, self._attempt, self._advice = None, None, ""
        self._form = self._schedule.next_form(self._chosen_forms())
        try:
            self._question = self._form.deal(self._rng)
        except Exception as error:
            raise CourseError(
                f"The question {self._form.id} is broken, so tell your instructor. "
                f"{type(error).__name__}: {error}"
            ) from None

    def _receive(self, sent: dict[str, Any]) -> None:
        if sent["number"] != self._number:
            return  # a second click, which was on its way while the question changed
        is_open = self._question is not None and self._attempt is None
        if sent["action"] == "next" and not is_open:
            self._act(self._deal)
        elif sent["action"] != "next" and is_open:
            self._act(lambda: self._answer(sent["action"], sent.get("value", "")))

    def _answer(self, action: str, value: str) -> None:
        assert self._question is not None
        try:
            self._attempt = _marked(self._question, action, value)
        except ValueError as unclear:
            self._advice = str(unclear)
            return
        self._answered += 1
        self._right += self._attempt.is_right
        self._record.add(self._form.id, self._attempt.is_right)

    def _draw(self) -> None:
        with self._felt.hold_sync():
            self._felt.number = self._number
            self._felt.cards, self._felt.news = self._question_and_verdict()
        self._side.value = drawing.topics_html(self._chosen_forms(), self._record)
        self._score.value = f"{self._right} of {self._answered} right" if self._answered else ""

    def _question_and_verdict(self) -> tuple[str, str]:
        if self._question is None:
            return "", drawing.NEXT
        question = drawing.question_html(self._question, self._attempt)
        if self._attempt:
            return question, drawing.verdict_html(self._form, self._question, self._attempt)
        return question, news("Try again.", escape(self._advice), "tie") if self._advice else ""


def open_practice(chapters: object, folder: Path, seed: int | None) -> Practice | None:
    """Return the panel for a notebook in this folder, or show why there is none."""
    with without_tracebacks("Practice could not start"):
        is_number = isinstance(chapters, int) and chapters >= 0
        if not (chapters is None or isinstance(chapters, str) or is_number):
            raise CourseError(f'Put the chapters in quotes, as in practice("3-6"). Got {chapters}.')
        course = Course.around(folder)
        forms = chosen_forms(course, None if chapters is None else str(chapters))
        # On a site, the checks and forms lie apart from the student's files.
        top = course.root if folder.resolve().is_relative_to(course.root) else _top_of(folder)
        return Practice(forms, PracticeRecord(top), resumes=chapters is None, seed=seed)
    return None


def _top_of(folder: Path) -> Path:
    return folder.parent if folder.name in ("exercises", "notebooks") else folder


def _marked(question: PracticeQuestion, action: str, value: str) -> Attempt:
    if action == "give_up":
        return Attempt(given=None)
    if isinstance(question, NumberQuestion):
        return mark_typed(question, value.strip())
    if isinstance(question, ChoiceQuestion):
        return mark_pick(question, question.choices[int(value) - 1])
    return mark_pick(question, int(value))
