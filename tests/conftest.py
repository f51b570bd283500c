import io
import json
import os
import shutil
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from browser import Lab, jupyterlab
from filelock import FileLock
from hypothesis import settings
from lite import NO_OTHER_HOST, LiteLab, static_server

from cardlib.course.cli import main
from cardlib_tools.authoring.verify import verify
from cardlib_tools.courses.catalog import read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.hidden import with_hidden
from cardlib_tools.grading.notes import Note
from cardlib_tools.rewriting.starters import with_starters

ROOT = Path(__file__).resolve().parent.parent

# These start first, in this order, so that no worker is left with a long file at the end.
# The second needs no site, so it does not wait while the first builds one.
LONG_FILES = [
    "test_web_chapters.py",
    "test_one_judge.py",
    "test_web.py",
    "test_released.py",
    "test_chapters_replay.py",
    "test_browser_course.py",
    "test_web_safety.py",
    "test_exercises.py",
    "test_your_turn.py",
    "test_browser_tables.py",
    "test_browser_marking.py",
    "test_browser_chapters.py",
    "test_browser_own_game.py",
    "test_projects.py",
    "test_what_goes_out.py",
    "test_one_source.py",
    "test_installed.py",
    "test_exact.py",
]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    config.option.loadscopereorder = False  # or xdist starts with the files that have most tests


def pytest_collection_modifyitems(items):
    places = {name: place for place, name in enumerate(LONG_FILES)}
    items.sort(key=lambda item: places.get(item.path.name, len(places)))
    for item in items:
        in_browser = "chromium" in getattr(item, "fixturenames", ())
        if in_browser and not item.get_closest_marker("smoke"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """A folder that all the workers of this run have in common."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session")
def once(shared_folder):
    """`once(name, work)` is what `work()` returned, as JSON, to the first worker that asked."""

    def result(name, work):
        path = shared_folder / f"{name}.json"
        with FileLock(f"{path}.lock"):
            if not path.exists():
                path.write_text(json.dumps(work()))
            return json.loads(path.read_text())

    return result


@pytest.fixture(scope="session")
def verified(once):
    """What verifying one of our exercise notebooks finds wrong, and what each solution is told."""

    def review(name):
        course = Course.installed()
        catalog = with_hidden(course, with_starters(course, read_catalog(course, [name])))
        with redirect_stdout(io.StringIO()) as told:
            found = verify(course, catalog[name], verbose=True)
        return found.problems + found.warnings, told.getvalue()

    return lambda name: once(f"verified {name}", lambda: review(name))


@pytest.fixture
def printed_notes(monkeypatch, capsys):
    """Call it for the ids of the notes that `grade` has printed since the output was last read."""
    worded, as_words = [], Note.__str__

    def record(note):
        worded.append((note.id, as_words(note)))
        return as_words(note)

    def ids():
        said = capsys.readouterr().out
        return {id for id, words in worded if words in said}

    monkeypatch.setattr(Note, "__str__", record)
    return ids


@pytest.fixture(scope="session")
def chromium():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        give_up = pytest.fail if os.environ.get("CARDLIB_REQUIRE_BROWSER") else pytest.skip
        give_up("Chromium was not found. Install it, or put its path in CHROMIUM.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=NO_OTHER_HOST)


@pytest.fixture(scope="session")
def served_course(chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    folder = home / "my course 纸牌"
    folder.mkdir()
    for part in ["notebooks", "exercises"]:
        if (ROOT / part).is_dir():
            shutil.copytree(ROOT / part, folder / part)
    with jupyterlab(folder, home) as (address, token):
        yield folder, address, token


@pytest.fixture(scope="session")
def sites(chromium, shared_folder, once):
    """A served folder, whose sub-folder `course` holds the site of the whole course.

    The workers share it. Leave `course` as it is, and give any other site a name of its own.
    """
    folder = shared_folder / "sites"
    assert once("whole site", lambda: main(["web", str(folder / "course")])) == 0
    with static_server(folder) as (address, asked):
        yield folder, address, asked


@pytest.fixture
def new_browser(chromium, sites):
    """Opens a tab on a site, in a browser with nothing stored. No other host may be asked."""
    tabs = []

    def open_tab(site="course"):
        context = chromium.new_context(viewport={"width": 1366, "height": 768})
        tabs.append(LiteLab(context, f"{sites[1]}/{site}"))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.close()
        assert tab.elsewhere == []


@pytest.fixture(scope="module")
def spare_tabs():
    tabs = []
    yield tabs
    for tab in tabs:
        tab.close()


@pytest.fixture
def lab(chromium, served_course, spare_tabs, request):
    """A tab of JupyterLab on a scratch copy of the course. See browser.Lab.

    Loading the page is slow, so a test that passes with only `scratch` hands its tab to the next.
    """
    tab = spare_tabs.pop() if spare_tabs else Lab(chromium.new_page(), *served_course)
    tab.page.set_viewport_size({"width": 1280, "height": 900})
    failures = request.session.testsfailed
    yield tab
    if tab.has_only_scratch and request.session.testsfailed == failures:
        tab.close_notebooks()
        tab.page.emulate_media(reduced_motion="no-preference")
        spare_tabs.append(tab)
    else:
        tab.close()


@pytest.fixture(scope="module")
def students_server(chromium, tmp_path_factory):
    """A student's copy, in a JupyterLab that draws only the cells in view, as it does for them."""
    home = tmp_path_factory.mktemp("student")
    (home / "my course").mkdir()
    with jupyterlab(home / "my course", home, settings={}) as server:
        yield home / "my course", *server


@pytest.fixture(params=["JupyterLab", "site"])
def arrive(request, chromium):
    """Opens the course on a screen, as start.py or the front page does for a new student."""
    tabs = []

    def on(screen):
        context = chromium.new_context(**screen)
        if request.param == "site":
            tab = LiteLab(context, f"{request.getfixturevalue('sites')[1]}/course")
            tab.page.goto(tab.site)
            tab.page.get_by_role("link", name="Start the course").click()
        else:
            folder, address, token = request.getfixturevalue("students_server")
            for part in list(folder.iterdir()):
                shutil.rmtree(part) if part.is_dir() else part.unlink()
            assert main(["init", str(folder)]) == 0
            tab = Lab(context.new_page(), folder, address, token)
            tab.page.on("dialog", lambda dialog: dialog.accept())
            tab.page.goto(f"{address}/lab/workspaces/{id(tab)}?carry-on&token={token}")
        tabs.append(tab)
        tab.wait_for_kernel("notebooks/00_start_here.ipynb")
        return tab

    yield on
    for tab in tabs:
        tab.close()
