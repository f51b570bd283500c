"""Practice by real keys and touches, in JupyterLab and on a site."""

import re

from accessibility import serious_findings
from browser import LAPTOP, PHONE
from playwright.sync_api import expect

READING_MS = 400  # the panel ignores a press that comes at once after a change
QUESTIONS = 12


def practise(tab):
    tab.page.get_by_role("button", name="Practise").click()
    panel = tab.panel("Practice")
    expect(panel.get_by_role("button", name="Show me")).to_be_visible(timeout=300_000)
    return panel


def test_a_student_practises_by_keys_alone_and_the_record_outlasts_a_reload(arrive):
    tab = arrive(LAPTOP)
    page, panel = tab.page, practise(tab)
    before = [cell["source"] for cell in tab.cells()]
    onward = panel.get_by_role("button", name="Next question")
    for number in range(1, QUESTIONS + 1):
        expect(panel.locator(":focus")).to_have_count(1)
        page.wait_for_timeout(READING_MS)
        if panel.get_by_role("textbox").count():
            page.keyboard.type("a half\n")
            expect(panel).to_contain_text("cannot read “a half”")
            page.keyboard.press("Control+a")
            page.keyboard.type("1/997\n\n")  # the second Enter must not skip the solution
        else:
            page.keyboard.type("\n2")  # Enter must not pick a choice
        expect(panel).to_contain_text(re.compile(rf"\d+ of {number} right"))
        expect(onward).to_be_focused()
        expect(panel.locator(".cardlib-headline")).to_be_in_viewport()
        page.wait_for_timeout(READING_MS)
        page.keyboard.press("Enter")
        expect(onward).to_have_count(0)
    assert [cell["source"] for cell in tab.cells()] == before

    weak = panel.locator(".cardlib-side a").all_inner_texts()
    tab.save()
    page.reload()
    panel = practise(tab)
    links = panel.locator(".cardlib-side a")
    expect(links).to_have_text(weak)
    path, heading = links.last.get_attribute("href").removeprefix("../").split("#")
    links.last.click()
    tab.wait_for_kernel(path)
    heading_id = page.evaluate("decodeURIComponent", heading)
    found = f'.jp-NotebookPanel:not(.lm-mod-hidden) [data-jupyter-id="{heading_id}"]'
    expect(page.locator(found)).to_be_in_viewport()


def test_a_student_practises_by_touch_on_a_phone(arrive):
    tab = arrive(PHONE)
    page = tab.page
    page.get_by_role("button", name="☰ Course").tap()
    panel = practise(tab)
    for number in range(1, QUESTIONS + 1):
        page.wait_for_timeout(READING_MS)
        if (box := panel.get_by_role("textbox")).count():
            box.tap()
            page.keyboard.type("1/997")
            panel.get_by_role("button", name="Check").tap()
        else:
            panel.locator("[data-key='1']").tap()
        expect(panel).to_contain_text(re.compile(rf"\d+ of {number} right"))
        expect(panel.locator(".cardlib-headline")).to_be_in_viewport()
        assert panel.evaluate("el => el.scrollWidth <= el.clientWidth + 1")
        page.wait_for_timeout(READING_MS)
        if number % 4 == 0:
            assert serious_findings(panel) == []
        panel.get_by_role("button", name="Next question").tap()
        expect(panel.locator(".cardlib-verdict")).to_be_empty()
        expect(panel.locator(".cardlib-asked")).to_be_in_viewport()
