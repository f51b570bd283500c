"""OUT/.results/: the facts, a copy of each attempt, and the cached verdicts."""

import json
import zlib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from cardlib_tools.files import CourseError, sha256, write
from cardlib_tools.grading.downloads.attempts import Attempt
from cardlib_tools.grading.store import formats
from cardlib_tools.grading.store.facts import Facts, Result
from cardlib_tools.grading.store.migration import OldFolder, read_old_folder

_DAMAGE = OSError, ValueError, KeyError, TypeError, AttributeError


class Store:
    """Reading never writes, even in a folder from an earlier release."""

    def __init__(self, out: Path) -> None:
        self.folder = out / ".results"
        self.roster = self.folder / "roster.csv"
        # Earlier releases read every student-*.json, and so refuse this folder as too new.
        self._facts = self.folder / "student-facts.json"
        self._totals = self.folder / "totals.json"

    @cached_property
    def old(self) -> OldFolder:
        return OldFolder() if self._facts.exists() else read_old_folder(self.folder)

    def facts(self) -> Facts:
        if not self._facts.exists():
            return self.old.facts
        try:
            data = json.loads(self._facts.read_bytes())
            if data["format"] <= formats.FORMAT:
                return formats.facts_from_json(data)
        except _DAMAGE:
            raise CourseError(
                f"{self._facts} is damaged. Restore it from a backup, or delete it and grade "
                "each download again. Marks and overrides are not in it."
            ) from None
        raise CourseError(f"{self.folder.parent} was graded by a newer cardlib. Upgrade this one.")

    def save_facts(self, facts: Facts) -> None:
        """The facts go last, so a run that stops here leaves the folder as it was."""
        if not self._facts.exists():
            for digest, path in self.old.copies.items():
                write(self._copy(digest), path.read_bytes())
            for (key, notebook), result in self.old.results.items():
                self.save_result(key, notebook, result)
            self.save_totals(self.old.totals)
        write(self._facts, json.dumps(formats.facts_to_json(facts)))

    def keep_copy(self, attempt: Attempt, notebook: bytes) -> None:
        if self.copy(attempt) != notebook:
            write(self._copy(attempt.digest), zlib.compress(notebook, 1))

    def copy(self, attempt: Attempt) -> bytes | None:
        try:
            return zlib.decompress(self._copy(attempt.digest).read_bytes())
        except (OSError, zlib.error):
            return None

    def result(self, key: str, notebook: str) -> Result | None:
        """By an attempt's key. It may be out of date; its fingerprint tells."""
        try:
            return formats.result_from_json(json.loads(self._result(key, notebook).read_bytes()))
        except _DAMAGE:
            return self.old.results.get((key, notebook))

    def save_result(self, key: str, notebook: str, result: Result) -> None:
        write(self._result(key, notebook), json.dumps(formats.result_to_json(result)))

    def totals(self) -> dict[str, str]:
        """By each student's keys, as the last run showed them."""
        try:
            return dict(json.loads(self._totals.read_bytes()))
        except _DAMAGE:
            return self.old.totals

    def save_totals(self, totals: Mapping[str, str]) -> None:
        write(self._totals, json.dumps(totals))

    def _copy(self, digest: str) -> Path:
        return self.folder / "notebooks" / digest

    def _result(self, key: str, notebook: str) -> Path:
        return self.folder / "verdicts" / f"{sha256(f'{key} {notebook}'.encode())[:32]}.json"
