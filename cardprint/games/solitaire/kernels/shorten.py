"""Making a win short enough to print."""

from collections.abc import Iterator, Sequence

import numpy as np

from cardprint.core.cards import ACE
from cardprint.core.errors import IllegalMoveError
from cardprint.core.rules import replay_win
from cardprint.games.solitaire.kernels.beam import FOR_A_SHORT_WIN, FOR_ANY_WIN, sweep
from cardprint.games.solitaire.kernels.packed import COST, layout_of, notation, pack
from cardprint.games.solitaire.rules import Build, Move, PlayUp, Position, SolitaireRules
from cardprint.search.budget import Budget

# Each sweep is guided by the line that the last one left, and may try about this many positions.
SWEEPS = ((FOR_ANY_WIN, 20_000), (FOR_A_SHORT_WIN, 40_000), (FOR_A_SHORT_WIN, 160_000))


def shorten(rules: SolitaireRules, table: Position, moves: Sequence[str]) -> tuple[str, ...]:
    """A win that is no longer, plays Aces up from the columns at once, and has no card move to spare."""
    layout = layout_of(rules, table)
    for weights, nodes in SWEEPS:
        line = replay_win(rules, table, moves)
        stops = [0, *(made for made, move in enumerate(line.moves, 1) if isinstance(move, Build | PlayUp))]
        guide = np.array([pack(line.positions[made], table) for made in stops])
        guide[:, COST] = stops
        if win := sweep(layout, guide, weights, max(1, nodes // max(len(stops), 52)), Budget()):
            made = stops[win.guided]
            moves = (*moves[:made], *notation(rules, line.positions[made], win.steps))
    return tuple(map(str, _tidied(rules, table, replay_win(rules, table, moves).moves)))


def _tidied(rules: SolitaireRules, table: Position, moves: Sequence[Move]) -> list[Move]:
    """Leave out builds, one at a time, for as long as the rest still wins."""
    best = _followed(rules, table, moves) or list(moves)
    while shorter := next(_without_a_build(rules, table, best), None):
        best = shorter
    return best


def _without_a_build(rules: SolitaireRules, table: Position, moves: list[Move]) -> Iterator[list[Move]]:
    for index, move in enumerate(moves):
        if isinstance(move, Build) and (rest := _followed(rules, table, moves[index + 1 :])):
            yield moves[:index] + rest
        table = rules.apply(table, move)


def _followed(rules: SolitaireRules, table: Position, moves: Sequence[Move]) -> list[Move] | None:
    """The moves, with each Ace played up once it is free on a column and left there. None unless they win."""
    made: list[Move] = []
    for move in moves:
        while ace := next((c.shown[-1] for c in table.columns if c.shown and c.shown[-1].rank == ACE), None):
            made.append(PlayUp(ace))
            table = rules.apply(table, made[-1])
        if isinstance(move, Build | PlayUp) and move.card.rank == ACE:
            if table.up[move.card.suit]:
                continue
            move = PlayUp(move.card)
        try:
            table = rules.apply(table, move)
        except IllegalMoveError:
            return None
        made.append(move)
    return made if rules.is_won(table) else None
