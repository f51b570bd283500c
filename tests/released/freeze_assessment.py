"""The parts of a frozen release that came with quizzes, marking and the browser edition."""

import inspect
import io
import json
import re
import shutil
import sys
import tempfile
from contextlib import chdir, redirect_stdout
from importlib import import_module
from pathlib import Path

IDS = ["s100", " Ann.Lee@example.org ", "２０２５００７", "李雷"]
SETTINGS = """\
format = 1

[points]
why_same = 6

[[deadline]]
chapters = "week_5"
due = "2027-02-12 23:59"
grace_minutes = 15
percent_per_day = 10
most_percent = 50
extensions = { di = "2027-02-15 23:59" }
"""
RIGHT = "rank_total = sum(card.rank for card in my_cards)"
# Each attempt: its download, its student, its day and time, and the two answers.
ATTEMPTS = [
    ("handed-in", "ann", "12-20-00", RIGHT, "The same cards are there."),
    ("handed-in", "bo", "12-21-00", "rank_total = len(my_cards)", "It is luck."),
    ("handed-in", "cy", "13-09-00", RIGHT, "每张牌在最上面的机会都一样。"),
    ("handed-in", "di", "14-09-00", RIGHT, "Nobody has marked this."),
    ("handed-in", "fay", "12-10-00", RIGHT, "She left the class."),
    ("late", "bo", "14-08-00", RIGHT, "Each card is as likely to be on top."),
    ("late", "ed", "20-08-00", RIGHT, "*Write your answer here.*"),
]


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
    path.write_text(text, encoding="utf-8")


def deal(exercise, student):
    """What this student is dealt, as text, in the course that the current folder is in."""
    with redirect_stdout(io.StringIO()):
        names = {"student_id": student}
        exec(f"from cardlib.course import deal_me\ndealt = deal_me({exercise!r})", names)
    dealt = names["dealt"]
    return inspect.getsource(dealt) if inspect.isfunction(dealt) else repr(dealt)


def freeze_deals(release, folder):
    text = "".join(path.read_text("utf-8") for path in sorted(release.glob("exercises/quiz_*")))
    exercises = re.findall(r'deal_me\(\\"(\w+)', text)
    with chdir(release):
        deals = {name: {student: deal(name, student) for student in IDS} for name in exercises}
    save(folder / "deals.json", deals)


def write_the_documented_quiz(release, course):
    page = (release / "docs/assessment.md").read_text(encoding="utf-8")
    steps = page.split("### 1. ")[1].split("### 3. ")[0]
    cells, path = [], ""
    for prose, language, block in re.findall(r"(?s)(.*?)```(\w*)\n(.*?)```", steps)[1:]:
        path = [path, *re.findall(r"`(exercises/\S+)`", prose)][-1]
        if path.endswith(".ipynb"):
            cell = {"cell_type": "markdown", "source": block.strip(), "metadata": {}}
            if language == "python":
                cell |= {"cell_type": "code", "outputs": [], "execution_count": None}
            if "tag `answer`" in prose:
                cell["metadata"] = {"tags": ["answer"]}
            cells.append(cell)
        else:
            save(course / path, block)
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    save(course / "exercises/week_5.ipynb", notebook)
    return json.dumps(notebook)


def freeze_marked_quiz(release, folder, cardlib):
    """An instructor's quiz and its graded folder. The late work is left in that folder alone."""
    quiz = folder / "quiz"
    blank = write_the_documented_quiz(release, quiz / "course")
    for download, student, time, total, why in ATTEMPTS:
        text = blank.replace('student_id = \\"\\"', f'student_id = \\"{student}\\"')
        text = text.replace("rank_total = ...", total).replace("*Write your answer here.*", why)
        save(quiz / download / f"Week 5_{student}_attempt_2027-02-{time}-00_week_5.ipynb", text)
    save(quiz / "graded/settings.toml", SETTINGS)
    save(quiz / "roster.csv", "name,username\nAnn Lee,ann\nBo Wu,bo\nCy,cy\nDi,di\nGus,gus\n")

    def grade(download, *flags):
        places = ["--out", "quiz/graded", "--course", "quiz/course", "--chapters", "week_5"]
        cardlib("grade", f"quiz/{download}", *places, *flags)

    grade("handed-in", "--roster", "quiz/roster.csv", "--drop", "fay")
    grade("late")
    shutil.rmtree(quiz / "late")
    mark_by_hand(quiz / "graded")
    with (quiz / "graded/overrides.csv").open("a", encoding="utf-8") as file:
        file.write("ann,,,Thank you,0.5\n")
    grade("handed-in")


def mark_by_hand(graded):
    def desk_at(marker, words):
        desk = import_module("cardlib.course._classroom.marking.desk").Desk(graded)
        desk.sign_in(marker)
        desk.move(-99)
        while words not in desk.view()["paper"]["text"]:
            desk.move(1)
        return desk, desk.view()["paper"]["id"]

    desk, answer = desk_at("Kim", "same cards")
    desk.toggle(answer, "The cards stay the same.")
    desk.comment(answer, "And the order?")
    desk, answer = desk_at("Kim", "as likely")
    desk.give(answer, "5")
    desk, answer = desk_at("Lee", "每张牌")
    desk.give(answer, "1")
    desk, answer = desk_at("Kim", "每张牌")
    desk.give(answer, "6")
    desk.overrule(answer)


def freeze_my_work(release, folder, cardlib, notebook):
    """Type these answers into the release's site, and download them."""
    from playwright.sync_api import sync_playwright

    sys.path.insert(0, str(release / "tests"))
    lite = import_module("lite")
    with tempfile.TemporaryDirectory() as site, sync_playwright() as playwright:
        cardlib("web", site, "--chapters", "3")
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=lite.NO_OTHER_HOST
        )
        with lite.static_server(Path(site)) as (address, _):
            lab = lite.LiteLab(browser.new_context(), address)
            lab.open("exercises/03_shuffling.ipynb")
            for place, cell in enumerate(notebook["cells"]):
                if "answer" in cell["metadata"].get("tags", []):
                    lab.type_into(place, cell["source"])
            lab.save()
            lab.run_all()
            with lab.page.expect_download() as arriving:
                lab.my_work("Download all my work")
            arriving.value.save_as(folder / "browser/my-work.zip")
