"""Filling in a night's workbook as a scorekeeper would."""

from itertools import groupby
from pathlib import Path

import openpyxl
from openpyxl.formula.translate import Translator

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu"]


def seated(cardprint, words, names):
    """The workbook that a tournament command wrote."""
    result = cardprint(f"tournament {words} --seed a", *(["--names", ",".join(names)] if names else []))
    assert result.status == 0, result.err
    return Path(next(line for line in result.out.splitlines() if line.endswith(".xlsx")))


def tables_of(sheet):
    rows = (row for row in sheet.iter_rows(min_row=2) if row[1].value != "bye")
    return {key: list(own) for key, own in groupby(rows, lambda row: (row[0].value, row[1].value))}


def players_of(path):
    tables = tables_of(openpyxl.load_workbook(path).worksheets[0])
    return {key: [row[2].value for row in rows] for key, rows in tables.items()}


def fill(path, scores):
    """`scores` has, for a round and table, each seat's cells."""
    book = openpyxl.load_workbook(path)
    tables = tables_of(book.worksheets[0])
    for key, seats in scores.items():
        for row, own in zip(tables[key], seats, strict=True):
            for cell, value in zip(row[3:], own, strict=False):
                cell.value = value
    book.save(path)


def sort_by_name(path):
    """As a spreadsheet program does it: a formula goes with its row, and points as far off as before."""
    book = openpyxl.load_workbook(path)
    sheet = book.worksheets[0]
    rows = [[(cell.value, cell.coordinate) for cell in row] for row in sheet.iter_rows(min_row=2)]
    for cells, row in zip(
        sheet.iter_rows(min_row=2), sorted(rows, key=lambda row: str(row[2][0])), strict=True
    ):
        for cell, (value, was) in zip(cells, row, strict=True):
            cell.value = (
                Translator(value, was).translate_formula(cell.coordinate) if str(value)[0] == "=" else value
            )
    book.save(path)


def points(cardprint, game, path, *more):
    return {
        line["player"]: line["points"] for line in cardprint(f"standings {game} --json", path, *more).objects
    }
