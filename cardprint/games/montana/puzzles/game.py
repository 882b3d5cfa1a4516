"""Montana's puzzles as the rest of cardprint sees them. There is never a reshuffle in one."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from types import MappingProxyType

from cardprint.core.codes import read_code
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Line
from cardprint.games.montana.commentary import step_words
from cardprint.games.montana.deals import reshuffle_orders
from cardprint.games.montana.diagram import small_board
from cardprint.games.montana.puzzles import endings
from cardprint.games.montana.puzzles.endings import IDEAS, LONGEST_JAM, RECIPES
from cardprint.games.montana.puzzles.failures import jam, last_movers, warning
from cardprint.games.montana.puzzles.openings import Idea, opening
from cardprint.games.montana.puzzles.recipes import TABLE, pose
from cardprint.games.montana.rules import MontanaRules, Move, Position, Shift
from cardprint.games.montana.sight import Effect
from cardprint.kinds.patience.puzzle import LETTERINGS, Dilemma, PatiencePuzzle
from cardprint.kinds.technique import Technique
from cardprint.page.diagram import Diagram
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, phrase
from cardprint.search.budget import Budget

# A win of this many more moves is told to its end, and of a longer one only the first few.
WHOLE_WIN, FIRST_FEW = 15, 5
# By turn, the hardest level at which the obvious move is right. So any five turns in a row have both kinds.
OBVIOUS_UP_TO = (Level.EXPERT, None, Level.EASY, None, Level.EASY)


def is_obvious(level: Level, turn: int) -> bool:
    hardest = OBVIOUS_UP_TO[turn % len(OBVIOUS_UP_TO)]
    return hardest is not None and level.step <= hardest.step


class MontanaPuzzle(PatiencePuzzle[Position, Move]):
    number = 7
    table = MappingProxyType(
        {
            name: [*TABLE.get(name, ()), *(recipe for recipe in RECIPES if RECIPES[recipe][0] == name)]
            for name in (*TABLE, *IDEAS)
        }
    )

    def opening(self, recipe: int, number: int, rules: HouseRules) -> Record:
        top = int(rules["top"])
        if recipe in RECIPES:
            ending, stream = endings.drawn(recipe, number, top)
            deck, moves = ending.deck(stream, top), None
        else:
            deck, moves = opening(TABLE[self.posed_by(recipe)[0]][recipe], recipe, number, top)
        orders = reshuffle_orders(number, int(rules["reshuffles"]), top)
        return Record(game=self.name, rules=rules, deck=deck, reshuffles=orders, moves=moves)

    def recipes_for(self, level: Level, technique: Technique | None, rules: HouseRules) -> Sequence[int]:
        return [
            recipe
            for recipe, (name, its_level) in RECIPES.items()
            if its_level is level and (not technique or technique.name == name)
            if endings.endings(recipe, int(rules["top"]))
        ]

    def select_for(
        self, level: Level, technique: Technique | None, rules: HouseRules, numbers: Iterable[int], turn: int
    ) -> Record:
        fitting = (number for number in numbers if number // LETTERINGS % 2 == is_obvious(level, turn))
        return super().select_for(level, technique, rules, fitting, turn)

    def motif(self, record: Record) -> Hashable:
        code = read_code(record.code or "")
        return endings.drawn(code.recipe, code.number // LETTERINGS, int(record.rules["top"]))[0]

    def pose(self, rules: HouseRules, position: Position, recipe: int) -> Dilemma[Move] | None:
        engine, first_deal = MontanaRules(rules), replace(position, orders=())
        if recipe in RECIPES:
            return endings.pose(engine, first_deal, recipe)
        return pose(engine, first_deal, self.posed_by(recipe)[0], recipe)

    def verdict(self, rules: HouseRules, position: Position, nodes: int) -> Verdict:
        engine, first_deal = MontanaRules(rules), replace(position, orders=())
        if last_movers(engine, first_deal) is not None:
            return Verdict.UNWINNABLE
        from cardprint.games.montana.search import prove

        return prove(engine, first_deal, Budget(nodes=nodes)).verdict

    def picture(self, position: Position, say: Voice) -> Diagram:
        return small_board(position)

    def choice(self, position: Position, move: Move) -> Phrase:
        return step_words(move) if isinstance(move, Shift) else phrase("pencil.reshuffle")

    def reasons(
        self, rules: HouseRules, win: Line[Position, Move], wrong: Sequence[Move], technique: Technique | None
    ) -> Sequence[Phrase]:
        engine, name = MontanaRules(rules), technique.name if technique else ""
        idea = _idea_in(engine, win, name)
        ahead = win.moves[1:] if len(win.moves[1:]) <= WHOLE_WIN else win.moves[1:][:FIRST_FEW]
        right = phrase(
            "pencil.right",
            idea=idea and idea.words,
            moves=[_briefly(move) for move in ahead],
            more=len(win.moves) - 1 - len(ahead),
        )
        return [right, *(_failure(engine, win, move, name) for move in wrong)]


def _briefly(move: Move) -> object:
    """Any card but a 2 has only one place to go."""
    if not isinstance(move, Shift):
        return phrase("pencil.reshuffle")
    return move.card if move.row is None else phrase("pencil.two", card=move.card, row=move.row + 1)


def _idea_in(rules: MontanaRules, win: Line[Position, Move], technique: str) -> Idea | None:
    """The technique's idea, if the line begins by carrying it out."""
    if technique not in IDEAS or not isinstance(first := win.moves[0], Shift):
        return None
    ideas = IDEAS[technique](Effect(rules, win.positions[0], first))
    return next((idea for idea in ideas if win.moves[: len(idea.moves)] == idea.moves), None)


def _failure(rules: MontanaRules, win: Line[Position, Move], move: Move, technique: str) -> Phrase:
    if not isinstance(move, Shift):
        return phrase("pencil.fails", slip=None, jam=None)
    choice = Effect(rules, win.positions[0], move)
    found = jam(choice, LONGEST_JAM)
    return phrase("pencil.fails", slip=warning(choice, win.moves, technique), jam=found and found.words)
