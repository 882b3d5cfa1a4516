"""Pencil puzzles: a position with every card in view, and a few moves of which exactly one wins."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from cardprint.core.codes import DealCode
from cardprint.core.errors import CardprintError, FalseClaimError, quoted
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Line, Move, PatienceRules, Position, replay_win
from cardprint.kinds.puzzle import LETTERINGS, MOST_WRONG, STORED, Puzzle
from cardprint.kinds.technique import Question
from cardprint.page.diagram import Diagram
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, phrase

Engine = TypeVar("Engine", bound=PatienceRules[Any, Any])

CHOICES = range(2, MOST_WRONG + 2)
CHECKING_NODES = 2_000_000


@dataclass(frozen=True)
class Dilemma(Generic[Move]):
    """A position's question. `win` begins with the answer, and `wrong` are up to three tempting moves."""

    win: Sequence[Move]
    wrong: Sequence[Move]
    technique: str
    level: Level


class PatiencePuzzle(Puzzle[Position, Move], Generic[Position, Move, Engine]):
    """The recipes other than STORED compose a position from the number. Only old codes ask for them."""

    puzzle_field = "at"
    card_width: float = 30  # in points

    @abstractmethod
    def engine(self, rules: HouseRules) -> Engine: ...

    @abstractmethod
    def opening(self, recipe: int, number: int, rules: HouseRules, stored: str | None) -> Record:
        """A deal, and the legal `moves` that lead to the position: a `stored` ending, or a composed one."""

    @abstractmethod
    def pose_composed(self, rules: Engine, position: Position, recipe: int) -> Dilemma[Move] | None:
        """What can be asked here, if one technique settles it in the head."""

    @abstractmethod
    def pose(self, rules: Engine, position: Position, name: str, level: Level) -> Dilemma[Move] | None:
        """The same, for a stored ending with this technique and level."""

    @abstractmethod
    def verdict(self, rules: Engine, position: Position) -> Verdict:
        """Whether the position can be won, by a search that sees every card."""

    @abstractmethod
    def picture(self, position: Position, say: Voice) -> Diagram:
        """A picture of every card that is left, with any stock in order."""

    @abstractmethod
    def choice(self, position: Position, move: Move) -> Phrase: ...

    @abstractmethod
    def reasons(
        self, rules: Engine, win: Line[Position, Move], wrong: Sequence[Move], technique: str | None
    ) -> Sequence[Phrase]:
        """Why the first move wins, and then how each wrong one fails. A record from elsewhere may fit no
        technique, and gets no made-up reason."""

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        stored = self.stored(number, rules)[0].cards if recipe == STORED else None
        record = self.opening(recipe, number // LETTERINGS, rules, stored)
        return replace(record, at=len(record.moves or ()))

    def posed(self, code: DealCode) -> Record | None:
        record = self.dealt(code)
        rules, position = self.engine(record.rules), self.line(record).end
        if code.recipe == STORED:
            ending, level = self.stored(code.number, record.rules)
            dilemma = self.pose(rules, position, ending.technique, level)
        else:
            dilemma = self.pose_composed(rules, position, code.recipe)
        if not dilemma:
            return None
        record = replace(
            record,
            verdict=Verdict.WINNABLE,
            moves=(*(record.moves or ()), *map(str, dilemma.win)),
            choices=tuple(map(str, (dilemma.win[0], *dilemma.wrong))),
            answer=str(dilemma.win[0]),
        )
        self.check_claims(record)
        return self.lettered(replace(record, technique=dilemma.technique, level=dilemma.level), code.number)

    def lettered(self, record: Record, place: int) -> Record:
        choices = sorted(set(record.choices or ()) - {record.answer or ""})
        choices.insert(place % (len(choices) + 1), record.answer or "")
        return replace(super().lettered(record, place), choices=tuple(choices))

    def question(self, record: Record, say: Voice) -> Question:
        rules, line, at = self.engine(record.rules), self.line(record), record.at or 0
        win = Line(line.positions[at:], line.moves[at:])
        choices = [rules.read_move(text) for text in record.choices or ()]
        technique = next((each for each in self.techniques if each.name == record.technique), None)
        right, *wrong = self.reasons(
            rules, win, [move for move in choices if move != win.moves[0]], record.technique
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
        position = line.positions[record.at]
        for move in choices:
            if move not in rules.legal_moves(position):
                raise FalseClaimError(f"Its choice {move} is illegal there.")
            if move == answer:
                continue
            verdict = self.verdict(rules, rules.apply(position, move))
            if verdict is not Verdict.UNWINNABLE:
                finding = "wins too" if verdict is Verdict.WINNABLE else "can't be proved to lose"
                raise FalseClaimError(f"Its choice {move} {finding}.")
        return "its answer wins, and a new search confirms that every other choice loses"


AnyPatiencePuzzle = PatiencePuzzle[Any, Any, Any]
