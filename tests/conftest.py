import os
import shutil
from pathlib import Path

import pytest
from browser import Lab, jupyterlab
from hypothesis import settings
from lite import NO_OTHER_HOST, LiteLab, static_server

from cardlib.course.cli import main

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        in_browser = "chromium" in getattr(item, "fixturenames", ())
        if in_browser and not item.get_closest_marker("smoke"):
            item.add_marker(pytest.mark.slow)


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
def sites(chromium, tmp_path_factory):
    """A served folder, whose sub-folder `course` holds the site of the whole course."""
    folder = tmp_path_factory.mktemp("sites")
    assert main(["web", str(folder / "course")]) == 0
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


@pytest.fixture
def lab(chromium, served_course):
    """A tab of JupyterLab on a scratch copy of the course. See browser.Lab."""
    tab = Lab(chromium.new_page(viewport={"width": 1280, "height": 900}), *served_course)
    yield tab
    tab.close()
