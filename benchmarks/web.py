"""The browser edition's first visit against a bare JupyterLite, and its chapters against Lab.

python benchmarks/web.py [first-visit] [chapters]
"""

import gzip
import json
import shutil
import statistics
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from typing import Any

from _timing import Report
from playwright.sync_api import Browser, sync_playwright

from cardlib.course._author.web.lite import build_lite
from cardlib.course._author.web.runtime import runtime_files
from cardlib.course._model.course import Course
from cardlib.course.cli import main

ROOT = Course.installed().root
sys.path.append(str(ROOT / "tests"))
lite: Any = import_module("lite")
RUNS = 3


def build_bare(out: Path) -> None:
    """The same runtime, with the empty stand-in for jedi, which can only favour the bare site."""
    notebook = json.loads((ROOT / "notebooks" / "00_start_here.ipynb").read_bytes())
    cell = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    notebook["cells"] = [cell | {"source": "1 + 1", "outputs": []}]
    build_lite(out, {"one.ipynb": json.dumps(notebook).encode()}, runtime_files({}))
    settings = json.loads((out / "jupyter-lite.json").read_bytes())
    data = settings["jupyter-config-data"]
    data["federated_extensions"] = [
        e for e in data["federated_extensions"] if "kernel" in e["name"]
    ]
    (out / "jupyter-lite.json").write_text(json.dumps(settings), encoding="utf-8")


def first_visit(browser: Browser, site: str, path: str) -> float:
    lab, started = lite.LiteLab(browser.new_context(), site), time.perf_counter()
    lab.open(path)
    if lab.run_cell([cell["cell_type"] for cell in lab.cells()].index("code")) != "2":
        lab.page.get_by_role("button", name="Hit").click(trial=True)
    seconds = time.perf_counter() - started
    lab.page.context.close()
    return seconds


def in_browser(browser: Browser, site: str, chapter: Path) -> float:
    lab = lite.LiteLab(browser.new_context(), site)
    lab.open(f"notebooks/{chapter.name}")
    return run_all(lab)


def in_jupyterlab(browser: Browser, served: tuple[Any, ...], chapter: Path) -> float:
    lab = lite.Lab(browser.new_context().new_page(), *served)
    lab.open(f"notebooks/{chapter.name}")
    return run_all(lab)


def run_all(lab: Any) -> float:
    started = time.perf_counter()
    lab.run_all()
    seconds = time.perf_counter() - started
    lab.close()
    return seconds


def measure(folder: Path, browser: Browser, report: Report, parts: list[str]) -> None:
    main(["web", str(folder / "course")])
    with lite.static_server(folder) as (address, asked):
        if "first-visit" in parts:
            build_bare(folder / "bare")
            ours, bare = [], []
            for _ in range(RUNS):
                bare.append(first_visit(browser, f"{address}/bare", "one.ipynb"))
                asked.clear()
                ours.append(
                    first_visit(browser, f"{address}/course", "notebooks/00_start_here.ipynb")
                )
            files = filter(Path.is_file, {folder / path[1:] for path, _ in asked})
            megabytes = sum(len(gzip.compress(file.read_bytes())) for file in files) / 1e6
            report.target(f"a first visit fetches {megabytes:.1f} MB, gzipped", megabytes <= 25)
            hand, two = statistics.median(ours), statistics.median(bare)
            line = f"a playable hand: {hand:.1f} s; bare 1 + 1: {two:.1f} s; {hand / two:.2f}x"
            report.target(line, hand <= 1.5 * two)
        shutil.copytree(ROOT / "notebooks", folder / "local" / "notebooks")
        shutil.copytree(ROOT / "exercises", folder / "local" / "exercises")
        with import_module("browser").jupyterlab(folder / "local", folder) as server:
            for chapter in sorted(ROOT.glob("notebooks/*.ipynb")) if "chapters" in parts else ():
                there, here = [], []
                for _ in range(RUNS):
                    there.append(in_browser(browser, f"{address}/course", chapter))
                    here.append(in_jupyterlab(browser, (folder / "local", *server), chapter))
                slow, quick = statistics.median(there), statistics.median(here)
                line = f"{chapter.stem}: {slow:.1f} s against {quick:.1f} s, {slow / quick:.1f}x"
                report.target(line, slow <= 3 * quick)


if __name__ == "__main__":
    report = Report()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        program = shutil.which("chromium")
        chromium = playwright.chromium.launch(executable_path=program, args=lite.NO_OTHER_HOST)
        measure(Path(scratch), chromium, report, sys.argv[1:] or ["first-visit", "chapters"])
    report.finish()
