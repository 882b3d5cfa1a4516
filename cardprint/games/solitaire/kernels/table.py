"""The table as the model players see it, and their moves.

A *view* has no card in it that has not been face up. The waste and the stock are one *pile*, in the order of
turning. Cards are their numbers in `PACK`, and a set of cards has a bit for each.
"""

import numpy as np
from numpy.typing import DTypeLike

from cardprint.core.cards import KING, PACK, Cards
from cardprint.games.solitaire.rules import (
    COLUMNS,
    Build,
    Draw,
    Move,
    PlayUp,
    Position,
    Recycle,
    SolitaireRules,
)
from cardprint.kinds.tableau import fits_on
from cardprint.search.kernel import Numbers, Struct, inlined, inner

CARDS, SUITS = len(PACK), 4
# Each table of cards has a last entry for this.
NO_CARD = -1
RANK = np.array([card.rank for card in PACK] + [0])
SUIT = np.array([int(card.suit) for card in PACK] + [0])
KINGS = sum(1 << card.number for card in PACK if card.rank == KING)
FITTING = np.array([sum(1 << card.number for card in PACK if fits_on(card, last)) for last in PACK] + [KINGS])

View = Struct
# The fields of every player's view.
IN_SIGHT: dict[str, DTypeLike] = {
    "shown": (np.int8, (COLUMNS, KING)),
    "length": (np.int8, COLUMNS),  # how many are shown
    "hidden": (np.int8, COLUMNS),
    "top_rank": (np.int8, SUITS),
    "in_waste": np.int8,
    "in_stock": np.int8,
    "recycles_left": np.int8,
    "packet": np.int8,
    "may_split": np.bool_,
}
UNLIMITED = 100
# With so few passes to come, there is no time to be choosy.
FEW_RECYCLES = 2

# A move's source and target are places: a column, the waste or up.
WASTE = UP = COLUMNS
PLACES = COLUMNS + 1
DRAW, RECYCLE, RESIGN = -1, -2, -3
# An option is its worth times this, plus the move, so that the best is simply the largest.
WORTH = 4096


def numbered(cards: Cards, size: int) -> list[int]:
    return [card.number for card in cards] + [0] * (size - len(cards))


def look_at(view: View, rules: SolitaireRules, position: Position) -> None:
    """Fill in the fields of a blank view that are `IN_SIGHT`."""
    hidden, shown = zip(*position.columns, strict=True)
    view["shown"] = [numbered(cards, KING) for cards in shown]
    view["length"], view["hidden"] = [*map(len, shown)], [*map(len, hidden)]
    view["top_rank"] = position.up
    view["in_waste"], view["in_stock"] = len(position.waste), len(position.stock)
    view["recycles_left"] = UNLIMITED if rules.passes is None else rules.passes - 1 - position.recycles
    view["packet"], view["may_split"] = rules.draw, rules.split_stacks


def move_of(move: int) -> Move:
    if move in (DRAW, RECYCLE):
        return Draw() if move == DRAW else Recycle()
    _, card, target = parts_of(move)
    return PlayUp(PACK[card]) if target == UP else Build(PACK[card], target)


@inlined
def carry(source: int, card: int, target: int) -> int:
    """The move of a card."""
    return (source * CARDS + card) * PLACES + target


@inlined
def parts_of(move: int) -> tuple[int, int, int]:
    return move // PLACES // CARDS, move // PLACES % CARDS, move % PLACES


@inlined
def last_of(view: View, column: int) -> int:
    length = view.length[column]
    return int(view.shown[column, length - 1] if length else NO_CARD)


@inlined
def total(counts: Numbers) -> int:
    """Quicker than `sum`, both to compile and to run."""
    result = 0
    for place in range(len(counts)):
        result += counts[place]
    return result


@inlined
def goes_up(view: View, card: int) -> bool:
    return bool(view.top_rank[SUIT[card]] == RANK[card] - 1)


@inlined
def lowest_top(view: View, suit: int) -> int:
    """The lower of the two top ranks of this suit's colour."""
    return int(min(view.top_rank[suit], view.top_rank[SUITS - 1 - suit]))


@inlined
def is_safe(view: View, card: int) -> bool:
    """Have both the cards that could want to lie on this one gone up?"""
    return bool(RANK[card] <= max(2, lowest_top(view, SUIT[card] ^ 1) + 1))


@inlined
def turn(view: View) -> int:
    if view.in_stock:
        return DRAW
    return RECYCLE if view.in_waste and view.recycles_left else RESIGN


@inner
def make(view: View, pile: Numbers, move: int) -> None:
    """Make a move, but turn no hidden card up. Places that are left are cleared, so like views are equal."""
    source, card, target = parts_of(move)
    if move == DRAW:
        turned = min(view.packet, view.in_stock)
        view.in_waste += turned
        view.in_stock -= turned
    elif move == RECYCLE:
        view.in_stock, view.in_waste = view.in_waste, 0
        view.recycles_left -= view.recycles_left != UNLIMITED
    elif source == WASTE:
        view.in_waste -= 1
        for at in range(view.in_waste, view.in_waste + view.in_stock):
            pile[at] = pile[at + 1]
        pile[view.in_waste + view.in_stock] = 0
        lay(view, card, target)
    else:
        left = 0
        while view.shown[source, left] != card:
            left += 1
        for at in range(left, view.length[source]):
            lay(view, view.shown[source, at], target)
            view.shown[source, at] = 0
        view.length[source] = left


@inlined
def lay(view: View, card: int, target: int) -> None:
    if target == UP:
        view.top_rank[SUIT[card]] += 1
    else:
        view.shown[target, view.length[target]] = card
        view.length[target] += 1
