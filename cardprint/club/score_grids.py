"""Finding the players and the rounds in a worksheet, among its titles, notes and totals."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from cardprint.club.names import checked_names, identity
from cardprint.club.spreadsheets import Row
from cardprint.core.errors import CardprintError, at, either, quoted
from cardprint.kinds.patience.typed_deal import typed_words
from cardprint.kinds.table.scorecard import read_number

ROUND = re.compile(r"(hand|round|rnd|rd|deal|game)s?\W*(no\.?|number)?|#|n[or]\.?", re.IGNORECASE)
TOTAL = re.compile(r"(grand |final )?(totals?|sum)\W*(score|points)?", re.IGNORECASE)
ASIDE = re.compile(r"notes?|remarks?|comments?|dealer|date|check|winner|pass(ing)?", re.IGNORECASE)
PLAYER = ("player", "players", "name")
# In place of a seat, for totals that add up all the players.
EVERYONE = -1


class Cells(NamedTuple):
    """What one player has in one round, and on which row."""

    row: int
    texts: tuple[str, ...]


@dataclass
class ScoreGrid:
    """Rounds in order of play, and any totals, each by seat."""

    players: tuple[str, ...]
    rounds: list[dict[int, Cells]] = field(default_factory=list)
    totals: dict[int, Cells] = field(default_factory=dict)
    faults: list[tuple[int, str]] = field(default_factory=list)
    may_end_in_totals: bool = False  # the last round has nothing to say that it is one


def column_a_player(rows: list[Row]) -> ScoreGrid | None:
    header = _header_above_numbers(rows)
    if header is None:
        return None
    body = [row for row in rows if row.number > header.number and row.cells != header.cells]
    seats = [
        column
        for column, title in enumerate(header.cells)
        if title and not any(word.fullmatch(title) for word in (ROUND, TOTAL, ASIDE))
    ]
    with at(f"row {header.number}"):
        grid = ScoreGrid(checked_names(header.cells[column] for column in seats))
    titled = (column for column, title in enumerate(header.cells) if ROUND.fullmatch(title))
    label = next(titled, seats[0] - 1 if seats and seats[0] and not header.cells[seats[0] - 1] else None)
    played = [row for row in body if any(map(row.cell, seats)) and not _is_footnote(row, label)]
    counting = [read_number(row.cell(seats[0])) for row in played[:3] if seats] == [1, 2, 3]
    if counting and label is None and not any(read_number(row.cell(seats[0])) == 0 for row in played):
        fault = f'the column {quoted(grid.players[0])} counts 1, 2, 3. If those are rounds, head it "Round".'
        grid.faults.append((header.number, f'{fault} If it is a player, add a column headed "Round".'))
    seen: dict[str, int] = {}
    for row in body:
        if row not in played and not (
            read_number(row.cell(label)) and played and row.number < played[-1].number
        ):
            continue
        cells = {seat: Cells(row.number, (row.cell(column),)) for seat, column in enumerate(seats)}
        if any(TOTAL.fullmatch(text) for text in row.cells):
            _add_totals(grid, row, cells, seats)
            continue
        if grid.totals:
            grid.faults.append(
                (row.number, "there are scores below the totals. Move the totals to the foot.")
            )
        if (name := row.cell(label)) and seen.setdefault(name, row.number) != row.number:
            grid.faults.append((row.number, f"round {quoted(name)} is also on row {seen[name]}."))
        if strays := [
            text for column, text in enumerate(row.cells) if not header.cell(column) and column != label
        ]:
            grid.faults += [
                (row.number, f"{text} has no name above it.") for text in strays if read_number(text)
            ]
        grid.rounds.append(cells)
        grid.may_end_in_totals = not name
    return grid


def row_a_player(rows: list[Row], titles: tuple[str, ...]) -> ScoreGrid | None:
    header = next((row for row in rows if any(identity(cell) in PLAYER for cell in row.cells)), None)
    if header is None:
        return None
    label, who, *columns = _columns(header, titles)
    body = [row for row in rows if row.number > header.number and row.cells != header.cells]
    body = [row for row in body if any(map(row.cell, (who, *columns)))]
    names = {identity(row.cell(who)): row.cell(who) for row in reversed(body)}
    order = [
        *dict.fromkeys(
            identity(row.cell(who)) for row in body if row.cell(who) and not TOTAL.fullmatch(row.cell(who))
        )
    ]
    grid = ScoreGrid(checked_names(names[key] for key in order))
    rounds: dict[int, dict[int, Cells]] = {}
    number = None
    for row in body:
        key, cells = identity(row.cell(who)), Cells(row.number, tuple(map(row.cell, columns)))
        if TOTAL.fullmatch(row.cell(label)) or TOTAL.fullmatch(row.cell(who)):
            grid.totals[order.index(key) if key in order else EVERYONE] = cells
            continue
        # A round's number is often written only on its first row.
        number = read_number(re.sub(r"^\D+", "", row.cell(label))) if row.cell(label) else number
        if number is None or not key:
            grid.faults.append(
                (row.number, "there is no round number." if key else "there is no player's name.")
            )
        elif (first := rounds.setdefault(number, {}).setdefault(order.index(key), cells)) is not cells:
            fault = f"{quoted(row.cell(who))} is in round {number} twice, also on row {first.row}."
            grid.faults.append((row.number, f"{fault} If they are two players, add an initial."))
    grid.rounds = [rounds[number] for number in sorted(rounds)]
    # A file from `scorepad --csv` has rounds that were never played.
    while grid.rounds and not any(any(cells.texts) for cells in grid.rounds[-1].values()):
        grid.rounds.pop()
    return grid


def _columns(header: Row, titles: tuple[str, ...]) -> list[int]:
    words = [identity(cell) for cell in header.cells]
    found = {
        "Round": [column for column, word in enumerate(words) if ROUND.fullmatch(word)],
        "Player": [column for column, word in enumerate(words) if word in PLAYER],
        **{title: [column for column, word in enumerate(words) if title.lower() in word] for title in titles},
    }
    if unclear := [title for title, columns in found.items() if len(columns) != 1]:
        with at(f"row {header.number}"):
            raise CardprintError(f"there must be just one column headed {either(unclear)}.")
    return [columns[0] for columns in found.values()]


def _is_score(cell: str) -> bool:
    return read_number(cell) is not None or all(word.card for word in typed_words(cell))


def _header_above_numbers(rows: list[Row]) -> Row | None:
    """The last row of names before the first row of scores."""
    header = None
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        if len(filled) > 2 and any(map(ROUND.fullmatch, filled)):
            return row
        scores = sum(map(_is_score, filled))
        if (
            header
            and scores
            and 2 * scores >= len(filled) > 1
            and len(filled) >= sum(map(bool, header.cells)) - 1
        ):
            return header
        if len(filled) > 1 and all(read_number(cell) is None for cell in filled):
            header = row
    return None


def _is_footnote(row: Row, label: int | None) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(filled) == 1 and " " in filled[0] and not _is_score(filled[0]) and not row.cell(label)


def _add_totals(grid: ScoreGrid, row: Row, cells: dict[int, Cells], seats: list[int]) -> None:
    # With no column for labels, the word pushes the totals one cell along.
    if TOTAL.fullmatch(row.cell(seats[0])) and row.cell(seats[-1] + 1):
        cells = {seat: Cells(row.number, (row.cell(column + 1),)) for seat, column in enumerate(seats)}
    grid.totals = {seat: own for seat, own in cells.items() if not TOTAL.fullmatch(own.texts[0])}
