"""What a release needs besides the course: its README, the packages, and what installs them."""

from collections.abc import Collection

from cardlib_tools import host
from cardlib_tools.authoring.wheel_hook import PROJECT_FILES
from cardlib_tools.courses.course import Course, package_files
from cardlib_tools.files import walk

_README = """\
# Python and probability with a deck of cards

You need Python 3.11 or newer. In this folder, run:

```
python3 start.py
```

On Windows, run `py start.py`. The first start needs the internet and takes a few minutes.
It makes your own copy of the course, in `my-course`, and opens it in JupyterLab.

When a new week is out, get its zip, and run `python3 start.py update THE.zip` in this folder.
If you used git, `git pull` does the same. Your work stays as it is.

On Binder the course is ready at once, but **Binder forgets your work** when you leave or
after some idle minutes. Download your notebook often.

| chapter | exercises |
|---|---|
{rows}

Under each answer is a cell that checks it. The last cell of each exercise notebook grades the
saved file and says how to hand it in.
{solutions}
Made with cardlib {version}, under the [MIT licence](LICENSE).
"""


def project_files(course: Course) -> dict[str, bytes]:
    """The two packages, and what installs them."""
    files = {
        f"tools/{name}" if name.startswith("cardlib_tools/") else name: data
        for name, data in package_files().items()
    }
    # A course that is a whole project may have changed its pins.
    root = course.home if (course.home / "cardlib").is_dir() else Course.installed().root
    for name in PROJECT_FILES:
        for path in walk(root / name) if (root / name).is_dir() else [root / name]:
            if path.exists():  # an instructor's clone may have dropped the workflow
                files[path.relative_to(root).as_posix()] = path.read_bytes()
    files[".gitignore"] = b"/.venv/\n/my-course/\n/site/\n__pycache__/\n.ipynb_checkpoints/\n"
    return files


def readme(names: list[str], files: Collection[str], solutions: bool) -> str:
    def link(text: str, path: str) -> str:
        return f"[{text}]({path.replace(' ', '%20')})" if path in files else ""

    rows = [
        f"| {link(name, f'notebooks/{name}.ipynb') or name} "
        f"| {link('exercises', f'exercises/{name}.ipynb')} |"
        for name in names
    ]
    warning = "\n**In this copy the answers are filled in.**\n" if solutions else ""
    return _README.format(rows="\n".join(rows), solutions=warning, version=host.current.version)
