"""Reading a worksheet from CSV, TSV or a workbook, and writing one as CSV."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cardprint.club.names import tidy
from cardprint.core.errors import CardprintError
from cardprint.core.reading import MEGABYTE, decode, name_of, read_bytes

MOST_MEGABYTES, MOST_UNPACKED_MEGABYTES = 2, 20
WORKBOOK_SIGNS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A workbook is read as one rectangle, so a filled cell this far out would take all the memory there is.
FAR_CELL = re.compile(rb'<c r="(?:[A-Z]{3}\d+|[A-Z]+\d{6,})"[^>]*(?<!/)>')
FORMULA_SIGNS = ("=", "+", "-", "@")


class Row(NamedTuple):
    """Its number as the spreadsheet shows it, and its cells as tidy text."""

    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_worksheets(path: Path, encoding: str | None) -> list[list[Row]]:
    """The rows that aren't empty, for each sheet of the file."""
    data, name = read_bytes(path, MOST_MEGABYTES), name_of(path)
    sheets = (
        _workbook(data, name)
        if data.startswith(WORKBOOK_SIGNS)
        else [_delimited(decode(data, name, encoding))]
    )
    worksheets = (
        [Row(number, list(map(_text, cells))) for number, cells in enumerate(sheet, 1)] for sheet in sheets
    )
    return [[row for row in worksheet if any(row.cells)] for worksheet in worksheets]


def write_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte-order mark for Excel, and an apostrophe before text that would run as a formula."""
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


def _workbook(data: bytes, name: str) -> list[list[list[object]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            _refuse_if_huge(zipfile.ZipFile(io.BytesIO(data)), name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = (
            book.get_sheet_by_name(sheet).to_python(skip_empty_area=False) for sheet in book.sheet_names
        )
        return [[list(row) for row in sheet] for sheet in sheets]
    except (CalamineError, zipfile.BadZipFile, zlib.error):
        raise CardprintError(
            f"{name} is damaged, locked or not a spreadsheet. Save it again as xlsx or CSV."
        ) from None


def _refuse_if_huge(archive: zipfile.ZipFile, name: str) -> None:
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
        raise CardprintError(f"{name} unpacks to over {MOST_UNPACKED_MEGABYTES} MB. Is it the right file?")
    if any(FAR_CELL.search(archive.read(part)) for part in archive.namelist() if "worksheets/" in part):
        raise CardprintError(f"{name} has a filled cell very far from its top left corner. Clear that cell.")
