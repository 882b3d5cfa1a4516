"""Solitaire's pencil puzzles as the rest of cardprint sees them."""

from collections.abc import Sequence

from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Line
from cardprint.games.solitaire.puzzles import diagram, posing, reasons
from cardprint.games.solitaire.puzzles.looking import dead_end
from cardprint.games.solitaire.puzzles.motifs import RECIPES, STRAYS
from cardprint.games.solitaire.puzzles.openings import opening
from cardprint.games.solitaire.rules import Move, Position, SolitaireRules
from cardprint.games.solitaire.techniques import TECHNIQUES
from cardprint.kinds.patience.puzzle import Dilemma, PatiencePuzzle
from cardprint.kinds.technique import Technique
from cardprint.page.diagram import Diagram
from cardprint.page.text import Phrase
from cardprint.page.voice import Voice
from cardprint.search.budget import Budget

# The recipes of which a fair share of endgames are puzzles of each level.
RECIPES_AT = {
    Level.GENTLE: (0, 3, 6),
    Level.EASY: (1, 3, 6, 9, 15, 0, 4),
    Level.MEDIUM: (1, 3, 6, 9, 12, 16, 4),
    Level.HARD: (2, 4, 7, 10, 13, 17, 19, 3),
    Level.EXPERT: (5, 11, 14, 19, 18),
}
# Turned singly, the stock takes more moves, and these come out too long.
ONLY_IN_THREES = {(Level.EASY, 9), (Level.HARD, 10), (Level.EXPERT, 11)}


def technique_of(recipe: int) -> Technique:
    return TECHNIQUES[recipe // len(STRAYS)]


TABLE = {each.name: [recipe for recipe in RECIPES if technique_of(recipe) is each] for each in TECHNIQUES}


class SolitairePuzzle(PatiencePuzzle[Position, Move]):
    number = 19
    table = TABLE
    card_width = 28
    most_tries = 1000

    def opening(self, recipe: int, number: int, rules: HouseRules) -> Record:
        deck, moves = opening(recipe, number, int(rules["draw"]))
        return Record(game=self.name, rules=rules, deck=deck, moves=tuple(map(str, moves)))

    def recipes_for(self, level: Level, technique: Technique | None, rules: HouseRules) -> Sequence[int]:
        # With cards coming down again, a mistake is seldom final, and never plainly so.
        if rules["take-back"]:
            return ()
        return [
            recipe
            for recipe in RECIPES_AT[level]
            if technique in (None, technique_of(recipe))
            and technique_of(recipe).applies(rules)
            and (rules["draw"] == 3 or (level, recipe) not in ONLY_IN_THREES)
        ]

    def pose(self, rules: HouseRules, position: Position, recipe: int) -> Dilemma[Move] | None:
        return posing.pose(SolitaireRules(rules), position, technique_of(recipe))

    def verdict(self, rules: HouseRules, position: Position, nodes: int) -> Verdict:
        if dead_end(SolitaireRules(rules), position):
            return Verdict.UNWINNABLE
        from cardprint.games.solitaire.search import solve

        return solve(SolitaireRules(rules), position, Budget(nodes=nodes)).verdict

    def picture(self, position: Position, say: Voice) -> Diagram:
        return diagram.picture(position, say)

    def choice(self, position: Position, move: Move) -> Phrase:
        return reasons.move_words(position, move)

    def reasons(
        self, rules: HouseRules, win: Line[Position, Move], wrong: Sequence[Move], technique: Technique | None
    ) -> Sequence[Phrase]:
        engine = SolitaireRules(rules)
        return [
            reasons.why(engine, win, wrong, technique),
            *(reasons.why_not(engine, win, move) for move in wrong),
        ]
