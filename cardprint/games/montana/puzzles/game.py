"""Montana's puzzles as the rest of cardprint sees them. There is never a reshuffle in one."""

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType

from cardprint.core.cards import KING
from cardprint.core.chance import Stream
from cardprint.core.options import HouseRules
from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Line
from cardprint.games.montana.commentary import step_words
from cardprint.games.montana.deals import reshuffle_orders
from cardprint.games.montana.diagram import small_board
from cardprint.games.montana.puzzles.failures import jam, last_movers, warning
from cardprint.games.montana.puzzles.openings import Idea, opening, widened
from cardprint.games.montana.puzzles.recipes import IDEAS, LONGEST_JAM, RECIPES, pose, pose_composed
from cardprint.games.montana.rules import MontanaRules, Move, Position, Shift
from cardprint.games.montana.sight import Effect
from cardprint.kinds.patience.puzzle import CHECKING_NODES, PatiencePuzzle
from cardprint.kinds.puzzle import STORED
from cardprint.page.diagram import Diagram
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, phrase
from cardprint.search.budget import Budget

# A win of this many more moves is told to its end, and of a longer one only the first few.
WHOLE_WIN, FIRST_FEW = 15, 5


class MontanaPuzzle(PatiencePuzzle[Position, Move, MontanaRules]):
    number = 7
    recipes = (*range(len(RECIPES)), STORED)
    graded_under = MappingProxyType({"top": (KING, 6, 5, 4)})
    engine = MontanaRules
    pose, pose_composed = staticmethod(pose), staticmethod(pose_composed)

    def opening(self, recipe: int, number: int, rules: HouseRules, stored: str | None) -> Record:
        top = int(rules["top"])
        if stored:
            deck, moves = widened(stored, Stream("montana/ending", number), top), None
        else:
            deck, moves = opening(RECIPES[recipe], recipe, number, top)
        orders = reshuffle_orders(number, int(rules["reshuffles"]), top)
        return Record(game=self.name, rules=rules, deck=deck, reshuffles=orders, moves=moves)

    def verdict(self, rules: MontanaRules, position: Position) -> Verdict:
        first_deal = replace(position, orders=())
        if last_movers(rules, first_deal) is not None:
            return Verdict.UNWINNABLE
        from cardprint.games.montana.search import prove

        return prove(rules, first_deal, Budget(nodes=CHECKING_NODES)).verdict

    def picture(self, position: Position, say: Voice) -> Diagram:
        return small_board(position)

    def choice(self, position: Position, move: Move) -> Phrase:
        return step_words(move) if isinstance(move, Shift) else phrase("pencil.reshuffle")

    def reasons(
        self, rules: MontanaRules, win: Line[Position, Move], wrong: Sequence[Move], technique: str | None
    ) -> Sequence[Phrase]:
        idea = _idea_in(rules, win, technique)
        ahead = win.moves[1:] if len(win.moves[1:]) <= WHOLE_WIN else win.moves[1:][:FIRST_FEW]
        right = phrase(
            "pencil.right",
            idea=idea and idea.words,
            moves=[_briefly(move) for move in ahead],
            more=len(win.moves) - 1 - len(ahead),
        )
        return [right, *(_failure(rules, win, move, technique) for move in wrong)]


def _briefly(move: Move) -> object:
    """Any card but a 2 has only one place to go."""
    if not isinstance(move, Shift):
        return phrase("pencil.reshuffle")
    return move.card if move.row is None else phrase("pencil.two", card=move.card, row=move.row + 1)


def _idea_in(rules: MontanaRules, win: Line[Position, Move], technique: str | None) -> Idea | None:
    """The technique's idea, if the line begins by carrying it out."""
    if not technique or technique not in IDEAS or not isinstance(first := win.moves[0], Shift):
        return None
    ideas = IDEAS[technique](Effect(rules, win.positions[0], first))
    return next((idea for idea in ideas if win.moves[: len(idea.moves)] == idea.moves), None)


def _failure(rules: MontanaRules, win: Line[Position, Move], move: Move, technique: str | None) -> Phrase:
    if not isinstance(move, Shift):
        return phrase("pencil.fails", slip=None, jam=None)
    choice = Effect(rules, win.positions[0], move)
    found = jam(choice, LONGEST_JAM)
    return phrase("pencil.fails", slip=warning(choice, win.moves, technique), jam=found and found.words)
