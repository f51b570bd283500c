"""Every chapter in the browser edition gives its saved results, checks a turn and takes clicks."""

import json
import re
from pathlib import Path

import pytest
import questions
from chapters import as_if_solved, each_chapter, tasks
from lite import LiteLab, said, switch_to
from playwright.sync_api import expect

VERDICT = re.compile(r"(?:Verdict: |')(fair|unfair|unsettled)")
INTEGER_TYPE = re.compile(r",\s+dtype=int(32|64)")  # NumPy names it differently on 32 bits
ASK_SOME = """
from cardlib import chance
some = [no_ace, first_ace_by_next, the_card_is_the_top_one, ten_dice_by_choices,
        craps_with_an_inner_function, ruin_with_a_class]
[chance.exact(experiment).mean == QUESTIONS[experiment] for experiment in some]
"""


@pytest.fixture(scope="module")
def lab(chromium, sites):
    """One page for all the chapters, because loading it takes as long as most of them."""
    with chromium.new_context(viewport={"width": 1366, "height": 768}) as context:
        tab = LiteLab(context, f"{sites[1]}/course")
        tab.start()
        yield tab


def use_a_control(panel):
    buttons = panel.locator("button.mod-primary:enabled:visible, button:enabled:visible")
    primary = panel.locator("button.mod-primary:enabled:visible")
    if buttons.count():
        (primary if primary.count() else buttons).first.click()
    elif panel.locator("[data-pick]").count():
        panel.locator("[data-pick]").first.click()
    else:
        menu = panel.locator("select").first
        menu.select_option(index=int(not menu.evaluate("menu => menu.selectedIndex")))


def comparable(text):
    """Without NumPy's type, or the My that starts the name of a reader's class."""
    return re.sub(r"\bMy(?=[A-Z])", "", INTEGER_TYPE.sub("", text))


@each_chapter
def test_a_chapter_runs_from_top_to_bottom(lab, path):
    switch_to(lab, f"notebooks/{path.name}")
    places = {cell["id"]: place for place, cell in enumerate(lab.cells())}
    for blank, solution in tasks(path).values():
        lab.type_into(places[blank.id], solution)
    lab.run_all()
    panels = 0
    for saved, ran in zip(json.loads(path.read_bytes())["cells"], lab.cells(), strict=True):
        if saved["cell_type"] == "code":
            tags = set(saved["metadata"].get("tags", []))
            failed = any(output["output_type"] == "error" for output in ran["outputs"])
            assert ran["execution_count"] and failed == ("raises-exception" in tags), said(ran)
            if "your-turn-check" in tags:
                assert said(ran).startswith("✓"), said(ran)
            elif "fairness.audit(" in ran["source"] and saved["outputs"]:
                # A busy browser gathers less evidence, so only the verdict is compared.
                assert VERDICT.search(said(ran))[1] == VERDICT.search(said(saved))[1]
            elif not failed and not tags & {"nbval-ignore-output", "your-turn"}:
                expected = said(saved)
                if ran["execution_count"] > 1:  # the first cell runs before any task
                    expected = as_if_solved(expected)
                assert comparable(said(ran)) == comparable(expected)
            panels += said(ran).count("[panel: ")
    expect(lab.page.locator(".cardlib-panel")).to_have_count(panels)
    for panel in lab.page.locator(".cardlib-panel").all():
        panel.scroll_into_view_if_needed()
        controls = panel.locator("button, select")
        if panel.get_attribute("aria-label") == "Your panel" and not controls.count():
            continue  # chapter 20 shows labels and pictures before it has buttons
        expect(controls.first).to_be_attached()
        before = panel.inner_html()
        use_a_control(panel)
        lab.page.wait_for_function(
            "([box, before]) => box.innerHTML != before", arg=[panel.element_handle(), before]
        )
        lab.wait_for_kernel(f"notebooks/{path.name}")
        expect(panel.locator(".cardlib-error [role=alert]")).to_have_count(0)
    assert lab.elsewhere == []
    lab.save()  # closing it in the middle of an autosave would leave a dialog over the next chapter


def test_questions_that_are_typed_into_a_cell_get_their_exact_answers(lab):
    """The browser has a newer Python, whose compiled code and classes differ."""
    switch_to(lab, "notebooks/06_odds.ipynb")
    lab.type_into(1, Path(questions.__file__).read_text(encoding="utf-8") + ASK_SOME)
    assert lab.run_cell(1) == "[True, True, True, True, True, True]"
