"""Solitaire as the rest of cardprint sees it. Modules with kernels are imported only once they are needed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cardprint.core.cards import Cards, write_cards
from cardprint.core.codes import DealCode
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.games.solitaire import arrangements, deals, diagram, rule_sheet
from cardprint.games.solitaire.puzzles.game import SolitairePuzzle
from cardprint.games.solitaire.rules import OPTIONS, Move, Position, SolitaireRules
from cardprint.games.solitaire.techniques import TECHNIQUES
from cardprint.kinds.patience.commentary import Commentary
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.grading import Batch, Standard
from cardprint.kinds.patience.typed.arrangements import Arrangements
from cardprint.kinds.rule_sheet import Illustrations
from cardprint.page.diagram import Diagram
from cardprint.page.voice import Voice
from cardprint.search.budget import Budget, Finding

if TYPE_CHECKING:
    from cardprint.games.solitaire.player import Pupil


class Solitaire(Patience[Position, Move]):
    name = "solitaire"
    aliases = ("klondike",)
    number = 18
    summary = "Build seven columns down in red and black, and play each suit up from Ace to King."
    options = OPTIONS
    recipes = deals.RECIPES
    model = "solitaire-1"
    search_nodes = 2_000_000
    hidden_cards = True
    fussy_tries = 1
    beside = True
    card_width = 32
    step_ems = 16
    stage_steps = 20
    techniques = TECHNIQUES

    def __init__(self) -> None:
        self.puzzle = SolitairePuzzle(self)

    def engine(self, rules: HouseRules) -> SolitaireRules:
        return SolitaireRules(rules)

    def minutes(self, rules: HouseRules) -> int:
        return 15

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        return Record(game=self.name, rules=rules, deck=deals.deal(number))

    def standards(self, level: Level) -> Sequence[Standard]:
        from cardprint.games.solitaire.levels import standards

        return standards(level)

    def candidates(self, rules: HouseRules, recipe: int, numbers: list[int]) -> Batch:
        from cardprint.games.solitaire.levels import candidates

        return candidates(self.engine(rules), numbers)

    def win_rate(self, record: Record, code: DealCode) -> float:
        from cardprint.games.solitaire.levels import win_rate

        return win_rate(*self._start(record), code.number)

    def model_games(self, record: Record, number: int, *, quickly: bool) -> dict[str, Sequence[str]]:
        from cardprint.games.solitaire.player import Beginner, experts_game
        from cardprint.search.chance import dice

        rules, position = self._start(record)
        games = {"beginner": Beginner(rules).play(position, dice("solitaire/survey", number))}
        if not quickly:
            games["expert"] = experts_game(rules, position, dice("solitaire/expert", number))
        return {player: tuple(map(str, moves)) for player, moves in games.items()}

    def promised_line(self, record: Record, code: DealCode) -> Sequence[str] | None:
        from cardprint.games.solitaire.levels import promised_line

        level = record.level or Level.EXPERT
        pupil = self._pupil(record, self.known_at(level))
        moves = promised_line(pupil, level, pupil.rules.start(record), code.number)
        return [str(move) for move in moves] if moves else None

    def search(self, record: Record, budget: Budget) -> Finding:
        from cardprint.games.solitaire.search import solve

        return solve(*self._start(record), budget)

    def shorten(self, record: Record, moves: Sequence[str]) -> Sequence[str]:
        from cardprint.games.solitaire.search import shorten

        return shorten(*self._start(record), moves)

    def commentary(self, record: Record) -> Commentary[Position, Move]:
        from cardprint.games.solitaire.commentary import SolitaireCommentary

        pupil = self._pupil(record, self.known_at(record.level or Level.EXPERT))
        return SolitaireCommentary(pupil, self.line(record))

    def pupil_win_rate(self, record: Record, known: int, games: int) -> float:
        from cardprint.search.chance import dice

        luck = dice(f"solitaire/pupil/{write_cards(record.deck or ())}")
        return self._pupil(record, known).win_rate(self._start(record)[1], games, luck)

    def illustrations(self, rules: HouseRules, say: Voice) -> Illustrations:
        return rule_sheet.illustrations(self.engine(rules), say)

    def arrangements(self, rules: HouseRules) -> Arrangements:
        return arrangements.arrangements()

    def foreign_deal(self, fields: dict[str, Any]) -> str | None:
        return arrangements.from_solvitaire(fields)

    def picture(self, position: Position, marked: Cards = ()) -> Diagram:
        return diagram.picture(position, marked)

    def layout(self, position: Position, say: Voice) -> Diagram:
        return diagram.layout(position, say)

    def _start(self, record: Record) -> tuple[SolitaireRules, Position]:
        rules = self.engine(record.rules)
        return rules, rules.start(record)

    def _pupil(self, record: Record, known: int) -> "Pupil":
        from cardprint.games.solitaire.player import Pupil

        return Pupil(self.engine(record.rules), TECHNIQUES[:known])
