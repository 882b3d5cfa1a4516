"""What is found on a sheet, whatever its shape: its games by night, and its faults, doubts and questions."""

import logging
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date

from cardprint.core.errors import CardprintError, placed, quoted
from cardprint.core.names import LONGEST_NAME, identity
from cardprint.core.problems import Part, Problem, Setting
from cardprint.scores import words
from cardprint.scores.dates import ISO_ADVICE, MONTHS, NO_YEAR, ORDERS, either_way, is_date, meanings
from cardprint.scores.questions import Choice, QuestionError, answer
from cardprint.scores.scorebook import Evening, Result
from cardprint.scores.spreadsheets import Cell, Row

SUMS = words.any_of(rf"{words.TOTAL.pattern}|\w+ totals?|totals? \w.*|so far")
NUMBERED_NIGHT = words.any_of(rf"{words.NIGHT.pattern}\d+")
DITTO = ('"', "''", "”", "“", "〃", "ditto", "same")
AGAINST = re.compile(r"\b(loss(es)?|lost|losers?|left|remaining)\b", re.IGNORECASE)
FOR = re.compile(r"\b(wins?|won|winners?|solved)\b", re.IGNORECASE)
MOST_ROWS_NAMED = 8
log = logging.getLogger("cardprint")


@dataclass
class Headed:
    """A heading and the rows under it."""

    head: Row
    body: list[Row] = field(default_factory=list)
    _columns: dict[words.Words, int] = field(default_factory=dict)

    def column(self, heading: words.Words) -> int:
        """The first with such a heading, or else -1, where every row is empty."""
        if heading not in self._columns:
            headed = (cell.column for cell in self.head.filled if heading.fullmatch(cell.text))
            self._columns[heading] = next(headed, -1)
        return self._columns[heading]


def sections(rows: list[Row], is_heading: Callable[[Row], bool]) -> list[Headed]:
    """What stands above the first heading is a title."""
    found: list[Headed] = []
    for row in rows:
        if is_heading(row):
            found.append(Headed(row))
        elif found:
            found[-1].body.append(row)
    return found


def or_above(cell: Cell, above: Cell) -> Cell:
    """People write a date or a deal once, for all the rows that follow."""
    return cell if cell.text and cell.text.lower() not in DITTO else above


def nights(rows: list[Row], found: list[Headed]) -> dict[int, Cell]:
    """The night of each row, by its number: from its section's column, or from a date that stands alone."""
    column_of = {row.number: part.column(words.NIGHT) for part in found for row in part.body}
    night, by_row = Cell(0, 0, ""), {}
    for row in rows:
        if len(row.filled) == 1 and (is_date(row.texts[0]) or NUMBERED_NIGHT.fullmatch(row.texts[0])):
            night = row.filled[0]
        elif len(row.filled) > 1 and not is_summary(row):
            night = or_above(row.at(column_of.get(row.number, -1)), night)
        by_row[row.number] = night
    return by_row


def is_summary(row: Row) -> bool:
    """Whether its first word says that it sums up the rows above."""
    label = row.texts[0]
    return bool(SUMS.fullmatch(label) or words.SUMMARY.fullmatch(label))


def _where(game: int | str) -> str:
    """A game is found by its first row, unless it runs down a column."""
    return f"row {game}" if isinstance(game, int) else game


@dataclass
class Ledger:
    """The games of one sheet, each with the cell that names its night. A file's only sheet has no name."""

    file: str
    sheet: str = ""
    answers: Mapping[str, str] = field(default_factory=dict)
    members: Collection[str] = ()
    left_out: Collection[str] = ()
    questions: dict[str, CardprintError] = field(default_factory=dict)  # a file's sheets share them
    games: list[tuple[Cell, Result]] = field(default_factory=list)
    _faults: dict[tuple[int, str], CardprintError] = field(default_factory=dict)
    _doubts: dict[str, tuple[str | Problem, list[int]]] = field(default_factory=dict)
    _spellings: dict[str, str] = field(default_factory=dict)

    @property
    def place(self) -> str:
        return f"{self.file}, sheet {quoted(self.sheet)}" if self.sheet else self.file

    def source(self, row: int | str) -> str:
        return f"{self.place}, {_where(row)}"

    def spot(self, game: int | str) -> str:
        """How the game that begins on this row is named, to leave it out."""
        return f"sheet {self.sheet} {_where(game)}" if self.sheet else _where(game)

    def is_left_out(self, game: int | str) -> bool:
        return self.spot(game) in self.left_out

    def enter(self, night: Cell, game: int | str, result: Result) -> None:
        """Count the game that begins on this row, unless it is left out."""
        if not self.is_left_out(game):
            self.games.append((night, result))

    def refuse(self, row: int, fault: str | Problem, game: int | str = 0) -> None:
        """A fault that spoils only the `game` which begins on that row comes with a way to leave it out."""
        leave = Choice("Leave this game out", Setting("leave_out", f"{self.file}:{self.spot(game)}"))
        error = QuestionError(fault, [leave], self.file) if game else CardprintError(fault)
        if not (game and self.is_left_out(game)):
            self._faults[row, str(fault)] = placed(self.source(row), error)

    def ask(self, topic: str, cause: Part, readings: Mapping[str, str]) -> str | None:
        """The key in `readings` that the organiser chose. If there is none yet, the question is noted."""
        if (given := self.answers.get(topic)) in readings:
            return given
        choices = [Choice(said, answer(topic, value, self.file)) for value, said in readings.items()]
        self.question(topic, QuestionError(cause, choices, self.file))
        return None

    def are_wins(self, rows: list[Row], head: Row) -> bool:
        """Whether bare marks stand for wins. Under a title such as "Losses", that is asked."""
        titles = [self.sheet, *(row.texts[0] for row in rows if row.number <= head.number)]
        title = next((text for text in titles if AGAINST.search(text) and not FOR.search(text)), None)
        readings = {"wins": "A mark or a 1 is a win", "other": "They are no wins, so the sheet is set aside"}
        cause = f"under {quoted(title)}, the marks may be no wins."
        return not title or self.ask(f"marks {self.sheet}".strip(), cause, readings) == "wins"

    def question(self, topic: str, question: QuestionError) -> None:
        self.questions.setdefault(topic, placed(self.place, question))

    def doubt(self, row: int, doubt: str | Problem) -> None:
        self._doubts.setdefault(str(doubt), (doubt, []))[1].append(row)

    def tell(self, what: str, count: int, noun: str) -> None:
        log.info("%s: read the %s of %d %s%s.", self.place, what, count, noun, "s" * (count != 1))

    def player(self, row: int, name: str) -> str:
        """The name as it was first spelt on this sheet."""
        if len(name) > LONGEST_NAME:
            self.refuse(row, f"the name {quoted(name)} is over {LONGEST_NAME} characters long. Shorten it.")
        elif Cell(row, 0, name).is_broken:
            self.refuse(row, f"the spreadsheet shows the error {name}. Mend the formula, or type the name.")
        return self._spellings.setdefault(identity(name), name)

    def is_member(self, name: str) -> bool:
        return identity(name) in map(identity, self.members)

    def is_like_a_name(self, text: str) -> bool:
        """Whether words that stand alone in the column of names can hardly be a note or a title."""
        first, *others = text.split() or [""]
        is_plain = first.replace("-", "").replace("'", "").isalpha() and first.lower() not in MONTHS.split()
        is_short = len(others) < 2 and all(word[0].isupper() and word[-1] not in "!?)" for word in others)
        return self.is_member(text) or self.knows(text) or (is_plain and is_short)

    def knows(self, name: str) -> bool:
        return identity(name) in self._spellings

    @property
    def faults(self) -> Iterator[CardprintError]:
        yield from self.questions.values()
        yield from (self._faults[key] for key in sorted(self._faults, key=lambda key: key[0]))

    def warn(self) -> None:
        for doubt, numbers in self._doubts.values():
            rows = list(dict.fromkeys(map(str, numbers)))
            named = ", ".join(rows[:MOST_ROWS_NAMED]) + " and more" * bool(rows[MOST_ROWS_NAMED:])
            log.warning(Problem(f"{self.place}, row{'s' * (len(rows) > 1)} {named}: ", doubt))

    def evenings(self) -> list[Evening]:
        """The games by night: in the order of their dates if all have one, and otherwise as written."""
        days, is_sure = self.days([night for night, _ in self.games])
        grouped: dict[date | str, tuple[str, list[Result]]] = {}
        for night, result in self.games:
            key = days.get(night.text) or identity(night.text)
            grouped.setdefault(key, (night.text, []))[1].append(result)
        dated = {key for key in grouped if isinstance(key, date) and key.year != NO_YEAR}
        is_dated, evenings = len(dated) == len(grouped), []
        for key in sorted(dated) if is_dated else grouped:
            text, results = grouped[key]
            day = days[text] if is_sure and key in dated else None
            name = str(day or (f"{self.place}, {text}" if text.isdecimal() else text or self.place))
            day, both = (day, meanings(text) or ()) if is_dated else (None, ())
            evenings.append(Evening(name, tuple(results), day=day, sheet=self.sheet, meanings=both))
        return evenings

    def days(self, cells: list[Cell]) -> tuple[dict[str, date], bool]:
        """The day of each text that is a date, all read in one order, and whether that order is certain."""
        rows = {cell.text: cell.row for cell in reversed(cells)}
        found = {cell.text: both for cell in cells if (both := meanings(cell.text))}
        for text in [text for text, both in found.items() if not any(both)]:
            self.refuse(rows[text], f"there is no such date as {quoted(text)}. {ISO_ADVICE}")
            del found[text]
        ways = [{text: day for text, both in found.items() if (day := both[way])} for way in (0, 1)]
        whole = [way for way in ways if len(way) == len(found)]
        if not whole:
            one, other = (next(text for text in way if text not in ways[1 - n]) for n, way in enumerate(ways))
            fault = f"{quoted(one)} has the day first, but {quoted(other)} has the month first."
            self.refuse(max(rows[one], rows[other]), f"{fault} {ISO_ADVICE}")
            return {}, False
        unsure = [text for text, day in whole[0].items() if day != whole[-1][text] and day.year != NO_YEAR]
        if not unsure:
            return whole[0], True
        if (given := self.answers.get("dates")) in ORDERS:
            return ways[ORDERS.index(given)], True
        # A club meets on one day of the week, which the wrong order would hardly keep to.
        weekly = [way for way in ways if len({day.weekday() for day in way.values()}) == 1]
        if len(weekly) == 1 and len(set(weekly[0].values())) > 2:
            return weekly[0], True
        if len({tuple(sorted(way, key=way.__getitem__)) for way in ways}) > 1:
            self.ask("dates", *either_way(unsure[0], found[unsure[0]]))
        return ways[0], False
