"""What the name of a file or folder in an LMS's bulk download says."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

_CANVAS = re.compile(
    r"(?:(?P<late1>LATE_)?anon_(?P<anon>[A-Za-z0-9]+)|(?P<name>.*?)_(?P<late2>LATE_|late_)?"
    r"(?P<id>[1-9]\d*))_(?:(?P<file>[1-9]\d*)_.+|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<prefix>(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?)(?P<rest>.*)")
_BLACKBOARD = re.compile(
    r"(?P<prefix>(?P<who>.+_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5}))(?:_.+|\.txt)"
)
_BRIGHTSPACE = re.compile(
    r"(?P<prefix>(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>[^-]*\d{4}[^-]*?))(?: - (?P<rest>.+))?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


@dataclass(frozen=True)
class Origin:
    """Whose work a top-level file or folder is, and where its feedback goes."""

    system: str  # empty for plain folders and files
    name: str
    id: str = ""
    feedback_name: str = ""
    time: str = ""  # in ISO form
    serial: int = 0  # Canvas shows no time, but numbers its files in order
    late: bool = False

    @property
    def order(self) -> tuple[str, int]:
        """Later work sorts higher."""
        return self.time, self.serial


def read_names(tops: Collection[str], notebooks: Collection[str] = ()) -> dict[str, Origin]:
    """The origin of each of these names that follows an LMS's pattern."""
    attempts = [match["who"] for top in tops if (match := _BLACKBOARD.fullmatch(top))]
    # An assignment's title may hold _ too, so it is taken to be what all the names share.
    columns = zip(*(attempt.split("_")[:-1] for attempt in attempts), strict=False)
    assignment = "_".join(words[0] for words in takewhile(lambda w: len(set(w)) == 1, columns))
    found = {
        top: origin
        for top in tops
        if (origin := _moodle(top) or _blackboard(top, assignment) or _brightspace(top))
    }
    others = [top for top in tops if top not in found]
    canvas = {top: origin for top in others if (origin := _canvas(top, tuple(notebooks)))}
    has_files = any("." in top for top in canvas)  # Canvas makes no folders
    return found | canvas if has_files and _really_canvas(list(canvas.values())) else found


def _really_canvas(origins: list[Origin]) -> bool:
    """Names such as hw_3_1_ann and hw_3_1_bob fit the pattern too, and must not become one."""
    numbers = [(origin.id, origin.serial) for origin in origins if origin.serial]
    one_name_each = len({(o.id, o.name) for o in origins}) == len({o.id for o in origins})
    return one_name_each and (not numbers or 2 * len(set(numbers)) > len(numbers))


def _canvas(top: str, notebooks: tuple[str, ...]) -> Origin | None:
    if not (match := _CANVAS.fullmatch(top)):
        return None
    if match["file"] and top.startswith(notebooks, match.start("file")):
        return None  # in ann_2025001_10_blackjack, 10 is the chapter and no file id
    id = match["id"] or match["anon"]
    name = f"anon {id}" if match["anon"] else match["name"] or id
    late = bool(match["late1"] or match["late2"])
    feedback = top if top.endswith(".html") else f"{top}.html"
    return Origin("Canvas", name, id, feedback, serial=int(match["file"] or 0), late=late)


def _moodle(top: str) -> Origin | None:
    if not (match := _MOODLE.fullmatch(top)):
        return None
    feedback = match["prefix"] + ("feedback.html" if match["rest"] else "/feedback.html")
    return Origin("Moodle", match["name"], match["id"], feedback)


def _blackboard(top: str, assignment: str) -> Origin | None:
    if not (match := _BLACKBOARD.fullmatch(top)):
        return None
    user = match["who"].removeprefix(assignment + "_")
    time = "{}-{}-{} {}:{}:{}".format(*match["time"].split("-"))
    return Origin("Blackboard", user, user, f"{match['prefix']}_feedback.html", time)


def _brightspace(top: str) -> Origin | None:
    if not (match := _BRIGHTSPACE.fullmatch(top)):
        return None
    feedback = match["prefix"] + (" - feedback.html" if match["rest"] else "/feedback.html")
    time = _brightspace_time(match["time"])
    return Origin("Brightspace", match["name"], match["id"], feedback, time)


def _brightspace_time(text: str) -> str:
    """'Oct 10, 2025 922 AM'. strptime would read 111 as 11:01, and months by the locale."""
    match = re.match(r"(\w{3})\w*\.? (\d+), (\d{4}) (\d\d?)[:_]?(\d\d)\s*([AP]M)?", text)
    if not match:
        return ""
    month, day, year, hour, minute, half = match.groups()
    hour = int(hour) % 12 + 12 * (half == "PM") if half else int(hour)
    try:
        return str(
            datetime(int(year), _MONTHS.index(month.lower()) + 1, int(day), hour, int(minute))
        )
    except ValueError:
        return ""
