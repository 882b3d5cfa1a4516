"""The moves that tempt a Solitaire player away from a solution."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from cardprint.core.cards import KING, Card
from cardprint.core.records import Verdict
from cardprint.core.rules import Line
from cardprint.games.solitaire.player import Player
from cardprint.games.solitaire.rules import Build, Move, PlayUp, Position, SolitaireRules
from cardprint.games.solitaire.search import solve
from cardprint.kinds.patience.turning_points import (
    PROOF_NODES,
    PROOFS_TRIED,
    Judge,
    TurningPoint,
)
from cardprint.search.budget import Budget
from cardprint.search.chance import dice

TEMPTATIONS_TRIED = 8


def cards_seen(line: Line[Position, Move]) -> list[frozenset[Card]]:
    """For each table of the line, the cards that have been face up so far."""
    in_sight = (
        frozenset(position.waste[-1:]).union(*(column.shown for column in position.columns))
        for position in line.positions
    )
    return list(accumulate(in_sight, lambda earlier, now: earlier | now))


class SolitaireJudge(Judge[Position, Move]):
    scouting_games = 24

    def __init__(self, rules: SolitaireRules, line: Line[Position, Move]) -> None:
        super().__init__(rules, line)
        self.rules, self.seen = rules, cards_seen(line)

    def temptations(self, stretch: range) -> list[tuple[int, Build | PlayUp]]:
        return list(_temptations(self.rules, self.line, stretch))[:TEMPTATIONS_TRIED]

    def prospects(self, index: int, after: Position, games: int) -> float:
        return Player(self.rules).win_rate(after, games, dice("solitaire/note", games), self.seen[index])

    def suspects(self, worst_first: Sequence[TurningPoint[Move]]) -> Sequence[TurningPoint[Move]]:
        return [point for point in worst_first if not point.wrong][:PROOFS_TRIED]

    def is_lost(self, position: Position) -> bool:
        return solve(self.rules, position, Budget(nodes=PROOF_NODES)).verdict is Verdict.UNWINNABLE


def _temptations(
    rules: SolitaireRules, line: Line[Position, Move], indices: range
) -> Iterator[tuple[int, Build | PlayUp]]:
    """Plain moves that the solution passes over, each at the last moment that it is on offer."""
    last_chance = {
        move: index
        for index in indices
        for move in rules.legal_moves(line.positions[index])
        if isinstance(move, Build | PlayUp) and _tempts(line.positions[index], move)
    }
    for move, index in last_chance.items():
        played = line.moves[index]
        # Which of two places a card takes is mostly luck, and there is nothing to learn from that.
        same_card = isinstance(played, Build) and isinstance(move, Build) and played.card == move.card
        if move != played and not same_card:
            yield index, move


def _tempts(position: Position, move: Build | PlayUp) -> bool:
    if isinstance(move, PlayUp) or move.card in position.waste[-1:]:
        return True
    return any(
        shown[:1] == (move.card,) and (hidden or move.card.rank != KING) for hidden, shown in position.columns
    )
