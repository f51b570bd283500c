"""`cardlib web`: a static site on which the whole course runs in a browser tab."""

import json
import shutil
import tempfile
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from cardlib_tools.authoring.publishing.outgoing import outgoing
from cardlib_tools.courses.course import Course
from cardlib_tools.files import CourseError, require_new_folder, write
from cardlib_tools.rewriting.solutions import as_file
from cardlib_tools.updates.editions import edition

_TOOLS = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "myst_nb", "furo", "platformdirs")
_MARK = ".cardlib-site"


def web(out: Path, course: Course, chapters: str | None) -> list[str]:
    """Write the site, in place of an earlier one, and return what there is to say about it."""
    if missing := [tool for tool in _TOOLS if not find_spec(tool)]:
        raise CourseError(
            f"Building a site needs {', '.join(missing)}. In the project's folder, "
            f'`python3 start.py web "{out}"` installs the tools and builds it.'
        )
    from cardlib_tools.site.lite import build_lite
    from cardlib_tools.site.reading import build_reading
    from cardlib_tools.site.runtime import checks_of_site, first_needed, runtime_files

    earlier = _earlier_site(out)
    published = Course(out / "files").student_files() | checks_of_site(out)
    going = outgoing(course, chapters, published)
    files, names = going.files, going.choice.out
    notes = [f"The site has {', '.join(names)}.", *going.lines]
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        checks = {name: data for name, data in files.items() if name.split("/")[1] == "checks"}
        contents = {name: data for name, data in files.items() if name not in checks}
        runtime = runtime_files(checks, notes.append)
        build_lite(site, with_editions(contents), runtime)
        # The pages fold the results that the student's copy holds back.
        pages = {name: going.with_results[name] for name in contents}
        warnings = build_reading(site, pages, live=True, python_files=first_needed(runtime))
        write(site / ".nojekyll", "")  # or GitHub Pages drops the folders that start with _
        write(site / _MARK, "\n".join(sorted({_MARK, *(path.name for path in site.iterdir())})))
        for path in earlier:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(site, out, dirs_exist_ok=True, copy_function=shutil.copyfile)
        out.chmod(0o755)
    return [*notes, *dict.fromkeys(warnings.splitlines())]


def _earlier_site(out: Path) -> list[Path]:
    """What an earlier build wrote here. Anything else, such as a CNAME file, is left alone."""
    if not (out / _MARK).is_file():
        require_new_folder(out)
        return []
    ours = (out / _MARK).read_text(encoding="utf-8").split("\n")
    return [path for path in out.iterdir() if path.name in ours]


def with_editions(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Stamp each notebook with its edition, so that a site can tell a student of a correction."""
    stamped = dict(files)
    for name, data in files.items():
        if name.endswith(".ipynb"):
            notebook = json.loads(data)
            notebook.setdefault("metadata", {})["cardlib_edition"] = edition(data)
            stamped[name] = as_file(notebook)
    return stamped
