"""The ways in which a pyramid is typed."""

from dataclasses import replace

from cardprint.games.pyramid.rules import OPTIONS
from cardprint.kinds.patience.typed.arrangements import Arrangement, Arrangements, Part, rows_of

HEIGHTS = next(option.values for option in OPTIONS if option.name == "rows")


def arrangements(height: int) -> Arrangements:
    rivals = tuple(_pyramid(int(other)) for other in HEIGHTS if other != height)
    return replace(_pyramid(height), rivals=rivals)


def _pyramid(height: int) -> Arrangements:
    rows = rows_of(range(1, height + 1))
    ways = Arrangement("rows", Part.ROW, rows), Arrangement("rows-from-base", Part.ROW, rows[::-1])
    return Arrangements(ways, stock_name="deck", rule=f"rows={height}")
