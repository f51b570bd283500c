"""What nbval does not check about the saved chapters and the docs."""

import json
import re

import pytest
from chapters import CHAPTERS, ROOT, cells, each_chapter, prose, stated_minutes, tagged

PAGES = [
    ROOT / "README.md",
    ROOT / "benchmarks/README.md",
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("notebooks/*.md")),
    *CHAPTERS,
    *sorted(ROOT.glob("exercises/*.ipynb")),
]


def outputs(path):
    return [output for cell in cells(path, "code") for output in cell.outputs]


def test_no_chapter_is_missing():
    assert [int(path.name[:2]) for path in CHAPTERS] == list(range(21))


@each_chapter
def test_it_was_saved_after_one_clean_run(path):
    # nbval does not compare a cell that has no execution count.
    counts = [cell.execution_count for cell in cells(path, "code")]
    assert counts == list(range(1, len(counts) + 1))
    assert [output for output in outputs(path) if output.get("name") == "stderr"] == []


@each_chapter
def test_it_reads_without_a_kernel(path):
    text = re.sub(r"base64,[\w+/]+", "", path.read_text(encoding="utf-8"))
    assert "widgets" not in json.loads(text)["metadata"]
    assert "widget-view" not in text
    assert text.count("[panel: ") == text.count("cardlib-still")
    assert not re.search(r"sys\.path|site-packages|/home/|/Users/|/tmp/", text)


@each_chapter
def test_every_picture_has_words(path):
    for output in outputs(path):
        data = output.get("data", {})
        assert "image/png" not in data
        assert not re.search(r'<img (?!alt="\w)', data.get("text/html", ""))


@each_chapter
def test_a_guess_ends_its_cell_and_its_result_and_explanation_are_tagged(path):
    waiting = None
    for cell in cells(path):
        if cell.cell_type == "code":
            if waiting and cell.outputs and cell.execution_count > 1:  # an opening picture shows
                assert tagged(cell, "guess"), cell.source
        elif tagged(cell, "guess-explanation"):
            assert waiting, cell.source
            assert not re.search("^#", cell.source, re.MULTILINE)
            waiting = None
        elif waiting:
            assert not re.search(r"^#|\*\*Guess first\.", cell.source, re.MULTILINE), waiting
        elif "**Guess first.**" in cell.source:
            waiting = cell.source.partition("**Guess first.**")[2]
            assert "\n\n" not in waiting
    assert not waiting


@each_chapter
def test_it_keeps_within_its_stated_time(path):
    """At the pace that docs/teaching.md gives. A section headed "Extra" is not counted."""
    minutes, counted = 0, True
    for cell in cells(path):
        if cell.cell_type == "markdown":
            for part in re.split(r"(?m)^(?=## )", cell.source):
                if part.startswith("## "):
                    counted = not part.startswith("## Extra")
                words, guesses = len(re.findall(r"\w+", part)), part.count("**Guess first.**")
                if counted:
                    minutes += words / 120 + guesses
        elif counted:
            minutes += len(re.findall(r"(?m)^ *\S", cell.source)) / 5
            if tagged(cell, "your-turn"):
                minutes += 3
            if "panels." in cell.source:
                minutes += 4
    assert round(minutes) <= stated_minutes(path)


def test_the_instructors_table_has_each_chapters_time():
    rows = re.findall(r"(?m)^\| \d+ [A-Z].*?\| (\d+) \|", prose(ROOT / "docs" / "teaching.md"))
    assert list(map(int, rows)) == [stated_minutes(path) for path in CHAPTERS]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_links_lead_somewhere(path):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(path)):
        name, _, anchor = target.partition("#")
        page = path.parent / name if name else path
        assert page.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_environment_yml_follows_the_rules_of_repo2docker():
    text = (ROOT / "environment.yml").read_text(encoding="utf-8")
    assert re.search(r"^  - python=3\.\d+$", text, re.MULTILINE)
    assert re.search(r"^  - pip:\n +- -e \.$", text, re.MULTILINE)
