"""Seating a night: a draft from the old plan, a known design or chance, then one aim after another."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from cardprint.club.seating import aims
from cardprint.club.seating.designs import designs
from cardprint.club.seating.night import Night
from cardprint.club.seating.room import Groups, Played, Room, Round
from cardprint.club.seating.search import Search
from cardprint.club.seating.seats import take_seats
from cardprint.core.chance import Stream

# The steps without a gain after which the search gives up: on what is promised, and on the rest.
PERSISTENT, PATIENT = 600_000, 60_000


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
    if not (len(plan) == rounds and all(map(night.obeys, plan)) and not (night.unplanned and night.byes)):
        plan = _best(night, stream)
        take_seats(night, plan)
    if not stay and not planned:
        plan = [sorted(groups[: night.bench], key=len, reverse=True) for groups in plan]
    return [tuple(tuple(names[one] for one in table) for table in groups[: night.bench]) for groups in plan]


def _best(night: Night, stream: Stream) -> list[Groups]:
    results = []
    for draft in _drafts(night, stream):
        plan = _fitted(night, draft, stream)
        faults = _mended(night, plan, stream)
        results.append((faults, plan))
        if not any(faults):
            break
    return min(results, key=lambda result: result[0])[1]


def _drafts(night: Night, stream: Stream) -> Iterator[list[Groups]]:
    if not night.planned and not night.played:
        for design in designs(night):
            player = stream.shuffled(night.players)
            yield [
                _renumbered(night, [[player[one] for one in table] for table in stream.shuffled(tables)])
                for tables in design
            ]
    yield night.planned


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
            tables[number] = _in_order(table, drafted[number] if number < len(drafted) else [])
            for one in table:
                smaller[one] += len(table) < night.sizes[0]
        for one in bench:
            byes[one] += 1
        plan.append([*tables, bench])
    return plan


def _in_order(table: list[int], drafted: list[int]) -> list[int]:
    """Those who were drafted to this table keep their seats, and so their partners."""
    seats = {seat: one for seat, one in enumerate(drafted[: len(table)]) if one in table}
    others = (one for one in table if one not in seats.values())
    return [seats[seat] if seat in seats else next(others) for seat in range(len(table))]


def _mended(night: Night, plan: list[Groups], stream: Stream) -> list[int]:
    """Mend each aim in turn without harming those before it. Gives the faults left, the gravest first."""

    def wanted(needed: object, aim: aims.Maker) -> list[aims.Aim]:
        return [aim(night, plan)] if needed else []

    partners, byes = wanted(night.partners, aims.partners), wanted(night.byes, aims.byes)
    smaller = wanted(night.sizes[0] > night.sizes[-1], aims.smaller_tables)
    moves, sides = wanted(night.planned, aims.moves), wanted(night.partners, aims.sides)
    meetings = wanted(night.bench > 1 or night.byes, aims.Meetings)
    ranked = [*partners, *byes, *smaller, *moves, *sides, *meetings]
    search = Search(night, plan, ranked, stream)
    # The past, or players kept together, may have made a promise impossible.
    patience = PATIENT if night.played or len(night.stay) > 1 else PERSISTENT
    search.mend(partners, byes, PATIENT, moves)
    search.mend([*partners, *byes], [], patience, moves)
    if sides and not moves:
        # A design's meetings are worth keeping, if turning tables round is enough.
        search.mend(sides, [*meetings, *partners, *byes], PATIENT)
    for rank, aim in enumerate(ranked):
        promised = aim not in (*moves, *meetings)
        sparing = moves if aim in (*partners, *byes, *smaller) else []
        search.mend([aim], ranked[:rank][::-1], patience if promised else PATIENT, sparing)
    return [aim.faults for aim in ranked]
