"""On a site, nothing traps a student, and their work is hard to lose."""

import json
import lzma
import threading
import zipfile
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from accessibility import serious_findings
from browser import LAPTOP, PHONE
from course_helpers import RIGHT, markdown, tiny_course
from lite import LiteLab, static_server
from playwright.sync_api import expect

from cardlib.course.cli import main

START, TINY = "notebooks/00_start_here.ipynb", "exercises/01_tiny.ipynb"
RELEASED = Path(__file__).parents[1] / "released"


def toast(lab, words):
    return lab.page.get_by_role("alert").filter(has_text=words)


def test_the_front_page_shows_the_course_and_fetches_its_python(new_browser, sites):
    lab, asked = new_browser(), sites[2]
    page = lab.page
    asked.clear()
    page.goto(lab.site, wait_until="networkidle")
    expect(page.locator(".chapters").get_by_role("link", name="10. Blackjack")).to_contain_text(
        "Hit or stand?"
    )
    orders = set()
    for _ in range(12):
        page.get_by_role("button", name="Shuffle").click()
        before, after = (row.locator("b").all_inner_texts() for row in page.locator(".row").all())
        assert sorted(after) == before and all(map(str.__ne__, before, after))
        orders.add(tuple(after))
    assert len(orders) > 1
    for screen, scheme in [(PHONE, "dark"), (LAPTOP, "light")]:
        page.set_viewport_size(screen["viewport"])
        page.emulate_media(color_scheme=scheme)
        page.evaluate("scrollTo(0, 0)")
        expect(page.get_by_role("link", name="Start the course")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert serious_findings(page.locator("article")) == []

    assert any(path.endswith("pyodide.asm.wasm") for path, _ in asked)
    asked.clear()
    page.get_by_role("link", name="Start the course").click()
    page.get_by_role("button", name="Play now").click(timeout=120_000)
    lab.panel("Blackjack").get_by_role("button", name="Stand").click(timeout=300_000)
    again = {Path(path).name for path, _ in asked if "/static/pyodide/" in path}
    # This is a private window, whose cache takes no file as big as the second.
    assert again <= {"pyodide-lock.json", "pyodide.asm.wasm"}
    lab.save()
    page.goto(lab.site)
    page.get_by_role("link", name="Carry on: 0. Start here").click()
    lab.wait_for_kernel(START)


def test_a_still_in_the_reading_edition_points_to_the_live_page(new_browser):
    lab = new_browser()
    lab.page.goto(f"{lab.site}/notebooks/09_niu_niu.html")
    advice = lab.page.locator(".cardlib-still").get_by_role("link", name="open this page live")
    expect(advice).to_have_attribute("href", "../lab/index.html?path=notebooks/09_niu_niu.ipynb")


def test_stop_offers_a_restart_that_keeps_the_work(new_browser):
    lab = new_browser()
    page = lab.page
    lab.open(START)
    stop = page.get_by_role("button", name="Interrupt the kernel")
    lab.run_cell(3)
    stop.click()  # with nothing running
    expect(page.get_by_role("dialog")).to_have_count(0)
    lab.type_into(3, "print('going')\nwhile True: pass")
    lab.type_into(5, "'waiting behind it'")
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 3")
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-below')")
    page.locator(".jp-OutputArea-output", has_text="going").wait_for()
    for answer in ["Keep waiting", "Restart Python"]:
        stop.click()
        page.get_by_role("dialog").get_by_role("button", name=answer).click()
    expect(toast(lab, "Python is starting")).to_be_visible()
    lab.wait_for_kernel(START)
    assert lab.run_cell(5) == "'waiting behind it'"
    assert "while True" in json.dumps(lab.stored(START))


def test_a_kernel_outlives_a_poll_that_comes_while_it_restarts(new_browser):
    lab = new_browser()
    lab.open(START)
    lab.wait_for_promise("""() => {
        const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session
        return Promise.all([kernel.restart(), jupyterapp.serviceManager.kernels.refreshRunning()])
    }""")
    lab.wait_for_kernel(START)
    lab.type_into(3, "6 * 7")
    assert lab.run_cell(3) == "42"


def test_closing_a_notebook_while_its_python_starts_leaves_no_message(new_browser):
    lab = new_browser()
    lab.start()
    lab.command("docmanager:open", path=START)
    expect(toast(lab, "Python is starting")).to_be_visible()
    lab.save()
    lab.page.locator(".lm-DockPanel-tabBar .lm-mod-current .lm-TabBar-tabCloseIcon").click()
    lab.command("docmanager:open", path="notebooks/01_a_card.ipynb")
    lab.wait_for_kernel("notebooks/01_a_card.ipynb")  # by now the first has had its time to fail
    expect(toast(lab, "Python")).to_have_count(0)
    expect(lab.page.get_by_role("dialog")).to_have_count(0)


def test_the_browser_is_asked_to_keep_work_and_much_work_brings_a_reminder(new_browser):
    lab = new_browser()
    page, reminder = lab.page, toast(lab, "a lot of work")
    page.add_init_script("navigator.storage.persist = async () => (window.askedToKeep = true)")
    lab.open(START)
    for index in range(8):
        lab.type_into(index, f"# mine, {index}")
    lab.save()
    expect(page.get_by_text("It stays until the browser's data is cleared")).to_be_visible()
    assert page.evaluate("askedToKeep")
    lab.open(START)
    with page.expect_download():
        reminder.get_by_role("button", name="Download it now").click()
    lab.open(START)
    expect(reminder).to_have_count(0)


def test_in_a_frame_the_course_offers_its_own_tab(new_browser, sites):
    lab = new_browser()
    frame = f"<iframe src='course/lab/index.html?path={START}' width=1200 height=700></iframe>"
    (sites[0] / "lms.html").write_text(frame)
    lab.page.goto(f"{sites[1]}/lms.html")
    inside = lab.page.frame_locator("iframe")
    expect(inside.get_by_role("heading", name="0. Start here")).to_be_visible(timeout=120_000)
    with lab.page.context.expect_page() as opening:
        inside.get_by_role("alert").get_by_role("button", name="Open in its own tab").click()
    lab.page.close()
    own_tab = opening.value
    expect(own_tab.get_by_role("heading", name="0. Start here")).to_be_visible(timeout=120_000)
    expect(own_tab.get_by_text("Open in its own tab")).to_have_count(0)


def test_a_student_is_told_of_a_correction_and_keeps_their_copy(new_browser, sites, tmp_path):
    course = tiny_course(tmp_path)
    build = ["web", str(sites[0] / "corrected"), "--course", str(course.root)]
    assert main(build) == 0
    lab = new_browser("corrected")
    told = toast(lab, "has a corrected version")
    lab.open(TINY)
    lab.type_into(1, RIGHT["double"])
    lab.save()
    lab.open(TINY)
    expect(told).to_have_count(0)

    notebook = json.loads((course.root / TINY).read_bytes())
    notebook["cells"].append(markdown("Now with a hint."))
    (course.root / TINY).write_text(json.dumps(notebook))
    assert main(build) == 0
    lab.open(TINY)
    told.get_by_role("button", name="Open it beside mine").click()
    expect(lab.page.get_by_role("paragraph").get_by_text("Now with a hint.")).to_be_in_viewport()
    lab.open(TINY)
    assert lab.cells()[1]["source"] == RIGHT["double"]
    expect(told).to_have_count(0)


@pytest.mark.parametrize("linked", [START, "notebooks/02_a_deck.ipynb"], ids=["open", "new"])
def test_a_link_wins_over_the_last_visits_tabs_that_come_back_late(chromium, sites, linked):
    listings_may_go = threading.Event()

    class SlowListings(SimpleHTTPRequestHandler):
        def do_GET(self):
            if "/api/contents/" in self.path:
                listings_may_go.wait(timeout=120)
            super().do_GET()

    with static_server(sites[0], SlowListings) as (address, _), chromium.new_context() as context:
        lab = LiteLab(context, f"{address}/course")
        listings_may_go.set()
        lab.open(START)
        lab.command("docmanager:open", path="notebooks/01_a_card.ipynb")
        lab.wait_for_kernel("notebooks/01_a_card.ipynb")  # by now the tabs are remembered

        listings_may_go.clear()
        context.new_cdp_session(lab.page).send("Network.clearBrowserCache")
        lab.page.goto(f"{lab.site}/lab/index.html?path={linked}")
        lab.page.wait_for_url(lambda url: "path=" not in url, timeout=120_000)
        listings_may_go.set()
        lab.wait_for_promise("() => jupyterapp.restored")
        expect(lab.page.get_by_role("tab", name="1. A card")).to_be_visible(timeout=60_000)
        assert lab.page.evaluate("jupyterapp.shell.currentWidget.context.path") == linked
        lab.wait_for_kernel(linked)


def test_work_that_the_last_release_stored_opens_whole(chromium, sites, tmp_path):
    """released/freeze_browser.py made the storage, on a site that 1.1.0 built."""
    frozen = json.loads(lzma.decompress((RELEASED / "1.1.0-browser.json.xz").read_bytes()))
    frozen["storage"]["origins"][0]["origin"] = sites[1]
    with chromium.new_context(storage_state=frozen["storage"], **LAPTOP) as context:
        lab = LiteLab(context, f"{sites[1]}/course")
        for path, cells in frozen["cells"].items():
            lab.open(path)
            assert lab.cells() == cells
        expect(toast(lab, "“6. Odds” has a corrected version")).to_be_visible()
        with lab.page.expect_download() as arriving:
            lab.my_work("Download all my work")
        arriving.value.save_as(tmp_path / "work.zip")
    with zipfile.ZipFile(tmp_path / "work.zip") as work:
        assert sorted(work.namelist()) == sorted([*frozen["cells"], "notes.txt"])
        assert work.read("notes.txt").decode() == "My notes ♠"
