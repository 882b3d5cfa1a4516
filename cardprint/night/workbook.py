"""A night's workbook as the scorekeeper left it: what was agreed, who sat where, and what was typed."""

import logging
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from cardprint.core.codes import read_code, without_label
from cardprint.core.errors import CardprintError, at, either, placed, quoted, together
from cardprint.core.names import identity
from cardprint.core.options import HouseRules, RuleValue, departures, spell
from cardprint.core.problems import Part, Problem, Setting, house_rule
from cardprint.core.reading import name_of, read_bytes, read_date
from cardprint.handouts.printing import ready_stationery
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import read_number
from cardprint.night.night import DEALS, HANDS, Night, by_alphabet, digest, table_game
from cardprint.night.table import TableScores, cell_name
from cardprint.page.style import Style
from cardprint.scores.questions import Choice, QuestionError
from cardprint.scores.scorebook import OtherNightError
from cardprint.scores.spreadsheets import MOST_MEGABYTES, Cell, Row, worksheets_in

WORKBOOK = "-scores.xlsx"
TITLES = ROUND, TABLE, PLAYER, CHECK, SEAT, CODES = "Round", "Table", "Player", "Check", "Seat", "Deals"
BYE = "bye"
HAND_TITLE = re.compile(r"Hand ?(\d{1,3})\b\W*(.*)", re.IGNORECASE)
MARK, FORMAT = "cardprint night", 1
# The rows of the sheet about the night, of which there may be one or any number.
LISTED = ("Rule", "Kept", "Printed", "Was called")
LABELS = (MARK, "Game", "Date", "Hands a game", "Set deals a round", "Seed", *LISTED)
MOST_VERSIONS = 2500  # as many as fit in a cell
NAME_TITLES = ["On the chart", "Name"]
Sheets = Mapping[str, Sequence[Row]]
log = logging.getLogger("cardprint")


class NightBook:
    """A mistake in the seating is refused, and one in the scores is given with its table.

    Tables and rows that are `left_out` are not read."""

    data = b""  # the file, if it was opened to be changed

    def __init__(
        self, night: Night, path: Path, sheets: Sheets, sheet: str, heading: Row, left_out: Collection[str]
    ) -> None:
        self.path, self.sheets, self.sheet, self.heading = path, sheets, sheet, heading
        self.place = f"{name_of(path)}, sheet {quoted(sheet)}" if sheet else name_of(path)
        self.about = _about_sheet(sheets)  # a CSV copy has none
        self.night = _agreed(night, path, self.about, sheets[self.about]) if self.about else night
        # What the organiser adds comes after ours, so the first column of each name is the one.
        titles = {cell.text.casefold(): cell.column for cell in reversed(heading.filled)}
        self.column_of = {title: titles[title.lower()] for title in TITLES if title.lower() in titles}
        self.score_columns = list(self._score_columns())
        below = (row for row in sheets[sheet] if row.number > heading.number)
        self._body = {row.number: row for row in below if row.cells != heading.cells}
        # The rows, by their sheet, that give names to a chart's numbers.
        tops = {title: rows[0].texts[:2] for title, rows in sheets.items() if rows}
        self._naming = {title: sheets[title][1:] for title, top in tops.items() if top == NAME_TITLES}
        named = (row for rows in self._naming.values() for row in rows)
        self._names = {row.at(0).text: row.at(1).text for row in named if row.at(0).text and row.at(1).text}
        self.rows: dict[tuple[int, str], int] = {}  # by round and by a name's identity
        self.byes: dict[int, tuple[str, ...]] = {}
        self._faults: list[CardprintError] = []
        self.tables = self._tables(left_out)
        self.night = night = self._as_played()
        self.game, self.date, self.rules = night.game.name, night.date, night.rules
        self.hands, self.seed, self.columns = night.hands, night.seed, night.columns
        self.rounds = {round_: list(own) for round_, own in groupby(self.tables, lambda table: table.round)}
        self.begun = [round_ for round_, own in self.rounds.items() if any(table.hands for table in own)]

    @property
    def what_to_type(self) -> str:
        return _what_to_type(self.game, *self.rules.items())

    @property
    def version(self) -> str:
        """A digest of all that bears on the results, whatever the order of the rows."""
        lines = sorted(
            (
                self._name(row),
                [self._at(row, title).text for title in (ROUND, TABLE, SEAT)],
                "\t".join(row.at(column).text for column in self.score_columns).rstrip(),
            )
            for row in self._body.values()
            if self._name(row)
        )
        rules = sorted(self.rules.items())
        return digest(self.night.identity, self.night.came_from, self.date, self.hands, rules, lines)

    @property
    def players(self) -> list[str]:
        return sorted({name for round_ in self.rounds for name in self.seats(round_)}, key=by_alphabet)

    def seats(self, round_: int) -> dict[str, int]:
        """Each player's table, which for a bye is 0."""
        playing = {name: table.table for table in self.rounds.get(round_, ()) for name in table.players}
        return playing | dict.fromkeys(self.byes.get(round_, ()), 0)

    def table(self, round_: int, number: int) -> TableScores | None:
        return next((table for table in self.rounds.get(round_, ()) if table.table == number), None)

    def changed(self, **terms: Any) -> Night:
        """The night for a workbook that is made from this one."""
        # A copy that still has the old date is then known for this night's, even once it has been changed.
        dated = [digest(self.night.identity, self.date)] if terms.get("date", self.date) != self.date else []
        came_from = (*self.night.came_from, *dated, self.version)[-MOST_VERSIONS:]
        return replace(self.night, came_from=came_from, before=self, **terms)

    def cells_read(self) -> Iterator[tuple[str, Cell]]:
        """Each cell that says something about the night, with its sheet."""
        columns = [*self.score_columns, *(at for title, at in self.column_of.items() if title != CHECK)]
        yield from ((self.sheet, self._body[row].at(at)) for row in self.rows.values() for at in columns)
        terms = [row for row in self.sheets[self.about] if row.at(0).text in LABELS] if self.about else []
        for title, rows in {self.about or "": terms, **self._naming}.items():
            yield from ((title, row.at(at)) for row in rows for at in (0, 1))

    def name_cells(self) -> Iterator[tuple[str, Cell]]:
        """Each cell that gives a player's name, with its sheet. A chart's numbers get theirs on another."""
        numbers = set()
        for title, rows in self._naming.items():
            numbers |= {row.at(0).text for row in rows}
            yield from ((title, row.at(1)._replace(text=row.at(1).text or row.at(0).text)) for row in rows)
        names = (self._at(row, PLAYER) for row in self._body.values())
        yield from ((self.sheet, cell) for cell in names if cell.text not in numbers)

    def refusal(self, cells: Sequence[Cell], fault: Part) -> CardprintError:
        """A fault of one table or row, by its cells and its night, with the choice to leave it out."""
        part = self._part(self._body[cells[0].row])
        file, night = name_of(self.path), f" of the night of {self.night.date}" if self.night.date else ""
        advice = f" This is {part.replace(' table', ', table')}{night}. Mend it, or leave it out."
        choice = Choice(f"Leave {part} out", Setting("leave_out", f"{file}:{part}"))
        return placed(self.where(cells), QuestionError(Problem(fault, advice), [choice], file))

    def where(self, cells: Sequence[Cell]) -> str:
        first, last = cell_name(min(cells)), cell_name(max(cells))
        return f"{self.place}, cell {first}" if first == last else f"{self.place}, cells {first} to {last}"

    def _tables(self, left_out: Collection[str]) -> tuple[TableScores, ...]:
        found: dict[tuple[int, int], list[Row]] = {}
        for row in self._body.values():
            name, typed = self._name(row), [cell for cell in map(row.at, self.score_columns) if cell.text]
            if self._part(row) in left_out or f"row {row.number}" in left_out or not (name or typed):
                continue
            if not name:
                self._refuse(self._at(row, PLAYER), "this row has scores, but no name.")
            elif not (round_ := self._number(row, ROUND)):
                continue
            elif (first := self.rows.setdefault((round_, identity(name)), row.number)) != row.number:
                self._refuse(self._at(row, PLAYER), f"{name} is in round {round_} already, on row {first}.")
            elif self._at(row, TABLE).text.casefold() == BYE:
                self.byes[round_] = (*self.byes.get(round_, ()), name)
                if typed:
                    self._refuse(typed[0], f"{name} has a bye, so can have no score. Clear the cell.")
            elif number := self._number(row, TABLE):
                found.setdefault((round_, number), []).append(row)
        tables = [] if self._faults else [self._table(*where, found[where]) for where in sorted(found)]
        if self._faults:
            raise together(self._faults)
        return tuple(filter(None, tables))

    def _table(self, round_: int, number: int, rows: list[Row]) -> TableScores | None:
        # Sorting the sheet by name must not change who was whose partner.
        seats = {row.number: read_number(self._at(row, SEAT).text) or 0 for row in rows}
        if all(seats.values()):
            rows = sorted(rows, key=lambda row: seats[row.number])
        players = tuple(map(self._name, rows))
        if len(rows) not in (sizes := self.night.game.table_sizes(self.night.rules)):
            allowed = either(sizes) if len(sizes) < 4 else f"{sizes[0]} to {sizes[-1]}"
            fault = f"table {number} has {len(rows)} ({', '.join(players)}), but a table is for {allowed}."
            self._refuse(self._at(rows[0], TABLE), fault)
            return None
        cells = tuple(tuple(map(row.at, self.score_columns)) for row in rows)
        return TableScores(round_, number, players, cells, self._codes(rows), self.night)

    def _codes(self, rows: Sequence[Row]) -> tuple[str, ...]:
        cell = max((self._at(row, CODES) for row in rows), key=lambda cell: bool(cell.text))
        try:
            codes = [read_code(code) for code in without_label(cell.text).split()]
        except CardprintError as error:
            self._refuse(cell, error.problem)
            return ()
        # A table that gained or lost a player can't have played the deals that were set for it.
        due = (self.night.game.code(code.recipe, code.number, self.night.rules, len(rows)) for code in codes)
        return tuple(map(str, codes)) if codes == list(due) else ()

    def _as_played(self) -> Night:
        """The night with what its other sheets add to the one about it."""
        night, names, present = self.night, self._names, {name for _, name in self.rows}
        earlier = {old: names.get(new, new) for old, new in {**night.spellings, **names}.items()}
        night = replace(
            night,
            byes=self.byes,
            keep={names.get(name, name): table for name, table in night.keep.items()},
            spellings={old: new for old, new in earlier.items() if identity(old) not in present},
        )
        # A sheet on its own shows games of fixed length by being filled in to its last column.
        room = len(self.score_columns) // len(night.columns)
        is_full = any(len(table.hands) == room for table in self.tables)
        ended_early = any(t.winners and not t.faults and len(t.hands) < room for t in self.tables)
        if is_full and not (self.about or ended_early):
            why = "since that is how many it has room for"
            log.warning("%s: read as games of %d hands, %s.", self.place, room, why)
            night = replace(night, hands=room)
            self.tables = tuple(replace(table, night=night) for table in self.tables)
        return night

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
        return row.at(self.column_of.get(title, -1))

    def _name(self, row: Row) -> str:
        text = self._at(row, PLAYER).text
        return self._names.get(text, text)

    def _part(self, row: Row) -> str:
        """What has to be left out if this row is faulty."""
        round_, table = (read_number(self._at(row, title).text) for title in (ROUND, TABLE))
        return f"round {round_} table {table}" if round_ and table else f"row {row.number}"

    def _number(self, row: Row, title: str) -> int:
        cell = self._at(row, title)
        if (number := read_number(cell.text) or 0) < 1:
            typed = f"{quoted(cell.text)} is not" if cell.text else "the cell is blank, and should be"
            self._refuse(cell, f"for {self._name(row)}, {typed} the number of a {title.lower()}.")
        return max(number, 0)

    def _refuse(self, cell: Cell, fault: Part) -> None:
        self._faults.append(self.refusal([cell], fault))


def night_in(
    game: TableGame[Any, Any], rules: HouseRules, path: Path, sheets: Sheets, left_out: Collection[str] = ()
) -> NightBook | None:
    """None if no sheet has a night's headings."""
    for title, rows in sheets.items():
        for heading in rows:
            titles = {text.capitalize() for text in heading.texts}
            if {ROUND, TABLE, PLAYER} <= titles and any(map(HAND_TITLE.fullmatch, titles)):
                return NightBook(Night(game, rules), path, sheets, title, heading, left_out)
    return None


def open_workbook(
    path: Path, game: str | None = None, rules: HouseRules | None = None, data: bytes | None = None
) -> NightBook:
    """Only a CSV copy needs its `game` and `rules`. With `data`, the workbook need not be on the disk."""
    data = read_bytes(path, MOST_MEGABYTES) if data is None else data
    sheets = worksheets_in(data, str(path))
    terms = sheets[title] if (title := _about_sheet(sheets)) else ()
    if game := game or next((row.at(1).text for row in terms if row.at(0).text == "Game"), None):
        chosen = table_game(game)
        if (book := night_in(chosen, chosen.house_rules(rules or {}), path, sheets)) and book.tables:
            book.data = data
            return book
    fault = f"{path} is not a night's workbook, or has lost its sheet called Night."
    raise CardprintError(f"{fault} Give the file whose name ends in {WORKBOOK}.", parameter="from")


def read_night(workbook: Path | str, *, game: str | None = None) -> NightBook:
    """A mistake in a hand is given with that hand. `game` is needed only for a CSV copy."""
    return open_workbook(Path(workbook), game)


def hand_title(index: int, parts: Sequence[str]) -> str:
    """The heading of a column for scores, which are counted from 0."""
    return f"Hand {index // len(parts) + 1} {parts[index % len(parts)]}".strip()


@cache
def _what_to_type(name: str, *options: tuple[str, RuleValue]) -> str:
    night = Night(table_game(name), dict(options))
    return " ".join(night.what_to_type(ready_stationery(None, "", None)))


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
