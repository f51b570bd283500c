"""Whole chapters in JupyterLab: just opened, and after Run All."""

import pytest
from chapters import ROOT
from playwright.sync_api import expect

from cardlib_tools.courses.course import Course
from cardlib_tools.student.init import init


@pytest.mark.parametrize("height", [768, 657])  # the screen, and what a browser's bars leave of it
def test_chapter_0_plays_its_first_hand_with_no_scrolling(lab, height):
    page = lab.page
    page.set_viewport_size({"width": 1366, "height": height})
    lab.open("notebooks/00_start_here.ipynb")
    page.evaluate("jupyterapp.shell.expandLeft()")
    expect(page.get_by_text("A still picture.", exact=True)).to_be_in_viewport()
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    panel = lab.panel("Blackjack")
    stand = panel.get_by_role("button", name="Stand")
    for part in [panel.get_by_text("Bankroll"), stand]:
        expect(part).to_be_in_viewport(ratio=1)
    stand.click()
    expect(
        panel.get_by_text("You lose 5.").or_(panel.get_by_text("You win 5."))
    ).to_be_in_viewport()
    expect(panel.get_by_role("button", name="Deal")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Jupyter news")).to_have_count(0)


def test_a_student_makes_a_guess_and_takes_a_turn(lab):
    init(lab.folder / "mine", Course(ROOT))
    lab.open("mine/notebooks/00_start_here.ipynb")
    page, cells = lab.page, lab.page.locator(".jp-CodeCell")
    guess = cells.filter(has_text='"5" + "2"')
    explanation = page.locator("details p", has_text="Not 7.")
    expect(guess.locator(".jp-OutputArea-output")).to_have_count(0)
    lab.run_all()
    expect(guess).to_contain_text("'52'")
    expect(explanation).to_be_hidden()
    page.locator("summary", has_text="the explanation").click()
    expect(explanation).to_be_visible()

    check = cells.filter(has_text='check("cards_left")')
    expect(check).to_contain_text("not started")
    for answer, verdict in [("3 * 5", "how many were dealt"), ("37", "✓")]:
        cells.filter(has_text="cards_left =").locator(".cm-content").fill(f"cards_left = {answer}")
        page.keyboard.press("Shift+Enter")
        page.keyboard.press("Shift+Enter")
        expect(check).to_contain_text(verdict)


def test_chapter_4_reads_before_it_is_run_and_plays_after(lab):
    lab.open("notebooks/04_the_off_by_one.ipynb")
    page = lab.page
    expect(page.get_by_text("A still picture.")).to_be_visible()
    for picture in ["A tree that starts at", "Queen of Diamonds", "Cycles after a fair shuffle"]:
        drawn = page.get_by_alt_text(picture).first
        assert drawn.evaluate("image => image.decode().then(() => image.naturalWidth)") > 50
    expect(page.get_by_text("model not found")).to_have_count(0)

    lab.run_all()
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    panel = lab.panel("Shuffle stepper")
    panel.get_by_role("button", name="Next swap").focus()
    page.keyboard.press("Enter")
    expect(panel).to_contain_text("changed places")
    page.get_by_role("link", name="5. Dealing").click()
    expect(page.get_by_role("heading", name="5. Dealing")).to_be_visible()


def test_chapter_13_predicts_the_hidden_hands(lab):
    lab.open("notebooks/13_audit_a_dealer.ipynb")
    lab.run_all()
    panel, repaired = lab.panel("Prediction table").first, lab.panel("Prediction table").last
    for _ in range(2):
        expect(panel.get_by_alt_text("a card face down")).to_have_count(15)
        panel.get_by_role("button", name="Predict").click()
        panel.get_by_role("button", name="Turn the cards over").click()
        expect(panel).to_contain_text("15 of 15 hidden cards predicted")
        panel.get_by_role("button", name="Next deal").click()
    repaired.get_by_role("button", name="Predict").click()
    expect(repaired).to_contain_text("No prediction")


def test_a_failed_prediction_and_an_error_show_in_the_panel(lab):
    lab.scratch(
        "from cardlib import panels",
        "panels.PredictionTable(lambda cards, time: None)",
        "panels.PredictionTable(lambda cards, time: 1 / 0)",
    )
    for place, shown in enumerate(["No prediction", "ZeroDivisionError"]):
        panel = lab.panel("Prediction table").nth(place)
        panel.get_by_role("button", name="Predict").click()
        expect(panel).to_contain_text(shown)


@pytest.mark.parametrize(
    ("panel_code", "button"),
    [
        ("BlackjackTable(3)", "Stand"),
        ("CardExplorer(1)", "Random card"),
        ("DealingTable(1)", "New deck"),
        ("FiveCardDraw(1)", "Draw"),
        ("OddsCalculator(1)", "Draw a card"),
        ("Showdown(1)", "They tie"),
        ("ShowHandTable(1)", "Next card"),
        ("WinningChances(1)", "Deal a board card"),
    ],
)
def test_a_panel_plays_by_keyboard_alone_in_a_narrow_window(lab, panel_code, button):
    lab.page.set_viewport_size({"width": 390, "height": 900})
    lab.scratch(f"from cardlib import panels\npanels.{panel_code}")
    panel = lab.page.locator(".cardlib-panel")
    target = panel.get_by_role("button", name=button, exact=True)
    expect(target).to_be_visible()
    before = panel.inner_text()
    assert panel.evaluate("box => box.scrollWidth <= box.clientWidth + 1")
    lab.page.locator(".jp-Cell").first.focus()
    for _ in range(30):
        if target.evaluate("button => button == document.activeElement"):
            break
        lab.page.keyboard.press("Tab")
    expect(target).to_be_focused()
    lab.page.keyboard.press("Enter")
    expect(panel).not_to_have_text(before, use_inner_text=True)
