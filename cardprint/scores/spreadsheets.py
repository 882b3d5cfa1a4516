"""Reading a worksheet from CSV, TSV or a workbook, and writing one as CSV."""

import csv
import io
import re
import sys
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from math import prod
from pathlib import Path
from typing import NamedTuple, TypeVar

from cardprint.core.errors import CardprintError, together
from cardprint.core.names import tidy
from cardprint.core.reading import MEGABYTE, decode, name_of, read_bytes
from cardprint.core.work import Progress, each

MOST_MEGABYTES, MOST_UNPACKED_MEGABYTES = 2, 20
SCORE_FILES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
WORKBOOK_SIGNS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Calamine holds a sheet as one rectangle, at 32 bytes a cell, however few of them are filled.
MOST_CELLS = 2_000_000
XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,7})["'][^<>]*(?<!/)><[^/]""")
ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(\s[^<>]*|/|)>")
FORMULA_SIGNS = ("=", "+", "-", "@")
# Such as #REF!, #N/A, #WERT! and Err:502.
ERROR = re.compile(r"#[¡¿]?[^\W\d][\w/ ]*[!?]|#N[/.]?[A-Z]|#{3,}|Err:\d+")
# Calamine gives a formula that was never worked out as an empty cell, which would pass for an absence.
BARE_FORMULA = re.compile(rb'(<c r="\w+")(?: s="\d+")?(?: t="n")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')
SCIENTIFIC = re.compile(r"[-+]?\d(?:[.,]\d+E[-+]?|E[-+])\d\d?", re.IGNORECASE)
# Where Excel splits at semicolons, a file with commas opens as one column, and is filled in beside that.
ONE_COLUMN = re.compile(r'"?(Round|Player|Team|Name),[^;\n]+,[^;\n]+;+\r?\n')
Found = TypeVar("Found")
Place = tuple[int, int]


class Cell(NamedTuple):
    row: int
    column: int
    text: str


NOTHING = Cell(0, 0, "")


def is_error(text: str) -> bool:
    return text.startswith(("#", "Err")) and bool(ERROR.fullmatch(text))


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
    if data.startswith(WORKBOOK_SIGNS):
        return _workbook(data, name)
    rows = _rows(_delimited(decode(data, name, encoding)))
    _refuse_far_cells([[(row.number, row.filled[-1].column + 1) for row in rows]], name)
    return {"": rows}


def list_separator() -> str:
    """What Excel splits a CSV file at on this computer."""
    if sys.platform == "win32":
        import winreg

        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as key:
            return ";" if winreg.QueryValueEx(key, "sList")[0] == ";" else ","
    return ","


def write_csv(rows: Iterable[Iterable[object]], delimiter: str = ",") -> bytes:
    """CSV with a byte-order mark for Excel, and an apostrophe before text that would run as a formula."""
    out = io.StringIO()
    for row in rows:
        csv.writer(out, delimiter=delimiter).writerow(
            f"'{c}" if isinstance(c, str) and c.startswith(FORMULA_SIGNS) else c for c in row
        )
    return out.getvalue().encode("utf-8-sig")


def _rows(sheet: Iterable[Sequence[object]]) -> list[Row]:
    rows = (
        Row(number, ["" if cell == "" else _text(cell) for cell in cells])
        for number, cells in enumerate(sheet, 1)
        if cells.count("") < len(cells)
    )
    return [row for row in rows if any(row.cells)]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    # An error has its sign, such as #REF!, as its value.
    return _tidied(str(getattr(cell, "value", cell)))


@lru_cache(maxsize=4096)
def _tidied(typed: str) -> str:
    text = tidy(typed.replace("\u200b", ""))
    if SCIENTIFIC.fullmatch(text):
        return _text(float(text.replace(",", ".")))
    return text[1:] if re.match(r"'[-=+@\d]", text) else text


def _delimited(text: str) -> Iterator[list[str]]:
    def split(delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)

    def rows_alike(delimiter: str) -> int:
        try:
            return max(Counter(len(row) for row in split(delimiter) if len(row) > 1).values(), default=0)
        except csv.Error:
            return -1

    alike = {delimiter: rows_alike(delimiter) for delimiter in "\t;,|"}
    if ONE_COLUMN.match(text) and alike[";"] > 0:
        return ([*next(csv.reader(["".join(row[:1]).rstrip(",")])), *row[1:]] for row in split(";"))
    best = max(alike, key=alike.__getitem__)
    return split(best) if alike[best] >= 0 else iter(())


def _workbook(data: bytes, name: str) -> dict[str, list[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            data = _checked(zipfile.ZipFile(io.BytesIO(data)), name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {}
        for title in book.sheet_names:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            _refuse_far_cells([[(last_row + 1, last_column + 1)]], name)
            sheets[title] = _rows(sheet.to_python(skip_empty_area=False, preserve_errors=True))
        return sheets
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise CardprintError(
            f"{name} is damaged, locked or not a spreadsheet. Save it again as xlsx or CSV."
        ) from None


def _checked(archive: zipfile.ZipFile, name: str) -> bytes:
    """The workbook with its bare formulas as text, if it is small enough to load."""
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
        raise CardprintError(f"{name} unpacks to over {MOST_UNPACKED_MEGABYTES} MB. Is it the right file?")
    parts = {part: archive.read(part) for part in archive.namelist()}
    sheets = _filled_in_ods(parts.get("content.xml", b""))
    for part in [part for part in parts if "worksheets/" in part]:
        parts[part] = BARE_FORMULA.sub(rb'\1 t="str"><v>=\2</v></c>', parts[part])
        sheets.append([(int(row), _column(letters)) for letters, row in XLSX_CELL.findall(parts[part])])
    _refuse_far_cells(sheets, name)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as copy:
        for part, content in parts.items():
            copy.writestr(part, content)
    return out.getvalue()


def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _filled_in_ods(content: bytes) -> list[list[Place]]:
    """An ods file has no addresses: its rows and cells are counted, with their repeats."""
    sheets: list[list[Place]] = [[]]
    row = column = 0
    for kind, attributes in ODS_TAG.findall(content):
        repeats = re.search(rb"-repeated=.(\d{1,12})", attributes)
        count = int(repeats[1]) if repeats else 1
        if kind == b"-cell":
            column += count
            if b"value" in attributes or b"formula" in attributes:
                sheets[-1].append((row, column))
        elif kind == b"-row":
            row, column = row + count, 0
        else:
            row = 0
            sheets.append([])
    return sheets


def _refuse_far_cells(sheets: list[list[Place]], name: str) -> None:
    if sum(prod(map(max, zip(*places, strict=True))) for places in sheets) > MOST_CELLS:
        row, column = max(chain(*sheets), key=prod)
        raise CardprintError(
            f"{name} has a filled cell very far from its top left corner, "
            f"in row {row:,} and column {column:,}. Clear that cell."
        )
