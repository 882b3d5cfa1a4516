"""The moments in a solution where another move tempts, and what that move would cost."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from cardprint.core.rules import Line, Move, PatienceRules, Position

PROOFS_TRIED, PROOF_NODES = 2, 5_000
REPORTED_GAMES = 200


@dataclass(frozen=True)
class TurningPoint(Generic[Move]):
    """At move `index`, `tempting` takes the prospects from `right` to `wrong`. `loses` needs proof."""

    index: int
    tempting: Move
    right: float
    wrong: float
    loses: bool = False

    @property
    def drop(self) -> float:
        return self.right - self.wrong


class Judge(ABC, Generic[Position, Move]):
    """A game says which moves tempt, how good a move looks, and whether a position is lost."""

    scouting_games = 0
    telling_drop = 0.15

    def __init__(self, rules: PatienceRules[Position, Move], line: Line[Position, Move]) -> None:
        self.line, self._apply = line, rules.apply

    @abstractmethod
    def temptations(self, stretch: range) -> Iterable[tuple[int, Move]]:
        """Moves that the line passes over, each with its index."""

    @abstractmethod
    def prospects(self, index: int, after: Position, games: int) -> float:
        """Usually the model player's share of wins, once a move at `index` has led to this position."""

    @abstractmethod
    def is_lost(self, position: Position) -> bool:
        """Only if a search proves it."""

    def suspects(self, worst_first: Sequence[TurningPoint[Move]]) -> Sequence[TurningPoint[Move]]:
        """Those that are worth trying to prove lost."""
        return worst_first[:PROOFS_TRIED]

    def turning_points(self, stretches: Iterable[range]) -> Iterator[TurningPoint[Move]]:
        """The costliest of each stretch, where there is one worth a note."""
        for stretch in stretches:
            scouted = [self._weigh(*option, self.scouting_games) for option in self.temptations(stretch)]
            scouted.sort(key=lambda point: -point.drop)
            lost = (p for p in self.suspects(scouted) if self.is_lost(self._after(p.index, p.tempting)))
            if point := next(lost, None):
                yield replace(point, loses=True)
            elif scouted:
                # Measured afresh, because the worst of several rough figures is likely to be too bad.
                point = self._weigh(scouted[0].index, scouted[0].tempting, REPORTED_GAMES)
                if point.drop >= self.telling_drop:
                    yield point

    def _after(self, index: int, move: Move) -> Position:
        return self._apply(self.line.positions[index], move)

    def _weigh(self, index: int, tempting: Move, games: int) -> TurningPoint[Move]:
        right = self.prospects(index, self.line.positions[index + 1], games)
        return TurningPoint(
            index, tempting, right, self.prospects(index, self._after(index, tempting), games)
        )


def even_stretches(moves: int, count: int) -> list[range]:
    return [range(moves * stretch // count, moves * (stretch + 1) // count) for stretch in range(count)]
