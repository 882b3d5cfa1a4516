"""Puzzles: positions from a game with one right answer, and the stored endings that new ones are made from.

An ending that has to be worked out is too rare to find while someone waits, so benchmarks/endings.py finds
them beforehand. No answer is stored: each is found and proved again when its puzzle is made.
"""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from importlib.resources import files
from itertools import accumulate, islice, product
from operator import and_
from typing import NamedTuple

from cardprint.core.chance import Stream
from cardprint.core.codes import DealCode, read_code
from cardprint.core.errors import CardprintError, OutOfReachError, either
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules, RuleValue, departures
from cardprint.core.problems import Setting
from cardprint.core.records import Record
from cardprint.core.rules import Move, Position
from cardprint.core.seeds import window_of
from cardprint.kinds.game import Game
from cardprint.kinds.technique import Question, Technique
from cardprint.page.document import Voice

# The recipe whose number picks a line of the game's endings.txt. Other endings would need another recipe.
STORED = 23
# This many numbers in a row give the same cards, and move the answer among two, three or four letters.
LETTERINGS = 12
MOST_WRONG = 3
# Alike endings share a shelf. Puzzles in a row go round the shelves, and each lap takes other endings.
SHELVES, STRIDE, LAPS = 12, 5, 5
TRIES, LOTS = 20, 400
GRADES = {str(level.step): level for level in Level}


class Ending(NamedTuple):
    """A line of endings.txt. The file begins with those in which the obvious move is right."""

    motif: str  # shared by endings that feel the same to whoever solves both
    technique: str
    grades: str  # its level under each of the `houses`, from 1 for gentle, or - where it is no puzzle
    guesses: str  # in hexadecimal, a bit for each rule of thumb that solves it, other than its technique
    cards: str  # in the game's own notation


class Puzzle(Game[Position, Move]):
    """A code gives the same position and choices for good, so what it depends on is frozen. That knows
    techniques only by name, and asks no model player or coach."""

    puzzle_field: str  # the field that its records have, and its game's lack
    # The house rules that can spoil an ending. A value that is not listed counts as the first.
    graded_under: Mapping[str, Sequence[RuleValue]]

    def __init__(self, game: Game[Position, Move]) -> None:
        self.name, self.options = game.name, game.options
        self.techniques, self.successors = game.techniques, game.successors

    @abstractmethod
    def posed(self, code: DealCode) -> Record | None:
        """The code's puzzle with its proved answer, if its position is one."""

    @abstractmethod
    def question(self, record: Record, say: Voice) -> Question:
        """The puzzle with lettered choices, to share a page with others."""

    def as_set(self, records: Sequence[Record], stream: Stream) -> list[Record]:
        """The same puzzles, with the right letters spread as evenly as they can be."""
        sizes = Counter(len(record.choices or ()) for record in records)
        first = stream.below(LETTERINGS)
        places = {size: iter(stream.shuffled(range(first, first + many))) for size, many in sizes.items()}
        return [self.lettered(record, next(places[len(record.choices or ())])) for record in records]

    def lettered(self, record: Record, place: int) -> Record:
        """The record with the code that puts its answer at this place among the choices."""
        code = read_code(record.code or "")
        number = code.number - code.number % LETTERINGS + place % LETTERINGS
        return replace(record, code=str(replace(code, number=number)))

    @cached_property
    def endings(self) -> list[Ending]:
        text = files(f"cardprint.games.{self.name}.puzzles").joinpath("endings.txt").read_text("ascii")
        return [Ending(*line.split(";", 4)) for line in text.splitlines()]

    @cached_property
    def houses(self) -> list[tuple[RuleValue, ...]]:
        return list(product(*self.graded_under.values()))

    def drawn(self, number: int) -> Ending:
        return Stream("puzzle/ending", number // LETTERINGS).pick(self.endings)

    def stored(self, number: int, rules: HouseRules) -> tuple[Ending, Level]:
        """The ending of a code's number, and its level."""
        ending = self.drawn(number)
        if not (level := GRADES.get(ending.grades[self._house(rules)])):
            raise no_puzzle(self.code(STORED, number, rules, self.usual_players))
        return ending, level

    def study(self, code: DealCode) -> Record:
        if not (record := self.posed(code)):
            raise no_puzzle(code)
        return record

    def levels(self, technique: Technique | None, rules: HouseRules) -> Sequence[Level]:
        """Those at which there are puzzles on this technique, or on any."""
        return [level for level in Level if self.fitting(level, technique, rules)]

    def reaches(self, level: Level, rules: HouseRules) -> bool:
        return bool(self.fitting(level, None, rules))

    def fitting(self, level: Level, technique: Technique | None, rules: HouseRules) -> list[Ending]:
        names = {each.name for each in self.techniques if technique in (None, each) and each.applies(rules)}
        house, grade = self._house(rules), str(level.step)
        return [each for each in self.endings if each.grades[house] == grade and each.technique in names]

    def require_levels(
        self, technique: Technique | None, rules: HouseRules, named: Level | None = None
    ) -> Sequence[Level]:
        """`levels`, which must not be empty, nor lack one that the user `named`."""
        levels = self.levels(technique, rules)
        kind = f"{self.name} puzzles" + (f" on {technique.name}" if technique else "")
        kind += " under these house rules" * bool(departures(self.options, rules))
        if not levels:
            others = [each.name for each in self.techniques if self.levels(each, rules)]
            advice = f"Choose {either(others)}." if others else "Change one of them."
            raise OutOfReachError(
                f"There are no {kind}. {advice}", parameter="technique" if others else "rules"
            )
        if named not in (None, *levels):
            choice = Setting("level", either(levels))
            raise OutOfReachError(f"There are no {named} {kind}. Choose ", choice, ".", parameter="level")
        return levels

    def select(self, level: Level | None, rules: HouseRules, players: int, numbers: Iterable[int]) -> Record:
        return self.select_for(level or Level.EASY, None, rules, numbers)

    def select_for(
        self, level: Level, idea: Technique | None, rules: HouseRules, numbers: Iterable[int], *own: Ending
    ) -> Record:
        """The first such puzzle among the numbers. Unless it has its `own`, their window picks a shelf."""
        self.require_levels(idea, rules, level)
        fitting, remaining = self.fitting(level, idea, rules), islice(numbers, 0, None, LETTERINGS)
        shelf = own or _shelf(fitting, window_of(next(remaining)), by_motif=not idea)
        # Fresh suits, or a house rule that it was not graded under, spoil an ending now and then.
        for wanted in (set(shelf), set(fitting)):
            for number in islice((each for each in remaining if self.drawn(each) in wanted), TRIES):
                record = self.posed(self.code(STORED, number, rules, self.usual_players))
                if record and record.level is level:
                    return record
        raise OutOfReachError(
            f"No {level} {self.name} puzzle turned up. Try another ", Setting("seed"), ".", parameter="seed"
        )

    def _house(self, rules: HouseRules) -> int:
        graded = self.graded_under.items()
        return self.houses.index(tuple(rules[name] if rules[name] in own else own[0] for name, own in graded))


def _shelf(endings: Sequence[Ending], turn: int, *, by_motif: bool) -> list[Ending]:
    """Those for this turn. One technique has too few motifs to keep each of them on one shelf."""
    shelves, places = defaultdict(list), dict[object, int]()
    for count, ending in enumerate(endings):
        place = places.setdefault(ending.motif if by_motif else count, count * SHELVES // len(endings))
        shelves[place].append(ending)
    shelf = [*shelves.values()][turn * STRIDE % SHELVES * len(shelves) // SHELVES]
    return shelf[turn // SHELVES % min(LAPS, len(shelf)) :: LAPS]


def unguessable(pools: Sequence[Sequence[Ending]], practice: slice, stream: Stream) -> list[Ending]:
    """One from each pool: if possible none twice, and no rule of thumb for the practice or its first few."""

    def faults(lot: list[Ending]) -> tuple[int, ...]:
        _, *unbeaten = accumulate((int(each.guesses, 16) for each in lot[practice]), and_)
        return -len(set(lot)), *(guesses.bit_count() for guesses in reversed(unbeaten))

    return min(([*map(stream.pick, pools)] for _ in range(LOTS)), key=faults)


def no_puzzle(code: DealCode) -> CardprintError:
    return CardprintError(f"The code {code} gives a position that is no puzzle. Compare it with the page.")
