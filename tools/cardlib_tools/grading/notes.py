"""The messages of `cardlib grade`. A note is an id and some facts, and is worded when shown."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cardlib_tools.display import number

# What the instructor must look at. The report opens with these.
_TO_DO = {
    "grader-errors": "The grader failed for {names}. The table of students says why. Mend that, "
    "and grade again.",
    "unmarked": 'Some answers of {names} need marking. To mark, run: cardlib mark "{folder}". '
    "Then grade again.",
    "withheld": "The marks of {names} are withheld, because the quiz is not what it was when they "
    "got it. Put it back and grade again, or set their totals in overrides.csv.",
    "quiz-renamed": "{notebook} went out with {old}, and now has {ids} instead. Give each answer "
    "its old name again.",
    "quiz-swapped": "In {notebook}, the names {ids} now belong to other questions than when it "
    "went out. Give each answer its old name again.",
    "quiz-removed": "{notebook} went out with {ids}, and no longer has it. Put the question back. "
    "To leave it out of the totals, give it 0 under [points] in settings.toml.",
    "quiz-added": "{notebook} went out without {ids}. Take the question out again, or give it 0 "
    "under [points] in settings.toml.",
    "quiz-deal": "{notebook} now deals {ids} differently. Put its `deal` back as it was. The "
    "release that students got has it, in exercises/checks/test_{notebook}.py.",
    "quiz-term": "{notebook} was dealt with {old!r} in exercises/checks/term.txt, which now has "
    "{new!r}. Write the old word there again.",
    "quiz-first-term": "{notebook} was dealt with no word in exercises/checks/term.txt, which now "
    "has {new!r}. Empty that file again.",
    "no-work": "There is no readable work from {names}, so a zero there was not earned. Ask for "
    "it, and grade it into this folder.",
    "untouched": "The notebooks of {names} are blank. Ask whether a save failed.",
    "to-look-at": "The report has more to look at for {names}.",
    "not-run": "Not graded yet, and so without a row: {count}. Run again without --student.",
    "nobody-did": "Nobody handed in {names}. If that was not assigned, name what was with "
    "--chapters.",
    "not-named": "Handed in, but not graded: {names}. Name them in --chapters to count them.",
    "strays": "Not graded, as they are in no student's folder: {names}.",
    "crowded": "{folder} was read as one student, but holds one notebook under the names {names}. "
    "If those are several students, give each a folder beside it.",
    "damaged": "{path} was damaged. If a student has lost their row, grade their work again.",
    "roster-heading": "The roster's first line, {name!r}, was taken for a student. If it is a "
    "heading, change it to 'name'.",
    "roster-unsettled": "The roster does not settle who {name} is: {names}. Check who is marked "
    "as missing.",
    "roster-strangers": "Handed in, but not on the roster: {all_names}.",
    "overrides-unused": "{path} was not used. Name it too, with another --overrides.",
    "overrides-columns": "{path}: the column {names} was not used. {usage}",
    "unread-times": "These dates could not be read, so they show neither lateness nor which "
    "attempt is the latest: {names}.",
    "due-undated": "--due has no effect on {names}: the download shows no time.",
    "deadline-undated": "The deadline has no effect on {names}: the download shows no time. A "
    "penalty for them belongs in overrides.csv.",
    "canvas-extension": "Canvas calls the work of {names} late, but shows no time. See there "
    "whether it came within their extension.",
    "moodle-worksheet": "A Moodle download shows no times, so the deadline has no effect yet. "
    "Give the grading worksheet with --gradebook, and the deadline a zone.",
    "moodle-zone": "The Moodle worksheet's times do not count yet, as they have no time zone. "
    'Add the one that Moodle shows you to the deadline, as in zone = "Europe/London", or an '
    "offset to --due.",
    "extension-unused": "An extension was not used: there is no single student {name!r}.",
    "ids-unconfirmed": "No student id that was typed is in the download or the roster, so none is "
    "confirmed as the student's own. Give a --roster with those ids.",
    "markers-disagree": "The markers disagree on {exercise} of {student}: {names}.",
    "marks-stale": "These marks are for answers that have since changed, and do not count: "
    "{names}.",
    "rubric-reworded": "These marks name a line that the rubric no longer has, so they keep "
    "their points: {names}.",
    "gradebook-stale": "gradebook.csv is from an earlier run. Give --gradebook to fill it again.",
    "gradebook-maximum": "The gradebook's column is out of {most}, but the exercises are out of "
    "{possible}. Change it in {system}, or grade again with --scale.",
    "gradebook-scale": "The gradebook was left as it was: this Moodle assignment is graded on a "
    "scale, which takes no points. Change its grade type to Point, and download it again.",
    "gradebook-above": "The gradebook was left as it was for {name}: Moodle would skip {grade}, "
    "which is above its maximum of {most}.",
    "gradebook-locked": "The gradebook was left as it was for {name}: Moodle says that this grade "
    "cannot be changed. Unlock it there, and download the worksheet again.",
    "gradebook-shared": "The gradebook was left as it was for {name}: line {line} fits another "
    "submission too.",
    "gradebook-no-group": "The gradebook has no member of the group {name}.",
    "gradebook-no-row": "The gradebook has no row with the {system} id of {name}.",
    "gradebook-renamed": "The gradebook has {other} under the id of {name}, taken for a group or "
    "a new name. Check it.",
    "gradebook-other": "The gradebook has {other} under the id of {name}, so that row was left as "
    "it was.",
    "zip-gaps": "feedback.zip has nothing for {names}: Canvas would give it the name of a file "
    "that is no notebook. Send them their pages from feedback/.",
    "grades-edited": "grades.csv had been edited, so it was kept as {name}. Changes that should "
    "last belong in overrides.csv.",
}
_FOR_THE_RECORD = {
    "unprotected": "{text}",
    "put-aside": "{folder} held another assignment, {names}. Its results, marks and overrides "
    "were moved to {place}. They come back when you grade it again.",
    "brought-back": "The results, marks and overrides in {place} were brought back.",
    "also-earlier": "{place} holds work on {names} too, which was not used. It works as an --out.",
    "other-chapters": "The last run was of {names}. Its overrides still apply to that work.",
    "moodle-extensions": "Moodle gives a later due date to {all_names}, and that was used.",
    "unlocked": "This drive cannot lock {folder}, so let only one run work in it at a time.",
    "joined": "{name} was taken to be {other}.",
    "dropped": "Dropped: {names}. --student NAME brings one back.",
    "kept": "Kept from earlier runs: {names}. --drop NAME leaves one out.",
    "roster-columns": "These columns of the roster were not used: {names}.",
    "overrides-replaced": "{where} replaces an earlier file's {exercise} for {name}.",
    "deadline-offset": "The deadline has no zone, so it was read as {zone}, the commonest in the "
    "download.",
    "gradebook-no-grade": "The gradebook was left as it was for {name}: {status}.",
    "gradebook-excused": "The gradebook was left as it was for {name}: excused.",
    "gradebook-moodle": "Moodle skips a row whose grade was changed after the worksheet was "
    "downloaded. To import again, download a new worksheet, or allow the update of records "
    "modified more recently.",
}
_ABOUT_A_STUDENT = {
    "stored": "{text}",  # as releases 1.0 and 1.1 worded it
    "unreadable": "{path} could not be read: {cause}.",
    "not-assigned": "A notebook was handed in, but not an assigned one from exercises/. It may be "
    "the chapter, which has the same name.",
    "versions": "There are {count} versions of {notebook}. {path} was graded, and not {names}. "
    "The latest counts, or the best if the download shows no order; an untouched one never does.",
    "other-words": "Another version has other words for {names}. The marking panel shows both.",
    "no-copy": "This is an earlier version's result. Give the file to grade it anew.",
    "old-course": "This notebook is from version {theirs} of the course, and was graded with the "
    "checks of version {ours}.",
    "other-deal": "The saved notebook shows another deal than was graded for {names}. The student "
    "id or the term's word has changed since.",
    "no-id": "{notebook} has no student id, so {names} could not be checked.",
    "not-here": "{notebook} needs a file, a folder or a package that the grader lacks. That may "
    "have cost the points of {names}.",
    "newer-python": "{notebook} was written with Python {theirs}, and has a syntax error in the "
    "grader's older Python {ours}. It may be right in the newer one.",
    "saved-as-passed": "Saved as passed, but not passing here: {names}.",
    "check-error": "{exercise}: {text}",
    "hidden-error": "The hidden check of {exercise}: {text}",
    "grader-error": "The grader failed: {text}",
    "penalty": "{notebook} was due {due} and came {time}, which is {days} late. At {rate}% a day: "
    "{points} − {percent}% = {left}.",
    "penalty-capped": "{notebook} was due {due} and came {time}, which is {days} late. At {rate}% "
    "a day, but at most {percent}%: {points} − {percent}% = {left}.",
    "override-above": "The override of {what} is more than the possible points: {mark} of {most}.",
    "override-below": "The override would take {what} to {mark}, so 0 counts.",
    "override-lowers-total": "An override lowers the total from {before} to {mark}.",
    "override-lowers": "An override lowers {what} from {before} to {mark}. The total is {total}, "
    "not {earned}.",
    "override-ignored": "The override of {what} has no effect on the total, which another sets.",
    "override-unassigned": "The override for {what} is not used: it is not assigned.",
    "override-of-part": "For {names}, your instructor changed the total from {before} to {mark}. "
    "{comment}",
    "override-other-chapters": "An override of the total was written for {names}, so it is not "
    "used here. For these chapters, add a line with a comment of its own.",
    "same-name": "Only a name joins the files {all_names}. If they are two people's, give them "
    "different names, and grade both downloads into a new folder.",
    "id-anothers": "The student id {id!r} belongs to {names}.",
    "id-unknown": "The student id {id!r} is not one that is known for them.",
    "id-shared": "The student id {id!r} was also used by {names}.",
}
_SENTENCES = _TO_DO | _FOR_THE_RECORD | _ABOUT_A_STUDENT


class Note(NamedTuple):
    id: str
    facts: dict[str, Any]

    @property
    def is_to_do(self) -> bool:
        return self.id in _TO_DO

    def __str__(self) -> str:
        words = {name: _as_words(fact) for name, fact in self.facts.items()}
        if "names" in self.facts:
            words["all_names"] = listed(self.facts["names"], most=None)
        return _SENTENCES[self.id].format_map(words).strip()


def note(id: str, /, **facts: Any) -> Note:
    return Note(id, facts)


def about(names: Sequence[str], id: str, /, **facts: Any) -> list[Note]:
    """A list of one note about these names, or an empty list if there are no names."""
    return [note(id, names=list(names), **facts)] if names else []


def listed(names: Sequence[str], most: int | None = 8) -> str:
    """The names as one text. After `most` of them, it only says how many more there are."""
    shown = names[:most]
    text = ("; " if any("," in name for name in names) else ", ").join(shown)
    return f"{text} and {len(names) - len(shown)} more" if len(shown) < len(names) else text


def _as_words(fact: Any) -> Any:
    if isinstance(fact, list):
        return listed(fact)
    return number(fact) if isinstance(fact, float) else fact
