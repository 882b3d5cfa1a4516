"""Dealing slips: lists of pile numbers by which a sorted pack is put in order, face down and unseen.

The sorted pack is in the order of `PACK`, from its top. Dealing reverses the cards of each pile, and the
piles are gathered with the first on top.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from cardprint.core.cards import PACK, Cards
from cardprint.page.text import Phrase, phrase

PILES = 8

# For each card in turn, the number of the pile that it goes on. Piles are numbered from 1.
Pass = tuple[int, ...]


@dataclass(frozen=True)
class DealingSlip:
    """For one pack. `method` is the same for all deals of a kind, and `check` names no hidden card."""

    passes: tuple[Pass, ...]
    method: Phrase
    check: Phrase
    owner: Phrase | None = None  # where each player has a pack


def into_hands(hands: Sequence[Cards]) -> tuple[Pass]:
    """One pass, after which each pile is a hand."""
    piles = {card: number for number, hand in enumerate(hands, 1) for card in hand}
    return (tuple(piles[card] for card in PACK if card in piles),)


def into_order(deck: Cards) -> tuple[Pass, Pass]:
    """Two passes, after which the pack is `deck` from its top.

    The second pass collects each run of seven cards on a pile, so the first has to bring every run out
    last card first. Every other run is shifted by a pile, so that both passes use all eight.
    """
    first, second = {}, {}
    for place, card in enumerate(deck):
        run, step = divmod(place, PILES - 1)
        first[card], second[card] = PILES - step - run % 2, run + 1
    gathered = sorted(PACK, key=lambda card: (first[card], -card.number))
    return tuple(first[card] for card in PACK), tuple(second[card] for card in gathered)


def stacking_slip(deck: Cards, check: Phrase, owner: Phrase | None = None, **facts: object) -> DealingSlip:
    """The game's block `setup.how_to_deal`, which is given the `facts`, says what to do with the pack."""
    method = phrase("setup.two_passes", sort=sorting(), how_to_deal=phrase("setup.how_to_deal", **facts))
    return DealingSlip(into_order(deck), method, check, owner)


def sorting(left_out: Cards = ()) -> Phrase:
    return phrase("setup.sort", left_out=left_out)
