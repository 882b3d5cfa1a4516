"""The tables that a game allows, and the rounds played at them."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardprint.core.errors import CardprintError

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
