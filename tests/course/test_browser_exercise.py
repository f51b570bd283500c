"""A student's first exercise, in real JupyterLab."""

import re

from playwright.sync_api import expect


def cell(lab, text):
    return lab.page.locator(".jp-CodeCell").filter(
        has=lab.page.locator(".cm-content", has_text=text)
    )


def answer_and_check(lab, body):
    cell(lab, "def cut(").locator(".cm-content").click()
    lab.page.keyboard.press("ControlOrMeta+A")
    lab.page.keyboard.insert_text(f"def cut(cards, count):\n    {body}")
    lab.page.keyboard.press("Shift+Enter")
    lab.page.keyboard.press("Shift+Enter")
    return cell(lab, 'check("cut")').locator(".cardlib-verdict")


def brightness(locator, style):
    colour = locator.evaluate(f"element => getComputedStyle(element).{style}")
    return sum(map(float, re.findall(r"[\d.]+", colour)[:3])) / 3


def test_a_wrong_answer_is_explained_and_a_right_one_passes(lab):
    lab.open("exercises/03_shuffling.ipynb")
    lab.run_all()
    handed_in = cell(lab, 'hand_in("').locator(".jp-OutputArea")
    expect(handed_in).to_contain_text("The saved file earns 0 of")

    verdict = answer_and_check(lab, "print(cards)")
    expect(verdict).to_contain_text("prints, but returns None")
    for theme in ["Dark", "Light"]:
        lab.theme(theme)
        page = brightness(lab.page.locator(".jp-Notebook"), "backgroundColor")
        assert abs(brightness(verdict, "color") - page) > 200

    first, second = (lab.page.get_by_text(f"Hint {n}", exact=True).first for n in (1, 2))
    expect(second).to_be_hidden()
    first.click()
    expect(second).to_be_visible()

    verdict = answer_and_check(lab, "top = cards[:count]; return top + top")
    step = verdict.get_by_role("row").filter(has_text="top = [")
    expect(step).to_be_hidden()
    verdict.get_by_text("Step by step").click()
    expect(step).to_be_visible()

    verdict = answer_and_check(lab, "return cards[count:] + cards[:count]")
    expect(verdict).to_contain_text("✓ cut: passed")
    lab.run_all()
    expect(handed_in).to_contain_text("Do not hand in yet")
    lab.save()
    lab.run_all()
    expect(handed_in).to_contain_text("The saved file earns 1 of")
    expect(handed_in).not_to_contain_text("Do not hand in yet")
