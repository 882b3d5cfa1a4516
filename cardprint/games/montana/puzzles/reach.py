"""Which recipes give which levels."""

from cardprint.core.levels import Level
from cardprint.games.montana.puzzles.posing import technique_of
from cardprint.kinds.technique import Technique

# Each recipe, with the lowest `top` at which it often gives this level, and not always the same few puzzles.
# Neighbours differ in technique, to vary a set.
YIELDS = {
    Level.GENTLE: {0: 6, 3: 5, 1: 4, 4: 4},
    Level.EASY: {6: 6, 2: 5, 7: 5, 5: 4},
    Level.MEDIUM: {9: 6, 15: 5, 8: 5, 10: 6, 16: 4, 11: 6},
    Level.HARD: {13: 5, 17: 5, 18: 6, 12: 5, 19: 5, 14: 4},
    Level.EXPERT: {20: 5, 21: 6},
}


def recipes_for(level: Level, technique: Technique | None, top: int) -> list[int]:
    return [
        recipe
        for recipe, lowest in YIELDS[level].items()
        if top >= lowest and technique in (None, technique_of(recipe))
    ]
