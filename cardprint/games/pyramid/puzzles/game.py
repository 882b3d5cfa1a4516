"""13 Pyramid's pencil puzzles: which cards should the drawn one take?"""

from collections.abc import Sequence
from types import MappingProxyType

from cardprint.core.errors import CardprintError
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Line
from cardprint.games.pyramid import diagram, sight
from cardprint.games.pyramid.puzzles import openings
from cardprint.games.pyramid.puzzles.failures import Wins, failure, later_turns, told
from cardprint.games.pyramid.puzzles.recipes import EASY, RECIPES, TABLE, Contrast, opening, pose
from cardprint.games.pyramid.rules import Move, Position, PyramidRules
from cardprint.kinds.patience.puzzle import Dilemma, PatiencePuzzle
from cardprint.kinds.technique import Technique
from cardprint.page.text import Phrase, phrase


class PyramidPuzzle(PatiencePuzzle[Position, Move]):
    number = 15
    table = MappingProxyType({name: idea.recipes for name, idea in TABLE.items()})
    card_width = 27
    picture = staticmethod(diagram.all_in_view)

    def opening(self, recipe: int, number: int, rules: HouseRules) -> Record:
        engine = PyramidRules(rules)
        if not openings.has_room(engine):
            raise CardprintError(
                f"Under these house rules, a pyramid of {engine.rows} rows has no puzzles. Check the code."
            )
        deck, moves = opening(engine, recipe, number)
        return Record(game=self.name, rules=rules, deck=deck, moves=moves)

    def recipes_for(self, level: Level, technique: Technique | None, rules: HouseRules) -> Sequence[int]:
        engine, found = PyramidRules(rules), set()
        # The smallest pyramid has an ending of only six cards.
        if not openings.has_room(engine) or (engine.rows == openings.FEWEST_ROWS and level.step > EASY.step):
            return []
        for idea in (idea for name, idea in TABLE.items() if not technique or name == technique.name):
            forks, levels = idea.with_pairs if engine.pairs_only else idea.with_any_sums
            sought = [(level, fork) for fork in forks if level in levels]
            found |= {recipe for recipe in idea.recipes if RECIPES[recipe] in sought}
        return sorted(found)

    def pose(self, rules: HouseRules, position: Position, recipe: int) -> Dilemma[Move] | None:
        return pose(PyramidRules(rules), position, recipe)

    def verdict(self, rules: HouseRules, position: Position, nodes: int) -> Verdict:
        """Even a whole deal has few enough positions to finish, whatever the limit."""
        win = Wins(PyramidRules(rules)).shortest(position)
        return Verdict.UNWINNABLE if win is None else Verdict.WINNABLE

    def choice(self, position: Position, move: Move) -> Phrase:
        return phrase("pencil.choice", drawn=position.drawn, cards=sight.from_pyramid(position, move))

    def reasons(
        self, rules: HouseRules, win: Line[Position, Move], wrong: Sequence[Move], technique: Technique | None
    ) -> Sequence[Phrase]:
        engine = PyramidRules(rules)
        failures = [failure(engine, win.positions[0], move) for move in wrong]
        cases = [Contrast(engine, win, each) for each in failures if each]
        # The techniques compare 13s, so they have nothing to say about a draw.
        idea = TABLE.get(technique.name) if technique else None
        ideas = (idea.sees(case) for case in cases if idea and case.take and case.rival)
        return [
            phrase("pencil.right", idea=next(filter(None, ideas), None), turns=told(later_turns(win))),
            *(each.words if each else phrase("pencil.no_way") for each in failures),
        ]
