"""A season's standings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from cardprint.core.names import identity
from cardprint.scores.scorebook import ScoreBook


@dataclass(frozen=True)
class Standing:
    place: int
    player: str
    games: int
    wins: int
    rounds: int
    points: int

    @property
    def average(self) -> float:
        return round(self.points / self.rounds, 1)


def standings(books: Sequence[ScoreBook], *, low_wins: bool) -> list[Standing]:
    """Most wins first, and then the better average for a round. Players level on both share a place."""
    names: dict[str, str] = {}
    games, wins, rounds, points = (Counter[str]() for _ in range(4))
    for book in books:
        for player, total in book.totals.items():
            name = names.setdefault(identity(player), player)
            games[name] += 1
            wins[name] += player in book.winners
            rounds[name] += len(book.entries)
            points[name] += total
    merit = {
        name: (-wins[name], Fraction(points[name] * (1 if low_wins else -1), rounds[name])) for name in games
    }
    places: dict[tuple[int, Fraction], int] = {}
    return [
        Standing(
            places.setdefault(merit[name], place), name, games[name], wins[name], rounds[name], points[name]
        )
        for place, name in enumerate(sorted(merit, key=lambda name: (merit[name], identity(name))), 1)
    ]
