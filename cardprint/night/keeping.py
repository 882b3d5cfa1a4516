"""A night under way: reading its workbook, and changing it where it lies."""

import datetime
import logging
import os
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
from cardprint.core.problems import Problem, Setting
from cardprint.core.reading import read_bytes, read_date
from cardprint.core.work import Progress
from cardprint.core.writing import RECORDS, Content, Written, write_over
from cardprint.handouts.printing import ready_stationery
from cardprint.kinds.table.scorecard import read_number
from cardprint.night.book import NightBook, Scoring, as_played
from cardprint.night.night import Night, Sitting, table_game
from cardprint.night.tournament import as_seated, print_tournament
from cardprint.night.workbook import WORKBOOK, Entered, Workbook, hand_title, open_workbook
from cardprint.page.style import Style
from cardprint.scores.spreadsheets import MOST_MEGABYTES, Cell

MOST_HANDS, LONGEST_CELL = 99, 200
_changing = Lock()
log = logging.getLogger("cardprint")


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

    def __init__(self, workbook: Workbook, typed: Sequence[TypedHand]) -> None:
        self.workbook, self.night = workbook, as_played(workbook)
        self.free = max(row.filled[-1].column for row in workbook.sheets[workbook.sheet]) + 1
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
        checked = dict(enumerate(Scoring(self.workbook, self.night, trial).hands, 1))
        for hand, cells in wanted.items():
            if hand.hand in checked and (fault := checked[hand.hand].problem):
                self.refused[hand] = Refusal(fault)
            else:
                self.changes += cells

    def _table(self, round_: int, number: int, typed: Sequence[TypedHand]) -> Entered:
        """The table that these hands are for, with room for them all."""
        table = next((one for one in self.workbook.rounds.get(round_, ()) if one.number == number), None)
        if table is None or any(self._who(hand.players) != self._who(table.players) for hand in typed):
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

    def _who(self, players: Sequence[str]) -> list[str]:
        """The scorekeeper's copy may have the names as they were before they were mended."""
        return [identity(self.night.spellings.get(name, name)) for name in players]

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
        step, room = len(self.parts), len(self.workbook.score_columns)
        last = max((cell.column for cell in self.changes), default=-1)
        for added in range(((last - self.free) // step + 1) * step):
            yield Cell(self.workbook.heading.number, self.free + added, hand_title(room + added, self.parts))


def _with(table: Entered, changes: Mapping[tuple[int, int], Cell]) -> Entered:
    return replace(table, cells=tuple(tuple(changes.get(c[:2], c) for c in own) for own in table.cells))


def _plain(typed: str) -> str:
    """A typed cell as the workbook will give it back."""
    text = "".join(filter(str.isprintable, tidy(typed)))[:LONGEST_CELL]
    return text if (number := read_number(text)) is None else str(number)


def read_night(workbook: Path | str, *, game: str | None = None) -> NightBook:
    """A mistake in a hand is given with that hand. `game` is needed only for a CSV copy."""
    return night_in(read_bytes(Path(workbook), MOST_MEGABYTES), Path(workbook), game)


def night_in(data: bytes, path: Path, game: str | None, agreed: HouseRules | None = None) -> NightBook:
    """A workbook that need not be on disk, which a refusal calls `path`. A CSV copy is read as `agreed`."""
    workbook = open_workbook(path, game, agreed, data)
    night = as_played(workbook)
    return NightBook(
        night.game.name,
        night.date,
        night.rules,
        night.hands,
        night.seed,
        night.columns,
        tuple(Scoring(workbook, night, table).scores() for own in workbook.rounds.values() for table in own),
        night.byes,
        _what_to_type(night.game.name, *night.rules.items()),
        night.counts,
        night.identity,
        workbook.version,
        night.came_from,
        night.spellings,
        night.style,
    )


def enter_scores(workbook: Path | str, hands: Iterable[TypedHand]) -> dict[TypedHand, Refusal]:
    """Save these hands, but for those returned: any that can't be, or would replace what was not seen."""
    with _changing:
        before = open_workbook(Path(workbook))
        entering = Entering(before, list(hands))
        if entering.changes:
            _change(before, {before.sheet: entering.changes})
        return entering.refused


def rename_players(workbook: Path | str, names: Mapping[str, str]) -> None:
    """Give names to a chart's numbers, or mend a spelling. Seats and scores stay."""
    with _changing:
        before = open_workbook(Path(workbook))
        known = dict.fromkeys(name for round_ in before.rounds for name in before.present(round_))
        typed = {old: tidy("".join(filter(str.isprintable, tidy(names.get(old, ""))))) for old in known}
        new = {old: name for old, name in typed.items() if name not in ("", old)}
        checked_names(new.get(old, old) for old in known)
        keep = {new.get(name, name): table for name, table in before.night.keep.items()}
        spellings = {old: new.get(name, name) for old, name in before.night.spellings.items()} | new
        if new:
            _change(before, before.name_cells(new), keep=keep, spellings=spellings)


def redate_night(workbook: Path | str, date: datetime.date | str) -> None:
    """It stays the same night, and its files keep their names."""
    day = read_date(date, Setting("date")) if isinstance(date, str) else date
    with _changing:
        before = open_workbook(Path(workbook))
        if day != before.night.date:
            _change(before, {}, date=day)


def reprint_night(
    workbook: Path | str, *, club: str = "", style: Style | None = None, progress: Progress | None = None
) -> list[Written]:
    """Print a night's pages afresh as its workbook has it, and on the paper and in the type that it had."""
    before = open_workbook(path := Path(workbook))
    pages = _printed(path, as_seated(before), club, replace(style or Style(), **before.night.style), progress)
    return write_over(path.parent, {name: page for name, page in pages.items() if name != path.name})


def replace_night(
    workbook: Path | str,
    sittings: Sequence[Sitting],
    *,
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """Print what `reseat` gave over the night's own files. The last file is the workbook as it was."""
    files = _printed(path := Path(workbook), sittings, club, style, progress)
    with _changing:
        before = sittings[0].night.before or open_workbook(path)
        if before.begun and not sittings[0].night.before:
            raise CardprintError(f"{path.name} has scores that this seating lacks, so nothing was changed.")
        return _save(path, before, files, with_copy=True)


def copy_of(path: Path) -> Path:
    """The name for the next copy that is kept of a file."""
    copies = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    return next(copy for copy in copies if not copy.exists())


def _printed(
    path: Path, sittings: Sequence[Sitting], club: str, style: Style | None, progress: Progress | None
) -> dict[str, Content]:
    """A night's files, named after the workbook at `path`."""
    files = print_tournament(sittings, out=None, club=club, style=style, progress=progress)
    made = next(file.path.name for file in files if file.path.name.endswith(WORKBOOK)).removesuffix(WORKBOOK)
    stem, names = path.stem.removesuffix("-scores"), {WORKBOOK: path.name}
    if path.with_name(of_a_term := f"{stem}-deals{RECORDS}").exists():
        names[RECORDS] = of_a_term
    endings = {file.path.name.removeprefix(made): Content(file.data or b"", file.pages) for file in files}
    return {names.get(ending, stem + ending): content for ending, content in endings.items()}


def _change(before: Workbook, cells: Mapping[str, Iterable[Cell]], **terms: object) -> None:
    from cardprint.night.draft import Draft, is_as_written

    draft, path = Draft(before), before.path
    draft.change(cells)
    draft.agree(before.changed(**terms))
    # Saving drops what only a spreadsheet program understands, such as a text box.
    _, *copies = _save(
        path, before, {path.name: Content(draft.to_bytes())}, with_copy=not is_as_written(before.data)
    )
    for copy in copies:
        log.info(
            "%s had been saved by another program, so it is kept as it was in %s.", path.name, copy.path.name
        )


def _save(path: Path, before: Workbook, files: Mapping[str, Content], *, with_copy: bool) -> list[Written]:
    require_closed(path)
    if read_bytes(path, MOST_MEGABYTES) != before.data:
        raise CardprintError(f"{path.name} was saved in the meantime, so nothing was changed. Try again.")
    return write_over(
        path.parent, {**files, **({copy_of(path).name: Content(before.data)} if with_copy else {})}
    )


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
