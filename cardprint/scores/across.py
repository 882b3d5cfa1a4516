"""Tables with the players side by side. One with a row a player is turned on its side, and read the same."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations
from typing import NamedTuple

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.names import checked_names, identity
from cardprint.core.problems import Problem, Setting
from cardprint.kinds.table.scorecard import Scorecard, read_number
from cardprint.scores import words
from cardprint.scores.grid import NOTHING, Grid, Parts, Remark, Round, parts_titled
from cardprint.scores.spreadsheets import Cell
from cardprint.scores.tables import is_score

Strip = list[Cell]
# A pattern in this many different rounds is no accident.
ENOUGH_ROUNDS = 3
MOST_SUSPECTS = 4


@dataclass
class Across:
    """`head` has the names, and `titles` what stands under them. `strip` is what the file calls a column."""

    head: Strip
    titles: Strip
    body: list[Strip]
    card: Scorecard
    names: tuple[str, ...]
    strip: str = "column"

    def grids(self) -> Iterator[Grid]:
        """A grid for each choice of players that the cells leave open."""
        if not self.scored:
            return
        seats = self._seats()
        if self.names:
            yield self._grid(self._named(seats), {})
        elif any(len(own) > 1 for own in seats.values()):
            yield self._grid(seats, {})
        else:
            cells = {column: [row[column].text for row in self.rounds] for column in seats}
            found = suspects(cells, self.label)
            for out in line_ups(found):
                habits = {column: f", which {found[column].habit}" for column in out}
                yield self._grid({c: own for c, own in seats.items() if c not in out}, habits)

    @cached_property
    def scored(self) -> list[Strip]:
        return [row for row in self.body if any(is_score(cell.text, self.card) for cell in row)]

    @cached_property
    def label(self) -> int | None:
        """The column that says which round a row is."""
        headings = [self._heading(column) for column in range(len(self.head))]
        wanted = set(map(identity, self.names))
        headed = [c for c, text in enumerate(headings) if words.ROUND.fullmatch(text)]
        if len({identity(headings[column]) for column in headed}) < len(headed):
            raise CardprintError("two games stand side by side. Put one below the other.")
        if headed:
            return min(reversed(headed), key=lambda column: bool(words.GAME.fullmatch(headings[column])))
        for column, heading in enumerate(headings):
            texts = [row[column].text for row in self.scored if row[column].text]
            labels = [text for text in texts if not words.TOTAL.fullmatch(text)]
            if identity(heading) in wanted:
                break
            if words.SHORT_ROUND.fullmatch(heading) and labels[:1] == ["1"] and words.counts_up(labels):
                return column
            if texts and (not heading or words.PLAYER.fullmatch(heading)):
                return column
            # Under any heading, "1, 2, So far, 3" are labels.
            numbers = [text for text in texts if words.round_number(text) is not None]
            is_worded = any(read_number(text) is None for text in texts) and len(numbers) > 1
            if is_worded and words.round_number(numbers[0]) == 1 and words.counts_up(numbers):
                return column
            if not words.is_known(heading):
                break
        return None

    @cached_property
    def rounds(self) -> list[Strip]:
        """The rows that are rounds as far as can be told without scoring them."""
        rows = [row for row in self.scored if not any(words.TOTAL.fullmatch(cell.text) for cell in row)]
        rows = [row for row in rows if any(cell.text for c, cell in enumerate(row) if c != self.label)]
        numbered = [row for row in rows if words.round_number(self._label(row).text) is not None]
        return numbered or rows

    def _heading(self, column: int) -> str:
        return self.head[column].text or self.titles[column].text

    def _label(self, row: Strip) -> Cell:
        return NOTHING if self.label is None else row[self.label]

    def _seats(self) -> dict[int, list[int]]:
        """Each possible player's columns, by the first of them."""
        seats: dict[int, list[int]] = {}
        wanted, last = set(map(identity, self.names)), None
        for column, name in enumerate(cell.text for cell in self.head):
            if column == self.label:
                last = None
            elif last is not None and self._belongs_to(last, column):
                seats[last].append(column)
            elif identity(name) in wanted or (
                name and not words.is_known(name) and not self._is_prose(column)
            ):
                seats[last := column] = [column]
            else:
                last = None
        self._gather_totals(seats)
        # A total beside only some of the players is a total of them all.
        width = min(map(len, seats.values()), default=1)
        if width > 1:
            seats = {first: own[:width] for first, own in seats.items()}
        elif sum(len(own) > 1 for own in seats.values()) > 1:
            seats = {first: own[:2] for first, own in seats.items() if len(own) > 1}
        else:
            seats = {first: [first] for first in seats}
        return seats

    def _gather_totals(self, seats: dict[int, list[int]]) -> None:
        """A column such as "Total North" is North's, wherever it stands."""
        firsts = {identity(self.head[first].text): first for first in seats}
        for column in list(seats):
            owner = firsts.get(identity(words.SOMEBODYS_TOTAL.sub("", self.head[column].text)), column)
            if owner < column and owner in seats:
                seats[owner] += seats.pop(column)

    def _belongs_to(self, first: int, column: int) -> bool:
        name, heading = self._name(first, shared=True), self.head[column].text
        if not heading or words.TOTAL.fullmatch(heading):
            title = self.titles[column].text
            return self.card.titles_a_mark(title) or not (
                words.ASIDE.fullmatch(title) or self._is_prose(column)
            )
        if self.titles[column].text:
            return identity(heading) == identity(name)
        return heading != self._name(column, shared=True) == name

    def _name(self, column: int, *, shared: bool) -> str:
        """The North of "North total", where a player has several columns."""
        heading = self.head[column].text
        name, title = re.findall(r"^(.*?)(?:\W+(\w+)\W*)?$", heading)[0]
        is_title = words.TOTAL.fullmatch(title) or words.POINTS.fullmatch(title) or self._is_counted(title)
        return name if shared and is_title else heading

    def _is_counted(self, title: str) -> bool:
        return title.capitalize() in self.card.columns or self.card.titles_a_mark(title)

    def _is_prose(self, column: int) -> bool:
        """Whether it holds words, dates or the players' names, and never a score."""
        texts = [row[column].text for row in self.rounds if row[column].text]
        if not texts or any(is_score(text, self.card) for text in texts):
            return False
        names = [identity(cell.text) for cell in self.head]
        if all(words.DATE.search(text) or identity(text) in names for text in texts):
            return True
        return len(self.rounds) > 1 and all(re.search(r"[^\W\d]{3}", text) for text in texts)

    def _named(self, seats: dict[int, list[int]]) -> dict[int, list[int]]:
        firsts = {identity(self._name(first, shared=len(own) > 1)): first for first, own in seats.items()}
        if missing := [name for name in self.names if identity(name) not in firsts]:
            fault = f" has {quoted(missing[0])}, but no {self.strip} of scores has that name."
            raise CardprintError(Setting("names"), fault, parameter="names")
        wanted = set(map(identity, self.names))
        return {
            first: own
            for first, own in seats.items()
            if identity(self._name(first, shared=len(own) > 1)) in wanted
        }

    def _parts(self, own: list[int]) -> Parts:
        if len(own) == 1:
            return Parts((0,))
        name = self._name(own[0], shared=True)
        titles = [self.titles[c].text or self.head[c].text.removeprefix(name).strip(" ()-:") for c in own]
        return parts_titled(titles, self.card)

    def _grid(self, seats: dict[int, list[int]], reasons: dict[int, str]) -> Grid:
        players = checked_names(self._name(first, shared=len(own) > 1) for first, own in seats.items())
        parts = [self._parts(own) for own in seats.values()]
        grid = Grid(f"a {self.strip} a player", players, headings=[*self.head, *self.titles])
        grid.shapes = parts[0].shapes if parts else ()
        places = list(zip(seats.values(), parts, strict=True))
        used = [own[p] for own, part in places for p in range(len(own)) if p not in part.spare(len(own))]
        lines = []
        for row in self.body:
            row = self._pushed_back(row, used)
            if self._is_remark(row, used):
                self._set_row_aside(grid, row)
                continue
            totals = (cell for cell in row if words.TOTAL.fullmatch(cell.text))
            label = next(totals, self._label(row))
            row = [cell._replace(text="") if cell == label else cell for cell in row]
            shares = {seat: part.share([row[c] for c in own]) for seat, (own, part) in enumerate(places)}
            grid.lines.append(Round(label, shares))
            lines.append(row)
        grid.drop_unplayed()
        for column in range(len(self.head)):
            if column not in used:
                self._set_column_aside(grid, column, [row[column] for row in lines], reasons.get(column, ""))
        self._doubt_columns(grid, used, reasons)
        return grid

    def _pushed_back(self, row: Strip, used: Sequence[int]) -> Strip:
        """With no column for labels, the word "Total" pushes the totals one cell along."""
        if used and words.TOTAL.fullmatch(row[used[0]].text) and any(c.text for c in row[used[-1] + 1 :][:1]):
            first, end = used[0], used[-1] + 2
            return [*row[:first], *row[first + 1 : end], row[first], *row[end:]]
        return row

    def _is_remark(self, row: Strip, used: Sequence[int]) -> bool:
        label, texts = self._label(row).text, [row[column].text for column in used if row[column].text]
        if words.ASIDE.fullmatch(label):
            return True
        if words.round_number(label) is not None or any(is_score(text, self.card) for text in texts):
            return False
        if any(cell.is_broken for cell in row) and not texts and self._label(row).is_broken:
            return False
        names = {identity(cell.text) for cell in self.head}
        is_about_players = all(identity(text) in names or words.is_known(text) for text in texts)
        is_sentence = len(texts) < len(used) and any(" " in text for text in texts)
        is_below = row[0].row > self.scored[-1][0].row + 1
        return bool(label) or is_about_players or is_sentence or is_below

    def _set_row_aside(self, grid: Grid, row: Strip) -> None:
        first = next((cell for cell in row if cell.text), None)
        if first is None:
            return
        grid.set_aside(f"{quoted(first.text)} on row {first.row}", row)
        if any(words.round_number(self._label(other).text) for other in self.rounds[:1]):
            return
        # With no numbers to go by, these words may stand for a round, or part two games.
        if told := next((cell for cell in row if self.card.tells_of_a_round(cell.text)), None):
            is_footnote = told.row > self.scored[-1][0].row + 1
            remark = f"{quoted(told.text)} has no scores. If it is a round, write them in; if not, delete it."
            (grid.doubts if is_footnote else grid.faults).append(Remark(told.row, remark))
        elif self.scored[0][0].row < first.row < self.scored[-1][0].row:
            doubt = f"{quoted(first.text)} was passed over. If a new game starts here, write the names again."
            grid.doubts.append(Remark(first.row, doubt))

    def _set_column_aside(self, grid: Grid, column: int, cells: Strip, reason: str) -> None:
        heading = self._heading(column)
        if heading:
            grid.set_aside(f"the {self.strip} {quoted(heading)}{reason}", cells)
            return
        for cell in cells:
            if read_number(cell.text) and not self.names:
                grid.faults.append(Remark(cell.row, f"{cell.text} is in a {self.strip} that has no name."))
        grid.set_aside(f"a {self.strip} with no name", cells)

    def _doubt_columns(self, grid: Grid, used: Sequence[int], reasons: dict[int, str]) -> None:
        players = [[row[column].text for row in self.rounds] for column in used]
        for column in range(len(self.head)):
            heading = self._heading(column)
            is_sum = words.TOTAL.fullmatch(heading) or words.POINTS.fullmatch(heading)
            if column not in used and (is_sum or SUMS in reasons.get(column, "")):
                wrong = wrong_sums([row[column].text for row in self.rounds], players)
                for cell in (self.rounds[at][column] for at in wrong if 2 * len(wrong) < len(self.rounds)):
                    doubt = f"{quoted(heading)} is {quoted(cell.text)}, which is not the sum of the round."
                    grid.doubts.append(Remark(cell.row, doubt))
        if self.label is None and not self.names and used[:1] == [0] and players[0] == ["1"]:
            remedy = Problem("give ", Setting("names"), kind="no-player")
            doubt = f"{quoted(grid.players[0])} was read as a player. If it is none, "
            grid.doubts.append(Remark(self.head[0].row, Problem(doubt, remedy, ".")))


class Suspect(NamedTuple):
    """Why a column may be no player's, and whether that is beyond doubt."""

    habit: str
    is_sure: bool = False


COUNTS, STAYS, SUMS, RUNS = "counts up", "never changes", "sums the others", "adds up another column"


def suspects(columns: dict[int, list[str]], label: int | None) -> dict[int, Suspect]:
    """The columns that may be no player's. One round, however often repeated, shows no pattern."""
    rounds = len(set(zip(*columns.values(), strict=True)))
    if rounds < 2:
        return {}
    is_enough = rounds >= ENOUGH_ROUNDS
    found = _at_the_edges(columns, label, is_enough=is_enough)
    numbers = {c: tuple(read_number(t) or 0 for t in texts) for c, texts in columns.items() if c not in found}
    running = {tuple(accumulate(own)): c for c, own in reversed(numbers.items()) if sum(map(bool, own)) > 1}
    totals = [column for column, own in numbers.items() if running.get(own, column) < column]
    # Whoever keeps a running total keeps one for everybody, so a lone one may be chance.
    if is_enough or len(totals) > 1:
        found |= dict.fromkeys(totals, Suspect(RUNS, is_enough and 2 * len(totals) == len(numbers)))
    rest = [column for column in columns if column not in found]
    for column in rest[-1:] + rest[:1]:
        others = [columns[other] for other in rest if other != column]
        typos = len(wrong_sums(columns[column], others)) if len(others) > 1 else len(columns[column])
        if len(columns[column]) - typos > max(1, typos):
            found[column] = Suspect(SUMS, is_enough and not typos and column == rest[-1])
            break
    return found


def _at_the_edges(columns: dict[int, list[str]], label: int | None, *, is_enough: bool) -> dict[int, Suspect]:
    """What numbers the rounds or the table stands outside the players, never among them."""
    found: dict[int, Suspect] = {}
    for inwards in (list(columns), list(reversed(columns))):
        for column in inwards:
            texts, first = columns[column], words.round_number(columns[column][0])
            is_leading = label is None and inwards[0] == min(columns)
            if first and words.counts_up(texts) and (is_enough or (is_leading and first == 1)):
                found.setdefault(column, Suspect(COUNTS))
                if is_leading and first == 1 and is_enough and not _evens_out(columns):
                    label = column
            elif first and len(set(texts)) == 1:
                found[column] = Suspect(STAYS)
            elif is_leading and _numbers_with_a_typo(texts):
                found[column] = Suspect(COUNTS)
            else:
                break
    # The players come after the rounds' numbers.
    return {c: Suspect(suspect.habit, label is not None and c <= label) for c, suspect in found.items()}


def _evens_out(columns: dict[int, list[str]]) -> bool:
    """Whether every round comes to the same, as it would not if one column only numbered them."""
    return (
        len({sum(read_number(text) or 0 for text in row) for row in zip(*columns.values(), strict=True)}) == 1
    )


def wrong_sums(texts: Sequence[str], others: Sequence[Sequence[str]]) -> list[int]:
    """The rounds in which a column is not the sum of the others, be it round by round or running."""
    sums = [sum(read_number(text) or 0 for text in row) for row in zip(*others, strict=True)]
    ways = (
        [place for place, (text, due) in enumerate(zip(texts, way, strict=False)) if read_number(text) != due]
        for way in (sums, accumulate(sums))
    )
    return min(ways, key=len)


def line_ups(found: dict[int, Suspect]) -> Iterator[set[int]]:
    """Each choice of columns to leave out, fewest first."""
    sure = {column for column, suspect in found.items() if suspect.is_sure}
    unsure = [column for column in found if column not in sure]
    counts = range(len(unsure) + 1) if len(unsure) <= MOST_SUSPECTS else (0, len(unsure))
    for count in counts:
        yield from (sure | set(more) for more in combinations(unsure, count))


def _numbers_with_a_typo(texts: Sequence[str]) -> bool:
    """1, 2, 4, 5 or 1, 2, 2, 4 or 1, 2, 1, 2."""
    numbers = [read_number(text) or 0 for text in texts]
    steps = sum(number in (1, before + 1) for before, number in zip([0, *numbers], numbers, strict=False))
    return numbers[0] == 1 and all(numbers) and steps >= max(ENOUGH_ROUNDS, len(numbers) - 2)
