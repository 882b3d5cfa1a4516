"""Columns that are built down in alternating colours, as in Solitaire."""

from typing import NamedTuple

from cardprint.core.cards import Card, Cards
from cardprint.page.diagram import (
    CARD_HEIGHT,
    TOP_STRIP,
    Face,
    FaceDown,
    FaceUp,
    Mark,
    Showing,
    Space,
    listed,
)
from cardprint.page.text import Phrase, phrase

HIDDEN_STRIP = 0.17


class Column(NamedTuple):
    """Its face-down and its face-up cards, each from the table upwards."""

    hidden: Cards = ()
    shown: Cards = ()

    def extended(self, stack: Cards) -> "Column":
        return Column(self.hidden, self.shown + stack)

    def lifted(self, card: Card) -> tuple["Column", Cards]:
        """What is left, and the card with those on it. A face-down card left on top is turned at once."""
        at = self.shown.index(card)
        rest = Column(self.hidden, self.shown[:at]) if at else Column(self.hidden[:-1], self.hidden[-1:])
        return rest, self.shown[at:]


def fits_on(card: Card, last: Card) -> bool:
    return card.rank + 1 == last.rank and card.suit.is_red != last.suit.is_red


def deal_columns(deck: Cards, count: int) -> tuple[tuple[Column, ...], Cards]:
    """Deal row by row, each row starting one column further right. Gives the columns and the cards left."""
    piles: list[list[Card]] = [[] for _ in range(count)]
    cards = iter(deck)
    for row in range(count):
        for pile in piles[row:]:
            pile.append(next(cards))
    return tuple(Column(tuple(pile[:-1]), (pile[-1],)) for pile in piles), tuple(cards)


def column_marks(
    column: Column, x: float, y: float, marked: Cards = (), face: Face = Face.BANNER, design: int = 0
) -> list[Mark]:
    if not column.shown:
        return [Space(x, y)]
    marks: list[Mark] = [FaceDown(x, y + n * HIDDEN_STRIP, design=design) for n in range(len(column.hidden))]
    y += len(column.hidden) * HIDDEN_STRIP
    for n, card in enumerate(column.shown):
        showing = Showing.ALL if card == column.shown[-1] else Showing.TOP
        marks.append(FaceUp(x, y + n * TOP_STRIP[face], card, face, showing, marked=card in marked))
    return marks


def column_words(column: Column, marked: Cards = ()) -> Phrase:
    return phrase("figure.column", hidden=len(column.hidden), cards=listed(column.shown, marked))


def column_height(column: Column, face: Face = Face.BANNER) -> float:
    return len(column.hidden) * HIDDEN_STRIP + max(len(column.shown) - 1, 0) * TOP_STRIP[face] + CARD_HEIGHT
