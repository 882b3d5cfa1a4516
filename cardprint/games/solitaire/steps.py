"""The steps worth trying from a position.

A step moves one card, with any on it. The rules below leave steps out. Each keeps at least one of the
wins that have the fewest steps, so together they lose no win.

**Turning is part of a step.** Turns of the stock commute with moves that don't touch it, so they can wait
until a card of the talon is played. That card is taken the first time it shows: a later time gives the same
position with fewer passes left.

**Shifting is part of a step.** A loose stack can only shift from one parent to the twin, and can shift
straight back. All that this changes is which twin is free, which matters only when one goes up. So the
shift waits until then. A King that moves between empty columns changes nothing.

**A safe card goes up at once.** A free card of rank r is safe if the other colour is up to r - 2 and its
twin's suit up to r - 3. Call *low* the card, the other colour to r - 1, both its own colour's suits to
r - 2, and all below it in its suit. Only low cards can be built on low cards, and each is up or is next to
go up. Follow any win, but play each low card up as soon as it is free in a column or leaves the waste, and
leave it there. Every move of another card stays legal, and the talon changes just as it did. So there is a
win that starts with the safe card and is no longer, and taking back a card that would be safe is a detour.
Without take-back, a card is also safe once both cards that could be built on it are up.
Cards of the talon are safe only if it is open, for otherwise taking one changes which others can be had.

**From an open talon, a card is built only for the next step to use.** Until something is built or shifted
on to it, the card only takes up a place, and in the talon it is always to hand. So its step can be put off
until just before that use, or dropped if it goes up first. The position remembers the card as *owed*, in
the bits that an open talon doesn't need for the waste's size.
"""

from cardprint.games.solitaire.packed import (
    ALL,
    COST,
    CROSSED,
    PLACES,
    RECYCLES_SHIFT,
    STEP,
    TO_EMPTY,
    TO_UP,
    UNMOVED,
    UP,
    WASTE_SHIFT,
    Layout,
    Numbers,
)
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.search.kernel import inner

ACES = 0xF
KINGS = ACES << 48
FIRST_TWINS = ALL // 3
BLACK = ALL // 5
# No card has more than three places to go.
MOST_STEPS = 3 * 52


@inner
def count(cards: int) -> int:
    total = 0
    while cards:
        cards &= cards - 1
        total += 1
    return total


@inner
def _lowest(cards: int) -> int:
    return count((cards & -cards) - 1)


@inner
def _twins(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


@inner
def _other_colour(cards: int) -> int:
    return (cards & BLACK) << 2 | cards >> 2 & BLACK


@inner
def _safe(up: int, take_back: bool) -> int:
    """The cards that are safe if they can go up."""
    both_others = _other_colour(up & _twins(up))
    safe = (both_others << 8 | 0xFF) & (_twins(up) << 12 | 0xFFF)
    return safe if take_back else safe | both_others << 4


@inner
def _add(rows: Numbers, at: int, unmoved: int, up: int, crossed: int, step: int, cost: int) -> int:
    rows[at, UNMOVED], rows[at, UP], rows[at, CROSSED] = unmoved, up, crossed
    rows[at, STEP], rows[at, COST] = step, cost
    return at + 1


@inner
def _add_builds(
    rows: Numbers, at: int, unmoved: int, up: int, crossed: int, card: int, places: int, cost: int
) -> int:
    if 1 << card & KINGS:
        if places >> TO_EMPTY & 1:
            at = _add(rows, at, unmoved, up, crossed, card + PLACES * TO_EMPTY, cost)
        return at
    for cross in range(2):
        parent = (card + 4) ^ 2 ^ cross
        if places >> parent & 1:
            at = _add(rows, at, unmoved, up, crossed | cross << card, card + PLACES * parent, cost)
    return at


@inner
def _add_talon_steps(
    layout: Layout, rows: Numbers, at: int, unmoved: int, up: int, crossed: int, rising: int, places: int
) -> int:
    """The steps of the cards that turning can bring to the top of the waste."""
    waste, recycles, draw = unmoved >> WASTE_SHIFT & 63, unmoved >> RECYCLES_SHIFT, layout.draw
    fitting = _other_colour((places | _twins(places)) & ALL) >> 4 | KINGS * (places >> TO_EMPTY)
    playable = unmoved & (rising | fitting)
    size = count(unmoved & layout.talon_cards)
    depth = 0
    for index in range(len(layout.talon)):
        card = layout.talon[index]
        depth += unmoved >> card & 1
        if not playable >> card & 1:
            continue
        after = unmoved & ALL ^ 1 << card
        if layout.open_talon:
            turns, owed = 0, (card + 1) << WASTE_SHIFT if layout.prune else 0
        else:
            if depth >= waste and ((depth - waste) % draw == 0 or depth == size):
                turns, recycled = (depth - waste + draw - 1) // draw, recycles
            elif depth % draw == 0 and recycles + 1 != layout.passes:
                turns = (size - waste + draw - 1) // draw + 1 + depth // draw
                recycled = recycles + (layout.passes > 0)
            else:
                continue
            after |= (depth - 1) << WASTE_SHIFT | recycled << RECYCLES_SHIFT
            owed = 0
        if rising >> card & 1:
            at = _add(rows, at, after, up | 1 << card, crossed, card + PLACES * TO_UP, turns + 1)
        at = _add_builds(rows, at, after | owed, up, crossed, card, places, turns + 1)
    return at


@inner
def _add_rise(
    rows: Numbers, at: int, unmoved: int, up: int, crossed: int, card: int, covered: int, loose: int
) -> int:
    """Play a card up from a column, first shifting what covers it to its twin."""
    shift = covered >> card & 1
    if shift:
        crossed ^= loose & 3 << ((card - 4 ^ 2) & ~1)
    keep = ~(1 << card)
    return _add(rows, at, unmoved & keep, up | 1 << card, crossed & keep, card + PLACES * TO_UP, 1 + shift)


@inner
def add_steps(layout: Layout, unmoved: int, up: int, crossed: int, rows: Numbers, at: int) -> int:
    """Write a row for each step from `at` on, the most promising last. Gives the next free row."""
    loose = ALL & ~unmoved & ~up
    bases = bottoms = 0
    empty = COLUMNS - count(loose & KINGS)
    for column in range(COLUMNS):
        depth = 0
        card = layout.piles[column, 0]
        while card >= 0 and not unmoved >> card & 1:
            depth += 1
            card = layout.piles[column, depth]
        if card >= 0:
            bases |= 1 << card
            bottoms |= (layout.piles[column, depth + 1] < 0) << card
            empty -= 1
    covered = _other_colour(loose & ~crossed | _twins(crossed)) << 4 & ALL
    free = (loose | bases) & ~covered
    places = free | (empty > 0) << TO_EMPTY
    next_up = (up << 4 | ACES) & ALL & ~up
    rising = next_up & (free | (covered & _twins(free) if layout.split_stacks else 0))
    rising_from_talon = next_up & unmoved & layout.talon_cards
    safe = _safe(up, layout.take_back) if layout.prune else 0

    if layout.open_talon:
        owed = 1 << (unmoved >> WASTE_SHIFT) >> 1 if layout.prune else 0
        unmoved &= ALL
        if owed:
            places, rising, rising_from_talon = owed, rising & covered & _twins(owed), 0
    forced = (rising & free | (rising_from_talon if layout.open_talon else 0)) & safe
    if forced:
        return _add_rise(rows, at, unmoved, up, crossed, _lowest(forced), covered, loose)

    tops = up & ~(up >> 4) & ~safe if layout.take_back else 0
    while tops:
        card = _lowest(tops)
        tops ^= 1 << card
        at = _add_builds(rows, at, unmoved, up ^ 1 << card, crossed, card, places, 1)
    at = _add_talon_steps(layout, rows, at, unmoved, up, crossed, rising_from_talon, places)
    while rising:
        card = _lowest(rising)
        rising ^= 1 << card
        at = _add_rise(rows, at, unmoved, up, crossed, card, covered, loose)
    bases &= ~(bottoms & KINGS)
    while bases:
        card = _lowest(bases)
        bases ^= 1 << card
        at = _add_builds(rows, at, unmoved ^ 1 << card, up, crossed, card, places, 1)
    return at
