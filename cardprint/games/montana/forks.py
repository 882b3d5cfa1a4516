"""The moments in a Montana solution where another move tempts, and what that move would cost."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardprint.core.records import Verdict
from cardprint.core.rules import Line
from cardprint.games.montana.player import favourite, win_rate
from cardprint.games.montana.rules import MontanaRules, Move, Position, Shift
from cardprint.games.montana.search import prove
from cardprint.search.budget import Budget
from cardprint.search.chance import dice

STEPS_A_NOTE = 14
FORKS_TRIED, PROOFS_TRIED = 5, 2
PROOF_NODES = 5_000
SCOUTING_GAMES, REPORTED_GAMES = 30, 200
TELLING_DROP = 0.15


@dataclass(frozen=True)
class Fork:
    """At move `index`, `tempting` is proved to leave no win without a reshuffle (`loses`), or else changes
    the model player's win rate from `rates[0]` to `rates[1]`."""

    index: int
    tempting: Shift
    loses: bool
    rates: tuple[float, float] = (0, 0)

    @property
    def cost(self) -> float:
        return 1 if self.loses else self.rates[0] - self.rates[1]


def key_forks(rules: MontanaRules, line: Line[Position, Move], steps: int) -> list[Fork]:
    """The costliest fork in each stretch of the first `steps` moves, where there is one worth a note."""
    stretches = max(1, round(steps / STEPS_A_NOTE))
    forks = []
    for stretch in range(stretches):
        indices = range(steps * stretch // stretches, steps * (stretch + 1) // stretches)
        options = sorted(_temptations(rules, line, indices), key=lambda option: option[:2])[:FORKS_TRIED]
        scouted = [_weigh(rules, line, index, move, SCOUTING_GAMES) for _, index, move in options]
        scouted.sort(key=lambda fork: -fork.cost)
        if lost := next((fork for fork in scouted[:PROOFS_TRIED] if _loses(rules, line, fork)), None):
            forks.append(replace(lost, loses=True))
        elif scouted:
            # Measured afresh, because the worst of several rough figures is likely to be too bad.
            fork = _weigh(rules, line, scouted[0].index, scouted[0].tempting, REPORTED_GAMES)
            if fork.cost >= TELLING_DROP:
                forks.append(fork)
    return forks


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


def _weigh(rules: MontanaRules, line: Line[Position, Move], index: int, tempting: Shift, games: int) -> Fork:
    astray = rules.apply(line.positions[index], tempting)
    right, wrong = (
        win_rate(rules, position, games, dice("montana/note", games))
        for position in (line.positions[index + 1], astray)
    )
    return Fork(index, tempting, loses=False, rates=(right, wrong))


def _loses(rules: MontanaRules, line: Line[Position, Move], fork: Fork) -> bool:
    astray = replace(rules.apply(line.positions[fork.index], fork.tempting), orders=())
    return prove(rules, astray, Budget(nodes=PROOF_NODES)).verdict is Verdict.UNWINNABLE
