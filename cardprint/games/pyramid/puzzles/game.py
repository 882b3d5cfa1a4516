"""13 Pyramid's pencil puzzles: which cards should the drawn one take?"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from statistics import mean
from types import MappingProxyType

from cardprint.core.errors import CardprintError
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Line
from cardprint.games.pyramid import diagram, sight
from cardprint.games.pyramid.puzzles import openings
from cardprint.games.pyramid.puzzles.failures import Wins, failure, later_turns, told
from cardprint.games.pyramid.puzzles.openings import Fork
from cardprint.games.pyramid.puzzles.recipes import CURRENT, IDEAS, RECIPES, TABLE, Contrast, opening, pose
from cardprint.games.pyramid.rules import TARGET, Move, Position, PyramidRules
from cardprint.kinds.patience.puzzle import Dilemma, PatiencePuzzle
from cardprint.kinds.technique import Technique
from cardprint.page.text import Phrase, phrase

LOW = Level.GENTLE, Level.EASY
# The forks and levels at which each technique's puzzles turn up often enough to be sought.
WITH_ANY_SUMS: Mapping[str, tuple[Sequence[Fork], Sequence[Level]]] = {
    "high-cards-first": ((Fork.TWINS, Fork.HIGH_SUM), LOW),
    "count-the-partners": ((Fork.SUM, Fork.HIGH_SUM, Fork.PARTNER), LOW),
    "look-ahead": ((Fork.SUM, Fork.PARTNER, Fork.MODEST), tuple(Level)),
    "uncover-the-most": ((Fork.TWINS, Fork.SUM), tuple(Level)),
    "know-what-to-wait-for": ((Fork.TWINS, Fork.SUM, Fork.MODEST), tuple(Level)),
}
WITH_PAIRS: Mapping[str, tuple[Sequence[Fork], Sequence[Level]]] = {
    "count-the-partners": ((Fork.TWINS, Fork.PARTNER), LOW),
    "look-ahead": ((Fork.TWINS,), (Level.MEDIUM,)),
    "uncover-the-most": ((Fork.TWINS,), (*LOW, Level.MEDIUM)),
}
CANDIDATES, FEW_CANDIDATES, SELDOM = 4, 2, 0.5


class PyramidPuzzle(PatiencePuzzle[Position, Move]):
    number = 15
    table = MappingProxyType(TABLE)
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
        engine = PyramidRules(rules)
        # The smallest pyramid has an ending of only six cards.
        if not openings.has_room(engine) or (engine.rows == openings.FEWEST_ROWS and level not in LOW):
            return []
        sources = WITH_PAIRS if engine.pairs_only else WITH_ANY_SUMS
        sought = {
            fork
            for name, (forks, levels) in sources.items()
            for fork in forks
            if level in levels and (not technique or name == technique.name)
        }
        fewest = 2 if engine.pairs_only or level in LOW else 3
        return [
            recipe
            for recipe, (its_level, fork, size) in enumerate(RECIPES)
            if recipe in CURRENT and its_level is level and fork in sought and size.ways == fewest
        ]

    def select_for(
        self, level: Level, technique: Technique | None, rules: HouseRules, numbers: Iterable[int], turn: int
    ) -> Record:
        """Of a few puzzles, the first that habits tend to get wrong, or else the nearest to that. At the low
        levels only the obvious move counts, and it should be right every other time."""
        remaining, found = iter(numbers), {}
        # One technique's larger puzzles take too long to find for there to be much choice among them.
        for _ in range(FEW_CANDIDATES if technique and level not in LOW else CANDIDATES):
            record = super().select_for(level, technique, rules, remaining, turn)
            chances = self._chances(record)
            found[abs(chances[0] - turn % 2) if level in LOW else mean(chances)] = record
            if min(found) < SELDOM:
                break
        return found[min(found)]

    def _chances(self, record: Record) -> list[float]:
        """Each habit's chance of finding the answer, if it guesses among the choices that it likes best."""
        engine, position = PyramidRules(record.rules), self.line(record).positions[record.at or 0]
        appeals = {text: _appeals(engine, position, engine.read_move(text)) for text in record.choices or ()}
        habits = zip(appeals[record.answer or ""], zip(*appeals.values(), strict=True), strict=True)
        return [(ours == max(every)) / every.count(ours) for ours, every in habits]

    def motif(self, record: Record) -> Hashable:
        """The sums on offer, whatever their suits."""
        takes = map(PyramidRules(record.rules).read_move, record.choices or ())
        return frozenset(tuple(card.rank for card in take.highest_first) for take in takes)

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
        idea = IDEAS.get(technique.name) if technique else None
        ideas = (idea(case) for case in cases if idea and case.take and case.rival)
        return [
            phrase("pencil.right", idea=next(filter(None, ideas), None), turns=told(later_turns(win))),
            *(each.words if each else phrase("pencil.no_way") for each in failures),
        ]


def _appeals(rules: PyramidRules, position: Position, move: Move) -> tuple[int, ...]:
    """How much each habit likes a take. The obvious move takes and uncovers the most cards. The other habits
    look for the next 13, suit the deck, take few cards, spend no partner, and leave no card without one."""
    after, cards = rules.apply(position, move), sight.from_pyramid(position, move)
    waiting = (card for card in sight.needy(after) if not sight.free_partners(rules, after, card))
    return (
        len(cards) + len(sight.opened(position, after)),
        len(sight.takes(rules, after)),
        sight.useful_draws(rules, after),
        -len(cards),
        -sum(bool(sight.partners(position, card)) for card in cards),
        -sum(TARGET - card.rank not in sight.unseen(after) for card in waiting),
    )
