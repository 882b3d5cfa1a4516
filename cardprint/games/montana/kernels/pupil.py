"""How the pupil chooses: by the look of the position after each move, as it has learnt to judge."""

from typing import NamedTuple

from cardprint.games.montana.kernels.tabletop import (
    ACE,
    CARD_AT,
    COLUMN,
    NOTHING,
    PLACE_OF,
    PLACES,
    RANK,
    TWO,
    Tabletop,
    last,
    movers,
    swap,
)
from cardprint.games.montana.rules import COLUMNS, FULL_RUN, ROWS
from cardprint.search.bits import how_many, lowest
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import inlined, inner

# The most that chance adds to a move, in points. Worth is counted in hundredths, so that ties are rare.
WAVERING, GRAIN = 8, 100
# What lies further ahead counts for this many tenths.
FORESIGHT = 7
WON, HOPELESS = 10**6, -(10**9)
WHOLE_ROW = (1 << COLUMNS) - 1


class Judgement(NamedTuple):
    """What the pupil counts in a position. Each technique that it learns adds some points."""

    in_order: int = 0  # for each card
    live_space: int = 0
    stuck: int = 0
    at_home: int = 0
    in_new_row: int = 0  # for each card that is at home once a 2 starts its row
    behind_king: int = 0  # for a space there, short of the row's end
    behind_space: int = 0  # for a space that wakes when the one before it is filled
    open_home: int = 0  # for a space that its own card can fill at once
    looks_ahead: int = 0  # three moves, and not one


@inner
def choose(tabletop: Tabletop, learnt: Judgement, dice: Dice) -> int:
    """The move that looks best, or NOTHING when stuck. Sets of places have a bit for each."""
    homes = started = 0
    for start in range(0, PLACES, COLUMNS):
        if RANK[tabletop[CARD_AT, start]] == TWO:
            homes |= _homes_in_row(tabletop, start)
            started |= WHOLE_ROW << start
    best, highest = NOTHING, HOPELESS
    for ace in range(0, PLACES, COLUMNS):
        space = tabletop[PLACE_OF, ace]
        cards = movers(tabletop, space)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            origin = tabletop[PLACE_OF, card]
            after = _move(tabletop, homes, card, space)
            worth = _worth(tabletop, learnt, after, started)
            if learnt.looks_ahead:
                worth = _two_more(tabletop, learnt, after, started, worth)
            swap(tabletop, card, origin)
            worth += below(dice, WAVERING * GRAIN)
            if worth > highest:
                best, highest = card * PLACES + space, worth
    return best


@inner
def _two_more(tabletop: Tabletop, learnt: Judgement, homes: int, started: int, worth: int) -> int:
    """A position's worth, mixed with the best that two more moves can make of it."""
    highest = HOPELESS
    for ace in range(0, PLACES, COLUMNS):
        space = tabletop[PLACE_OF, ace]
        cards = movers(tabletop, space)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            origin = tabletop[PLACE_OF, card]
            after = _move(tabletop, homes, card, space)
            highest = max(highest, _one_more(tabletop, learnt, after, started))
            swap(tabletop, card, origin)
    return _mixed(worth, highest)


@inner
def _one_more(tabletop: Tabletop, learnt: Judgement, homes: int, started: int) -> int:
    highest = HOPELESS
    for ace in range(0, PLACES, COLUMNS):
        space = tabletop[PLACE_OF, ace]
        cards = movers(tabletop, space)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            origin = tabletop[PLACE_OF, card]
            highest = max(highest, _worth(tabletop, learnt, _move(tabletop, homes, card, space), started))
            swap(tabletop, card, origin)
    return _mixed(_worth(tabletop, learnt, homes, started), highest)


@inlined
def _mixed(now: int, later: int) -> int:
    return now if later == HOPELESS else now + (later - now) * FORESIGHT // 10


@inlined
def _homes_in_row(tabletop: Tabletop, start: int) -> int:
    """The places that hold their own card, in a row that a 2 starts."""
    homes = 0
    for column in range(FULL_RUN):
        homes |= (tabletop[CARD_AT, start + column] == tabletop[CARD_AT, start] + column) << start + column
    return homes


@inlined
def _move(tabletop: Tabletop, homes: int, card: int, space: int) -> int:
    """Make a move, and give the places that then hold their own card."""
    homes &= ~(1 << tabletop[PLACE_OF, card])
    swap(tabletop, card, space)
    if COLUMN[space] == 0:
        return int(homes | _homes_in_row(tabletop, space))
    return int(homes | (homes >> space - 1 & 1) << space)


@inner
def _worth(tabletop: Tabletop, learnt: Judgement, homes: int, started: int) -> int:
    """`started` has the rows whose suits were settled before this choice."""
    top = last(tabletop)
    if how_many(homes) == ROWS * top:
        return WON
    points = learnt.at_home * how_many(homes & started) + learnt.in_new_row * how_many(homes & ~started)
    live = 0
    for first in range(0, PLACES, COLUMNS):
        # A row and a suit have thirteen each, so one loop serves for the runs and the spaces.
        points += learnt.in_order * lowest(~(homes >> first))
        space = tabletop[PLACE_OF, first]
        left = RANK[tabletop[CARD_AT, space - 1]] if COLUMN[space] else TWO
        if left == top:
            points += learnt.behind_king * (COLUMN[space] < top)
        elif left == ACE:
            points += learnt.behind_space
        else:
            live += 1
            points += learnt.open_home * (COLUMN[space] == 0 or homes >> space - 1 & 1)
    return GRAIN * (points + (learnt.live_space * live if live else learnt.stuck))
