"""One table in one round of a night: its cells as they were typed, checked and scored hand by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from string import ascii_uppercase

from cardprint.core.problems import Part, Problem
from cardprint.kinds.table.scorecard import Objections
from cardprint.night.night import Night
from cardprint.scores.grid import Match
from cardprint.scores.scorebook import Result, ScoreBook, partners, result_of
from cardprint.scores.scorer import Played
from cardprint.scores.spreadsheets import Cell


@dataclass(frozen=True)
class Hand:
    """One hand's `cells`, player after player. It has `scores` once it and all before it are sound."""

    cells: tuple[str, ...]
    scores: tuple[int, ...] = ()
    problem: Problem | None = field(default=None, compare=False)
    doubt: str = ""

    @property
    def fault(self) -> str:
        return str(self.problem or "")


@dataclass(unsafe_hash=True)  # Nothing changes one once it is scored.
class TableScores:
    """`cells` has a row for each player, hand after hand. `hands` go up to the last that has anything typed.

    `faults` and `doubts` are those of its hands, each with the cells that it is about."""

    round: int
    table: int
    players: tuple[str, ...]
    cells: tuple[tuple[Cell, ...], ...] = field(compare=False, repr=False)
    codes: tuple[str, ...] = field(compare=False, repr=False)  # of its set deals
    night: Night = field(compare=False, repr=False)
    partners: tuple[tuple[str, ...], ...] = field(init=False)
    hands: tuple[Hand, ...] = field(init=False)
    totals: tuple[int, ...] = field(init=False)
    winners: tuple[str, ...] = field(init=False)

    def __post_init__(self) -> None:
        game, rules = self.night.game, self.night.rules
        self._match = Match(game, rules, hands=self.night.hands)
        self._played = Played([], dict.fromkeys(self.players, 0))
        self.faults: list[tuple[Sequence[Cell], Problem]] = []
        self.doubts: list[tuple[Sequence[Cell], str | Problem]] = []
        self.gap = ""  # the first cell that should have been filled in
        last = max((at for own in self.cells for at, cell in enumerate(own) if cell.text), default=-1)
        self.hands = tuple(self._score(number + 1) for number in range(last // len(self.night.columns) + 1))
        self.totals, self.winners = tuple(self._played.totals.values()), self._played.winners
        self.partners = partners(game, rules, self.players)

    @property
    def texts(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(cell.text for cell in own) for own in self.cells)

    def cells_of(self, hand: int) -> list[tuple[Cell, ...]]:
        step = len(self.night.columns)
        return [own[(hand - 1) * step : hand * step] for own in self.cells]

    def result(self, file: str) -> Result:
        game, entries = self.night.game, tuple(self._played.entries)
        part = f"round {self.round}, table {self.table}"
        book = ScoreBook(file, game.name, self.night.rules, self.players, entries, self.winners, part)
        return replace(result_of(game, book, self.codes[: len(entries)]), round=self.round)

    def _score(self, number: int) -> Hand:
        hand, players, counts = self.cells_of(number), self.players, self.night.counts
        texts = [[cell.text for cell in own] for own in hand]
        cells = tuple(text for own in texts for text in own)
        typed = {cell: name for name, own in zip(players, hand, strict=True) for cell in own if cell.text}
        if self._played.winners:
            ended = f"game had ended with hand {len(self._played.entries)}."
            for cell, name in typed.items():
                advice = "Clear it, or mend the rules or the number of hands on the sheet about the night."
                self._refuse([cell], f"for {name}, this is a score after the {ended} {advice}")
                return Hand(cells, problem=Problem(f"The {ended} Clear this hand, or mend an earlier one."))
            return Hand(cells)
        entries = self._match.card.shapes[0].score(texts, self.night.rules, objections := Objections())
        blanks = [(seat, cell) for seat, own in enumerate(hand) for cell in own[:counts] if not cell.text]
        if objections.faults and blanks and not self.gap:
            seat_left, blank = blanks[0]
            self.gap = f"cell {cell_name(blank)} is blank, for {players[seat_left]} in hand {number}"
        said: list[Part] = []
        for seat, fault in objections.faults:
            if seat is not None and all(texts[seat][:counts]):
                self._refuse(hand[seat], f"for {players[seat]} in hand {number}, ", fault)
                said += " ", f"For {players[seat]}, ", fault
            elif seat is None and not blanks:
                self._refuse([*typed], f"for {', '.join(players)} in hand {number}, ", fault)
                said += " ", _sentence(fault) if isinstance(fault, str) else Problem("Here, ", fault)
        # After a faulty hand the totals are unknown, and so is whether the game has ended.
        if self.faults or self.gap:
            return Hand(cells, problem=Problem(*said[1:]) if said else None)
        self._played.add(entries, self._match)
        self.doubts += (([*typed], doubt) for doubt in objections.doubts)
        doubts = " ".join(_sentence(str(doubt)) for doubt in objections.doubts)
        return Hand(cells, tuple(entry.score for entry in entries), doubt=doubts)

    def _refuse(self, cells: Sequence[Cell], *fault: Part) -> None:
        self.faults.append((cells, Problem(*fault)))


def cell_name(cell: Cell) -> str:
    first, last = divmod(cell.column, 26)
    return f"{ascii_uppercase[first - 1] if first else ''}{ascii_uppercase[last]}{cell.row}"


def _sentence(clause: str) -> str:
    return clause[0].upper() + clause[1:]
