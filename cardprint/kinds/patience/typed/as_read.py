"""A typed deal's table as it was read, in lines that can be typed in again."""

from cardprint.core.cards import Card, Cards
from cardprint.kinds.patience.typed.arrangements import Arrangements
from cardprint.kinds.patience.typed.pack import name

STOCK_A_LINE = 16


def table_lines(deck: Cards, reading: str, arrangements: Arrangements) -> tuple[str, ...]:
    arrangement, stock = arrangements.shown_as(reading), deck[arrangements.table_size :]
    lines = [
        f"{arrangement.part.title()} {number}: " + " ".join(_cell(*place, arrangements) for place in line)
        for number, line in enumerate(arrangements.laid_out(deck, arrangement), 1)
    ]
    if stock:
        lines.append(f"{arrangements.stock_name.title()}, next card first:")
        starts = range(0, len(stock), STOCK_A_LINE)
        lines += ["  " + " ".join(map(name, stock[start : start + STOCK_A_LINE])) for start in starts]
    return tuple(lines)


def _cell(card: Card | None, face_down: bool, arrangements: Arrangements) -> str:
    text = name(card) if card else "--"
    return (f"[{text}]" if face_down else text).rjust(len("[10H]" if arrangements.face_down else "10H"))
