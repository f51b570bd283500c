"""Running a job's cells and judging its answers, in whichever process this is."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path

from cardlib._limits import Allowance, Output, run_limited
from cardlib.course._diagnosis.errors import trouble
from cardlib.course._judge.judge import Judge
from cardlib.course._judge.python_state import put_right, repeatable
from cardlib.course._model import display
from cardlib.course._model.catalog import read_exercises
from cardlib.course._model.course import Course
from cardlib.course._model.limits import Limits
from cardlib.course._model.mistakes import RUNAWAYS
from cardlib.course._model.notebook import Cell, read_notebook
from cardlib.course._model.values import Namespace
from cardlib.course._model.verdict import PASSED, Verdict, Verdicts
from cardlib.course._runner.kernel import Kernel
from cardlib.course._runner.plan import Job, conclude, plan

Report = Callable[..., object]  # takes the keywords of an event; see Job.note


def run_steps(job: Job, kernel: Kernel, limits: Limits, report: Report) -> Iterator[bool]:
    """After each step, say whether it ran away, and so may have left this process unfit."""
    names = [exercise.name for exercise in job.exercises]
    passed = {job.steps[index] for index, v in job.verdicts.items() if v.status == PASSED}
    with _as_main(kernel, job), repeatable(kernel.namespace):
        for index, step in enumerate(job.steps):
            tell = partial(report, step=index)
            if isinstance(step, Cell):
                stop_before = job.stop_before.get(index, sys.maxsize)
                yield stop_before > 0 and _run_cell(step, kernel, stop_before, limits, tell)
            elif index not in job.verdicts and step not in passed:
                judge = Judge(
                    kernel.namespace, names, limits, job.diagnosing, partial(_starting, tell)
                )
                verdict = judge.verdict(step)
                tell(verdict=asdict(verdict))
                passed |= {step} if verdict.status == PASSED else set()
                yield verdict.mistake in RUNAWAYS


def _starting(tell: Report, seconds: float, so_far: Verdict | None) -> None:
    if so_far:  # it stands, whatever happens in the search for its mistake
        tell(verdict=asdict(so_far))
    tell(seconds=seconds)


def _run_cell(cell: Cell, kernel: Kernel, stop_before: int, limits: Limits, tell: Report) -> bool:
    def may_run(statement: int) -> bool:
        put_right()
        tell(statement=statement)
        return statement < stop_before

    tell(seconds=limits.cell_seconds)
    allowance = Allowance(limits.cell_seconds, limits.memory_mb, Output(limits.output_mb * 2**20))
    try:
        run_limited(partial(kernel.run, cell.source, cell.number, may_run, cell.count), allowance)
    except BaseException as error:
        put_right()
        why = trouble(error, kernel.namespace)
        tell(trouble=why, ran_away=why.mistake in RUNAWAYS)
        return why.mistake in RUNAWAYS
    return False


@contextmanager
def _as_main(kernel: Kernel, job: Job) -> Iterator[None]:
    """The notebook is __main__, and its own calls of check and hand_in do nothing."""
    course = sys.modules["cardlib.course"]

    def deal_me(exercise: str) -> object:
        found = [e for e in job.exercises if e.id == exercise]
        return Judge(kernel.namespace).dealt(found[0]) if found else None

    with ExitStack() as undo:
        undo.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
        sys.modules["__main__"] = kernel.module
        for name in course.__all__:
            undo.callback(setattr, course, name, getattr(course, name))
            setattr(course, name, deal_me if name == "deal_me" else lambda *_, **__: None)
        yield


def run_here(job: Job, kernel: Kernel | None = None) -> Verdicts:
    """Run a job without a process of its own: in a browser, or under plain pytest."""
    for _ in run_steps(job, kernel or Kernel(), Limits(), lambda **event: job.note(event)):
        pass
    return conclude(job)


def judge_saved(check_file: Path, id: str) -> tuple[object, str | None]:
    """For plain pytest: the answer in the saved notebook and, unless it passes, its feedback."""
    exercises = read_exercises(check_file)
    exercise = next(exercise for exercise in exercises if exercise.id == id)
    saved = check_file.parent.with_name(f"{exercise.notebook}.ipynb").read_bytes()
    namespace, result = _run_saved(saved, check_file, check_file.read_bytes(), id)
    verdict = result.verdicts[id]
    if result.untouched and Course(check_file.parents[2]).is_optional(exercise.notebook):
        return None, None
    told = "" if verdict.status == PASSED else display.as_text(verdict, exercise.points)
    return namespace.get(exercise.name), told


@cache  # an exercise may have many tests, and each asks
def _run_saved(saved: bytes, file: Path, _checks: bytes, id: str) -> tuple[Namespace, Verdicts]:
    kernel = Kernel()
    return kernel.namespace, run_here(plan(read_notebook(saved), read_exercises(file), id), kernel)
