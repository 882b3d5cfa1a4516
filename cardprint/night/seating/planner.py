"""Seating a night: a draft from the old plan, a known design or chance, and then mended."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from types import MappingProxyType

from cardprint.core.chance import Stream
from cardprint.night.seating import aims
from cardprint.night.seating.aims import Aim, Meetings
from cardprint.night.seating.designs import designs
from cardprint.night.seating.room import Groups, Played, Request, Room, Round
from cardprint.night.seating.search import Search
from cardprint.night.seating.seats import take_seats

# The steps without a gain after which the search gives up: so many for each seat of the night, up to a limit.
PATIENCE_A_SEAT, MOST_PATIENCE = 1_500, 70_000
# It tries so many times longer for what is promised.
PERSISTENCE = 5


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
    night = Request(names, rounds, room, stay, played, planned)
    plan = night.planned
    if not (night.as_planned and all(map(night.obeys, plan))):
        plan = _best(night, stream)
        take_seats(night, plan)
    if not stay and not planned:
        plan = [sorted(groups[: night.bench], key=len, reverse=True) for groups in plan]
    return [tuple(tuple(names[one] for one in table) for table in groups[: night.bench]) for groups in plan]


def _best(night: Request, stream: Stream) -> list[Groups]:
    results = []
    for draft in _drafts(night, stream):
        plan = _fitted(night, draft, stream)
        faults = mended(night, plan, stream)
        results.append((faults, plan))
        if not any(faults):
            break
    return min(results, key=lambda result: result[0])[1]


def _drafts(night: Request, stream: Stream) -> Iterator[list[Groups]]:
    if not night.planned and not night.played:
        for design in designs(night):
            yield list(islice(_laps(night, design, stream), night.rounds))
    yield night.planned


def _laps(night: Request, design: list[Groups], stream: Stream) -> Iterator[Groups]:
    """The design over and over, with its parts drawn afresh each time."""
    while True:
        player = dict(enumerate(stream.shuffled(night.players)))
        for tables in design:
            cast = [[player[one] for one in table if one in player] for table in stream.shuffled(tables)]
            yield _renumbered(night, cast)


def _renumbered(night: Request, tables: Groups) -> Groups:
    """Bringing the table to a player who is kept at one spoils no design."""
    for player, number in night.stay.items():
        for found, table in enumerate(tables):
            if player in table:
                tables[number], tables[found] = table, tables[number]
                break
    return tables


def _fitted(night: Request, draft: list[Groups], stream: Stream) -> list[Groups]:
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


def mended(night: Request, plan: list[Groups], stream: Stream) -> list[int]:
    """The faults that are left, the gravest first. No stage leaves a graver aim worse than it found it."""

    def wanted(needed: object, aim: Callable[[Request, list[Groups]], Aim]) -> list[Aim]:
        return [aim(night, plan)] if needed else []

    partners, byes = wanted(night.partners, aims.partners), wanted(night.byes, aims.byes)
    smaller = wanted(night.sizes[0] > night.sizes[-1], aims.smaller_tables)
    moves, sides = wanted(night.planned, aims.moves), wanted(night.partners, aims.sides)
    turned = wanted(moves and sides, aims.changed_sides)
    meetings = wanted(night.bench > 1 or night.byes, Meetings)
    promised = [*partners, *byes, *smaller]
    ranked = [*promised, *moves, *sides, *turned, *meetings]
    search = Search(night, plan, ranked, stream)
    patience = min(PATIENCE_A_SEAT * len(night.players) * night.rounds, MOST_PATIENCE)
    persistence = patience * PERSISTENCE

    if moves:
        search.mend(promised, [], patience, sparing=[*moves, *turned])
    elif sides:
        if not partners[0].faults:
            # A design's meetings are worth keeping, if turning tables round is enough.
            search.turn_tables(sides[0], patience // 2)
        # Partners are easily mended within even sides, but not the other way about.
        search.mend(sides, byes, patience)
        search.mend(promised, sides, patience)
    search.mend(promised, [], persistence)
    for rank, aim in enumerate(ranked):
        graver = ranked[:rank][::-1]
        if turned and aim in sides:
            search.mend(sides, graver, patience, sparing=turned)
        if aim in meetings and smaller and not moves:
            # Where the turns divide exactly, no single exchange between two sizes keeps them even.
            search.mend([*smaller, *meetings], [], patience)
        search.mend([aim], graver, patience)
    return [aim.faults for aim in ranked]
