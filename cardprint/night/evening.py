"""What a league counts of a night's workbook: the rounds that all its tables have finished."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from cardprint.core.errors import together
from cardprint.core.problems import Problem, Setting
from cardprint.core.reading import name_of
from cardprint.night.table import TableScores
from cardprint.night.workbook import NightBook
from cardprint.scores.scorebook import Evening, HalfFilled

MOST_NAMED = 3
COUNT_UNFINISHED = Problem("add ", Setting("count_unfinished"), ".", kind="count-unfinished")
log = logging.getLogger("cardprint")


def evening_of(book: NightBook, *, count_unfinished: bool) -> Evening:
    """It also has the finished games of a half-filled round, but only for copies to be compared by."""
    if faults := [book.refusal(*fault) for table in book.tables for fault in table.faults]:
        raise together(faults)
    file, half_filled = name_of(book.path), {}
    for round_ in book.begun:
        going_on = (table for table in book.rounds[round_] if not table.winners)
        if waiting := [table for table in going_on if table.gap or not (count_unfinished and table.hands)]:
            half_filled[round_] = HalfFilled(file, round_, _why(waiting))
    counted = [round_ for round_ in book.begun if round_ not in half_filled]
    for table in (table for round_ in counted for table in book.rounds[round_]):
        for cells, doubt in table.doubts:
            log.warning("%s: %s", book.where(cells), doubt)
    return Evening(
        book.path.stem,
        tuple(table.result(file) for table in book.tables if table.winners or table.round in counted),
        tuple(name for round_ in counted for name in book.byes.get(round_, ())),
        book.date,
        len(counted),
        len(book.rounds) - len(counted),
        tuple(half_filled.values()),
        sheet=book.sheet,
        night=book.night.identity,
        version=book.version,
        came_from=book.night.came_from,
        spellings=book.night.spellings,
    )


def as_counted(evening: Evening) -> Evening:
    """Without the games of its half-filled rounds."""
    waiting = {half.round for half in evening.half_filled}
    return replace(evening, results=tuple(one for one in evening.results if one.round not in waiting))


def _why(waiting: Sequence[TableScores]) -> Problem:
    reasons = []
    for table in waiting[:MOST_NAMED]:
        stopped = table.hands and f"the game is not over after hand {len(table.hands)}"
        reasons.append(f"At table {table.table}, {table.gap or stopped or 'nothing has been typed'}.")
    if waiting[MOST_NAMED:]:
        reasons.append(f"There are {len(waiting)} such tables.")
    if any(table.gap for table in waiting):
        reasons.append("Type 0 for no points, and delete the row of anyone who didn't play.")
    elif all(table.hands for table in waiting):
        return Problem(" ".join(reasons), " If time was called, ", COUNT_UNFINISHED)
    return Problem(" ".join(reasons))
