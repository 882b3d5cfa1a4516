"""13 Pyramid as the rest of cardprint sees it. Modules with kernels are imported only once needed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardprint.core.cards import Cards, write_cards
from cardprint.core.codes import DealCode
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.games.pyramid import arrangements, deals, diagram, rule_sheet
from cardprint.games.pyramid.puzzles.game import PyramidPuzzle
from cardprint.games.pyramid.rules import OPTIONS, Move, Position, PyramidRules
from cardprint.games.pyramid.techniques import TECHNIQUES
from cardprint.kinds.patience.commentary import Commentary
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.grading import Batch, Standard
from cardprint.kinds.patience.typed.arrangements import Arrangements
from cardprint.kinds.rule_sheet import Illustrations
from cardprint.page.diagram import Diagram
from cardprint.page.voice import Voice
from cardprint.search.budget import Budget, Finding

if TYPE_CHECKING:
    from cardprint.games.pyramid.player import Beginner

GRADING_GAMES = 2000


class Pyramid(Patience[Position, Move]):
    name = "pyramid"
    number = 16
    summary = "Clear a pyramid by taking away cards that add up to 13."
    options = OPTIONS
    recipes = deals.RECIPES
    aliases = ("13-pyramid",)
    model = "pyramid-1"
    search_nodes = 50_000_000
    hidden_cards = True
    beside = True
    card_width = 33
    step_ems = 18
    stage_steps = 12  # most steps have a heading of their own
    techniques = TECHNIQUES

    def __init__(self) -> None:
        self.puzzle = PyramidPuzzle(self)

    def engine(self, rules: HouseRules) -> PyramidRules:
        return PyramidRules(rules)

    def minutes(self, rules: HouseRules) -> int:
        return int(rules["rows"]) + 1

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        return Record(game=self.name, rules=rules, deck=deals.shuffle(number))

    def standards(self, level: Level) -> Sequence[Standard]:
        from cardprint.games.pyramid.levels import standards

        return standards(level)

    def candidates(self, rules: HouseRules, recipe: int, numbers: list[int]) -> Batch:
        from cardprint.games.pyramid.levels import candidates

        return candidates(self.engine(rules), numbers)

    def win_rate(self, record: Record, code: DealCode) -> float:
        return self._beginner(record, "grade", code.number).win_rate(self._deal(record)[1], GRADING_GAMES)

    def model_games(self, record: Record, number: int, *, quickly: bool) -> dict[str, Sequence[str]]:
        return {"beginner": self._beginner(record, "survey", number).play(self._deal(record)[1])}

    def promised_line(self, record: Record, code: DealCode) -> Sequence[str] | None:
        """A stored code may name a deal that the pupil never wins. The beginner's win serves then."""
        from cardprint.games.pyramid.levels import best_win

        rules, deck = self._deal(record)
        if record.level and (moves := best_win(rules, self.known_at(record.level), code.number)[1]):
            return moves
        return self._beginner(record, "grade", code.number).most_natural_win(deck, GRADING_GAMES)

    def pupil_win_rate(self, record: Record, known: int, games: int) -> float:
        from cardprint.games.pyramid.player import Pupil
        from cardprint.search.chance import dice

        rules, deck = self._deal(record)
        return Pupil(rules, dice(f"pyramid/pupil/{write_cards(deck)}"), known).win_rate(deck, games)

    def search(self, record: Record, budget: Budget) -> Finding:
        """The search takes under a millisecond, so it finishes whatever the budget."""
        from cardprint.games.pyramid.search import Outlook

        outlook = Outlook(*self._deal(record))
        budget.spend(outlook.positions)
        return outlook.finding

    def shorten(self, record: Record, moves: Sequence[str]) -> Sequence[str]:
        """The search's win is a shortest one."""
        return self.search(record, Budget()).moves

    def commentary(self, record: Record) -> Commentary[Position, Move]:
        from cardprint.games.pyramid.commentary import PyramidCommentary

        known = self.known_at(record.level or Level.EXPERT)
        return PyramidCommentary(self.engine(record.rules), self.line(record), known)

    def illustrations(self, rules: HouseRules, say: Voice) -> Illustrations:
        return rule_sheet.illustrations(self.engine(rules), say)

    def arrangements(self, rules: HouseRules) -> Arrangements:
        return arrangements.arrangements(int(rules["rows"]))

    def picture(self, position: Position, marked: Cards = ()) -> Diagram:
        return diagram.picture(position, marked)

    def layout(self, position: Position, say: Voice) -> Diagram:
        return diagram.layout(position, say)

    def close_layout(self, position: Position, say: Voice) -> Diagram:
        return diagram.layout(position, say, diagram.CLOSE_DROP)

    def _beginner(self, record: Record, purpose: str, number: int) -> "Beginner":
        from cardprint.games.pyramid.player import Beginner
        from cardprint.search.chance import dice

        return Beginner(self.engine(record.rules), dice(f"pyramid/{purpose}", number))

    def _deal(self, record: Record) -> tuple[PyramidRules, Cards]:
        rules = self.engine(record.rules)
        position = rules.start(record)
        return rules, position.standing + position.deck
