"""Running a job's cells and judging its answers, in whichever process this is.

A diagnosis runs changed copies of the student's code. So the cells run once for the marks, and
only then a second time, for the words of those that failed.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

from cardlib_tools import display, host, patching
from cardlib_tools.courses.catalog import Exercise, read_exercises
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import Cell, read_notebook
from cardlib_tools.diagnosis.errors import stop_reason
from cardlib_tools.judge.judge import Judge
from cardlib_tools.limits import Allowance, Limits, Output, run_limited
from cardlib_tools.model.mistakes import RUNAWAYS
from cardlib_tools.model.values import Namespace
from cardlib_tools.model.verdict import PASSED, NotebookResult
from cardlib_tools.runner.conclude import conclude
from cardlib_tools.runner.kernel import Kernel
from cardlib_tools.runner.plan import Job, plan

Report = Callable[..., object]  # takes the keywords of an event; see Job.note


def run_steps(job: Job, kernel: Kernel, limits: Limits, report: Report) -> Iterator[bool]:
    """After each step, say whether it ran away, and so may have left this process unfit."""

    def tell(**event: object) -> None:
        report(**event)
        job.note(event)

    if not job.settled:
        yield from _run_once(job, kernel, limits, tell, len(job.steps))
        tell(settled=True)
    del kernel  # so that the second run has its memory
    if undiagnosed := job.undiagnosed():
        yield from _run_once(job, Kernel(), limits, tell, undiagnosed[-1] + 1)


def _run_once(job: Job, kernel: Kernel, limits: Limits, tell: Report, end: int) -> Iterator[bool]:
    with _as_main(kernel, job), patching.repeatable(kernel.namespace):
        for index, step in enumerate(job.steps[:end]):
            report = partial(tell, step=index)
            if isinstance(step, Cell):
                if stop_before := job.stop_before.get(index, sys.maxsize):
                    yield _run_cell(step, kernel, stop_before, limits, report)
            elif job.needs_judging(index):
                yield _judge(step, job, kernel, limits, report)


def _judge(exercise: Exercise, job: Job, kernel: Kernel, limits: Limits, report: Report) -> bool:
    names = [exercise.name for exercise in job.exercises]
    judge = Judge(kernel.namespace, names, limits, job.settled, lambda s: report(seconds=s))
    verdict = kernel.call(partial(judge.verdict, exercise))
    report(verdict=verdict.to_json())
    return verdict.mistake in RUNAWAYS


def _run_cell(cell: Cell, kernel: Kernel, stop_before: int, limits: Limits, report: Report) -> bool:
    def may_run(statement: int) -> bool:
        patching.restore_python()
        report(statement=statement)
        return statement < stop_before

    report(seconds=limits.cell_seconds)
    allowance = Allowance(limits.cell_seconds, limits.memory_mb, Output(limits.output_mb * 2**20))
    try:
        run_limited(partial(kernel.run, cell.source, cell.number, may_run, cell.count), allowance)
    except BaseException as error:
        patching.restore_python()
        reason = stop_reason(error, kernel.namespace)
        report(stop=reason.to_json())
        return reason.mistake in RUNAWAYS
    patching.restore_python()
    return False


@contextmanager
def _as_main(kernel: Kernel, job: Job) -> Iterator[None]:
    """The notebook is __main__, and its own calls of check and hand_in do nothing."""

    def deal_me(exercise: str) -> object:
        found = [e for e in job.exercises if e.id == exercise]
        return Judge(kernel.namespace).dealt(found[0]) if found else None

    def yours_or_ours(task: str) -> object:
        judge = Judge(kernel.namespace, diagnosing=False)
        found = [e for e in job.exercises if e.id == task]
        return judge.version_to_use(found[0], judge.verdict(found[0])) if found else None

    course = sys.modules[host.current.module]
    stand_ins: Namespace = dict.fromkeys(course.__all__, lambda *_, **__: None)
    stand_ins |= {"deal_me": deal_me, "yours_or_ours": yours_or_ours}
    with patching.as_module(kernel.module), patching.replaced(course, **stand_ins):
        yield


def run_here(job: Job, kernel: Kernel | None = None) -> NotebookResult:
    """Run a job without a process of its own: in a browser, or under plain pytest."""
    for _ in run_steps(job, kernel or Kernel(), Limits(), lambda **event: None):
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
def _run_saved(
    saved: bytes, file: Path, _checks: bytes, id: str
) -> tuple[Namespace, NotebookResult]:
    kernel = Kernel()
    return kernel.namespace, run_here(plan(read_notebook(saved), read_exercises(file), id), kernel)
