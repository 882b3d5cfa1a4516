"""The workbook's further sheets: what was agreed for the night, and whom the numbers on a chart stand for."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import Any

from cardprint.core.dates import read_date
from cardprint.core.errors import CardprintError, at, quoted
from cardprint.core.options import HouseRules, departures, spell
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import read_number
from cardprint.night.night import DEALS, HANDS, Night
from cardprint.scores.results import OtherGameError
from cardprint.scores.spreadsheets import Cell, Row

MARK = "cardprint night"
FORMAT = 1
NAME_TITLES = ("On the chart", "Name")
log = logging.getLogger("cardprint")


def about_rows(night: Night) -> Iterator[tuple[str | int, ...]]:
    yield MARK, FORMAT
    yield "Game", night.game
    yield "Date", night.date.isoformat() if night.date else ""
    yield "Hands a game", night.hands or ""
    yield "Set deals a round", night.deals
    yield "Seed", night.seed
    yield from (("Rule", option, spell(value)) for option, value in night.rules.items())
    yield from (("Kept", name, table) for name, table in night.keep.items())


def read_about(
    game: TableGame[Any, Any], rules: HouseRules, file: str, sheets: Mapping[str, Sequence[Row]]
) -> Night | None:
    """The night was played by its own rules, so they beat `rules`."""
    title = next((title for title, rows in sheets.items() if rows and rows[0].at(0).text == MARK), None)
    if title is None:
        return None
    night = Night(game.name, game.house_rules({}))
    for row in sheets[title]:
        with at(f"{file}, sheet {quoted(title)}, cell {cell_name(row.at(1))}"):
            night = _with_row(game, night, row.at(0).text, row.at(1).text, row.at(2).text)
    for option, value in departures(game.options, rules).items():
        if night.rules[option] != value:
            log.warning(
                "%s was played with %s=%s, and is read so. Its sheet %s has the rules.",
                *(file, option, spell(night.rules[option]), quoted(title)),
            )
    return night


def game_of(sheets: Mapping[str, Sequence[Row]]) -> str | None:
    rows = (row for rows in sheets.values() if rows and rows[0].at(0).text == MARK for row in rows)
    return next((row.at(1).text for row in rows if row.at(0).text == "Game"), None)


def read_names(sheets: Mapping[str, Sequence[Row]]) -> dict[str, str]:
    rows = (
        row
        for rows in sheets.values()
        if rows and tuple(rows[0].texts[:2]) == NAME_TITLES
        for row in rows[1:]
    )
    return {row.at(0).text: row.at(1).text for row in rows if row.at(0).text and row.at(1).text}


def cell_name(cell: Cell) -> str:
    first, last = divmod(cell.column, 26)
    return f"{ascii_uppercase[first - 1] if first else ''}{ascii_uppercase[last]}{cell.row}"


def _with_row(game: TableGame[Any, Any], night: Night, label: str, value: str, more: str) -> Night:
    match label:
        case "Game" if value != game.name:
            raise OtherGameError(f"this is a night of {quoted(value)}, not of {game.name}.")
        case "Date" if value:
            return replace(night, date=read_date(value, "The date"))
        case "Hands a game" if value:
            return replace(night, hands=_number(value, HANDS))
        case "Set deals a round" if value:
            return replace(night, deals=_number(value, DEALS))
        case "Seed":
            return replace(night, seed=value)
        case "Rule":
            return replace(night, rules=game.house_rules({**night.rules, value: more}))
        case "Kept" if value:
            return replace(night, keep={**night.keep, value: _number(more, range(1, 101))})
    if label == MARK and value != str(FORMAT):
        raise CardprintError("this workbook comes from a newer cardprint. Upgrade, to read it.")
    return night


def _number(text: str, allowed: range) -> int:
    if (number := read_number(text)) is None or number not in allowed:
        raise CardprintError(f"{quoted(text)} is not a whole number from {allowed[0]} to {allowed[-1]}.")
    return number
