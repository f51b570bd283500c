"""The times in a download, which each site writes in its own order and language."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime

from cardlib.course._model.files import CourseError

# How the months begin in English, French, Spanish, Portuguese, Italian, German and Dutch.
_MONTHS = (
    *("jan|ene|gen", "feb|fev", "mar|maa|mrt", "apr|avr|abr", "may|mai|mag|mei", "jun|juin|giu"),
    *("jul|juil|lug", "aug|aou|ago", "sep|set", "oct|okt|out|ott", "nov", "dec|dez|dic"),
)
_DATES = (
    r"(?P<year>\d{4})\D+(?P<month>\d\d?)\D+(?P<day>\d\d?)",
    r"(?P<word>[a-z]+)\.? (?P<day>\d\d?),? (?P<year>\d{4})",
    r"(?P<day>\d\d?)\.? (?:de )?(?P<word>[a-z]+)\.?,? (?:de )?(?P<year>\d{4})",
)
_CLOCK = r"\D+(?P<hour>\d\d?)(?: ?[:_.h] ?)?(?P<minute>\d\d)(?::(?P<second>\d\d))?(?!\d)"
_MORNING = re.compile(r"(?<![a-z])a\.? ?m\b|上午|午前|오전")
_AFTERNOON = re.compile(r"(?<![a-z])p\.? ?m\b|下午|午後|오후")


def read_due(text: str) -> datetime:
    """A day alone lasts to its end, and a minute to its last second."""
    with suppress(ValueError):
        ending = {10: " 23:59:59", 16: ":59"}.get(len(text), "")
        if (time := datetime.fromisoformat(text + ending)).tzinfo is None:
            return time
    raise CourseError(f"{text!r} is not like '2025-10-10 23:59', with no time zone.")


def read_time(text: str) -> str:
    """'Oct 10, 2025 922 AM' in ISO form. Empty if it is unknown, or like 10-11-2025 ambiguous.

    Date parsers read 111 as 11:01 or as a year, and month names by the grader's own locale.
    """
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    text = unicodedata.normalize("NFC", text)
    if not (match := next(filter(None, (re.match(date + _CLOCK, text) for date in _DATES)), None)):
        return ""
    found, hour = match.groupdict(), int(match["hour"])
    named = (n for n, start in enumerate(_MONTHS, 1) if re.match(start, found.get("word", "")))
    if _MORNING.search(text) or _AFTERNOON.search(text):
        hour = hour % 12 + 12 * bool(_AFTERNOON.search(text))
    date = int(match["year"]), int(found.get("month") or next(named, 0)), int(match["day"])
    try:
        return str(datetime(*date, hour, int(match["minute"]), int(match["second"] or 0)))
    except ValueError:
        return ""
