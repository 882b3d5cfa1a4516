"""Seeing that a position is lost without searching it.

We gather every card that might ever be *laid* (face up in a column), *moved* from where it started, or
*risen* (up), as though using a place or a card never used it up. A card joins a set when the sets so far
hold all that its move would need:

- To be built, it must be to hand, and its parents must have a place to spare. A loose card that never rises
  is *pinned*: it lies on one of its parents for good. So more parents must be laid than cards are pinned to
  them. For a King, the piles with a card that never moves and the pinned Kings must leave a column over.
- To rise, the card below it in its suit must have risen. In a column, it and its twin must have a place to
  spare, for nothing can be lying on it.
- A face-down card is laid once the card on it has moved. Cards that are up are to hand only with take-back.
- A card of the talon comes to hand in this pass, or when the card after it has moved, or when enough of those
  before it have moved for it to end a packet.

In any line of play, the first move to take a card outside these sets would have had all its needs met within
them, so there is no such move. If a card that has yet to move can't, the position is lost. Whole stacks and
limited passes only forbid moves, so the same holds for them.
"""

from cardprint.games.solitaire.kernels.bits import ACES, KINGS, other_colour, twins
from cardprint.games.solitaire.kernels.packed import ALL, TALON, UNDER, Layout
from cardprint.games.solitaire.kernels.steps import Packed, this_pass
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.search.bits import how_many, lowest
from cardprint.search.kernel import inlined


@inlined
def _with_a_place(laid: int, pinned: int) -> int:
    """The pairs of twins of which more are laid than have a pinned card on them."""
    held = other_colour(pinned) << 4
    return (laid | twins(laid)) & ~(held | twins(held)) | laid & twins(laid) & ~(held & twins(held))


@inlined
def _out_of_reach(layout: Layout, unmoved: int, moved: int) -> int:
    """The cards of the talon that can't come to hand, if no others are taken than those in `moved`."""
    if layout.open_talon:
        return 0
    sizes = this_pass(layout, unmoved)
    left, gone = unmoved & layout.talon, 0
    beyond = previous = depth = index = 0
    # Once all but one of a packet can go, any later card can end one.
    while left:
        card = layout.chart[TALON, index] & left
        index += 1
        if card:
            left ^= card
            depth += 1
            if card & moved:
                beyond &= ~previous
            if gone + 1 >= layout.draw:
                break
            sizes |= layout.packets << gone
            if not sizes >> depth & 1:
                beyond |= card
            previous = card
            gone += card & moved != 0
    return beyond


@inlined
def is_dead_end(layout: Layout, position: Packed) -> bool:
    unmoved, risen, bases, _ = position
    loose, talon = ALL & ~unmoved & ~risen, unmoved & layout.talon
    laid, moved = loose | bases, 0
    to_hand = risen if layout.take_back else 0
    beyond = talon
    while beyond or layout.bottoms & unmoved & ~moved:
        if beyond:
            beyond = _out_of_reach(layout, unmoved, moved)
        to_hand |= talon & ~beyond
        pinned = loose & ~risen
        places = _with_a_place(laid, pinned)
        kings = KINGS if how_many(layout.bottoms & unmoved & ~moved | pinned & KINGS) < COLUMNS else 0
        built = (other_colour(places) >> 4 | kings) & (to_hand | laid)
        rising = (risen << 4 | ACES) & (to_hand | laid & places)
        if not (built & ~laid | rising & ~risen | built & unmoved & ~moved):
            return True
        fresh = (built | rising) & unmoved & ~moved
        laid, risen, moved = laid | built, risen | rising, moved | fresh
        fresh &= ~talon
        while fresh:
            laid |= layout.chart[UNDER, lowest(fresh)]
            fresh &= fresh - 1
    return False
