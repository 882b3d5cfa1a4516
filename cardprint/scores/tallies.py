"""Tallies of wins, shaped like their printed pad: a row a player or a team, and a column a round."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.names import identity
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem, house_rule
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import WON, Objections, Tally, is_blank, read_number
from cardprint.scores import words
from cardprint.scores.dates import is_date
from cardprint.scores.ledger import Headed, Ledger, is_summary, nights, or_above, sections
from cardprint.scores.scorebook import Result, partners
from cardprint.scores.spreadsheets import Cell, Row

SIDE = words.any_of(rf"{words.PLAYER.pattern}|teams?|pairs?|partners(hip)?|side")
WINS = words.any_of(r"(total |rounds )?(wins|won)|totals?")
TABLE = words.any_of(r"table\W*(no|nr|number)?")
ROUNDS, GAMES = 10, 4
# A name may hold one of the later ones itself.
JOINERS = (" / ", " + ", " & ", " and ", "/", "+", "&", ",")


def empty_tally(teams: Sequence[Sequence[str]]) -> list[list[object]]:
    game: list[list[object]] = [[side_name(team), *[""] * (ROUNDS + 1)] for team in teams]
    head: list[object] = ["Team" if len(teams[0]) > 1 else "Player", *range(1, ROUNDS + 1), "Wins"]
    gap: list[object] = [""] * len(head)
    return [head, *game, *[gap, *game] * (GAMES - 1)]


def read_tallies(game: TableGame[Any, Any], rules: HouseRules, rows: list[Row], ledger: Ledger) -> bool:
    """Enter each game in the ledger. False if the rows have no tally's heading."""
    found = sections(rows, _is_heading)
    night_of = nights(rows, found, [part.column(words.NIGHT) for part in found])
    for part in found:
        pad = Pad(part, game, rules, ledger)
        pad.check_columns()
        for sides in pad.games(night_of):
            if result := pad.result(sides):
                ledger.games.append((night_of[sides[0].number], result))
    if count := len(ledger.games):
        ledger.tell("tallies", count, "game")
    return bool(found)


def _is_heading(row: Row) -> bool:
    rounds = _rounds(row)
    is_numbered = words.counts_up([top.text for top in rounds])
    has_wins = any(map(WINS.fullmatch, row.texts[1:]))
    if any(map(SIDE.fullmatch, row.texts)):
        return is_numbered or (has_wins and not rounds and len(row.filled) < 5)
    # Whatever stands above the names, no row of marks runs 1, 2, 3.
    return is_numbered and len(rounds) > 2 and 0 < rounds[0].column == rounds[2].column - 2


def _rounds(head: Row) -> list[Cell]:
    return [top for top in head.filled if words.round_number(top.text) is not None]


def _is_a_title(text: str) -> bool:
    is_note = len(text.split()) > 6 or not any(map(str.isalnum, text[:2])) or ":" in text
    return is_note or is_date(text) or bool(words.NEW_GAME.search(text) or re.match(r"(?i)table\W*\d", text))


def _is_parted(above: list[Row], below: list[Row]) -> bool:
    """Whether a wider gap than those beside it lies between the rows. Some leave one after every row."""
    steps = [after.number - before.number for before, after in pairwise([*above[-2:], *below])]
    return len(above) > 1 and steps[1] > max([steps[0], *steps[2:]])


class Pad:
    """The games under one heading."""

    def __init__(self, part: Headed, game: TableGame[Any, Any], rules: HouseRules, ledger: Ledger) -> None:
        self.part, self.game, self.rules, self.ledger = part, game, rules, ledger
        self.rounds = _rounds(part.head)
        self.side = part.column(SIDE) if part.column(SIDE) >= 0 else self.rounds[0].column - 1
        self.wins = part.column(WINS)
        self.has_partners = len(game.teams(rules, game.usual_players)[0]) > 1

    def check_columns(self) -> None:
        """A mark is never left out because its round has no number."""
        known = {self.wins, *(top.column for top in self.rounds)}
        for row in filter(self._is_a_side, self.part.body):
            for cell in (cell for cell in row.filled if cell.column > self.side and cell.column not in known):
                top = self.part.head.at(cell.column).text
                if cell.text.lower() in ("1", *WON) and not (
                    words.is_known(top) or words.NIGHT.fullmatch(top)
                ):
                    fault = (
                        f"{row.at(self.side).text} has a mark in column {cell.column + 1}, which is no round."
                    )
                    self.ledger.refuse(row.number, f"{fault} Write the round's number above it.")

    def games(self, night_of: dict[int, Cell]) -> Iterator[list[Row]]:
        """A game ends where its night, game or table changes, where a name comes again, or at a gap."""
        rows = [row for row in self.part.body if self._is_a_side(row)]
        if rows and len(rows[-1].filled) == 1 and _is_parted(rows[:-1], rows[-1:]):
            self.ledger.doubt(rows.pop().number, "set aside, as it stands apart and has no marks.")
        columns = [self.part.column(words.WHOLE_GAME), self.part.column(TABLE)]
        labels = [Cell(0, 0, "")] * len(columns)
        sides: list[Row] = []
        key = None
        for place, row in enumerate(rows):
            labels = [or_above(row.at(column), above) for column, above in zip(columns, labels, strict=True)]
            before, key = key, [identity(cell.text) for cell in (night_of[row.number], *labels)]
            is_again = identity(row.at(self.side).text) in (identity(s.at(self.side).text) for s in sides)
            if sides and (key != before or is_again or _is_parted(sides, rows[place : place + 2])):
                yield sides
                sides = []
            sides.append(row)
        yield from [sides] if sides else []

    def _is_a_side(self, row: Row) -> bool:
        name = row.at(self.side).text
        if is_summary(row) or words.is_known(name) or (len(row.filled) == 1 and _is_a_title(row.texts[0])):
            return False
        if not name and self._is_marked(row):
            self.ledger.refuse(row.number, "there are marks here, but no name. Write it in.")
        return bool(name)

    def _is_marked(self, row: Row) -> bool:
        return any(not is_blank(row.at(top.column).text) for top in self.rounds)

    def result(self, rows: list[Row]) -> Result | None:
        """The game in these rows, or None if it is faulty or has not been played."""
        claims = [row.at(self.wins).text for row in rows]
        if not any(map(self._is_marked, rows)) and not any(map(read_number, claims)):
            sides = [row.at(self.side).text for row in rows]
            names = (name for side in sides for name in (side, *partners_in(side)))
            # New names without a mark may have been parted from the game above.
            if self.ledger.games and not any(map(self.ledger.knows, names)):
                self.ledger.doubt(rows[0].number, "not counted, as this game has no marks.")
            return None
        if not (seats := self._seats(rows)):
            return None
        players = [name for name, _ in seats]
        totals = self._wins([row for _, row in seats])
        if totals is None or not any(totals):
            return None
        winners = tuple(players[seat] for seat in self.game.winners(self.rules, totals))
        pairs = partners(self.game, self.rules, players)
        source = self.ledger.source(rows[0].number)
        return Result(source, dict(zip(players, totals, strict=True)), winners, pairs)

    def _wins(self, rows: list[Row]) -> list[int] | None:
        """Each seat's wins, from its row. None if there is a fault."""
        tally = Tally(self.game.teams(self.rules, len(rows)))
        marks = [[row.at(top.column).text for row in rows] for top in self.rounds]
        while marks and all(is_blank(mark) or read_number(mark) == 0 for mark in marks[-1]):
            marks.pop()
        first, totals, shared = rows[0].number, [0] * len(rows), 0
        faults: list[tuple[int, str | Problem]] = []
        for top, cells in zip(self.rounds, marks, strict=False):
            objections, where = Objections(), f"in round {words.round_number(top.text)},"
            entries = tally.shapes[0].score([[cell] for cell in cells], self.rules, objections)
            totals = [total + entry.score for total, entry in zip(totals, entries, strict=True)]
            for seat, fault in objections.faults:
                row = rows[seat or 0]
                who = "" if seat is None else f" for {row.at(self.side).text},"
                faults.append((row.number, Problem(f"{where}{who} ", fault)))
            for doubt in objections.doubts:
                self.ledger.doubt(first, f"{where} {doubt}")
            shared += bool(objections.doubts)
        if shared > 1 and 2 * shared > len(marks):
            advice = "If these are two tables, leave an empty row between them."
            faults.append((first, f"most of these rounds have several winners. {advice}"))
        for seat, row in enumerate(rows if not faults else ()):
            name, text = row.at(self.side).text, row.at(self.wins).text
            claim = read_number(text)
            if is_blank(text) or (marks and text.startswith("=")):
                continue
            if claim is None or claim < 0:
                faults.append((row.number, f"for {name}, {quoted(text)} is not a number of wins."))
            elif not marks:
                totals[seat] = claim
            elif claim != totals[seat]:
                fault = f"the wins for {name} are given as {claim}, but the marks come to {totals[seat]}."
                faults.append((row.number, fault))
        for number, fault in faults:
            self.ledger.refuse(number, fault)
        return None if faults else totals

    def _seats(self, rows: list[Row]) -> list[tuple[str, Row]]:
        """Each player and their row, clockwise, so that partners are opposite each other."""
        first, sides = rows[0].number, [[row.at(self.side).text] for row in rows]
        pairs = [partners_in(name) for (name,) in sides]
        if self.has_partners and all(pairs):
            sides = pairs
        elif self.has_partners and len(rows) == 2:
            self.ledger.refuse(rows[pairs.index([])].number, 'name both partners, as in "Ann and Bo".')
            return []
        elif all(pairs):
            remedy = Problem("add ", house_rule("partners", "yes"), kind="partners")
            self.ledger.doubt(first, Problem("each row was read as one player. For teams, ", remedy, "."))
        seats = [
            (self.ledger.player(row.number, name), row)
            for names in zip(*sides, strict=True)
            for name, row in zip(names, rows, strict=True)
        ]
        try:
            self.game.seats(len(seats), self.rules)
        except CardprintError as error:
            advice = " Leave an empty row between games, and none within one."
            self.ledger.refuse(first, Problem(error.problem, advice))
            return []
        names = [name for name, _ in seats]
        if twice := next((name for name in names if names.count(name) > 1), None):
            self.ledger.refuse(first, f"{twice} is in this game twice. Add an initial to tell them apart.")
            return []
        return seats


def partners_in(side: str) -> list[str]:
    """The two names in it, or none."""
    splits = ([name.strip() for name in re.split(re.escape(j), side, flags=re.IGNORECASE)] for j in JOINERS)
    return next((names for names in splits if len(names) == 2 and all(names)), [])


def side_name(team: Sequence[str]) -> str:
    """A team's name as the pad has it, unless that would be read as other names."""
    side = " and ".join(team)
    return side if partners_in(side) == list(team) else JOINERS[0].join(team)
