"""Seating a night: a draft from the old plan, a known design or chance, then mended and put in order."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from types import MappingProxyType

from cardprint.core.chance import Stream
from cardprint.night.seating import aims
from cardprint.night.seating.aims import Aim, Meetings
from cardprint.night.seating.designs import designs
from cardprint.night.seating.room import Groups, Played, Request, Room, Round
from cardprint.night.seating.search import Search

# The steps without a gain after which the search gives up: so many for each seat of the night, up to a limit.
PATIENCE_A_SEAT, MOST_PATIENCE = 1_500, 70_000
# It tries so many times longer for what is promised.
PERSISTENCE = 5
# A player over some of their rounds: the player, and the number of the spell.
Spell = tuple[int, int]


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


def take_seats(night: Request, plan: list[Groups]) -> None:
    """Order each table so that everyone has each seat equally often: an equitable edge colouring of the graph
    of players and tables. Each seat in turn is passed along chains of tables until all have their share."""
    # The seats whose players may change places. Each pass settles the last of them.
    passes = [[0, 2], [1, 3]] if night.partners else [[*range(k)] for k in range(night.sizes[0], 1, -1)]
    for seats in passes:
        _settle(night, plan, seats)


def _settle(night: Request, plan: list[Groups], seats: list[int]) -> None:
    seat = seats[-1]
    past = [table for table in night.past if len(table) > seat]
    turns = Counter((table[each], 0) for table in past for each in seats)
    had = Counter((table[seat], 0) for table in past)
    # A share in every few rounds keeps the seats even however early the night ends. A new plan can afford it.
    length = len(night.played) + night.rounds if night.played or night.planned else len(seats)
    spell = dict.fromkeys(night.players, 0)
    tables, candidates = [], []
    for round_, groups in enumerate(plan):
        for number, table in enumerate(groups[: night.bench]):
            if len(table) > seat:
                wishes = night.planned_seats(round_, number)
                # First whoever was to sit here, and last those whose own seat is still to be had.
                ranked = sorted(
                    (wishes.get(one) != seat, wishes.get(one, seat) in seats[:-1], -each, one)
                    for each, one in enumerate(table)
                    if each in seats
                )
                tables.append(table)
                candidates.append([(one, spell[one]) for *_, one in ranked])
                for one, _ in candidates[-1]:
                    turns[one, spell[one]] += 1
                    spell[one] += turns[one, spell[one]] == length
    spells = dict.fromkeys(one for table in candidates for one in table)
    least = {one: turns[one] // len(seats) - had[one] for one in spells}
    most = {one: -(-turns[one] // len(seats)) - had[one] for one in spells}
    for table, (player, _) in zip(tables, _shared(candidates, least, most), strict=True):
        table[table.index(player)], table[seat] = table[seat], player


def _shared(
    candidates: Sequence[Sequence[Spell]], least: Mapping[Spell, int], most: Mapping[Spell, int]
) -> list[Spell]:
    """One of each table's candidates, the first if possible, so that all get between their least and most."""
    chosen = [table[0] for table in candidates]
    held: dict[Spell, list[int]] = {one: [] for one in least}
    for table, one in enumerate(chosen):
        held[one].append(table)

    def passed(givers: Iterable[Spell], wants: Callable[[Spell], bool]) -> bool:
        """Pass the seat along a shortest chain of tables, from a giver to someone who wants it."""
        reached: dict[Spell, int | None] = dict.fromkeys(givers)
        queue = deque(reached)
        while queue and not wants(queue[0]):
            for table in held[queue.popleft()]:
                for one in candidates[table]:
                    if one not in reached:
                        reached[one] = table
                        queue.append(one)
        if not queue:
            return False
        taker = queue[0]
        while (link := reached[taker]) is not None:
            held[taker].append(link)
            chosen[link], taker = taker, chosen[link]
            held[taker].remove(link)
        return True

    for giver in held:
        while len(held[giver]) > most[giver] and passed([giver], lambda one: len(held[one]) < most[one]):
            pass
    while passed(
        (one for one in held if len(held[one]) > least[one]), lambda one: len(held[one]) < least[one]
    ):
        pass
    return chosen
