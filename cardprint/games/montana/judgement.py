"""What the pupil counts in a position. Each technique that it learns adds some points."""

from collections.abc import Iterable
from typing import NamedTuple


class Judgement(NamedTuple):
    in_order: int = 0  # for each card
    live_space: int = 0
    stuck: int = 0
    at_home: int = 0
    in_new_row: int = 0  # for each card that is at home once a 2 starts its row
    king_column: int = 0  # for each column that a King stands from the left
    behind_king: int = 0  # for a space there, short of the row's end
    behind_space: int = 0  # for a space that wakes when the one before it is filled
    open_home: int = 0  # for a space that its own card can fill at once
    looks_ahead: int = 0  # three moves, and not one


def together(lessons: Iterable[Judgement]) -> Judgement:
    return Judgement(*map(sum, zip(Judgement(), *lessons, strict=True)))
