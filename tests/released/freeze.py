"""Keep what a release writes and accepts, so that later versions can be held to it.

    python tests/released/freeze.py CHECKOUT_OF_THE_RELEASE

It runs the release's own code, and writes VERSION.tar.xz beside itself. It fits the latest release;
an earlier archive was written by the version of this file that added it.

An archive holds the release's flags and public names, and what no earlier archive holds. Each
module that is imported here lists its own part.
"""

import inspect
import os
import re
import sys
import tarfile
import tempfile
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from freeze_assessment import freeze_new_quiz, freeze_sloppy_quiz, freeze_two_assignments
from freeze_electives import freeze_electives
from freeze_weekly import freeze_weekly
from freezing import cardlib, save

COMMANDS = "init check new release grade mark gradescope sample verify web seal"
IMPORTED_BY_CHAPTERS = {"cardlib.reading": ["progress", "draw_cycles"]}


def public_names():
    """Every public name, with its parameters if it takes any."""
    package = import_module("cardlib")
    modules = [m.name for m in iter_modules(package.__path__) if m.name[0] != "_"]
    modules = ["", *(f".{name}" for name in [*modules, "course.checking", "course.cli"])]
    found = {}
    for module in (import_module(f"cardlib{name}") for name in modules):
        for name in [*module.__all__, *IMPORTED_BY_CHAPTERS.get(module.__name__, [])]:
            value = getattr(module, name)
            found[f"{module.__name__}:{name}"] = parameters(value)
            for owner in value.__mro__ if inspect.isclass(value) else ():
                for member in vars(owner) if owner.__module__.startswith("cardlib") else ():
                    if member[0] != "_":
                        path = f"{module.__name__}:{name}.{member}"
                        found[path] = parameters(getattr(value, member))
    return found


def parameters(value):
    ours = str(getattr(value, "__module__", "")).startswith("cardlib")
    plain_class = type(value) is type and not issubclass(value, BaseException)
    if not ours or not (inspect.isroutine(value) or plain_class):
        return None
    found = inspect.signature(value).parameters.values()
    return [[p.name, p.kind.name, p.default is not p.empty] for p in found]


def flags():
    helps = {name: cardlib(name, "-h") for name in COMMANDS.split()}
    return {name: sorted({*re.findall(r"--[a-z-]+", text)}) for name, text in helps.items()}


def use_the_code_of(release):
    """Put the release before any installed cardlib, here and in each process that starts here."""
    folders = [str(release), str(release / "tools")]
    sys.path[:0], sys.dont_write_bytecode = folders, True
    os.environ.update(PYTHONPATH=os.pathsep.join(folders), PYTHONDONTWRITEBYTECODE="1")
    for package in map(import_module, ["cardlib.course", "cardlib_tools"]):
        if not Path(package.__file__).is_relative_to(release):
            sys.exit(f"{package.__file__} is not in {release}.")


def freeze(release):
    freeze_electives(release)
    freeze_new_quiz()
    freeze_sloppy_quiz()
    freeze_two_assignments()
    freeze_weekly()
    save("flags.json", flags())
    save("names.json", public_names())


def forget_this_machine(folder):
    """A graded folder names each download by its whole path."""
    for path in folder.rglob(".results/student-facts.json"):
        path.write_bytes(path.read_bytes().replace(os.fsencode(folder), b"/course"))


def anonymous(member):
    if "__pycache__" not in member.name:
        return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)
    return None


if __name__ == "__main__":
    release = Path(sys.argv[1]).resolve()
    use_the_code_of(release)
    target = Path(__file__).with_name(f"{import_module('cardlib').__version__}.tar.xz")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        freeze(release)
        forget_this_machine(Path.cwd())
        with tarfile.open(target, "w:xz") as archive:
            archive.add(".", filter=anonymous)
