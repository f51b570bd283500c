"""The reading edition: the chapters with their saved results, as pages with a search."""

import io
import json
import re
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import redirect_stderr
from pathlib import Path
from urllib.parse import quote

from cardlib_tools.files import CourseError, write
from cardlib_tools.rewriting.guesses import for_reading
from cardlib_tools.site.front import outline

_SETTINGS = {
    "project": "cardlib",
    "html_title": "cardlib: Python and probability with a deck of cards",
    "html_theme": "furo",
    "html_show_copyright": False,
    "html_copy_source": False,
    "html_static_path": ["static"],
    "html_css_files": ["site.css"],
    "templates_path": ["templates"],
    "extensions": ["myst_nb"],
    "nb_execution_mode": "off",
    "myst_heading_anchors": 3,
    "mathjax_path": "none",  # no page has formulas, and the usual path is on another host
}
_PAGES = Path(__file__).with_name("pages")
# pages/templates/front.html is shown in place of this. Sphinx needs it for the navigation.
_INDEX = """# Python and probability with a deck of cards

```{toctree}
:caption: Chapters
:glob:
:hidden:

notebooks/*
```

```{toctree}
:caption: Exercises
:glob:
:hidden:

exercises/*
```
"""
_ADVICE = re.compile(r"(?<=<span class='cardlib-advice'>)[^<]*")  # at the top of a still


def build_reading(
    out: Path, files: Mapping[str, bytes], live: bool, python_files: Sequence[str] = ()
) -> str:
    """Write the pages of these files, and return Sphinx's warnings, such as a link to nowhere.

    A live site's front page fetches the `python_files` while it is read.
    """
    from sphinx.cmd.build import build_main

    pages = sorted(name for name in files if name.endswith((".ipynb", ".md")))
    context = {
        "first_page": next((name for name in pages if name.startswith("notebooks/")), pages[0]),
        "live": live,
        "parts": outline(files),
        "python_files": list(python_files),
    }
    settings = _SETTINGS | {"html_context": context}
    with tempfile.TemporaryDirectory() as scratch, redirect_stderr(io.StringIO()) as said:
        source = Path(scratch, "source")
        shutil.copytree(_PAGES, source, copy_function=shutil.copyfile)
        write(
            source / "conf.py", "".join(f"{key} = {value!r}\n" for key, value in settings.items())
        )
        write(source / "index.md", _INDEX)
        for name, data in files.items():
            write(source / name, _page(name, data, live) if name.endswith(".ipynb") else data)
        if build_main(["-q", "-d", f"{scratch}/cache", str(source), f"{scratch}/html"]):
            raise CourseError(f"The reading edition was not built:\n{said.getvalue()[-1500:]}")
        shutil.copytree(f"{scratch}/html", out, dirs_exist_ok=True)
    return said.getvalue().replace(f"{scratch}/source/", "").strip()


def _page(name: str, notebook: bytes, live: bool) -> str:
    """No cell can be run on a page, so a still says where it can."""
    advice = "To play, open this notebook in JupyterLab."
    if live:
        address = f"{'../' * name.count('/')}lab/index.html?path={quote(name)}"
        advice = f"To play, <a href='{address}'>open this page live</a>."
    return _ADVICE.sub(advice, json.dumps(for_reading(json.loads(notebook))))
