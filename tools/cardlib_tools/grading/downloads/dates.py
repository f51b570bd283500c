"""The times in a download, which each site writes in its own order and language."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, tzinfo
from difflib import get_close_matches
from zoneinfo import ZoneInfo, available_timezones

from cardlib_tools.files import CourseError

# In English, French, Spanish, Portuguese, Italian, German and Dutch, without their accents.
_MONTHS = (
    "january janvier enero janeiro gennaio janner januari",
    "february fevrier febrero fevereiro febbraio februari",
    "march mars marzo marco marz mrz maart mrt",
    "april avril abril aprile",
    "mayo maio maggio mei",
    "june juin junio junho giugno",
    "july juillet julio julho luglio",
    "augustus aout agosto",
    "september septembre septiembre setiembre setembro settembre",
    "october octobre octubre outubro ottobre oktober",
    "november novembre noviembre novembro",
    "december decembre diciembre dezembro dicembre dezember",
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
    """Read a deadline. A day alone lasts to its end, and a minute to its last second."""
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
    """Read a time zone's name, such as Asia/Shanghai, or an offset."""
    with suppress(ValueError):
        if offset := datetime.strptime(name, "%z").tzinfo:
            return offset
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        hint = "".join(get_close_matches(name, available_timezones(), n=1)) or "Asia/Shanghai"
        raise CourseError(f"there is no time zone {name!r}. Write one such as {hint!r}.") from None


def read_time(text: str) -> str:
    """A time such as 'Oct 10, 2025 922 AM' in ISO form, or '' if it is unknown or ambiguous.

    Date libraries will not do: they guess at 10-11-2025, and take the time 111 for a year.
    """
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    text = unicodedata.normalize("NFC", text)
    matches = (re.match(_WEEKDAY + day + _CLOCK, text) for day in _DATES)
    if not (match := next(filter(None, matches), None)):
        return ""
    found, hour = match.groupdict(), int(match["hour"])
    month = int(found["month"]) if "month" in found else _month_number(found["word"])
    if _AFTERNOON.search(text):
        hour = hour % 12 + 12
    elif _MORNING.search(text):
        hour %= 12
    day = int(match["year"]), month, int(match["day"])
    clock = hour, int(match["minute"]), int(match["second"] or 0)
    try:
        return str(datetime(*day, *clock, tzinfo=_offset(text[match.end() :])))
    except ValueError:
        return ""


def _month_number(word: str) -> int:
    """The number of the one month whose name starts with this word, or else 0."""
    fitting = [number for number, names in enumerate(_MONTHS, 1) if f" {word}" in f" {names}"]
    return fitting[0] if len(fitting) == 1 and len(word) >= 3 else 0


def _offset(ending: str) -> tzinfo | None:
    if signed := re.search(r"[+-]\d\d:?\d\d$", ending):
        return datetime.strptime(signed[0], "%z").tzinfo
    return UTC if re.search(r"(?<![a-z])(z|utc|gmt)$", ending) else None
