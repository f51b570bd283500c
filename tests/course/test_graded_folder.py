"""A graded folder loses nothing, and the command says what it did."""

import pytest
from accessibility import serious_findings
from course_helpers import BLANK, Classroom, notebook, second, write_all

from cardlib.course.cli import main

NB = "01_tiny.ipynb"
FULL, SQUARES = notebook(), notebook(double="def double(n):\n    return n * n")
HEAD = "student,exercise,points,comment\n"


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def totals(room, folder, files, *flags, **options):
    room.submissions = write_all(room.folder / folder, files)
    return {who: total for who, (total, _) in room.grade(*flags, **options).items()}


def test_late_work_is_added_and_outlives_reruns_and_new_checks(room, capsys):
    roster = ["--roster", room.file("roster.csv", "Ann\nBo\nCy\n")]
    assert totals(room, "first", {"ann.ipynb": FULL, "bo.ipynb": SQUARES}, *roster)["Cy"] == 0
    after = {"ann": 7, "bo": 7, "cy": 7}
    assert totals(room, "late", {"bo.ipynb": FULL, "cy.ipynb": FULL}) == after
    assert "bo: 6 → 7" in capsys.readouterr().out
    assert totals(room, "first", {}, *roster) == after
    assert "No total has changed" in capsys.readouterr().out
    (room.folder / "late").rename(room.folder / "gone")
    checks = room.course.checks / "test_01_tiny.py"
    checks.write_text(checks.read_text().replace("(answer, 3)", "(answer, 44)"))
    assert totals(room, "first", {}) == {"ann": 5, "bo": 5, "cy": 5}
    assert len(list((room.out / "feedback").iterdir())) == 3


def test_work_by_mail_joins_the_row_from_the_lms(room):
    book = ["--gradebook", room.file("book.csv", 'Student,ID,Q (5)\n"Diaz, Dee",11,\n')]
    totals(room, "first", {f"diazdee_11_501_{NB}": FULL}, chapters="1-2")
    late = {"Dee Diaz.ipynb": second(), f"Dee Diaz_{NB}": notebook(**BLANK)}
    assert totals(room, "late", late, *book, chapters="1-2") == {"diazdee": 10}
    assert totals(room, "first", {}, *book, chapters="1-2") == {"diazdee": 10}
    assert room.rows("gradebook.csv")[0]["Q (5)"] == "10"


def test_a_dropped_student_stays_out_until_named(room):
    files = {"ann.ipynb": FULL, "bo.ipynb": FULL}
    assert totals(room, "in", files, "--drop", "bo") == totals(room, "in", {}) == {"ann": 7}
    assert totals(room, "in", {}, "--student", "bo") == {"ann": 7, "bo": 7}


def test_another_assignment_moves_the_last_one_aside(room, capsys):
    write_all(room.out, {"overrides.csv": HEAD + "ann,,2,"})
    assert totals(room, "week1", {"ann.ipynb": FULL}) == {"ann": 2}
    assert totals(room, "week2", {"ann.ipynb": second()}, chapters="2") == {"ann": 3}
    assert "earlier-01_tiny" in capsys.readouterr().out
    room.out /= "earlier-01_tiny"
    assert room.rows()[0]["total"] == "2"
    assert totals(room, "week2", {}, chapters="1-2") == {"ann": 2 + 3}
    assert [room.rows()[0][id] for id in ("last", "suits")] == ["4", "3"]


def test_overrides_are_named_and_the_pages_show_the_mark_that_counts(room, capsys):
    files = {f"diazdee_11_501_{NB}": SQUARES, f"wubo_12_502_{NB}": FULL}
    flags = [
        *("--roster", room.file("roster.csv", 'name\n"Diaz, Dee"\nBo Wu')),
        *("--overrides", room.file("a.csv", HEAD + "Dee Diaz,double,1,\nBo Wu,,5,\n")),
        *("--overrides", room.file("b.csv", HEAD + '"Diaz, Dee",,+1,Bonus\n12,last,40,\n')),
    ]
    assert totals(room, "in", files, *flags) == {"diazdee": 8, "wubo": 5}
    said, page = capsys.readouterr().out, room.text("feedback/diazdee.html")
    for words in ["40 of 4", "last has no effect on the total", "lowers the total from 43 to 5"]:
        assert words in said
    assert "Feedback for Diaz, Dee" in page
    assert "double: 1 of 1 point" in page
    assert "✗" not in page
    assert "It squares" not in room.text("report.html")


def test_a_dry_run_says_who_and_what_and_writes_nothing(room, capsys):
    files = {f"1-5 - Ann - 13 lokakuuta 2025 1510/{NB}": FULL, "bo.pdf": "%PDF"}
    assert main(room.hand_in(files).arguments("--dry-run", "--due", "2025-10-10")) == 0
    said = capsys.readouterr().out
    assert said.startswith("Layout: brightspace. Found 1 student")
    for words in [*files, "could not be read", "--due has no effect on Ann"]:
        assert words in said
    assert not room.out.exists()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_have_no_serious_accessibility_finding(room, chromium, scheme):
    write_all(room.out, {"overrides.csv": HEAD + "ann,last,3,Untidy\nann,,+1,\n"})
    wrong = notebook(double="def double(n):\n    return n * n", three="t = ...")
    room.hand_in({"ann/a.ipynb": wrong, "ann/b.ipynb": wrong, "ann/c.pdf": "", "bo.ipynb": ""})
    room.grade("--layout", "students")
    page = chromium.new_page(color_scheme=scheme, viewport={"width": 400, "height": 800})
    for name in ("report.html", "feedback/ann.html", "feedback/bo.html"):
        page.goto((room.out / name).as_uri())
        assert serious_findings(page.locator("html")) == []
    page.close()


def test_a_change_is_named_though_the_rows_label_changes(room, capsys):
    roster = ["--roster", room.file("roster.csv", "name\nAnn\nBo")]
    totals(room, "first", {f"ann_11_501_{NB}": FULL}, *roster)
    totals(room, "late", {f"ann_12_502_{NB}": FULL, "bo.ipynb": FULL}, *roster)
    changes = capsys.readouterr().out.partition("since the last run:\n")[2].splitlines()[:2]
    assert changes == ["  ann (12): no row → 7", "  bo: 0 → 7"]


def test_a_rosters_odd_heading_is_pointed_out_and_githubs_names_are_used(room, capsys):
    files = {f"hw3-annl/{NB}": FULL, f"hw3-bo/{NB}": FULL}
    github = "identifier,github_username,name\nAnn Lee,annl,\n2025002,bo,"
    assert len(totals(room, "in", files, "--roster", room.file("a.csv", github))) == 2
    assert "Feedback for Ann Lee" in room.text("feedback/hw3-annl.html")
    totals(room, "in", {}, "--roster", room.file("b.csv", "Teilnehmer\nAnn Lee"))
    assert "first line, 'Teilnehmer', was taken for a student" in capsys.readouterr().out
