"""Changing what a fair player can't know."""

from dataclasses import replace

from cardprint.core.cards import PACK
from cardprint.games.solitaire.rules import Column


def with_unseen_shuffled(position, seen, stream):
    unseen = [card for card in PACK if card not in seen]
    swap = dict(zip(unseen, stream.shuffled(unseen), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    columns = tuple(Column(swapped(hidden), shown) for hidden, shown in position.columns)
    return replace(position, columns=columns, stock=swapped(position.stock), waste=swapped(position.waste))
