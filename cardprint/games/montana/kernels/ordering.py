"""Putting the independent moves of a line in the order that a person would play them."""

from typing import NamedTuple

from cardprint.games.montana.kernels.packed import PLACE_OF, RANK, RESHUFFLE, ROW_STEP, TWO, Bytes
from cardprint.games.montana.rules import COLUMNS


class Step(NamedTuple):
    move: int
    source: int
    space: int

    @property
    def anchor(self) -> int | None:
        """The place of the card that this one goes after."""
        return None if RANK[self.move % ROW_STEP] == TWO else self.space - 1

    def commutes_with(self, other: "Step") -> bool:
        """Whether neither changes a place that the other relies on."""
        mine, theirs = {self.source, self.space}, {other.source, other.space}
        return mine.isdisjoint(theirs) and self.anchor not in theirs and other.anchor not in mine


def natural_order(line: list[int], positions: Bytes) -> list[int]:
    """The same moves, reordered within each deal. `positions[n]` is the position before `line[n]`."""
    ordered: list[int] = []
    deal: list[Step] = []
    for move, before, after in zip(line, positions, positions[1:], strict=False):
        if move == RESHUFFLE:
            ordered += [*_order_deal(deal), RESHUFFLE]
            deal = []
        else:
            place_of_card = PLACE_OF + move % ROW_STEP
            deal.append(Step(move, int(before[place_of_card]), int(after[place_of_card])))
    return ordered + _order_deal(deal)


def _order_deal(steps: list[Step]) -> list[int]:
    waits_for = {
        number: {earlier for earlier in range(number) if not step.commutes_with(steps[earlier])}
        for number, step in enumerate(steps)
    }
    played: list[Step] = []
    while waits_for:
        ready = [number for number, earlier in waits_for.items() if not earlier]
        chosen = max(ready, key=lambda number: _closeness(played[-1], steps[number])) if played else ready[0]
        played.append(steps[chosen])
        del waits_for[chosen]
        for earlier in waits_for.values():
            earlier.discard(chosen)
    return [step.move for step in played]


def _closeness(last: Step, step: Step) -> tuple[bool, bool, bool]:
    """Best is to build on the card just moved, then to fill the space it left, then to stay in its row."""
    same_row = step.space // COLUMNS == last.space // COLUMNS
    return step.anchor == last.space, step.space == last.source, same_row
