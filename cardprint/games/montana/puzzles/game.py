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
from cardprint.games.montana.puzzles.failures import jam, last_movers, warning
from cardprint.games.montana.puzzles.openings import Idea, opening
from cardprint.games.montana.puzzles.recipes import TABLE, YIELDS, pose
from cardprint.games.montana.rules import MontanaRules, Move, Position, Shift
from cardprint.games.montana.sight import Effect
from cardprint.kinds.patience.puzzle import Dilemma, PatiencePuzzle
from cardprint.kinds.technique import Technique
from cardprint.page.diagram import Diagram
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, phrase
from cardprint.search.budget import Budget

# A win of this many more moves is told to its end, and of a longer one only the first few.
WHOLE_WIN, FIRST_FEW = 12, 5


class MontanaPuzzle(PatiencePuzzle[Position, Move]):
    number = 7
    table = TABLE

    def opening(self, recipe: int, number: int, rules: HouseRules) -> Record:
        top, (technique,) = int(rules["top"]), self.posed_by(recipe)
        deck, moves = opening(TABLE[technique][recipe], recipe, number, top)
        orders = reshuffle_orders(number, int(rules["reshuffles"]), top)
        return Record(game=self.name, rules=rules, deck=deck, reshuffles=orders, moves=moves)

    def recipes_for(self, level: Level, technique: Technique | None, rules: HouseRules) -> Sequence[int]:
        own = TABLE.get(technique.name, ()) if technique else self.recipes
        return [recipe for recipe, top in YIELDS[level].items() if recipe in own and int(rules["top"]) >= top]

    def pose(self, rules: HouseRules, position: Position, recipe: int) -> Dilemma[Move] | None:
        return pose(MontanaRules(rules), replace(position, orders=()), self.posed_by(recipe)[0], recipe)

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
    if not isinstance(first := win.moves[0], Shift):
        return None
    choice = Effect(rules, win.positions[0], first)
    ideas = (idea for recipe in TABLE.get(technique, {}).values() for idea in recipe.motif.ideas(choice))
    return next((idea for idea in ideas if win.moves[: len(idea.moves)] == idea.moves), None)


def _failure(rules: MontanaRules, win: Line[Position, Move], move: Move, technique: str) -> Phrase:
    if not isinstance(move, Shift):
        return phrase("pencil.fails", slip=None, jam=None)
    choice = Effect(rules, win.positions[0], move)
    found = jam(choice)
    return phrase("pencil.fails", slip=warning(choice, win.moves, technique), jam=found and found.words)
