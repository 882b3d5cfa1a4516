"""A night under way: reading its workbook, and changing it where it lies."""

import io
import os
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from cardprint.core.errors import CardprintError
from cardprint.core.names import checked_names, identity, tidy
from cardprint.core.options import HouseRules, RuleValue
from cardprint.core.problems import Problem
from cardprint.core.reading import read_bytes
from cardprint.core.work import Progress
from cardprint.core.writing import RECORDS, Content, Written, write_over
from cardprint.handouts.printing import ready_stationery
from cardprint.kinds.table.scorecard import read_number
from cardprint.night.book import NightBook, as_played, table_scores
from cardprint.night.night import Night, Sitting
from cardprint.night.tournament import WORKBOOK, print_tournament, table_game
from cardprint.night.workbook import HAND, Entered, Workbook, game_of, name_cells, read_workbook
from cardprint.page.style import Style
from cardprint.scores.spreadsheets import MOST_MEGABYTES, Cell, worksheets_in

MOST_HANDS, LONGEST_CELL = 99, 200
_changing = Lock()


@dataclass(frozen=True)
class TypedHand:
    """A hand's `cells`, player after player, and what the typist `saw` in them before, if anything."""

    round: int
    table: int
    players: tuple[str, ...]
    hand: int
    cells: tuple[str, ...]
    saw: tuple[str, ...] = ()


class Refusal(NamedTuple):
    """Why a hand was not saved. In a `clash`, the workbook has something that the typist had not seen."""

    problem: str | Problem
    clash: bool = False

    @property
    def message(self) -> str:
        return str(self.problem)


class Entering:
    """`changes` are the cells to write. Columns for further hands are added from the `free` one on."""

    def __init__(self, workbook: Workbook, free: int, typed: Sequence[TypedHand]) -> None:
        self.workbook, self.free, self.night = workbook, free, as_played(workbook)
        self.parts = self.night.columns
        self.changes: list[Cell] = []
        self.refused: dict[TypedHand, Refusal] = {}
        for where in dict.fromkeys((hand.round, hand.table) for hand in typed):
            self._enter(*where, [hand for hand in typed if (hand.round, hand.table) == where])
        self.changes += list(self._headings())

    def _enter(self, round_: int, number: int, typed: Sequence[TypedHand]) -> None:
        table = self._table(round_, number, typed)
        wanted = {hand: cells for hand in typed if (cells := self._changed(table, hand))}
        trial = _with(table, {cell[:2]: cell for cells in wanted.values() for cell in cells})
        checked = dict(enumerate(table_scores(self.night, round_, trial).hands, 1))
        for hand, cells in wanted.items():
            if hand.hand in checked and (fault := checked[hand.hand].problem):
                self.refused[hand] = Refusal(fault)
            else:
                self.changes += cells

    def _table(self, round_: int, number: int, typed: Sequence[TypedHand]) -> Entered:
        """The table that these hands are for, with room for them all."""
        table = next((one for one in self.workbook.rounds.get(round_, ()) if one.number == number), None)
        if table is None or any(_who(hand.players) != _who(table.players) for hand in typed):
            now = f"has {', '.join(table.players)}" if table else "is not there"
            raise CardprintError(
                f"These scores are for {', '.join(typed[0].players)}, but table {number} of round {round_} "
                f"{now} in the night's workbook. Nothing was saved."
            )
        size = len(table.players) * len(self.parts)
        for hand in typed:
            if not 1 <= hand.hand <= MOST_HANDS or len(hand.cells) != size or len(hand.saw) not in (0, size):
                raise CardprintError(f"Hands go from 1 to {MOST_HANDS}, and have {size} cells at this table.")
        more = range(max(hand.hand for hand in typed) * len(self.parts) - len(table.cells[0]))
        cells = tuple((*own, *(Cell(own[0].row, self.free + n, "") for n in more)) for own in table.cells)
        return replace(table, cells=cells)

    def _changed(self, table: Entered, hand: TypedHand) -> list[Cell]:
        cells = [cell for own in table.hands(len(self.parts))[hand.hand - 1] for cell in own]
        saw = hand.saw or [""] * len(cells)
        trios = [
            tuple(map(_plain, trio)) for trio in zip(saw, (c.text for c in cells), hand.cells, strict=True)
        ]
        if all(typed in (seen, saved) for seen, saved, typed in trios):
            return []
        if not all(saved in (seen, typed) for seen, saved, typed in trios):
            there = ", ".join(cell.text or "blank" for cell in cells)
            self.refused[hand] = Refusal(f"The workbook already has {there} for this hand.", clash=True)
            return []
        return [
            cell._replace(text=typed)
            for cell, (_, saved, typed) in zip(cells, trios, strict=True)
            if typed != saved
        ]

    def _headings(self) -> Iterator[Cell]:
        step = len(self.parts)
        room = len(next(iter(self.workbook.rounds.values()))[0].cells[0]) // step
        last = max((cell.column for cell in self.changes), default=-1)
        for added in range(((last - self.free) // step + 1) * step):
            title = f"{HAND} {room + added // step + 1} {self.parts[added % step]}".strip()
            yield Cell(self.workbook.heading.number, self.free + added, title)


def _with(table: Entered, changes: Mapping[tuple[int, int], Cell]) -> Entered:
    return replace(table, cells=tuple(tuple(changes.get(c[:2], c) for c in own) for own in table.cells))


def _who(players: Sequence[str]) -> list[str]:
    return list(map(identity, players))


def _plain(typed: str) -> str:
    """A typed cell as the workbook will give it back."""
    text = "".join(filter(str.isprintable, tidy(typed)))[:LONGEST_CELL]
    return text if (number := read_number(text)) is None else str(number)


def read_night(workbook: Path | str, *, game: str | None = None) -> NightBook:
    """A mistake in a hand is given with that hand. `game` is needed only for a CSV copy."""
    return night_in(read_bytes(Path(workbook), MOST_MEGABYTES), Path(workbook), game)


def night_in(data: bytes, path: Path, game: str | None, agreed: HouseRules | None = None) -> NightBook:
    """A workbook that need not be on disk, which a refusal calls `path`. A CSV copy is read as `agreed`."""
    workbook = _Opened(path, game, data, agreed).workbook
    night = as_played(workbook)
    tables = tuple(table_scores(night, n, table) for n, own in workbook.rounds.items() for table in own)
    name, rules = night.game.name, night.rules
    advice = _what_to_type(name, *rules.items())
    return NightBook(
        name,
        night.date,
        rules,
        night.hands,
        night.seed,
        night.columns,
        tables,
        night.byes,
        advice,
        night.counts,
    )


def enter_scores(workbook: Path | str, hands: Iterable[TypedHand]) -> dict[TypedHand, Refusal]:
    """Save these hands, but for those returned: any that can't be, or would replace what was not seen."""
    with _changing:
        night = _Opened(Path(workbook))
        free = max(len(row.cells) for row in night.sheets[night.workbook.sheet])
        entering = Entering(night.workbook, free, list(hands))
        if entering.changes:
            night.save({night.workbook.sheet: entering.changes}, {})
        return entering.refused


def rename_players(workbook: Path | str, names: Mapping[str, str]) -> None:
    """Give names to a chart's numbers, or mend a spelling. Seats and scores stay."""
    with _changing:
        night = _Opened(Path(workbook))
        known = dict.fromkeys(
            name for round_ in night.workbook.rounds for name in night.workbook.present(round_)
        )
        typed = {old: tidy("".join(filter(str.isprintable, tidy(names.get(old, ""))))) for old in known}
        new = {old: name for old, name in typed.items() if name not in ("", old)}
        checked_names(new.get(old, old) for old in known)
        if new:
            night.save(name_cells(night.workbook, night.sheets, new), new)


def replace_night(
    workbook: Path | str,
    sittings: Sequence[Sitting],
    *,
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """Print what `reseat` gave over the night's own files. The last file is the workbook as it was."""
    path = Path(workbook)
    files = print_tournament(sittings, out=None, club=club, style=style, progress=progress)
    made = next(file.path.name for file in files if file.path.name.endswith(WORKBOOK)).removesuffix(WORKBOOK)
    stem = path.stem.removesuffix("-scores")
    names = {WORKBOOK: path.name}
    if path.with_name(of_a_term := f"{stem}-deals{RECORDS}").exists():
        names[RECORDS] = of_a_term
    endings = {file.path.name.removeprefix(made): Content(file.data or b"", file.pages) for file in files}
    contents = {names.get(ending, stem + ending): content for ending, content in endings.items()}
    with _changing:
        require_closed(path)
        night = _Opened(path)
        kept = {(one.round, one.table): (one.players, one.scores) for one in sittings}
        for round_ in night.workbook.begun:
            if any(
                kept.get((round_, t.number)) != (t.players, t.texts) for t in night.workbook.rounds[round_]
            ):
                raise CardprintError("Scores were typed in the meantime, so nothing was changed. Try again.")
        copies = (f"{path.name}.{number}.bak" for number in count(1))
        copy = next(name for name in copies if not path.with_name(name).exists())
        return write_over(path.parent, {**contents, copy: Content(night.data)})


class _Opened:
    def __init__(
        self, path: Path, game: str | None = None, data: bytes | None = None, rules: HouseRules | None = None
    ) -> None:
        self.path, self.data = path, read_bytes(path, MOST_MEGABYTES) if data is None else data
        self.sheets = worksheets_in(self.data, str(path))
        stranger = CardprintError(f"{path} is not a night's workbook, or has lost its sheet called Night.")
        if not (game := game_of(self.sheets) or game):
            raise stranger
        chosen = table_game(game)
        workbook = read_workbook(chosen, chosen.house_rules(rules or {}), str(path), self.sheets)
        if workbook is None or not workbook.rounds:
            raise stranger
        self.workbook: Workbook = workbook

    def save(self, changes: Mapping[str, Sequence[Cell]], renamed: Mapping[str, str]) -> None:
        """Save it, if it reads back as the same night and nobody else has saved it since it was opened."""
        require_closed(self.path)
        tables = (table for own in self.workbook.rounds.values() for table in own)
        scores = {self.workbook.sheet: [cell for table in tables for own in table.cells for cell in own]}
        data = with_cells(self.data, self.path.name, changes, scores)
        try:
            is_same = _Opened(self.path, data=data)._terms({}) == self._terms(renamed)
        except CardprintError:
            is_same = False
        if not is_same:
            raise CardprintError(
                f"{self.path.name} has a formula for a name, table, round or rule, so it can't be changed "
                "here. Type the value in its place."
            )
        if read_bytes(self.path, MOST_MEGABYTES) != self.data:
            raise CardprintError(f"{self.path.name} was saved by someone else just now. Try again.")
        write_over(self.path.parent, {self.path.name: Content(data)})

    def _terms(self, renamed: Mapping[str, str]) -> object:
        book, night = self.workbook, self.workbook.night
        seating = {n: [renamed.get(name, name) for name in book.present(n)] for n in book.rounds}
        return seating, night.rules, night.hands, night.date, night.seed


@cache
def _what_to_type(name: str, *options: tuple[str, RuleValue]) -> str:
    from cardprint.night.new_workbook import what_to_type

    night = Night(table_game(name), dict(options))
    say = ready_stationery(None, "", None).voice(night.game, night.rules)
    boxes = zip(night.columns, night.card.boxes(night.rules).allowed, strict=True)
    return " ".join(what_to_type(say, *box) for box in boxes)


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
    """The workbook with `changes`, by sheet. Saving blanks formulas, so `results` replace their own."""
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
