"""Montana's puzzles as the rest of cardprint sees them. There is never a reshuffle in one."""

from collections.abc import Sequence
from dataclasses import replace

from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Line
from cardprint.games.montana.commentary import step_words
from cardprint.games.montana.deals import reshuffle_orders
from cardprint.games.montana.diagram import small_board
from cardprint.games.montana.puzzles import openings, posing
from cardprint.games.montana.puzzles.endings import last_movers
from cardprint.games.montana.puzzles.failures import MOST_POSITIONS, jam, slip
from cardprint.games.montana.puzzles.ideas import Trial, idea_in
from cardprint.games.montana.puzzles.reach import recipes_for
from cardprint.games.montana.rules import MontanaRules, Move, Position, Shift
from cardprint.kinds.patience.puzzle import Dilemma, PatiencePuzzle
from cardprint.kinds.technique import Technique
from cardprint.page.diagram import Diagram
from cardprint.page.text import Phrase, phrase
from cardprint.page.voice import Voice
from cardprint.search.budget import Budget

# A win of this many more moves is told to its end, and of a longer one only the first few.
WHOLE_WIN, FIRST_FEW = 12, 5


class MontanaPuzzle(PatiencePuzzle[Position, Move]):
    number = 7
    table = posing.TABLE

    def opening(self, recipe: int, number: int, rules: HouseRules) -> Record:
        top = int(rules["top"])
        deck, moves = openings.opening(recipe, number, top)
        orders = reshuffle_orders(number, int(rules["reshuffles"]), top)
        return Record(game=self.name, rules=rules, deck=deck, reshuffles=orders, moves=moves)

    def recipes_for(self, level: Level, technique: Technique | None, rules: HouseRules) -> Sequence[int]:
        return recipes_for(level, technique, int(rules["top"]))

    def pose(self, rules: HouseRules, position: Position, recipe: int) -> Dilemma[Move] | None:
        return posing.pose(MontanaRules(rules), replace(position, orders=()), recipe)

    def verdict(self, rules: HouseRules, position: Position, nodes: int) -> Verdict:
        engine, first_deal = MontanaRules(rules), replace(position, orders=())
        if last_movers(engine, first_deal, MOST_POSITIONS) is not None:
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
        engine = MontanaRules(rules)
        idea = idea_in(engine, win, technique.name) if technique else None
        ahead = win.moves[1:] if len(win.moves[1:]) <= WHOLE_WIN else win.moves[1:][:FIRST_FEW]
        right = phrase(
            "pencil.right",
            idea=idea and idea.words,
            moves=[_briefly(move) for move in ahead],
            more=len(win.moves) - 1 - len(ahead),
        )
        return [right, *(_failure(engine, win, move, technique) for move in wrong)]


def _briefly(move: Move) -> object:
    """Any card but a 2 has only one place to go."""
    if not isinstance(move, Shift):
        return phrase("pencil.reshuffle")
    return move.card if move.row is None else phrase("pencil.two", card=move.card, row=move.row + 1)


def _failure(
    rules: MontanaRules, win: Line[Position, Move], move: Move, technique: Technique | None
) -> Phrase:
    if not isinstance(move, Shift):
        return phrase("pencil.fails", slip=None, jam=None)
    trial = Trial.of(rules, win.positions[0], move)
    found = jam(trial)
    return phrase("pencil.fails", slip=slip(trial, win.moves, technique), jam=found and found.words)
