"""Games that are won by rounds: tallies shaped like their printed pad, and lists of winners and players."""

import re
from collections import Counter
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
from cardprint.scores.ledger import DITTO, Headed, Ledger, is_summary, nights, or_above, sections
from cardprint.scores.scorebook import Result, partners
from cardprint.scores.spreadsheets import Cell, Row

SIDE = words.any_of(rf"{words.PLAYER.pattern}|teams?|pairs?|partners(hip)?|side")
WINS = words.any_of(r"(total |rounds )?(wins|won)|totals?")
TABLE = words.any_of(r"table\W*(no|nr|number)?")
WINNERS = words.any_of(r"winners?|won by|who won")
OTHERS = words.any_of(
    r"(other )?players?\W*\d*|others?|losers?\W*\d*|opponents?|(also |who )?played|against|beat"
)
SEASON = re.compile(r"total|season|overall|standings|summary", re.IGNORECASE)
ROUND = words.any_of(r"(round|hand)s?\W*(no|nr|number)?")
NOBODY = words.any_of(r"none|nobody|no one|draw|tied?|abandoned|unfinished|all|everyone|")
SAID_WINNER = re.compile(r"(?:winners?|won by)\W+(.+)", re.IGNORECASE)
BETWEEN_NAMES = re.compile(r"\s*(?:[,;/+&]|\sand\s)\s*(?:and\s)?", re.IGNORECASE)
TICKS, CROSSES = {"✓", "✔"}, {"x", "X", "×", "✗"}
ROUNDS, GAMES = 10, 4
# A name may hold one of the later ones itself.
JOINERS = (" / ", " + ", " & ", " and ", "/", "+", "&", ",")


def empty_tally(teams: Sequence[Sequence[str]]) -> list[list[object]]:
    game: list[list[object]] = [[side_name(team), *[""] * (ROUNDS + 1)] for team in teams]
    head: list[object] = ["Team" if len(teams[0]) > 1 else "Player", *range(1, ROUNDS + 1), "Wins"]
    gap: list[object] = [""] * len(head)
    return [head, *game, *[gap, *game] * (GAMES - 1)]


def read_tallies(game: TableGame[Any, Any], rules: HouseRules, rows: list[Row], ledger: Ledger) -> bool:
    """Enter each game in the ledger. False if the rows are neither a tally nor a list of winners."""
    tallies = sections(rows, _is_heading)
    winners = [] if tallies else sections(rows, _heads_winners)
    found = tallies or winners or sections(rows, _heads_rounds)
    night_of = nights(rows, found)
    for part in winners:
        Winners(part, game, rules, ledger).read(night_of)
    tallies = tallies or [turned for part in found if not winners for turned in _turned(part)]
    for pad in [Pad(part, game, rules, ledger) for part in tallies]:
        pad.read(night_of, is_below_marks=bool(_rounds(tallies[0].head)))
    if count := len(ledger.games):
        ledger.tell("tallies" if tallies else "winners", count, "game")
    return bool(tallies or winners)


def _heads_rounds(row: Row) -> bool:
    return any(map(ROUND.fullmatch, row.texts)) and sum(not words.is_known(text) for text in row.texts) > 1


def _turned(part: Headed) -> Iterator[Headed]:
    """Each game of a tally that has its rounds down the side, laid out as on the pad."""
    side, games = part.column(ROUND), list[list[Row]]()
    names = [
        top for top in part.head.filled if not (words.is_known(top.text) or words.NIGHT.fullmatch(top.text))
    ]
    for row in part.body:
        if not games or (words.round_number(row.at(side).text) == 1 and len(row.filled) > 1):
            games.append([])
        games[-1].append(row)
    for rows in games:
        said = [row for row in rows if SAID_WINNER.fullmatch(" ".join(row.texts))]
        first, lines = rows[0].number, [row for row in rows if len(row.filled) > 1 and row not in said]
        head = Row(first, ["Player", *(row.at(side).text for row in lines)])
        body = [Row(first, [top.text, *(row.at(top.column).text for row in lines)]) for top in names]
        are_points = [any((read_number(row.at(top.column).text) or 0) > 1 for top in names) for row in lines]
        if lines and 2 * sum(are_points) <= len(lines):
            yield Headed(head, body + said)


def _heads_winners(row: Row) -> bool:
    return any(map(WINNERS.fullmatch, row.texts)) and any(map(OTHERS.fullmatch, row.texts))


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


class Games:
    """The games under one heading."""

    def __init__(self, part: Headed, game: TableGame[Any, Any], rules: HouseRules, ledger: Ledger) -> None:
        self.part, self.game, self.rules, self.ledger = part, game, rules, ledger
        self.has_partners = len(game.teams(rules, game.usual_players)[0]) > 1

    def can_sit(self, first: int, names: list[str], advice: str) -> bool:
        try:
            self.game.seats(len(names), self.rules)
        except CardprintError as error:
            self.ledger.refuse(first, Problem(error.problem, " ", advice), first)
            return False
        if twice := next((name for name in names if names.count(name) > 1), None):
            self.ledger.refuse(
                first, f"{twice} is in this game twice. Add an initial to tell them apart.", first
            )
        return not twice

    def result(self, first: int, totals: dict[str, int]) -> Result:
        players = [*totals]
        winners = tuple(players[seat] for seat in self.game.winners(self.rules, [*totals.values()]))
        return Result(self.ledger.source(first), totals, winners, partners(self.game, self.rules, players))


class Winners(Games):
    """A row is a game, unless the list numbers both its games and their rounds."""

    def read(self, night_of: dict[int, Cell]) -> None:
        head, won = self.part.head, self.part.column(WINNERS)
        rows = [row for row in self.part.body if len(row.filled) > 1 and not is_summary(row)]
        known = {identity(name) for row in rows for name in BETWEEN_NAMES.split(row.at(won).text) if name}
        known |= {*map(identity, self.ledger.members)}
        used = sorted({cell.column for row in rows for cell in row.filled} - {won})
        columns = [column for column in used if self._holds_players(head.at(column), rows, known)]
        cells = [text for row in rows for column in columns if (text := row.at(column).text)]
        at_spaces = len(columns) == 1 and self._is_spaced(cells, known)
        rounds = [top for top in head.filled if words.ROUND.fullmatch(top.text)]
        games: dict[object, tuple[int, Counter[str]]] = {}
        players, label, table = list[str](), Cell(0, 0, ""), Cell(0, 0, "")
        for row in rows:
            text = ",".join(row.at(column).text for column in columns).strip(",")
            winners = self._names(row, row.at(won).text)
            if text.lower() not in DITTO:
                players = self._names(row, text.replace(" ", ",") if at_spaces else text)
            players = [*players, *(name for name in winners if name not in players)]
            label = or_above(row.at(self.part.column(words.WHOLE_GAME)), label)
            table = or_above(row.at(self.part.column(TABLE)), table)
            if NOBODY.fullmatch(row.at(won).text):
                self.ledger.doubt(row.number, "not counted, as no winner is named.")
                continue
            is_a_round = label.text and len(rounds) > 1
            key = (night_of[row.number].text, label.text, table.text) if is_a_round else row.number
            first, totals = games.setdefault(key, (row.number, Counter()))
            if self._is_sound(row.number, players, winners):
                totals.update({name: int(name in winners) for name in self._seated(players, winners)})
        for first, totals in games.values():
            if totals:
                self.ledger.enter(night_of[first], first, self.result(first, dict(totals)))

    def _holds_players(self, top: Cell, rows: list[Row], known: set[str]) -> bool:
        """An unheaded column is the rest of a list that was split at its commas."""
        texts = [text for row in rows if (text := row.at(top.column).text)]
        if OTHERS.fullmatch(top.text):
            return any(read_number(text) is None for text in texts)
        if words.is_known(top.text) or not any(identity(text) in known for text in texts):
            return not top.text and top.column > self.part.column(OTHERS)
        readings = {"player": "Those named in it played", "other": "It is something else, and is set aside"}
        cause = f"the column {quoted(top.text)} has names in it."
        return not top.text or self.ledger.ask(f"column {top.text}", cause, readings) == "player"

    def _is_spaced(self, cells: list[str], known: set[str]) -> bool:
        """Whether spaces are all that parts the names."""
        unsure = [t for t in cells if identity(t) not in known and known & {*map(identity, t.split())}]
        if not unsure or any(map(BETWEEN_NAMES.search, cells)):
            return False
        readings = {"several": "Each word is a player", "one": "It is one player"}
        cause = f"{quoted(unsure[0])} could be one name or several."
        return self.ledger.ask("spaces", cause, readings) != "one"

    def _names(self, row: Row, text: str) -> list[str]:
        names = [text] if self.ledger.is_member(text) else BETWEEN_NAMES.split(text)
        return [self.ledger.player(row.number, name) for name in names if not NOBODY.fullmatch(name)]

    def _is_sound(self, row: int, players: list[str], winners: list[str]) -> bool:
        if self.has_partners and len(winners) != 2:
            self.ledger.refuse(row, 'name both winners, as in "Ann and Bo".', row)
            return False
        return self.can_sit(row, players, "Name everyone who played, with commas between them.")

    def _seated(self, players: list[str], winners: list[str]) -> list[str]:
        """Partners sit opposite each other."""
        losers = [name for name in players if name not in winners]
        return [winners[0], losers[0], winners[1], losers[1]] if self.has_partners else players


class Pad(Games):
    """A row is a player or a team, and a column a round."""

    def __init__(self, part: Headed, game: TableGame[Any, Any], rules: HouseRules, ledger: Ledger) -> None:
        super().__init__(part, game, rules, ledger)
        self.rounds, self.wins = _rounds(part.head), part.column(WINS)
        self.side = part.column(SIDE) if part.column(SIDE) >= 0 else self.rounds[0].column - 1
        marked = [row.at(self.side) for row in part.body if self._is_marked(row) or row.at(self.wins).text]
        names = [ledger.player(cell.row, cell.text) for cell in marked if not words.is_known(cell.text)]
        self.are_members = bool(names) and all(map(ledger.is_member, names))
        self.mentions = Counter(row.at(self.side).text for row in part.body)

    def read(self, night_of: dict[int, Cell], is_below_marks: bool) -> None:
        games = list(self._games(night_of))
        if self._are_sums(games, is_below_marks):
            self.ledger.doubt(self.part.head.number, "set aside, as these wins only add up other games.")
            return
        below = {id(row): after for row, after in pairwise(self.part.body)}
        for rows in games:
            if result := self._result(rows):
                self._check_winner(result, rows[0].number, below.get(id(rows[-1])))
                self.ledger.enter(night_of[rows[0].number], rows[0].number, result)

    def _are_sums(self, games: list[list[Row]], is_below_marks: bool) -> bool:
        """Whether a table of wins, with no marks, is the league's table and no game."""
        if self.rounds or not (is_below_marks or SEASON.search(self.ledger.sheet)):
            return False
        given = Counter(
            {
                identity(row.at(self.side).text): read_number(row.at(self.wins).text) or 0
                for rows in games
                for row in rows
            }
        )
        results = [result for _, result in self.ledger.games]
        rounds = Counter(identity(name) for result in results for name in Counter(result.totals).elements())
        if not results or given in (
            rounds,
            Counter(identity(name) for one in results for name in one.winners),
        ):
            return True
        cause = (
            f"the wins under row {self.part.head.number} have no marks, and are not the sums of those above."
        )
        return (
            self.ledger.ask("wins", cause, {"game": "They are another game", "sums": "They are no game"})
            != "game"
        )

    def _games(self, night_of: dict[int, Cell]) -> Iterator[list[Row]]:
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
        is_title = (len(row.filled) == 1 and _is_a_title(row.texts[0])) or SAID_WINNER.match(
            " ".join(row.texts)
        )
        if is_summary(row) or words.is_known(name) or is_title:
            return False
        if not name and self._is_marked(row):
            self.ledger.refuse(row.number, "there are marks here, but no name. Write it in.")
        # An empty tally has the names several times over, as no note would be.
        if not name or self.ledger.knows(name) or self.mentions[name] > 2:
            return bool(name)
        names = partners_in(name) or [name]
        is_like_one = all(map(self.ledger.is_like_a_name, names))
        if is_like_one and (not self.are_members or all(map(self.ledger.is_member, names))):
            return True
        is_last = row is self.part.body[-1] and _is_parted(self.part.body[:-1], [row])
        if is_last or (self.are_members and not is_like_one):
            self.ledger.doubt(row.number, "set aside as a note. If it is a player, put a 0 beside the name.")
            return False
        cause = f"{quoted(name)}, on row {row.number}, has no marks. A 0 beside it would make it a player."
        readings = {"notes": "Such rows are notes", "players": "Such rows are players who won no round"}
        return self.ledger.ask("unmarked", cause, readings) == "players"

    def _is_marked(self, row: Row) -> bool:
        return any(not is_blank(row.at(top.column).text) for top in self.rounds)

    def _result(self, rows: list[Row]) -> Result | None:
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
        totals = self._wins([row for _, row in seats])
        if totals is None or not any(totals):
            return None
        return self.result(rows[0].number, {name: won for (name, _), won in zip(seats, totals, strict=True)})

    def _check_winner(self, result: Result, first: int, below: Row | None) -> None:
        if not below or not (said := SAID_WINNER.fullmatch(" ".join(below.texts))):
            return
        named = {*map(identity, BETWEEN_NAMES.split(said[1]))}
        if named & {*map(identity, result.totals)} - {*map(identity, result.winners)}:
            fault = (
                f"the winner is given as {said[1]}, but by the marks it is {' and '.join(result.winners)}."
            )
            self.ledger.refuse(below.number, fault, first)

    def _stray_marks(self, rows: list[Row]) -> Iterator[tuple[int, str]]:
        """A mark is never left out because its round has no number."""
        known = {self.wins, *(top.column for top in self.rounds)}
        for row in rows:
            for cell in (cell for cell in row.filled if cell.column > self.side and cell.column not in known):
                top = self.part.head.at(cell.column).text
                if cell.text.lower() in ("1", *WON) and not (
                    words.is_known(top) or words.NIGHT.fullmatch(top)
                ):
                    fault = (
                        f"{row.at(self.side).text} has a mark in column {cell.column + 1}, which is no round."
                    )
                    yield row.number, f"{fault} Write the round's number above it."

    def _wins(self, rows: list[Row]) -> list[int] | None:
        """Each seat's wins, from its row. None if there is a fault."""
        tally = Tally(self.game.teams(self.rules, len(rows)))
        marks = [[row.at(top.column).text for row in rows] for top in self.rounds]
        while marks and all(is_blank(mark) or read_number(mark) == 0 for mark in marks[-1]):
            marks.pop()
        first, totals, shared = rows[0].number, [0] * len(rows), 0
        faults: list[tuple[int, str | Problem]] = [*self._stray_marks(rows)]
        for top, written in zip(self.rounds, marks, strict=False):
            # Beside a tick, a cross is a loss.
            cells = ["" if cell in CROSSES and TICKS & {*written} else cell for cell in written]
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
            self.ledger.refuse(number, fault, first)
        return None if faults else totals

    def _seats(self, rows: list[Row]) -> list[tuple[str, Row]]:
        """Each player and their row, clockwise, so that partners are opposite each other."""
        first, sides = rows[0].number, [[row.at(self.side).text] for row in rows]
        pairs = [partners_in(name) for (name,) in sides]
        if self.has_partners and all(pairs):
            sides = pairs
        elif self.has_partners and len(rows) == 2:
            self.ledger.refuse(rows[pairs.index([])].number, 'name both partners, as in "Ann and Bo".', first)
            return []
        elif all(pairs):
            remedy = Problem("add ", house_rule("partners", "yes"), kind="partners")
            self.ledger.doubt(first, Problem("each row was read as one player. For teams, ", remedy, "."))
        seats = [
            (self.ledger.player(row.number, name), row)
            for names in zip(*sides, strict=True)
            for name, row in zip(names, rows, strict=True)
        ]
        advice = "Leave an empty row between games, and none within one."
        return seats if self.can_sit(first, [name for name, _ in seats], advice) else []


def partners_in(side: str) -> list[str]:
    """The two names in it, or none."""
    splits = ([name.strip() for name in re.split(re.escape(j), side, flags=re.IGNORECASE)] for j in JOINERS)
    return next((names for names in splits if len(names) == 2 and all(names)), [])


def side_name(team: Sequence[str]) -> str:
    """A team's name as the pad has it, unless that would be read as other names."""
    side = " and ".join(team)
    return side if partners_in(side) == list(team) else JOINERS[0].join(team)
