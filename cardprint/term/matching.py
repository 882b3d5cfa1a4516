"""Following a term through changes to its club file, which gives neither terms nor weeks a name."""

import datetime
from collections.abc import Callable, Iterator, Sequence

from cardprint.term.week_record import Holds, Term

WEEK = datetime.timedelta(weeks=1)
# Any likeness of one degree outweighs all those of the degrees below it.
SAME, SAME_OUTLINE, SAME_GAMES = 10**12, 10**8, 10**4


def may_be(then: Term, now: Term) -> bool:
    """Whether `now` could be that term, moved. One that begins as the other is ending is the next."""
    is_another_file = then.club_file and now.club_file and then.club_file != now.club_file
    if is_another_file and (then.club, then.starts) != (now.club, now.starts):
        return False
    shift, overlaps = abs(now.starts - then.starts), now.starts <= then.ends and then.starts <= now.ends
    return shift < WEEK or (overlaps and shift <= max(4 * WEEK, (then.ends - then.starts) / 2))


def renumbered(then: Sequence[Holds], now: Sequence[Holds]) -> dict[int, int]:
    """The number that each week has now, if it is still there. An unchanged week is followed anywhere
    before any is taken to have been edited."""
    if then == now:
        return {week: week for week in range(1, len(now) + 1)}
    in_order = list(_in_order(then, now))

    def anywhere(key: Callable[[Holds], object]) -> list[tuple[int, int]]:
        olds, news = enumerate(map(key, then)), list(enumerate(map(key, now)))
        return [(old, new) for old, one in olds for new, other in news if one == other]

    unchanged = [(old, new) for old, new in in_order if then[old] == now[new]]
    alike = [(old, new) for old, new in in_order if _outline(then[old]) == _outline(now[new])]
    numbers: dict[int, int] = {}
    for old, new in (*unchanged, *anywhere(tuple), *alike, *anywhere(_outline), *in_order):
        if old + 1 not in numbers and new + 1 not in numbers.values():
            numbers[old + 1] = new + 1
    return numbers


def _in_order(then: Sequence[Holds], now: Sequence[Holds]) -> Iterator[tuple[int, int]]:
    """The likest pairs of places that keep their order. A tie goes to weeks that keep their numbers."""
    best = [[0] * (len(now) + 1) for _ in range(len(then) + 1)]
    for old in reversed(range(len(then))):
        for new in reversed(range(len(now))):
            likeness = _likeness(then[old], now[new])
            paired = likeness and likeness + (old == new) + best[old + 1][new + 1]
            best[old][new] = max(paired, best[old + 1][new], best[old][new + 1])
    old = new = 0
    while best[old][new]:
        likeness = _likeness(then[old], now[new])
        if likeness and best[old][new] == likeness + (old == new) + best[old + 1][new + 1]:
            yield old, new
            old, new = old + 1, new + 1
        elif best[old][new] == best[old + 1][new]:
            old += 1
        else:
            new += 1


def _likeness(one: Holds, other: Holds) -> int:
    if _outline(one) == _outline(other):
        return SAME if one == other else SAME_OUTLINE
    games, others = ({game for game, _, _ in holds} for holds in (one, other))
    return SAME_GAMES if games <= others or others <= games else 0


def _outline(holds: Holds) -> set[tuple[str, str]]:
    return {(game, what) for game, what, _ in holds}
