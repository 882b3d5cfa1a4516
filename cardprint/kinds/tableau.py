"""Columns that are built down in alternating colours, as in Solitaire."""

from typing import NamedTuple

from cardprint.core.cards import Card, Cards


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
