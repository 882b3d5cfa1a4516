"""The index by suit, which says where each card of a layout lies."""

from cardprint.core.cards import Card, Suit
from cardprint.games.montana.rules import Position
from cardprint.page.document import Block, Either, Table
from cardprint.page.text import RANKS, Span, Text, plain
from cardprint.page.voice import Voice

MOST_RANKS_IF_NARROW = 6
INDEX_SCALE = 1.1


def index_by_suit(position: Position, say: Voice) -> tuple[Block, ...]:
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
        Either((_table(places, ranks),), tuple(_table(places, part) for part in parts)),
    )


def _table(places: dict[Card, Text], ranks: range) -> Table:
    header = ((), *((Span(RANKS[rank - 1], rank=rank),) for rank in ranks))
    rows = ((plain(suit.sign), *(places[Card(rank, suit)] for rank in ranks)) for suit in Suit)
    return Table((header, *rows), (0.6, *[1] * len(ranks)), scale=INDEX_SCALE, header=1)
