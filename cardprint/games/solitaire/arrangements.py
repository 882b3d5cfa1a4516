"""The ways in which a Solitaire table is typed, by people and by other programs."""

from typing import Any

from cardprint.core.errors import CardprintError
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.kinds.patience.typed.arrangements import Arrangement, Arrangements, Part, rows_of


def arrangements() -> Arrangements:
    rows = rows_of(range(COLUMNS, 0, -1))
    columns = tuple(tuple(rows[row][column - row] for row in range(column + 1)) for column in range(COLUMNS))
    upturned = tuple(column[::-1] for column in columns)
    ways = (
        Arrangement("rows", Part.ROW, rows),
        Arrangement("columns-face-up-last", Part.COLUMN, columns, face_up_first=False),
        Arrangement("columns-face-up-first", Part.COLUMN, upturned, face_up_first=True),
    )
    return Arrangements(
        ways, stock_name="stock", face_down=frozenset(place for row in rows for place in row[1:])
    )


def from_solvitaire(fields: dict[str, Any]) -> str | None:
    """Solvitaire gives a face-down card a lower-case suit, and deals its stock from the end."""
    if "tableau piles" not in fields:
        return None
    piles, stock = fields["tableau piles"], fields.get("stock")
    if not isinstance(piles, list) or not all(isinstance(pile, list) for pile in [*piles, stock]):
        raise CardprintError('"stock" and each of the "tableau piles" must be a list of cards.')
    if fields.get("waste"):
        raise CardprintError('There are cards in "waste", but a Solitaire deal is solved from its start.')
    columns = (
        " ".join(f"<{card}>" if card[-1:].islower() else card for card in map(str, pile)) for pile in piles
    )
    lines = [f"Column {number}: {column}" for number, column in enumerate(columns, 1)]
    return "\n".join([*lines, "Stock: " + " ".join(map(str, reversed(stock or [])))])
