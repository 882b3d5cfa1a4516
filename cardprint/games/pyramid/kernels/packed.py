"""A game as the kernels see it: ranks in dealing order, a shape, and moves that are numbers of groups."""

import numpy as np

from cardprint.core.cards import Cards
from cardprint.games.pyramid.kernels.shapes import (
    COVERED_PAIR,
    DRAW,
    KIND,
    LAST,
    OPEN,
    PLACES,
    REST,
    Numbers,
    Shapes,
)
from cardprint.games.pyramid.rules import TARGET, Draw, Position, Take
from cardprint.search.kernel import inner

CARDS = 52
# Each card is drawn once at most, or is one of the pyramid's, of which every other move takes at least one.
LONGEST_GAME = CARDS
# Every set of seven uncovered cards, two covered pairs for each card, and a draw.
MOST_MOVES = 2**7 + 2 * 7


def ranks_of(deck: Cards) -> Numbers:
    return np.array([card.rank for card in deck], np.int64)


def shape_of(shapes: Shapes, position: Position) -> int:
    places = sum(1 << place for place, card in enumerate(position.places) if card)
    return int(np.searchsorted(shapes.places, places))


def notation(shapes: Shapes, deck: Cards, moves: Numbers) -> tuple[str, ...]:
    written, dealt = [], shapes.size
    for move in moves.tolist():
        if move == DRAW:
            written.append(str(Draw()))
            dealt += 1
            continue
        places = int(shapes.groups[move, PLACES])
        cards = {deck[place] for place in range(shapes.size) if places >> place & 1}
        if sum(card.rank for card in cards) < TARGET:
            cards.add(deck[dealt - 1])
        written.append(str(Take(frozenset(cards))))
    return tuple(written)


@inner
def add_up(groups: Numbers, ranks: Numbers, totals: Numbers) -> None:
    """Fill in what each group adds up to. Only the pyramid's ranks are read."""
    totals[0] = 0
    for group in range(1, len(groups)):
        totals[group] = totals[groups[group, REST]] + ranks[groups[group, LAST]]


@inner
def list_moves(shapes: Shapes, totals: Numbers, shape: int, drawn: int, in_deck: int, moves: Numbers) -> int:
    """Put the legal moves in `moves` and count them. `drawn` is the rank just drawn, or 0 after a take."""
    groups, first, end = shapes.groups, shapes.first_group[shape], shapes.first_group[shape + 1]
    count = 0
    if drawn:
        for group in range(first, end):
            if totals[group] + drawn == TARGET and groups[group, KIND] == OPEN:
                moves[count] = group
                count += 1
    must_take = count > 0
    if not must_take:
        for group in range(first, end):
            if totals[group] == TARGET:
                must_take |= groups[group, KIND] != COVERED_PAIR
                moves[count] = group
                count += 1
    if in_deck and (shapes.free_draw or not must_take):
        moves[count] = DRAW
        count += 1
    return count
