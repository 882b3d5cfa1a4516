"""A night under way: changing its workbook where it lies."""

import datetime
import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from cardprint.core.errors import CardprintError
from cardprint.core.names import checked_names, identity, tidy
from cardprint.core.problems import Problem
from cardprint.core.reading import read_bytes
from cardprint.core.work import Progress
from cardprint.core.writing import RECORDS, Content, Written, write_over
from cardprint.kinds.table.scorecard import read_number
from cardprint.night.night import Sitting, day_of
from cardprint.night.table import TableScores
from cardprint.night.tournament import as_seated, print_tournament
from cardprint.night.workbook import WORKBOOK, NightBook, hand_title, read_night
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


def enter_scores(workbook: Path | str, hands: Iterable[TypedHand]) -> dict[TypedHand, Refusal]:
    """Save these hands, but for those returned: any that can't be, or would replace what was not seen."""
    by_table, refused, changes = defaultdict(list), dict[TypedHand, Refusal](), list[Cell]()
    for hand in hands:
        by_table[hand.round, hand.table].append(hand)
    with _changing:
        book = read_night(workbook)
        # Columns for further hands are added from here on.
        free = max(row.filled[-1].column for row in book.sheets[book.sheet]) + 1
        for typed in by_table.values():
            changes += _entered(_table_for(book, typed, free), typed, refused)
        if changes:
            step, room = len(book.columns), len(book.score_columns)
            added = range(((max(cell.column for cell in changes) - free) // step + 1) * step)
            titles = (hand_title(room + n, book.columns) for n in added)
            changes += (Cell(book.heading.number, at, title) for at, title in enumerate(titles, free))
            _change(book, [(book.sheet, cell) for cell in changes])
    return refused


def _table_for(book: NightBook, typed: Sequence[TypedHand], free: int) -> TableScores:
    """The table that these hands are for, with room for them all."""

    def who(players: Sequence[str]) -> list[str]:
        """The scorekeeper's copy may have the names as they were before they were mended."""
        return [identity(book.night.spellings.get(name, name)) for name in players]

    first, step = typed[0], len(book.columns)
    table = book.table(first.round, first.table)
    if table is None or any(who(hand.players) != who(table.players) for hand in typed):
        now = f"has {', '.join(table.players)}" if table else "is not there"
        raise CardprintError(
            f"These scores are for {', '.join(first.players)}, but table {first.table} of round "
            f"{first.round} {now} in the night's workbook. Nothing was saved."
        )
    size = len(table.players) * step
    for hand in typed:
        if not 1 <= hand.hand <= MOST_HANDS or len(hand.cells) != size or len(hand.saw) not in (0, size):
            raise CardprintError(f"Hands go from 1 to {MOST_HANDS}, and have {size} cells at this table.")
    more = range(max(hand.hand for hand in typed) * step - len(book.score_columns))
    cells = tuple((*own, *(Cell(own[0].row, free + n, "") for n in more)) for own in table.cells)
    return replace(table, cells=cells)


def _entered(table: TableScores, typed: Sequence[TypedHand], refused: dict[TypedHand, Refusal]) -> list[Cell]:
    """The cells to write. A hand that can't be saved is added to those `refused`."""
    wanted: dict[TypedHand, dict[Cell, Cell]] = {}
    for hand in typed:
        cells = list(chain(*table.cells_of(hand.hand)))
        versions = hand.saw or [""] * len(cells), (cell.text for cell in cells), hand.cells
        trios = dict(zip(cells, zip(*(map(_plain, texts) for texts in versions), strict=True), strict=True))
        if all(new in (seen, saved) for seen, saved, new in trios.values()):
            continue
        if all(saved in (seen, new) for seen, saved, new in trios.values()):
            wanted[hand] = {c: c._replace(text=new) for c, (_, saved, new) in trios.items() if new != saved}
        else:
            there = ", ".join(cell.text or "blank" for cell in cells)
            refused[hand] = Refusal(f"The workbook already has {there} for this hand.", clash=True)
    changes = {old: new for own in wanted.values() for old, new in own.items()}
    trial = replace(table, cells=tuple(tuple(changes.get(cell, cell) for cell in own) for own in table.cells))
    faults = {number: hand.problem for number, hand in enumerate(trial.hands, 1) if hand.problem}
    refused |= {hand: Refusal(faults[hand.hand]) for hand in wanted if hand.hand in faults}
    return [cell for hand, own in wanted.items() if hand not in refused for cell in own.values()]


def _printable(typed: str) -> str:
    return tidy("".join(filter(str.isprintable, tidy(typed))))


def _plain(typed: str) -> str:
    """A typed cell as the workbook will give it back."""
    text = _printable(typed)[:LONGEST_CELL]
    return text if (number := read_number(text)) is None else str(number)


def rename_players(workbook: Path | str, names: Mapping[str, str]) -> None:
    """Give names to a chart's numbers, or mend a spelling. Seats and scores stay."""
    with _changing:
        book = read_night(workbook)
        now = {old: _printable(names.get(old, "")) or old for old in book.players}
        checked_names(now.values())
        if new := {old: name for old, name in now.items() if name != old}:
            cells = [(sheet, c._replace(text=new[c.text])) for sheet, c in book.name_cells() if c.text in new]
            keep = {new.get(name, name): table for name, table in book.night.keep.items()}
            spellings = {old: new.get(name, name) for old, name in book.night.spellings.items()} | new
            _change(book, cells, keep=keep, spellings=spellings)


def redate_night(workbook: Path | str, date: datetime.date | str) -> None:
    """It stays the same night, and its files keep their names."""
    with _changing:
        book = read_night(workbook)
        if (day := day_of(date)) != book.date:
            _change(book, [], date=day)


def reprint_night(
    workbook: Path | str, *, club: str = "", style: Style | None = None, progress: Progress | None = None
) -> list[Written]:
    """Print a night's pages afresh as its workbook has it, and on the paper and in the type that it had."""
    book = read_night(path := Path(workbook))
    pages = _printed(path, as_seated(book), club, replace(style or Style(), **book.night.style), progress)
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
        before = sittings[0].night.before or read_night(path)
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


def _change(book: NightBook, cells: Iterable[tuple[str, Cell]], **terms: object) -> None:
    from cardprint.night.draft import Draft, is_as_written

    draft, name = Draft(book), book.path.name
    draft.type_in(cells)
    draft.agree(book.changed(**terms))
    # Saving drops what only a spreadsheet program understands, such as a text box.
    is_theirs = not is_as_written(book.data)
    *_, copy = _save(book.path, book, {name: Content(draft.to_bytes())}, with_copy=is_theirs)
    if is_theirs:
        log.info("%s had been saved by another program, so it is kept as it was in %s.", name, copy.path.name)


def _save(path: Path, before: NightBook, files: Mapping[str, Content], *, with_copy: bool) -> list[Written]:
    require_closed(path)
    if read_bytes(path, MOST_MEGABYTES) != before.data:
        raise CardprintError(f"{path.name} was saved in the meantime, so nothing was changed. Try again.")
    copy = {copy_of(path).name: Content(before.data)} if with_copy else {}
    return write_over(path.parent, {**files, **copy})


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
