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
    """Reads and writes OUT/.results/. Reading changes nothing, even in an older format."""

    def __init__(self, out: Path) -> None:
        self.folder = out / ".results"
        self.roster = self.folder / "roster.csv"
        # Earlier releases read every student-*.json, and so refuse this folder as too new.
        self._facts_file = self.folder / "student-facts.json"
        self._totals_file = self.folder / "totals.json"

    @cached_property
    def old(self) -> OldFolder:
        """What release 1.0 or 1.1 left here, unless it has been converted."""
        return OldFolder() if self._facts_file.exists() else read_old_folder(self.folder)

    def facts(self) -> Facts:
        if not self._facts_file.exists():
            return self.old.facts
        try:
            data = json.loads(self._facts_file.read_bytes())
            if data["format"] <= formats.FORMAT:
                return formats.from_json(data, Facts)
        except _DAMAGE:
            raise CourseError(
                f"{self._facts_file} is damaged. Restore it from a backup, or delete it and grade "
                "each download again. Marks and overrides are not in it."
            ) from None
        raise CourseError(f"{self.folder.parent} was graded by a newer cardlib. Upgrade this one.")

    def save_facts(self, facts: Facts) -> None:
        """Write the facts. An old folder is converted first, so a stop half way loses nothing."""
        if not self._facts_file.exists():
            for digest, path in self.old.copies.items():
                write(self._copy_file(digest), path.read_bytes())
            for (key, notebook), result in self.old.results.items():
                self.save_result(key, notebook, result)
            self.save_totals(self.old.totals)
        write(self._facts_file, formats.dumps(facts))

    def keep_copy(self, attempt: Attempt, notebook: bytes) -> None:
        if self.copy(attempt) != notebook:
            write(self._copy_file(attempt.digest), zlib.compress(notebook, 1))

    def copy(self, attempt: Attempt) -> bytes | None:
        """The bytes of an attempt's notebook, or None if our copy is lost."""
        try:
            return zlib.decompress(self._copy_file(attempt.digest).read_bytes())
        except (OSError, zlib.error):
            return None

    def result(self, key: str, notebook: str) -> Result | None:
        """The cached result for an attempt's key, if any. It may be out of date."""
        try:
            data = json.loads(self._result_file(key, notebook).read_bytes())
            return formats.from_json(data, Result)
        except _DAMAGE:
            return self.old.results.get((key, notebook))

    def save_result(self, key: str, notebook: str, result: Result) -> None:
        write(self._result_file(key, notebook), formats.dumps(result))

    def totals(self) -> dict[str, str]:
        """The totals that the last run showed, by each student's keys."""
        try:
            return dict(json.loads(self._totals_file.read_bytes()))
        except _DAMAGE:
            return self.old.totals

    def save_totals(self, totals: Mapping[str, str]) -> None:
        write(self._totals_file, json.dumps(totals))

    def _copy_file(self, digest: str) -> Path:
        return self.folder / "notebooks" / digest

    def _result_file(self, key: str, notebook: str) -> Path:
        return self.folder / "verdicts" / f"{sha256(f'{key} {notebook}'.encode())[:32]}.json"
