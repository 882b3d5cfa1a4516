"""A night's workbook as the scorekeeper left it: what was agreed, who sat where, and what was typed."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any

from cardprint.core.codes import read_code, without_label
from cardprint.core.errors import CardprintError, at, either, placed, quoted, together
from cardprint.core.names import identity
from cardprint.core.options import HouseRules, departures, spell
from cardprint.core.problems import Part, Problem, house_rule
from cardprint.core.reading import read_date
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import read_number
from cardprint.night.night import DEALS, HANDS, Night
from cardprint.scores.scorebook import OtherGameError
from cardprint.scores.spreadsheets import Cell, Row

ROUND, TABLE, PLAYER, HAND, CHECK, SEAT, CODES = "Round", "Table", "Player", "Hand", "Check", "Seat", "Deals"
BYE = "bye"
HAND_TITLE = re.compile(rf"{HAND} ?(\d{{1,3}})\b\W*(.*)", re.IGNORECASE)
MARK = "cardprint night"
FORMAT = 1
NAME_TITLES = ("On the chart", "Name")
log = logging.getLogger("cardprint")


@dataclass(frozen=True)
class Entered:
    """One table in one round. `cells` has a row for each player, hand after hand."""

    number: int
    players: tuple[str, ...]
    cells: tuple[tuple[Cell, ...], ...]
    codes: tuple[str, ...]

    @property
    def texts(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(cell.text for cell in own) for own in self.cells)

    def hands(self, step: int) -> list[list[tuple[Cell, ...]]]:
        """The cells by hand and then by player, who has `step` of them for each."""
        return [[own[at : at + step] for own in self.cells] for at in range(0, len(self.cells[0]), step)]


@dataclass(frozen=True)
class Workbook:
    place: str  # the file and its sheet of scores
    night: Night
    rounds: Mapping[int, Sequence[Entered]]
    is_bare: bool  # it has lost the sheet that says what was agreed, as a CSV copy has
    sheet: str
    heading: Row

    @property
    def begun(self) -> list[int]:
        return [round_ for round_, own in self.rounds.items() if any(any(map(any, t.texts)) for t in own)]

    def present(self, round_: int) -> list[str]:
        playing = (name for table in self.rounds[round_] for name in table.players)
        return [*playing, *self.night.byes.get(round_, ())]


def read_workbook(
    game: TableGame[Any, Any], rules: HouseRules, file: str, sheets: Mapping[str, Sequence[Row]]
) -> Workbook | None:
    """The night, with its seating checked but not its scores. None if no sheet has a night's headings."""
    for title, rows in sheets.items():
        for start, heading in enumerate(rows):
            titles = {cell.text.casefold(): cell.column for cell in heading.filled}
            if {ROUND.lower(), TABLE.lower(), PLAYER.lower()} <= titles.keys() and any(
                map(HAND_TITLE.fullmatch, titles)
            ):
                agreed = read_about(game, rules, file, sheets)
                place = f"{file}, sheet {quoted(title)}" if title else file
                sheet = _Sheet(agreed or Night(game, rules), place, titles, read_names(sheets))
                night, rounds = sheet.read([row for row in rows[start + 1 :] if row.cells != heading.cells])
                return Workbook(place, night, rounds, not agreed, title, heading)
    return None


def name_cells(
    workbook: Workbook, sheets: Mapping[str, Sequence[Row]], new: Mapping[str, str]
) -> dict[str, list[Cell]]:
    """By sheet, the cells to write so that players get `new` names. A chart's numbers stay where they are."""
    player = next(cell.column for cell in workbook.heading.filled if cell.text.casefold() == PLAYER.lower())
    written, numbers = {}, set[str]()
    for title, rows in sheets.items():
        if _holds_names(rows):
            numbers |= {row.at(0).text for row in rows[1:]}
            written[title] = [row.at(1)._replace(text=row.at(1).text or row.at(0).text) for row in rows[1:]]
    for title, rows in sheets.items():
        if title == workbook.sheet:
            cells = [row.at(player) for row in rows if row.number > workbook.heading.number]
        else:
            cells = [row.at(1) for row in rows if rows[0].at(0).text == MARK and row.at(0).text == "Kept"]
        written[title] = [*written.get(title, ()), *(cell for cell in cells if cell.text not in numbers)]
    return {
        title: [cell._replace(text=new[cell.text]) for cell in cells if cell.text in new]
        for title, cells in written.items()
    }


class _Sheet:
    def __init__(self, night: Night, place: str, titles: Mapping[str, int], names: Mapping[str, str]) -> None:
        self.game, self.night, self.place, self.titles, self.names = night.game, night, place, titles, names
        self.score_columns = list(self._score_columns())
        self.faults: list[CardprintError] = []

    def read(self, rows: Sequence[Row]) -> tuple[Night, dict[int, list[Entered]]]:
        tables: dict[tuple[int, int], list[Row]] = {}
        byes: dict[int, tuple[str, ...]] = {}
        first_rows: dict[tuple[int, str], int] = {}
        for row in rows:
            name, typed = self._name(row), [cell for cell in self._scores(row) if cell.text]
            round_, table = (self._at(row, title) for title in (ROUND, TABLE))
            if not name:
                if typed:
                    self._refuse(self._at(row, PLAYER), "this row has scores, but no name.")
            elif not (number := self._number(round_, name, "round")):
                continue
            elif (first := first_rows.setdefault((number, identity(name)), row.number)) != row.number:
                self._refuse(self._at(row, PLAYER), f"{name} is in round {number} already, on row {first}.")
            elif table.text.casefold() == BYE:
                byes[number] = (*byes.get(number, ()), name)
                if typed:
                    self._refuse(typed[0], f"{name} has a bye, so can have no score. Clear the cell.")
            elif at_table := self._number(table, name, "table"):
                tables.setdefault((number, at_table), []).append(row)
        rounds: dict[int, list[Entered]] = {}
        for (number, at_table), own in [] if self.faults else sorted(tables.items()):
            rounds.setdefault(number, []).append(self._table(at_table, own))
        if self.faults:
            raise together(self.faults)
        keep = {self.names.get(name, name): table for name, table in self.night.keep.items()}
        return replace(self.night, byes=byes, keep=keep), rounds

    def _table(self, number: int, rows: list[Row]) -> Entered:
        # Sorting the sheet by name must not change who was whose partner.
        seats = {row.number: read_number(self._at(row, SEAT).text) or 0 for row in rows}
        if all(seats.values()):
            rows = sorted(rows, key=lambda row: seats[row.number])
        players = tuple(map(self._name, rows))
        if len(rows) not in (sizes := self.game.table_sizes(self.night.rules)):
            allowed = either(sizes) if len(sizes) < 4 else f"{sizes[0]} to {sizes[-1]}"
            fault = f"table {number} has {len(rows)} ({', '.join(players)}), but a table is for {allowed}."
            self._refuse(self._at(rows[0], TABLE), fault)
        return Entered(number, players, tuple(map(self._scores, rows)), self._codes(rows))

    def _codes(self, rows: Sequence[Row]) -> tuple[str, ...]:
        cell = next((cell for row in rows if (cell := self._at(row, CODES)).text), None)
        if cell is None:
            return ()
        try:
            codes = [read_code(code) for code in without_label(cell.text).split()]
        except CardprintError as error:
            self._refuse(cell, error.problem)
            return ()
        # A table that gained or lost a player can't have played the deals that were set for it.
        due = (self.game.code(code.recipe, code.number, self.night.rules, len(rows)) for code in codes)
        return tuple(map(str, codes)) if codes == list(due) else ()

    def _score_columns(self) -> Iterator[int]:
        """The columns for scores, hand by hand, and within a hand as the scorecard has them."""
        matches = ((HAND_TITLE.fullmatch(title), column) for title, column in self.titles.items())
        found = {(int(match[1]), match[2]): column for match, column in matches if match}
        card = self.night.card
        if not card.mark and (part := next((p for _, p in found if card.titles_a_mark(p)), None)):
            advice = ". If you play without it, delete them."
            needs = Problem(f"the columns for {quoted(part)} need ", house_rule(card.mark_rule), advice)
            raise placed(self.place, CardprintError(needs))
        for hand in range(1, max(hand for hand, _ in found) + 1):
            for part in self.night.columns:
                if (hand, part.casefold()) not in found:
                    title = quoted(f"{HAND} {hand} {part}".strip())
                    fault = f"no column is headed {title}. Put it back, if this is a {self.game.name} night."
                    raise placed(self.place, CardprintError(fault))
                yield found[hand, part.casefold()]

    def _at(self, row: Row, title: str) -> Cell:
        return row.at(self.titles.get(title.casefold(), -1))

    def _name(self, row: Row) -> str:
        text = self._at(row, PLAYER).text
        return self.names.get(text, text)

    def _scores(self, row: Row) -> tuple[Cell, ...]:
        return tuple(map(row.at, self.score_columns))

    def _number(self, cell: Cell, name: str, what: str) -> int:
        if (number := read_number(cell.text) or 0) < 1:
            typed = f"{quoted(cell.text)} is not" if cell.text else "the cell is blank, and should be"
            self._refuse(cell, f"for {name}, {typed} the number of a {what}.")
        return max(number, 0)

    def _refuse(self, cell: Cell, fault: Part) -> None:
        self.faults.append(placed(f"{self.place}, cell {cell_name(cell)}", CardprintError(fault)))


def about_rows(night: Night) -> Iterator[tuple[str | int, ...]]:
    yield MARK, FORMAT
    yield "Game", night.game.name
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
    night = Night(game, game.house_rules({}))
    for row in sheets[title]:
        with at(f"{file}, sheet {quoted(title)}, cell {cell_name(row.at(1))}"):
            night = _with_row(night, row.at(0).text, row.at(1).text, row.at(2).text)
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
    rows = (row for rows in sheets.values() if _holds_names(rows) for row in rows[1:])
    return {row.at(0).text: row.at(1).text for row in rows if row.at(0).text and row.at(1).text}


def _holds_names(rows: Sequence[Row]) -> bool:
    return bool(rows) and tuple(rows[0].texts[:2]) == NAME_TITLES


def cell_name(cell: Cell) -> str:
    first, last = divmod(cell.column, 26)
    return f"{ascii_uppercase[first - 1] if first else ''}{ascii_uppercase[last]}{cell.row}"


def _with_row(night: Night, label: str, value: str, more: str) -> Night:
    match label:
        case "Game" if value != night.game.name:
            raise OtherGameError(f"this is a night of {quoted(value)}, not of {night.game.name}.")
        case "Date" if value:
            return replace(night, date=read_date(value, "The date"))
        case "Hands a game" if value:
            return replace(night, hands=_number(value, HANDS))
        case "Set deals a round" if value:
            return replace(night, deals=_number(value, DEALS))
        case "Seed":
            return replace(night, seed=value)
        case "Rule":
            return replace(night, rules=night.game.house_rules({**night.rules, value: more}))
        case "Kept" if value:
            return replace(night, keep={**night.keep, value: _number(more, range(1, 101))})
    if label == MARK and value != str(FORMAT):
        raise CardprintError("this workbook comes from a newer cardprint. Upgrade, to read it.")
    return night


def _number(text: str, allowed: range) -> int:
    if (number := read_number(text)) is None or number not in allowed:
        raise CardprintError(f"{quoted(text)} is not a whole number from {allowed[0]} to {allowed[-1]}.")
    return number
