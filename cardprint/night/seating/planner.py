"""Seating a night: a draft from the old plan, a known design or chance, and then mended."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from types import MappingProxyType

from cardprint.core.chance import Stream
from cardprint.night.seating.designs import designs
from cardprint.night.seating.night import Night
from cardprint.night.seating.room import Groups, Played, Room, Round
from cardprint.night.seating.seats import take_seats
from cardprint.night.seating.stages import mended


def seat(
    names: Sequence[str],
    rounds: int,
    room: Room,
    stream: Stream,
    *,
    stay: Mapping[str, int] = MappingProxyType({}),
    played: Sequence[Played] = (),
    planned: Sequence[Round] = (),
) -> list[Round]:
    """The rounds still to play, after those `played`, and as near to those `planned` as is fair.

    `stay` keeps players at a table, numbered from 1. Whoever is at no table in a round has a bye.
    """
    night = Night(names, rounds, room, stay, played, planned)
    plan = night.planned
    if not (night.as_planned and all(map(night.obeys, plan))):
        plan = _best(night, stream)
        take_seats(night, plan)
    if not stay and not planned:
        plan = [sorted(groups[: night.bench], key=len, reverse=True) for groups in plan]
    return [tuple(tuple(names[one] for one in table) for table in groups[: night.bench]) for groups in plan]


def _best(night: Night, stream: Stream) -> list[Groups]:
    results = []
    for draft in _drafts(night, stream):
        plan = _fitted(night, draft, stream)
        faults = mended(night, plan, stream)
        results.append((faults, plan))
        if not any(faults):
            break
    return min(results, key=lambda result: result[0])[1]


def _drafts(night: Night, stream: Stream) -> Iterator[list[Groups]]:
    if not night.planned and not night.played:
        for design in designs(night):
            yield list(islice(_laps(night, design, stream), night.rounds))
    yield night.planned


def _laps(night: Night, design: list[Groups], stream: Stream) -> Iterator[Groups]:
    """The design over and over, with its parts drawn afresh each time."""
    while True:
        player = dict(enumerate(stream.shuffled(night.players)))
        for tables in design:
            cast = [[player[one] for one in table if one in player] for table in stream.shuffled(tables)]
            yield _renumbered(night, cast)


def _renumbered(night: Night, tables: Groups) -> Groups:
    """Bringing the table to a player who is kept at one spoils no design."""
    for player, number in night.stay.items():
        for found, table in enumerate(tables):
            if player in table:
                tables[number], tables[found] = table, tables[number]
                break
    return tables


def _fitted(night: Night, draft: list[Groups], stream: Stream) -> list[Groups]:
    """Every round with tables of the right sizes, keeping what it can of the draft."""
    plan = []
    byes = night.past_turns(lambda round_: round_.byes)
    smaller = night.past_turns(lambda round_: round_.at_smaller_tables)
    kept = Counter(night.stay.values())
    for round_ in range(night.rounds):
        drafted = draft[round_] if round_ < len(draft) else []
        place = {player: number for number, table in enumerate(drafted[: night.bench]) for player in table}
        queue = list(stream.shuffled(night.players))
        queue.sort(key=lambda one: (round_ == 0 and one in night.arrivals, byes[one], one in place))
        bench, playing = queue[: night.byes], queue[night.byes :]
        place |= night.stay
        tables = [[one for one in playing if place.get(one) == number] for number in range(night.bench)]
        owed = [-sum(smaller[one] for one in table) for table in tables]
        order = sorted(
            range(night.bench),
            key=lambda at: (kept[at] <= night.sizes[-1], -min(len(tables[at]), night.sizes[0]), owed[at]),
        )
        sizes = dict(zip(order, night.sizes, strict=True))
        for number, table in enumerate(tables):
            table.sort(key=lambda one: one not in night.stay)
            del table[sizes[number] :]
        seated = {one for table in tables for one in table}
        waiting = sorted((one for one in playing if one not in seated), key=smaller.__getitem__)
        for number in order:
            table = tables[number]
            table += [waiting.pop() for _ in range(sizes[number] - len(table))]
            order_drafted = drafted[number] if number < len(drafted) else []
            seats = night.planned_seats(round_, number) or {one: at for at, one in enumerate(order_drafted)}
            tables[number] = _in_order(table, seats)
            for one in table:
                smaller[one] += len(table) < night.sizes[0]
        for one in bench:
            byes[one] += 1
        plan.append([*tables, bench])
    return plan


def _in_order(table: list[int], drafted: Mapping[int, int]) -> list[int]:
    """Those who were drafted to this table keep their seats, and so their partners."""
    seats = {seat: one for one, seat in drafted.items() if one in table and seat < len(table)}
    others = (one for one in table if one not in seats.values())
    return [seats[seat] if seat in seats else next(others) for seat in range(len(table))]
