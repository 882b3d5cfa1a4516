"""Games that are won by rounds: tallies shaped like their printed pad, and lists of winners and players."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.names import identity
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import LOST, WON, Objections, Tally, is_blank, read_number
from cardprint.scores import words
from cardprint.scores.dates import MONTHS, is_date
from cardprint.scores.ledger import DITTO, Headed, Ledger, is_summary, nights, or_above, sections
from cardprint.scores.scorebook import Result, partners
from cardprint.scores.spreadsheets import Cell, Row

SIDE = words.any_of(rf"{words.PLAYER.pattern}|teams?|pairs?|partners(hip)?|side")
WINS = words.any_of(r"(total |rounds )?(wins|won)|totals?")
TABLE = words.any_of(r"table\W*(no|nr|number)?")
WINNERS = words.any_of(r"winners?|won by|who won")
LOSERS = r"others?|other players|losers?|opponents?|also played|beat|runners?.up|second|third|2nd|3rd"
OTHERS = words.any_of(rf"(players?|(who )?played|{LOSERS})\W*\d*")
PLAYED = words.any_of(r"games|(games )?played")
SEASON = re.compile(r"total|season|overall|standings|summary", re.IGNORECASE)
ROUND = words.any_of(r"(round|hand)s?\W*(no|nr|number)?")
NOBODY = words.any_of(r"none|nobody|no one|draw|tied?|abandoned|unfinished|all|everyone|")
SAID_WINNER = re.compile(r"^(?:winners?|won by)\W+(.+)", re.IGNORECASE)
REMARK = re.compile(r" ?\([a-z][^()]*\)")
BETWEEN_NAMES = re.compile(r"\s*(?:[,;/+&]|\sand\s)\s*(?:and\s)?", re.IGNORECASE)
TICKS, CROSSES = {"✓", "✔"}, {"x", "X", "×", "✗"}
MISCOUNTED = "the wins for {} are given as {}, but the marks come to {}."
# As in Abandoned, Postponed and Raining, but not in Fred or Ming.
HAPPENING = words.any_of(r"\w{4,}(ed|ing)")
NAMED_MONTHS = {"april", "may", "june"}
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
    found = sections(rows, lambda row: _heads_a_pad(row) or _heads_winners(row))
    lists = [part for part in found if not _heads_a_pad(part.head)]
    turned = [] if found else sections(rows, _heads_names)
    tallies = [part for part in found if _heads_a_pad(part.head)]
    tallies += [own for part in turned for own in _turned(part)]
    night_of = nights(rows, found or turned)
    if tallies and not ledger.are_wins(rows, (found or turned)[0].head):
        return any(ledger.faults)
    for part in lists:
        Winners(part, game, rules, ledger).read(night_of)
    pads = [Pad(part, game, rules, ledger) for part in tallies]
    has_marks = bool(lists) or any(pad.rounds for pad in pads)
    # A table of wins can be told from a game only once the games are known.
    for pad in sorted(pads, key=lambda pad: not pad.rounds):
        pad.read(night_of, is_beside_marks=has_marks)
    if count := len(ledger.games):
        ledger.tell("wins", count, "game")
    return bool(tallies or lists)


def _is_known(heading: str) -> bool:
    return words.is_known(heading) or any(word.fullmatch(heading) for word in (words.NIGHT, WINNERS))


def _heads_names(row: Row) -> bool:
    is_keyed = any(
        word.fullmatch(text) for text in row.texts for word in (ROUND, words.WHOLE_GAME, words.NIGHT)
    )
    return is_keyed and sum(not _is_known(text) and not is_date(text) for text in row.texts) > 1


def _turned(part: Headed) -> Iterator[Headed]:
    """Each game of a tally that has its names along the top, laid out as on the pad."""
    names = [top for top in part.head.filled if not _is_known(top.text)]
    rows = [row for row in part.body if any(row.at(top.column).text for top in names)]
    figures = [[read_number(row.at(top.column).text) for top in names] for row in rows]
    if not rows or 2 * sum(any((number or 0) > 1 for number in own) for own in figures) > len(rows):
        return
    if (side := part.column(ROUND)) >= 0:
        yield from _by_rounds(part.body, side, names)
        return
    # A register or a patience log has this form too, but not one mark to a row.
    wins = [sum(row.at(top.column).text.lower() in ("1", *WON) for top in names) for row in rows]
    if 2 * wins.count(1) <= len(wins):
        return
    games = ([row.at(top.column) for top in names] for row in rows if not is_summary(row))
    yield from _whole_games([top.text for top in names], [*games])


def _whole_games(names: list[str], games: list[list[Cell]]) -> Iterator[Headed]:
    """Each as a tally of one round. Whoever writes the losses down leaves a blank for an absence."""
    written = {mark.text.lower() for mark in chain(*games)}
    has_losses = written & {"0", *LOST} or (written & TICKS and written & CROSSES)
    for marks in games:
        sides = (Row(mark.row, [name, mark.text]) for name, mark in zip(names, marks, strict=True))
        yield Headed(Row(marks[0].row, ["Player", "1"]), [s for s in sides if s.cells[1] or not has_losses])


def _by_rounds(body: list[Row], side: int, names: list[Cell]) -> Iterator[Headed]:
    games: list[list[Row]] = []
    for row in body:
        if not games or (words.round_number(row.at(side).text) == 1 and len(row.filled) > 1):
            games.append([])
        games[-1].append(row)
    for rows in games:
        said = [row for row in rows if SAID_WINNER.fullmatch(" ".join(row.texts))]
        first, lines = rows[0].number, [row for row in rows if len(row.filled) > 1 and row not in said]
        head = Row(first, ["Player", *(row.at(side).text for row in lines)])
        sides = [Row(first, [top.text, *(row.at(top.column).text for row in lines)]) for top in names]
        yield Headed(head, sides + said)


def _heads_winners(row: Row) -> bool:
    return any(map(WINNERS.fullmatch, row.texts)) and any(map(OTHERS.fullmatch, row.texts))


def _heads_a_pad(row: Row) -> bool:
    rounds = _rounds(row)
    is_numbered = words.counts_up([top.text for top in rounds])
    # A table that counts games played is a league's, and no game.
    has_wins = any(map(WINS.fullmatch, row.texts[1:])) and not any(map(PLAYED.fullmatch, row.texts))
    if any(map(SIDE.fullmatch, row.texts)):
        return is_numbered or (has_wins and not rounds and len(row.filled) < 5)
    # Whatever stands above the names, no row of marks runs 1, 2, 3.
    return is_numbered and len(rounds) > 2 and 0 < rounds[0].column == rounds[2].column - 2


def _rounds(head: Row) -> list[Cell]:
    return [top for top in head.filled if words.round_number(top.text) is not None]


def _without_losses(marks: list[str]) -> list[str]:
    """Beside a tick, a cross is a loss."""
    return ["" if mark in CROSSES and TICKS & {*marks} else mark for mark in marks]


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
        self.spot: int | str = 0  # of the game in hand

    def refuse(self, row: int, fault: str | Problem) -> None:
        self.ledger.refuse(row, fault, self.spot)

    def labels(self, row: Row, above: list[Cell]) -> list[Cell]:
        """A row's game and table."""
        own = (row.at(self.part.column(heading)) for heading in (words.WHOLE_GAME, TABLE))
        return [*map(or_above, own, above)]

    def can_sit(self, first: int, names: list[str], advice: str) -> bool:
        try:
            self.game.seats(len(names), self.rules)
        except CardprintError as error:
            self.refuse(first, Problem(error.problem, " ", advice))
            return False
        if twice := next((name for name in names if names.count(name) > 1), None):
            self.refuse(first, f"{twice} is in this game twice. Add an initial to tell them apart.")
        return not twice

    def result(self, totals: dict[str, int]) -> Result:
        players = [*totals]
        winners = tuple(players[seat] for seat in self.game.winners(self.rules, [*totals.values()]))
        teams = partners(self.game, self.rules, players)
        return Result(self.ledger.source(self.spot), totals, winners, teams)


class Winners(Games):
    """A row names a winner, and who else played."""

    def read(self, night_of: dict[int, Cell]) -> None:
        games: dict[object, tuple[int, Counter[str]]] = {}
        lines, labels = list(self._lines()), [Cell(0, 0, "")] * 2
        are_rounds, restarts = self._are_rounds(len(lines)), Counter[frozenset[str]]()
        for row, players, winners in lines:
            labels, table = self.labels(row, labels), frozenset(players)
            restarts[table] += words.round_number(row.at(self.part.column(ROUND)).text) == 1
            game = night_of[row.number].text, *(label.text for label in labels), table, restarts[table]
            self.spot, totals = games.setdefault(game if are_rounds else row.number, (row.number, Counter()))
            losers = [name for name in players if name not in winners]
            if self.has_partners and len(winners) != 2:
                self.refuse(row.number, 'name both winners, as in "Ann and Bo".')
            elif self.can_sit(row.number, players, "Name everyone who played, with commas between them."):
                seated = [*chain(*zip(winners, losers, strict=False))] if self.has_partners else players
                totals.update({name: int(name in winners) for name in seated})
        for first, totals in games.values():
            self.spot = first
            if totals:
                self.ledger.enter(night_of[first], first, self.result(dict(totals)))

    def _are_rounds(self, count: int) -> bool:
        """Whether the rows are rounds of longer games. A night's rounds are whole games."""
        if self.part.column(ROUND) < 0 or count < 2 or self.part.column(words.WHOLE_GAME) >= 0:
            return self.part.column(ROUND) >= 0
        readings = {"games": "Each row is a game", "rounds": "Whoever wins most rounds wins the game"}
        return self.ledger.ask("rows", "a row could be a game, or one round of a game.", readings) == "rounds"

    def _lines(self) -> Iterator[tuple[Row, list[str], list[str]]]:
        """Each row that has a winner, with all its players, and its winners."""
        rows = [row for row in self.part.body if len(row.filled) > 1 and not is_summary(row)]
        won = [self._names(row, row.at(self.part.column(WINNERS)).text) for row in rows]
        used = sorted({cell.column for row in rows for cell in row.filled} - {self.part.column(WINNERS)})
        tops = [top for top in map(self.part.head.at, used) if self._holds_players(top, rows)]
        # Where no heading stands, a cell is either a note or the rest of a list that was split at its commas.
        cells = ([(top, REMARK.sub("", row.at(top.column).text)) for top in tops] for row in rows)
        texts = [
            ",".join(t for top, t in own if t and (top.text or self.ledger.is_like_a_name(t)))
            for own in cells
        ]
        between = "," if len(tops) == 1 and self._is_spaced(texts, [*chain(*won)]) else " "
        listed = [self._names(row, text.replace(" ", between)) for row, text in zip(rows, texts, strict=True)]
        has_winners = 2 * sum(bool({*one} & {*all_}) for one, all_ in zip(won, listed, strict=True)) >= len(
            rows
        )
        players: list[str] = []
        for row, winners, names in zip(rows, won, listed, strict=True):
            players = players if "".join(names).lower() in DITTO else names
            missing = [name for name in winners if name not in players]
            players = [*players, *missing]
            if not winners:
                self.ledger.doubt(row.number, "not counted, as no winner is named.")
            elif missing and has_winners:
                self.ledger.refuse(
                    row.number, f"the winner, {missing[0]}, is not among the players.", row.number
                )
            else:
                yield row, players, winners

    def _holds_players(self, top: Cell, rows: list[Row]) -> bool:
        texts = [row.at(top.column).text for row in rows if row.at(top.column).text]
        if OTHERS.fullmatch(top.text) or not top.text:
            return any(read_number(text) is None and not is_date(text) for text in texts)
        if _is_known(top.text) or not any(
            self.ledger.knows(text) or self.ledger.is_member(text) for text in texts
        ):
            return False
        readings = {"player": "Those named in it played", "other": "It is something else, and is set aside"}
        cause = f"the column {quoted(top.text)} has names in it."
        return self.ledger.ask(f"column {top.text}", cause, readings) == "player"

    def _is_spaced(self, texts: list[str], winners: list[str]) -> bool:
        """Whether spaces are all that parts the names."""
        unsure = [text for text in texts if " " in text and not self.ledger.is_member(text)]
        if any(map(BETWEEN_NAMES.search, texts)) or any(text in winners for text in unsure):
            return False
        # Mary Kate is one player, unless there is a Mary or a Kate elsewhere.
        uses = Counter(word for text in {*texts, *winners, *self.ledger.members} for word in text.split())
        if not (unsure := [t for t in unsure if t.count(" ") > 1 or any(uses[w] > 1 for w in t.split())]):
            return False
        readings = {"several": "Each word is a player", "one": "It is one player"}
        cause = f"{quoted(unsure[0])} could be one name or several."
        return self.ledger.ask("spaces", cause, readings) != "one"

    def _names(self, row: Row, text: str) -> list[str]:
        names = [text] if self.ledger.is_member(text) else BETWEEN_NAMES.split(REMARK.sub("", text))
        return [self.ledger.player(row.number, name) for name in names if not NOBODY.fullmatch(name)]


class Pad(Games):
    """A row is a player or a team, and a column a round."""

    def __init__(self, part: Headed, game: TableGame[Any, Any], rules: HouseRules, ledger: Ledger) -> None:
        super().__init__(part, game, rules, ledger)
        self.rounds, self.wins = _rounds(part.head), part.column(WINS)
        self.side = part.column(SIDE) if part.column(SIDE) >= 0 else self.rounds[0].column - 1
        marked = [row for row in part.body if self._is_marked(row) or row.at(self.wins).text]
        sides = [row.at(self.side) for row in marked]
        names = [ledger.player(cell.row, cell.text) for cell in sides if not words.is_known(cell.text)]
        self.are_members = bool(names) and all(map(ledger.is_member, names))
        self.has_sums = bool(marked) and all(row.at(self.wins).text for row in marked)
        self.mentions = Counter(row.at(self.side).text for row in part.body)

    def read(self, night_of: dict[int, Cell], is_beside_marks: bool) -> None:
        games = list(self._games(night_of))
        may_be_sums = not self.rounds and (is_beside_marks or SEASON.search(self.ledger.sheet))
        if may_be_sums and self._are_sums([*chain(*games)]):
            self.ledger.doubt(self.part.head.number, "set aside, as these wins only add up other games.")
            return
        below = {id(row): after for row, after in pairwise(self.part.body)}
        for rows in games:
            if self.rounds and all(words.NEW_GAME.search(top.text) for top in self.rounds):
                self._enter_columns(rows, night_of[rows[0].number])
            else:
                self.enter(rows, rows[0].number, night_of[rows[0].number], below.get(id(rows[-1]), rows[-1]))

    def enter(self, rows: list[Row], spot: int | str, night: Cell, below: Row) -> None:
        self.spot = spot
        if result := self._result([row for row in rows if not self._is_absent(row, rows)]):
            self._check_winner(result, rows, below)
            self.ledger.enter(night, spot, result)

    def _enter_columns(self, rows: list[Row], night: Cell) -> None:
        """Under headings such as Game 1 and Game 2, each column is a whole game."""
        names, before = [row.at(self.side).text for row in rows], len(self.ledger.games)
        columns = [[row.at(top.column) for row in rows] for top in self.rounds]
        spots = [f"row {rows[0].number} column {top.column + 1}" for top in self.rounds]
        for spot, part in zip(spots, _whole_games(names, columns), strict=True):
            marks = _without_losses([side.cells[1] for side in part.body])
            if sum(mark.lower() in ("1", *WON) for mark in marks) > 1 + self.has_partners:
                advice = "If these are two tables, give each a column."
                self.ledger.refuse(rows[0].number, f"the game at {spot} has several winners. {advice}", spot)
            elif part.body:
                Pad(part, self.game, self.rules, self.ledger).enter(part.body, spot, night, part.head)
        wins = Counter(name for _, result in self.ledger.games[before:] for name in result.winners)
        is_whole = not any(self.ledger.faults) and not any(map(self.ledger.is_left_out, spots))
        for number, fault in self._stray_marks(rows):
            self.ledger.refuse(number, fault)
        for name, row in zip(names, rows, strict=True) if is_whole else ():
            won = max(wins[self.ledger.player(row.number, one)] for one in (name, *partners_in(name)))
            if (claim := read_number(row.at(self.wins).text)) not in (None, won):
                self.ledger.refuse(row.number, MISCOUNTED.format(name, claim, won))

    def _are_sums(self, rows: list[Row]) -> bool:
        """Whether a table of wins, with no marks, is the league's table and no game."""
        given, rounds, games = Counter[str](), Counter[str](), Counter[str]()
        for row in rows:
            given[self.ledger.player(row.number, row.at(self.side).text)] += (
                read_number(row.at(self.wins).text) or 0
            )
        for _, result in self.ledger.games:
            rounds.update(result.totals)
            games.update(result.winners)
        cause = f"the wins under row {self.part.head.number} have no marks, and are not the sums of the rest."
        readings = {"game": "They are another game", "sums": "They are no game"}
        return not games or given in (rounds, games) or self.ledger.ask("wins", cause, readings) != "game"

    def _is_absent(self, row: Row, rows: list[Row]) -> bool:
        """Dashes may strike a player out, unless the others have them for their losses."""
        played = [top.column for top in self.rounds if any(not is_blank(r.at(top.column).text) for r in rows)]
        is_struck = not self._is_marked(row) and any(row.at(column).text for column in played)
        losses = {one.at(column).text for one in rows if one is not row for column in played}
        if not is_struck or len(rows) < 3 or not losses & {"", "0"}:
            return False
        readings = {"absent": "Such a player was away", "played": "Such a player won no round"}
        cause = f"{row.at(self.side).text} has only dashes, on row {row.number}."
        return self.ledger.ask("dashes", cause, readings) == "absent"

    def _games(self, night_of: dict[int, Cell]) -> Iterator[list[Row]]:
        """A game ends where its night, game or table changes, where a name comes again, or at a gap."""
        rows = [row for row in self.part.body if self._is_a_side(row)]
        if rows and len(rows[-1].filled) == 1 and _is_parted(rows[:-1], rows[-1:]):
            self.ledger.doubt(rows.pop().number, "set aside, as it stands apart and has no marks.")
        labels = [Cell(0, 0, "")] * 2
        sides: list[Row] = []
        key = None
        for place, row in enumerate(rows):
            labels = self.labels(row, labels)
            before, key = key, [identity(cell.text) for cell in (night_of[row.number], *labels)]
            is_again = identity(row.at(self.side).text) in (identity(s.at(self.side).text) for s in sides)
            if sides and (key != before or is_again or _is_parted(sides, rows[place : place + 2])):
                yield sides
                sides = []
            sides.append(row)
        yield from [sides] if sides else []

    def _is_a_side(self, row: Row) -> bool:
        name = row.at(self.side).text
        is_title = len(row.filled) == 1 and _is_a_title(row.texts[0])
        if is_summary(row) or _is_known(name) or is_title or SAID_WINNER.match(name):
            return False
        if not name and self._is_marked(row):
            self.ledger.refuse(row.number, "there are marks here, but no name. Write it in.")
        # An empty tally has the names several times over, as no note would be.
        if not name or self.ledger.knows(name) or self.mentions[name] > 2:
            return bool(name)
        names = partners_in(name) or [name]
        # May is a player, unless other months head the games too.
        months = {text.lower() for text in self.mentions} & {*MONTHS.split()}
        is_like_one = all(map(self.ledger.is_like_a_name, names)) or months == {name.lower()} <= NAMED_MONTHS
        is_doubted = self.are_members or self.has_sums or HAPPENING.fullmatch(name) or NOBODY.fullmatch(name)
        if all(map(self.ledger.is_member, names)) or (is_like_one and not is_doubted):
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
        if not any(map(self._is_marked, rows)) and all(
            is_blank(c) or c == "0" or c.startswith("=") for c in claims
        ):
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
        return self.result({name: won for (name, _), won in zip(seats, totals, strict=True)})

    def _check_winner(self, result: Result, rows: list[Row], below: Row) -> None:
        """Against a column of winners, or a line under the game."""
        said = [row.at(self.part.column(WINNERS)).text for row in rows]
        said += SAID_WINNER.findall(" ".join(below.texts))
        losers = {identity(name) for name in result.totals if name not in result.winners}
        for name in (name for text in said for name in BETWEEN_NAMES.split(text) if identity(name) in losers):
            fault = f"the winner is given as {name}, but by the marks it is {result.winners[0]}."
            self.refuse(rows[0].number, fault)

    def _stray_marks(self, rows: list[Row]) -> Iterator[tuple[int, str]]:
        """A mark is never left out because its round has no number."""
        known = {self.wins, *(top.column for top in self.rounds)}
        for row in rows:
            for cell in (cell for cell in row.filled if cell.column > self.side and cell.column not in known):
                name, top = row.at(self.side).text, self.part.head.at(cell.column).text
                if cell.text.lower() in ("1", *WON) and not _is_known(top):
                    fault = f"{name} has a mark in column {cell.column + 1}, which is no round."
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
            cells = _without_losses(written)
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
                faults.append((row.number, MISCOUNTED.format(name, claim, totals[seat])))
        for number, fault in faults:
            self.refuse(number, fault)
        return None if faults else totals

    def _seats(self, rows: list[Row]) -> list[tuple[str, Row]]:
        """Each player and their row, clockwise, so that partners are opposite each other."""
        first, sides = rows[0].number, [[row.at(self.side).text] for row in rows]
        pairs = [partners_in(name) for (name,) in sides]
        if not self.has_partners and len(rows) == 2 and all(pairs):
            cause = f"{quoted(sides[0][0])} could be two partners, or one side with that name."
            readings = {"partners": "Each partner is ranked", "sides": "Each pair is ranked as one"}
            if self.ledger.ask("pairs", cause, readings) == "partners":
                self.rules, self.has_partners = {**self.rules, "partners": True}, True
        if self.has_partners and all(pairs):
            sides = pairs
        elif self.has_partners and len(rows) == 2:
            self.refuse(rows[pairs.index([])].number, 'name both partners, as in "Ann and Bo".')
            return []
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
