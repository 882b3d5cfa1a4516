"""Deciding a Solitaire position, and making its win short enough to print.

Beams find the hard wins, and exhaustive search proves the losses. A node is a position that was expanded.
"""

from collections.abc import Sequence

import numpy as np

from cardprint.core.cards import ACE
from cardprint.core.errors import IllegalMoveError
from cardprint.core.records import Verdict
from cardprint.core.rules import replay_win
from cardprint.games.solitaire.kernels import searches
from cardprint.games.solitaire.kernels.searches import FOR_A_SHORT_WIN, FOR_ANY_WIN, Exploration, sweep
from cardprint.games.solitaire.kernels.steps import COST, Layout, layout_of, notation, pack
from cardprint.games.solitaire.rules import Build, Move, PlayUp, Position, SolitaireRules
from cardprint.games.solitaire.sight import ends
from cardprint.search.budget import MEMORY, Budget, Claim, Finding
from cardprint.search.kernel import Numbers

# In each round, the room for positions, the room for those of the kinder game, and the beam's width.
ROUNDS = ((2**10, 2**12, 32), (2**13, 2**16, 256), (2**16, 2**18, 1024), (2**18, 2**21, 4096))
# A round's two tables and its beam take about this much for each position of the first table.
BYTES_PER_ROUND_POSITION = 640

# In shortening, each sweep is guided by the line that the last one left, and tries about so many positions.
SWEEPS = ((FOR_ANY_WIN, 20_000), (FOR_A_SHORT_WIN, 40_000), (FOR_A_SHORT_WIN, 160_000))


def solve(rules: SolitaireRules, position: Position, budget: Budget) -> Finding:
    """A verdict with all cards known. Gives up when the budget or the memory runs out."""
    with Claim(budget) as claim:
        verdict, steps = _decide(layout_of(rules, position), pack(position, position), budget, claim)
    return Finding(verdict, notation(rules, position, steps))


def _decide(layout: Layout, start: Numbers, budget: Budget, claim: Claim) -> tuple[Verdict, list[int]]:
    exact = Exploration(layout, start, 1)
    # A loss with every card of the talon to hand is a loss, and is far easier to prove.
    kinder = None if layout.open_talon else Exploration(layout._replace(open_talon=True), start, 1)
    # A win without taking back is a win, and is far easier to find.
    stricter = layout._replace(take_back=False)
    for capacity, kinder_capacity, width in ROUNDS:
        claim.grow_to(capacity * BYTES_PER_ROUND_POSITION)
        exact.widen(capacity)
        if (verdict := exact.run(budget)) is not Verdict.UNKNOWN or budget.exhausted:
            return verdict, exact.steps
        if kinder:
            kinder.widen(kinder_capacity)
            if (verdict := kinder.run(budget)) is Verdict.UNWINNABLE:
                return verdict, []
            if verdict is Verdict.WINNABLE:
                kinder = None
        if win := sweep(stricter, start[None], FOR_ANY_WIN, width, budget):
            return Verdict.WINNABLE, win.steps
    # The last two searches each need all the memory.
    del kinder
    if not budget.exhausted:
        claim.grow_to(MEMORY)
        exact.widen(searches.MOST_POSITIONS)
    if (verdict := exact.run(budget)) is not Verdict.UNKNOWN or budget.exhausted:
        return verdict, exact.steps
    del exact
    win = sweep(stricter, start[None], FOR_ANY_WIN, searches.WIDEST, budget)
    return (Verdict.WINNABLE, win.steps) if win else (Verdict.UNKNOWN, [])


def shorten(rules: SolitaireRules, position: Position, moves: Sequence[str]) -> tuple[str, ...]:
    """A win that is no longer, plays Aces up from the columns at once, and has no card move to spare."""
    layout = layout_of(rules, position)
    for weights, nodes in SWEEPS:
        line = replay_win(rules, position, moves)
        stops = [0, *(made for made, move in enumerate(line.moves, 1) if isinstance(move, Build | PlayUp))]
        guide = np.array([pack(line.positions[made], position) for made in stops])
        guide[:, COST] = stops
        if win := sweep(layout, guide, weights, max(1, nodes // max(len(stops), 52)), Budget()):
            made = stops[win.guided]
            moves = (*moves[:made], *notation(rules, line.positions[made], win.steps))
    swept = replay_win(rules, position, moves).moves
    return tuple(map(str, _tidied(rules, position, _followed(rules, position, swept) or swept)))


def _tidied(rules: SolitaireRules, start: Position, moves: Sequence[Move]) -> Sequence[Move]:
    """Leave out builds, one at a time, for as long as the rest still wins."""
    position = start
    for at, move in enumerate(moves):
        if isinstance(move, Build) and (rest := _followed(rules, position, moves[at + 1 :])):
            return _tidied(rules, start, [*moves[:at], *rest])
        position = rules.apply(position, move)
    return moves


def _followed(rules: SolitaireRules, position: Position, moves: Sequence[Move]) -> list[Move] | None:
    """The moves, with each Ace played up once it is free on a column and left there. None unless they win."""
    made: list[Move] = []
    for move in moves:
        while ace := next((card for card in ends(position) if card.rank == ACE), None):
            made.append(PlayUp(ace))
            position = rules.apply(position, made[-1])
        if isinstance(move, Build | PlayUp) and move.card.rank == ACE:
            if position.up[move.card.suit]:
                continue
            move = PlayUp(move.card)
        try:
            position = rules.apply(position, move)
        except IllegalMoveError:
            return None
        made.append(move)
    return made if rules.is_won(position) else None
