"""What each level asks of a solver, and the recipes that give it."""

from collections.abc import Iterable
from typing import NamedTuple

from cardprint.core.levels import Level
from cardprint.games.pyramid.puzzles.endings import Fork
from cardprint.games.pyramid.puzzles.failure import Failure
from cardprint.games.pyramid.puzzles.openings import FEWEST_ROWS, has_room, recipe_of
from cardprint.games.pyramid.rules import PyramidRules
from cardprint.games.pyramid.techniques import (
    CountDraws,
    CountPartners,
    HighCardsFirst,
    LookAhead,
    UncoverMost,
)

GENTLE, EASY, MEDIUM, HARD, EXPERT = Level
# The turns that it takes to see through all the wrong choices, counting those choices themselves.
EFFORTS = {
    GENTLE: range(1, 4),
    EASY: range(1, 5),
    MEDIUM: range(3, 6),
    HARD: range(4, 8),
    EXPERT: range(7, 20),
}


class Source(NamedTuple):
    """Where a technique's puzzles turn up often enough."""

    forks: tuple[Fork, ...]
    levels: tuple[Level, ...]


WITH_ANY_SUMS = {
    UncoverMost.name: Source((Fork.SUM, Fork.PARTNER), tuple(Level)),
    CountDraws.name: Source((Fork.SUM, Fork.HIGH_SUM), tuple(Level)),
    HighCardsFirst.name: Source((Fork.HIGH_SUM,), (GENTLE, EASY)),
    CountPartners.name: Source((Fork.SUM, Fork.PARTNER), (GENTLE, EASY)),
    LookAhead.name: Source((Fork.SUM, Fork.PARTNER), (MEDIUM, HARD, EXPERT)),
}
WITH_PAIRS = {
    UncoverMost.name: Source((Fork.TWINS,), (GENTLE, EASY, MEDIUM)),
    CountPartners.name: Source((Fork.TWINS, Fork.PARTNER), (GENTLE, EASY)),
    LookAhead.name: Source((Fork.TWINS, Fork.PARTNER), (MEDIUM,)),
}


def recipes(level: Level, technique: str, rules: PyramidRules) -> list[int]:
    source = (WITH_PAIRS if rules.pairs_only else WITH_ANY_SUMS).get(technique)
    if not source or level not in source.levels or not has_room(rules.rows, pairs_only=rules.pairs_only):
        return []
    # The smallest pyramid has an ending of only six cards.
    if rules.rows == FEWEST_ROWS and level not in (GENTLE, EASY):
        return []
    return [recipe_of(level.step - 1, fork) for fork in source.forks]


def level_of(recipe: int) -> Level:
    return list(Level)[recipe // len(Fork)]


def suits(level: Level, technique: str, failures: Iterable[Failure]) -> bool:
    """Whether these wrong choices take as much thought as the level asks. Beginners needn't look ahead."""
    if technique == LookAhead.name and level in (GENTLE, EASY):
        return False
    return sum(1 + len(each.turns) for each in failures) in EFFORTS[level]
