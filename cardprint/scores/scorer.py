"""Scoring a grid's lines by the rules, as rounds or as whole games, and checking the sheet's own sums."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from cardprint.core.errors import CardprintError, quoted
from cardprint.core.names import identity
from cardprint.core.problems import Problem, Setting, house_rule
from cardprint.kinds.table.scorecard import Entry, Objections, Shape, is_blank, read_number
from cardprint.scores import words
from cardprint.scores.dates import is_date
from cardprint.scores.grid import Grid, Line, Match, Remark, Share
from cardprint.scores.ledger import Ledger
from cardprint.scores.spreadsheets import NOTHING, Cell, is_error

MOST_ROUNDS = 500
NEW_GAME = "If a new game starts here, write the names again above it."
SCORE = -1
# A player, and the place of one of their cells or else SCORE.
Box = tuple[str, int]


@dataclass
class Played:
    """A game by one reading. It `is_refuted` by a fault that no house rule would explain."""

    lines: list[Line]
    totals: dict[str, int]
    winners: tuple[str, ...] = ()
    entries: list[tuple[Entry, ...]] = field(default_factory=list)
    faults: list[Remark] = field(default_factory=list)
    doubts: list[Remark] = field(default_factory=list)
    checked: list[Line] = field(default_factory=list)
    unsure: list[Line] = field(default_factory=list)  # lines that could be a round or the totals
    sound: int = 0  # how many lines are right by themselves
    is_refuted: bool = False
    code: str = ""  # of a patience's deal

    def add(self, entries: Sequence[Entry], match: Match) -> None:
        """Count a sound round, which may end the game."""
        self.entries.append(tuple(entries))
        self.totals = {
            name: self.totals[name] + one.score for name, one in zip(self.totals, entries, strict=True)
        }
        if match.hands is None:
            self.winners = match.winners(self.totals)
        elif len(self.entries) == match.hands:
            self.winners = match.leaders(self.totals)

    def refuse(self, row: int, fault: str | Problem, *, may_be_a_rule: bool = False) -> None:
        self.faults.append(Remark(row, fault))
        self.is_refuted |= not may_be_a_rule

    def refuse_broken(self, line: Line) -> bool:
        """Note what is wrong with a line in any reading, and say whether there was anything."""
        cells = [Cell(line.row, 0, text) for text in (line.label, *line.shares)]
        cells += (cell for share in line.shares.values() for cell in share.cells)
        broken = [cell for cell in cells if is_error(cell.text)]
        for fault in line.faults:
            self.refuse(*fault)
        for row, _, error in broken[:1]:
            self.refuse(row, f"the spreadsheet shows the error {error}. Mend the formula, or type over it.")
        return bool(line.faults or broken)

    def is_left_out(self, ledger: Ledger) -> bool:
        return bool(ledger.left_out) and any(ledger.is_left_out(line.spot) for line in self.lines)

    def check_seats(self, match: Match) -> bool:
        try:
            match.game.seats(len(self.totals), match.rules)
        except CardprintError as error:
            found = ", ".join(map(quoted, list(self.totals)[:8]))
            remedy = Problem(Setting("names"), " says which are players", kind="too-many-names")
            remedy = Problem("an empty row parts two games") if match.has_marks else remedy
            self.refuse(self.lines[0].row, Problem(error.problem, f" The names are {found}; ", remedy, "."))
        return not self.faults

    def object_to(self, line: Line, objections: Objections) -> None:
        players = list(self.totals)
        # Words across a row are one fault, and not one more for each cell that they leave blank.
        lone = [
            (s, fault) for s, fault in objections.faults if s is not None and [players[s]] == [*line.shares]
        ]
        for seat, fault in lone or objections.faults:
            row, where = line.row, line.where
            if seat is not None:
                row, where = line.cell(players[seat]).row or row, f"{where}for {players[seat]}, "
            self.refuse(row, Problem(where, fault), may_be_a_rule=objections.may_be_a_round)

    def check_verdicts(self, lines: list[Line], leaders: Collection[str]) -> None:
        for row, text in (note for line in lines for note in line.notes):
            if said := words.VERDICT.fullmatch(str(text)):
                # The name may be followed by more, as in "Ann, with 106".
                parts = re.split(r"[ ,(]+", said[1] or said[2])
                starts = (" ".join(parts[:end]) for end in range(len(parts), 0, -1))
                players = set(map(identity, self.totals))
                self.check_winner(row, next((s for s in starts if identity(s) in players), ""), leaders)

    def check_winner(self, row: int, named: str, allowed: Collection[str]) -> None:
        if identity(named) in {*map(identity, self.totals)} - {*map(identity, allowed)}:
            self.refuse(
                row, f"the winner is given as {named}, but by these totals it is {next(iter(allowed))}."
            )


class Span(defaultdict[Box, int]):
    """What some lines add up to."""

    def __init__(self) -> None:
        super().__init__(int)
        self.games = 0

    def add(self, name: str, cells: Sequence[int], score: int) -> None:
        self[name, SCORE] += score
        for place, figure in enumerate(cells):
            self[name, place] += figure


def compared(line: Line, spans: Sequence[Span]) -> tuple[int, list[Remark]]:
    """By the nearest span: how many of a line's figures other than 0 agree, and those that don't."""
    claims = [
        ((name, place), cell, read_number(cell.text))
        for name, share in line.shares.items()
        for place, cell in (*enumerate(share.values), (SCORE, share.score), (SCORE, share.total))
        if cell.text and _is_claim(cell)
    ]
    sums = max(spans, key=lambda sums: [sums[box] == n for box, _, n in claims].count(True))
    return sum(n == sums[box] != 0 for box, _, n in claims), [
        Remark(cell.row, f"the total for {box[0]} is {cell.text}, but it comes to {sums[box]}.")
        for box, cell, n in claims
        if n != sums[box]
    ]


def _is_claim(cell: Cell) -> bool:
    """A formula that was saved without its result claims nothing."""
    return not is_blank(cell.text) and not cell.text.startswith("=")


class Rounds:
    """Scores one game, a line at a time."""

    def __init__(self, lines: list[Line], players: Sequence[str], grid: Grid, shape: Shape) -> None:
        self.grid, self.shape, self.match = grid, shape, grid.match
        self.game = Played([], dict.fromkeys(players, 0))
        self.is_numbered = any(line.number is not None for line in lines)
        self.blank = Share((NOTHING,) * shape.cells, marks=(NOTHING,) * len(grid.parts.marks))
        self.rows: dict[int, int] = {}  # of each numbered round
        self.written: dict[str, int] = {}  # the last running totals
        self.drift: Counter[str] = Counter()  # by how much the scorekeeper's running totals are out
        # Of the scores and of the cells, from the start and from any last subtotal.
        self.spans = [Span(), Span()]
        self.above_is_faulty = False
        self.scored: dict[Line, tuple[list[Entry], Objections]] = {}  # a line is weighed, and then counted
        self.counted: list[Line] = []

    def is_totals(self, line: Line, *, is_last: bool, unsure_are_rounds: bool) -> bool:
        if line.is_sum or line.has_a_number or line.is_blank:
            return line.is_sum
        game, is_round = self.game, not self.scored.setdefault(line, self._score(line))[1].faults
        is_proved = is_round and self.shape.proves_a_round
        # A proved round can only be the totals as well if all its figures are.
        differs = (all(span[name, 0] != n for span in self.spans) for name, n in line.figures.items())
        if is_proved and not self.shape.is_running and any(differs):
            return False
        agreeing, wrong = compared(line, self.spans)
        if game.faults:
            return not is_round and (self.is_numbered or (is_last and agreeing > len(wrong)))
        if self.shape.is_running:
            return self.is_numbered and (bool(line.tag) or not is_round or not wrong)
        # A row that repeats a lone round is another round, unless something says otherwise.
        is_named = self.is_numbered and bool(line.tag)
        if not (len(game.entries) > 1 or game.winners or is_named):
            return False
        if (
            is_round
            and not is_named
            and any(n and name not in line.figures for name, n in game.totals.items())
        ):
            return False
        if wrong or not agreeing:
            is_near = agreeing > 1 == len(wrong) or (self.is_numbered and is_last and agreeing > 0)
            return not is_proved and (is_near or is_named)
        if is_round and not (self.is_numbered or line.tag or game.winners) and (is_proved or agreeing < 2):
            game.unsure.append(line)
            return not unsure_are_rounds
        return True

    def check_totals(self, line: Line) -> None:
        self.game.checked.append(line)
        wrong = [] if self.game.faults else compared(line, self.spans)[1]
        if wrong and line.tag:
            fault = f"{quoted(line.tag)} is not a round's number, and its scores are not the totals so far."
            wrong = [Remark(line.row, f"{fault} Number it, correct it or delete it.")]
        for remark in wrong:
            self.game.refuse(*remark)
        self.spans[2:] = Span(), Span()

    def _score(self, line: Line) -> tuple[list[Entry], Objections]:
        objections, texts = Objections(), []
        for seat, name in enumerate(self.game.totals):
            share = line.shares.get(name, self.blank)
            texts.append([cell.text for cell in (*share.values, *share.marks)])
            if self.shape.is_running and name in line.figures:
                texts[-1] = [str(line.figures[name] - self.written.get(name, 0))]
            elif self.shape.is_running and not is_blank(texts[-1][0]):
                objections.fault(seat, f"{quoted(texts[-1][0])} is not a running total.")
        return [] if objections.faults else self.shape.score(texts, self.match.rules, objections), objections

    def count(self, line: Line) -> None:
        game, before = self.game, len(self.game.faults)
        if line.is_blank:
            return game.refuse(line.row, f"{line.where}this round has no scores. Fill it in, or delete it.")
        if absent := [name for name in game.totals if self.grid.is_listed and name not in line.shares]:
            return game.refuse(line.row, f"this round has no row for {quoted(absent[0])}.")
        if line.number is not None and (row := self.rows.setdefault(line.number, line.row)) != line.row:
            game.refuse(line.row, f"round {quoted(line.label)} is also on row {row}.")
        if game.winners and not before and self.match.card.ending_rule:
            ended = f"the game had already ended, in round {len(game.entries)}. Is "
            fault = Problem(ended, house_rule(self.match.card.ending_rule), f" right? {NEW_GAME}")
            game.refuse(line.row, fault, may_be_a_rule=True)
        entries, objections = self.scored.get(line) or self._score(line)
        # One wrong running total spoils the round below it too.
        if not (self.shape.is_running and self.above_is_faulty):
            game.object_to(line, objections)
        self.above_is_faulty = bool(objections.faults)
        game.sound += not objections.faults
        self.written |= line.figures
        if not game.faults:
            game.doubts += [Remark(line.row, doubt) for doubt in objections.doubts]
            if self.is_numbered and not line.tag:
                game.doubts.append(Remark(line.row, "this was counted as a round, but it has no number."))
            self._add(line, entries)
        return None

    def _add(self, line: Line, entries: list[Entry]) -> None:
        game, pairs = self.game, [*zip(self.spans[::2], self.spans[1::2], strict=True)]
        self.counted.append(line)
        game.add(entries, self.match)
        for name, entry in zip(game.totals, entries, strict=True):
            for scores, cells in pairs:
                scores.add(name, (entry.score, *entry.written[1:]), entry.score)
                cells.add(name, entry.written, entry.score)
            share, score, total = line.shares.get(name, self.blank), entry.score, game.totals[name]
            if not (share.score.text or share.total.text or self.shape.is_running):
                continue
            # Where the score is worked out from counts, the counts stand, whatever was made of them.
            note = game.refuse if self.shape.cells == 1 else lambda *doubt: game.doubts.append(Remark(*doubt))
            if _is_claim(share.score) and read_number(share.score.text) != score:
                note(share.score.row, f"the score for {name} is {share.score.text}, but it comes to {score}.")
            cell = share.values[0] if self.shape.name == "totals" else share.total
            written = read_number(cell.text)
            if _is_claim(cell) and written not in (total, total + self.drift[name]):
                if written != score or self.shape.cells == 1:
                    note(cell.row, f"the total for {name} is {cell.text}, but it comes to {total}.")
                self.drift[name] = (written or 0) - total

    def check_words(self) -> Played:
        """What the notes and a column of winners say of the game."""
        game, card, rounds = self.game, self.match.card, self.counted
        for line in [] if self.is_numbered else game.lines:
            for row, text in line.notes:
                if card.tells_of_a_round(str(text)) and (line is not game.lines[-1] or row == line.row + 1):
                    advice = "If it is a round, write them in; if not, delete it."
                    game.refuse(row, f"{quoted(text)} has no scores. {advice}")
                elif rounds and line.row < row < rounds[-1].row:
                    game.doubts.append(Remark(row, f"{quoted(text)} was passed over. {NEW_GAME}"))
        if len(game.lines) - len(game.checked) > MOST_ROUNDS:
            game.refuse(game.lines[0].row, f"this game has over {MOST_ROUNDS} rounds, which is too many.")
        if game.faults or not rounds:
            return game
        leaders = game.winners or self.match.leaders(game.totals)
        game.check_verdicts(game.lines[game.lines.index(rounds[-1]) :], leaders)
        # One name may be the game's winner. Of several, each may be the caller, who need not score most.
        is_one = len({line.winner for line in rounds} - {""}) == 1
        for line, entries in zip(rounds, game.entries, strict=True):
            if line.winner and (is_one or not card.mark_rule):
                best = self.match.leaders({n: e.score for n, e in zip(game.totals, entries, strict=True)})
                game.check_winner(line.row, line.winner, (*leaders, *best) if is_one else best)
        return game


def as_rounds(grid: Grid, shape: Shape, *, unsure_are_rounds: bool = False) -> Iterator[Played]:
    match = grid.match
    for lines in _games(grid):
        named = dict.fromkeys(name for line in lines for name in line.shares)
        players = [*named] if grid.is_listed or match.has_marks else [n for n in grid.players if n in named]
        # Where blanks stand for nothing won, an empty column is someone who never won.
        has_blanks = any(len(line.figures) < max(2, len(players)) for line in lines if not line.is_sum)
        if has_blanks and not (grid.is_listed or match.has_marks) and shape.cells == 1:
            players = list(grid.players)
        if not (seated := Played(lines, dict.fromkeys(players, 0))).check_seats(match):
            yield seated
            continue
        rounds = Rounds(lines, players, grid, shape)
        for above, line in pairwise([Line(0), *lines]):
            is_totals = rounds.is_totals(line, is_last=line is lines[-1], unsure_are_rounds=unsure_are_rounds)
            if not is_totals and line.tops_a_page and rounds.game.winners:
                yield rounds.check_words()
                rounds = Rounds(lines, players, grid, shape)
            elif not (is_totals or rounds.is_numbered) and words.FINAL.fullmatch(above.label):
                advice = f"Number the rounds if the game goes on. {NEW_GAME}"
                rounds.game.refuse(line.row, f"there are scores below the totals. {advice}")
            rounds.game.lines.append(line)
            if rounds.game.refuse_broken(line):
                rounds.above_is_faulty = True
            else:
                (rounds.check_totals if is_totals else rounds.count)(line)
        yield rounds.check_words()


def _games(grid: Grid) -> Iterator[list[Line]]:
    """The lines of each game. A key that is new on each line only numbers the rounds."""
    played, is_numbered = grid.played, any(line.number is not None for line in grid.lines)
    keys: list[Callable[[Line], object]] = [lambda line: line.game, lambda line: line.table]
    keys += [] if is_numbered else [lambda line: line.night.text]
    if not is_numbered:
        keys = [key for key in keys if set(list(Counter(map(key, played)).values())[:-1]) - {1}]
    elif not grid.is_listed and len({(line.night, line.game, line.number) for line in played}) == len(played):
        del keys[1]  # the same players may move to another table
    games: list[list[Line]] = []
    going: dict[tuple[object, ...], list[Line]] = {}
    for line, below in zip(grid.lines, [*grid.lines[1:], None], strict=True):
        own = going.get(where := tuple(key(line) for key in keys))
        is_new = own and (own[-1].is_sum or own[-1].night.text != line.night.text or grid.is_listed)
        if own is None or (line.number == 1 and (is_new or (below and below.number == 2))):
            games.append(own := [])
            going[where] = own
        own.append(line)
    for lines in games:
        if grid.is_listed and all(line.number is not None for line in lines):
            lines.sort(key=lambda line: line.number or 0)
        # Running totals may start from a line of noughts.
        if (
            lines[1:]
            and not lines[1].is_blank
            and not lines[0].number
            and {*map(lines[0].figures.get, lines[0].shares)} == {0}
        ):
            del lines[0]
        # A pad is often numbered further than the game went, and its sums filled down.
        if ends := [place for place, line in enumerate(lines) if not line.is_sum and not line.is_blank]:
            rest = lines[ends[-1] + 1 :]
            last = replace(lines[ends[-1]], notes=[note for line in lines[ends[-1] :] for note in line.notes])
            yield [*lines[: ends[-1]], last, *(replace(line, notes=[]) for line in rest if line.is_sum)]


def as_games(grid: Grid, play: Callable[[Line], Played]) -> Iterator[Played]:
    """Each line as a game, but for those that add up the games above."""
    spans: dict[object, Span] = {}
    lines = [line for line in grid.lines if line.faults or not all(map(_is_absent, line.shares.values()))]
    are_numbered = 2 * sum(line.has_a_number or is_date(line.night.text) for line in lines) > len(lines)
    is_sure = True
    numbered: dict[object, Played] = {}
    for line in lines:
        own = [spans.setdefault(key, Span()) for key in ("all", "since", ("night", line.night.text))]
        # One game again is a repeat, and no sum. A line with a date or a number of its own is a game.
        may_be_sums = not line.has_a_number and max(line.figures.values(), default=0) > 1
        long = [span for span in own if line.is_sum or (span.games > 1 and may_be_sums)]
        agreeing, wrong = compared(line, long) if long else (0, [])
        if line.is_sum or agreeing > len(wrong):
            spans["since"], sums = Span(), Played([line], {})
            for remark in wrong if not sums.refuse_broken(line) and is_sure else ():
                sums.refuse(*remark)
            yield sums
            continue
        game = play(line)
        if are_numbered and line.tag and not line.has_a_number:
            game.refuse(
                line.row, f"{quoted(line.tag)} is not a date or a number. If it is a game, give it one."
            )
        if game.winners and not game.faults:
            game.check_winner(line.row, line.winner, game.winners)
            game.check_verdicts([line] if len(grid.played) == 1 else [], game.winners)
        first = numbered.setdefault((line.night.text, line.game, line.tag, frozenset(game.totals)), game)
        if line.night.text and line.game and line.game in line.tag.split() and first.totals != game.totals:
            fault = f"row {line.row} has the same night, game and players, but other totals."
            first.refuse(first.lines[0].row, f"{fault} If they are two games, number them apart.")
        for span in own:
            span.games += 1
            for name, total in game.totals.items():
                span.add(name, (total,), total)
        is_sure &= not game.faults
        game.sound = int(not game.faults)
        yield game


def _is_absent(share: Share) -> bool:
    return all(is_blank(cell.text) or words.ABSENT.fullmatch(cell.text) for cell in share.values)


def final_totals(line: Line, totals: dict[Line, dict[str, int]], match: Match) -> Played:
    game, objections = Played([line], totals.get(line, {})), Objections()
    if game.refuse_broken(line):
        return game
    for name, share in line.shares.items():
        if name not in line.figures and not _is_absent(share):
            advice = "Type the total, or leave the cell empty if they didn't play."
            cell = share.values[0]
            game.refuse(cell.row, f"for {name}, {quoted(cell.text)} is not a whole number. {advice}")
    if not game.faults and game.check_seats(match):
        match.card.check_totals([*game.totals.values()], match.rules, objections)
        game.object_to(line, objections)
        game.winners = match.winners(game.totals)
    return game


def one_round(line: Line, grid: Grid, shape: Shape) -> Played:
    """A game among those who have a score in this line, which the best score wins."""
    present = [name for name, share in line.shares.items() if not _is_absent(share)]
    rounds = Rounds([line], present, grid, shape)
    game = rounds.game
    game.lines.append(line)
    if not game.refuse_broken(line) and game.check_seats(grid.match):
        rounds.count(line)
        game.winners, game.doubts = grid.match.leaders(game.totals), []
    return game
