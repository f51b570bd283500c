"""A student's first exercise, in real JupyterLab."""

import json
import re

from assessed import Assessed, quiz
from course_helpers import write_all
from handing_in import WRITTEN, check_that_every_way_of_running_saves, next_step, type_at_end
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
    expect(handed_in).to_contain_text("The saved file earns 1 of")


def open_quiz(lab, name):
    content, path = json.loads(quiz("ann")), Assessed(lab.folder / name).course.exercises
    content["metadata"]["kernelspec"] = {"name": "python3", "display_name": "Python 3"}
    write_all(path, {"test.ipynb": json.dumps(content)})
    lab.open(path := (path / "test.ipynb").relative_to(lab.folder).as_posix())
    return path


def test_hand_in_saves_first_however_it_is_run(lab):
    check_that_every_way_of_running_saves(lab, open_quiz(lab, "saving"))


def test_hand_in_does_not_say_to_send_after_a_cancelled_save(lab):
    path = open_quiz(lab, "cancelling")
    lab.run_all()
    assert next_step(lab) == "send"
    (lab.folder / path).write_bytes((lab.folder / path).read_bytes() + b" ")
    type_at_end(lab, WRITTEN, " More.")
    lab.page.keyboard.press("Shift+Enter")
    lab.page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    assert next_step(lab) == "save"
