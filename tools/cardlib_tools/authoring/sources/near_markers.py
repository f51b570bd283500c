"""Finding the lines that were meant as markers, but that `parts` would not read as meant."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import takewhile
from typing import Any

from cardlib_tools.authoring.sources.parts import MARKER, PartKind, SourceError, marker_kind
from cardlib_tools.courses.notebook import Cell

Meaning = tuple[str, PartKind]  # BEGIN, END or '', and of what

# The words that markers are made of. Of the kinds that a line names, the first here is meant.
_VERBS = {"begin": "BEGIN", "start": "BEGIN", "end": "END"}
_KINDS = {
    **dict.fromkeys(["hidden", "private", "secret"], PartKind.HIDDEN),
    "wrong": PartKind.WRONG,
    "solution": PartKind.SOLUTION,
    "starter": PartKind.STARTER,
    "tests": PartKind.TESTS,
}
_FILLERS = ("of", "the", "here", "below", "above", "answer", "cases", "code", "open")
_RUN_TOGETHER: dict[str, Meaning] = {
    **{f"begin{kind.value}".replace(" ", "").lower(): ("BEGIN", kind) for kind in _KINDS.values()},
    "hiddentests": ("", PartKind.HIDDEN),
    "wronganswer": ("", PartKind.WRONG),
    "modelanswer": ("", PartKind.SOLUTION),
}
# otter-grader and nbgrader have these too. In capitals, any other BEGIN is meant as a marker.
_FOREIGN = re.compile(
    r"BEGIN [A-Z]|END (QUESTION|PROMPT|MARK SCHEME|PLUGIN|TEST CONFIG)|SOLUTION NO PROMPT"
    r"|(ASSIGNMENT CONFIG|(HASHED )?AUTOTEST)\b|(SEED|IGNORE|Ignore)\W*$"
)
# Among the open tests, a line like this is taken for the start of the hidden ones.
_HIDDEN_HEADLINE = re.compile(
    r"(?i)#\W*(hidden\b|.*\bhidden tests?\W*$|begin tests\W+hidden|隐藏|隱藏)"
)
# A label with something after it, unless that tells the student where to write.
_GIVEN_ANSWER = re.compile(
    r"(?i)((correct |right |the )?answer|(参考|參考|正确|正確|标准|標準)?答案)\W*?:\W*"
    r"(?!write|type|give|your|here)[^\W_]"
)
_ALL_MARKERS = ", ".join(f"BEGIN {kind.value}" for kind in PartKind if kind.value)
_PRIVATE = PartKind.SOLUTION, PartKind.HIDDEN, PartKind.WRONG


def near_markers(cell: Cell, metadata: dict[str, Any]) -> Iterator[SourceError]:
    kind, has_marker = PartKind.PUBLIC, False
    for line in cell.source.split("\n"):
        if marker := MARKER.fullmatch(line):
            if marker[1].upper() == "BEGIN" and marker_kind(marker) == kind == PartKind.TESTS:
                yield SourceError(cell, "BEGIN TESTS stands twice. Is one BEGIN HIDDEN TESTS?")
            kind = marker_kind(marker) if marker[1].upper() == "BEGIN" else PartKind.PUBLIC
            has_marker = True
        if kind == PartKind.TESTS and _HIDDEN_HEADLINE.match(line):
            advice = _spelt_out(("BEGIN", PartKind.HIDDEN), cell.is_code)
        else:
            advice = "" if marker else _advice(line, cell.is_code, kind in _PRIVATE)
        if advice:
            yield SourceError(cell, f"{line.strip()!r} is not a marker. {advice}")
    if not has_marker and _is_marked_private(metadata):
        yield SourceError(
            cell,
            "its tags or nbgrader's metadata call it private, but cardlib reads only markers. "
            "Add BEGIN SOLUTION and END SOLUTION, or BEGIN HIDDEN TESTS.",
        )


def _is_marked_private(metadata: dict[str, Any]) -> bool:
    tags = " ".join(map(str, metadata.get("tags") or []))
    is_solution = (metadata.get("nbgrader") or {}).get("solution")
    return bool(is_solution or re.search(r"(?i)solution|hidden|private|remove.cell", tags))


def _advice(line: str, is_code: bool, is_private: bool) -> str:
    """What to write in place of this line, or '' if it is no attempt at a marker."""
    line = unicodedata.normalize("NFKC", line)
    code, _, comment = line.partition("#")
    lacks_its_sign = re.fullmatch(r"[\W_A-Z]+", line) and len(re.findall("[A-Z]{3,}", line)) > 1
    is_comment = is_code and not lacks_its_sign
    text = re.sub(r"^[\W_]+", "", comment if is_comment else line)
    words = re.findall(r"[^\W\d_]+", re.split(r"[:(,]", text)[0])
    # `# hidden` after a line of code is about a card, and in a private part it gives nothing away.
    may_be_remark = is_private or (is_comment and bool(code.strip()))
    meaning = _meant_in_capitals(words) or _meant_in_small(words, is_code, may_be_remark)
    if meaning and (is_code or meaning[1] == PartKind.SOLUTION or meaning[0] == "BEGIN"):
        return _spelt_out(meaning, is_code)
    if _GIVEN_ANSWER.match(text) and not is_private:
        return _spelt_out(("BEGIN", PartKind.SOLUTION), is_code)
    if _FOREIGN.match(text) and (is_code or text.isupper()):
        return f"cardlib follows only {_ALL_MARKERS}."
    return ""


def _meant_in_capitals(words: list[str]) -> Meaning | None:
    """The marker that a line's opening capitals spell. More words may follow one of two or more."""
    capitals = list(takewhile(str.isupper, words))
    openings = [capitals, capitals[:3], capitals[:2]]
    return next(filter(None, map(_meaning, openings)), None)


def _meant_in_small(words: list[str], is_code: bool, may_be_remark: bool) -> Meaning | None:
    """Small letters need a verb, unless they stand alone as the label of something private."""
    may_go_on = is_code and words[:1] in (["begin"], ["Begin"])
    for opening in [words, words[:3], words[:2]] if may_go_on else [words]:
        if not (meaning := _meaning(opening)) or not (is_code or meaning[1] == PartKind.SOLUTION):
            continue
        verb, kind = meaning
        if verb or (opening == words and kind in _PRIVATE and not may_be_remark):
            return meaning
    return None


def _meaning(words: list[str]) -> Meaning | None:
    """What these words say, if they are a marker's, even misspelt or run together."""
    words = [word.lower() for word in words]
    letters = "".join(words)
    close = get_close_matches(letters, _RUN_TOGETHER, n=1, cutoff=0.85)
    if close and abs(len(close[0]) - len(letters)) <= 2:
        return _RUN_TOGETHER[close[0]]
    known = [get_close_matches(w, [*_VERBS, *_KINDS, *_FILLERS], n=1, cutoff=0.75) for w in words]
    found = {word for matches in known for word in matches} if all(known) else set()
    verb = next((_VERBS[word] for word in _VERBS if word in found), "")
    return next(((verb, _KINDS[word]) for word in _KINDS if word in found), None)


def _spelt_out(meaning: Meaning, is_code: bool) -> str:
    sign, verb, kind = "# " if is_code else "", meaning[0] or "BEGIN", meaning[1]
    if (verb, kind) == ("BEGIN", PartKind.SOLUTION):
        return (
            f"Write `{sign}BEGIN SOLUTION` above the solution, and `{sign}END SOLUTION` below it."
        )
    words = ": words of its feedback" if (verb, kind) == ("BEGIN", PartKind.WRONG) else ""
    return f"Write `{sign}{verb} {kind.value}{words}`, on a line of its own."
