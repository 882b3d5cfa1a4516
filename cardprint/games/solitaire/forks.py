"""The moments in a Solitaire solution where another move tempts, and what that move would cost."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from cardprint.core.cards import KING, Card
from cardprint.core.records import Verdict
from cardprint.core.rules import Line
from cardprint.games.solitaire.player import Player
from cardprint.games.solitaire.rules import Build, Move, PlayUp, Position, SolitaireRules
from cardprint.games.solitaire.search import solve
from cardprint.search.budget import Budget
from cardprint.search.chance import dice

MOST_NOTES = 4
FORKS_TRIED, PROOFS_TRIED = 8, 2
PROOF_NODES = 5_000
SCOUTING_GAMES, REPORTED_GAMES = 24, 200
TELLING_DROP = 0.15


@dataclass(frozen=True)
class Fork:
    """At move `index`, `tempting` changes the model player's win rate from `rates[0]` to `rates[1]`.
    `loses` is set only where a search has proved that it leaves no win."""

    index: int
    tempting: Build | PlayUp
    rates: tuple[float, float]
    loses: bool = False

    @property
    def cost(self) -> float:
        return self.rates[0] - self.rates[1] + self.loses


def cards_seen(line: Line[Position, Move]) -> list[frozenset[Card]]:
    """For each table of the line, the cards that have been face up so far."""
    in_sight = (
        frozenset(position.waste[-1:]).union(*(column.shown for column in position.columns))
        for position in line.positions
    )
    return list(accumulate(in_sight, lambda earlier, now: earlier | now))


def key_forks(rules: SolitaireRules, line: Line[Position, Move]) -> list[Fork]:
    """The costliest fork in each stretch of the game, until the last hidden card is turned."""
    seen, player = cards_seen(line), Player(rules)

    def weigh(index: int, tempting: Build | PlayUp, games: int) -> Fork:
        right, wrong = (
            player.win_rate(position, games, dice("solitaire/note", games), seen[index])
            for position in (line.positions[index + 1], rules.apply(line.positions[index], tempting))
        )
        return Fork(index, tempting, (right, wrong))

    def worst(indices: range) -> Fork | None:
        options = list(_temptations(rules, line, indices))[:FORKS_TRIED]
        scouted = sorted((weigh(*option, SCOUTING_GAMES) for option in options), key=lambda fork: -fork.cost)
        for fork in [fork for fork in scouted if not fork.rates[1]][:PROOFS_TRIED]:
            astray = rules.apply(line.positions[fork.index], fork.tempting)
            if solve(rules, astray, Budget(nodes=PROOF_NODES)).verdict is Verdict.UNWINNABLE:
                return Fork(fork.index, fork.tempting, fork.rates, loses=True)
        # Measured afresh, because the worst of several rough figures is likely to be too bad.
        return weigh(scouted[0].index, scouted[0].tempting, REPORTED_GAMES) if scouted else None

    digging = sum(any(column.hidden for column in position.columns) for position in line.positions)
    edges = [digging * stretch // MOST_NOTES for stretch in range(MOST_NOTES + 1)]
    forks: dict[Card, Fork] = {}
    for start, stop in pairwise(edges):
        if (fork := worst(range(start, stop))) and fork.cost >= TELLING_DROP:
            forks.setdefault(fork.tempting.card, fork)
    return list(forks.values())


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
