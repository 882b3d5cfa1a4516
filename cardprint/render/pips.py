"""The middle of a full face, in hundredths of a card's width from its centre."""

import math

from cardprint.core.cards import ACE, JACK, Card, Suit
from cardprint.page.style import Ink
from cardprint.render.courts import court_figure
from cardprint.render.inks import CREAM, GOLD, INK, suit_colour
from cardprint.render.outlines import circle, filled, path, rounded_box, stroked, symmetric, transformed
from cardprint.render.suits import DISPLAY_WEIGHT, pip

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


def _pips(card: Card, ink: Ink) -> str:
    """The pips lie in a panel, or the large signs in the corners would be counted with them."""
    pairs, singles = LAYOUTS[card.rank]
    height = 17.5 if pairs else 28
    places = [(x, y) for y in pairs for x in (-COLUMN, COLUMN)] + [(0, y) for y in singles]
    panel = rounded_box(-21, -63, 21, 63, 4)
    frame = stroked(panel, INK, 0.6) if ink is Ink.MONO else stroked(panel, GOLD, 0.9, CREAM)
    return frame + "".join(pip(card.suit, ink, x, y, -height if y < 0 else height) for x, y in places)


def _ace(suit: Suit, ink: Ink) -> str:
    """One large sign in a beaded ring, with a finial above and below."""
    colour = suit_colour(suit, ink)
    turns = [math.tau * bead / 36 for bead in range(36)]
    beads = "".join(filled(circle(31 * math.sin(turn), 31 * math.cos(turn), 1), colour) for turn in turns)
    finial = filled(symmetric("M 0 53 C 1 49 2 47 3.5 45 C 2 43 1 41 0 37"), colour) + stroked(
        path("M -11 39 C -8 42 -4 41 0 36.5 C 4 41 8 42 11 39"), colour, 0.9
    )
    ring = stroked(circle(0, 0, 27.5), colour, 0.9, None if ink is Ink.MONO else CREAM)
    lift = {Suit.HEARTS: -2, Suit.DIAMONDS: 0}.get(suit, 1.5)  # to look centred
    sign = pip(suit, ink, 0, lift, 38, DISPLAY_WEIGHT)
    return ring + beads + finial + transformed(finial, 0, 0, -1) + sign


def centrepiece(card: Card, ink: Ink) -> str:
    """The pips, the ace's emblem or the court figure, for a card of the usual height."""
    if card.rank == ACE:
        return _ace(card.suit, ink)
    return court_figure(card, ink) if card.rank >= JACK else _pips(card, ink)
