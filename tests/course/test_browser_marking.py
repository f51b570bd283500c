"""A quiz and its marking, in real JupyterLab."""

import pytest
from accessibility import serious_findings
from assessed import PIXEL, Assessed, quiz
from browser import Lab
from playwright.sync_api import expect

HOSTILE = (
    '<img src=x onerror="window.ran = 1"><script>window.ran = 1</script> '
    "[link](javascript:window.ran=1) ![](picture.png) "
    "\\begin{align}\nx^2 + 2x + 1 &= (x + 1)^2 \\\\\ny &= \\frac{1}{2} \\quad z\n\\end{align} "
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


def sign_in(lab, name="Kim"):
    panel = lab.panel("Marking")
    panel.get_by_label("Marker").fill(name)
    lab.page.keyboard.press("Enter")
    expect(panel.get_by_role("status")).to_contain_text(f"marks/{name}.csv")
    return panel


def points_after(lab, room, *keys):
    for key in keys:
        lab.page.keyboard.press(key)
    expect(lab.panel("Marking").get_by_role("status")).to_contain_text("marks/Kim.csv")
    has_file = (room.out / "marks/Kim.csv").exists()
    return [row["points"] for row in room.rows("marks/Kim.csv")] if has_file else []


def test_the_list_of_questions_keeps_only_its_own_keys(lab, room):
    questions = sign_in(lab).get_by_label("Question")
    questions.focus()
    assert points_after(lab, room, "ArrowDown", "ArrowDown") == []
    expect(questions).to_have_value("next_up")
    assert points_after(lab, room, "ArrowUp", "f") == ["4"]
    questions.focus()
    assert points_after(lab, room, "Home", "ArrowRight", "1") == ["4", "2"]
    expect(questions).to_have_value("why")


def test_a_key_after_a_step_that_leads_nowhere_changes_no_mark(lab, room):
    notice = sign_in(lab).get_by_role("alert")
    assert points_after(lab, room, "0", "ArrowLeft", "f") == ["0"]
    expect(notice).to_have_attribute("data-end", "first")
    keys = ["ArrowRight", "ArrowRight", "ArrowRight", "1", "ArrowRight", "f", *"cnf", "Enter"]
    assert points_after(lab, room, *keys) == ["0", "2"]
    expect(notice).to_have_attribute("data-end", "last")
    assert serious_findings(lab.panel("Marking")) == []
    assert points_after(lab, room, *"n2nf") == ["0", "2", "1"]
    expect(notice).to_have_attribute("data-end", "no-other")
    assert points_after(lab, room, "ArrowLeft", "f") == ["0", "2", "3"]
    assert not any(row["comment"] for row in room.rows("marks/Kim.csv"))


def test_points_are_saved_as_they_are_typed(lab, room):
    sign_in(lab).get_by_label("Points").click()
    assert points_after(lab, room, *"12") == []
    assert points_after(lab, room, "Backspace", "Backspace", *"2.") == ["2"]
    lab.page.on("dialog", lambda dialog: dialog.accept())
    lab.page.keyboard.press("5")
    lab.page.reload()
    assert [row["points"] for row in room.rows("marks/Kim.csv")] == ["2.5"]


def test_two_markers_share_the_notebook_and_only_an_edit_is_saved(
    lab, room, chromium, served_course
):
    other, before = Lab(chromium.new_page(), *served_course), room.text("marking.ipynb")
    other.open((room.out / "marking.ipynb").relative_to(lab.folder).as_posix())
    other.page.locator(".jp-Cell .cm-content").click()
    other.page.keyboard.press("Shift+Enter")  # which also adds an empty cell
    for tab, name in [(lab, "Kim"), (other, "Lee")]:
        sign_in(tab, name)
        expect(tab.page.locator(".jp-mod-dirty.lm-TabBar-tab")).to_have_count(0)
        tab.save()
        assert room.text("marking.ipynb") == before
    other.page.locator(".jp-Cell .cm-content").last.click()
    other.page.keyboard.type("# my note")
    expect(other.page.locator(".jp-mod-dirty.lm-TabBar-tab")).to_have_count(1)
    for tab in (other, lab):
        tab.save()
        expect(tab.page.get_by_role("dialog")).to_have_count(0)
    assert "# my note" in room.text("marking.ipynb")
    assert "widget-view" not in room.text("marking.ipynb")
    other.page.context.close()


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
