"""The times in a download, which each site writes in its own order and language."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, tzinfo
from difflib import get_close_matches
from zoneinfo import ZoneInfo, available_timezones

from cardlib_tools.files import CourseError

# How the months begin in English, French, Spanish, Portuguese, Italian, German and Dutch.
_MONTHS = (
    *("jan|ene|gen", "feb|fev", "mar|maa|mrt", "apr|avr|abr", "may|mai|mag|mei", "jun|juin|giu"),
    *("jul|juil|lug", "aug|aou|ago", "sep|set", "oct|okt|out|ott", "nov", "dec|dez|dic"),
)
_WEEKDAY = r"(?:\D*[ ,])?"  # Moodle starts with it
_DATES = (
    r"(?P<year>\d{4})\D+(?P<month>\d\d?)\D+(?P<day>\d\d?)",
    r"(?P<word>[a-z]+)\.? (?P<day>\d\d?),? (?P<year>\d{4})",
    r"(?P<day>\d\d?)\.? (?:de )?(?P<word>[a-z]+)\.?,? (?:de )?(?P<year>\d{4})",
)
_CLOCK = r"\D+(?P<hour>\d\d?)(?: ?[:_.h] ?)?(?P<minute>\d\d)(?::(?P<second>\d\d))?(?!\d)"
_MORNING = re.compile(r"(?<![a-z])a\.? ?m\b|上午|午前|오전")
_AFTERNOON = re.compile(r"(?<![a-z])p\.? ?m\b|下午|午後|오후")


def read_due(text: str, zone: tzinfo | None = None) -> datetime:
    """A day alone lasts to its end, and a minute to its last second."""
    with suppress(ValueError):
        return datetime.combine(date.fromisoformat(text), time(23, 59, 59), zone)
    try:
        due = datetime.fromisoformat(text)
    except ValueError:
        raise CourseError(
            f"{text!r} is not like '2025-10-10 23:59' or '2025-10-10 23:59+08:00'."
        ) from None
    if zone and due.tzinfo:
        raise CourseError(f"{text!r} has an offset, and its deadline a zone. Leave one out.")
    return due.replace(second=due.second or 59, tzinfo=due.tzinfo or zone)


def read_zone(name: str) -> tzinfo:
    """A name such as Asia/Shanghai, or an offset."""
    with suppress(ValueError):
        if offset := datetime.strptime(name, "%z").tzinfo:
            return offset
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        hint = "".join(get_close_matches(name, available_timezones(), n=1)) or "Asia/Shanghai"
        raise CourseError(f"there is no time zone {name!r}. Write one such as {hint!r}.") from None


def read_time(text: str) -> str:
    """'Oct 10, 2025 922 AM' in ISO form. Empty if it is unknown, or like 10-11-2025 ambiguous.

    Date parsers read 111 as 11:01 or as a year, and month names by the grader's own locale.
    """
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    text = unicodedata.normalize("NFC", text)
    matches = (re.match(_WEEKDAY + day + _CLOCK, text) for day in _DATES)
    if not (match := next(filter(None, matches), None)):
        return ""
    found, hour = match.groupdict(), int(match["hour"])
    named = (n for n, start in enumerate(_MONTHS, 1) if re.match(start, found.get("word", "")))
    if _AFTERNOON.search(text):
        hour = hour % 12 + 12
    elif _MORNING.search(text):
        hour %= 12
    day = int(match["year"]), int(found.get("month") or next(named, 0)), int(match["day"])
    clock = hour, int(match["minute"]), int(match["second"] or 0)
    try:
        return str(datetime(*day, *clock, tzinfo=_offset(text[match.end() :])))
    except ValueError:
        return ""


def _offset(ending: str) -> tzinfo | None:
    if signed := re.search(r"[+-]\d\d:?\d\d$", ending):
        return datetime.strptime(signed[0], "%z").tzinfo
    return UTC if re.search(r"(?<![a-z])(z|utc|gmt)$", ending) else None
