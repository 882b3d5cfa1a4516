"""Scoring a hand of Hearts, and ending a match."""

from collections.abc import Iterable, Sequence

from cardprint.core.cards import QUEEN, Card, Suit

QUEEN_OF_SPADES = Card(QUEEN, Suit.SPADES)
QUEEN_POINTS, ALL_POINTS = 13, 26


def points(cards: Iterable[Card]) -> int:
    return sum(QUEEN_POINTS if card == QUEEN_OF_SPADES else card.suit is Suit.HEARTS for card in cards)


def hand_scores(taken: Sequence[int], *, moon_subtracts: bool) -> tuple[int, ...]:
    """What goes on the pad, given the points that each player took."""
    if ALL_POINTS not in taken:
        return tuple(taken)
    return tuple(-took if moon_subtracts else ALL_POINTS - took for took in taken)


def winners(totals: Sequence[int], target: int) -> tuple[int, ...]:
    """A tie for the lowest total means another hand."""
    if max(totals) < target or totals.count(min(totals)) > 1:
        return ()
    return (totals.index(min(totals)),)
