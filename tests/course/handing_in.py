"""What running the hand-in cell does, in either edition. The notebook is the quiz of `assessed`."""

from playwright.sync_api import expect

WRITTEN, HAND_IN = 8, 10  # cells


def next_step(lab):
    """Wait for the hand-in cell's box, and return the id of its advice."""
    cell = lab.page.locator(".jp-Notebook:visible .jp-Cell").nth(HAND_IN)
    expect(cell.locator(".cardlib-verdict")).to_be_visible(timeout=120_000)
    expect(cell.locator(".jp-InputPrompt")).not_to_contain_text("*")
    return lab.cells()[HAND_IN]["outputs"][-1]["metadata"].get("cardlib_next_step")


def type_at_end(lab, index, text):
    """Type into a cell. Then select the hand-in cell, with no output."""
    select = "index => { jupyterapp.shell.currentWidget.content.activeCellIndex = index }"
    lab.page.evaluate(select, index)
    lab.command("notebook:enter-edit-mode")
    cell = lab.page.locator(".jp-Notebook:visible .jp-Cell").nth(index)
    cell.locator(".cm-content").click()
    lab.page.keyboard.press("ControlOrMeta+End")
    lab.page.keyboard.type(text)
    lab.page.keyboard.press("Escape")
    lab.page.evaluate(select, HAND_IN)
    lab.command("notebook:clear-cell-output")


def check_that_every_way_of_running_saves(lab, path):
    toolbar = lab.page.get_by_role("button", name="Run this cell and advance").first
    ways = {
        "by Run All": lab.run_all,
        "by keys": lambda: lab.page.keyboard.press("Shift+Enter"),
        "by toolbar": toolbar.click,
    }
    for words, run in ways.items():
        type_at_end(lab, WRITTEN, f" {words}")
        run()
        step, cells = next_step(lab), lab.stored(path)["cells"]
        assert cells[WRITTEN]["source"].endswith(words)
        assert step == "send"
        assert all(cells[index]["outputs"] for index in (3, 4, 6, 9))

    lab.save()
    lab.page.evaluate("""() => {
        const { contents } = jupyterapp.serviceManager, save = contents.save
        contents.save = async () => { contents.save = save; throw new Error("The disk is full") }
    }""")
    type_at_end(lab, WRITTEN, " unsaved")
    lab.page.keyboard.press("Shift+Enter")
    lab.page.get_by_role("dialog").locator(".jp-Dialog-button").click()
    assert next_step(lab) == "save"

    type_at_end(lab, 0, "; 1 / 0")
    lab.run_all()
    expect(lab.page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
    assert not lab.cells()[HAND_IN]["outputs"]  # Run All stops at an error, as it always does
    type_at_end(lab, WRITTEN, " after an error")
    lab.page.keyboard.press("Shift+Enter")
    next_step(lab)
    assert lab.stored(path)["cells"][WRITTEN]["source"].endswith("after an error")
