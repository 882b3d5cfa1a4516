"""Putting the independent moves of a line in the order that a person would play them.

Of the cards that can be brought home, the one that needs fewest moves comes next, so each move stands
just before the one that it is made for.
"""

from collections.abc import Iterator
from itertools import groupby

from cardprint.core.rules import Line
from cardprint.games.montana.homes import Effect, effects
from cardprint.games.montana.rules import Move, Position


def natural_order(line: Line[Position, Move]) -> list[str]:
    """The same moves, reordered within each deal."""
    ordered: list[str] = []
    for is_shift, group in groupby(zip(line.moves, effects(line), strict=True), lambda pair: bool(pair[1])):
        moves, shifts = zip(*group, strict=True)
        ordered += (
            str(moves[number])
            for number in (_order(shifts, line.end.width) if is_shift else range(len(moves)))
        )
    return ordered


def _order(shifts: tuple[Effect, ...], width: int) -> Iterator[int]:
    needs: dict[int, set[int]] = {}
    for number, shift in enumerate(shifts):
        direct = [earlier for earlier in range(number) if not _commute(shift, shifts[earlier], width)]
        needs[number] = {number}.union(*(needs[earlier] for earlier in direct))
    last = None
    while needs:
        goal = min(
            needs,
            key=lambda n: (not shifts[n].goes_home, len(needs[n]), _distance(last, shifts[min(needs[n])])),
        )
        played = needs[goal]
        yield from sorted(played)
        needs = {number: rest - played for number, rest in needs.items() if number not in played}
        last = shifts[goal]


def _commute(one: Effect, other: Effect, width: int) -> bool:
    """Whether neither changes a place that the other relies on. A home relies on its row's 2."""

    def touches(first: Effect, second: Effect) -> bool:
        relied_on = {second.origin, second.space, second.space - bool(second.after)}
        if second.goes_home:
            relied_on.add(second.space - second.space % width)
        return first.origin in relied_on or first.space in relied_on

    return not touches(one, other) and not touches(other, one)


def _distance(last: Effect | None, shift: Effect) -> tuple[bool, ...]:
    """Best is to build on the card just moved, then to fill the space that it left, then to add to a run."""
    return not last or shift.after != last.card, not last or shift.space != last.origin, not shift.builds
