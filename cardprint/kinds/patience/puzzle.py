"""Pencil puzzles: a position with every card in view, and a few moves of which exactly one wins."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Any, Generic

from cardprint.core.chance import Stream
from cardprint.core.codes import DealCode, read_code
from cardprint.core.errors import CardprintError, FalseClaimError, OutOfReachError, quoted
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.problems import Setting
from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Line, Move, PatienceRules, Position, replay, replay_win
from cardprint.kinds.game import Puzzle
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.technique import Question, Technique
from cardprint.page.diagram import Diagram
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, phrase

CHOICES = range(2, 5)
# This many numbers in a row give the same cards, and move the answer among two, three or four letters.
LETTERINGS = 12
POSING_NODES, CHECKING_NODES = 20_000, 2_000_000


@dataclass(frozen=True)
class Dilemma(Generic[Move]):
    """A position's question. `win` begins with the answer, and `wrong` are up to three tempting moves."""

    win: Sequence[Move]
    wrong: Sequence[Move]
    technique: str
    level: Level


class PatiencePuzzle(Puzzle[Position, Move]):
    """A code gives the same position and choices for good, so `table`, `opening` and `pose` are frozen.

    They know techniques only by name, and ask no model player or coach. A new technique gets new recipes.
    """

    table: Mapping[str, Collection[int]]  # each technique's name, dropped or not, and its recipes
    puzzle_field = "at"
    card_width: float = 30  # in points
    most_tries: int = 3000

    def __init__(self, game: Patience[Position, Move]) -> None:
        self.game, self.name, self.summary = game, game.name, game.summary
        self.options, self.techniques, self.successors = game.options, game.techniques, game.successors
        self.recipes = {recipe for recipes in self.table.values() for recipe in recipes}

    @abstractmethod
    def opening(self, recipe: int, number: int, rules: HouseRules) -> Record:
        """A deal's cards, and the legal `moves` that lead to the position."""

    @abstractmethod
    def recipes_for(self, level: Level, technique: Technique | None, rules: HouseRules) -> Sequence[int]:
        """The recipes to try in turn for such a puzzle, which are none if it doesn't turn up."""

    @abstractmethod
    def pose(self, rules: HouseRules, position: Position, recipe: int) -> Dilemma[Move] | None:
        """What can be asked here, if one technique settles it in the head."""

    @abstractmethod
    def verdict(self, rules: HouseRules, position: Position, nodes: int) -> Verdict:
        """Whether the position can be won, by a search that sees every card."""

    @abstractmethod
    def picture(self, position: Position, say: Voice) -> Diagram:
        """A picture of every card that is left, with any stock in order."""

    @abstractmethod
    def choice(self, position: Position, move: Move) -> Phrase: ...

    @abstractmethod
    def reasons(
        self, rules: HouseRules, win: Line[Position, Move], wrong: Sequence[Move], technique: Technique | None
    ) -> Sequence[Phrase]:
        """Why the first move wins, and then how each wrong one fails. A record from elsewhere may fit no
        technique, and gets no made-up reason."""

    def posed_by(self, recipe: int) -> list[str]:
        """The names of the techniques that a recipe can pose, in the table's order."""
        return [name for name, recipes in self.table.items() if recipe in recipes]

    def engine(self, rules: HouseRules) -> PatienceRules[Position, Move]:
        return self.game.engine(rules)

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        record = self.opening(recipe, number // LETTERINGS, rules)
        return replace(record, at=len(record.moves or ()))

    def levels(self, technique: Technique | None, rules: HouseRules) -> Sequence[Level]:
        return [level for level in Level if self.recipes_for(level, technique, rules)]

    def study(self, code: DealCode) -> Record:
        record = self.dealt(code)
        dilemma = self.pose(record.rules, self.line(record).end, code.recipe)
        if not dilemma or not (posed := self._posed(record, dilemma, code.number)):
            raise CardprintError(
                f"The code {code} gives a position that is no puzzle. Compare it with the page."
            )
        return posed

    def select_for(
        self, level: Level, technique: Technique | None, rules: HouseRules, numbers: Iterable[int], turn: int
    ) -> Record:
        recipes, tried = self.recipes_for(level, technique, rules), islice(numbers, 0, None, LETTERINGS)
        wanted = [each.name for each in ([technique] if technique else self.techniques)]
        # Starting at another recipe each time varies a set. It moves on a place each lap, or a recipe
        # would always get the same letter.
        first = turn + turn // max(len(recipes), 1)
        for recipe, drawn in islice(
            zip(islice(cycle(recipes), first, None), tried, strict=False), self.most_tries
        ):
            code = self.code(recipe, drawn - drawn % LETTERINGS + turn % LETTERINGS, rules)
            record = self.dealt(code)
            dilemma = self.pose(rules, self.line(record).end, recipe)
            fits = dilemma and dilemma.level is level and dilemma.technique in wanted
            if dilemma and fits and (posed := self._posed(record, dilemma, code.number)):
                return posed
        raise OutOfReachError(
            f"No {level} {self.name} puzzle turned up. Try another ",
            Setting("level"),
            " or ",
            Setting("seed"),
            ".",
            parameter="level",
        )

    def as_set(self, records: Sequence[Record], stream: Stream) -> list[Record]:
        sizes = Counter(len(record.choices or ()) for record in records)
        firsts = {size: stream.below(size) for size in sorted(sizes)}
        places = {
            size: iter(stream.shuffled(range(first, first + sizes[size]))) for size, first in firsts.items()
        }
        return [_lettered(record, next(places[len(record.choices or ())])) for record in records]

    def question(self, record: Record, say: Voice) -> Question:
        rules, line, at = self.engine(record.rules), self.line(record), record.at or 0
        win = Line(line.positions[at:], line.moves[at:])
        choices = [rules.read_move(text) for text in record.choices or ()]
        technique = next((each for each in self.techniques if each.name == record.technique), None)
        right, *wrong = self.reasons(
            record.rules, win, [move for move in choices if move != win.moves[0]], technique
        )
        answer = choices.index(win.moves[0])
        return Question(
            self.picture(win.positions[0], say),
            phrase("pencil.prompt"),
            [self.choice(win.positions[0], move) for move in choices],
            answer,
            [*wrong[:answer], right, *wrong[answer:]],
            technique,
            self.card_width,
            record.code,
            record.level,
        )

    def check_code(self, record: Record, code: DealCode) -> None:
        super().check_code(record, code)
        dealt = self.dealt(code)
        if (record.at, (record.moves or ())[: record.at]) != (dealt.at, dealt.moves or ()):
            raise FalseClaimError(f"The record's position and its code, {code}, don't match.")

    def check_claims(self, record: Record) -> str:
        if record.at is None or record.choices is None or record.answer is None:
            raise CardprintError('A puzzle\'s record needs "at", "choices" and "answer".')
        rules = self.engine(record.rules)
        line = replay_win(rules, rules.start(record), record.moves or ())
        answer, choices = rules.read_move(record.answer), [rules.read_move(text) for text in record.choices]
        if record.verdict not in (None, Verdict.WINNABLE):
            raise FalseClaimError(f"It is called {record.verdict}, but its own moves win.")
        if line.moves[record.at : record.at + 1] != (answer,):
            raise FalseClaimError(f"Its answer, {answer}, is not its move {record.at + 1}.")
        if answer not in choices or len(set(choices)) != len(choices) or len(choices) not in CHOICES:
            raise FalseClaimError(
                "Its choices are not two to four different moves, with the answer among them."
            )
        if record.technique not in (None, *self.successors, *(each.name for each in self.techniques)):
            raise FalseClaimError(f"{self.name} has no technique called {quoted(record.technique)}.")
        for move in choices:
            if move not in rules.legal_moves(line.positions[record.at]):
                raise FalseClaimError(f"Its choice {move} is illegal there.")
            if move != answer:
                verdict = self.verdict(
                    record.rules, rules.apply(line.positions[record.at], move), CHECKING_NODES
                )
                if verdict is not Verdict.UNWINNABLE:
                    finding = "wins too" if verdict is Verdict.WINNABLE else "can't be proved to lose"
                    raise FalseClaimError(f"Its choice {move} {finding}.")
        return "its answer wins, and a new search confirms that every other choice loses"

    def _posed(self, record: Record, dilemma: Dilemma[Move], number: int) -> Record | None:
        """The puzzle's record, once the rules have replayed its win and each wrong move is proved lost."""
        rules, moves = self.engine(record.rules), (*(record.moves or ()), *map(str, dilemma.win))
        position = replay_win(rules, rules.start(record), moves).positions[record.at or 0]
        choices = sorted(map(str, dilemma.wrong))
        lost = (
            self.verdict(record.rules, replay(rules, position, [text]).end, POSING_NODES) for text in choices
        )
        if len(choices) + 1 not in CHOICES or any(verdict is not Verdict.UNWINNABLE for verdict in lost):
            return None
        answer = str(dilemma.win[0])
        posed = replace(
            record,
            verdict=Verdict.WINNABLE,
            moves=moves,
            choices=(answer, *choices),
            answer=answer,
            technique=dilemma.technique,
            level=dilemma.level,
        )
        return _lettered(posed, number)


def _lettered(record: Record, place: int) -> Record:
    """The record with its answer at this place among the choices, and the code that puts it there."""
    code, choices = read_code(record.code or ""), sorted(set(record.choices or ()) - {record.answer or ""})
    choices.insert(place % (len(choices) + 1), record.answer or "")
    number = code.number - code.number % LETTERINGS + place % LETTERINGS
    return replace(record, code=str(replace(code, number=number)), choices=tuple(choices))


AnyPatiencePuzzle = PatiencePuzzle[Any, Any]
