"""A quiz and its marking, in real JupyterLab."""

import pytest
from accessibility import serious_findings
from assessed import PIXEL, Assessed, quiz
from playwright.sync_api import expect

HOSTILE = (
    '<img src=x onerror="window.ran = 1"><script>window.ran = 1</script> '
    "[link](javascript:window.ran=1) ![](picture.png) $x^2$ "
    f"![](data:image/png;base64,{PIXEL})"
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
    expect(answer).to_contain_text(HOSTILE.partition(" [link]")[0])
    expect(answer.locator("math")).to_be_visible()
    assert answer.locator("script, a, img:not([src^='data:image/png'])").count() == 0
    assert answer.locator("img").evaluate("picture => picture.naturalWidth") == 1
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


def test_keys_reach_the_answer_that_was_meant_however_slow_the_kernel(lab, room):
    panel, press = lab.panel("Marking"), lab.page.keyboard.press
    lab.page.set_viewport_size({"width": 1366, "height": 768})
    panel.get_by_label("Marker").fill("Kim")
    press("Enter")
    expect(panel.get_by_role("status")).to_contain_text("marks/Kim.csv")
    slow = (
        "import time; from cardlib_tools.marking.desk import Desk; view = Desk.view\n"
        "Desk.view = lambda desk: time.sleep(0.15) or view(desk)"
    )
    lab.wait_for_promise(
        "code => jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        ".requestExecute({code}).done",
        slow,
    )
    for keys in ["1cOne", "Enter", "nfn0", "ArrowLeft", "cTwo", "Enter", "ArrowLeft", "cmore"]:
        press(keys) if keys[0].isupper() else lab.page.keyboard.type(keys)
    expect(panel).to_contain_text("3 of 3 marked")
    expect(panel.get_by_role("status")).to_contain_text("marks/Kim.csv")
    lab.page.keyboard.type("!")
    expect(panel.get_by_role("status")).to_contain_text("marks/Kim.csv")
    saved = [(row["points"], row["comment"]) for row in room.rows("marks/Kim.csv")]
    assert saved == [("2", "One more!"), ("3", "Two"), ("0", "")]
    expect(panel.get_by_role("button", name="Next to mark")).to_be_in_viewport()
    expect(panel.get_by_role("status")).to_be_in_viewport()


def test_the_report_offers_no_link_that_jupyterlab_would_refuse(lab, room):
    lab.command(
        "docmanager:open", path=(room.out / "report.html").relative_to(lab.folder).as_posix()
    )
    report = lab.page.frame_locator(".jp-HTMLViewer iframe")
    expect(report.get_by_text("open the folder feedback")).to_be_visible()
    expect(report.get_by_role("link")).to_have_count(0)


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
