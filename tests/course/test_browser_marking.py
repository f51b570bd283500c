"""A quiz and its marking, in real JupyterLab."""

import pytest
from accessibility import serious_findings
from assessed import Assessed, quiz
from playwright.sync_api import expect

HOSTILE = (
    '<img src=x onerror="window.ran = 1"><script>window.ran = 1</script> '
    "[link](javascript:window.ran=1) ![](picture.png) $x^2$"
)


@pytest.fixture
def room(lab, request):
    room = Assessed(lab.folder / request.node.name)
    whys = {"annabel": HOSTILE, "boris": f"{HOSTILE} again", "cyril": f"{HOSTILE} once more"}
    room.hand_in({f"{name}.ipynb": quiz(name, why=why) for name, why in whys.items()}).grade()
    lab.open((room.out / "marking.ipynb").relative_to(lab.folder).as_posix())
    lab.run_all()
    return room


def test_a_class_is_marked_by_keys_and_clicks(lab, room):
    panel, press = lab.panel("Marking"), lab.page.keyboard.press
    answer = panel.get_by_role("region", name="Answer")
    expect(answer).to_contain_text(HOSTILE)
    assert answer.locator("*").count() == 0
    assert not any(name in panel.inner_html() for name in ("annabel", "boris", "cyril"))
    panel.get_by_text("The question, and notes for markers").click()
    expect(panel.get_by_role("heading", name="Say why", exact=True)).to_be_visible()
    panel.get_by_role("button", name="Has a reason").click()
    expect(panel.get_by_role("status")).to_contain_text("Type your name first")

    panel.get_by_label("Marker").fill("Kim")
    press("Enter")
    expect(panel.get_by_role("status")).to_contain_text("marks/Kim.csv")
    for key in "12c":
        press(key)
    lab.page.keyboard.type("A fine, full answer.")
    press("Enter")
    press("n")
    expect(panel).to_contain_text("Answer 2 of 3")
    panel.get_by_role("button", name="A fine, full answer.").click()
    panel.get_by_label("Points").fill("1.5")
    press("Enter")
    press("ArrowRight")
    expect(panel).to_contain_text("Answer 3 of 3")
    for key in "0ddax":  # the notebook's own keys would restart, delete, add and cut
        press(key)
    expect(panel).to_contain_text("3 of 3 marked")
    assert lab.page.locator(".jp-Cell").count() == 1
    saved = [(row["points"], row["comment"]) for row in room.rows("marks/Kim.csv")]
    assert saved == [("3", "A fine, full answer."), ("1.5", "A fine, full answer."), ("0", "")]

    other = room.desk("Lee")
    other.give(room.rows("marks/Kim.csv")[1]["answer"], "1")
    press("n")
    expect(panel).to_contain_text("The markers disagree.\nLee gave 1")
    for theme in ("Dark", "Light"):
        lab.theme(theme)
        assert serious_findings(panel) == []
    panel.get_by_role("button", name="Settle it").click()
    expect(panel).to_contain_text("Lee gave 1 (overruled)")
    panel.get_by_label("Show names").check()
    expect(panel).to_contain_text(f"Answer 2 of 3: {room.rows('marks/Kim.csv')[1]['student']}")
    assert sorted(total for total, _ in room.grade().values()) == [6, 7.5, 9]
    assert lab.page.evaluate("window.ran") is None

    lab.save()
    assert "widget-view" not in room.text("marking.ipynb")


def test_a_student_types_an_id_and_is_dealt_a_question(lab):
    lab.open("exercises/quiz_shuffles.ipynb")
    lab.run_all()
    notebook = lab.page.locator(".jp-Notebook")
    expect(notebook).to_contain_text("Your question is not dealt yet")
    for old, new in [
        ('student_id = ""', 'student_id = "S1"'),
        ("orders = ...", "reachable_orders = 6"),
    ]:
        lab.page.locator(".jp-CodeCell .cm-content", has_text=old).click()
        lab.page.keyboard.press("ControlOrMeta+A")
        lab.page.keyboard.insert_text(new)
    lab.save()
    lab.run_all()
    expect(notebook).to_contain_text("Dealt to s1")
    expect(notebook).to_contain_text("Put the cards between them in a fair random order.")
    expect(notebook).to_contain_text("reachable_orders: passes the open checks")
    expect(lab.page.locator(".jp-OutputArea").last).to_contain_text("provisional")
