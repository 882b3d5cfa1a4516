"""What is found on a sheet: its games by night, and its faults, doubts and questions."""

import logging
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from pathlib import PurePath

from cardprint.core.errors import CardprintError, placed, quoted
from cardprint.core.names import checked_names, identity
from cardprint.core.problems import Part, Problem, Setting
from cardprint.scores.dates import ISO_ADVICE, MONTHS, NO_YEAR, ORDERS, either_way, meanings
from cardprint.scores.questions import Choice, QuestionError, answer
from cardprint.scores.scorebook import Evening, Result
from cardprint.scores.spreadsheets import Cell

MOST_ROWS_NAMED = 8
log = logging.getLogger("cardprint")


@dataclass
class Ledger:
    """One sheet, with what the organiser has said of it. A file's only sheet has no name.

    With `by_hand`, only games that were kept hand by hand will do."""

    file: str = ""
    sheet: str = ""
    answers: Mapping[str, str] = field(default_factory=dict)
    members: Collection[str] = ()
    left_out: Collection[str] = ()
    by_hand: bool = False
    questions: dict[str, CardprintError] = field(default_factory=dict)  # a file's sheets share them
    games: list[tuple[Cell, Result]] = field(default_factory=list)  # each with the cell that names its night
    _met: dict[str, str] = field(default_factory=dict)
    _faults: dict[tuple[int, str], CardprintError] = field(default_factory=dict)
    _doubts: dict[str, tuple[str | Problem, list[int]]] = field(default_factory=dict)

    @property
    def place(self) -> str:
        return f"{self.file}, sheet {quoted(self.sheet)}" if self.sheet else self.file

    @cached_property
    def names(self) -> dict[str, str]:
        """The players that the organiser has listed, by their identities."""
        return {identity(name): name for name in checked_names(self.answers.get("names", ""))}

    @cached_property
    def people(self) -> set[str]:
        return {*self.names, *map(identity, self.members)}

    def meet(self, name: str) -> str:
        """Note a player, and give the name as it was first spelt on this sheet."""
        return self._met.setdefault(identity(name), name)

    def knows(self, name: str) -> bool:
        return identity(name) in self.people or identity(name) in self._met

    def is_like_a_name(self, text: str) -> bool:
        """Whether words that stand alone in the column of names can hardly be a note or a title."""
        first, *others = text.split() or [""]
        is_plain = first.replace("-", "").replace("'", "").isalpha() and first.lower() not in MONTHS.split()
        is_short = len(others) < 2 and all(word[0].isupper() and word[-1] not in "!?)" for word in others)
        return self.knows(text) or (is_plain and is_short)

    def spot(self, game: str) -> str:
        """How the game at a place such as "row 7" is named in the file, to leave it out."""
        return f"sheet {self.sheet} {game}" if self.sheet else game

    def is_left_out(self, game: str) -> bool:
        return self.spot(game) in self.left_out

    def refuse(self, row: int, fault: str | Problem, game: str = "") -> None:
        """A fault that spoils only one `game` comes with a way to leave it out."""
        leave = Choice("Leave this game out", Setting("leave_out", f"{self.file}:{self.spot(game)}"))
        error = QuestionError(fault, [leave], self.file) if game else CardprintError(fault)
        self._faults[row, str(fault)] = placed(f"{self.place}, row {row}", error)

    def ask(self, topic: str, cause: Part, readings: Mapping[str, str]) -> str | None:
        """The key in `readings` that the organiser chose. If there is none yet, the question is noted."""
        if (given := self.answers.get(topic)) in readings:
            return given
        choices = [Choice(said, answer(topic, value, self.file)) for value, said in readings.items()]
        self.question(topic, cause, choices)
        return None

    def question(self, topic: str, cause: Part, choices: list[Choice]) -> None:
        self.questions.setdefault(topic, placed(self.place, QuestionError(cause, choices, self.file)))

    def doubt(self, row: int, doubt: str | Problem) -> None:
        self._doubts.setdefault(str(doubt), (doubt, []))[1].append(row)

    @property
    def faults(self) -> Iterator[CardprintError]:
        yield from self.questions.values()
        yield from (self._faults[key] for key in sorted(self._faults, key=lambda key: key[0]))

    def warn(self) -> None:
        for doubt, numbers in self._doubts.values():
            rows = list(dict.fromkeys(map(str, numbers)))
            named = ", ".join(rows[:MOST_ROWS_NAMED]) + " and more" * bool(rows[MOST_ROWS_NAMED:])
            log.warning(Problem(f"{self.place}, row{'s' * (len(rows) > 1)} {named}: ", doubt))

    def evenings(self) -> Iterator[Evening]:
        """The games by night: in the order of their dates if all have one, and otherwise as written."""
        days, is_sure = self.days([night for night, _ in self.games])
        grouped: dict[date | str, tuple[str, list[Result]]] = {}
        for night, result in self.games:
            key = days.get(night.text) or identity(night.text)
            grouped.setdefault(key, (night.text, []))[1].append(result)
        dated = {key for key in grouped if isinstance(key, date) and key.year != NO_YEAR}
        is_dated = len(dated) == len(grouped)
        for key in sorted(dated) if is_dated else grouped:
            text, results = grouped[key]
            day = days[text] if is_sure and key in dated else None
            # Games that were kept hand by hand, and name no night, go by their file's name.
            loose = not text and all(result.book for result in results)
            unnamed = PurePath(self.file).stem if loose else self.place
            name = str(day or (f"{self.place}, {text}" if text.isdecimal() else text or unnamed))
            day, both = (day, meanings(text) or ()) if is_dated else (None, ())
            yield Evening(name, tuple(results), day=day, loose=loose, sheet=self.sheet, meanings=both)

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
