"""A reader for each LMS's bulk download. It returns the files that fit, and whose each is."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import PurePosixPath

from cardlib_tools.courses.notebook import Unreadable
from cardlib_tools.files import CourseError
from cardlib_tools.grading.downloads.archives import Entry, Folder
from cardlib_tools.grading.downloads.dates import read_time

_CANVAS = re.compile(
    r"(?:(?P<late1>LATE_)?anon_(?P<anon>[A-Za-z0-9]+)|(?P<name>.*?)_(?P<late2>LATE_|late_)?"
    r"(?P<id>[1-9]\d*))_(?:(?P<file>[1-9]\d*)_(?P<original>.+)|(?:text|link)\.html)"
)
# The id is a participant's or a group's. The group of those who are in no group has none.
_MOODLE = re.compile(
    r"(?P<prefix>(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?)(?P<rest>.*)"
)
_BLACKBOARD = re.compile(
    r"(?P<prefix>(?P<who>.+_.+?)_(?P<attempt>[^_\d]+)_(?P<time>\d{4}(?:-\d\d){5}))"
    r"(?:_.+|(?P<receipt>\.txt))"
)
_BRIGHTSPACE = re.compile(
    r"(?P<prefix>(?P<id>\d+)-\d+ - (?:(?P<number>[A-Za-z]{0,3}\d+)(?: - |[ _]))?"
    r"(?P<name>.+?) ?- "
    r"(?P<time>(?:(?! - ).)*?(?<!\d)\d{4}(?!\d).*?))(?: - (?P<rest>.+))?"
)


@dataclass(frozen=True)
class Origin:
    """Whose work a file is, and where its feedback goes."""

    system: str  # the LMS that the id belongs to; empty where there is only a name
    name: str
    id: str = ""
    feedback_name: str = ""
    time: str = ""  # in ISO form, with its offset if the download shows one
    serial: int = 0  # Canvas shows no time, but numbers its files in order
    late: bool = False
    unread_time: str = ""
    real_name: str = ""
    other_id: str = ""
    beside: dict[str, str] = field(default_factory=dict)  # files that go back with the feedback

    @property
    def key(self) -> str:
        """The key of the Student whose work this is."""
        return f"{self.system}:{self.id or self.name}:0"

    @property
    def has_offset(self) -> bool:
        return bool(self.time) and datetime.fromisoformat(self.time).tzinfo is not None

    @property
    def is_ordered(self) -> bool:
        return bool(self.time or self.serial)

    @property
    def order(self) -> tuple[str, int]:
        """A sort key that puts later work last."""
        if self.has_offset:
            return str(datetime.fromisoformat(self.time).astimezone(UTC)), self.serial
        return self.time, self.serial


Claims = list[tuple[Entry, Origin]]  # the files that a reader recognises, each with its owner


def _matches(folder: Folder, pattern: re.Pattern[str]) -> list[tuple[Entry, re.Match[str]]]:
    return [(entry, match) for entry in folder.entries if (match := pattern.fullmatch(entry.top))]


def canvas(folder: Folder) -> Claims:
    claims, originals = [], set()
    for entry, match in _matches(folder, _CANVAS):
        if match["file"] and entry.top.startswith(tuple(folder.course), match.start("file")):
            continue  # in ann_2025001_10_blackjack, 10 is the chapter and no file id
        id, serial = match["id"] or match["anon"], int(match["file"] or 0)
        name = f"anon {id}" if match["anon"] else match["name"] or id
        late = bool(match["late1"] or match["late2"])
        claims.append((entry, Origin("Canvas", name, id, entry.top, serial=serial, late=late)))
        originals.add((id, name, serial, canvas_original(entry).partition(".")[0]))
    # hw_3_1_ann and hw_3_1_bob fit the pattern too, but an id has one name and a number one file.
    ids, names, numbers = ({found[:length] for found in originals} for length in (1, 2, 3))
    is_consistent = len(ids) == len(names) and len(numbers) == len(originals)
    return claims if is_consistent and any(entry.is_loose for entry, _ in claims) else []


def canvas_original(entry: Entry) -> str:
    """The name that the student gave the file."""
    match = _CANVAS.fullmatch(entry.top)
    return (match["original"] or "") if match else ""


def moodle(folder: Folder) -> Claims:
    claims = []
    for entry, match in _matches(folder, _MOODLE):
        feedback = match["prefix"] + ("feedback.html" if match["rest"] else "/feedback.html")
        claims.append((entry, Origin("Moodle", match["name"], match["id"] or "", feedback)))
    return claims


def blackboard(folder: Folder) -> Claims:
    found = _matches(folder, _BLACKBOARD)
    if len({match["attempt"] for _, match in found}) > 1:  # these cannot all mean "attempt"
        found = [(entry, match) for entry, match in found if match["attempt"] == "attempt"]
    # An assignment's title may hold _ too, so it is taken to be what all the names share.
    columns = zip(*(match["who"].split("_")[:-1] for _, match in found), strict=False)
    title = "_".join(words[0] for words in takewhile(lambda w: len(set(w)) == 1, columns))
    receipts = {
        match["who"]: named.groups()
        for entry, match in found
        if match["receipt"] and (named := re.match(r".*?[:：]\s*(.+) \((\S+)\)", _read_text(entry)))
        if match["who"].endswith(f"_{named[2]}")
    }
    claims = []
    for entry, match in found:
        real, user = receipts.get(match["who"], ("", match["who"].removeprefix(title + "_")))
        time = read_time("{}-{}-{} {}:{}:{}".format(*match["time"].split("-")))
        feedback = f"{match['prefix']}_feedback.html"
        claims.append((entry, Origin("Blackboard", user, user, feedback, time, real_name=real)))
    return claims


def brightspace(folder: Folder) -> Claims:
    claims = []
    for entry, match in _matches(folder, _BRIGHTSPACE):
        feedback = match["prefix"] + (" - feedback.html" if match["rest"] else "/feedback.html")
        origin = Origin("Brightspace", match["name"], match["id"], feedback)
        origin = replace(origin, other_id=match["number"] or "")
        claims.append((entry, _with_time(origin, match["time"])))
    return claims


def gradescope(folder: Folder) -> Claims:
    """Read Gradescope's export. Each member of a group is given the group's files."""
    index = [entry for entry in folder.entries if entry.inner == ("submission_metadata.yml",)]
    if not index:
        return []
    import yaml

    try:
        # This loader makes nothing but text, and so keeps an id's leading zeros.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        listed = yaml.load(index[0].read(folder.limits.zip_mb), loader)
        claims = []
        for entry in folder.entries:
            work = listed.get(entry.top, {":submitters": []})
            for person in work[":submitters"]:
                email, time = person.get(":email", ""), work.get(":created_at", "")
                id = person.get(":sid") or email
                origin = Origin("Gradescope", person[":name"], id, other_id=email)
                claims.append((entry, _with_time(origin, time)))
    except (yaml.YAMLError, Unreadable, LookupError, TypeError, AttributeError):
        raise CourseError(
            f"{index[0].path} is damaged: it does not list each submission's :submitters, each "
            "with a :name. Export the submissions from Gradescope again."
        ) from None
    return claims


def nbgrader(folder: Folder) -> Claims:
    """Read STUDENT/ASSIGNMENT/NOTEBOOK, keeping the two files that must go back with feedback."""
    beside: dict[tuple[str, ...], dict[str, str]] = {}
    for entry in folder.entries:
        if entry.inner[2:] in [("timestamp.txt",), ("submission_secret.txt",)]:
            beside.setdefault(entry.inner[:2], {})["/".join(entry.inner)] = _read_text(entry)
    students, claims = {student for student, _ in beside}, []
    for entry in folder.entries:
        if len(entry.inner) > 2 and (entry.top in students or folder.name == "submitted"):
            place, files = "/".join(entry.inner[:2]), beside.get(entry.inner[:2], {})
            feedback = f"{place}/{PurePosixPath(entry.path).stem}.html"
            time = files.get(f"{place}/timestamp.txt", "").strip()
            origin = Origin("", entry.top, feedback_name=feedback, beside=files)
            claims.append((entry, _with_time(origin, time)))
    return claims


def _with_time(origin: Origin, written: str) -> Origin:
    time = read_time(written)
    return replace(origin, time=time, unread_time="" if time else written[:60])


def _read_text(entry: Entry) -> str:
    with suppress(Unreadable):
        return entry.read(0.1).decode("utf-8", "replace")
    return ""


# By the name that --layout takes. The loosest pattern comes last.
READERS: dict[str, Callable[[Folder], Claims]] = {
    reader.__name__: reader
    for reader in (gradescope, moodle, blackboard, brightspace, nbgrader, canvas)
}
