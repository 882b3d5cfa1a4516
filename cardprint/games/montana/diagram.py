"""Pictures of a Montana position, and its reshuffle orders."""

from collections.abc import Sequence
from dataclasses import replace

from cardprint.core.cards import ACE, KING, RANK_LETTERS, Cards, pack_up_to, read_card
from cardprint.core.chance import Stream
from cardprint.games.montana.rules import ROWS, Position
from cardprint.page.diagram import Diagram, FaceUp, Label, Mark, Space, listed
from cardprint.page.document import Block, Frame, Heading, Panel, Table
from cardprint.page.text import RANKS, Align, Span, phrase, plain
from cardprint.page.voice import Voice

GAP = 0.07
SQUAT, SQUAT_GAP = 1.15, 0.09
ORDER_COLUMNS = 11
NUMBER_WIDTH, NUMBER_SIZE, RANKS_HEIGHT = 0.5, 0.52, 0.62


def large_board(position: Position) -> Diagram:
    return _rows(position, (), height=1.45, row_gap=0.14, left=0)


def small_board(position: Position, marked: Cards = ()) -> Diagram:
    """With squat cards, numbered rows, and over each column the rank whose home is there."""
    cards = _rows(position, marked, height=SQUAT, row_gap=SQUAT_GAP, left=NUMBER_WIDTH)
    down = RANKS_HEIGHT + (SQUAT - NUMBER_SIZE * 1.2) / 2
    numbers = (
        Label(0, row * (SQUAT + SQUAT_GAP) + down, plain(row + 1), NUMBER_WIDTH, NUMBER_SIZE, Align.LEFT)
        for row in range(ROWS)
    )
    ranks = (
        Label(
            NUMBER_WIDTH + column * (1 + GAP), 0, (Span(RANKS[column + 1], rank=column + 2),), 1, NUMBER_SIZE
        )
        for column in range(position.width - 1)
    )
    marks = (*ranks, *numbers, *cards.marks_at(0, RANKS_HEIGHT))
    return replace(cards, height=cards.height + RANKS_HEIGHT, marks=marks)


def written(*rows: str, top: int = KING) -> Position:
    """Rows that begin as written. The other cards follow in a shuffled order, and any other spaces last."""
    begun = [
        [None if word == "--" else read_card(in_play(word, top)) for word in row.split()] for row in rows
    ]
    named = {card for row in begun for card in row}
    shuffled = Stream("montana/lesson").shuffled(pack_up_to(top))
    others = [card for card in shuffled if card.rank != ACE and card not in named]
    rest = iter([*others, *[None] * ROWS])
    begun += [[] for _ in range(ROWS - len(rows))]
    return Position(
        tuple(card for row in begun for card in (*row, *(next(rest) for _ in range(top - len(row)))))
    )


def in_play(notation: str, top: int) -> str:
    """Cards or moves, in which K, Q and J stand for the three highest ranks in play."""
    return notation.translate(str.maketrans("JQK", RANK_LETTERS[top - 3 : top]))


def corner(position: Position, rows: int, columns: int, marked: Cards) -> Diagram:
    """The starts of the first few rows."""
    whole, pitch = small_board(position, marked), (1 + GAP, SQUAT + SQUAT_GAP)
    width, height = NUMBER_WIDTH + columns * pitch[0] - GAP, RANKS_HEIGHT + rows * pitch[1] - SQUAT_GAP
    marks = tuple(
        m for m in whole.marks if isinstance(m, FaceUp | Space | Label) and m.x < width and m.y < height
    )
    starts = [listed(row[:columns], marked) for row in position.rows[:rows]]
    return Diagram(width, height, marks, phrase("figure.corner", rows=starts))


def _rows(position: Position, marked: Cards, *, height: float, row_gap: float, left: float) -> Diagram:
    marks: list[Mark] = []
    for place, card in enumerate(position.places):
        row, column = divmod(place, position.width)
        x, y = left + column * (1 + GAP), row * (height + row_gap)
        marks.append(
            FaceUp(x, y, card, height=height, marked=card in marked) if card else Space(x, y, height)
        )
    rows = [listed(row, marked) for row in position.rows]
    size = left + position.width * (1 + GAP) - GAP, ROWS * (height + row_gap) - row_gap
    return Diagram(*size, tuple(marks), phrase("figure.position", rows=rows), is_grid=True)


def reshuffle_orders(orders: Sequence[Cards], say: Voice) -> tuple[Block, ...]:
    if not orders:
        return ()
    panels = (
        Panel((Heading(say("deal.order_title", number=number)), _order(order)), Frame.BOX)
        for number, order in enumerate(orders, 1)
    )
    return (*say.blocks("deal.how_to_reshuffle"), *panels)


def _order(order: Cards) -> Table:
    # Never as wide as a row, or an order could be mistaken for a layout to copy.
    columns = ORDER_COLUMNS - (len(order) == ROWS * ORDER_COLUMNS)
    cells = [plain(card) for card in order] + [()] * (-len(order) % columns)
    rows = tuple(tuple(cells[start : start + columns]) for start in range(0, len(cells), columns))
    return Table(rows, (1,) * columns, scale=1.45)
