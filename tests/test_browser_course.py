"""The student's way through the course, by real keys and touches, in JupyterLab and on a site."""

import nbformat
import pytest
from accessibility import serious_findings
from browser import LAPTOP, PHONE, Lab, jupyterlab
from chapters import ROOT
from playwright.sync_api import expect
from students_way import NOTEBOOK, code, go_to, lesson, line, press, shown


def test_the_panel_shows_what_is_done_and_carries_on(arrive):
    tab = arrive(LAPTOP)
    page, panel = tab.page, tab.page.get_by_role("region", name="Course", exact=True)
    expect(panel.get_by_role("button", name="Start 0. Start here")).to_be_visible()
    expect(panel.get_by_role("heading").nth(1)).to_have_text("Games")
    listed = panel.locator("nav button").evaluate_all("all => all.map(button => button.value)")
    assert {f"notebooks/{path.name}" for path in ROOT.glob("notebooks/*.ipynb")} < set(listed)

    go_to(tab, "Exercises 4,", "exercises/04_the_off_by_one.ipynb")
    code(tab, "from fractions").locator(".cm-content").click()
    press(tab, "Shift+Enter")
    for answer, progress in [("1", "0 of 5 done, 0 points"), ("4320", "1 of 5 done, 1 point")]:
        code(tab, "missing_orders =").locator(".cm-content").click()
        press(tab, "Control+a")
        page.keyboard.type(f"missing_orders = {answer}")
        press(tab, "Shift+Enter", "Shift+Enter")
        expect(line(tab, f"Exercises 4, {progress}")).to_be_visible(timeout=120_000)
    tab.save()

    go_to(tab, "4. The off-by-one", "notebooks/04_the_off_by_one.ipynb")
    labels = page.locator(".lm-DockPanel-tabBar .lm-TabBar-tabLabel")
    expect(labels).to_contain_text(["Exercises 4", "4. The off-by-one"])
    task = code(tab, 'check("count_orders")')
    fold = task.locator("xpath=following-sibling::*[1]").locator("summary")
    fold.dblclick()
    expect(shown(tab).locator("details code", has_text="len(fairness.exact")).to_be_visible()
    assert page.evaluate(f"{NOTEBOOK}.mode") == "command"
    expect(panel.get_by_role("button", name="Carry on 4. The off-by-one")).to_be_visible()
    for theme in ["Dark", "Light"]:
        tab.theme(theme)
        assert serious_findings(panel) == [], theme
    tab.save()

    page.reload()
    expect(line(tab, "Exercises 4, 1 of 5 done, 1 point")).to_be_visible(timeout=120_000)
    panel.get_by_role("button", name="Carry on 4. The off-by-one").click()
    expect(shown(tab).get_by_text('check("count_orders")')).to_be_in_viewport()
    panel.get_by_role("button", name="Show the files").click()
    expect(page.locator("#filebrowser")).to_be_visible()
    assert "04_the_off_by_one.ipynb" in [file["name"] for file in tab.stored("notebooks")]


# The second save starts when the first has written the file, but has not yet heard so.
OVERLAPPING_SAVES = """async () => {
    const { context, model } = jupyterapp.shell.currentWidget;
    const { contents } = jupyterapp.serviceManager;
    const pause = () => new Promise((resume) => setTimeout(resume, 1000));
    await pause(); // before `save` is replaced, or a real autosave could be the first save
    const write = contents.save.bind(contents);
    let second;
    contents.save = async (...what) => {
        contents.save = write;
        const written = await write(...what);
        model.cells.get(0).sharedModel.setSource("typed last");
        second = context.save();
        await pause();
        return written;
    };
    model.cells.get(0).sharedModel.setSource("typed first");
    await context.save();
    await second;
}"""


def test_saving_during_an_autosave_asks_nothing_and_keeps_the_last_edit(arrive):
    tab = arrive(LAPTOP)
    expect(shown(tab)).to_contain_class("cardlib-lesson")
    tab.wait_for_promise(OVERLAPPING_SAVES)
    first_cell = tab.stored("notebooks/00_start_here.ipynb")["cells"][0]
    assert "".join(first_cell["source"]) == "typed last"


# JupyterLab draws most cells in idle time, of which a slow machine has none at first.
NO_IDLE_TIME = """
const whenIdle = requestIdleCallback, waiting = [];
window.requestIdleCallback = (...asked) => waiting.push(asked);
window.becomeIdle = () => {
    window.requestIdleCallback = whenIdle;
    for (const asked of waiting) whenIdle(...asked);
};
"""


@pytest.mark.parametrize("arrive", ["site"], indirect=True)
@pytest.mark.parametrize("starts_reading", [False, True])
def test_a_place_that_is_drawn_late_is_found_unless_the_student_reads_on(arrive, starts_reading):
    tab = arrive(LAPTOP)
    page = tab.page
    go_to(tab, "4. The off-by-one", "notebooks/04_the_off_by_one.ipynb")
    code(tab, 'check("count_orders")').locator(".cm-content").click()
    expect(page.get_by_role("button", name="Carry on 4. The off-by-one")).to_be_visible()
    tab.save()

    page.add_init_script(NO_IDLE_TIME)
    with page.expect_console_message(lambda said: "Element with index" in said.text):
        page.reload()  # JupyterLab logs that when it gives up scrolling to the cell
    page.wait_for_timeout(2500)  # longer than the extension keeps scrolling
    heading, task = shown(tab).locator("h1"), shown(tab).get_by_text('check("count_orders")')
    if starts_reading:
        heading.click()
    page.evaluate("becomeIdle()")
    expect(task).to_be_attached()
    page.wait_for_timeout(500)
    expect(heading if starts_reading else task).to_be_in_viewport()


def test_a_table_that_was_just_run_is_in_view_and_has_the_keys(arrive):
    tab = arrive(LAPTOP)
    for name, file, title in [
        ("8. Show Hand", "08_show_hand", "Show Hand"),
        ("11. Five", "11_five_card_draw", "Five-card draw"),
    ]:
        go_to(tab, name, f"notebooks/{file}.ipynb")
        before, table = lesson(tab), tab.panel(title)
        code(tab, "panels.").locator(".cm-content").click()
        press(tab, "Shift+Enter", "2")  # too early for the table
        expect(table.locator(":focus")).to_have_count(1, timeout=120_000)
        expect(table).to_be_in_viewport(ratio=0.99)
        press(tab, "1")
        expect(table.locator("[data-key='1']")).to_have_attribute("aria-pressed", "true")
        press(tab, "Shift+Enter")
        assert tab.page.evaluate(f"{NOTEBOOK}.activeCellIndex") == 3
        assert lesson(tab) == before


def test_a_still_plays_in_a_new_kernel_and_run_all_takes_no_focus(arrive):
    tab = arrive(LAPTOP)
    go_to(tab, "7. Scoring poker", "notebooks/07_scoring_poker.ipynb")
    cell = code(tab, "def hasty_score")
    cell.get_by_role("button", name="Play now").click()
    table = cell.get_by_role("group", name="Showdown")
    expect(table.locator(":focus")).to_have_count(1, timeout=180_000)
    expect(table).to_be_in_viewport(ratio=0.99)

    old = table.element_handle()
    press(tab, "Escape")
    tab.run_all()
    tab.page.wait_for_function("old => !old.isConnected", arg=old)
    expect(code(tab, "def hasty_score").get_by_role("group", name="Showdown")).to_be_visible()
    assert not tab.page.evaluate("document.activeElement.closest('.cardlib-panel')")


def test_a_phone_reads_runs_and_plays_by_touch(arrive):
    tab = arrive(PHONE)
    page = tab.page
    assert shown(tab).bounding_box()["width"] >= 385
    shown(tab).get_by_role("button", name="▶ Run").first.tap()
    table = tab.panel("Blackjack")
    stand = table.get_by_role("button", name="Stand")
    expect(stand).to_be_in_viewport(ratio=1, timeout=120_000)
    stand.tap()
    expect(table.get_by_text("You lose 5.").or_(table.get_by_text("You win 5."))).to_be_visible()

    code(tab, "import check").get_by_role("button", name="Run").tap()
    answer = code(tab, "cards_left =")
    answer.locator(".cm-content").tap()
    answer.locator(".cm-content").fill("cards_left = 37")
    answer.get_by_role("button", name="Run").tap()
    code(tab, 'check("cards_left")').get_by_role("button", name="Run").tap()
    assert serious_findings(answer.get_by_role("button", name="Run")) == []

    page.get_by_role("button", name="☰ Course").tap()
    expect(line(tab, "0. Start here, 1 of 1 done")).to_be_visible(timeout=120_000)
    assert serious_findings(page.locator("#cardlib-course")) == []
    line(tab, "1. A card").tap()
    expect(page.get_by_role("heading", name="1. A card")).to_be_in_viewport()
    assert shown(tab).bounding_box()["width"] >= 385


def test_only_a_course_gets_the_panel_and_it_lists_what_is_there(chromium, tmp_path):
    def write(path, *texts):
        (tmp_path / "home" / path).parent.mkdir(parents=True, exist_ok=True)
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_markdown_cell, texts)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, tmp_path / "home" / path)

    write("notebooks/thesis.ipynb", "# My thesis", "text")
    write("term/notebooks/09_niu_niu.ipynb", "# 9. Niu Niu")
    write("term/notebooks/09_niu_niu-Copy1.ipynb", "# 9. Niu Niu")
    write("term/notebooks/14_dice.ipynb", "# Dice & <img src=x>")
    write("term/exercises/14_dice.ipynb", "# Dice & <img src=x>")
    write("term/exercises/untitled.ipynb")
    (tmp_path / "home/term/exercises/broken.ipynb").write_text("{")
    (tmp_path / "home/term/exercises/checks").mkdir()
    with jupyterlab(tmp_path / "home", tmp_path) as server:
        tab = Lab(chromium.new_page(), tmp_path / "home", *server)
        tab.open("notebooks/thesis.ipynb")
        expect(tab.page.get_by_role("tab", name="thesis.ipynb")).to_be_visible()
        tab.page.get_by_text("text", exact=True).last.click()
        press(tab, "2")
        assert tab.cells()[1]["source"] == "## text"
        expect(tab.page.locator("[class*=cardlib], [id*=cardlib]")).to_have_count(0)

        tab.command("docmanager:open", path="term/notebooks/14_dice.ipynb")
        outline = tab.page.get_by_role("navigation", name="Chapters")
        expect(outline.locator("h2, button")).to_have_text(
            [
                *["Games", "9. Niu Niu", "More notebooks", "9. Niu Niu-Copy1"],
                *["Dice & <img src=x>", "Exercises: Dice & <img src=x>"],
                *["exercises/broken", "exercises/untitled"],
            ]
        )
        tab.close()
