"""What all panels promise in JupyterLab: their fit, their keys, and what they do with no kernel."""

from io import BytesIO
from pathlib import Path

import pytest
from accessibility import serious_findings
from PIL import Image
from playwright.sync_api import expect

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
SETUP = f"""import sys
sys.path.append({str(Path(__file__).parent)!r})
import own_games
from cardlib import panels, poker
from cardlib.dealer import house_method
"""
# Each panel, and what to do to make it as full as it gets: a button, or a menu and its choice.
FULLEST = {
    "BlackjackTable(3)": ["Stand"],
    "BlackjackTable(1, policy=lambda seen: 'stand')": ["Next disagreement"],
    "CardExplorer(1)": [],
    "DealingTable(1)": [
        *[("Deck", "a shoe of 6 decks"), ("Players", "10"), ("Cards each", "13")],
        "Deal",
    ],
    "FiveCardDraw(1)": [],
    "FlowingChances(1)": ["Ten steps"],
    "FlowingChances(2)": [("Chain", "cards: the top card goes anywhere"), "One step"],
    "Inspection(1)": ["Accuse"],
    "ManyRounds(1)": ["Play these rounds"],
    "NiuNiuTable(1)": ["Show me"],
    "OddsCalculator(1)": ["Draw a card"],
    "PredictionTable(lambda cards, time: house_method(time), seed=1)": ["Predict"],
    "Showdown(1)": ["They tie"],
    "Showdown(1, score=lambda hand: 1 / 0)": [],
    "ShowHandTable(1)": [("Players", "10"), "Next card", "Next card", "Next card", "Show hands"],
    "ShuffleLab(seed=1)": [("Cards to count", "4")],
    "ShuffleStepper(1)": ["Next swap"],
    "Table(own_games.Golf, 1)": ["turn a card"],
    "Table(own_games.Shedding, 1)": ["draw"],
    "Table(lambda rng: 1 / 0)": [],
    "WaitingForAnAce(1)": [("Start after", "40 misses"), "Try 1,000 waits"],
    "WhichDealer(1)": ["Watch a deal", "Bet: fair"],
    "WinningChances(1)": ["Deal a board card"],
}


def start(lab, code):
    lab.scratch(SETUP + "panels." + code, "'the next cell'")
    panel = lab.page.locator(".cardlib-panel[role=group]")
    expect(panel).to_be_visible()
    return panel


def button(panel, label):
    return panel.get_by_role("button", name=label, exact=True)


def settle(lab):
    """Wait until the kernel has dealt with every click that was sent."""
    lab.wait_for_promise(
        """async () => {
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            await kernel.requestExecute({code: "", silent: true}).done;
            await new Promise(done => setTimeout(done, 200));
        }"""
    )


def test_every_panel_fits_the_screen_and_passes_axe_in_both_themes(lab):
    lab.page.set_viewport_size(LAPTOP)
    lab.page.emulate_media(reduced_motion="reduce")
    lab.scratch(SETUP, *[f"panels.{code}" for code in FULLEST])
    found = lab.page.locator(".cardlib-panel[role=group]")
    expect(found).to_have_count(len(FULLEST))
    panels = dict(zip(FULLEST, found.all(), strict=True))
    for code, panel in panels.items():
        for step in FULLEST[code]:
            if isinstance(step, str):
                button(panel, step).click()
            else:
                panel.get_by_label(step[0]).select_option(step[1])
            settle(lab)
    room = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
    for theme in ["Dark", "Light"]:
        lab.theme(theme)
        for code, panel in panels.items():
            panel.scroll_into_view_if_needed()
            assert panel.bounding_box()["height"] <= room, code
            assert serious_findings(panel) == [], (theme, code)
    lab.page.set_viewport_size(PHONE)
    settle(lab)
    for code, panel in panels.items():
        assert panel.evaluate("box => box.scrollWidth <= box.clientWidth + 1"), code


def test_the_slider_takes_keys_and_redraws_its_one_chart(lab):
    panel = start(lab, "ManyRounds(1)")
    panel.get_by_role("slider", name="Rounds").focus()
    for _ in range(7):
        lab.page.keyboard.press("ArrowRight")
    expect(panel).to_contain_text("16.85")  # the SD of 100 rounds
    expect(panel.get_by_role("slider")).to_have_attribute("aria-valuetext", "100")
    expect(panel.locator("img")).to_have_count(1)


def test_axe_sees_faint_text_in_a_panel(lab):
    panel = start(lab, "BlackjackTable(3)")
    panel.get_by_text("Bet:").evaluate("bet => bet.style.color = '#000'")
    assert any("color-contrast" in line for line in serious_findings(panel))


def test_keys_in_a_panel_never_reach_the_notebook(lab):
    panel = start(lab, "NiuNiuTable(1)")
    notebook = (
        "jupyterapp.shell.currentWidget.model.toJSON().cells.map(c => c.cell_type + c.source)"
    )
    before = lab.page.evaluate(notebook)
    for place in [
        panel.get_by_label("Step"),
        panel.locator("[data-pick]").first,
        panel.get_by_text("Banker"),
        button(panel, "Show me"),  # which the click switches off
    ]:
        place.focus() if place.evaluate("e => e.tagName == 'SELECT'") else place.click()
        for key in "addxm1":
            lab.page.keyboard.press(key)
        settle(lab)
        assert panel.evaluate("box => box.contains(document.activeElement)")
    assert lab.page.evaluate(notebook) == before
    lab.page.keyboard.press("Control+s")
    lab.page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")
    lab.page.keyboard.press("Escape")
    lab.page.keyboard.press("b")
    expect(lab.page.locator(".jp-Cell")).to_have_count(3)


def test_a_double_click_is_one_move(lab):
    panel = start(lab, "BlackjackTable(3)")
    button(panel, "Hit").dblclick(delay=60)
    settle(lab)
    expect(panel.locator("[data-card]")).to_have_count(5)
    button(panel, "Stand").dblclick()
    expect(button(panel, "Deal")).to_be_focused()
    button(panel, "Bet +").dblclick()  # here, each click is meant
    expect(panel).to_contain_text("Bet: 15")
    expect(panel.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", 1), ("reduce", 0)])
def test_only_the_new_card_moves_and_only_if_motion_is_welcome(lab, motion, moves):
    lab.page.emulate_media(reduced_motion=motion)
    panel = start(lab, "BlackjackTable(3)")
    panel.evaluate(
        """box => {
            window.moved = 0;
            new MutationObserver(() => { moved = box.getAnimations({subtree: true}).length })
                .observe(box.querySelector('.cardlib-cloth'), {childList: true});
        }"""
    )
    button(panel, "Hit").click()
    expect(panel.locator("[data-card]")).to_have_count(5)
    assert lab.page.evaluate("moved") == moves


@pytest.mark.parametrize("ending", ["restartKernel", "shutdown"])
def test_a_panel_whose_kernel_has_gone_says_so_at_its_top(lab, ending):
    panel = start(lab, "BlackjackTable(3)")
    expect(panel).not_to_contain_text("Switched off")
    lab.page.evaluate(
        f"async () => {{ await jupyterapp.shell.currentWidget.sessionContext.{ending}() }}"
    )
    expect(panel).to_contain_text("Python was stopped or restarted")
    assert panel.inner_text().startswith("Switched off")
    assert panel.locator(".cardlib-table").evaluate("table => table.inert")


def test_the_browser_asks_before_a_reload_loses_a_game(lab):
    panel = start(lab, "BlackjackTable(3)")
    asks = "!window.dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    lab.save()
    assert not lab.page.evaluate(asks)
    button(panel, "Stand").click()
    settle(lab)
    lab.save()
    assert lab.page.evaluate(asks)


def test_a_chart_follows_the_theme(lab):
    lab.scratch("from cardlib import plots\nplots.bars({1: 2}, title='Bars', x='x', y='y')")
    for theme, is_light in [("Dark", False), ("Light", True)]:
        lab.theme(theme)
        shot = Image.open(BytesIO(lab.page.get_by_alt_text("Bar chart").screenshot()))
        assert (shot.convert("L").getpixel((12, 12)) > 128) == is_light


def test_enter_once_too_often_on_next_card_shows_the_hands(lab):
    panel = start(lab, "ShowHandTable(1)")
    panel.get_by_text("Seat 2").click()
    button(panel, "Next card").focus()
    for _ in range(4):
        lab.page.keyboard.press("Enter")
        settle(lab)
    expect(panel).to_contain_text("of 1 calls")
    expect(panel.locator(".cardlib-picked")).to_contain_text("Seat 2")
