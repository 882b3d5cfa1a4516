"""A solution as it is told to a reader: steps, their purposes, notes and hints."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Generic

from cardprint.core.cards import Cards
from cardprint.core.rules import Position
from cardprint.page.text import Phrase

FEWEST_STEPS, MOST_STEPS = 10, 20
OPENING_STEPS = 5


@dataclass(frozen=True)
class Told(Generic[Position]):
    """One numbered step. Neighbours with the same `purpose` are printed under it as a heading."""

    before: Position
    words: Phrase
    purpose: Phrase
    note: Phrase | None = None
    needs_picture: bool = False  # the table has changed past recognition


@dataclass(frozen=True)
class Hint(Generic[Position]):
    words: Phrase
    table: Position
    marked: Cards = ()


@dataclass(frozen=True)
class Narration(Generic[Position]):
    """`ending` covers the trivial moves after the last step. The hints are an idea, the opening and the
    turning point."""

    steps: Sequence[Told[Position]]
    ending: Phrase
    hints: tuple[Hint[Position], Hint[Position], Hint[Position]]


def before_ending(moves: int, is_trivial: Callable[[int], bool], longest: int) -> int:
    """How many moves are told one by one: all but the trivial ones at the end, and at least the first."""
    told = moves
    while told > max(1, moves - longest) and is_trivial(told - 1):
        told -= 1
    return told


def cut(count: int, ends: Callable[[range], object]) -> Iterator[range]:
    """Moves into steps, or steps into groups. `ends` says whether a part may stop where it has got to."""
    start = 0
    for stop in range(1, count + 1):
        if stop == count or ends(range(start, stop)):
            yield range(start, stop)
            start = stop


def stages(steps: Sequence[Told[Position]], most: int = MOST_STEPS) -> Iterator[range]:
    """The steps that share a picture: as even in number as they can be, and ending where a purpose does."""
    ends = set()
    for _, group in groupby(range(len(steps)), lambda index: steps[index].purpose):
        ends.add(max(group) + 1)
    start = 0
    while start < len(steps):
        limit = next((n for n in range(start + 1, len(steps)) if steps[n].needs_picture), len(steps))
        count = -(-(limit - start) // most)
        even = start + (limit - start) / count
        earliest = max(start + min(FEWEST_STEPS, limit - start), limit - (count - 1) * most)
        latest = max(earliest, min(start + most, limit - (count - 1) * FEWEST_STEPS))
        end = min(range(earliest, latest + 1), key=lambda n: (n not in ends, abs(n - even)))
        yield range(start, end)
        start = end
