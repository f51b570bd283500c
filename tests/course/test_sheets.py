"""The instructor's own files: roster, overrides, settings and gradebook."""

from types import SimpleNamespace

import pytest
from course_helpers import write_all
from hypothesis import given
from hypothesis import strategies as st

from cardlib_tools.courses.course import Course
from cardlib_tools.files import CourseError
from cardlib_tools.grading.marks.override_files import read_override_file
from cardlib_tools.grading.marks.overrides import collect_overrides, remember_lines
from cardlib_tools.grading.marks.settings import read_settings
from cardlib_tools.grading.people.roster import match_roster, read_roster
from cardlib_tools.grading.people.students import Student
from cardlib_tools.grading.reports.gradebook import read_gradebook
from cardlib_tools.grading.store.folder import page_names


def add_absent(students, path):
    absent, notes = match_roster(students, read_roster(path, students)[0])
    students += absent
    return list(map(str, notes))


@pytest.fixture
def saved(tmp_path):
    return lambda data: write_all(tmp_path, {"sheet": data}) / "sheet"


@pytest.mark.parametrize(
    ("data", "name"),
    [
        ("name,id\n李雷,7\n", "李雷"),
        ("学生姓名,学号/工号\r\n李雷,7\r\n", "李雷"),
        ("Name;ID\r\nJosé Müller;7\r\n;\r\n", "José Müller"),
        ("name\tid\n李雷\t7\n".encode("utf-16"), "李雷"),
        ("sep=;\nStudent ID;Full Name\n7.0; Ann  Lee \n".encode("utf-8-sig"), "Ann Lee"),
        ("Class list,,\n\nLast name,First name,ID\nLee,Ann,7\nLee,Ann,7\n", "Ann Lee"),
        ('Student,ID,Section\n    Points Possible,,\n"Lee, Ann",7,A\n', "Lee, Ann"),
        ('name,id\rAnn,="7"\r', "Ann"),
        ("OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#7,Lee,Ann,#\n", "Ann Lee"),
        ("```csv\nname,id\n# the only one\nAnn,7\n```\n", "Ann"),
    ],
)
def test_rosters_as_spreadsheets_save_them(saved, data, name):
    assert [(person.name, person.ids) for person in read_roster(saved(data), [])[0]] == [
        (name, ("7",))
    ]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("Ann,7\nBo,8\n", "no heading"),
        ("name,id\nLee, Ann,7", "line 2: too many cells"),
        ("", "nobody"),
        (b"PK\3\4", "Save it from the spreadsheet"),
    ],
)
def test_bad_rosters_are_explained(saved, data, words):
    with pytest.raises(CourseError, match=words):
        read_roster(saved(data), [])


def test_the_roster_adds_only_the_absent(saved):
    students = [
        Student("doejane", "1", "Canvas"),
        Student("zoe_adams"),
        Student("bwu"),
        Student("Li Lei", "5", "Moodle"),
        Student("Visitor"),
    ]
    roster = (
        "name,email\nJane Doe,\nZoë Adams,\nBo Wu,bwu@example.org\nLi Lei,\nLi Lei,\nCy,\nCy,\n"
    )
    notes = add_absent(students, saved(roster))
    assert [student.name for student in students[5:]] == ["Li Lei", "Cy", "Cy"]
    assert len({student.key for student in students}) == 8
    assert notes == [
        "The roster does not settle who Li Lei is: Li Lei, Li Lei. Check who is marked as missing.",
        "Handed in, but not on the roster: Visitor.",
    ]


def test_ids_say_which_namesake_is_absent(saved):
    students = [Student("lilei", "2", "Canvas")]
    assert add_absent(students, saved("name,id\nLi Lei,1\nLi Lei,2\n")) == []
    assert students[1].id == "1"


def test_a_roster_id_that_is_by_chance_anothers_lms_id_does_not_hide_the_absent(saved):
    students = [Student("Ann Lee", "2", "Moodle")]
    add_absent(students, saved("name,id\nCy Doe,2\nAnn Lee,1\n"))
    assert [student.name for student in students] == ["Ann Lee", "Cy Doe"]


@pytest.mark.parametrize(
    ("student", "roster"),
    [
        (Student("Wei Li"), "name,id\nLi Wei,1\nWei Li,2"),
        (Student("liwei", "2", "Canvas"), "name,id\nLi Wei,1\nWei Li,2"),
        (
            Student("wl9"),
            "identifier,github_username,github_id,name\na,lw,5,Li Wei\nb,wl9,6,Wei Li",
        ),
        (Student("week3-wl9"), "name,github_username\nLi Wei,lw\nWei Li,wl9"),
        (Student("2025002"), "Nr,Name,Matrikel\n1,Li Wei,2025001\n2,Wei Li,2025002"),
        (Student("2025002wei"), "学生姓名,学号/工号\nLi Wei,2025001\nWei Li,2025002"),
        (Student("wei_li"), "Students\nLi Wei\nWei Li"),
    ],
)
def test_exact_matches_come_first_and_ids_are_found_by_their_values(saved, student, roster):
    students = [student]
    assert add_absent(students, saved(roster)) == []
    assert (student.real_name, [absent.name for absent in students[1:]]) == ("Wei Li", ["Li Wei"])


IDS = [Student("Ann", "7", label="Ann"), Student("=Bo", label="=Bo")]
HEAD = "student,exercise,points,comment\n"


def read_overrides(paths, students, known):
    notes = []
    lines = [line for p in paths for line in read_override_file(p, students, known, None, notes)]
    return collect_overrides(lines, remember_lines(lines, {}, ["one"]), ["one"], notes), notes


def test_overrides(saved):
    text = HEAD.replace(",", ";") + "7;Cut;1,5;Nice, but slow\n'=Bo;;9;\nann;;;Well done\n"
    found, _ = read_overrides([saved(text)], IDS, ["cut"])
    assert found["Ann"].points == {"cut": 1.5}
    assert found["Ann"].comments == {"cut": ["Nice, but slow"], "total": ["Well done"]}
    assert found["=Bo"].points == {"total": 9}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Anne,cut,1,", "line 2: there is no single student 'Anne'.*Did you mean 'Ann'"),
        ("Ann,cutt,1,", "Did you mean 'cut'"),
        ('Ann,cut,1,"Good\nAnn,,2,', "line 2: a quotation mark"),
        ("Ann,cut,0,5", "0,5 is ambiguous"),
        ("Ann,cut,50%,", "not a number"),
        ("Ann,,+1,Bonus\nAnn,,+1,Bonus", "line 3 repeats"),
        ("Ann,cut,lots,", "not a number"),
        ("Ann,cut,nan,", "not a number"),
        ("Ann,cut,1,5,Good", "too many cells"),
        ("Ann,cut,1,\nAnn,cut,2,", "line 3: an earlier line"),
    ],
)
def test_bad_overrides_are_explained(saved, line, words):
    with pytest.raises(CourseError, match=words):
        read_overrides([saved(HEAD + line)], IDS, ["cut"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[points]\ncutt = 1", "Did you mean 'cut'"),
        ("[points]\ncut = -1", "from 0 up"),
        ("[points]\ncut = true", "from 0 up"),
        ("cut = 1", r"under \[points\]"),
        ("format = 2", "newer format"),
        ("[points", "not valid TOML"),
    ],
)
def test_bad_settings_are_explained(saved, text, words):
    with pytest.raises(CourseError, match=words):
        read_settings(saved(text), Course.installed(), ["cut"])


def mark(system, id, total, has_grade=True, name="Ann Lee"):
    known = {"student": Student(name, id, system, label=id), "status": "missing", "possible": 10}
    return SimpleNamespace(total=total, has_grade=has_grade, **known)


CANVAS = (
    "\ufeffStudent,ID,SIS User ID,Section,Quiz (5),Cards (6),Current Score\r\n"
    ",,,,Manual Posting,,\r\n"
    "    Points Possible,,,,5.00,10.00,(read only)\r\n"
    '"Lee, Ann",11,007,"A ""1""",4.00,{},80\r\n'
    '"Lee, Ann",12,008,A,,{},\r\n'
    "李雷,13,009,A,EX,3,\r\n"
)


def test_canvas_grades_go_in_by_id_and_nothing_else_changes(saved):
    book = read_gradebook(saved(CANVAS.format("", "1")), "cards", scale=False)
    marks = [mark("Canvas", "12", 7.5), mark("Canvas", "11", 0), mark("Canvas", "13", 0, False)]
    notes = book.fill([*marks, mark("Canvas", "99", 1)], scale=False)
    assert book.table.as_bytes() == CANVAS.format("0", "7.5").encode()
    assert ["no row" in str(notes[0]), "left as it was for 13" in str(notes[1])] == [True, True]


def test_the_canvas_column_is_never_guessed(saved):
    for wanted in (None, "Crads"):
        with pytest.raises(CourseError, match=r"'Quiz \(5\)', 'Cards \(6\)'"):
            read_gradebook(saved(CANVAS), wanted, scale=False)


@pytest.mark.parametrize(
    ("sheet", "column", "grade"),
    [
        (
            'Identifier,"Full name",Status,Grade,"Maximum grade","Last modified (grade)"\n'
            '"Participant 7","Ann Lee","Submitted,\nlate",{},100.00,-\n',
            None,
            "72.5",
        ),
        (
            'ID,Name,Bewertung,Bestwertung\nTeilnehmer/in7,Ann,{},"100,00"\n',
            "Bewertung",
            '"72,5"',
        ),
    ],
)
def test_moodle_worksheets_in_any_language(saved, sheet, column, grade):
    book = read_gradebook(saved(sheet.format("")), column, scale=True)
    assert "out of 100" in str(book.fill([mark("Moodle", "7", 7.25)], scale=False)[0])
    assert book.fill([mark("Moodle", "7", 7.25)], scale=True)[0].id == "gradebook-moodle"
    assert book.table.as_bytes().decode() == sheet.format(grade)


@given(
    st.lists(st.text() | st.sampled_from(["ann", "Ann", "CON", "../x", "a/b", "a_b"]), unique=True)
)
def test_page_names_are_safe_and_distinct(labels):
    names = list(page_names(labels).values())
    assert len({name.casefold() for name in names}) == len(labels)
    assert not any(set(name) & set('/\\:*?"<>|\n') or name[0] == "." for name in names)


@pytest.mark.parametrize(
    ("cells", "mark"),
    [
        *[("+1,", 11), ("-2.5,", 7.5), ("−10%,", 9), ("1,", 1)],
        *[(",1", 11), (",-10%", 9), (',"-2,5"', 7.5), ("8,\nAnn,,,-50%\nAnn,,,1", 5)],
    ],
)
def test_a_mark_is_set_or_adjusted(saved, cells, mark):
    found, _ = read_overrides([saved(f"student,exercise,points,adjust\nAnn,,{cells}")], IDS, [])
    assert found["Ann"].apply("total", 10) == mark


def test_an_unknown_heading_is_never_skipped_quietly(saved):
    with pytest.raises(CourseError, match="'score' is unknown"):
        read_overrides([saved("student,exercise,score,comment\nAnn,,1,")], IDS, [])
    _, notes = read_overrides([saved("student,exercise,points,why\nAnn,,1,Ill")], IDS, [])
    assert "'why' was not used" in str(notes[0])


def grades(book):
    return [row.raw.split(",")[book.column].strip() for row in book.table.rows]


@pytest.mark.parametrize(
    "head", ["Identifier,Full name,Status,Group,Grade", "ID,Nimi,Tila,Ryhmä,Grade"]
)
def test_each_member_gets_their_own_groups_grade(saved, head):
    rows = [
        "Participant 12,Ann,,Team Blue,",
        "Participant 13,Bo,,Team Red,",
        "Participant 14,Cy,,Team Red,",
    ]
    book = read_gradebook(saved("\n".join([head, *rows])), None, scale=False)
    book.fill(
        [mark("Moodle", "12", 3, name="Team Red"), mark("Moodle", "13", 9, name="Team Blue")], False
    )
    assert grades(book) == ["9", "3", "3"]


@pytest.mark.parametrize(
    ("system", "sheet"),
    [
        ("Moodle", "Identifier,Full name,Grade\nParticipant 7,Bo Wu,\nParticipant 8,Cy Ng,"),
        ("Canvas", "LastName,FirstName,ID,Cards (6)\nWu,Bo,7,\nLee,Ann,9,\nNg,Cy,8,"),
    ],
)
def test_a_name_that_contradicts_the_id_keeps_the_grade_out(saved, system, sheet):
    book = read_gradebook(saved(sheet), None, scale=False)
    notes = book.fill([mark(system, "7", 3), mark(system, "8", 5, name="Cy Ng")], scale=False)
    assert [*filter(None, grades(book))] == [grades(book)[-1]] == ["5"]
    assert "so that row was left as it was" in str(notes[0])
