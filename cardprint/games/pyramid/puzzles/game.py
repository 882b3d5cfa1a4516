"""13 Pyramid's pencil puzzles: which cards should the drawn one take?"""

from collections.abc import Iterator, Sequence
from itertools import repeat
from types import MappingProxyType

from cardprint.core.chance import Stream
from cardprint.core.errors import CardprintError
from cardprint.core.options import HouseRules
from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Line
from cardprint.games.pyramid import diagram, sight
from cardprint.games.pyramid.puzzles.failures import Wins, failure, later_turns, told
from cardprint.games.pyramid.puzzles.openings import Ranks, composed, has_room, lead_up, read_ranks
from cardprint.games.pyramid.puzzles.recipes import IDEAS, RECIPES, SIZES, Contrast, pose, pose_composed
from cardprint.games.pyramid.rules import Move, Position, PyramidRules
from cardprint.kinds.patience.puzzle import PatiencePuzzle
from cardprint.kinds.puzzle import STORED
from cardprint.page.text import Phrase, phrase


class PyramidPuzzle(PatiencePuzzle[Position, Move, PyramidRules]):
    number = 15
    recipes = (*range(len(RECIPES)), STORED)
    graded_under = MappingProxyType(
        {
            "rows": (6, 4, 3),
            "sums": ("any", "pairs"),
            "covered-pair": (True, False),
            "free-draw": (False, True),
        }
    )
    card_width = 27
    engine = PyramidRules
    picture = staticmethod(diagram.all_in_view)
    pose, pose_composed = staticmethod(pose), staticmethod(pose_composed)

    def opening(self, recipe: int, number: int, rules: HouseRules, stored: str | None) -> Record:
        engine, stream = PyramidRules(rules), Stream(f"pyramid/puzzle/{recipe}", number)
        if not has_room(engine):
            raise CardprintError(
                f"Under these house rules, a pyramid of {engine.rows} rows has no puzzles. Check the code."
            )
        if stored:
            endings: Iterator[Ranks] = repeat(read_ranks(stored))
        else:
            level, fork = RECIPES[recipe]
            endings = composed(stream, SIZES[level], fork, engine.rows - 1, pairs_only=engine.pairs_only)
        deck, moves = next(found for each in endings if (found := lead_up(stream, each, engine.rows)))
        return Record(game=self.name, rules=rules, deck=deck, moves=moves)

    def verdict(self, rules: PyramidRules, position: Position) -> Verdict:
        """Even a whole deal has few enough positions to try them all."""
        win = Wins(rules).shortest(position)
        return Verdict.UNWINNABLE if win is None else Verdict.WINNABLE

    def choice(self, position: Position, move: Move) -> Phrase:
        return phrase("pencil.choice", drawn=position.drawn, cards=sight.from_pyramid(position, move))

    def reasons(
        self, rules: PyramidRules, win: Line[Position, Move], wrong: Sequence[Move], technique: str | None
    ) -> Sequence[Phrase]:
        failures = [failure(rules, win.positions[0], move) for move in wrong]
        cases = [Contrast(rules, win, each) for each in failures if each]
        # The techniques compare 13s, so they have nothing to say about a draw.
        idea = IDEAS.get(technique or "")
        ideas = (idea(case) for case in cases if idea and case.take and case.rival)
        return [
            phrase("pencil.right", idea=next(filter(None, ideas), None), turns=told(later_turns(win))),
            *(each.words if each else phrase("pencil.no_way") for each in failures),
        ]
