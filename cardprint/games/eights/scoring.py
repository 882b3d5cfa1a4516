"""What cards are worth, who wins a round, and when a match ends."""

from collections.abc import Iterable, Sequence

from cardprint.core.cards import Card

EIGHT = 8
EIGHT_POINTS, COURT_POINTS = 50, 10
PARTNERSHIPS = ((0, 2), (1, 3))


def card_points(card: Card) -> int:
    return EIGHT_POINTS if card.rank == EIGHT else min(card.rank, COURT_POINTS)


def hand_points(cards: Iterable[Card]) -> int:
    return sum(map(card_points, cards))


def sides(players: int, *, partners: bool) -> tuple[tuple[int, ...], ...]:
    """The seats that win or lose together."""
    return PARTNERSHIPS if partners else tuple((seat,) for seat in range(players))


def round_winners(left: Sequence[int], *, partners: bool = False) -> tuple[int, ...]:
    """The seats with the fewest points `left`. Going out leaves none, so this covers both endings."""
    totals = {side: sum(left[seat] for seat in side) for side in sides(len(left), partners=partners)}
    lowest = min(totals.values())
    return tuple(sorted(seat for side, total in totals.items() if total == lowest for seat in side))


def round_scores(left: Sequence[int]) -> tuple[int, ...]:
    """The scored version: a lone winner gets the points left in the other hands, less any in their own."""
    winners = round_winners(left)
    return tuple(sum(left) - own - own if winners == (seat,) else 0 for seat, own in enumerate(left))


def match_winners(totals: Sequence[int], target: int) -> tuple[int, ...]:
    """The leaders, once the target has been reached."""
    best = max(totals)
    return tuple(seat for seat, total in enumerate(totals) if total == best >= target)
