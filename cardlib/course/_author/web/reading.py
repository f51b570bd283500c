"""The reading edition: the chapters with their saved results, as pages with a search."""

import io
import json
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import redirect_stderr
from pathlib import Path

from cardlib.course._model.files import CourseError, write
from cardlib.course._model.guesses import for_reading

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
_FRONT_PAGE = """# Python and probability with a deck of cards

Code that looks right can be wrong, and you can prove which. This is the reading edition of the
course, with every result and picture. To play the games and check your answers, {how}.

```{{toctree}}
:caption: Chapters
:glob:
:maxdepth: 1

notebooks/*
```

```{{toctree}}
:caption: Exercises
:glob:
:hidden:

exercises/*
```
"""
_LIVE = "press the button at the top of any page. There is nothing to install, and no account"
# JupyterLite reads its settings from a script with this id on the site's first page.
_PAGE = """{% extends "!page.html" %}
{% block content %}
{% if pagename == "index" %}
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{}</script>
{% set path, words = first_page, "Start the course in this browser" %}
{% else %}
{% set path, words = pagename + page_source_suffix, "Open this page live" %}
{% endif %}
{% set address = pathto("lab/index.html", 1) + "?path=" + path | urlencode %}
<p><a class="live" href="{{ address }}">▶ {{ words }}</a></p>
{{ super() }}
{% endblock %}
"""
_STYLE = """
.cell_output kbd { color: inherit; vertical-align: middle; }
.cell_output img { height: auto; }
.cell_output .output.text_html { overflow-x: auto; }
a.live, a.live:visited, a.live:hover { display: inline-block; padding: 8px 18px; border-radius: 6px;
  background: #17633a; color: #fff; font-weight: 600; text-decoration: none; }
"""


def build_reading(out: Path, files: Mapping[str, bytes], live: bool) -> str:
    """Write the pages of these files, and return Sphinx's warnings, such as a link to nowhere."""
    from sphinx.cmd.build import build_main

    pages = sorted(name for name in files if name.endswith((".ipynb", ".md")))
    first = next((name for name in pages if name.startswith("notebooks/")), pages[0])
    settings = _SETTINGS | {"html_context": {"first_page": first}}
    ours = {
        "conf.py": "".join(f"{name} = {value!r}\n" for name, value in settings.items()),
        "index.md": _FRONT_PAGE.format(how=_LIVE if live else "open the notebooks in JupyterLab"),
        "static/site.css": _STYLE,
        "templates/page.html": _PAGE if live else '{% extends "!page.html" %}',
    }
    with tempfile.TemporaryDirectory() as scratch, redirect_stderr(io.StringIO()) as said:
        for name, data in {**files, **{name: text.encode() for name, text in ours.items()}}.items():
            page = json.dumps(for_reading(json.loads(data))) if name.endswith(".ipynb") else data
            write(Path(scratch, "source", name), page)
        if build_main(["-q", "-d", f"{scratch}/cache", f"{scratch}/source", f"{scratch}/html"]):
            raise CourseError(f"The reading edition was not built:\n{said.getvalue()[-1500:]}")
        shutil.copytree(f"{scratch}/html", out, dirs_exist_ok=True)
    return said.getvalue().replace(f"{scratch}/source/", "").strip()
