"""What a site says of its notebooks: their places on the front page, and their editions."""

import json

from course_helpers import as_bytes, markdown

from cardlib.course import check
from cardlib_tools.authoring.publishing.links import without_dead_links
from cardlib_tools.courses.course import Course
from cardlib_tools.site import with_editions
from cardlib_tools.site.front import outline
from cardlib_tools.student import live


def notebook(text):
    return as_bytes([markdown(text)], None)


def titles(parts):
    return {part["title"]: [chapter["title"] for chapter in part["chapters"]] for part in parts}


def test_every_chapter_is_in_a_part_and_opens_with_a_question():
    *parts, others = outline(Course.installed().student_files())
    assert [len(part["chapters"]) for part in parts] == [7, 7, 5, 5]
    assert all(chapter["question"] for part in parts for chapter in part["chapters"])
    no_chapters = ("exercises/quiz", "exercises/practice")
    assert all(chapter["page"].startswith(no_chapters) for chapter in others["chapters"])


def test_only_parts_with_a_chapter_are_shown_and_an_instructors_numbers_are_their_own():
    own = {"notebooks/14_dice.ipynb": notebook("# Dice"), "exercises/week.ipynb": notebook("Hi")}
    ours = {"notebooks/09_niu_niu.ipynb": notebook("# 9. Niu Niu")}
    assert titles(outline(own)) == {"Notebooks": ["Dice", "week"]}
    assert titles(outline(own | ours)) == {
        "Games": ["9. Niu Niu"],
        "More notebooks": ["Dice", "week"],
    }


def test_an_edition_changes_with_the_text_but_not_when_a_link_comes_alive():
    def edition(text, *published):
        data = without_dead_links("a.ipynb", notebook(text), published)
        stamped = with_editions({"a.ipynb": data})["a.ipynb"]
        return json.loads(stamped)["metadata"]["cardlib_edition"]

    assert edition("Next: [b](b.ipynb)") == edition("Next: [b](b.ipynb)", "b.ipynb")
    assert edition("Next: [b](b.ipynb)") != edition("Then: [b](b.ipynb)")


def test_the_check_of_a_written_answer_leaves_a_record_for_the_panel(monkeypatch):
    left = []
    monkeypatch.setattr(live, "box", lambda *shown: left.append(shown[-1]["cardlib"]))
    check("why_backup_shrinks")
    assert [(record["status"], record["points"]) for record in left] == [("needs marking", 3)]
