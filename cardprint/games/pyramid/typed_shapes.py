"""The ways in which a pyramid is typed."""

from dataclasses import replace

from cardprint.games.pyramid.rules import OPTIONS
from cardprint.kinds.patience.shapes import Part, Shape, Shapes, rows_of

HEIGHTS = next(option.values for option in OPTIONS if option.name == "rows")


def shapes(height: int) -> Shapes:
    rivals = tuple(_pyramid(int(other)) for other in HEIGHTS if other != height)
    return replace(_pyramid(height), rivals=rivals)


def _pyramid(height: int) -> Shapes:
    rows = rows_of(range(1, height + 1))
    ways = Shape("rows", Part.ROW, rows), Shape("rows-from-base", Part.ROW, rows[::-1])
    return Shapes(ways, stock_name="deck", rule=f"rows={height}")
