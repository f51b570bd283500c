"""Trying an answer on all of a check's cases, to see which known mistake explains them all."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardlib_tools.model.failure import CallResult
from cardlib_tools.model.verdict import Mistake

_MOST_CASES = 400
_ENOUGH_FAILURES = 3


class Enough(BaseException):
    """Raised to stop a check once the survey has enough cases."""


@dataclass
class Observation:
    """How the answer did on one case, and what each known mistake says about that case."""

    size: tuple[bool, int]
    passes_now: Callable[[], bool]  # tries this case alone
    call: CallResult
    error: BaseException | None  # what the case would end its check with
    # Does the answer do what this wrong version does?
    versions: dict[Mistake, bool] = field(default_factory=dict)
    # Does the author's function recognise the result? This is weaker evidence.
    recognisers: dict[Mistake, bool] = field(default_factory=dict)
    fits_anything: set[Mistake] = field(default_factory=set)  # recognisers that accept any value
    # Is the result related to the right one in some plain way, such as reversed?
    relations: dict[Mistake, bool] = field(default_factory=dict)


class Confirmed(NamedTuple):
    mistake: Mistake
    case: Observation  # the smallest case that shows it


Evidence = Callable[[Observation], dict[Mistake, bool]]


class Survey:
    """Wraps an answer, so that `expect` records every case and does not stop at a failure."""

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
        """Return the failing cases, smallest first. Empty inputs teach little, so they are last."""
        return sorted((case for case in self.cases if case.error), key=lambda case: case.size)

    def known_version(self) -> Confirmed | None:
        return self._confirmed(lambda case: case.versions, self.cases)

    def relation(self) -> Confirmed | None:
        return self._confirmed(lambda case: case.relations, self.cases)

    def recognised(self) -> Confirmed | None:
        """Return a mistake whose recogniser accepts the results of all the failing cases."""
        selective = {m for case in self.cases for m in case.recognisers.keys() - case.fits_anything}

        def evidence(case: Observation) -> dict[Mistake, bool]:
            return {m: fits for m, fits in case.recognisers.items() if m in selective}

        return self._confirmed(evidence, self.failures())

    def _confirmed(self, evidence: Evidence, cases: list[Observation]) -> Confirmed | None:
        """Return the first mistake that enough failures show and no case contradicts."""
        failures = self.failures()
        refuted = {m for case in cases for m, fits in evidence(case).items() if not fits}
        for mistake in dict.fromkeys(m for case in failures for m in evidence(case)):
            examples = [case for case in failures if evidence(case).get(mistake)]
            if mistake not in refuted and len(examples) >= min(_ENOUGH_FAILURES, len(failures)):
                return Confirmed(mistake, examples[0])
        return None
