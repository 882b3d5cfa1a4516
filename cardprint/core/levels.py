"""The five levels, and the model player's win rates that they stand for."""

from collections.abc import Iterable
from enum import StrEnum


class Level(StrEnum):
    GENTLE = "gentle"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @property
    def step(self) -> int:
        """1 for gentle, up to 5 for expert."""
        return list(Level).index(self) + 1

    @property
    def band(self) -> tuple[float, float]:
        """The lowest win rate of this level, and the lowest of the next easier one."""
        return _EDGES[self.step], _EDGES[self.step - 1]

    def nearest(self, levels: Iterable["Level"]) -> "Level":
        """The nearest of these levels, and the easier of two as near."""
        return min(levels, key=lambda level: (abs(level.step - self.step), level.step))


_EDGES = (1.0, 0.80, 0.50, 0.25, 0.08, 0.0)


def level_of(win_rate: float) -> Level:
    return next(level for level in Level if win_rate >= level.band[0])
