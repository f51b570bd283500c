"""Runaway output, early keys and the projector, in JupyterLab and on a site."""

import json
import re

import pytest
from browser import LAPTOP, PHONE
from playwright.sync_api import expect
from students_way import NOTEBOOK, code, go_to, lesson, line, press, shown

START = "notebooks/00_start_here.ipynb"
# It prints as fast as it can, and ends by itself after two minutes.
PRINTING = "import time; end = time.time() + 120\nwhile time.time() < end: {}"


def type_and_run(tab, cell, source):
    cell.locator(".cm-content").click()
    press(tab, "Control+a")
    tab.page.keyboard.insert_text(source)
    press(tab, "Control+Enter")


@pytest.mark.parametrize("statement", ["print(0)", "display(0)"])
def test_a_loop_that_prints_is_capped_saved_and_can_be_stopped(arrive, statement):
    tab = arrive(LAPTOP)
    page = tab.page
    type_and_run(tab, code(tab, "cards_left ="), PRINTING.format(statement))
    expect(shown(tab).get_by_text("too much of it")).to_be_in_viewport(timeout=60_000)
    page.wait_for_timeout(3000)
    assert statement in json.dumps(tab.stored(START))
    page.get_by_role("button", name="Interrupt the kernel").click(timeout=10_000)
    if hasattr(tab, "site"):
        page.get_by_role("button", name="Restart Python").click(timeout=10_000)
    else:
        # The server may drop the traceback with the flood, so only the stop itself is sure.
        expect(code(tab, statement).locator(".jp-InputPrompt")).to_have_text("[1]:")
    tab.wait_for_kernel(START)
    (cell,) = [cell for cell in tab.cells() if statement in cell["source"]]
    assert len(json.dumps(cell["outputs"])) < 60_000
    type_and_run(tab, code(tab, statement), "for n in range(1500): print(n)")
    expect(shown(tab).get_by_text("1499")).to_be_attached(timeout=120_000)
    expect(shown(tab).get_by_text("too much of it")).to_have_count(0)


def test_enter_space_and_arrows_reach_a_table_that_was_just_run(arrive):
    tab = arrive(LAPTOP)
    go_to(tab, "8. Show Hand", "notebooks/08_show_hand.ipynb")
    before, table = lesson(tab), tab.panel("Show Hand")
    code(tab, "panels.").locator(".cm-content").click()
    press(tab, "Shift+Enter", "Enter", "1", "2")  # too early for the table
    for name in [*["Next card"] * 3, "Show hands", "New deal", "Next card"]:
        before_press = table.inner_text(timeout=120_000)
        expect(table.get_by_role("button", name=name)).to_be_focused()
        press(tab, "Enter")
        expect(table).not_to_have_text(before_press, use_inner_text=True)
    assert lesson(tab) == before

    go_to(tab, "9. Niu Niu", "notebooks/09_niu_niu.ipynb")
    table = tab.panel("Niu Niu")
    code(tab, "panels.").locator(".cm-content").click()
    press(tab, "Shift+Enter")
    expect(table.locator("[data-pick]").first).to_be_focused(timeout=120_000)
    for picked in range(1, 4):
        press(tab, "ArrowRight", "Space")
        expect(table.locator("[aria-pressed=true]")).to_have_count(picked)
    expect(table.get_by_role("button", name="Play these three")).to_be_enabled()
    press(tab, "Enter")
    expect(table.get_by_role("button", name="Deal")).to_be_focused()
    expect(table).to_be_in_viewport(ratio=0.9)


def test_a_check_that_is_run_before_its_answer_after_a_restart_keeps_its_dot(arrive):
    tab = arrive(LAPTOP)
    importing = "from cardlib.course import check\n"
    type_and_run(tab, code(tab, "cards_left ="), "cards_left = 37")
    type_and_run(tab, code(tab, 'check("cards_left")'), importing + 'check("cards_left")')
    expect(line(tab, "0. Start here, 1 of 1 done")).to_be_visible(timeout=120_000)
    tab.wait_for_promise("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    tab.wait_for_kernel(START)
    for _ in range(2):
        type_and_run(tab, code(tab, 'check("cards_left")'), importing + 'check("cards_left")')
        expect(shown(tab).get_by_text("Run the answer cell first")).to_be_visible(timeout=120_000)
        tab.page.wait_for_timeout(600)
        expect(line(tab, "0. Start here, 1 of 1 done")).to_be_visible()
    type_and_run(tab, code(tab, "cards_left ="), "cards_left = 1")
    type_and_run(tab, code(tab, 'check("cards_left")'), 'check("cards_left")')
    expect(line(tab, "0. Start here, 0 of 1 done")).to_be_visible()


@pytest.mark.parametrize("arrive", ["JupyterLab"], indirect=True)
def test_dots_differ_in_forced_colours(arrive):
    tab = arrive(LAPTOP | {"forced_colors": "active"})
    # A copy, because the panel draws its own dots afresh at any time.
    copy = "dots => dots.closest('#cardlib-course').append(dots.cloneNode(true))"
    tab.page.locator(".cardlib-pips").first.evaluate(copy)
    dot, looks = tab.page.locator("#cardlib-course > .cardlib-pips i").first, set()
    for status in ["passed", "failed", "not started"]:
        dot.evaluate("(dot, status) => (dot.dataset.status = status)", status)
        looks.add(dot.screenshot())
    assert len(looks) == 3


def test_the_projector_shows_a_chapter_large_and_moves_by_sections(arrive):
    tab = arrive(LAPTOP)
    page = tab.page
    go_to(tab, "4. The off-by-one", "notebooks/04_the_off_by_one.ipynb")
    before = lesson(tab)
    headings = [found for _, text in before for found in re.findall(r"(?m)^## (.*)", text)]
    size = "text => parseFloat(getComputedStyle(text).fontSize)"
    small = shown(tab).locator("p").first.evaluate(size)
    page.get_by_role("button", name="Show on a projector").click()
    expect(page.locator(".jp-SideBar").first).to_be_hidden()
    assert shown(tab).bounding_box()["width"] > 1340
    assert shown(tab).locator("p").first.evaluate(size) > 1.5 * small
    top = page.evaluate(f"{NOTEBOOK}.outerNode.getBoundingClientRect().top")
    steps = [("PageDown", name) for name in headings] + [("PageUp", headings[-2])]
    for key, name in steps:
        press(tab, key)
        heading = shown(tab).get_by_role(
            "heading", name=re.compile("^" + re.escape(name.replace("`", "")))
        )
        expect(heading).to_be_in_viewport()
        page.wait_for_timeout(800)
        assert 0 <= heading.bounding_box()["y"] - top < 60, name
    page.get_by_role("button", name="Leave projector").click()
    expect(page.get_by_role("navigation", name="Chapters")).to_be_visible()
    assert not page.evaluate("jupyterapp.shell.presentationMode") and lesson(tab) == before


def test_one_cell_starts_the_second_sitting_with_the_students_own_code(arrive):
    tab = arrive(LAPTOP)
    go_to(tab, "7. Scoring poker", "notebooks/07_scoring_poker.ipynb")
    answer = "def my_is_flush(hand): return len({card.suit for card in hand}) == 1"
    code(tab, "def my_is_flush").locator(".cm-content").fill(answer)
    tab.save()
    code(tab, "catch_up(").locator(".cm-content").click()
    press(tab, "Control+Enter")
    tab.wait_for_kernel("notebooks/07_scoring_poker.ipynb")
    type_and_run(tab, code(tab, "eights, queens ="), "print('mine:', is_flush is my_is_flush)")
    expect(shown(tab).get_by_text("mine: True")).to_be_visible(timeout=120_000)


@pytest.mark.parametrize("arrive", ["JupyterLab"], indirect=True)
def test_a_phone_shows_results_steps_and_bars_whole(arrive):
    tab = arrive(PHONE)
    page = tab.page
    expect(page.get_by_role("button", name="☰ Course")).to_be_in_viewport(ratio=1)

    def run_at_the_foot_of_the_screen(source):
        cell = code(tab, "cards_left =")
        cell.locator(".cm-content").fill(f"cards_left = 0\n{source}")
        button = cell.get_by_role("button", name="Run")
        button.evaluate("button => button.scrollIntoView({block: 'end'})")
        button.tap()
        return cell

    cell = run_at_the_foot_of_the_screen("from cardlib.course import check\ncheck('cards_left')")
    expect(cell.locator(".jp-OutputArea-output")).to_be_in_viewport(ratio=0.99, timeout=60_000)

    long_row = "def f(cards):\n" + "    pass\n" * 9 + "    return [card for card in cards]"
    run_at_the_foot_of_the_screen(
        f"from cardlib import reading\n{long_row}\nreading.steps(f, list(range(1000, 1012)))"
    )
    count_lines = """cell => {
        const range = document.createRange();
        range.selectNodeContents(cell);
        return range.getClientRects().length;
    }"""
    for text in ["line", "13"]:
        assert cell.get_by_text(text, exact=True).last.evaluate(count_lines) == 1

    run_at_the_foot_of_the_screen("from cardlib import panels\npanels.WhichDealer(3)")
    watch = cell.get_by_role("button", name="Watch a deal")
    watch.evaluate("button => button.scrollIntoView({block: 'end'})")
    watch.tap()
    expect(cell.get_by_text("(was 33%)")).to_have_count(3)
    for bar in cell.locator(".cardlib-bar").all():
        expect(bar).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("arrive", ["site"], indirect=True)
def test_a_phone_shows_the_menu_of_my_work_whole(arrive):
    page = arrive(PHONE).page
    menu = page.get_by_role("menuitem", name="My work")
    expect(menu).to_be_in_viewport(ratio=1)
    menu.tap()
    expect(page.get_by_role("menuitem", name="Open a fresh copy")).to_be_in_viewport(ratio=1)
