"""Reading a worksheet from CSV, TSV or a workbook, and writing one as CSV."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from cardprint.core.errors import CardprintError, together
from cardprint.core.names import tidy
from cardprint.core.reading import MEGABYTE, decode, name_of, read_bytes
from cardprint.core.work import Progress, each

MOST_MEGABYTES, MOST_UNPACKED_MEGABYTES = 2, 20
SCORE_FILES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
WORKBOOK_SIGNS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A workbook is read as one rectangle, so a filled cell this far out would take all the memory there is.
FAR_CELL = re.compile(rb'<c r="(?:[A-Z]{3}\d+|[A-Z]+\d{6,})"[^>]*(?<!/)>')
FORMULA_SIGNS = ("=", "+", "-", "@")
# Such as #REF!, #N/A, #WERT! and Err:502.
ERROR = re.compile(r"#[¡¿]?[^\W\d][\w/ ]*[!?]|#N[/.]?[A-Z]|#{3,}|Err:\d+")
# Calamine gives errors, and formulas with no result, as empty cells. These changes turn them into text.
AS_TEXT = (
    (re.compile(rb"""(<(?:\w+:)?c\s[^<>]*\bt=)["']e["']"""), rb'\1"str"'),
    (
        re.compile(rb'(<c r="\w+")(?: s="\d+")?(?: t="n")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'),
        rb'\1 t="str"><v>=\2</v></c>',
    ),
)
ODS_ERROR = re.compile(rb'<table:table-cell\s[^<>]*value-type="error"[^<>]*(?<!/)>')
ODS_VALUE = re.compile(rb'\s(?:office|calcext):[\w-]*value[\w-]*="[^"]*"')
Found = TypeVar("Found")


class Cell(NamedTuple):
    row: int
    column: int
    text: str

    @property
    def is_broken(self) -> bool:
        return bool(ERROR.fullmatch(self.text))


@dataclass
class Row:
    """A row's number as the spreadsheet shows it, and its cells as tidy text."""

    number: int
    cells: list[str]

    def at(self, column: int) -> Cell:
        return Cell(self.number, column, self.cells[column] if 0 <= column < len(self.cells) else "")

    @cached_property
    def filled(self) -> list[Cell]:
        return [Cell(self.number, column, text) for column, text in enumerate(self.cells) if text]

    @cached_property
    def texts(self) -> list[str]:
        return [text for text in self.cells if text]


def read_each(
    read: Callable[[Path], Iterable[Found]], paths: Iterable[Path], progress: Progress | None
) -> list[Found]:
    """All that the files hold. All faults in all files are reported together."""
    found: list[Found] = []
    faults: list[CardprintError] = []

    def attempt(path: Path) -> None:
        try:
            found.extend(read(path))
        except CardprintError as error:
            faults.append(error)

    each(attempt, list(paths), "Reading", 1, progress)
    if faults:
        raise together(faults)
    return found


def read_worksheets(path: Path, encoding: str | None) -> dict[str, list[Row]]:
    return worksheets_in(read_bytes(path, MOST_MEGABYTES), name_of(path), encoding)


def worksheets_in(data: bytes, name: str, encoding: str | None = None) -> dict[str, list[Row]]:
    """The rows that aren't empty, by the name of each sheet of the file."""
    is_workbook = data.startswith(WORKBOOK_SIGNS)
    sheets = _workbook(data, name) if is_workbook else {"": _delimited(decode(data, name, encoding))}
    rows = {
        title: (Row(number, list(map(_text, cells))) for number, cells in enumerate(sheet, 1))
        for title, sheet in sheets.items()
    }
    return {title: [row for row in sheet if any(row.cells)] for title, sheet in rows.items()}


def write_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV with a byte-order mark for Excel, and an apostrophe before text that would run as a formula."""
    out = io.StringIO()
    for row in rows:
        csv.writer(out).writerow(
            f"'{c}" if isinstance(c, str) and c.startswith(FORMULA_SIGNS) else c for c in row
        )
    return out.getvalue().encode("utf-8-sig")


def _text(cell: object) -> str:
    text = tidy(
        str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).replace("\u200b", "")
    )
    return text[1:] if re.match(r"'[-=+@\d]", text) else text


def _delimited(text: str) -> list[list[object]]:
    def split(delimiter: str) -> list[list[object]]:
        try:
            return [
                list(row) for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
            ]
        except csv.Error:
            return []

    def rows_alike(rows: list[list[object]]) -> int:
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    return max(map(split, "\t;,|"), key=rows_alike)


def _workbook(data: bytes, name: str) -> dict[str, list[list[object]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            archive = zipfile.ZipFile(io.BytesIO(data))
            _refuse_if_huge(archive, name)
            data = _with_errors_as_text(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = (book.get_sheet_by_name(sheet, load_merged_cells=False) for sheet in book.sheet_names)
        return {sheet.name: [[*row] for row in sheet.to_python(skip_empty_area=False)] for sheet in sheets}
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise CardprintError(
            f"{name} is damaged, locked or not a spreadsheet. Save it again as xlsx or CSV."
        ) from None


def _with_errors_as_text(archive: zipfile.ZipFile) -> bytes:
    def as_string(tag: re.Match[bytes]) -> bytes:
        return ODS_VALUE.sub(b"", tag[0])[:-1] + b' office:value-type="string">'

    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as copy:
        for part in dict.fromkeys(archive.namelist()):
            content = archive.read(part)
            if part == "content.xml":
                content = ODS_ERROR.sub(as_string, content)
            elif "worksheets/" in part and part.endswith(".xml"):
                for pattern, text in AS_TEXT:
                    content = pattern.sub(text, content)
            copy.writestr(part, content)
    return out.getvalue()


def _refuse_if_huge(archive: zipfile.ZipFile, name: str) -> None:
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
        raise CardprintError(f"{name} unpacks to over {MOST_UNPACKED_MEGABYTES} MB. Is it the right file?")
    if any(FAR_CELL.search(archive.read(part)) for part in archive.namelist() if "worksheets/" in part):
        raise CardprintError(f"{name} has a filled cell very far from its top left corner. Clear that cell.")
