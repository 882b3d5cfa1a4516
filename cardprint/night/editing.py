"""Changing cells of a workbook, and leaving the rest as the scorekeeper has it."""

import io
import os
import warnings
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from cardprint.core.errors import CardprintError
from cardprint.scores.spreadsheets import Cell


def require_closed(path: Path) -> None:
    """A spreadsheet program that has the file open would save over what is written now."""
    if path.suffix.lower() != ".xlsx":
        raise CardprintError(f"{path.name} can be read here, but not changed. Save it as xlsx, and use that.")
    for program, lock in (("LibreOffice", f".~lock.{path.name}#"), ("Excel", f"~${path.name}")):
        if os.path.lexists(path.with_name(lock)):
            raise CardprintError(
                f"{path.name} is open in {program}, so nothing was changed. Close it there, and try again. "
                f"If it is not open, delete the hidden file {lock} beside it."
            )
    if not os.access(path, os.W_OK):
        raise CardprintError(f"{path.name} is read-only, so nothing was changed. Allow changes to it first.")


def with_cells(
    data: bytes, name: str, changes: Mapping[str, Iterable[Cell]], results: Mapping[str, Iterable[Cell]]
) -> bytes:
    """Both are by sheet. Saving loses what formulas came to, so those among `results` give way to that."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), rich_text=True)
        for by_sheet in (results, changes):
            for title, cells in by_sheet.items():
                for row, column, text in cells:
                    cell = book[title].cell(row, column + 1)
                    if by_sheet is changes or cell.data_type == "f":
                        is_number = text.removeprefix("-").isdecimal() and str(int(text)) == text
                        cell.value = int(text) if is_number else text or None
                        cell.data_type = "s" if text and not is_number else "n"
    except (zipfile.BadZipFile, OSError, KeyError, ValueError, TypeError, AttributeError):
        raise CardprintError(
            f"{name} can't be changed here. Undo any merged cells in it, and save it again as xlsx."
        ) from None
    book.save(file := io.BytesIO())
    return file.getvalue()
