"""The score of a round, and the end of a match."""

from collections.abc import Sequence

from cardprint.games.peanuts.position import PEANUTS

PEANUT_COST = 2


def penalty(peanuts_left: int | None) -> int:
    """None stands for a player who forgot to count, and so takes the whole pile."""
    return PEANUT_COST * (PEANUTS if peanuts_left is None else peanuts_left)


def round_score(in_middle: int, peanuts_left: int | None) -> int:
    return in_middle - penalty(peanuts_left)


def contenders(totals: Sequence[int], target: int, *, in_the_hole: bool) -> tuple[int, ...]:
    """The seats with the best claim to the match. Reaching the target beats landing in the hole."""
    if max(totals) >= target:
        return tuple(seat for seat, total in enumerate(totals) if total == max(totals))
    return tuple(seat for seat, total in enumerate(totals) if in_the_hole and total == -target)


def winners(totals: Sequence[int], target: int, *, in_the_hole: bool) -> tuple[int, ...]:
    """The one seat that has won, or none: a tie at either end means another round."""
    seats = contenders(totals, target, in_the_hole=in_the_hole)
    return seats if len(seats) == 1 else ()
