"""Pictures of a Crazy Eights table."""

from collections.abc import Iterator, Sequence
from math import ceil

from cardprint.core.cards import Cards
from cardprint.games.eights.rules import Position
from cardprint.kinds.hands import in_hand_order, seat_name, spread
from cardprint.page.diagram import CARD_HEIGHT, Diagram, Face, FaceDown, FaceUp
from cardprint.page.document import Block, Columns, Figure
from cardprint.page.voice import Voice


def held(hand: Cards) -> Cards:
    return in_hand_order(hand, aces_high=False)


def piles(position: Position) -> Diagram:
    """The draw pile, while it lasts, and the top discard."""
    backs = [FaceDown(0.05 * layer, 0) for layer in range(min(len(position.stock), 3))]
    left = 1.35 if backs else 0
    return Diagram(left + 1, CARD_HEIGHT, (*backs, FaceUp(left, 0, position.top, Face.FULL)))


def columns_for(cells: int, most: int) -> int:
    """The fewest columns that need no more rows than `most` columns would."""
    return ceil(cells / ceil(cells / most))


def in_rows(cells: Sequence[tuple[Block, ...]], across: int) -> Iterator[Block]:
    for first in range(0, len(cells), across):
        row = tuple(cells[first : first + across])
        yield Columns(row + ((),) * (across - len(row)), (1,) * across)


def whole_table(position: Position, say: Voice, *, large_print: bool) -> Iterator[Block]:
    figures = [
        Figure(spread(held(hand)), 48, say(seat_name(seat))) for seat, hand in enumerate(position.hands)
    ]
    figures.append(Figure(piles(position), 48, say("walkthrough.piles")))
    return in_rows([(figure,) for figure in figures], columns_for(len(figures), 2 if large_print else 3))
