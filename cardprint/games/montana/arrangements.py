"""The ways in which a Montana table is typed."""

from cardprint.games.montana.rules import ROWS
from cardprint.kinds.patience.typed.arrangements import Arrangement, Arrangements, Part, rows_of


def arrangements(top: int) -> Arrangements:
    rows = rows_of([top] * ROWS)
    ways = (
        Arrangement("rows", Part.ROW, rows),
        Arrangement("columns", Part.COLUMN, tuple(zip(*rows, strict=True)), needs_label=True),
    )
    return Arrangements(ways, top=top, has_gaps=True)
