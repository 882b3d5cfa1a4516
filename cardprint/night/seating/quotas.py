"""The fair shares of a night, each as a quota on something counted."""

from collections import Counter
from collections.abc import Mapping, Sequence

from cardprint.night.seating.aims import Mark, Quota
from cardprint.night.seating.night import Night
from cardprint.night.seating.room import Groups

SIDES = (slice(0, None, 2), slice(1, None, 2))


def _laps(past: Mapping[tuple[int, ...], int], length: int, more: int) -> dict[Mark, int]:
    """A rota runs in laps of `length` turns, with everyone once in each. These are the turns already had."""
    done = sum(past.values())
    laps = range(done // length, (done + more) // length + 1)
    return {(lap, *who): count - lap for lap in laps for who, count in past.items() if count > lap}


def partners(night: Night, plan: list[Groups]) -> Quota:
    past = night.past_pairs(*SIDES)
    done, pairs = past.total(), len(night.players) * (len(night.players) - 1) // 2

    def marks(round_: int, number: int, table: list[int]) -> Sequence[Mark]:
        if number == night.bench:
            return ()
        turn = done + 2 * (round_ * night.bench + number)
        north, east, south, west = table
        return (
            (turn // pairs, north, south) if north < south else (turn // pairs, south, north),
            ((turn + 1) // pairs, east, west) if east < west else ((turn + 1) // pairs, west, east),
        )

    return Quota(plan, marks, _laps(past, pairs, 2 * night.bench * night.rounds), 1)


def byes(night: Night, plan: list[Groups]) -> Quota:
    past = night.past_turns(lambda round_: round_.byes)
    done, length = sum(past), len(past)

    def marks(round_: int, number: int, table: list[int]) -> Sequence[Mark]:
        if number != night.bench:
            return ()
        return [(turn // length, player) for turn, player in enumerate(table, done + round_ * night.byes)]

    turns: dict[Mark, int] = {(player,): count for player, count in enumerate(past)}
    return Quota(plan, marks, _laps(turns, length, night.byes * night.rounds), 1)


def smaller_tables(night: Night, plan: list[Groups]) -> Quota:
    past = night.past_turns(lambda round_: round_.at_smaller_tables)
    largest = night.sizes[0]
    each, more = divmod(sum(past) + night.rounds * sum(s for s in night.sizes if s < largest), len(past))

    def marks(round_: int, number: int, table: list[int]) -> Sequence[Mark]:
        return [(0, player) for player in table] if number != night.bench and len(table) < largest else ()

    return Quota(plan, marks, {(0, player): count - each for player, count in enumerate(past)}, int(more > 0))


def sides(night: Night, plan: list[Groups]) -> Quota:
    """Partners can only change seats with each other, so even seats need even turns on each side."""
    past = Counter(
        (seat % 2, one) for table in night.past for seat, one in enumerate(table) if one is not None
    )
    start: dict[Mark, int] = {}
    for player in night.players:
        turns = past[0, player] + past[1, player] + night.rounds * sum(night.sizes) // len(night.players)
        start |= {(side, player): past[side, player] - turns // 4 * 2 for side in (0, 1)}

    def marks(round_: int, number: int, table: list[int]) -> Sequence[Mark]:
        return [(seat % 2, player) for seat, player in enumerate(table)] if number != night.bench else ()

    return Quota(plan, marks, start, 2)


def moves(night: Night, plan: list[Groups]) -> Quota:
    """Being away from the table, or the bye, that the old plan gave."""
    homes = [dict[int, int]() for _ in plan]
    for home, tables in zip(homes, night.planned, strict=False):
        home |= {player: night.bench for player in night.players if player not in night.unplanned}
        for number, table in enumerate(tables):
            home |= dict.fromkeys(table, number if number < night.bench else -1)

    def marks(round_: int, number: int, table: list[int]) -> Sequence[Mark]:
        return [(round_, player) for player in table if homes[round_].get(player, number) != number]

    return Quota(plan, marks, {}, 0)


def changed_sides(night: Night, plan: list[Groups]) -> Quota:
    """Being at the planned table, but on the other side."""
    seats = [[night.planned_seats(at, number) for number in range(night.bench)] for at in range(night.rounds)]

    def marks(round_: int, number: int, table: list[int]) -> Sequence[Mark]:
        if number == night.bench:
            return ()
        wished = seats[round_][number]
        return [(round_, one) for seat, one in enumerate(table) if (wished.get(one, seat) - seat) % 2]

    return Quota(plan, marks, {}, 0)
