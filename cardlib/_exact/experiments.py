"""The exact chances of an experiment, by the quickest way that is safe for it."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from random import Random
from typing import Any

from cardlib._exact import advice
from cardlib._exact.cards.kinds import Kinds
from cardlib._exact.real_runs import RealRuns
from cardlib._exact.safety import counting, face_down_obstacle, obstacle
from cardlib._exact.states.chain import Chain
from cardlib._exact.states.machine import Machine
from cardlib._exact.states.outside import Outside
from cardlib._exact.states.solving import NeverEnds
from cardlib._exact.what_grew import what_grew
from cardlib._exact.work import COUNTING, TooBig, Work
from cardlib.fairness._paths import MOST_CHOICES, follow
from cardlib.fairness._scripted import CannotFollow, cannot_follow

Experiment = Callable[[Random], Any]

_LEAST_DRAWS, _WORK_PER_DRAW = 2000, 50


def exact_chances(
    experiment: Experiment, as_outcome: Callable[[Any], Hashable]
) -> dict[Any, Fraction]:
    """The chance of each as_outcome(experiment(rng)). It raises CannotFollow if it cannot tell."""

    def trial(rng: Random) -> Hashable:
        return as_outcome(experiment(rng))

    with counting(experiment) as (outside, work):
        real = RealRuns(trial, outside)
        try:
            chances = _by_short_cuts(experiment, as_outcome, outside, work)
        except CannotFollow as error:
            if error.reason == "never-ends":
                raise
            refusal = error
        else:
            real.run(_LEAST_DRAWS + work.done // _WORK_PER_DRAW)
            if real.agree_with(chances):
                return chances
            refusal = real.disagreement()
        real.run(_LEAST_DRAWS)  # a common mistake is raised here, from the function's own line
        chances = _by_plain_paths(trial, refusal, work)
        if not real.agree_with(chances):
            raise real.disagreement()
        return chances


def _by_short_cuts(
    experiment: Experiment, as_outcome: Callable[[Any], Hashable], outside: Outside, work: Work
) -> dict[Any, Fraction]:
    machine = Machine(outside, work)
    if cause := obstacle(experiment, machine):
        raise cannot_follow("many-paths", advice.no_short_cut(cause))
    cause = face_down_obstacle(outside)
    for kinds in [None] if cause else [Kinds(), None]:
        chain = Chain(machine, kinds, work, as_outcome)
        try:
            return chain.chances(experiment)
        except NeverEnds:
            raise cannot_follow("never-ends", advice.NEVER_ENDS) from None
        except (TooBig, CannotFollow) as error:
            if isinstance(error, CannotFollow) and error.reason != "long-path":
                raise
            if machine.longest_run > work.done // 2:
                raise cannot_follow("never-ends", advice.RUNS_ON) from None
            if not (cause and chain.rng.has_dealt):  # else the cards lay face up, for that cause
                raise cannot_follow(
                    "many-paths", advice.too_many_paths(what_grew(chain, machine))
                ) from None
        except Exception as error:
            # The function's own mistake, or a stand-in that failed: a plainer way will tell.
            cause = advice.failure(error)
    raise cannot_follow("many-paths", advice.no_short_cut(cause))


def _by_plain_paths(trial: Experiment, refusal: CannotFollow, work: Work) -> dict[Any, Fraction]:
    """If there are too many of these as well, the first refusal has the better advice."""

    def show(choices: int) -> None:
        if choices > MOST_CHOICES // 3:
            work.show(choices, MOST_CHOICES, COUNTING)

    try:
        return follow(trial, MOST_CHOICES, after_each_path=show)
    except CannotFollow as error:
        if error.reason in ("many-paths", "long-path") or refusal.reason == "disagrees":
            raise refusal from None
        raise
