"""The middle of a full face, in hundredths of a card's width from its centre."""

import math

from cardprint.core.cards import ACE, JACK, Card, Suit
from cardprint.page.style import Ink
from cardprint.render.courts import court_figure
from cardprint.render.inks import suit_colour
from cardprint.render.outlines import circle, filled, path, stroked, symmetric, transformed
from cardprint.render.suits import pip

COLUMN, REACH = 14.5, 43
# By rank, the heights of the pairs and of the single pips between them, as shares of the reach.
LAYOUTS: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {
    2: ((), (0.85, -0.85)),
    3: ((), (0.9, 0, -0.9)),
    4: ((0.85, -0.85), ()),
    5: ((0.85, -0.85), (0,)),
    6: ((1, 0, -1), ()),
    7: ((1, 0, -1), (0.5,)),
    8: ((1, 0, -1), (0.5, -0.5)),
    9: ((1.05, 0.37, -0.37, -1.05), (0,)),
    10: ((1.08, 0.3, -0.3, -1.08), (0.69, -0.69)),
}


def _pips(card: Card, ink: Ink) -> str:
    pairs, singles = LAYOUTS[card.rank]
    height = 27 if not pairs else 21 if card.rank < 9 else 19.5
    places = [(x, y) for y in pairs for x in (-COLUMN, COLUMN)] + [(0, y) for y in singles]
    return "".join(pip(card.suit, ink, x, y * REACH, -height if y < 0 else height) for x, y in places)


def _ace(suit: Suit, ink: Ink) -> str:
    """One large sign in a beaded ring, with a finial above and below."""
    colour = suit_colour(suit, ink)
    turns = [math.tau * bead / 36 for bead in range(36)]
    beads = "".join(filled(circle(32.5 * math.sin(a), 32.5 * math.cos(a), 1), colour) for a in turns)
    finial = filled(symmetric("M 0 53 C 1 49 2 47 3.5 45 C 2 43 1 41 0 37"), colour) + stroked(
        path("M -11 39 C -8 42 -4 41 0 36.5 C 4 41 8 42 11 39"), colour, 0.9
    )
    ring = stroked(circle(0, 0, 29), colour, 0.9) + beads + finial + transformed(finial, 0, 0, -1)
    return ring + pip(suit, ink, 0, {Suit.HEARTS: -2, Suit.DIAMONDS: 0}.get(suit, 1.5), 39, weight=8)


def centrepiece(card: Card, ink: Ink) -> str:
    """The pips, the ace's emblem or the court figure, for a card of the usual height."""
    if card.rank == ACE:
        return _ace(card.suit, ink)
    return court_figure(card, ink) if card.rank >= JACK else _pips(card, ink)
