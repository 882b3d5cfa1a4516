"""A chart of a game's running totals. Lines differ in their dashes, and each ends at its player's name."""

from collections.abc import Mapping, Sequence
from math import ceil

from cardprint.page.diagram import Diagram, Label, Mark, Trace
from cardprint.page.text import Align, phrase, plain

# The chart's unit is a point, and not a card.
WIDTH, NAMES_WIDTH, WIDEST_NAMES, LEADER = 500, 150, 270, 22
LEAST_HEIGHT = 170
TICK_STEPS: tuple[int, ...] = tuple(step * 10**power for power in range(7) for step in (1, 2, 5))


def race_chart(totals: Mapping[str, Sequence[int]], size: float) -> Diagram:
    """`totals` has each player's total after each round."""
    line = size * 1.2
    # Reckoned on wide letters, so that no name is split or runs into the next.
    longest = max(len(word) for name in totals for word in name.split())
    names_width = min(max(NAMES_WIDTH, longest * size * 0.58), WIDEST_NAMES)
    depths = {name: line * ceil(len(name) * size * 0.7 / names_width) + 1 for name in totals}
    height = max(LEAST_HEIGHT, 9 * line, sum(depths.values()))
    rounds = len(next(iter(totals.values())))
    values = [0, *(total for own in totals.values() for total in own)]
    step = _step(max(values) - min(values), 6)
    low, high = min(values) // step * step, max(ceil(max(values) / step), 1) * step
    left, right, top = size * 2.8, WIDTH - names_width - LEADER, line / 2

    def place(round_: int, total: float) -> tuple[float, float]:
        return left + (right - left) * round_ / rounds, top + height * (high - total) / (high - low)

    marks: list[Mark] = []
    for total in range(low, high + 1, step):
        marks.append(Trace((place(0, total), place(rounds, total)), None))
        marks.append(Label(0, place(0, total)[1] - line / 2, plain(total), left - 5, size, Align.RIGHT))
    for round_ in range(0, rounds + 1, _step(rounds, 7))[1:]:
        marks.append(
            Label(place(round_, low)[0] - size, top + height + line / 2, plain(round_), 2 * size, size)
        )
    order = sorted(totals, key=lambda name: -totals[name][-1])
    free, below = 0.0, sum(depths.values())
    for pattern, name in enumerate(order):
        points = tuple(place(*point) for point in enumerate((0, *totals[name])))
        y = min(max(points[-1][1] - line / 2, free), height + line - below)
        free, below = y + depths[name], below - depths[name]
        marks.append(Trace((points[-1], (right + LEADER - 3, y + line / 2)), None))
        marks.append(Trace(points, pattern))
        marks.append(Label(right + LEADER, y, plain(name), names_width, size, Align.LEFT))
    words = phrase("figure.race_chart", players=[(name, totals[name]) for name in order])
    return Diagram(WIDTH, top + height + 1.5 * line, tuple(marks), words)


def _step(span: int, most_ticks: int) -> int:
    return next(step for step in TICK_STEPS if span <= step * most_ticks)
