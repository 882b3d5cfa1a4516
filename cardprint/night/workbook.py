"""A night's workbook as the scorekeeper left it: what was agreed, who sat where, and what was typed."""

import logging
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from cardprint.core.codes import read_code, without_label
from cardprint.core.errors import CardprintError, at, either, placed, quoted, together
from cardprint.core.names import identity
from cardprint.core.options import HouseRules, departures, spell
from cardprint.core.problems import Part, Problem, Setting, house_rule
from cardprint.core.reading import name_of, read_bytes, read_date
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import read_number
from cardprint.night.night import DEALS, HANDS, Night, digest, table_game
from cardprint.page.style import Style
from cardprint.scores.questions import Choice, QuestionError
from cardprint.scores.scorebook import OtherNightError
from cardprint.scores.spreadsheets import MOST_MEGABYTES, Cell, Row, worksheets_in

WORKBOOK = "-scores.xlsx"
TITLES = ROUND, TABLE, PLAYER, CHECK, SEAT, CODES = "Round", "Table", "Player", "Check", "Seat", "Deals"
HAND, BYE = "Hand", "bye"
HAND_TITLE = re.compile(rf"{HAND} ?(\d{{1,3}})\b\W*(.*)", re.IGNORECASE)
MARK = "cardprint night"
FORMAT = 1
# The rows of the sheet about the night.
LABELS = (
    MARK,
    "Game",
    "Date",
    "Hands a game",
    "Set deals a round",
    "Seed",
    "Rule",
    "Kept",
    "Printed",
    "Was called",
)
MOST_VERSIONS = 2500  # as many as fit in a cell
NAME_TITLES = ("On the chart", "Name")
Sheets = Mapping[str, Sequence[Row]]
log = logging.getLogger("cardprint")


@dataclass(frozen=True)
class Entered:
    """One table in one round. `cells` has a row for each player, hand after hand."""

    round: int
    number: int
    players: tuple[str, ...]
    cells: tuple[tuple[Cell, ...], ...]
    codes: tuple[str, ...]

    @property
    def name(self) -> str:
        return _table_name(self.round, self.number)

    @property
    def texts(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(cell.text for cell in own) for own in self.cells)

    @property
    def has_scores(self) -> bool:
        return any(map(any, self.texts))

    def hands(self, step: int) -> list[list[tuple[Cell, ...]]]:
        """The cells by hand and then by player, who has `step` of them for each."""
        return [[own[at : at + step] for own in self.cells] for at in range(0, len(self.cells[0]), step)]


class Workbook:
    """A night with its seating checked, but not its scores. Tables and rows that are `left_out` are not read.

    Its `version` is a digest of all that bears on the results, whatever the order of its rows."""

    data = b""  # the file, if it was opened to be changed

    def __init__(
        self, night: Night, path: Path, sheets: Sheets, sheet: str, heading: Row, left_out: Collection[str]
    ) -> None:
        self.path, self.sheets, self.sheet = path, sheets, sheet
        self.heading, self.left_out = heading, left_out
        self.place = f"{name_of(path)}, sheet {quoted(sheet)}" if sheet else name_of(path)
        self.about = _about_sheet(sheets)  # a CSV copy has none
        self.night = _agreed(night, path, self.about, sheets[self.about]) if self.about else night
        # What the organiser adds comes after ours, so the first column of each name is the one.
        titles = {cell.text.casefold(): cell.column for cell in reversed(heading.filled)}
        self.columns = {title: titles[title.lower()] for title in TITLES if title.lower() in titles}
        self.score_columns = list(self._score_columns())
        self.rows: dict[tuple[int, str], int] = {}  # by round and by a name's identity
        self.rounds: dict[int, list[Entered]] = {}
        named = (row for rows in sheets.values() if _holds_names(rows) for row in rows[1:])
        self._names = {row.at(0).text: row.at(1).text for row in named if row.at(0).text and row.at(1).text}
        self._faults: list[CardprintError] = []
        self._body = [
            row for row in sheets[sheet] if row.number > heading.number and row.cells != heading.cells
        ]
        self._read()

    @property
    def begun(self) -> list[int]:
        return [round_ for round_, own in self.rounds.items() if any(table.has_scores for table in own)]

    @property
    def version(self) -> str:
        night = self.night
        lines = sorted(
            (
                self._name(row),
                [self._at(row, title).text for title in (ROUND, TABLE, SEAT)],
                _texts(self._scores(row)),
            )
            for row in self._body
            if self._name(row)
        )
        return digest(
            night.identity, night.came_from, night.date, night.hands, sorted(night.rules.items()), lines
        )

    def changed(self, **terms: Any) -> Night:
        """The night for a workbook that is made from this one."""
        came_from = (*self.night.came_from, self.version)[-MOST_VERSIONS:]
        return replace(self.night, came_from=came_from, before=self, **terms)

    def present(self, round_: int) -> list[str]:
        playing = (name for table in self.rounds[round_] for name in table.players)
        return [*playing, *self.night.byes.get(round_, ())]

    def cells_read(self) -> Iterator[tuple[str, int, int, str]]:
        """The sheet, row, column and text of each cell that says something about the night."""
        columns = [*self.score_columns, *(at for title, at in self.columns.items() if title != CHECK)]
        players = set(self.rows.values())
        yield from (
            (self.sheet, *row.at(at)) for row in self._body if row.number in players for at in columns
        )
        for title, rows in self.sheets.items():
            own = (
                rows
                if _holds_names(rows)
                else (r for r in rows if title == self.about and r.at(0).text in LABELS)
            )
            yield from ((title, *row.at(at)) for row in own for at in (0, 1))

    def name_cells(self, new: Mapping[str, str]) -> dict[str, list[Cell]]:
        """By sheet, the cells to write so that players get `new` names. A chart's numbers stay."""
        written, numbers = {}, set[str]()
        for title, rows in self.sheets.items():
            if _holds_names(rows):
                numbers |= {row.at(0).text for row in rows[1:]}
                written[title] = [
                    row.at(1)._replace(text=row.at(1).text or row.at(0).text) for row in rows[1:]
                ]
        written[self.sheet] = [
            cell for row in self._body if (cell := self._at(row, PLAYER)).text not in numbers
        ]
        return {
            title: [cell._replace(text=new[cell.text]) for cell in cells if cell.text in new]
            for title, cells in written.items()
        }

    def refusal(self, part: str, cells: Sequence[Cell], *fault: Part) -> CardprintError:
        """A fault of one table or row, by its cells and its night, with the choice to leave it out."""
        file, night = name_of(self.path), f" of the night of {self.night.date}" if self.night.date else ""
        cause = Problem(
            *fault, f" This is {part.replace(' table', ', table')}{night}. Mend it, or leave it out."
        )
        choice = Choice(f"Leave {part} out", Setting("leave_out", f"{file}:{part}"))
        return placed(self.where(cells), QuestionError(cause, [choice], file))

    def where(self, cells: Sequence[Cell]) -> str:
        first, last = cell_name(min(cells)), cell_name(max(cells))
        return f"{self.place}, cell {first}" if first == last else f"{self.place}, cells {first} to {last}"

    def _read(self) -> None:
        tables: dict[tuple[int, int], list[Row]] = {}
        byes: dict[int, tuple[str, ...]] = {}
        for row in self._body:
            name, typed = self._name(row), [cell for cell in self._scores(row) if cell.text]
            if self._part(row) in self.left_out or f"row {row.number}" in self.left_out:
                continue
            if not name:
                if typed:
                    self._refuse(row, self._at(row, PLAYER), "this row has scores, but no name.")
            elif not (number := self._number(row, ROUND)):
                continue
            elif (first := self.rows.setdefault((number, identity(name)), row.number)) != row.number:
                self._refuse(
                    row, self._at(row, PLAYER), f"{name} is in round {number} already, on row {first}."
                )
            elif self._at(row, TABLE).text.casefold() == BYE:
                byes[number] = (*byes.get(number, ()), name)
                if typed:
                    self._refuse(row, typed[0], f"{name} has a bye, so can have no score. Clear the cell.")
            elif at_table := self._number(row, TABLE):
                tables.setdefault((number, at_table), []).append(row)
        for (number, at_table), own in [] if self._faults else sorted(tables.items()):
            self.rounds.setdefault(number, []).append(self._table(number, at_table, own))
        if self._faults:
            raise together(self._faults)
        night, names, present = self.night, self._names, {name for _, name in self.rows}
        earlier = {old: names.get(new, new) for old, new in {**night.spellings, **names}.items()}
        self.night = replace(
            night,
            byes=byes,
            keep={names.get(name, name): table for name, table in night.keep.items()},
            spellings={old: new for old, new in earlier.items() if identity(old) not in present},
        )

    def _table(self, round_: int, number: int, rows: list[Row]) -> Entered:
        # Sorting the sheet by name must not change who was whose partner.
        seats = {row.number: read_number(self._at(row, SEAT).text) or 0 for row in rows}
        if all(seats.values()):
            rows = sorted(rows, key=lambda row: seats[row.number])
        players = tuple(map(self._name, rows))
        if len(rows) not in (sizes := self.night.game.table_sizes(self.night.rules)):
            allowed = either(sizes) if len(sizes) < 4 else f"{sizes[0]} to {sizes[-1]}"
            fault = f"table {number} has {len(rows)} ({', '.join(players)}), but a table is for {allowed}."
            self._refuse(rows[0], self._at(rows[0], TABLE), fault)
        return Entered(round_, number, players, tuple(map(self._scores, rows)), self._codes(rows))

    def _codes(self, rows: Sequence[Row]) -> tuple[str, ...]:
        cell = next((cell for row in rows if (cell := self._at(row, CODES)).text), None)
        if cell is None:
            return ()
        try:
            codes = [read_code(code) for code in without_label(cell.text).split()]
        except CardprintError as error:
            self._refuse(rows[0], cell, error.problem)
            return ()
        # A table that gained or lost a player can't have played the deals that were set for it.
        due = (self.night.game.code(code.recipe, code.number, self.night.rules, len(rows)) for code in codes)
        return tuple(map(str, codes)) if codes == list(due) else ()

    def _score_columns(self) -> Iterator[int]:
        """The columns for scores, hand by hand, and within a hand as the scorecard has them."""
        found: dict[tuple[int, str], list[int]] = {}
        for cell in self.heading.filled:
            if match := HAND_TITLE.fullmatch(cell.text.casefold()):
                found.setdefault((int(match[1]), match[2]), []).append(cell.column)
        card, parts = self.night.card, self.night.columns
        if not card.mark and (part := next((p for _, p in found if card.titles_a_mark(p)), None)):
            advice = ". If you play without it, delete them."
            needs = Problem(f"the columns for {quoted(part)} need ", house_rule(card.mark_rule), advice)
            raise placed(self.place, CardprintError(needs))
        for index in range(max(1, *(hand for hand, _ in found)) * len(parts)):
            title = quoted(hand_title(index, parts))
            columns = found.get((index // len(parts) + 1, parts[index % len(parts)].casefold()), [])
            if len(columns) != 1:
                lost = f"no column is headed {title}. Put it back, if this is a {self.night.game.name} night."
                twice = f"{len(columns)} columns are headed {title}. Give each a heading of its own."
                raise placed(self.place, CardprintError(twice if columns else lost))
            yield columns[0]

    def _at(self, row: Row, title: str) -> Cell:
        return row.at(self.columns.get(title, -1))

    def _name(self, row: Row) -> str:
        text = self._at(row, PLAYER).text
        return self._names.get(text, text)

    def _scores(self, row: Row) -> tuple[Cell, ...]:
        return tuple(map(row.at, self.score_columns))

    def _part(self, row: Row) -> str:
        """What has to be left out if this row is faulty."""
        round_, table = (read_number(self._at(row, title).text) for title in (ROUND, TABLE))
        return _table_name(round_, table) if round_ and table else f"row {row.number}"

    def _number(self, row: Row, title: str) -> int:
        cell = self._at(row, title)
        if (number := read_number(cell.text) or 0) < 1:
            typed = f"{quoted(cell.text)} is not" if cell.text else "the cell is blank, and should be"
            self._refuse(row, cell, f"for {self._name(row)}, {typed} the number of a {title.lower()}.")
        return max(number, 0)

    def _refuse(self, row: Row, cell: Cell, fault: Part) -> None:
        self._faults.append(self.refusal(self._part(row), [cell], fault))


def read_workbook(
    game: TableGame[Any, Any], rules: HouseRules, path: Path, sheets: Sheets, left_out: Collection[str] = ()
) -> Workbook | None:
    """None if no sheet has a night's headings."""
    for title, rows in sheets.items():
        for heading in rows:
            titles = {text.capitalize() for text in heading.texts}
            if {ROUND, TABLE, PLAYER} <= titles and any(map(HAND_TITLE.fullmatch, titles)):
                return Workbook(Night(game, rules), path, sheets, title, heading, left_out)
    return None


def open_workbook(
    path: Path, game: str | None = None, rules: HouseRules | None = None, data: bytes | None = None
) -> Workbook:
    """Only a CSV copy needs its `game` and `rules`. With `data`, the workbook need not be on the disk."""
    data = read_bytes(path, MOST_MEGABYTES) if data is None else data
    sheets = worksheets_in(data, str(path))
    if game := game or game_of(sheets):
        chosen = table_game(game)
        if (
            workbook := read_workbook(chosen, chosen.house_rules(rules or {}), path, sheets)
        ) and workbook.rounds:
            workbook.data = data
            return workbook
    fault = f"{path} is not a night's workbook, or has lost its sheet called Night."
    raise CardprintError(f"{fault} Give the file whose name ends in {WORKBOOK}.", parameter="from")


def hand_title(index: int, parts: Sequence[str]) -> str:
    """The heading of a column for scores, which are counted from 0."""
    return f"{HAND} {index // len(parts) + 1} {parts[index % len(parts)]}".strip()


def _table_name(round_: int, table: int) -> str:
    return f"round {round_} table {table}"


def _texts(cells: Sequence[Cell]) -> str:
    return "\t".join(cell.text for cell in cells).rstrip()


def about_rows(night: Night) -> Iterator[tuple[str | int, ...]]:
    day = night.date.isoformat() if night.date else ""
    yield MARK, FORMAT
    yield "Game", night.game.name
    yield "Date", day
    yield "Hands a game", night.hands or ""
    yield "Set deals a round", night.deals
    yield "Seed", night.seed
    yield from (("Rule", option, spell(value)) for option, value in night.rules.items())
    yield from (("Kept", name, table) for name, table in night.keep.items())
    yield from (
        ("Printed", name, str(spell(value))) for name, value in night.style.items() if value is not None
    )
    yield "Night", night.identity
    yield "Came from", " ".join(night.came_from), day if night.came_from else ""
    yield from (("Was called", old, new) for old, new in night.spellings.items())


def _agreed(given: Night, path: Path, title: str, rows: Sequence[Row]) -> Night:
    """The night was played by its own rules, so they beat those that were `given`."""
    game, file = given.game, name_of(path)
    # Before workbooks told how they were printed, large print showed only in their names.
    night = Night(
        game, game.house_rules({}), style={"large_print": True} if "-large-print" in path.name else {}
    )
    for row in rows:
        with at(f"{file}, sheet {quoted(title)}, cell {cell_name(row.at(1))}"):
            night = _with_row(night, row.at(0).text, row.at(1).text, row.at(2).text)
    for option, value in departures(game.options, given.rules).items():
        if night.rules[option] != value:
            log.warning(
                "%s was played with %s=%s, and is read so. Its sheet %s has the rules.",
                *(file, option, spell(night.rules[option]), quoted(title)),
            )
    return replace(night, identity=night.identity or digest(game.name, night.seed, night.date))


def _about_sheet(sheets: Sheets) -> str | None:
    return next((title for title, rows in sheets.items() if rows and rows[0].at(0).text == MARK), None)


def game_of(sheets: Sheets) -> str | None:
    rows = sheets[title] if (title := _about_sheet(sheets)) else ()
    return next((row.at(1).text for row in rows if row.at(0).text == "Game"), None)


def _holds_names(rows: Sequence[Row]) -> bool:
    return bool(rows) and tuple(rows[0].texts[:2]) == NAME_TITLES


def cell_name(cell: Cell) -> str:
    first, last = divmod(cell.column, 26)
    return f"{ascii_uppercase[first - 1] if first else ''}{ascii_uppercase[last]}{cell.row}"


def _with_row(night: Night, label: str, value: str, more: str) -> Night:
    match label:
        case "Game" if value != night.game.name:
            raise OtherNightError(f"this is a night of {quoted(value)}, not of {night.game.name}.")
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
        case "Printed" if value in ("paper", "ink", "language"):
            chosen: dict[str, Any] = {value: more}
            return replace(night, style={**night.style, value: getattr(Style(**chosen), value)})
        case "Printed" if value in ("large_print", "html"):
            return replace(night, style={**night.style, value: more.casefold() == spell(True)})
        case "Night":
            return replace(night, identity=value)
        # A workbook whose date was changed by hand may be a copy that was cleared for another night.
        case "Came from" if more == str(night.date or ""):
            return replace(night, came_from=tuple(value.split()))
        case "Was called" if value and more:
            return replace(night, spellings={**night.spellings, value: more})
    if label == MARK and value != str(FORMAT):
        raise CardprintError("this workbook comes from a newer cardprint. Upgrade, to read it.")
    return night


def _number(text: str, allowed: range) -> int:
    if (number := read_number(text)) is None or number not in allowed:
        raise CardprintError(f"{quoted(text)} is not a whole number from {allowed[0]} to {allowed[-1]}.")
    return number
