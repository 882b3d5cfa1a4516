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
    Numbers,
    Tabletop,
    last,
    swap,
    wanted,
)
from cardprint.games.montana.rules import COLUMNS, FULL_RUN, ROWS
from cardprint.search.bits import how_many, lowest
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import inlined, inner

# The most that chance adds to a move, in points. Worth is counted in hundredths, so that ties are rare.
WAVERING, GRAIN = 8, 100
WON, HOPELESS = 10**6, -(10**9)
WHOLE_ROW = (1 << COLUMNS) - 1
LONGEST_TRAIL = 8
# What is noted of each move on a trail. The last three are as they were before it.
MOVE, CARD, ORIGIN, UNTRIED, HOMES, CHANGES = range(6)
TRAIL_SHAPE = LONGEST_TRAIL, CHANGES + 1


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
    open_run: int = 0  # for a space where a run goes on
    follows: int = 0  # each space along its trail, and not for one move only


@inner
def choose(tabletop: Tabletop, learnt: Judgement, dice: Dice, trail: Numbers) -> tuple[int, int]:
    """The first two moves towards the best position on any trail, with NOTHING for each that there isn't.

    An ace takes the place of the card that fills its space, so to follow a space is to keep to one ace.
    Sets of places have a bit for each. `trail` is scratch paper, with a line for each move."""
    homes = started = 0
    for start in range(0, PLACES, COLUMNS):
        if RANK[tabletop[CARD_AT, start]] == TWO:
            homes |= _homes_in_row(tabletop, start)
            started |= WHOLE_ROW << start
    best, highest = (NOTHING, NOTHING), HOPELESS
    made = changes = whim = 0
    untried = _offers(tabletop)
    while untried or made:
        if not untried:
            made -= 1
            swap(tabletop, trail[made, CARD], trail[made, ORIGIN])
            untried, homes, changes = trail[made, UNTRIED], trail[made, HOMES], trail[made, CHANGES]
            continue
        suit = RANK[lowest(untried)]
        ace = lowest(untried) - suit
        untried &= untried - 1
        space = tabletop[PLACE_OF, ace]
        card = wanted(tabletop, space) if COLUMN[space] else suit * COLUMNS + TWO
        trail[made, CARD], trail[made, ORIGIN] = card, tabletop[PLACE_OF, card]
        trail[made, UNTRIED], trail[made, HOMES], trail[made, CHANGES] = untried, homes, changes
        trail[made, MOVE] = card * PLACES + space
        if made:
            changes += space != trail[made - 1, ORIGIN]
        else:
            whim = below(dice, WAVERING * GRAIN)
        homes = _move(tabletop, homes, card, space)
        made += 1
        worth = _worth(tabletop, learnt, homes, started) + whim
        if worth > highest:
            best, highest = (trail[0, MOVE], trail[1, MOVE] if made > 1 else NOTHING), worth
        if not learnt.follows or made == LONGEST_TRAIL:
            untried = 0
        else:
            untried = _offers_of(tabletop, ace) if changes else _offers(tabletop)
    return best


@inlined
def _offers(tabletop: Tabletop) -> int:
    offers = 0
    for ace in range(0, PLACES, COLUMNS):
        offers |= _offers_of(tabletop, ace)
    return offers


@inlined
def _offers_of(tabletop: Tabletop, ace: int) -> int:
    """The moves into an ace's space: a bit at its number, plus the suit of any 2 that fills it."""
    space = tabletop[PLACE_OF, ace]
    if COLUMN[space]:
        return (wanted(tabletop, space) != NOTHING) << ace
    offers = 0
    for suit in range(ROWS):
        offers |= (COLUMN[tabletop[PLACE_OF, suit * COLUMNS + TWO]] > 0) << ace + suit
    return offers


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


@inlined
def _worth(tabletop: Tabletop, learnt: Judgement, homes: int, started: int) -> int:
    """`started` has the rows whose suits were settled before this choice."""
    top = last(tabletop)
    if how_many(homes) == ROWS * top:
        return WON
    points = learnt.at_home * how_many(homes & started) + learnt.in_new_row * how_many(homes & ~started)
    live = 0
    for first in range(0, PLACES, COLUMNS):
        # A row and a suit have thirteen each, so one loop serves for the runs and the spaces.
        run = lowest(~(homes >> first))
        is_open = (run < top) & (RANK[tabletop[CARD_AT, first + run]] == ACE)
        points += learnt.in_order * run + learnt.open_run * is_open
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
