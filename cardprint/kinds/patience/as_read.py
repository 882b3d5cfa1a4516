"""A typed deal's table as it was read, in lines that can be typed in again."""

from cardprint.core.cards import Card, Cards
from cardprint.kinds.patience.shapes import Shapes
from cardprint.kinds.patience.slips import name

STOCK_A_LINE = 16


def table_lines(deck: Cards, reading: str, shapes: Shapes) -> tuple[str, ...]:
    shape, stock = shapes.shown_as(reading), deck[shapes.table_size :]
    lines = [
        f"{shape.part.title()} {number}: " + " ".join(_cell(*place, shapes) for place in line)
        for number, line in enumerate(shapes.laid_out(deck, shape), 1)
    ]
    if stock:
        lines.append(f"{shapes.stock_name.title()}, next card first:")
        starts = range(0, len(stock), STOCK_A_LINE)
        lines += ["  " + " ".join(map(name, stock[start : start + STOCK_A_LINE])) for start in starts]
    return tuple(lines)


def _cell(card: Card | None, face_down: bool, shapes: Shapes) -> str:
    text = name(card) if card else "--"
    return (f"[{text}]" if face_down else text).rjust(len("[10H]" if shapes.face_down else "10H"))
