"""Looking ahead in a small endgame, by the rules themselves."""

from collections.abc import Callable, Hashable
from copy import copy
from heapq import heappop, heappush
from itertools import pairwise

from cardprint.core.cards import KING, Card, Suit
from cardprint.games.solitaire.rules import Build, Move, PlayUp, Position, SolitaireRules
from cardprint.games.solitaire.sight import ends

# More positions than these are too many to see through in the head.
MOST_POSITIONS = 80
FEW_PASSES = 2


def hidden(position: Position) -> int:
    return sum(len(column.hidden) for column in position.columns)


def useful_moves(rules: SolitaireRules, position: Position) -> list[Move]:
    """The legal moves, less some that gain nothing.

    All empty columns are alike, so a King goes to the first, and not if he has a column to himself. Part of
    a stack can only cross to a twin, which offered the same place, so it waits until the card under it can
    go up. That argument fails once cards may come down again.
    """
    empty = [at for at, column in enumerate(position.columns) if not column.shown]
    idle: set[Card] = set()
    for face_down, shown in position.columns:
        idle.update(card for card in shown[:1] if card.rank == KING and not face_down)
        idle.update(card for under, card in pairwise(shown) if position.up[under.suit] != under.rank - 1)
    return [
        move
        for move in rules.legal_moves(position)
        if not isinstance(move, Build) or (move.card not in idle and move.column not in empty[1:])
    ]


def _hasty_moves(rules: SolitaireRules, position: Position) -> list[Move]:
    """A column's last card goes up at once if nothing is left to land on it, since nobody can miss it."""
    for card in ends(position):
        others = (
            rank for suit, rank in zip(Suit, position.up, strict=True) if suit.is_red != card.suit.is_red
        )
        if position.up[card.suit] == card.rank - 1 <= min(others):
            return [PlayUp(card)]
    return useful_moves(rules, position)


def dead_end(rules: SolitaireRules, start: Position) -> list[Position] | None:
    """The positions that can be reached, if they are few and each has a hidden card: a proof of a loss."""
    if rules.take_back:
        return None
    if rules.passes and rules.passes > FEW_PASSES:
        # What is lost with any number of passes is lost with these, and has far fewer positions.
        rules = copy(rules)
        rules.passes = None
    seen, waiting = {_shape(start): start}, [start]
    while waiting:
        position = waiting.pop()
        if not hidden(position) or len(seen) > MOST_POSITIONS:
            return None
        following = (rules.apply(position, move) for move in _hasty_moves(rules, position))
        # Digging first finds a way out soonest.
        for after in sorted(following, key=lambda after: sum(after.up) - 9 * hidden(after)):
            if seen.setdefault(_shape(after), after) is after:
                waiting.append(after)
    return list(seen.values())


def short_win(rules: SolitaireRules, start: Position) -> list[Move] | None:
    """It turns up every hidden card with little else on the way, and then plays the rest up."""
    moves: list[Move] = []
    for distance in (hidden, _left):
        if not (found := _way(rules, start, distance)):
            return None
        start, moves = found[0], moves + found[1]
    return moves


def _way(
    rules: SolitaireRules, start: Position, distance: Callable[[Position], int]
) -> tuple[Position, list[Move]] | None:
    seen = {_shape(start)}
    waiting: list[tuple[float, int, Position, list[Move]]] = [(0, 0, start, [])]
    for _ in range(MOST_POSITIONS):
        if not waiting:
            break
        *_, position, moves = heappop(waiting)
        if not distance(position):
            return position, moves
        for move in useful_moves(rules, position) if hidden(position) else _hasty_moves(rules, position):
            if (shape := _shape(after := rules.apply(position, move))) not in seen:
                seen.add(shape)
                heappush(waiting, (len(moves) + 4 * distance(after), len(seen), after, [*moves, move]))
    return None


def _left(position: Position) -> int:
    return 4 * KING - sum(position.up)


def _shape(position: Position) -> Hashable:
    return frozenset(position.columns), position.stock, position.waste, position.recycles
