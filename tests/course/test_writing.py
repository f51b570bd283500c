"""No words go unread, and a mark follows its rubric."""

import re

import pytest
from assessed import HIDDEN, PIXEL, PROMPT, Assessed, quiz, quiz_cells, turn_to
from course_helpers import as_bytes, code, markdown, write_all
from hypothesis import given
from hypothesis import strategies as st

from cardlib.course.cli import main
from cardlib_tools.courses.catalog import Exercise
from cardlib_tools.courses.notebook import read_notebook
from cardlib_tools.courses.written_answers import line_digests, read_writing
from cardlib_tools.grading.reports.safe_markdown import as_html

WORDS = "Halving undoes doubling."


@pytest.fixture
def room(tmp_path):
    return Assessed(tmp_path)


def edited(start, stop, *new):
    """The question is cell 7, its placeholder 8 and its check 9."""
    cells = quiz_cells("s", why=PROMPT)
    cells[start:stop] = new
    return as_bytes(cells, "test")


def test_a_marker_sees_an_answer_wherever_it_is_and_a_true_blank_needs_none(room):
    misplaced = {
        "above": edited(8, 8, markdown(WORDS)),
        "below": edited(10, 10, markdown(WORDS)),
        "in the question": edited(7, 8, markdown(f"## Say why\n{WORDS}")),
        "no tag or check": edited(8, 10, markdown(WORDS)),
        "a comment": edited(9, 10, code(f'check("why")\n# {WORDS}')),
        "as code": edited(10, 10, code(WORDS)),
    }
    assert main(room.command("release", room.folder / "week")) == 0
    blanks = {
        "blank": edited(0, 0, code("print(1)")),
        "released": (room.folder / "week/exercises/test.ipynb").read_bytes(),
    }
    grades = room.hand_in({f"{n}.ipynb": data for n, data in (misplaced | blanks).items()}).grade()
    assert {name for name in grades if grades[name][1] == "needs marking: why"} == misplaced.keys()
    desk = room.desk("Kim")
    for _ in misplaced:
        paper = desk.view()["paper"]
        assert WORDS in paper["html"] and "Dealt for next_up" in paper["deals"][0]
        desk.give(paper["id"], "2")
        desk.next_to_do()
    assert {room.grade()[name] for name in misplaced} == {(8, "graded")}
    assert WORDS in room.text("feedback/below.html")


def two_written_questions():
    """The headings are cells 7 and 10, and the check cells 9 and 12."""
    cells = quiz_cells("s", why=PROMPT)
    cells[10:10] = [markdown("## Say how"), cells[8], code('check("how")')]
    return cells


@pytest.mark.parametrize(
    ("start", "stop", "new", "shown_for"),
    [
        (7, 8, markdown(f"## Say why\n{WORDS}"), ["why"]),
        (8, 8, markdown(WORDS), ["why"]),
        (9, 10, code(f'check("why")\n# {WORDS}'), ["why"]),
        (10, 10, markdown(WORDS), ["why"]),
        (10, 10, markdown(f"# {WORDS}"), ["why"]),
        (11, 11, markdown(WORDS), ["how"]),
        (13, 13, markdown(WORDS), ["how"]),
        (0, 0, markdown(WORDS), ["why", "how"]),
        (2, 2, markdown(WORDS), ["why", "how"]),
        (14, 14, markdown(WORDS), ["why", "how"]),
        (10, 11, markdown(WORDS), ["why", "how"]),  # in place of the second question's text
    ],
)
def test_added_words_go_to_the_question_that_they_stand_under(start, stop, new, shown_for):
    cells = two_written_questions()
    given = tuple(line_digests(read_notebook(as_bytes(cells)).cells))
    exercises = [
        Exercise(id, "test", 1, id, given_lines=given, written=True) for id in ("why", "how")
    ]
    cells[start:stop] = [new]
    notebook = read_notebook(as_bytes(cells))
    writings = {e.id: read_writing(notebook, e, exercises) for e in exercises}
    assert [id for id, writing in writings.items() if WORDS in writing.elsewhere] == shown_for
    assert all(writing.all_added.strip("# ") == WORDS for writing in writings.values())


def test_pictures_and_formulas_show_in_the_panel_and_in_feedback(room):
    attached = markdown("See ![my tree.png](attachment:my%20tree.png) and $\\frac{1}{2}$.")
    attached["attachments"] = {"my tree.png": {"image/png": PIXEL}}
    inline = markdown(f"![](data:image/png;base64,{PIXEL}{'A' * 60_000}) See $x^2$.")
    tagged = {"metadata": {"tags": ["answer"]}}
    room.hand_in({"ann.ipynb": edited(8, 9, attached | tagged)})
    room.hand_in({"bo.ipynb": edited(8, 9, inline | tagged)}).grade()
    desk = room.desk("Kim")
    shown = [(desk.view()["paper"]["html"], desk.move(1))[0] for _ in range(2)]
    for html in [*shown, room.text("feedback/ann.html"), room.text("feedback/bo.html")]:
        assert html.count(PIXEL) == html.count(f'src="data:image/png;base64,{PIXEL}') == 1
        assert "See" in html and "<math" in html


PIECES = ["<script>", "<img src=x onerror=f()>", "[a](javascript:f())", "![](//host/x)", "$", "$$"]
PIECES += [
    "\\href{javascript:f()}{x}",
    "\\text{</mtext><script>}",
    "\\style{x}{y}",
    '"',
    "\n",
    "&lt;",
    "`",
    "```",
    "@@0@@",
    "\\begin{align}",
    "\\end{align}",
]


@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_nothing_of_a_students_can_run_or_be_fetched(text):
    for tag in re.findall(r"<[^>]*>", as_html(text)):
        attribute = r'(display|displaystyle|stretchy|fence|class)="[^"]*"|style="[-a-z:;0]+"'
        assert re.fullmatch(rf"</?(p|pre|code|br|m[a-z]+)( ({attribute}))* ?/?>", tag)


@pytest.mark.parametrize(
    ("formula", "rows"),
    [
        ("$a +\nb$", 0),
        ("$ a *b* c $", 0),
        ("$$a\n- b\n=\nc$$", 0),
        (r"\\(a\\)", 0),
        (r"\\[a\\]", 0),
        ("\\begin{equation}\na\n\\end{equation}", 0),
        ("\\begin{align}\na &= b \\\\\n&= c\n\\end{align}", 2),
        (r"$$\begin{aligned} a &= b \\ &= c \end{aligned}$$", 2),
        (r"\begin{alignat*}{1} a &= b \\ &= c \end{alignat*}", 2),
        (r"\begin{eqnarray} a &=& b \\ &=& c \end{eqnarray}", 2),
        (r"\begin{gather} a \\ b \end{gather}", 2),
    ],
)
def test_a_formula_is_drawn_where_jupyterlab_draws_one(formula, rows):
    html = as_html(f"So {formula} holds.")
    assert (html.count("<math"), html.count("<mtr")) == (1, rows)
    assert re.fullmatch(r"So [-−abc+=*∗]+ holds\.\n", re.sub("<[^>]*>", "", html))


@pytest.mark.parametrize(
    "text", ["`$a$`", "```\n$a\nb$\n```", "    $a$", "Win $5 or $10", "$a\n\nb$", r"\$a\$ @@0@@"]
)
def test_code_and_money_are_not_formulas(text):
    assert re.sub("<[^>]*>", "", as_html(text)).split() == re.sub(r"[`\\]", "", text).split()


def test_an_answer_without_an_id_is_flagged(room):
    assert room.hand_in({"ann.ipynb": quiz("", why=PROMPT)}).grade()["ann"][0] == 4
    assert "has no student id" in room.rows("students.csv")[0]["warnings"]
    page = room.text("feedback/ann.html")
    assert "There is no student id" in page and "None" not in page


def test_two_undated_versions_with_other_words_are_both_shown(room):
    for words in ("First", "Second"):
        room.submissions = room.folder / words
        room.hand_in({"ann.ipynb": quiz("s", why=words)}).grade()
    assert all(words in room.desk("Kim").view()["paper"]["html"] for words in ("First", "Second"))


def test_a_mark_follows_its_lines_unless_its_points_were_typed(room, capsys, printed_notes):
    room.hand_in({"ann.ipynb": quiz("s", why="Apples."), "bo.ipynb": quiz("s", why="Pears.")})
    room.grade()
    desk = room.desk("Dr. O'Neil")
    for words in ("Apples", "Pears"):
        desk.give(answer := turn_to(desk, words), "3")
    desk.toggle(answer, "Has an example.")
    assert desk.view()["paper"]["points"] == "2"
    desk.give(answer, "1.5")
    assert desk.view()["paper"]["line_points"] == "2"
    assert [total for total, _ in room.grade().values()] == [9, 7.5]
    page = room.text("feedback/bo.html")
    assert "Missed: Has an example." in page and "add up to 2, and your marker gave 1.5" in page

    halved = HIDDEN.replace('reason.": 2', 'reason.": 0.5').replace('ple.": 1', 'ple.": 0.5')
    write_all(room.course.hidden, {"test_test.py": halved})
    assert [total for total, _ in room.grade().values()] == [7, 7.5]
    assert "ann: 9 → 7" in capsys.readouterr().out
    write_all(room.course.hidden, {"test_test.py": HIDDEN.replace("a reason", "a cause")})
    assert room.grade()["ann"][0] == 9 and "rubric-reworded" in printed_notes()


def test_a_groups_mark_can_be_corrected_but_spares_a_mark_of_its_own(room):
    doubles = "def half(n):\n    return 2 * n  # {}"
    room.hand_in({f"{n}.ipynb": quiz(n, half=doubles.format(n)) for n in ("ann", "bo", "cy")})
    room.grade()
    desk = room.desk("Kim", "half")
    desk.give(anns := turn_to(desk, "ann"), "1")
    desk.give_to_group(anns)
    desk.give(turn_to(desk, "cy"), "3")
    desk.give(turn_to(desk, "ann"), "2")
    assert desk.view()["paper"]["alike"] == 1
    desk.give_to_group(anns)
    room.grade()
    assert [row["half"] for row in room.rows()] == ["2", "2", "3"]


def test_a_member_with_a_comment_of_its_own_follows_its_group(room):
    doubles = "def half(n):\n    return 2 * n  # {}"
    room.hand_in({f"{n}.ipynb": quiz(n, half=doubles.format(n)) for n in ("ann", "bo", "cy")})
    room.grade()
    desk = room.desk("Kim", "half")
    desk.comment(turn_to(desk, "cy"), "Neat.")
    desk.give(anns := turn_to(desk, "ann"), "1")
    desk.comment(anns, "It doubles.")
    desk.give_to_group(anns)
    desk.comment(turn_to(desk, "bo"), "It doubles. See me.")
    desk = room.desk("Kim", "half")
    turn_to(desk, "ann")
    assert desk.view()["paper"]["alike"] == 0
    desk.give(anns, "2")
    desk.comment(anns, "Divide.")
    desk.give_to_group(anns)
    assert {r["student"]: (r["points"], r["comment"]) for r in room.rows("marks/Kim.csv")} == {
        "ann": ("2", "Divide."),
        "bo": ("2", "Divide. See me."),
        "cy": ("2", "Divide. Neat."),
    }


@pytest.mark.parametrize(
    ("typed", "less"), [("2.5", "1.5"), ("3", "2"), ("1", "0"), ("0.5", "0"), ("0", "0")]
)
def test_a_penalty_comes_off_typed_points_and_goes_back(room, typed, less):
    room.hand_in({"ann.ipynb": quiz("s")}).grade()
    answer = room.desk("Kim").view()["paper"]["id"]
    room.desk("Kim").give(answer, typed)
    for expected in (less, typed, less):
        (desk := room.desk("Kim")).toggle(answer, "Rambles.")
        assert desk.view()["paper"]["points"] == expected
    assert room.grade()["ann"][0] == 6 + float(less)
    page = room.text("feedback/ann.html")
    assert "Rambles. (-1)" in page and ("Missed" in page) == (less == "0")


def test_half_typed_points_leave_the_earlier_mark_whole(room):
    room.hand_in({"ann.ipynb": quiz("s")}).grade()
    desk = room.desk("Kim")
    desk.toggle(answer := desk.view()["paper"]["id"], "Has a reason.")
    desk.type_points(answer, "", True)
    for text, points in [
        ("3", "3"),
        ("31", "2"),
        (".", "2"),
        ("1,", "1"),
        ("0", "0"),
        ("0.5", "0.5"),
    ]:
        desk.type_points(answer, text, False)
        assert desk.view()["paper"]["points"] == points
    assert desk.view()["paper"]["rubric"] == ("Has a reason.",)


def test_an_open_desk_takes_in_late_work_and_tells_who_is_overruled(room):
    room.hand_in({"ann.ipynb": quiz("s")}).grade()
    kim, lee = room.desk("Kim"), room.desk("Lee")
    answer = kim.view()["paper"]["id"]
    kim.give(answer, "1"), lee.give(answer, "2"), lee.overrule(answer)
    room.hand_in({"bo.ipynb": quiz("s"), "cy.ipynb": quiz("s")}).grade()
    view = kim.view()
    assert (view["done"], view["count"], view["overruled"]) == (1, 3, 1)
    assert (view["paper"]["id"], view["paper"]["overrulers"]) == (answer, ["Lee"])


def test_the_pages_open_with_the_next_step_and_show_no_false_figure(room):
    papers = {"ann": quiz("s"), "bo": quiz("t", half="half = abs", why=PROMPT), "cy": b""}
    room.hand_in({f"{name}.ipynb": paper for name, paper in papers.items()}).grade()
    report = room.text("report.html")
    assert (
        report.index("cardlib mark")
        < report.index("no readable work from cy")
        < report.index("The class")
    )
    assert "who started" not in report and "<td>why" not in report and "1 answer still" in report
    ann, bo, cy = (room.text(f"feedback/{name}.html") for name in papers)
    assert "6 of 9" not in ann and "still to mark why" in ann
    assert "not right (" in bo and "not right yet" not in bo and "about half, why" in bo
    assert cy.count("empty file") == 1 and "send that" in cy


@pytest.mark.parametrize("command", ["verify", "release", "grade"])
def test_hidden_tests_that_disagree_on_their_points_are_refused(room, capsys, command):
    more = '@exercise("half", points=1)\ndef test_more(answer): pass'
    write_all(room.course.hidden, {"test_test.py": HIDDEN + more})
    room.hand_in({"ann.ipynb": quiz("s")})
    given = {"verify": [], "release": [room.out], "grade": [room.submissions, "--out", room.out]}
    assert main(room.command(command, *given[command])) == 2
    assert "an earlier test of this exercise has points=3" in capsys.readouterr().err
