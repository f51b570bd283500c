"""`cardlib web`, and a student's work in the site that it writes."""

import csv
import json
import shutil
import zipfile

import pytest
from assessed import Assessed, dealt_to, quiz_cells
from course_helpers import BLANK, RIGHT, as_bytes, code, tiny_course, write_all
from handing_in import check_that_every_way_of_running_saves
from lite import said, switch_to
from playwright.sync_api import expect

from cardlib.course.cli import main
from cardlib_tools import site as web
from cardlib_tools.courses.catalog import read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import read_notebook
from cardlib_tools.files import sha256
from cardlib_tools.rewriting.solutions import read_solutions, right_answers
from cardlib_tools.site import bytecode, downloads
from cardlib_tools.site.runtime import runtime_files

COURSE = Course.installed()
TINY = "exercises/01_tiny.ipynb"


def download(lab, path):
    with lab.page.expect_download() as arriving:
        lab.my_work("Download all my work")
    arriving.value.save_as(path)
    return path


def load(lab, path):
    with lab.page.expect_file_chooser() as choosing:
        lab.my_work("Load my work")
    choosing.value.set_files(path)
    dialog = lab.page.get_by_role("dialog")
    told = dialog.inner_text()
    dialog.get_by_role("button", name="Ok").click()
    return told


def test_every_right_answer_passes_there_and_the_download_earns_full_points(new_browser, tmp_path):
    lab = new_browser()
    lab.start()
    for name, exercises in read_catalog(COURSE, COURSE.pick("1-18")).items():
        blank = read_notebook((COURSE.exercises / f"{name}.ipynb").read_bytes())
        switch_to(lab, f"exercises/{name}.ipynb")
        for exercise, source in right_answers(read_solutions(COURSE, name), exercises).items():
            lab.type_into(blank.answer_cells(exercise)[0].number - 1, source)
        lab.save()
        lab.run_all()
        *checks, handed_in = (said(cell) for cell in lab.cells() if cell.get("outputs"))
        assert sum(text.startswith("✓") for text in checks) == len(exercises), checks
        points = sum(exercise.points for exercise in exercises)
        assert handed_in.startswith(f"The saved file earns {points} of {points}")
        lab.save()
    download(lab, tmp_path / "class" / "ann.zip")
    flags = ["--out", str(tmp_path / "out"), "--chapters", "1-18"]
    assert main(["grade", str(tmp_path / "class"), *flags]) == 0
    with (tmp_path / "out" / "grades.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert (row["student"], row["total"]) == ("ann", row["possible"])


def test_the_front_door_leads_to_a_hand_that_reopens_as_a_still(new_browser, sites):
    lab, asked = new_browser(), sites[2]
    asked.clear()
    lab.page.goto(f"{lab.site}/notebooks/04_the_off_by_one.html")
    live = lab.page.get_by_role("link", name="▶ Open this page live")
    expect(live).to_have_attribute(
        "href", "../lab/index.html?path=notebooks/04_the_off_by_one.ipynb"
    )
    lab.page.goto(lab.site)
    lab.page.get_by_role("link", name="Start the course").click()
    starting = lab.page.get_by_text("Python is starting")
    expect(starting).to_be_visible(timeout=120_000)
    lab.page.locator(".jp-CodeCell .cm-content").first.click()
    lab.page.keyboard.press("Shift+Enter")  # a student does not wait for the kernel
    lab.panel("Blackjack").get_by_role("button", name="Stand").click(timeout=300_000)
    expect(starting).to_have_count(0)
    assert not [path for path, _ in asked if "numpy" in path or "pytest" in path]
    lab.save()
    lab.open("notebooks/00_start_here.ipynb")
    expect(lab.page.get_by_text("A still picture.", exact=True)).to_be_visible()
    assert "widget" not in json.dumps(lab.cells())


def test_namesakes_each_have_a_python_from_first_shown_until_closed(new_browser, tmp_path):
    lab = new_browser()
    chapter, exercises = "notebooks/01_a_card.ipynb", "exercises/01_a_card.ipynb"

    def run(path, source):
        lab.command("docmanager:open", path=path)
        lab.wait_for_kernel(path)
        first = [cell["cell_type"] for cell in lab.cells()].index("code")
        lab.type_into(first, source)
        shown = lab.run_cell(first)
        lab.save()
        return shown.split()

    sessions = "[...jupyterapp.serviceManager.sessions.running()]"
    where = "import os\nprint(os.path.basename(os.getcwd()), 'mine' in dir())\nmine = 1"
    lab.open(chapter)
    assert run(chapter, where) == ["notebooks", "False"]
    assert run(exercises, where) == ["exercises", "False"]
    assert run(chapter, where) == ["notebooks", "True"]
    assert lab.page.evaluate(f"{sessions}.map(s => s.name)") == ["01_a_card.ipynb"] * 2
    lab.open(exercises)  # a reload, which brings back both tabs
    assert run(exercises, where) == ["exercises", "False"]
    assert run(chapter, where) == ["notebooks", "False"]
    lab.open(chapter)
    assert run(chapter, where) == ["notebooks", "False"]
    with zipfile.ZipFile(download(lab, tmp_path / "work.zip")) as work:
        assert sorted(work.namelist()) == [exercises, chapter]
    assert lab.page.evaluate(f"{sessions}.map(s => s.path)") == [chapter]
    lab.page.locator(".lm-DockPanel-tabBar .lm-mod-current .lm-TabBar-tabCloseIcon").click()
    lab.wait_for_kernel(exercises)
    assert lab.page.evaluate(f"{sessions}.map(s => s.path)") == [exercises]


def test_cells_that_are_run_the_moment_a_notebook_appears_wait_their_turn(new_browser):
    lab = new_browser()
    lab.start()
    lab.wait_for_promise("""async () => {
        const { commands } = jupyterapp, path = "notebooks/01_a_card.ipynb"
        const { context } = await commands.execute("docmanager:open", { path })
        await context.ready
        const notebook = context.model.sharedModel, sources = ["n = 6", "n *= 7", "print(n)"]
        notebook.deleteCellRange(0, notebook.cells.length)
        notebook.insertCells(0, sources.map(source => ({ cell_type: "code", source })))
        void commands.execute("notebook:run-all-cells")
    }""")
    expect(lab.page.locator(".jp-OutputArea-output")).to_have_text("42", timeout=120_000)


@pytest.fixture(scope="module")
def own_course(sites, tmp_path_factory):
    """An instructor's course, with a site of its own beside ours."""
    course = tiny_course(tmp_path_factory.mktemp("own"))
    private = ["solutions/01_tiny.py", "hidden/test_01_tiny.py", "marking_scheme.md"]
    for name in private:
        (course.exercises / name).parent.mkdir(exist_ok=True)
        with (course.exercises / name).open("a") as file:
            file.write("\n# ZZ-PRIVATE\n")
    assert main(["web", str(sites[0] / "week 1"), "--course", str(course.root)]) == 0
    return course


def test_nothing_private_is_in_a_site(own_course, sites):
    for path in filter(lambda path: path.is_file(), (sites[0] / "week 1").rglob("*")):
        assert b"ZZ-PRIVATE" not in path.read_bytes()
        if path.name.startswith("cardlib-"):
            with zipfile.ZipFile(path) as wheel:
                assert not any(b"ZZ-PRIVATE" in wheel.read(name) for name in wheel.namelist())
                assert [name for name in wheel.namelist() if name.endswith("test_01_tiny.py")]


def test_work_outlives_a_loop_a_reload_and_a_new_build(own_course, new_browser, sites, monkeypatch):
    lab, endless = (
        new_browser("week 1"),
        "def double(n):\n while True:\n  try: n / 0\n  except: pass",
    )
    lab.open(TINY)
    lab.type_into(1, endless)
    lab.type_into(3, "while True: pass")
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    lab.page.get_by_text("A loop never ends").wait_for(timeout=120_000)
    lab.type_into(3, RIGHT["three"])
    lab.save()
    lab.page.get_by_role("button", name="Restart the kernel", exact=False).first.click()
    lab.page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
    lab.wait_for_kernel(TINY)
    lab.run_all()
    assert "A loop never ends" in said(lab.cells()[2])
    assert said(lab.cells()[-1]).startswith("The saved file earns 2 of 7")
    lab.save()

    checks = own_course.checks / "test_01_tiny.py"
    checks.write_text(checks.read_text().replace("(answer, 3)", "(answer, 4)"))
    blank = own_course.root / TINY
    blank.write_text(blank.read_text().replace("t = ...", "t = ...  # new"))
    write_all(sites[0], {"week 1/CNAME": "kept"})
    monkeypatch.setattr(downloads, "subprocess", None)  # a second build fetches nothing
    assert main(["web", str(sites[0] / "week 1"), "--course", str(own_course.root)]) == 0
    assert (sites[0] / "week 1/CNAME").exists()
    lab.open(TINY)
    assert lab.cells()[1]["source"] == endless
    assert "not the right value" in [lab.run_cell(index) for index in (0, 3, 4)][-1]
    lab.my_work("Open a fresh copy")
    lab.wait_for_kernel("exercises/01_tiny (fresh).ipynb")
    assert lab.cells()[3]["source"] == "t = ...  # new"

    shutil.copytree(sites[0] / "week 1", sites[0] / "week 2")
    lab.site = lab.site.replace("week 1", "week 2")
    lab.open(TINY)
    assert lab.cells()[1]["source"] == BLANK["double"]


def test_a_failing_run_is_shown_step_by_step_there(own_course, new_browser):
    lab = new_browser("week 1")
    lab.open(TINY)
    lab.type_into(5, "def last(row):\n    at = len(row)\n    return row[at]")
    assert "position 3, but `row` has 3 items" in [lab.run_cell(i) for i in (0, 5, 6)][-1]
    lab.page.get_by_text("Step by step").click()
    expect(lab.page.get_by_role("cell", name="at = 3")).to_be_visible()


def test_work_moves_to_another_machine_and_overwrites_none(own_course, new_browser, tmp_path):
    home, school = new_browser("week 1"), new_browser("week 1")
    home.open(TINY)
    home.type_into(1, RIGHT["double"])
    carried = download(home, tmp_path / "my-work.zip")
    home.page.close()
    assert zipfile.ZipFile(carried).namelist() == [TINY]
    school.open(TINY)
    write_all(tmp_path, {"bad.zip": as_bytes([code("1")])})
    assert "Nothing changed" in load(school, tmp_path / "bad.zip")
    assert "Loaded 1 file." in load(school, carried)
    assert school.cells()[1]["source"] == RIGHT["double"]
    school.type_into(5, RIGHT["last"])
    assert "01_tiny (loaded).ipynb" in load(school, carried)
    assert school.cells()[5]["source"] == RIGHT["last"]


def test_after_a_load_carry_on_names_the_last_notebook_and_one_notebook_loads(
    new_browser, tmp_path
):
    home, school = new_browser(), new_browser()
    home.open("notebooks/02_a_deck.ipynb")
    home.type_into(1, "'first'")
    home.save()
    single = tmp_path / "02_a_deck (1).ipynb"
    single.write_text(
        json.dumps(home.stored("notebooks/02_a_deck.ipynb")).replace("first", "other")
    )
    switch_to(home, "exercises/01_a_card.ipynb")
    home.page.get_by_role("heading", level=1).click()
    expect(home.page.get_by_role("button", name="Carry on Exercises 1")).to_be_visible()
    home.type_into(1, "'last'")
    carried = download(home, tmp_path / "my-work.zip")
    home.page.close()
    school.start()
    assert "Loaded 2 files." in load(school, carried)
    expect(school.page.get_by_role("button", name="Carry on Exercises 1")).to_be_visible()
    assert "notebooks/02_a_deck (loaded).ipynb" in load(school, single)
    assert "'other'" in json.dumps(school.stored("notebooks/02_a_deck (loaded).ipynb"))
    assert "'first'" in json.dumps(school.stored("notebooks/02_a_deck.ipynb"))
    single.write_text("{")
    assert "Nothing changed" in load(school, single)


def test_the_record_of_practice_travels_in_the_download(new_browser, tmp_path):
    def miss_one(lab):
        lab.start()
        lab.page.get_by_role("button", name="Practise").click()
        panel = lab.panel("Practice")
        panel.get_by_role("button", name="Show me").click(timeout=300_000)
        expect(panel).to_contain_text("To work on")
        return panel

    home, school = new_browser(), new_browser()
    topic = miss_one(home).locator(".cardlib-side a").inner_text()
    carried = download(home, tmp_path / "my-work.zip")
    home.page.close()
    assert zipfile.ZipFile(carried).namelist() == ["practice-record.json"]
    panel = miss_one(school)
    own_topic = panel.locator(".cardlib-side a").inner_text()
    assert "practice-record (loaded).json" in load(school, carried)
    panel.get_by_role("button", name="Next question").click()
    panel.get_by_role("button", name="Show me").click(delay=400)
    for each in (topic, own_topic):
        expect(panel.locator(".cardlib-side")).to_contain_text(each)


def test_a_quiz_deals_there_as_at_grading_and_a_slip_is_found(new_browser, sites, tmp_path):
    room = Assessed(tmp_path)
    assert main(room.command("web", sites[0] / "quiz")) == 0
    lab = new_browser("quiz")
    lab.open("exercises/test.ipynb")
    lab.type_into(0, quiz_cells("ann")[0]["source"])
    lab.type_into(2, "def half(n):\n    return n % 2")
    lab.type_into(5, f"next_up = {dealt_to('ann') + 1}")
    lab.save()
    lab.run_all()
    cells = lab.cells()
    assert "wrong kind of division" in said(cells[3]) and "next_up: passed" in said(cells[6])
    assert said(cells[-1]).startswith("The saved file earns 2 of")
    check_that_every_way_of_running_saves(lab, "exercises/test.ipynb")


def test_modules_come_compiled_and_their_source_can_still_be_read(own_course, new_browser):
    lab = new_browser("week 1")
    lab.open(TINY)
    lab.type_into(
        0,
        "import inspect, os, random, ipywidgets, numpy, cardlib.poker\n"
        "print(*[os.path.exists(m.__cached__) for m in (ipywidgets, numpy, cardlib.poker)],"
        " random.__file__[-3:], *[inspect.getsource(f).split()[1] for f in"
        " (random.shuffle, cardlib.poker.explain)])",
    )
    assert lab.run_cell(0) == "True True True pyc shuffle(self, explain(first:\n"


def test_without_node_the_runtime_is_whole_and_the_build_says_so(sites, monkeypatch):
    monkeypatch.setattr(bytecode, "cache_folder", lambda: sites[0] / "no cache")
    monkeypatch.setenv("PATH", "")
    warnings = []
    files = runtime_files({}, warnings.append)
    assert len(warnings) == 1 and "Node.js was not found" in warnings[0]
    for package in json.loads(files["pyodide-lock.json"])["packages"].values():
        assert sha256(files[package["file_name"]]) == package["sha256"]


def test_what_is_missing_or_in_the_way_is_named(tmp_path, monkeypatch, capsys):
    write_all(tmp_path, {"mine/notes.txt": "mine"})
    assert main(["web", str(tmp_path / "mine")]) == 2
    assert "already holds files" in capsys.readouterr().err
    monkeypatch.setenv("CARDLIB_CACHE", str(tmp_path / "empty"))
    monkeypatch.setenv("PATH", "")
    assert main(["web", str(tmp_path / "site")]) == 2
    assert "needs npm" in capsys.readouterr().err
    monkeypatch.setattr(web, "find_spec", lambda name: name != "jupyterlite_core")
    assert main(["web", str(tmp_path / "site")]) == 2
    assert "needs jupyterlite_core" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
