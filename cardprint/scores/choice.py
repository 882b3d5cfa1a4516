"""Letting the game's arithmetic choose among the readings of a table."""

import re
from collections.abc import Iterator
from itertools import pairwise

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.problems import OtherJob, Problem, Setting
from cardprint.kinds.table.scorecard import Entry, Shape, read_number
from cardprint.scores.grid import Grid, Remark
from cardprint.scores.layouts import grids_of
from cardprint.scores.reading import Match, Reading
from cardprint.scores.tables import MOST_ROUNDS, TOO_LONG, Table

# So many faults of one kind have one cause.
MANY = 3
MOST_ROWS_NAMED = 8


class NoTableError(CardprintError):
    """What was found is not the scores of this game at all."""


def best_reading(table: Table, match: Match, names: tuple[str, ...], shape: str | None) -> Reading:
    """The reading that fits, or else the one that comes nearest, with its faults."""
    readings = [
        Reading(grid, each, match)
        for grid in _grids(table, match, names)
        for each in _shapes(grid, match, shape)
    ]
    if not readings:
        raise CardprintError(
            "its columns can't be read with ", Setting("shape", shape), ".", parameter="shape"
        )
    fitting = [reading for reading in readings if not reading.faults]
    if not fitting:
        best = max(readings, key=_nearness)
        best.faults = _whole_games(best) or list(_by_cause(best.faults))
        return best
    best, *rivals = fitting
    # Leaving a player out can leave a round in which nothing happened, and that is no rival.
    rivals = [rival for rival in rivals if rival.grid is best.grid or all(map(_has_figures, rival.entries))]
    row = (table.head or table.body)[0].number
    if other := next((rival for rival in rivals[::-1] if rival.grid.players != best.grid.players), None):
        best.faults.append(Remark(row, _who_plays(best.grid, other.grid)))
    elif other := next((rival for rival in rivals if rival.totals != best.totals), None):
        _weigh_shapes(best, other, row)
    if lost := [cell for cell in table.cells if cell not in best.fates]:
        best.faults.append(Remark(lost[0].row, f"{quoted(lost[0].text)} belongs to no player and no round."))
    return best


def _grids(table: Table, match: Match, names: tuple[str, ...]) -> list[Grid]:
    grids, refusals = [], []
    for grid in grids_of(table, match.card, names):
        if len(grid.lines) > MOST_ROUNDS + sum(not line.label.text.isdigit() for line in grid.lines[-1:]):
            raise CardprintError(TOO_LONG)
        try:
            if grid.players and (grid.lines or grid.faults):
                match.game.seats(len(grid.players), match.rules)
                grids.append(grid)
        except CardprintError as error:
            seen = ", ".join(map(quoted, grid.players[:MOST_ROWS_NAMED]))
            remedy = Problem(Setting("names"), " says which are players", kind="too-many-names")
            refusals.append(CardprintError(error.problem, f" The names found are {seen}; ", remedy, "."))
    if not grids:
        raise refusals[0] if refusals else NoTableError("there are no names for these scores.")
    return grids


def _shapes(grid: Grid, match: Match, wanted: str | None) -> list[Shape]:
    width = max((len(share.values) for line in grid.lines for share in line.shares.values()), default=1)
    shapes = [shape for shape in match.card.shapes if shape.cells == width]
    if any(share.total.text for line in grid.lines for share in line.shares.values()):
        shapes = [shape for shape in shapes if not shape.is_running]
    if wanted:
        return [shape for shape in shapes if shape.name == wanted]
    if headed := [shape for name in grid.shapes for shape in shapes if shape.name == name]:
        return headed
    # One round in figures is too little to tell another shape from a typo.
    is_lone = len(grid.lines) == 1 and all(read_number(c.text) is not None for c in grid.lines[0].values)
    return shapes[:1] if is_lone else shapes


def _has_figures(entries: tuple[Entry, ...]) -> bool:
    return any(any(entry.written) for entry in entries)


def _nearness(reading: Reading) -> tuple[int, bool, int]:
    return (
        reading.sound_rounds,
        not reading.shape.is_running,
        -len(reading.faults) if reading.sound_rounds else 0,
    )


def _who_plays(one: Grid, other: Grid) -> Problem:
    unsure = [what for what in other.aside if what not in one.aside and ", which " in str(what)]
    doubt = f"is {unsure[0]}, a player?" if unsure else "who are the players?"
    more, fewer = (Setting("names", f'"{",".join(grid.players)}"') for grid in (other, one))
    remedy = Problem("give ", more, " or ", fewer, kind="who-plays")
    return Problem(f"{doubt} The scores fit either way, so ", remedy, ".")


def _weigh_shapes(best: Reading, other: Reading, row: int) -> None:
    """The plain form stands. So does the likelier of two others, unless the figures climb as totals do."""
    if best.shape != best.match.card.shapes[0] and other.shape.is_running and _climbs(best):
        first, second = (
            Problem(Setting("shape", r.shape.name), f" for {r.shape.says}") for r in (best, other)
        )
        remedy = Problem(
            "so give ",
            first,
            " or ",
            second,
            kind="which-shape",
            shapes=f"{best.shape.says} or as {other.shape.says}",
        )
        best.faults.append(Remark(row, Problem("the scores fit in two ways, ", remedy, ".")))
        return
    totals = ", ".join(
        f"{name} {total}" for name, total in zip(other.grid.players, other.totals, strict=True)
    )
    doubt = f"this was read as {best.shape.says}. If it is {other.shape.says} ({totals}), "
    remedy = Problem("add ", Setting("shape", other.shape.name), kind="other-shape")
    best.doubts.append(Remark(row, Problem(doubt, remedy, ".")))


def _climbs(reading: Reading) -> bool:
    rises = [
        after.written > before.written
        for own in zip(*reading.entries, strict=True)
        for before, after in pairwise(own)
    ]
    return not reading.shape.is_running and len(reading.entries) > 2 and sum(rises) > 0.8 * len(rises)


def _whole_games(reading: Reading) -> list[Remark]:
    lines, match = reading.grid.lines, reading.match
    rows = [[read_number(cell.text) for cell in line.values] for line in lines]
    if (
        reading.sound_rounds
        or len(rows) < 2
        or any(None in row or len(row) != len(reading.totals) for row in rows)
    ):
        return []
    if not all(match.game.winners(match.rules, [number or 0 for number in row]) for row in rows):
        return []
    remedy = Problem('rank them with "', OtherJob("standings", match.game.name), '"', kind="whole-games")
    fault = Problem(
        "these can't be the scores of one round. If each row is a game's final totals, ", remedy, "."
    )
    return list(_by_cause([Remark(line.row, fault) for line in lines], many=2))


def _by_cause(faults: list[Remark], many: int = MANY) -> Iterator[Remark]:
    """Faults that differ only in their names and figures are told once, if there are many."""
    kinds: dict[str, list[Remark]] = {}
    for fault in sorted(faults, key=lambda fault: fault.row):
        kinds.setdefault(re.sub(r'^for .*?, |for .* is |"[^"]*"|-?\d+', "", str(fault.text)), []).append(
            fault
        )
    for first, *others in kinds.values():
        if len(others) + 1 < many:
            yield from (first, *others)
            continue
        rows = [str(row) for row in dict.fromkeys(fault.row for fault in others) if row != first.row]
        named = ", ".join(rows[:MOST_ROWS_NAMED]) + (" and more" if rows[MOST_ROWS_NAMED:] else "")
        where = f"row{'s' * (len(rows) > 1)} {named}" if rows else "others in this row"
        yield Remark(first.row, Problem(first.text, f" The same goes for {where}."))
