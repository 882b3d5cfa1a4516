"""The moves that tempt a Montana player away from a solution."""

from collections.abc import Iterator
from dataclasses import replace

from cardprint.core.records import Verdict
from cardprint.core.rules import Line
from cardprint.games.montana.player import favourite, win_rate
from cardprint.games.montana.rules import MontanaRules, Move, Position, Shift
from cardprint.games.montana.search import prove
from cardprint.kinds.patience.turning_points import (
    PROOF_NODES,
    Judge,
)
from cardprint.search.budget import Budget
from cardprint.search.chance import dice

TEMPTATIONS_TRIED = 5


class MontanaJudge(Judge[Position, Move]):
    """Lost means that there is no win without a reshuffle."""

    scouting_games = 30

    def __init__(self, rules: MontanaRules, line: Line[Position, Move]) -> None:
        super().__init__(rules, line)
        self.rules = rules

    def temptations(self, stretch: range) -> list[tuple[int, Move]]:
        ranked = sorted(_temptations(self.rules, self.line, stretch), key=lambda option: option[:2])
        return [(index, move) for _, index, move in ranked[:TEMPTATIONS_TRIED]]

    def prospects(self, index: int, after: Position, games: int) -> float:
        return win_rate(self.rules, after, games, dice("montana/note", games))

    def is_lost(self, position: Position) -> bool:
        finding = prove(self.rules, replace(position, orders=()), Budget(nodes=PROOF_NODES))
        return finding.verdict is Verdict.UNWINNABLE


def _temptations(
    rules: MontanaRules, line: Line[Position, Move], indices: range
) -> Iterator[tuple[int, int, Shift]]:
    """Moves that the solution passes over, each ranked 0 if it looks best at a glance and 1 if not."""
    seen: set[tuple[int, Shift]] = set()
    for index in indices:
        position, later = line.positions[index], line.moves[index:]
        # Before a reshuffle the solution doesn't win this deal either, so there is nothing to lose.
        if not all(isinstance(move, Shift) for move in later):
            continue
        best = favourite(rules, position)
        for move in rules.shifts(position):
            rank = int(move != best)
            if move != later[0] and (rank, move) not in seen and not _comes_next(rules, line, index, move):
                seen.add((rank, move))
                yield rank, index, move


def _comes_next(rules: MontanaRules, line: Line[Position, Move], index: int, move: Shift) -> bool:
    """Could this move be brought forward from later in the solution, and change nothing?"""
    position = rules.apply(line.positions[index], move)
    for later in range(index, len(line.moves)):
        if line.moves[later] == move:
            return position == line.positions[later + 1]
        if line.moves[later] not in rules.shifts(position):
            return False
        position = rules.apply(position, line.moves[later])
    return False
