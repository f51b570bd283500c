"""A student's own game and own widgets, in JupyterLab and in the browser edition."""

from pathlib import Path

import pytest
from accessibility import serious_findings
from browser import PHONE, Lab
from lite import said
from playwright.sync_api import expect

GAMES = (Path(__file__).parent / "own_games.py").read_text(encoding="utf-8")
SETUP = GAMES + "\nfrom cardlib import panels, playtest"
SPINNING = """class Spinning(InBetween):
    def play(self, move):
        while move == "bet":
            pass
        self.over = 1 / 0
panels.Table(Spinning, 1)"""


def button(panel, label):
    return panel.get_by_role("button", name=label, exact=True)


def test_a_game_is_played_by_keys_alone(lab):
    lab.scratch(SETUP, "panels.Table(InBetween, 1)")
    panel = lab.panel("InBetween")
    button(panel, "bet").focus()
    for games, key in enumerate(["Enter", "2", " "], start=1):
        lab.page.keyboard.press(key)
        expect(panel).to_contain_text(f"Games: {games}")
        expect(button(panel, "New game")).to_be_focused()
        lab.page.keyboard.press("Enter")
        expect(button(panel, "bet")).to_be_focused()
    assert [cell["cell_type"] for cell in lab.cells()] == ["code", "code"]


def test_a_double_click_is_one_move(lab):
    lab.scratch(SETUP, "panels.Table(Golf, 1)")
    panel = lab.panel("Golf")
    button(panel, "turn a card").dblclick(delay=60)
    expect(panel).to_contain_text("stock: 29 cards")
    button(panel, "turn a card").click()
    expect(panel).to_contain_text("stock: 28 cards")


def test_a_card_is_played_by_touch(chromium, served_course):
    lab = Lab(chromium.new_context(**PHONE).new_page(), *served_course)
    lab.scratch(SETUP, "panels.Table(Shedding, 1)")
    panel = lab.panel("Shedding")
    panel.locator("[data-card][data-pick]").first.tap()
    expect(panel).to_contain_text("discards: 1 card")
    assert panel.evaluate("box => box.scrollWidth <= box.clientWidth + 1")
    lab.close()


def test_a_report_and_its_replay_pass_axe_in_both_themes(lab):
    lab.scratch(
        SETUP,
        "report = playtest.run(InBetween, lambda game: not game.third)\nreport",
        "report.replay()",
    )
    replay = lab.panel("Replay of InBetween")
    button(replay, "Next move").click()
    expect(replay).to_contain_text("Your rule was broken")
    for theme in ["Dark", "Light"]:
        lab.theme(theme)
        for shown in [replay, lab.page.locator(".jp-OutputArea .tex2jax_ignore").first]:
            assert serious_findings(shown) == []


@pytest.fixture(params=["lab", "new_browser"])
def chapter(request, chromium):
    """Chapter 19, in each edition."""
    lab = request.getfixturevalue(request.param)
    lab = lab() if callable(lab) else lab
    lab.open("notebooks/19_build_a_game.ipynb")
    return lab


def start_cell(lab, source):
    """Run this in place of the first code cell, without waiting for it to end."""
    lab.page.evaluate(
        """source => {
            const notebook = jupyterapp.shell.currentWidget.content
            notebook.model.cells.get(1).sharedModel.setSource(source)
            notebook.activeCellIndex = 1
            jupyterapp.commands.execute("notebook:run-cell")
        }""",
        source,
    )


def test_the_loop_asks_until_it_is_answered(chapter):
    first = chapter.cells()[1]["source"].rpartition("\n")[0]
    start_cell(chapter, first + '\nyours_or_ours("my_evening")(2, Random(1)) * 100')
    box = chapter.page.locator(".jp-OutputArea-stdin-item:not(.jp-OutputArea-stdin-hiding) input")
    for line in ["what?", " Bet", "pass"]:
        box.fill(line)
        box.press("Enter")
        expect(chapter.page.locator(".jp-OutputArea").first).to_contain_text(line.strip())
    expect(chapter.page.locator(".jp-OutputArea").first).to_contain_text("-100")
    assert "Please type bet or pass." in said(chapter.cells()[1])


def test_the_table_stops_a_loop_and_shows_an_errors_line(chapter):
    start_cell(chapter, f"{SETUP}\n{SPINNING}")
    panel = chapter.panel("Spinning")
    button(panel, "bet").click()
    expect(panel).to_contain_text("ran for too long")
    button(panel, "New game").click()
    button(panel, "pass").click()
    expect(panel).to_contain_text("in play: self.over = 1 / 0")


def test_a_students_panel_keeps_its_keys_and_logs_a_callbacks_error(lab):
    lab.scratch(
        "import ipywidgets as widgets\nfrom cardlib import panels\n"
        "go = widgets.Button(description='go')\ngo.on_click(lambda pressed: 1 / 0)\n"
        "panels.Framed(go)"
    )
    button(lab.panel("Your panel"), "go").click()
    for key in "addm":
        lab.page.keyboard.press(key)
    lab.command("logconsole:open")
    expect(lab.page.locator(".jp-LogConsolePanel")).to_contain_text("ZeroDivisionError")
    assert [cell["cell_type"] for cell in lab.cells()] == ["code"]
