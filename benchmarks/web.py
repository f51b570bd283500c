"""The browser edition's first visit against a bare JupyterLite, and its chapters against Lab.

python benchmarks/web.py [first-visit] [front-page] [chapters | a chapter's number ...]
"""

import gzip
import json
import shutil
import statistics
import sys
import tempfile
import threading
import time
from http.server import SimpleHTTPRequestHandler
from importlib import import_module
from pathlib import Path
from typing import Any

from _timing import Report
from playwright.sync_api import Browser, BrowserContext, sync_playwright

import cardlib.course  # noqa: F401  it tells the tools what they run
from cardlib.course.cli import main
from cardlib_tools.courses.course import Course
from cardlib_tools.site.lite import build_lite
from cardlib_tools.site.runtime import runtime_files

ROOT = Course.installed().root
sys.path.append(str(ROOT / "tests"))
lite: Any = import_module("lite")
RUNS = 3
CHROMIUM = shutil.which("chromium")
MEGABITS, READING_SECONDS = 20, 15  # a second of a modest line; a look at the front page
START = "notebooks/00_start_here.ipynb"


def build_bare(out: Path) -> None:
    """The same runtime, with the empty stand-in for jedi, which can only favour the bare site."""
    notebook = json.loads((ROOT / "notebooks" / "00_start_here.ipynb").read_bytes())
    cell = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    notebook["cells"] = [cell | {"source": "1 + 1", "outputs": []}]
    build_lite(out, {"one.ipynb": json.dumps(notebook).encode()}, runtime_files({}, print))
    settings = json.loads((out / "jupyter-lite.json").read_bytes())
    data = settings["jupyter-config-data"]
    data["federated_extensions"] = [
        e for e in data["federated_extensions"] if "kernel" in e["name"]
    ]
    del data["disabledExtensions"]  # they are what our plug-in replaces
    (out / "jupyter-lite.json").write_text(json.dumps(settings), encoding="utf-8")


def first_visit(context: BrowserContext, site: str, path: str, reading_seconds: int = 0) -> float:
    lab = lite.LiteLab(context, site)
    if reading_seconds:
        lab.page.goto(site)
        time.sleep(reading_seconds)
    started = time.perf_counter()
    lab.open(path)
    if lab.run_cell([cell["cell_type"] for cell in lab.cells()].index("code")) != "2":
        lab.page.get_by_role("button", name="Hit").click(trial=True)
    seconds = time.perf_counter() - started
    lab.page.context.close()
    return seconds


def run_all(lab: Any, chapter: str) -> float:
    """From Run All to the last result, in a new kernel."""
    lite.switch_to(lab, f"notebooks/{chapter}")
    started = time.perf_counter()
    lite.run_to_the_end(lab)
    seconds = time.perf_counter() - started
    cells = lab.cells()
    assert all(cell["execution_count"] for cell in cells if cell["cell_type"] == "code"), chapter
    return seconds


def measure_first_visit(folder: Path, browser: Browser, report: Report) -> None:
    build_bare(folder / "bare")
    ours, bare = [], []
    with lite.static_server(folder) as (address, asked):
        for _ in range(RUNS):
            bare.append(first_visit(browser.new_context(), f"{address}/bare", "one.ipynb"))
            asked.clear()
            ours.append(first_visit(browser.new_context(), f"{address}/course", START))
    files = filter(Path.is_file, {folder / path[1:] for path, _ in asked})
    megabytes = sum(len(gzip.compress(file.read_bytes())) for file in files) / 1e6
    report.target(f"a first visit fetches {megabytes:.1f} MB, gzipped", megabytes <= 25)
    hand, two = statistics.median(ours), statistics.median(bare)
    line = f"a playable hand: {hand:.1f} s; bare 1 + 1: {two:.1f} s; {hand / two:.2f}x"
    report.target(line, hand <= 1.5 * two)


def measure_front_page(folder: Path, browser: Browser, report: Report) -> None:
    """Files take turns on one line, each for as long as it would need when gzipped."""
    files = filter(Path.is_file, (folder / "course").rglob("*"))
    sizes = {file: len(gzip.compress(file.read_bytes(), 6)) for file in files}
    line = threading.Lock()

    class Slow(SimpleHTTPRequestHandler):
        def copyfile(self, source: Any, outputfile: Any) -> None:
            with line:
                time.sleep(sizes.get(Path(source.name), 0) * 8 / (MEGABITS * 1e6))
            super().copyfile(source, outputfile)

    def visit(reading_seconds: int) -> float:
        """In a new profile, because a private window would not cache the biggest file."""
        context = browser.browser_type.launch_persistent_context(
            tempfile.mkdtemp(dir=folder), executable_path=CHROMIUM, args=lite.NO_OTHER_HOST
        )
        return first_visit(context, f"{address}/course", START, reading_seconds)

    with lite.static_server(folder, Slow) as (address, _):
        pairs = [(visit(READING_SECONDS), visit(0)) for _ in range(RUNS)]
    warm, cold = map(statistics.median, zip(*pairs, strict=True))
    said = f"a hand after the front page: {warm:.1f} s; cold: {cold:.1f} s; {warm / cold:.2f}x"
    report.target(f"at {MEGABITS} Mbit/s, {said}", warm < cold)


def measure_chapters(folder: Path, browser: Browser, report: Report, chapters: list[str]) -> None:
    local = shutil.copytree(folder / "course" / "files", folder / "local")
    with (
        lite.static_server(folder) as (address, _),
        import_module("browser").jupyterlab(local, folder) as server,
    ):
        site = lite.LiteLab(browser.new_context(), f"{address}/course")
        site.start()
        lab = lite.Lab(browser.new_page(), local, *server)
        lab.open(START)
        for chapter in chapters:
            pairs = [(run_all(site, chapter), run_all(lab, chapter)) for _ in range(RUNS)]
            slow, quick = map(statistics.median, zip(*pairs, strict=True))
            line = f"{chapter}: {slow:.1f} s against {quick:.1f} s, {slow / quick:.1f}x"
            report.target(line, slow <= 3 * quick)


def measure(folder: Path, browser: Browser, report: Report, parts: list[str]) -> None:
    main(["web", str(folder / "course")])
    if "first-visit" in parts:
        measure_first_visit(folder, browser, report)
    if "front-page" in parts:
        measure_front_page(folder, browser, report)
    every = sorted(path.name for path in ROOT.glob("notebooks/*.ipynb"))
    if chapters := [name for name in every if {"chapters", str(int(name[:2]))} & {*parts}]:
        measure_chapters(folder, browser, report, chapters)


if __name__ == "__main__":
    report = Report()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=lite.NO_OTHER_HOST)
        parts = sys.argv[1:] or ["first-visit", "front-page", "chapters"]
        measure(Path(scratch), chromium, report, parts)
    report.finish()
