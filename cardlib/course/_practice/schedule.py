"""Which form to ask next."""

from collections.abc import Sequence
from random import Random

from cardlib.course._practice.dealing import ChapterForm
from cardlib.course._practice.record import PracticeRecord, Standing

_GAP = 2  # questions between a form and its return


class Schedule:
    """Mixes the chapters, and brings weak forms back as every second question."""

    def __init__(self, record: PracticeRecord, rng: Random) -> None:
        self._record, self._rng = record, rng
        self._asked: list[ChapterForm] = []
        self._was_a_return = False

    def next_form(self, forms: Sequence[ChapterForm]) -> ChapterForm:
        rested = self._rested(forms)
        weak = [form for form in rested if self._record[form.id].is_weak]
        self._was_a_return = bool(weak) and not self._was_a_return
        if self._was_a_return:
            form = min(weak, key=lambda form: self._record[form.id].time)
        else:
            form = self._at_random([form for form in rested if form not in weak] or rested)
        self._asked.append(form)
        return form

    def _rested(self, forms: Sequence[ChapterForm]) -> list[ChapterForm]:
        """Return the forms that were not among the last few, as far as there are enough."""
        gap = min(_GAP, len(forms) - 1)
        recent = self._asked[-gap:] if gap else []
        return [form for form in forms if form not in recent]

    def _at_random(self, forms: list[ChapterForm]) -> ChapterForm:
        last_chapter = self._asked[-1].chapter if self._asked else None
        forms = [form for form in forms if form.chapter != last_chapter] or forms
        weights = [_weight(self._record[form.id]) for form in forms]
        return self._rng.choices(forms, weights)[0]


def _weight(standing: Standing) -> int:
    """A form that needs one more right answer comes soonest, and a firm one seldom."""
    if standing.is_firm:
        return 1
    return 12 if standing.streak else 6
