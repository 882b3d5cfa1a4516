"""Which recipes give which levels."""

from cardprint.core.levels import Level
from cardprint.games.montana.puzzles.openings import RECIPES
from cardprint.games.montana.puzzles.posing import TECHNIQUE_OF
from cardprint.kinds.technique import Technique

# Each recipe, with the lowest `top` at which it often gives this level. Neighbours differ, to vary a set.
YIELDS = {
    Level.GENTLE: {0: 4, 3: 4, 1: 4, 4: 4},
    Level.EASY: {6: 5, 2: 4, 7: 5, 5: 4},
    Level.MEDIUM: {9: 5, 15: 4, 8: 5, 11: 5, 16: 4},
    Level.HARD: {13: 4, 17: 4, 18: 5},
    Level.EXPERT: {20: 5},
}


def recipes_for(level: Level, technique: Technique | None, top: int) -> list[int]:
    return [
        recipe
        for recipe, lowest in YIELDS[level].items()
        if top >= lowest and technique in (None, TECHNIQUE_OF[RECIPES[recipe].shape])
    ]
