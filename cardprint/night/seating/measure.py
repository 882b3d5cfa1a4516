"""How fair a seating is, by counting."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from cardprint.night.seating.room import Played, Room


@dataclass(frozen=True)
class Spread:
    """The least and the most that any player or pair has of something, and how many have the most."""

    least: int
    most: int
    with_most: int

    @classmethod
    def of(cls, counts: Iterable[int]) -> "Spread":
        tally = Counter(counts)
        most = max(tally, default=0)
        return cls(min(tally, default=0), most, tally[most])

    @property
    def even(self) -> bool:
        """Whether the total is shared as evenly as arithmetic allows."""
        return self.most - self.least <= 1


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
        whole = Spread.of(counts[some] for some in combinations(everyone, size))
        if len(stayed) in (0, 1, len(everyone)):
            return whole
        return Spread(min(counts[some] for some in combinations(stayed, size)), whole.most, whole.with_most)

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
