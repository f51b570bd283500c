"""Moving through a course in a browser tab, as a student does."""

NOTEBOOK = "jupyterapp.shell.currentWidget.content"


def line(tab, name):
    return tab.page.get_by_role("navigation", name="Chapters").get_by_role("button", name=name)


def go_to(tab, name, path):
    line(tab, name).click()
    tab.wait_for_kernel(path)


def shown(tab):
    return tab.page.locator("#" + tab.page.evaluate("jupyterapp.shell.currentWidget.id"))


def code(tab, text):
    """The code cell with this text, scrolled to."""
    index = next(i for i, cell in enumerate(tab.cells()) if text in cell["source"])
    tab.wait_for_promise(f"index => {NOTEBOOK}.scrollToItem(index, 'center')", index)
    return shown(tab).locator(".jp-CodeCell", has_text=text).first


def lesson(tab):
    return [(cell["cell_type"], cell["source"]) for cell in tab.cells()]


def press(tab, *keys):
    for key in keys:
        tab.page.keyboard.press(key)
