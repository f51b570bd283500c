"""CSV files as spreadsheets really save them, and as spreadsheets safely open them."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardlib_tools.files import CourseError
from cardlib_tools.grading.downloads.archives import guess_encoding
from cardlib_tools.grading.notes import Note, note

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


@dataclass
class Row:
    line: int
    cells: list[str]
    raw: str  # exactly as it is in the file

    def get(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def is_remark(self) -> bool:
        """Brightspace starts its rows with # too, but it ends them with another."""
        return self.get(0).startswith(("#", "```", "sep=")) and self.cells[1:][-1:] != ["#"]


@dataclass
class Table:
    path: Path
    records: list[Row]  # all of them, empty ones and titles too
    header: Row | None
    delimiter: str
    encoding: str
    mark: bytes
    notes: list[Note] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(row.raw for row in self.records)

    @property
    def headings(self) -> list[str]:
        return self.header.cells if self.header else []

    @property
    def rows(self) -> list[Row]:
        """The rows below the header that hold something."""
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
        """One comma too many moves every later cell of its row into the wrong column."""
        width = max(place for place, title in enumerate(self.headings, start=1) if title)
        for row in self.rows:
            if any(row.cells[width:]):
                raise CourseError(
                    f"{self.path}, line {row.line}: too many cells. Put quotes round a cell that "
                    f"has a {self.delimiter!r}, and give each column a heading."
                )

    def put(self, row: Row, column: int, value: str) -> None:
        """Change one cell, and not a byte besides."""
        body = row.raw.rstrip("\r\n")
        stop = re.escape(self.delimiter)
        fields = re.findall(
            rf'( *"(?:[^"]|"")*"[^{stop}]*|[^{stop}]*){stop}', body + self.delimiter
        )
        fields += [""] * (column + 1 - len(fields))
        quoted = self.delimiter in value or fields[column].startswith('"')
        fields[column] = f'"{value}"' if quoted else value
        row.raw = self.delimiter.join(fields) + row.raw[len(body) :]

    def as_bytes(self) -> bytes:
        return self.mark + self.text.encode(self.encoding)


def heading(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def read_table(
    path: Path, is_header: Callable[[list[str]], bool], named: str | None = None
) -> Table:
    """Find the delimiter and the header, which may lie below a title.

    `named` is the encoding of a file that is not Unicode.
    """
    if not path.is_file():
        raise CourseError(f"There is no file {path}.")
    data = path.read_bytes()
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise CourseError(f"{path} is a workbook. Save it from the spreadsheet as CSV.")
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    encoding = _MARKS.get(mark) or guess_encoding(data, western="cp1252")
    if not mark and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    is_unicode = encoding in _MARKS.values()
    encoding = encoding if is_unicode else named or encoding
    try:
        text = data[len(mark) :].decode(encoding)
        tables = [Table(path, _records(text, d), None, d, encoding, mark) for d in ",;\t|"]
    except (UnicodeError, csv.Error) as error:
        raise CourseError(f"{path} cannot be read as CSV: {error}.") from None
    for table in tables:
        headers = [row for row in table.records[:30] if is_header(row.cells)]
        # A title may look like a header too, but it is narrower.
        table.header = max(headers, key=lambda row: sum(map(bool, row.cells)), default=None)
    table = max(tables, key=lambda table: len(table.headings))
    last = table.records[-1] if table.records else Row(0, [], "")
    if last.raw.count('"') % 2 and "\n" in last.raw.strip():
        raise CourseError(f"{path}, line {last.line}: a quotation mark is never closed.")
    if not is_unicode and not named:
        cells = (cell for row in [*table.rows, *table.records] for cell in row.cells)
        sample = next((cell for cell in cells if not cell.isascii()), "")
        table.notes.append(note("encoding", path=path, encoding=encoding, sample=sample[:60]))
    return table


def _records(text: str, delimiter: str) -> list[Row]:
    lines = list(io.StringIO(text, newline=""))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, start = [], 0
    for cells in reader:
        rows.append(
            Row(start + 1, list(map(_tidy, cells)), "".join(lines[start : reader.line_num]))
        )
        start = reader.line_num
    return rows


def _tidy(cell: str) -> str:
    cell = unicodedata.normalize("NFC", re.sub("[\0\ufeff\u200b\x1a]", "", cell)).strip()
    return re.sub(r"""^'(?=[=+\-@\d])|^="(.*)"$""", r"\1", cell)  # Excel's ways to keep text


def read_number(text: str) -> float | None:
    """2, 2.5 or 2,5. None for anything else, and for 1,000, which could be either."""
    text = unicodedata.normalize("NFKC", text).strip()
    if re.fullmatch(r"\+?(\d+\.?\d*([eE][+-]?0?\d)?|\.\d+|\d+,(\d\d?|\d{4,}))", text):
        return float(text.replace(",", "."))
    return None


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """With the mark that tells Excel it is UTF-8, and with no cell that runs as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if re.match(r"[\t\r]|\s*[=+\-@＝＋－＠]", cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig", "replace")
