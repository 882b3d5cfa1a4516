"""The one way in which a workbook is written: opened with all that the organiser put in it, and changed."""

import hashlib
import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import openpyxl
from openpyxl.cell import MergedCell

from cardprint.core.errors import CardprintError
from cardprint.night.night import Night
from cardprint.night.workbook import LISTED, NightBook, about_rows
from cardprint.scores.spreadsheets import Cell

SCORES, ABOUT = "Scores", "Night"
UNIX = 3
WHEN_SAVED = re.compile(rb"\d{4}-\d\d-\d\dT[\d:.]+Z")


class Draft:
    """`scores` and `about` are the two sheets that every night has."""

    def __init__(self, before: NightBook | None) -> None:
        self.keeps_looks = bool(before and before.path.suffix.lower() in (".xlsx", ".xlsm"))
        if before and self.keeps_looks:
            self.book = _loaded(before)
            # Saving drops a formula's result, so a formula that we have to read is replaced by it.
            self.type_in(place for place in before.cells_read() if self._cell(*place).data_type == "f")
        else:
            self.book = openpyxl.Workbook()
            self.book.remove(self.book.active)
            for title, rows in before.sheets.items() if before else [(SCORES, [])]:
                sheet = self.book.create_sheet(title or SCORES)
                self.type_in((sheet.title, cell) for row in rows for cell in row.filled)
        self.scores = self.book[before.sheet or SCORES if before else SCORES]
        self.about = self.book[before.about] if before and before.about else self.book.create_sheet(ABOUT)

    def type_in(self, cells: Iterable[tuple[str, Cell]]) -> None:
        """Each cell comes with the title of its sheet."""
        for title, cell in cells:
            is_number = re.fullmatch(r"0|-?[1-9][0-9]{0,8}", cell.text)
            write(self._cell(title, cell), int(cell.text) if is_number else cell.text)

    def _cell(self, title: str, cell: Cell) -> Any:
        return self.book[title].cell(cell.row, cell.column + 1)

    def agree(self, night: Night) -> None:
        """Bring the sheet about the night up to date. Each line keeps its row, and so any note beside it."""
        rows = defaultdict(list)
        for (label,) in self.about.iter_rows(max_col=1):
            rows[label.value].append(label.row)
        for line in about_rows(night):
            end = self.about.max_row + (self.about["A1"].value is not None)
            row = rows[line[0]].pop(0) if rows[line[0]] else end
            for column, value in enumerate(line, 1):
                write(self.about.cell(row, column), value)
        for row in sorted((row for label in LISTED for row in rows[label]), reverse=True):
            self.about.delete_rows(row)

    def to_bytes(self) -> bytes:
        """The same night gives the same bytes, with a seal that any other program's saving breaks."""
        self.book.save(saved := io.BytesIO())
        with zipfile.ZipFile(saved) as parts, zipfile.ZipFile(file := io.BytesIO(), "w") as sealed:
            for name in parts.namelist():
                part = parts.read(name)
                part = WHEN_SAVED.sub(b"2000-01-01T00:00:00Z", part) if name == "docProps/core.xml" else part
                entry = zipfile.ZipInfo(name)
                # Windows would otherwise name itself here.
                entry.create_system = UNIX
                sealed.writestr(entry, part, zipfile.ZIP_DEFLATED)
            sealed.comment = _seal(sealed)
        return file.getvalue()


def is_as_written(data: bytes) -> bool:
    """Whether nothing but cardprint has saved the workbook since cardprint last did."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as parts:
            return parts.comment == _seal(parts)
    except zipfile.BadZipFile:
        return False


def _seal(parts: zipfile.ZipFile) -> bytes:
    return hashlib.sha256(repr([part.CRC for part in parts.infolist()]).encode()).hexdigest().encode()


def write(cell: Any, value: int | str) -> None:
    """Text stays text, even if it looks like a formula."""
    if isinstance(cell, MergedCell):
        raise CardprintError(
            f"Cell {cell.coordinate} of the sheet {cell.parent.title} is merged with another, so nothing was "
            "changed. Unmerge it, and try again."
        )
    cell.value = value if isinstance(value, int) else re.sub(r"[\x00-\x1f]", "", value) or None
    if isinstance(cell.value, str):
        cell.data_type = "s"


def _loaded(before: NightBook) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return openpyxl.load_workbook(io.BytesIO(before.data), rich_text=True)
    except (zipfile.BadZipFile, OSError, KeyError, ValueError, TypeError, AttributeError):
        raise CardprintError(f"{before.path} can be read, but not changed. Save it again as xlsx.") from None
