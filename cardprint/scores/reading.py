"""Scoring each grid of a table in each shape, and letting the game's arithmetic choose among the readings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import ne
from typing import Any

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.options import HouseRules
from cardprint.core.problems import OtherJob, Problem, Setting, house_rule
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import Entry, Objections, Scorecard, Shape, read_number
from cardprint.scores import words
from cardprint.scores.grid import Grid, Remark, Round
from cardprint.scores.layouts import grids_of
from cardprint.scores.spreadsheets import Cell
from cardprint.scores.tables import MOST_ROUNDS, TOO_LONG, Table

# So many faults of one kind have one cause.
MANY = 3
MOST_ROWS_NAMED = 8


@dataclass
class Match:
    """The game that is being scored."""

    game: TableGame[Any, Any]
    rules: HouseRules
    card: Scorecard


class Reading:
    """A grid scored in one shape. It fits if it has no `faults`. `placed` has each cell accounted for."""

    def __init__(self, grid: Grid, shape: Shape, match: Match) -> None:
        self.grid, self.shape, self.match = grid, shape, match
        self.faults, self.doubts = list(grid.faults), list(grid.doubts)
        self.entries: list[tuple[Entry, ...]] = []
        self.winners: tuple[int, ...] = ()
        self.sound_rounds = 0
        self._objections: list[Objections] = []
        self.checked: list[Round] = []
        self.placed = set(grid.headings).union(*grid.aside.values())
        self.totals = [0] * len(grid.players)
        # After a faulty round the totals are unknown, and so is whether the game has ended.
        self._is_sure = not grid.faults
        self._is_numbered = any(words.round_number(line.label.text) for line in grid.lines)
        self._labels: dict[int, Round] = {}
        self._written: dict[int, int] = {}  # the last running totals, by seat
        self._above_is_faulty = False
        self._since = 0  # the rounds before the last subtotal
        self._drift = [0] * len(grid.players)  # by how much the scorekeeper's running totals are out
        for place, line in enumerate(grid.lines):
            self._read(line, grid.lines[place + 1 : place + 2])

    @property
    def is_questioned(self) -> bool:
        """Whether some rounds raise a question, and the others are sound."""
        asked = any(each.questions for each in self._objections)
        return bool(self.faults) and asked and all(each.may_be_a_round for each in self._objections)

    def _read(self, line: Round, following: list[Round]) -> None:
        cells = [line.label, *(cell for share in line.shares.values() for cell in share.cells)]
        self.placed.update(cells)
        if broken := next((cell for cell in cells if cell.is_broken), None):
            fault = f"the spreadsheet shows the error {broken.text}. Mend the formula, or type the number."
            self._refuse([Remark(broken.row, fault)])
            self._above_is_faulty = True
        elif self._is_totals(line, is_last=not following):
            self._check_totals(line, following)
        else:
            self._count(line)

    def _refuse(self, faults: Iterable[Remark]) -> None:
        self.faults += faults
        self._is_sure = False

    def _is_totals(self, line: Round, *, is_last: bool) -> bool:
        label = line.label.text
        if words.TOTAL.fullmatch(label):
            return True
        if words.round_number(label) is not None or words.DATE.search(label):
            return False
        is_odd = self._is_numbered and not any(map(str.isdigit, label))
        is_round = not self._score(line)[1].faults
        if not self._is_sure:
            return not is_round and (is_odd or (is_last and self._looks_like_sums(line)))
        if self.shape.is_running:
            return is_odd and (bool(label) or not is_round or self._agreement(line)[1] == 0)
        agreeing, wrong = self._agreement(line)
        # A row that repeats a lone round is another round, unless something says otherwise.
        if not (len(self.entries) > 1 or self.winners or (is_odd and label)):
            return False
        is_proved = is_round and self.shape.proves_a_round
        if not wrong:
            is_totals = is_last or not is_round or is_odd or not (is_proved or agreeing < 2)
            if is_round and not is_odd and (is_proved or agreeing < 3):
                taken = "the totals" if is_totals else "a round"
                doubt = f"this was read as {taken}, but could be a round or the totals. Number the rounds."
                self.doubts.append(Remark(line.row, doubt))
            return is_totals
        is_near = wrong == 1 and agreeing > 1
        if is_odd and not label and is_round and not is_proved and not is_near:
            self.doubts.append(Remark(line.row, "this was counted as a round, but it has no number."))
        return not is_proved and (is_near or (is_odd and bool(label)))

    def _looks_like_sums(self, line: Round) -> bool:
        above = [other.values for other in self.grid.lines[:-1] if len(other.values) == len(line.values)]
        sums = (sum(read_number(cell.text) or 0 for cell in own) for own in zip(*above, strict=True))
        agreeing = sum(read_number(cell.text) == due for cell, due in zip(line.values, sums, strict=False))
        return len(above) > 1 and 2 * agreeing > len(line.values)

    def _sums(self, seat: int, place: int) -> Iterator[int]:
        """What a total may be: of the scores or of the cells, from the start or from the last subtotal."""
        for start in (0, self._since):
            yield sum(row[seat].score for row in self.entries[start:])
            yield sum(row[seat].written[place] for row in self.entries[start:])

    def _agreement(self, line: Round) -> tuple[int, int]:
        """At best, how many cells other than 0 agree with one way of adding up, and how many don't."""
        cells = [(s, p, cell) for s, share in line.shares.items() for p, cell in enumerate(share.values)]
        numbers = [read_number(cell.text) if cell.text else 0 for _, _, cell in cells]
        ways = list(zip(*(self._sums(seat, place) for seat, place, _ in cells), strict=True))
        tallies = (
            (sum(n == due != 0 for n, due in zip(numbers, way, strict=True)), sum(map(ne, numbers, way)))
            for way in ways[: 4 if self._since < len(self.entries) - 1 else 2]
        )
        return min(tallies, key=lambda tally: tally[1])

    def _check_totals(self, line: Round, following: list[Round]) -> None:
        self.checked.append(line)
        label = line.label.text
        for after in following if words.FINAL.fullmatch(label) and not self._is_numbered else ():
            if not words.TOTAL.fullmatch(after.label.text):
                advice = (
                    "Number the rounds if the game goes on, or write the names again if a new one starts."
                )
                self._refuse([Remark(after.row, f"there are scores below the totals. {advice}")])
        wrong = list(self._wrong_totals(line)) if self._is_sure else []
        if wrong and label and not words.TOTAL.fullmatch(label):
            fault = f"{quoted(label)} is not a round's number, and its scores are not the totals so far."
            wrong = [Remark(line.row, f"{fault} Number it, correct it or delete it.")]
        self.faults += wrong
        self._since = len(self.entries)

    def _wrong_totals(self, line: Round) -> Iterator[Remark]:
        for seat, share in line.shares.items():
            for place, cell in (*enumerate(share.values), (0, share.score), (0, share.total)):
                score, added, *parts = self._sums(seat, place)
                if _is_claim(cell) and read_number(cell.text) not in (score, added, *parts):
                    right = f"{score}" if added == score else f"{added} as written, or {score} as scored"
                    name = self.grid.players[seat]
                    yield Remark(
                        cell.row, f"the total for {name} is {quoted(cell.text)}, but it comes to {right}."
                    )

    def _score(self, line: Round) -> tuple[list[Entry], Objections]:
        seats, objections = sorted(line.shares), Objections()
        texts = [
            [cell.text for cell in (*line.shares[seat].values, *line.shares[seat].marks)] for seat in seats
        ]
        if self.shape.is_running:
            texts = [[self._rise(line, seat, place, objections)] for place, seat in enumerate(seats)]
        return [] if objections.faults else self.shape.score(texts, self.match.rules, objections), objections

    def _rise(self, line: Round, seat: int, place: int, objections: Objections) -> str:
        text = line.shares[seat].values[0].text
        if (number := read_number(text)) is not None:
            return str(number - self._written.get(seat, 0))
        if text.strip("-–—"):
            objections.faults.append((place, f"{quoted(text)} is not a running total."))
        return ""

    def _count(self, line: Round) -> None:
        players, faults = self.grid.players, []
        if not any(cell.text for cell in line.values):
            self._refuse([Remark(line.row, "this round has no scores. Fill it in, or delete it.")])
            return
        label = words.round_number(line.label.text)
        if label is not None and (first := self._labels.setdefault(label, line)) is not line:
            faults.append(Remark(line.row, f"round {quoted(line.label.text)} is also on row {first.row}."))
        if self.winners and self._is_sure:
            ended = f"the game had already ended, in round {len(self.entries)}. Is "
            advice = " right? If a new game starts here, write the names again above it."
            faults.append(Remark(line.row, Problem(ended, house_rule(self.match.card.ending_rule), advice)))
        entries, objections = self._score(line)
        seats = sorted(line.shares)
        absent = [name for seat, name in enumerate(players) if seat not in seats]
        # A row that was refused is missing from its round, too.
        if not self.grid.faults:
            faults += [Remark(line.row, f"this round has no row for {quoted(name)}.") for name in absent]
        filled = [place for place, seat in enumerate(seats) if line.shares[seat].values[0].text]
        # Words across a row are one fault, and not one more for each cell that they leave blank.
        lone = [fault for fault in objections.faults if [fault[0]] == filled]
        for place, fault in lone or objections.faults:
            if place is not None:
                row = line.shares[seats[place]].values[0].row or line.row
                faults.append(Remark(row, Problem(f"for {players[seats[place]]}, ", fault)))
            elif not absent:
                sideways = len({cell.row for cell in line.values}) > 1 and label is not None
                faults.append(Remark(line.row, Problem(f"in round {label}, ", fault) if sideways else fault))
        self._objections.append(objections)
        self.sound_rounds += not objections.faults and not absent
        for seat in seats if self.shape.is_running else ():
            if (number := read_number(line.shares[seat].values[0].text)) is not None:
                self._written[seat] = number
        # One wrong running total spoils the round below it too.
        is_echo, self._above_is_faulty = self.shape.is_running and self._above_is_faulty, bool(faults)
        if faults:
            self._refuse([] if is_echo else faults)
        elif self._is_sure:
            self.doubts += [Remark(line.row, doubt) for doubt in objections.doubts]
            self.entries.append(tuple(entries))
            self.totals = [total + entry.score for total, entry in zip(self.totals, entries, strict=True)]
            self.winners = self.match.game.winners(self.match.rules, self.totals)
            self._check_sums_beside(line, entries)

    def _check_sums_beside(self, line: Round, entries: list[Entry]) -> None:
        for seat, share in line.shares.items():
            name, score, total = self.grid.players[seat], entries[seat].score, self.totals[seat]
            # Where the score is worked out from counts, the counts stand, whatever was made of them.
            remarks = self.doubts if len(share.values) > 1 else self.faults
            if _is_claim(share.score) and read_number(share.score.text) != score:
                text = f"the score for {name} is {quoted(share.score.text)}, but it comes to {score}."
                remarks.append(Remark(share.score.row, text))
            cell = share.values[0] if self.shape.name == "totals" else share.total
            written = read_number(cell.text)
            if _is_claim(cell) and written not in (total, total + self._drift[seat]):
                if written != score or len(share.values) == 1:
                    text = f"the total for {name} is {quoted(cell.text)}, but it comes to {total}."
                    remarks.append(Remark(cell.row, text))
                self._drift[seat] = (written or 0) - total


def _is_claim(cell: Cell) -> bool:
    """A formula that was saved without its result claims nothing."""
    return bool(cell.text.strip("-–—")) and not cell.text.startswith("=")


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
    # Leaving a player out is no answer to a question about a round.
    for reading in readings if best.shape.proves_a_round else ():
        if reading.is_questioned and len(reading.grid.players) > len(best.grid.players):
            return reading
    # Leaving a player out can leave a round in which nothing happened, and that is no rival.
    rivals = [rival for rival in rivals if rival.grid is best.grid or all(map(_has_figures, rival.entries))]
    row = (table.head or table.body)[0].number
    if other := next((rival for rival in rivals[::-1] if rival.grid.players != best.grid.players), None):
        best.faults.append(Remark(row, _who_plays(best.grid, other.grid)))
    elif other := next((rival for rival in rivals if rival.totals != best.totals), None):
        _weigh_shapes(best, other, row)
    elif best.shape.is_running:
        for first, *_ in (r.faults for r in readings if r.grid is best.grid and r.is_questioned):
            doubt = f"this was read as {best.shape.says}. It could not be each round's own figures, since "
            best.doubts.append(Remark(first.row, Problem(doubt, first.text)))
    if lost := [cell for cell in table.cells if cell not in best.placed]:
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
    first, second = (Setting("names", f'"{",".join(grid.players)}"') for grid in (other, one))
    remedy = Problem("give ", first, " or ", second, kind="who-plays")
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
