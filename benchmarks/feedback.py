"""Feedback on real students' wrong programs: python benchmarks/feedback.py data.zip

data.zip is the Refactory data set (github.com/githubhuyang/refactory), by Hu, Ahmed, Mechtaev,
Leong and Roychoudhury, ASE 2019. This prints each program with its feedback, for a reader to label.
The checks are the set's own cases, with no `mistakes=`. The programs run only in the sandbox.
"""

import argparse
import ast
import json
import statistics
import tempfile
import time
import zipfile
from pathlib import Path
from random import Random

import cardlib.course  # noqa: F401
from cardlib_tools import display
from cardlib_tools.courses.catalog import read_exercises
from cardlib_tools.courses.notebook import read_notebook
from cardlib_tools.model.verdict import FAILED, PASSED
from cardlib_tools.runner.plan import plan
from cardlib_tools.runner.sandbox import Sandbox
from cardlib_tools.runner.supervisor import Supervisor


def files(data: zipfile.ZipFile, question: int, start: str) -> list[str]:
    prefix = f"data/question_{question}/{start}"
    return sorted(name for name in data.namelist() if name.startswith(prefix))


def half(data: zipfile.ZipFile, question: int, tuning: bool) -> list[str]:
    """Every other wrong program. Students resubmit, so copies of the tuning half are left out."""
    names = files(data, question, "code/wrong/wrong")
    if tuning:
        return names[::2]
    code = {name: ast.dump(ast.parse(data.read(name))) for name in names}
    seen = {code[name] for name in names[::2]}
    return [name for name in names[1::2] if code[name] not in seen]


def setup(data: zipfile.ZipFile, question: int) -> str:
    return "".join(data.read(name).decode() for name in files(data, question, "code/global.py"))


def check_file(data: zipfile.ZipFile, question: int) -> str:
    """One exercise for each function. The set's own code is only parsed here, never run."""
    constants = {
        line.targets[0].id: line.value  # type: ignore[attr-defined]
        for line in ast.parse(setup(data, question)).body
        if isinstance(line, ast.Assign)
    }
    cases: dict[str, list[str]] = {}
    for name in files(data, question, "ans/input"):
        call = ast.parse(data.read(name).strip(), mode="eval").body
        assert isinstance(call, ast.Call)
        given = [ast.literal_eval(constants.get(ast.unparse(node), node)) for node in call.args]
        wanted = ast.literal_eval(data.read(name.replace("input", "output")).decode().strip())
        case = f"    expect(answer, *{given!r}, returns={wanted!r}, may_change=True)\n"
        cases.setdefault(ast.unparse(call.func), []).append(case)
    tests = [
        f"@exercise({name!r}, points=1)\ndef test_{name}(answer):\n{''.join(lines)}"
        for name, lines in cases.items()
    ]
    return "\n".join(["from cardlib.course.checking import exercise, expect", *tests])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=zipfile.ZipFile)
    parser.add_argument("--questions", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--skip", type=int, default=0, help="pass over this many, once read")
    parser.add_argument(
        "--tuning", action="store_true", help="use the half that rules are fitted to"
    )
    options = parser.parse_args()
    data, seconds = options.data, []
    programs = [
        (question, name)
        for question in options.questions
        for name in half(data, question, options.tuning)
    ]
    with tempfile.TemporaryDirectory() as folder:
        checks = Path(folder)
        for question in options.questions:
            (checks / f"test_{question}.py").write_text(check_file(data, question), "utf-8")
        supervisor = Supervisor(sandbox=Sandbox.find(checks, []))
        drawn = Random(options.seed).sample(programs, len(programs))
        for question, name in sorted(drawn[options.skip :][: options.count]):
            source = data.read(name).decode()
            cells: list[dict[str, object]] = [
                {"cell_type": "code", "source": code, "metadata": {}}
                for code in (setup(data, question), source)
            ]
            notebook = read_notebook(
                json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}).encode()
            )
            started = time.perf_counter()
            (result,) = supervisor.run(
                [plan(notebook, read_exercises(checks / f"test_{question}.py"))]
            )
            seconds.append(time.perf_counter() - started)
            print(f"=== {Path(name).stem}")
            for number, line in enumerate(source.splitlines(), 1):
                if line.strip():
                    print(number, line.rstrip())
            lost = [verdict for verdict in result.verdicts.values() if verdict.status != PASSED]
            lost.sort(key=lambda verdict: verdict.status != FAILED)
            print(display.as_text(lost[0], 0) if lost else "It passes.")
            print(f"({seconds[-1]:.1f} s)", flush=True)
    print(
        f"A program took a median of {statistics.median(seconds):.2f} s, with its worker's start. "
        f"{sum(took > 1 for took in seconds)} took over a second."
    )


if __name__ == "__main__":
    main()
