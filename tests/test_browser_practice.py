"""Practice by real keys and touches, in JupyterLab and on a site."""

import re
from random import Random

from accessibility import serious_findings
from browser import LAPTOP, PHONE
from playwright.sync_api import expect

from cardlib.course._practice.dealing import chosen_forms
from cardlib.course._practice.drawing import question_html, verdict_html
from cardlib.course._practice.marking import Attempt
from cardlib.course._practice.panel import QuestionFelt
from cardlib.panels._front import Frame
from cardlib_tools.courses.course import Course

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


def test_every_form_fits_a_phone_before_and_after_its_answer(chromium):
    """The panel deals at random, so the tests above see only some of the forms."""
    felts = []
    for form in chosen_forms(Course.installed(), None):
        question = form.deal(Random(1))
        for attempt in [None, Attempt(given=None)]:
            verdict = verdict_html(form, question, attempt) if attempt else ""
            felts.append(
                f"<div class='cardlib-felt' data-form='{form.id}'>"
                f"<div class='cardlib-question'>{question_html(question, attempt)}</div>"
                f"<div class='cardlib-verdict'>{verdict}</div></div>"
            )
    with chromium.new_context(viewport=PHONE["viewport"]) as context:
        page = context.new_page()
        page.set_content(
            f"<style>{Frame._css}{QuestionFelt._css}</style><div class='cardlib-panel'>"
            f"<div class='cardlib-table cardlib-practice'>{''.join(felts)}</div></div>"
        )
        too_wide = page.locator(".cardlib-felt, .cardlib-lines").evaluate_all(
            """parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1)
                .map(part => part.closest('[data-form]').dataset.form)"""
        )
        assert too_wide == []
        assert serious_findings(page.locator(".cardlib-panel")) == []
