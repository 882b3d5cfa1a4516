"""What is asked for, with players as numbers: the tables, who is kept where, the past and the old plan."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from cardprint.core.errors import CardprintError, misspelt, quoted
from cardprint.night.seating.room import Groups, Played, Room, Round


class Night:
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
            if name not in self.number:
                raise misspelt(f"{quoted(name)} is kept at a table, but isn't playing.", name, self.names)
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
