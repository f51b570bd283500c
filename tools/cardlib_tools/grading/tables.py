"""Reading CSV files as spreadsheets save them, and writing ones that they can open safely."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cardlib_tools.files import CourseError

_WORKBOOK_STARTS = b"PK\3\4", b"\xd0\xcf\x11\xe0"


@dataclass
class Row:
    line: int
    cells: list[str]
    raw: str  # exactly as it is in the file

    def get(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def is_remark(self) -> bool:
        """Is this a comment line? Brightspace's rows start with # too, but also end with one."""
        is_from_brightspace = len(self.cells) > 1 and self.cells[-1] == "#"
        return self.get(0).startswith(("#", "```", "sep=")) and not is_from_brightspace


@dataclass
class Table:
    path: Path
    records: list[Row]  # all of them, empty ones and titles too
    header: Row | None
    delimiter: str
    encoding: str

    @property
    def text(self) -> str:
        return "".join(row.raw for row in self.records)

    @property
    def headings(self) -> list[str]:
        return self.header.cells if self.header else []

    @property
    def rows(self) -> list[Row]:
        """The rows below the header that hold something, and do not repeat the header."""
        start = self.header.line if self.header else 0
        keys = [heading(cell) for cell in self.headings]
        return [
            row
            for row in self.records
            if row.line > start and any(row.cells) and not row.is_remark
            if [heading(cell) for cell in row.cells] != keys
        ]

    def columns(self, *names: str) -> list[int]:
        """The columns with these headings, in the order of the names."""
        found = [heading(cell) for cell in self.headings]
        return [i for name in names for i, cell in enumerate(found) if cell == heading(name)]

    def column(self, *names: str) -> int | None:
        return next(iter(self.columns(*names)), None)

    def refuse_surplus_cells(self) -> None:
        """Raise if a row has more cells than headings, since a stray comma shifts its columns."""
        width = max(place for place, title in enumerate(self.headings, start=1) if title)
        for row in self.rows:
            if any(row.cells[width:]):
                raise CourseError(
                    f"{self.path}, line {row.line}: too many cells. Put quotes round a cell that "
                    f"has a {self.delimiter!r}, and give each column a heading."
                )

    def put(self, row: Row, column: int, value: str) -> None:
        """Change one cell, and leave the rest of the row's text exactly as it was."""
        fields = self._raw_fields(row)
        fields += [""] * (column + 1 - len(fields))
        needs_quotes = self.delimiter in value or fields[column].startswith('"')
        fields[column] = f'"{value}"' if needs_quotes else value
        self._set_raw_fields(row, fields)

    def as_bytes(self, columns: Sequence[int] | None = None) -> bytes:
        """The file in its own encoding. With `columns`, the others are left out."""
        rows = [Row(row.line, row.cells, row.raw) for row in self.records]
        if columns is not None:
            for row in rows:
                fields = self._raw_fields(row)
                self._set_raw_fields(row, [fields[at] for at in columns if at < len(fields)])
        return "".join(row.raw for row in rows).encode(self.encoding)

    def _raw_fields(self, row: Row) -> list[str]:
        """The cells of a row as the file has them, with their quotes and spaces."""
        stop, line = re.escape(self.delimiter), row.raw.rstrip("\r\n") + self.delimiter
        return re.findall(rf'( *"(?:[^"]|"")*"[^{stop}]*|[^{stop}]*){stop}', line)

    def _set_raw_fields(self, row: Row, fields: list[str]) -> None:
        line_ending = row.raw[len(row.raw.rstrip("\r\n")) :]
        row.raw = self.delimiter.join(fields) + line_ending


def heading(text: str) -> str:
    """The text without case, spaces or punctuation, which is how headings are compared."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def read_table(
    path: Path, is_header: Callable[[list[str]], bool], encoding: str | None = None
) -> Table:
    """Read a CSV file, finding its delimiter and its header, which may lie below a title.

    `encoding` is used only if the file is neither UTF-8 nor UTF-16.
    """
    if not path.is_file():
        raise CourseError(f"There is no file {path}.")
    text, encoding = _read_text(path, encoding)
    try:
        tables = [Table(path, _records(text, each), None, each, encoding) for each in ",;\t|"]
    except csv.Error as error:
        raise CourseError(f"{path} cannot be read as CSV: {error}.") from None
    for table in tables:
        headers = [row for row in table.records[:30] if is_header(row.cells)]
        # A title may look like a header too, but it is narrower.
        table.header = max(headers, key=lambda row: sum(map(bool, row.cells)), default=None)
    table = max(tables, key=lambda table: len(table.headings))
    last = table.records[-1] if table.records else Row(0, [], "")
    if last.raw.count('"') % 2 and "\n" in last.raw.strip():
        raise CourseError(f"{path}, line {last.line}: a quotation mark is never closed.")
    return table


def _read_text(path: Path, named_encoding: str | None) -> tuple[str, str]:
    """The file's text, and the encoding that it was read in."""
    data = path.read_bytes()
    if data.startswith(_WORKBOOK_STARTS):
        raise CourseError(f"{path} is a workbook. Save it from the spreadsheet as CSV.")
    for encoding in filter(None, [json.detect_encoding(data), named_encoding]):
        with suppress(UnicodeError):
            return data.decode(encoding), encoding
    tried = f"UTF-8 or {named_encoding}" if named_encoding else "UTF-8"
    raise CourseError(
        f'{path} is not in {tried}. In your spreadsheet, choose Save As, and "CSV UTF-8". '
        "Or name its encoding with --encoding, such as cp1252, gbk or big5."
    )


def _records(text: str, delimiter: str) -> list[Row]:
    lines = list(io.StringIO(text, newline=""))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, start = [], 0
    for cells in reader:
        raw = "".join(lines[start : reader.line_num])
        rows.append(Row(start + 1, list(map(_tidy, cells)), raw))
        start = reader.line_num
    return rows


def _tidy(cell: str) -> str:
    cell = unicodedata.normalize("NFC", re.sub("[\0\ufeff\u200b\x1a]", "", cell)).strip()
    return re.sub(r"""^'(?=[=+\-@\d])|^="(.*)"$""", r"\1", cell)  # Excel's ways to keep text


def read_number(text: str) -> float | None:
    """The number in a text such as 2, 2.5 or 2,5, or else None. 1,000 is ambiguous, so None."""
    text = unicodedata.normalize("NFKC", text).strip()
    if re.fullmatch(r"\+?(\d+\.?\d*([eE][+-]?0?\d)?|\.\d+|\d+,(\d\d?|\d{4,}))", text):
        return float(text.replace(",", "."))
    return None


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """The rows as a CSV file that Excel reads as UTF-8, in which no cell can run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if re.match(r"[\t\r]|\s*[=+\-@＝＋－＠]", cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig", "replace")
