"""13 Pyramid's pencil puzzles: which cards should the drawn one take?"""

from collections.abc import Sequence

from cardprint.core.errors import CardprintError
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Line, replay
from cardprint.games.pyramid import diagram, sight
from cardprint.games.pyramid.choices import from_pyramid
from cardprint.games.pyramid.puzzles import levels, openings
from cardprint.games.pyramid.puzzles.failure import failure, later_turns, told
from cardprint.games.pyramid.puzzles.ideas import IDEAS, Contrast
from cardprint.games.pyramid.puzzles.search import Wins
from cardprint.games.pyramid.rules import Move, Position, PyramidRules, Take
from cardprint.kinds.patience.puzzle import CHOICES, Dilemma, PatiencePuzzle
from cardprint.kinds.technique import Technique
from cardprint.page.diagram import Diagram
from cardprint.page.text import Phrase, phrase
from cardprint.page.voice import Voice


class PyramidPuzzle(PatiencePuzzle[Position, Move]):
    number = 15
    table = dict.fromkeys(IDEAS, openings.RECIPES)
    card_width = 27

    def opening(self, recipe: int, number: int, rules: HouseRules) -> Record:
        engine = PyramidRules(rules)
        if not openings.has_room(engine.rows, pairs_only=engine.pairs_only):
            raise CardprintError(
                f"Under these house rules, a pyramid of {engine.rows} rows has no puzzles. Check the code."
            )
        deck, moves = openings.opening(recipe, number, engine.rows, pairs_only=engine.pairs_only)
        return Record(game=self.name, rules=rules, deck=deck, moves=moves)

    def recipes_for(self, level: Level, technique: Technique | None, rules: HouseRules) -> Sequence[int]:
        engine, wanted = PyramidRules(rules), [technique] if technique else self.techniques
        return sorted({recipe for each in wanted for recipe in levels.recipes(level, each.name, engine)})

    def pose(self, rules: HouseRules, position: Position, recipe: int) -> Dilemma[Move] | None:
        """The wrong choices are the other ways to use the drawn card that one technique sees through."""
        engine = PyramidRules(rules)
        takes, search = sight.takes(engine, position), Wins(engine)
        wins = [moves for take in takes if (moves := search.starting(position, take))]
        if len(wins) != 1:
            return None
        win = replay(engine, position, map(str, wins[0]))
        failures = (failure(engine, position, take) for take in takes if take != win.moves[0])
        cases = [Contrast(engine, win, each) for each in failures if each][: CHOICES[-1] - 1]
        level, problems = levels.level_of(recipe), []
        for name, idea in IDEAS.items():
            refuted = [case.failure for case in cases if idea(case)]
            if levels.suits(level, name, refuted):
                wrong = [each.line.moves[0] for each in refuted]
                problems.append(Dilemma(win.moves, wrong, name, level))
        return max(problems, key=lambda problem: len(problem.wrong), default=None)

    def verdict(self, rules: HouseRules, position: Position, nodes: int) -> Verdict:
        """Even a whole deal has few enough positions to finish, whatever the limit."""
        win = Wins(PyramidRules(rules)).shortest(position)
        return Verdict.UNWINNABLE if win is None else Verdict.WINNABLE

    def picture(self, position: Position, say: Voice) -> Diagram:
        return diagram.all_in_view(position, say("techniques.drawn_label"), say("pencil.deck_label"))

    def choice(self, position: Position, move: Move) -> Phrase:
        cards = from_pyramid(position, move) if isinstance(move, Take) else ()
        return phrase("pencil.choice", drawn=position.drawn, cards=cards)

    def reasons(
        self, rules: HouseRules, win: Line[Position, Move], wrong: Sequence[Move], technique: Technique | None
    ) -> Sequence[Phrase]:
        engine = PyramidRules(rules)
        failures = [failure(engine, win.positions[0], move) for move in wrong]
        cases = [Contrast(engine, win, each) for each in failures if each]
        # The techniques compare 13s, so they have nothing to say about a draw.
        ideas = (IDEAS[technique.name](case) for case in cases if technique and case.take and case.rival)
        return [
            phrase("pencil.right", idea=next(filter(None, ideas), None), turns=told(later_turns(win))),
            *(each.words if each else phrase("pencil.no_way") for each in failures),
        ]
