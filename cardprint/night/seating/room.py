"""The tables that a game allows, the seating that is asked for, and how fair a seating is."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from cardprint.core.errors import CardprintError, quoted

# Two at a table is a poor game, so it is a last resort.
COMFORTABLE = 3

# The tables from table 1, each clockwise, so partners are first and third, second and fourth.
Round = tuple[tuple[str, ...], ...]
# A round in the making, with players as numbers. After the tables comes the bench, for those with a bye.
Groups = list[list[int]]


@dataclass(frozen=True)
class Played:
    tables: Round
    byes: tuple[str, ...] = ()

    @property
    def present(self) -> tuple[str, ...]:
        return (*(name for table in self.tables for name in table), *self.byes)

    @property
    def at_smaller_tables(self) -> tuple[str, ...]:
        largest = max(map(len, self.tables), default=0)
        return tuple(name for table in self.tables if len(table) < largest for name in table)


@dataclass(frozen=True)
class Room:
    legal: Sequence[int]
    usual: int
    partners: bool

    def sizes(self, players: int) -> list[int]:
        """The tables, largest first. Whoever is left over has a bye."""
        for seated in range(players, 0, -1):
            sizes = self._shared(seated)
            if all(size in self.legal for size in sizes):
                return sizes
        raise CardprintError(f"A table needs at least {min(self.legal)} players, not {players}.")

    def _shared(self, players: int) -> list[int]:
        """Tables of the usual size, with a few a little smaller, or else a little larger."""
        tables = -(-players // self.usual)
        while (
            tables > 1
            and players // tables < max(COMFORTABLE, min(self.legal))
            and -(-players // (tables - 1)) in self.legal
        ):
            tables -= 1
        return [players // tables + (table < players % tables) for table in range(tables)]


class Request:
    """A night to seat, with players as numbers: the tables, who is kept where, the past and the old plan."""

    def __init__(
        self,
        names: Sequence[str],
        rounds: int,
        room: Room,
        stay: Mapping[str, int],
        played: Sequence[Played],
        planned: Sequence[Round],
    ) -> None:
        self.names, self.rounds, self.partners, self.played = names, rounds, room.partners, played
        self.players = range(len(names))
        self.sizes = room.sizes(len(names))
        self.bench = len(self.sizes)
        self.byes = len(names) - sum(self.sizes)
        self.number = {name: player for player, name in enumerate(names)}
        self._check(stay)
        self.stay = {self.number[name]: table - 1 for name, table in stay.items()}
        expected = dict.fromkeys(name for tables in planned for table in tables for name in table)
        known = {*expected, *(played[-1].present if played else ())}
        self.arrivals = [self.number[name] for name in names if known and name not in known]
        # An arrival takes over a leaver's places.
        leavers = [name for name in expected if name not in self.number]
        heirs = dict(zip(leavers, reversed(self.arrivals), strict=False))
        self.unplanned = set(self.arrivals) - set(heirs.values())
        # In a night of one round, someone who had a bye can't be told from an arrival.
        same_seats = len(leavers) == len(self.arrivals) or (rounds == 1 and not played)
        self.as_planned = len(planned) == rounds and same_seats
        places = self.number | heirs
        self.planned = [
            [[places[name] for name in table if name in places] for table in tables]
            for tables in planned[:rounds]
        ]
        self._seats = {
            (round_, number): {places[name]: seat for seat, name in enumerate(table) if name in places}
            for round_, tables in enumerate(planned)
            for number, table in enumerate(tables)
        }
        # The tables already played, with None for someone who has left.
        self.past = [
            [self.number.get(name) for name in table] for round_ in played for table in round_.tables
        ]

    def _check(self, stay: Mapping[str, int]) -> None:
        for name, table in stay.items():
            if not 1 <= table <= len(self.sizes):
                there = f"tables 1 to {len(self.sizes)}" if len(self.sizes) > 1 else "only table 1"
                raise CardprintError(
                    f"{quoted(name)} can't stay at table {table}: {len(self.names)} players use {there}."
                )
        for (table, kept), size in zip(Counter(stay.values()).most_common(), self.sizes, strict=False):
            if kept > size:
                raise CardprintError(
                    f"{kept} players are kept at table {table}, which seats {size} when "
                    f"{len(self.names)} play. Keep fewer there."
                )

    def obeys(self, tables: Groups) -> bool:
        """Whether the tables are of the right sizes, with nobody away from where they are kept."""
        return sorted(map(len, tables), reverse=True) == self.sizes and all(
            self.stay.get(player, number) == number for number, table in enumerate(tables) for player in table
        )

    def planned_seats(self, round_: int, number: int) -> dict[int, int]:
        return self._seats.get((round_, number), {})

    def past_pairs(self, *sides: slice) -> Counter[tuple[int, ...]]:
        """How often two players have shared one of these parts of a table."""
        groups = (
            [player for player in table[side] if player is not None] for table in self.past for side in sides
        )
        return Counter(pair for group in groups for pair in combinations(sorted(group), 2))

    def past_turns(self, whose: Callable[[Played], Sequence[str]]) -> list[int]:
        """Each player's turns at something unwelcome. An arrival joins the back of the queue, owing none."""
        turns: Counter[str] = Counter()
        before: set[str] = set()
        for round_ in (*self.played, Played((), tuple(self.names))):
            most = max((turns[name] for name in before.intersection(round_.present)), default=0)
            for name in set(round_.present) - before:
                turns[name] = max(turns[name], most)
            before = set(round_.present)
            if round_.tables:
                turns.update(whose(round_))
        return [turns[name] for name in self.names]


@dataclass(frozen=True)
class Spread:
    """The least and the most that any player or pair has of something, and how many have the most."""

    least: int
    most: int
    with_most: int


@dataclass(frozen=True)
class Fairness:
    """A `most` counts everyone. A `least` counts those who are there all night, if at least two are."""

    everyone_stayed: bool
    # Over pairs. A meeting is a round at the same table, as partners or as opponents.
    meetings: Spread
    oppositions: Spread
    partnerings: Spread
    # Over players. A smaller table is one with fewer players than another in its round.
    byes: Spread
    smaller_tables: Spread
    seats: tuple[Spread, ...]


def fairness(rounds: Sequence[Played], room: Room) -> Fairness:
    attended = Counter(name for round_ in rounds for name in round_.present)
    everyone = sorted(attended)
    stayed = [name for name in everyone if attended[name] == len(rounds)]
    tables = [table for round_ in rounds for table in round_.tables]

    def spread(groups: Iterable[Iterable[str]], size: int) -> Spread:
        counts = Counter(some for group in groups for some in combinations(sorted(group), size))
        tally = Counter(counts[some] for some in combinations(everyone, size))
        most, regulars = max(tally, default=0), stayed if len(stayed) > 1 else everyone
        least = min((counts[some] for some in combinations(regulars, size)), default=0)
        return Spread(least, most, tally[most])

    sides = [table[side::2] for table in tables for side in (0, 1)] if room.partners else []
    rivals = [(one, other) for table in tables for one in table[::2] for other in table[1::2]]
    meetings = spread(tables, 2)
    return Fairness(
        everyone_stayed=stayed == everyone,
        meetings=meetings,
        oppositions=spread(rivals, 2) if room.partners else meetings,
        partnerings=spread(sides, 2),
        byes=spread((round_.byes for round_ in rounds), 1),
        smaller_tables=spread((round_.at_smaller_tables for round_ in rounds), 1),
        seats=tuple(
            spread((table[seat : seat + 1] for table in tables), 1)
            for seat in range(max(map(len, tables), default=0))
        ),
    )
