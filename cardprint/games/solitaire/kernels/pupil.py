"""What each move is worth to the pupil, and how it chooses. It knows no card that has not been face up.

With no skills the pupil does just what the rule card says: every card goes up at once, every card that
fits is taken, and no stack is split.

One who plans the pass spreads each packet, and takes nothing until it has seen the whole pile. Until then
it doesn't read the pile. All else is chosen from the view.

Given advice, it makes a move that this calls for as soon as it can, and never one that this forbids, even if
that leaves it to give up.
"""

from typing import NamedTuple

import numpy as np

from cardprint.core.cards import ACE, KING, PACK
from cardprint.games.solitaire.kernels import table
from cardprint.games.solitaire.kernels.table import FITTING, KINGS, NO_CARD, RANK, View, goes_up, last_of
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.games.solitaire.sight import HIGHEST_LOW_RANK, LONGEST_PLAN
from cardprint.search.bits import how_many
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import Numbers, inlined, inner

DIGS, KEEPS_DOWN, MAKES_PLACES, LEAVES_LOW, MINDS_KINGS, SPLITS, PLANS = (1 << bit for bit in range(7))
# What each technique teaches the pupil.
SKILLS = {
    "turn-up-first": DIGS,
    "make-a-place": MAKES_PLACES,
    "play-up-when-safe": KEEPS_DOWN,
    "leave-low-cards": LEAVES_LOW,
    "room-for-a-king": MINDS_KINGS,
    "split-a-stack": SPLITS,
    "plan-the-pass": PLANS,
}
# The habits of someone who knows only the rule card, which leaves these choices open.
CLEARS_COLUMNS, COLUMNS_FIRST, WASTE_FIRST, FROM_THE_LEFT = (1 << bit for bit in range(20, 24))
# What a plan does with the waste's top card.
NO_PLAN, LEAVE, LAY, PLAY_UP = range(4)

# A move that is worth nothing is left alone, and the stock is turned instead.
AT_ONCE, UP_NOW, TURNS_UP, PREPARES, FITS, SPARE, LAST_RESORT = 1000, 500, 240, 170, 100, 60, 20
EACH_HIDDEN, HABIT, WAVERING = 16, 40, 30
# How stuck the pupil is: the passes through the stock that have brought nothing.
STUCK, DESPERATE = 1, 2
MOST_OPTIONS = 64
# For each card, those that want the same place, itself included.
RIVALS = np.array([next(cards for cards in FITTING if cards >> card.number & 1) for card in PACK])

# Advice has a row for each item: a card, the card that must move before it does, where it goes, and a card
# that a stack is split to play up on its way there. Any but the first may be `NO_CARD`.
ADVISED, AFTER, TO, SPLIT_FOR = range(4)
TO_UP, TO_EMPTY = table.CARDS, table.CARDS + 1


class Glance(NamedTuple):
    """The sets of cards that the pupil notices before it weighs any move."""

    fitting: int  # those that have a place on a column
    ends: int  # the last of each column
    buried: int  # those that lie on hidden cards
    bare: int  # those but Kings that lie on the table itself
    movers: int  # those that the pupil would like to move away
    lone: int  # the movers that have nothing on them


@inner
def list_options(view: View, pile: Numbers, skills: int, options: Numbers) -> int:
    """Write down each move that is worth something, as its worth times `WORTH` plus the move. How many?"""
    glance = _glance(view, skills)
    count, top = 0, view.waste_top
    laying = 0
    if top != NO_CARD and not is_idle(view):
        plans = skills & PLANS and view.recycles_left == table.UNLIMITED
        plan = _plan(view, pile, glance) if plans else NO_PLAN
        laying = PREPARES * (plan == LAY) if plan else _waste_build(view, skills, glance)
        if goes_up(view, top):
            rising = PREPARES * (plan == PLAY_UP) if plan else _waste_up(view, skills, glance)
            count = _add(options, count, rising, table.WASTE, top, table.UP)
        if glance.fitting >> top & 1:
            count = _add_builds(view, options, count, laying, table.WASTE, top)
    for column in range(COLUMNS):
        shown, length = view.shown[column], view.length[column]
        if not length:
            continue
        head, last = shown[0], shown[length - 1]
        clearing = _clearing(view, skills, glance, column, laying)
        if goes_up(view, last):
            rising = _column_up(view, skills, glance, column, clearing)
            count = _add(options, count, rising, column, last, table.UP)
        if glance.fitting >> head & 1:
            count = _add_builds(view, options, count, clearing, column, head)
        if skills & SPLITS and view.may_split:
            for at in range(1, length):
                if glance.fitting >> shown[at] & 1 and goes_up(view, shown[at - 1]):
                    helps = glance.movers >> shown[at - 1] & 1 or _lets_up(glance, shown[at - 1])
                    worth = LAST_RESORT if helps or view.idle_passes else 0
                    count = _add_builds(view, options, count, worth, column, shown[at])
    return count


@inlined
def _glance(view: View, skills: int) -> Glance:
    fitting = ends = buried = bare = 0
    for column in range(COLUMNS):
        head, last = view.shown[column, 0], last_of(view, column)
        fitting |= FITTING[last]
        if last != NO_CARD:
            ends |= 1 << last
            buried |= (view.hidden[column] > 0) << head
            bare |= (view.hidden[column] == 0) << head & ~KINGS
    room_wanted = skills & MINDS_KINGS and buried & KINGS and not fitting & KINGS
    movers = buried | bare if room_wanted else buried
    return Glance(fitting, ends, buried, bare, movers, movers & ends)


@inner
def _plan(view: View, pile: Numbers, glance: Glance) -> int:
    """What becomes of the waste's top card, if the fewest cards are taken that let a mover go.

    A way is what has a place and what can go up, once some cards are taken; where in the pile those lay; the
    size of the waste; and how it began. Ways are tried shortest first, and from the top card on.
    """
    size, packet = view.in_waste + view.in_stock, view.packet
    if how_many(view.remembered) < size:
        return LEAVE
    next_up = 0
    for ace in range(0, table.CARDS, KING):
        top_rank = view.top_rank[table.SUIT[ace]]
        next_up |= 1 << ace + top_rank if top_rank < KING else 0
    room = KINGS if glance.bare & glance.fitting else 0
    top = view.in_waste - 1
    ways = [(glance.fitting | room, next_up, 0, top + 1, NO_PLAN)]
    for fitting, rising, taken, waste, first in ways:
        for step in range(size if glance.movers else 0):
            at = top + step if top + step < size else top + step - size
            card = pile[at]
            if taken >> at & 1 or not (fitting | rising) >> card & 1:
                continue
            depth, gone = at + 1 - how_many(taken & (1 << at) - 1), how_many(taken)
            this_pass = depth >= waste and (depth - waste) % packet == 0
            if not (this_pass or depth % packet == 0 or depth == size - gone):
                continue
            for use in (LAY, PLAY_UP):
                if not (fitting if use == LAY else rising) >> card & 1:
                    continue
                begun = first if first else LEAVE if step else use
                follower = _follower(glance, card) if use == PLAY_UP else 0
                opened = FITTING[card] if use == LAY else 0
                if opened & glance.movers or follower & glance.lone:
                    return begun
                if gone + 1 < LONGEST_PLAN:
                    places = fitting & ~RIVALS[card] | opened if use == LAY else fitting
                    ways.append((places, rising | follower, taken | 1 << at, depth - 1, begun))
    return NO_PLAN


@inlined
def _follower(glance: Glance, card: int) -> int:
    """The next card of its suit, as a set, once any that hide nothing have followed it up from columns."""
    while RANK[card] < KING:
        card += 1
        if not (glance.ends & ~glance.lone) >> card & 1:
            return 1 << card
    return 0


@inlined
def _takes_anything(view: View, glance: Glance) -> bool:
    return bool(view.idle_passes or not glance.buried or view.recycles_left < table.FEW_RECYCLES)


@inlined
def _waste_up(view: View, skills: int, glance: Glance) -> int:
    card = view.waste_top
    if skills & MAKES_PLACES and glance.fitting >> card & 1 and FITTING[card] & glance.movers:
        return SPARE
    if not skills & KEEPS_DOWN or table.is_safe(view, card) or not glance.buried:
        return PREPARES + HABIT if skills & DIGS else UP_NOW
    if _lets_up(glance, card):
        return PREPARES
    return SPARE if _takes_anything(view, glance) else 0


@inlined
def _waste_build(view: View, skills: int, glance: Glance) -> int:
    card = view.waste_top
    if skills & MAKES_PLACES and FITTING[card] & glance.movers:
        return PREPARES
    if not _takes_anything(view, glance):
        if skills & LEAVES_LOW and RANK[card] <= HIGHEST_LOW_RANK:
            return 0
        if skills & MINDS_KINGS and RANK[card] == KING and _other_queen(glance, card):
            return 0
    return FITS + HABIT if skills & WASTE_FIRST else FITS


@inlined
def _other_queen(glance: Glance, king: int) -> bool:
    """Is a Queen waiting for a King of the other colour?"""
    return bool(glance.buried & KINGS >> 1 & ~FITTING[king])


@inlined
def _clearing(view: View, skills: int, glance: Glance, column: int, laying: int) -> int:
    """The worth of taking away all of a column's face-up cards. `laying` is that of the waste's top card."""
    head, hidden = view.shown[column, 0], view.hidden[column]
    plain = FITS + HABIT if skills & COLUMNS_FIRST else FITS
    if hidden:
        return int(TURNS_UP + EACH_HIDDEN * hidden) if skills & DIGS else plain
    if RANK[head] == KING:
        return 0
    top = view.waste_top
    king_on_top = top != NO_CARD and RANK[top] == KING
    king_waits = (glance.buried & KINGS != 0 or king_on_top) and not glance.fitting & KINGS
    if not skills & MINDS_KINGS:
        return plain if king_waits or skills & CLEARS_COLUMNS else 0
    if glance.movers >> head & 1 or (king_waits and laying):
        return PREPARES
    return LAST_RESORT if view.idle_passes >= (STUCK if king_waits else DESPERATE) else 0


@inlined
def _column_up(view: View, skills: int, glance: Glance, column: int, clearing: int) -> int:
    shown, length, card = view.shown[column], view.length[column], last_of(view, column)
    if RANK[card] == ACE or card == view.freed:
        return AT_ONCE
    if skills & MAKES_PLACES and FITTING[card] & glance.buried and not glance.lone >> card & 1:
        return 0
    if not skills & KEEPS_DOWN or table.is_safe(view, card):
        return UP_NOW
    if not glance.buried:
        # The cards of the stock may need places, and each that is taken brings others to the top.
        return UP_NOW if view.idle_passes or not view.in_waste + view.in_stock else 0
    if glance.lone >> card & 1:
        return clearing
    frees_head = length == 2 and glance.movers >> shown[0] & 1 and goes_up(view, shown[0])
    bares_place = length > 1 and FITTING[shown[length - 2]] & glance.movers != 0
    if frees_head or (skills & MAKES_PLACES and bares_place) or _lets_up(glance, card):
        return PREPARES
    return SPARE if view.idle_passes >= DESPERATE else 0


@inlined
def _lets_up(glance: Glance, card: int) -> bool:
    """Could a card that is in the way follow this one up, next or next but one?"""
    if RANK[card] < KING and glance.lone >> (card + 1) & 1:
        return True
    return bool(RANK[card] < KING - 1 and glance.ends >> (card + 1) & glance.lone >> (card + 2) & 1)


@inlined
def _add_builds(view: View, options: Numbers, count: int, worth: int, source: int, card: int) -> int:
    for column in range(COLUMNS):
        if FITTING[last_of(view, column)] >> card & 1:
            count = _add(options, count, worth, source, card, column)
            if RANK[card] == KING:
                break
    return count


@inlined
def _add(options: Numbers, count: int, worth: int, source: int, card: int, target: int) -> int:
    options[count] = worth * table.WORTH + table.carry(source, card, target)
    return count + 1 if worth else count


@inner
def choose(view: View, pile: Numbers, skills: int, advice: Numbers, dice: Dice, options: Numbers) -> int:
    best = 0
    for item in range(len(advice)):
        card, place = advice[item, ADVISED], advice[item, TO]
        if place != NO_CARD and not view.moved >> card & 1:
            move = _called_for(view, card, place)
            if move >= 0 and _obeys(view, advice, move):
                return move
            freed = advice[item, SPLIT_FOR]
            if freed != NO_CARD and _obeys(view, advice, table.carry(0, freed, table.UP)):
                move = _split_for(view, freed)
                if move >= 0:
                    return move
    for at in range(list_options(view, pile, skills, options)):
        doubt = max(WAVERING - at, 0) if skills & FROM_THE_LEFT else below(dice, WAVERING)
        if _obeys(view, advice, options[at] % table.WORTH):
            best = max(best, options[at] + doubt * table.WORTH)
    return best % table.WORTH if best else table.turn(view)


@inlined
def _obeys(view: View, advice: Numbers, move: int) -> bool:
    (_, card, target), moved = table.parts_of(move), view.moved
    for item in range(len(advice)):
        if advice[item, ADVISED] == card and not moved >> card & 1:
            if advice[item, AFTER] != NO_CARD and not moved >> advice[item, AFTER] & 1:
                return False
            if advice[item, TO] != NO_CARD and advice[item, TO] != _place(view, target):
                return False
    return True


@inlined
def _place(view: View, target: int) -> int:
    """A move's target as advice names it."""
    if target == table.UP:
        return TO_UP
    return last_of(view, target) if view.length[target] else TO_EMPTY


@inlined
def _called_for(view: View, card: int, place: int) -> int:
    """The move to this place of a card that has not moved yet, or -1 if it can't be made."""
    source = table.WASTE if view.waste_top == card else -1
    for column in range(COLUMNS):
        length = view.length[column]
        if length and view.shown[column, 0] == card and (length == 1 or place != TO_UP):
            source = column
    if source >= 0 and (place != TO_UP or goes_up(view, card)):
        for target in range(table.PLACES):
            if _place(view, target) == place:
                return table.carry(source, card, target)
    return -1


@inlined
def _split_for(view: View, card: int) -> int:
    """The move of the cards on this one across to its twin, if it could then go up, or else -1."""
    if not goes_up(view, card):
        return -1
    for column in range(COLUMNS):
        for at in range(1, view.length[column]):
            if view.shown[column, at - 1] == card:
                for target in range(COLUMNS):
                    if FITTING[last_of(view, target)] >> view.shown[column, at] & 1:
                        return table.carry(column, view.shown[column, at], target)
    return -1


@inlined
def is_idle(view: View) -> bool:
    """Has the waste's top card nowhere to go?"""
    places = KINGS
    for column in range(COLUMNS):
        places |= FITTING[last_of(view, column)]
    return not places >> view.waste_top & 1 and not goes_up(view, view.waste_top)
