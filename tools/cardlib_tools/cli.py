"""The `cardlib` command. Each subcommand imports its own work, so that `init` starts quickly."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from cardlib_tools import host
from cardlib_tools.courses.course import Course
from cardlib_tools.files import CourseError

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command. The exit code is 0 for success, 1 for failed checks and 2 for an error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every terminal can show ♠
    options = _parser().parse_args(arguments)
    try:
        with ExitStack() as options.scratch:
            return options.run(options) or 0
    except (CourseError, OSError) as error:
        print(f"cardlib: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to carry on.", file=sys.stderr)
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="cardlib", description="Tools for the cardlib course.")
    parser.add_argument("--version", action="version", version=f"cardlib {host.current.version}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[[argparse.Namespace], int | None]) -> argparse.ArgumentParser:
        name = run.__name__.lstrip("_")
        # Abbreviations would stop working as soon as a new flag shares their first letters.
        sub = commands.add_parser(
            name, help=run.__doc__, description=run.__doc__, allow_abbrev=False
        )
        sub.set_defaults(run=run)
        return sub

    command(_init).add_argument("folder", metavar="DIR", type=Path)

    check = command(_check)
    check.add_argument("notebooks", metavar="NOTEBOOK", type=Path, nargs="*", help="default: all")
    _course_flags(check, chapters=False)

    new = command(_new)
    new.add_argument("name", metavar="NAME", help="such as week_5")
    _course_flags(new, chapters=False)

    release = command(_release)
    release.add_argument(
        "out", metavar="OUT", type=Path, help="a new folder, or an earlier release"
    )
    release.add_argument("--solutions", action="store_true", help="fill in the right answers")
    release.add_argument("--zip", metavar="FILE", type=Path, help="also write a zip to post")
    _course_flags(release)

    _grade_flags(command(_grade))

    command(_mark).add_argument("out", metavar="OUT", type=Path, help="a graded folder")

    gradescope = command(_gradescope)
    gradescope.add_argument("out", metavar="OUT.zip", type=Path, help="the file to upload")
    gradescope.add_argument("--settings", metavar="TOML", type=Path, help="as for grade")
    _course_flags(gradescope)

    sample = command(_sample)
    sample.add_argument("folder", metavar="DIR", type=Path, help="a new folder")
    sample.add_argument("--students", metavar="N", type=_count, default=6, help="default: 6")
    _course_flags(sample)

    verify = command(_verify)
    verify.add_argument("--verbose", action="store_true", help="show the feedback for each answer")
    _course_flags(verify)

    web = command(_web)
    web.add_argument("out", metavar="OUT", type=Path, help="a new folder, or an earlier site")
    _course_flags(web)

    command(_seal).add_argument("value", metavar="VALUE", help="such as 120, 1/6 or '[1, 2]'")
    return parser


def _grade_flags(grade: argparse.ArgumentParser) -> None:
    flag = grade.add_argument
    flag("submissions", metavar="SUBMISSIONS", type=Path, help="a folder or a zip")
    flag("--out", type=Path, required=True, help="the folder for grades, feedback and the report")
    _course_flags(grade)
    flag("--roster", metavar="CSV", type=Path, help="adds the students who handed in nothing")
    flag(
        "--settings",
        metavar="TOML",
        type=Path,
        help="points and deadlines; default: OUT/settings.toml",
    )
    flag(
        "--overrides",
        metavar="CSV",
        type=Path,
        action="append",
        help="may be repeated, and applies in order; default: OUT/overrides.csv",
    )
    flag("--student", metavar="NAME", action="append", default=[], help="regrade this one alone")
    flag("--drop", metavar="NAME", action="append", help="leave out until --student names them")
    flag(
        "--layout",
        metavar="NAME",
        type=str.lower,
        help="canvas, moodle, blackboard, brightspace, gradescope, nbgrader, students, files, "
        "single, sections or weeks; default: what the download shows",
    )
    flag("--encoding", metavar="NAME", type=_encoding, help="of CSVs and names, if not UTF-8")
    flag("--dry-run", action="store_true", help="list the students and their files, and stop")
    flag("--due", metavar="TIME", type=_time, help="such as '2025-10-10 23:59'; later work is late")

    flag = grade.add_argument_group("the way back").add_argument
    flag(
        "--gradebook", metavar="CSV", type=Path, help="a Canvas export or Moodle worksheet to fill"
    )
    flag("--column", metavar="HEADING", help="the gradebook's column for the grades")
    flag("--scale", action="store_true", help="scale the grades to that column's maximum")

    flag = grade.add_argument_group("limits").add_argument
    flag("--check-seconds", metavar="S", type=_amount, help="CPU time for a check; default: 3")
    flag("--cell-seconds", metavar="S", type=_amount, help="CPU time for a cell; default: 10")
    flag("--memory-mb", metavar="MB", type=_amount, help="for a notebook; default: 1024")
    flag("--output-mb", metavar="MB", type=_amount, help="printed by a cell; default: 5")
    flag("--zip-files", metavar="N", type=_count, help="in the download; default: 20000")
    flag("--zip-mb", metavar="MB", type=_amount, help="the download, unpacked; default: 2000")
    flag("--jobs", metavar="N", type=_count, help="students at a time; default: one for each core")
    flag("--no-sandbox", action="store_true", help="do not use bubblewrap")


def _amount(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < 1e9:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def _count(text: str) -> int:
    if text.isdecimal() and int(text) > 0:
        return int(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")


def _encoding(name: str) -> str:
    try:
        b"x".decode(name, "replace")
    except LookupError:
        told = f"{name!r} is not an encoding such as cp1252, gbk or big5"
        raise argparse.ArgumentTypeError(told) from None
    return name


def _time(text: str) -> datetime:
    from cardlib_tools.grading.downloads.dates import read_due

    try:
        return read_due(text)
    except CourseError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _course_flags(parser: argparse.ArgumentParser, chapters: bool = True) -> None:
    if chapters:
        parser.add_argument(
            "--chapters", metavar="1-5", help="such as 3, 1-5 or 1,4; default: the usual chapters"
        )
    parser.add_argument(
        "--course",
        metavar="DIR",
        type=Path,
        help="default: the course in the current folder, or else the installed one",
    )


def _course(options: argparse.Namespace) -> Course:
    """The chosen course, with its sources translated until the command ends."""
    course = Course.chosen(options.course)
    if not any(course.hidden.glob("*.ipynb")):
        return course
    from cardlib_tools.authoring.sources.building import built

    whole: Course = options.scratch.enter_context(built(course))
    return whole


def _new(options: argparse.Namespace) -> None:
    """Write exercises/hidden/NAME.ipynb, the source of a quiz or of a chapter's exercises."""
    from cardlib_tools.authoring.sources.template import new_quiz

    course = Course.chosen(options.course)
    if not options.course and not Path.cwd().resolve().is_relative_to(course.root):
        raise CourseError(
            "There is no course here. Make one with `cardlib init DIR`, and go into it."
        )
    name = options.name.removesuffix(".ipynb")
    print(f"Wrote {new_quiz(course, name)}. Open it in JupyterLab, and run it from the top.")
    print(f"When the questions are your own, run: cardlib verify --chapters {name}")


def _init(options: argparse.Namespace) -> None:
    """Make your own copy of the course, or add what is new to it."""
    from cardlib_tools.student.init import init

    for line in init(options.folder, Course.installed()):
        print(line)


def _check(options: argparse.Namespace) -> int:
    """Check the answers in your saved notebooks."""
    from cardlib_tools.student.terminal import check_notebooks

    return 0 if check_notebooks(options.notebooks, options.course) else 1


def _release(options: argparse.Namespace) -> None:
    """Write the folder that students get."""
    from cardlib_tools.authoring.publishing.release import release

    course = _course(options)
    for line in release(options.out, course, options.chapters, options.solutions, options.zip):
        print(line)


def _grade(options: argparse.Namespace) -> int:
    """Grade a class: write grades.csv, a feedback page for each student, and a report."""
    from cardlib_tools.grading.command import grade
    from cardlib_tools.grading.downloads.archives import ZipSettings
    from cardlib_tools.grading.inputs import Request
    from cardlib_tools.limits import Limits

    def given(*names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(options, name)) is not None}

    if not options.gradebook and (options.column or options.scale):
        raise CourseError("--column and --scale go with --gradebook.")
    request = Request(
        course=_course(options),
        only=options.student,
        sandbox=not options.no_sandbox,
        limits=Limits(**given("check_seconds", "cell_seconds", "memory_mb", "output_mb")),
        zip_limits=ZipSettings(**given("zip_files", "zip_mb")),
        **given("submissions", "out", "chapters", "settings", "overrides", "roster", "due", "jobs"),
        **given("gradebook", "column", "scale", "layout", "dry_run", "drop", "encoding"),
    )
    return 0 if grade(request) else 1


def _mark(options: argparse.Namespace) -> int:
    """Open a graded folder in JupyterLab, to mark its answers by hand."""
    from cardlib_tools.marking.panel import open_in_jupyterlab

    return open_in_jupyterlab(options.out)


def _gradescope(options: argparse.Namespace) -> None:
    """Write an autograder for Gradescope."""
    from cardlib_tools.grading.gradescope import write_autograder

    course = _course(options)
    for line in write_autograder(options.out, course, options.chapters, options.settings):
        print(line)


def _sample(options: argparse.Namespace) -> None:
    """Make a small made-up class, to try grading on."""
    from cardlib_tools.authoring.sample import write_sample
    from cardlib_tools.courses.catalog import assigned

    course = _course(options)
    write_sample(options.folder, course, assigned(course, options.chapters), options.students)
    flags = [("--chapters", options.chapters), ("--course", options.course)]
    same = "".join(f' {flag} "{value}"' for flag, value in flags if value)
    print(f'Wrote a sample class. Try: cardlib grade "{options.folder}" --out graded{same}')


def _verify(options: argparse.Namespace) -> int:
    """For authors: prove that the checks agree with the solutions."""
    from cardlib_tools.authoring.verify import verify_all

    return 0 if verify_all(_course(options), options.chapters, options.verbose) else 1


def _web(options: argparse.Namespace) -> None:
    """Write a static site on which the course runs in a browser tab."""
    from cardlib_tools.site import web

    course = _course(options)
    print(f"Building the site of the course in {course.home}. The first build fetches about 20 MB.")
    if (course.home / "my-course").is_dir():
        print("That leaves out any edits in my-course. For those, add: --course my-course")
    sys.stdout.flush()
    for line in web(options.out, course, options.chapters):
        print(line)
    print(f'Wrote {options.out}. To try it: python -m http.server --directory "{options.out}"')


def _seal(options: argparse.Namespace) -> None:
    """For authors: disguise a value, so that a check does not show it at a glance."""
    from cardlib_tools.model.values import seal

    print(f'sealed("{seal(options.value)}")')
