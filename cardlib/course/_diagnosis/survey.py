"""Trying an answer on all of a check's cases, to see which known mistake explains them all."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from cardlib.course._model.verdict import Mistake

_MOST_CASES = 400


class Enough(BaseException):
    """Ends a check that has very many cases."""


@dataclass
class Observation:
    """How the answer did on one case, and what each known mistake says about that case."""

    size: tuple[bool, int]
    again: Callable[[], object]  # tries this case alone
    error: BaseException | None = None
    # Does the answer do what this wrong version does?
    versions: dict[Mistake, bool] = field(default_factory=dict)
    # Does the author's function recognise the result? That is weaker: it fits many versions.
    signs: dict[Mistake, bool] = field(default_factory=dict)
    fits_anything: set[Mistake] = field(default_factory=set)  # such signs show nothing
    # Is the result related to the right one in some plain way, such as reversed?
    relations: dict[Mistake, bool] = field(default_factory=dict)


class Survey:
    """Stands in for an answer. Given one, `expect` notes a failing case and carries on."""

    def __init__(self, answer: Any) -> None:
        self.answer = answer
        self.cases: list[Observation] = []

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.answer(*arguments, **keywords)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.answer, name)

    def note(self, case: Observation) -> None:
        self.cases.append(case)
        if len(self.cases) == _MOST_CASES:
            raise Enough

    def failures(self) -> list[Observation]:
        """The smallest first. An empty case teaches little, so it comes last."""
        return sorted((case for case in self.cases if case.error), key=lambda case: case.size)

    def explanation(self, kind: str) -> tuple[Mistake, Observation] | None:
        """A mistake of this kind that the cases confirm, and the smallest case that shows it."""
        failures = self.failures()
        for mistake in dict.fromkeys(m for case in failures for m in getattr(case, kind)):
            asked = [case for case in self.cases if mistake in getattr(case, kind)]
            fits = [case for case in asked if getattr(case, kind)[mistake]]
            shown = [case for case in failures if getattr(case, kind).get(mistake)]
            if kind == "signs":
                agrees = len(shown) == sum(bool(case.error) for case in asked)
                agrees &= not all(mistake in case.fits_anything for case in asked)
            else:
                agrees = len(fits) == len(asked)
            if shown and agrees and (len(shown) >= 3 or len(shown) == len(failures)):
                return mistake, shown[0]
        return None
