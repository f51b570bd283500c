"""Every chapter in the browser edition gives its saved results, and each panel takes a click."""

import json
from pathlib import Path

import pytest
from lite import said
from playwright.sync_api import expect

CHAPTERS = sorted(Path(__file__).resolve().parent.parent.glob("notebooks/*.ipynb"))


def use_a_control(panel):
    buttons = panel.locator("button.mod-primary:enabled:visible, button:enabled:visible")
    primary = panel.locator("button.mod-primary:enabled:visible")
    if buttons.count():
        (primary if primary.count() else buttons).first.click()
    else:
        menu = panel.locator("select").first
        menu.select_option(index=int(not menu.evaluate("menu => menu.selectedIndex")))


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_runs_from_top_to_bottom(new_browser, path):
    lab = new_browser()
    lab.open(f"notebooks/{path.name}")
    lab.run_all()
    panels = 0
    for saved, ran in zip(json.loads(path.read_bytes())["cells"], lab.cells(), strict=True):
        if saved["cell_type"] == "code":
            tags = set(saved["metadata"].get("tags", []))
            failed = any(output["output_type"] == "error" for output in ran["outputs"])
            assert ran["execution_count"] and failed == ("raises-exception" in tags), said(ran)
            if not failed and "nbval-ignore-output" not in tags:
                assert said(ran) == said(saved)
            panels += said(ran).count("[panel: ")
    expect(lab.page.locator(".cardlib-panel")).to_have_count(panels)
    for panel in lab.page.locator(".cardlib-panel").all():
        panel.scroll_into_view_if_needed()
        expect(panel.locator("button, select").first).to_be_attached()
        before = panel.inner_html()
        use_a_control(panel)
        lab.page.wait_for_function(
            "([box, before]) => box.innerHTML != before", arg=[panel.element_handle(), before]
        )
        lab.wait_for_kernel(f"notebooks/{path.name}")
        expect(panel.locator(".cardlib-error [role=alert]")).to_have_count(0)
