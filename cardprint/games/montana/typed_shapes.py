"""The ways in which a Montana table is typed."""

from cardprint.games.montana.rules import ROWS
from cardprint.kinds.patience.shapes import Part, Shape, Shapes, rows_of


def shapes(top: int) -> Shapes:
    rows = rows_of([top] * ROWS)
    ways = (
        Shape("rows", Part.ROW, rows),
        Shape("columns", Part.COLUMN, tuple(zip(*rows, strict=True)), needs_label=True),
    )
    return Shapes(ways, top=top, has_gaps=True)
