"""Marking by hand, from the desk to the gradebook."""

import json

import pytest
from assessed import PROMPT, Assessed, quiz, turn_to
from course_helpers import notebook, write_all

from cardlib.course.cli import main
from cardlib_tools.files import CourseError

WAITING = "needs marking: why"
DOUBLES = "def half(n):\n    return 2 * n  # {}"


@pytest.fixture
def room(tmp_path):
    room = Assessed(tmp_path)
    whys = {"ann": "Apples.", "bo": "Bananas.", "cy": PROMPT}
    room.hand_in({f"{name}.ipynb": quiz(name, why=why) for name, why in whys.items()})
    assert room.grade() == {"ann": (6, WAITING), "bo": (6, WAITING), "cy": (6, "graded")}
    return room


def test_marks_are_saved_at_once_survive_a_regrade_and_reach_the_student(room):
    assert room.rows()[0]["why"] == "" and "so far" in room.text("feedback/ann.html")
    desk = room.desk("Zoë")
    apples = turn_to(desk, "Apples")
    for line in ("Has a reason.", "Has an example.", "Rambles.", "Has an example."):
        desk.toggle(apples, line)
    desk.comment(apples, '=1+1, said "the <b>cat</b>"\nof 纸牌')
    (row,) = room.rows("marks/Zoë.csv")
    assert (row["student"], row["points"], row["rubric"]) == (
        "ann",
        "1",
        "Has a reason. | Rambles.",
    )
    saved = room.text("marks/Zoë.csv")
    assert room.grade("--student", "ann")["ann"] == (7, "graded")
    assert room.grade()["bo"] == (6, WAITING) and room.text("marks/Zoë.csv") == saved
    page = room.text("feedback/ann.html")
    assert "why: marked (1 of 3 points)" in page and "• Rambles. (-1)" in page
    assert 'From your marker: =1+1, said "the <b>cat</b>"' in page and "Zoë" not in page
    assert "<b>" not in (room.out / "feedback/ann.html").read_text(encoding="utf-8")

    write_all(room.out, {"settings.toml": "[points]\nwhy = 6"})
    assert room.grade()["ann"][0] == 8
    desk = room.desk("zoë")
    turn_to(desk, "Apples")
    assert desk.view()["paper"]["points"] == "2"


def test_an_unmarked_total_stays_out_of_the_gradebook_until_a_mark_or_override(tmp_path):
    room = Assessed(tmp_path)
    room.hand_in({f"{name}_{id}_9{id}_a.ipynb": quiz(id) for name, id in (("ann", 1), ("bo", 2))})
    book = room.file("book.csv", "Student,ID,Quiz (7)\nPoints Possible,,9\nann,1,\nbo,2,\n")
    room.grade("--gradebook", book)
    assert [row["Quiz (7)"] for row in room.rows("gradebook.csv")] == ["9", "", ""]
    write_all(room.out, {"overrides.csv": "student,exercise,points,adjust\nann,why,0,\nbo,,,1"})
    assert room.grade("--gradebook", book) == {"ann": (6, "graded"), "bo": (7, WAITING)}
    assert [row["Quiz (7)"] for row in room.rows("gradebook.csv")] == ["9", "6", ""]
    assert "needs marking" not in room.text("feedback/ann.html")


def test_two_markers_conflict_until_one_settles_it(room, capsys):
    first, second = room.desk("Kim"), room.desk("Lee")
    apples, bananas = turn_to(first, "Apples"), turn_to(second, "Bananas")
    for desk, answer, points in [(first, apples, "1"), (second, apples, "2,5")]:
        desk.give(answer, points)
        desk.give(bananas, "3")
    assert first.view()["paper"]["others"] == ["Lee gave 2.5"] and first.view()["conflicts"] == 1
    assert room.grade() == {"ann": (6, WAITING), "bo": (9, "graded"), "cy": (6, "graded")}
    assert "disagree on why of ann: Kim gave 1, Lee gave 2.5" in capsys.readouterr().out
    first.overrule(apples)
    assert room.grade()["ann"] == (7, "graded")
    second.overrule(apples)
    assert room.grade()["ann"] == (6, WAITING)
    second.give(apples, "2")  # Kim overruled 2.5, and has not seen this
    assert room.grade()["ann"] == (6, WAITING)
    second.give(apples, "1")
    assert room.grade()["ann"] == (7, "graded")


def test_a_changed_answer_is_marked_again_and_an_unchanged_one_is_not(room, capsys):
    desk = room.desk("Kim")
    desk.give(turn_to(desk, "Apples"), "3")
    desk.give(turn_to(desk, "Bananas"), "2")
    again = {
        "ann.ipynb": quiz("ann", why="Apricots."),
        "bo.ipynb": quiz("bo", why="Bananas.") + b" ",
    }
    assert room.hand_in(again).grade() == {
        "ann": (6, WAITING),
        "bo": (8, "graded"),
        "cy": (6, "graded"),
    }
    assert "have since changed, and do not count: why of ann" in capsys.readouterr().out
    assert room.desk("Kim").view()["paper"]["text"] == "Apricots."


def test_a_mark_follows_its_student_when_their_id_turns_up(room):
    desk = room.desk("Kim")
    desk.give(turn_to(desk, "Apples"), "3")
    room.submissions = room.folder / "canvas"
    assert room.hand_in({"ann_5_95_a.ipynb": quiz("ann", why="Apples.")}).grade()["ann"][0] == 9


def test_another_assignment_puts_the_marks_aside(room):
    desk = room.desk("Kim")
    desk.give(turn_to(desk, "Apples"), "3")
    room.hand_in({"di.ipynb": notebook()}).grade(chapters="1")
    assert not (room.out / "marks").exists()
    room.out /= "earlier-test"
    assert room.grade()["ann"] == (9, "graded")


def test_names_are_hidden_order_is_shuffled_and_code_is_grouped_by_mistake(tmp_path):
    room, names = Assessed(tmp_path), [f"pupil{n}" for n in range(8)]
    halves = [DOUBLES.format(n) if n % 2 else "half = lambda n: n // 2" for n in range(8)]
    room.hand_in(
        {f"{name}.ipynb": quiz(name, half=halves[n], why=str(n)) for n, name in enumerate(names)}
    ).grade()

    def walk(desk, part):
        desk.move(-8)
        return [(desk.view()["paper"][part], desk.move(1))[0] for _ in range(8)]

    orders = [walk(room.desk(marker), "text") for marker in ("Kim", "Lee")]
    assert orders[0] != orders[1] != sorted(orders[1]) == list("01234567")
    assert "pupil" not in json.dumps(room.desk("Kim", "next_up").view())
    desk = room.desk("Kim", "half")
    assert [text[21:-1] for text in walk(desk, "group")] == ["It doubles."] * 4 + ["Passed"] * 4
    desk.give(turn_to(desk, "# 1"), "0")
    desk.give(answer := turn_to(desk, "# 3"), "1")
    desk.give_to_group(answer)
    desk.show_names(True)
    assert desk.view()["paper"]["student"] == "pupil3"
    room.grade()
    assert [row["half"] for row in room.rows()] == list("40414141")


def test_a_bad_move_or_file_is_refused_and_loses_nothing(room, capsys, tmp_path):
    desk = room.desk("Kim")
    desk.give(apples := turn_to(desk, "Apples"), "2")
    for points in ("4", "-1", "lots"):
        with pytest.raises(CourseError, match="from 0 to 3"):
            desk.give(apples, points)
    with pytest.raises(CourseError, match="Type your name"):
        desk.sign_in("../grades")
    saved = room.text("marks/Kim.csv")
    write_all(room.out, {"marks/Kim.csv": saved.replace(",", ";").encode("utf-16")})
    assert room.grade()["ann"][0] == 8
    for text, words in [(saved.replace(",2,3", ",5,3"), "line 2"), ("a,b\n1,2", "not a marker's")]:
        write_all(room.out, {"marks/Kim.csv": text})
        room.grade(exit_code=2)
        assert words in capsys.readouterr().err
        with pytest.raises(CourseError):
            desk.give(apples, "1")
        assert room.text("marks/Kim.csv") == text
    assert main(["mark", str(tmp_path)]) == 2
