"""Pictures of a Montana position, its index by suit and its reshuffle orders."""

from collections.abc import Sequence
from dataclasses import replace

from cardprint.core.cards import Card, Cards, Suit
from cardprint.games.montana.rules import ROWS, Position
from cardprint.kinds.piles import grid
from cardprint.page.diagram import Diagram, FaceUp, Label, Space, listed
from cardprint.page.document import Block, Either, Frame, Heading, Panel, Table, Voice
from cardprint.page.text import RANKS, Align, Span, Text, phrase, plain

GAP = 0.07
SQUAT, SQUAT_GAP = 1.15, 0.09
ORDER_COLUMNS = 11
NUMBER_WIDTH, NUMBER_SIZE, RANKS_HEIGHT = 0.5, 0.52, 0.62
MOST_RANKS_IF_NARROW = 6
INDEX_SCALE = 1.1


def large_board(position: Position, say: Voice) -> Diagram:
    return board(position, (), height=1.45, row_gap=0.14)


def board(position: Position, marked: Cards, height: float = SQUAT, row_gap: float = SQUAT_GAP) -> Diagram:
    cards = grid(position.places, position.width, height, (GAP, row_gap), marked)
    rows = [listed(row, marked) for row in position.rows]
    return replace(cards, words=phrase("figure.position", rows=rows), is_grid=True)


def small_board(position: Position, marked: Cards = ()) -> Diagram:
    """With squat cards, numbered rows, and over each column the rank whose home is there."""
    cards = board(position, marked)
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
    marks = (*ranks, *numbers, *cards.marks_at(NUMBER_WIDTH, RANKS_HEIGHT))
    return replace(cards, width=cards.width + NUMBER_WIDTH, height=cards.height + RANKS_HEIGHT, marks=marks)


def corner(position: Position, rows: int, columns: int, marked: Cards) -> Diagram:
    """The starts of the first few rows."""
    whole, pitch = small_board(position, marked), (1 + GAP, SQUAT + SQUAT_GAP)
    width, height = NUMBER_WIDTH + columns * pitch[0] - GAP, RANKS_HEIGHT + rows * pitch[1] - SQUAT_GAP
    marks = tuple(
        m for m in whole.marks if isinstance(m, FaceUp | Space | Label) and m.x < width and m.y < height
    )
    starts = [listed(row[:columns], marked) for row in position.rows[:rows]]
    return Diagram(width, height, marks, phrase("figure.corner", rows=starts))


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


def index_by_suit(position: Position, say: Voice) -> tuple[Block, ...]:
    """Where each card of a layout lies."""
    places = {
        card: say("setup.place", row=row, place=place)
        for row, cards in enumerate(position.rows, 1)
        for place, card in enumerate(cards, 1)
        if card
    }
    ranks = range(2, position.width + 1)
    half = (len(ranks) + 1) // 2
    parts = (ranks,) if len(ranks) <= MOST_RANKS_IF_NARROW else (ranks[:half], ranks[half:])
    return (
        *say.blocks("setup.how_to_lay_out"),
        Either((_index(places, ranks),), tuple(_index(places, part) for part in parts)),
    )


def _index(places: dict[Card, Text], ranks: range) -> Table:
    header = ((), *((Span(RANKS[rank - 1], rank=rank),) for rank in ranks))
    rows = ((plain(suit.sign), *(places[Card(rank, suit)] for rank in ranks)) for suit in Suit)
    return Table((header, *rows), (0.6, *[1] * len(ranks)), scale=INDEX_SCALE, header=1)
