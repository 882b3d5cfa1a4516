"""Why a move loses, found by looking ahead in a small endgame with the rules themselves.

A failure is a card that can never leave its hidden ones, with where the cards that it needs lie. Frozen:
these searches pick a puzzle's answer and its other choices, so codes depend on them.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy
from enum import StrEnum, auto
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from cardprint.core.cards import KING, PACK, Card, Suit
from cardprint.games.solitaire.rules import Build, Move, PlayUp, Position, SolitaireRules
from cardprint.games.solitaire.sight import ends, hidden_count
from cardprint.kinds.tableau import fits_on

# More positions than these are too many to see through in the head.
MOST_POSITIONS = 80
FEW_PASSES = 2


class Plight(StrEnum):
    GONE_UP = auto()
    FACE_DOWN = auto()
    COVERED = auto()
    OUT_OF_REACH = auto()  # it never comes to the top of the waste
    HOMELESS = auto()  # it does, but never has a column to go to


class Lack(NamedTuple):
    """A card that is not to be had, however the game goes on, and the card that it lies `under`."""

    card: Card
    plight: Plight
    under: Card | None = None


class Failure(NamedTuple):
    """`stuck` can't go up for want of `first`, which may be itself, nor move for want of `places`."""

    stuck: Card
    first: Lack
    places: Sequence[Lack]


def failures(rules: SolitaireRules, position: Position, move: Move) -> list[Failure]:
    """A failure for each card that the move leaves stuck for good. Empty unless every way on was tried."""
    future = dead_end(rules, rules.apply(position, move)) or []
    covers = _last_covers(future)
    found = []
    for stuck in dict.fromkeys(covers.values()):
        in_sight = [later for later in future if later.column_of(stuck) is not None]
        highest = max(later.up[stuck.suit] for later in in_sight)
        first = _lasting_lack(Card(highest + 1, stuck.suit), in_sight, covers)
        places = [_lasting_lack(card, in_sight, covers) for card in PACK if fits_on(stuck, card)]
        if first and first.plight is not Plight.HOMELESS and all(places):
            found.append(Failure(stuck, first, [place for place in places if place]))
    return found


def _last_covers(future: Sequence[Position]) -> dict[Card, Card]:
    """For each card that is never turned up, the card at which the digging stops."""
    covers = {}
    for stages in zip(*(later.columns for later in future), strict=True):
        hidden, shown = min(stages, key=lambda column: len(column.hidden))
        if hidden:
            covers.update(dict.fromkeys(hidden, shown[0]))
    return covers


def _lasting_lack(card: Card, future: Sequence[Position], covers: Mapping[Card, Card]) -> Lack | None:
    if card in covers:
        return Lack(card, Plight.FACE_DOWN, covers[card])
    if all(card in later.waste + later.stock or card.rank <= later.up[card.suit] for later in future):
        if all(card.rank <= later.up[card.suit] for later in future):
            return Lack(card, Plight.GONE_UP)
        seen = any(card in later.waste[-1:] for later in future)
        return Lack(card, Plight.HOMELESS if seen else Plight.OUT_OF_REACH)
    lying_on = {_lying_on(card, later) for later in future}
    cover = lying_on.pop()
    return Lack(card, Plight.COVERED, cover) if cover and not lying_on else None


def _lying_on(card: Card, position: Position) -> Card | None:
    pairs = (pair for column in position.columns for pair in pairwise(column.shown))
    return next((cover for under, cover in pairs if under == card), None)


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
    seen, waiting = {_key(start): start}, [start]
    while waiting:
        position = waiting.pop()
        if not hidden_count(position) or len(seen) > MOST_POSITIONS:
            return None
        following = (rules.apply(position, move) for move in _hasty_moves(rules, position))
        # Digging first finds a way out soonest.
        for after in sorted(following, key=lambda after: sum(after.up) - 9 * hidden_count(after)):
            if seen.setdefault(_key(after), after) is after:
                waiting.append(after)
    return list(seen.values())


def short_win(rules: SolitaireRules, start: Position) -> list[Move] | None:
    """A win that turns up every hidden card with little else on the way, and then plays the rest up."""
    moves: list[Move] = []
    for distance in (hidden_count, lambda position: len(PACK) - sum(position.up)):
        if not (found := _way(rules, start, distance)):
            return None
        start, moves = found[0], moves + found[1]
    return moves


def _way(
    rules: SolitaireRules, start: Position, distance: Callable[[Position], int]
) -> tuple[Position, list[Move]] | None:
    seen = {_key(start)}
    waiting: list[tuple[float, int, Position, list[Move]]] = [(0, 0, start, [])]
    for _ in range(MOST_POSITIONS):
        if not waiting:
            break
        *_, position, moves = heappop(waiting)
        if not distance(position):
            return position, moves
        for move in (
            useful_moves(rules, position) if hidden_count(position) else _hasty_moves(rules, position)
        ):
            if (key := _key(after := rules.apply(position, move))) not in seen:
                seen.add(key)
                heappush(waiting, (len(moves) + 4 * distance(after), len(seen), after, [*moves, move]))
    return None


def _key(position: Position) -> Hashable:
    return frozenset(position.columns), position.stock, position.waste, position.recycles
