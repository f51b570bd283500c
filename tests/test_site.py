"""The reading edition builds, links up, and can be searched with no network."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, ROOT / "tools" / "build_site.py", out], check=True)
    return out


def test_every_link_and_file_is_there(site):
    assert len(list(site.glob("notebooks/*.html"))) == 22
    for page in site.glob("[!_]*/*.html"):
        html = page.read_text(encoding="utf-8")
        assert not re.search(r'(src|<link [^>]*href)="(https?:)?//', html), "it must work offline"
        for target in set(re.findall(r'(?:href|src)="(?!https?:|data:)([^"#?]+)', html)):
            assert (page.parent / unquote(target)).exists(), f"{page.name}: {target}"


def test_pictures_show_and_search_finds_a_chapter(site, chromium):
    page = chromium.new_page()
    page.goto((site / "notebooks" / "04_the_off_by_one.html").as_uri())
    expect(page.get_by_alt_text("Cycles after a fair shuffle")).to_be_visible()
    expect(page.get_by_text("A still picture.")).to_be_visible()
    page.get_by_placeholder("Search").fill("Sattolo")
    page.get_by_placeholder("Search").press("Enter")
    expect(page.locator("#search-results")).to_contain_text("4. The off-by-one")
    page.close()


def test_on_paper_guesses_unfold_and_solutions_and_buttons_are_left_out(site, chromium):
    page = chromium.new_page(viewport={"width": 700, "height": 900})
    page.goto((site / "notebooks" / "04_the_off_by_one.html").as_uri())
    pictures, solutions = page.locator("article img"), page.get_by_text("Show a solution")
    assert pictures.filter(visible=True).count() < pictures.count()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert pictures.filter(visible=True).count() == pictures.count()
    assert solutions.count() > solutions.filter(visible=True).count() == 0
    floating = """() => [...document.body.querySelectorAll("*")].filter(
        (each) => each.checkVisibility() && /fixed|sticky/.test(getComputedStyle(each).position)
    ).map((each) => each.className)"""
    assert page.evaluate(floating) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.close()
