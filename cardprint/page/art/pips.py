"""The middle of a full face, in hundredths of a card's width from its centre."""

import math

from cardprint.core.cards import ACE, JACK, Card, Suit
from cardprint.page.art.courts import court_figure
from cardprint.page.art.inks import Role
from cardprint.page.art.outlines import Art, Group, Shape, circle, path, rounded_box, symmetric
from cardprint.page.art.suits import DISPLAY_WEIGHT, pip
from cardprint.page.style import Ink

COLUMN = 9.8
# By rank, how far above the centre the pairs of pips lie, and the single pips between them.
LAYOUTS: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {
    2: ((), (36, -36)),
    3: ((), (40, 0, -40)),
    4: ((38, -38), ()),
    5: ((38, -38), (0,)),
    6: ((42, 0, -42), ()),
    7: ((42, 0, -42), (21,)),
    8: ((42, 0, -42), (21, -21)),
    9: ((47, 19, -19, -47), (0,)),
    10: ((50, 13, -13, -50), (31.5, -31.5)),
}


def _pips(card: Card, ink: Ink) -> Art:
    """The pips lie in a panel, or the large signs in the corners would be counted with them."""
    pairs, singles = LAYOUTS[card.rank]
    height = 17.5 if pairs else 28
    places = [(x, y) for y in pairs for x in (-COLUMN, COLUMN)] + [(0, y) for y in singles]
    panel = rounded_box(-21, -63, 21, 63, 4)
    frame = (
        Shape(panel, None, Role.LINE, 0.6) if ink is Ink.MONO else Shape(panel, Role.PANEL, Role.TRIM, 0.9)
    )
    return frame, *(pip(card.suit, ink, x, y, -height if y < 0 else height) for x, y in places)


def _ace(suit: Suit, ink: Ink) -> Art:
    """One large sign in a beaded ring, with a finial above and below."""
    turns = [math.tau * bead / 36 for bead in range(36)]
    beads = (Shape(circle(31 * math.sin(turn), 31 * math.cos(turn), 1), suit) for turn in turns)
    finial = (
        Shape(symmetric("M 0 53 C 1 49 2 47 3.5 45 C 2 43 1 41 0 37"), suit),
        Shape(path("M -11 39 C -8 42 -4 41 0 36.5 C 4 41 8 42 11 39"), None, suit, 0.9),
    )
    ring = Shape(circle(0, 0, 27.5), None if ink is Ink.MONO else Role.PANEL, suit, 0.9)
    lift = {Suit.HEARTS: -2, Suit.DIAMONDS: 0}.get(suit, 1.5)  # to look centred
    return ring, *beads, *finial, Group(finial, size=-1), pip(suit, ink, 0, lift, 38, DISPLAY_WEIGHT)


def centrepiece(card: Card, ink: Ink) -> Art:
    """The pips, the ace's emblem or the court figure, for a card of the usual height."""
    if card.rank == ACE:
        return _ace(card.suit, ink)
    return court_figure(card, ink) if card.rank >= JACK else _pips(card, ink)
