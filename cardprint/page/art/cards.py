"""The art of a card. It is `scale` points wide, its top left corner is at the origin, and y runs up."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardprint.core.cards import ACE, JACK, Card, Suit
from cardprint.page.art.courts import court_figure
from cardprint.page.art.outlines import (
    CROSS,
    Art,
    Group,
    Inked,
    Outline,
    Role,
    circle,
    path,
    placed,
    rounded_box,
    symmetric,
)
from cardprint.page.art.suits import DISPLAY_WEIGHT, SIGN_MIDDLE, SIGN_RISE, pip
from cardprint.page.diagram import CARD_HEIGHT, TOP_STRIP, Face, FaceDown, FaceUp, Showing, Space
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
        Inked(panel, None, Role.LINE, 0.6) if ink is Ink.MONO else Inked(panel, Role.PANEL, Role.TRIM, 0.9)
    )
    return frame, *(pip(card.suit, ink, x, y, -height if y < 0 else height) for x, y in places)


def _ace(suit: Suit, ink: Ink) -> Art:
    """One large sign in a beaded ring, with a finial above and below."""
    turns = [math.tau * bead / 36 for bead in range(36)]
    beads = (Inked(circle(31 * math.sin(turn), 31 * math.cos(turn), 1), suit) for turn in turns)
    finial = (
        Inked(symmetric("M 0 53 C 1 49 2 47 3.5 45 C 2 43 1 41 0 37"), suit),
        Inked(path("M -11 39 C -8 42 -4 41 0 36.5 C 4 41 8 42 11 39"), None, suit, 0.9),
    )
    ring = Inked(circle(0, 0, 27.5), None if ink is Ink.MONO else Role.PANEL, suit, 0.9)
    lift = {Suit.HEARTS: -2, Suit.DIAMONDS: 0}.get(suit, 1.5)  # to look centred
    return ring, *beads, *finial, Group(finial, size=-1), pip(suit, ink, 0, lift, 38, DISPLAY_WEIGHT)


def centrepiece(card: Card, ink: Ink) -> Art:
    """The pips, the ace's emblem or the court figure, for a card of the usual height."""
    if card.rank == ACE:
        return _ace(card.suit, ink)
    return court_figure(card, ink) if card.rank >= JACK else _pips(card, ink)


# In card widths.
CORNER_RADIUS = 0.08
LARGE_INDEX, BANNER_INDEX, FULL_INDEX = 0.63, 0.46, 0.26
# In points. On a narrower card the pips draw back from the ranks.
SMALL_CARD = 56
# In ems.
CAPITAL = 0.65
TEN_TIGHTENING = 0.085


class Lettering(NamedTuple):
    """A rank in bold type, or a suit's sign, inked as its suit. (x, y) is the middle of its baseline."""

    words: str
    suit: Suit
    x: float
    y: float
    size: float
    spacing: float = 0  # added between letters
    upside_down: bool = False


Part = Inked | Group | Lettering


def _face(mark: FaceUp) -> Face:
    """The face asked for, unless its index would not fit in the part that shows."""
    if mark.showing is Showing.LEFT:
        return Face.FULL
    return Face.BANNER if mark.showing is Showing.TOP and mark.face is Face.LARGE else mark.face


def index_size(mark: FaceUp) -> float:
    """The type size of the rank, in card widths. The sign is never smaller."""
    face = _face(mark)
    if face is Face.LARGE:
        return min(LARGE_INDEX, 0.52 * mark.height)
    return BANNER_INDEX if face is Face.BANNER else FULL_INDEX


def card_art(mark: FaceUp | FaceDown | Space, scale: float, ink: Ink, ranks: Sequence[str]) -> Iterator[Part]:
    """All that there is to draw, in order. `ranks` are the letters from Ace to King."""
    height, marked = mark.height * scale, isinstance(mark, FaceUp) and mark.marked
    weight = min(max(0.065 * scale, 1.5), 2.7) if marked else min(max(0.015 * scale, 0.55), 1.0)
    # The edge lies wholly inside the card, so it never peeps out from under another or leaves the diagram.
    inset = weight / 2
    edge = rounded_box(inset, inset - height, scale - inset, -inset, CORNER_RADIUS * scale - inset)
    if isinstance(mark, Space):
        yield Inked(edge, None, Role.LINE, weight, dashes=(3.5 * weight,))
        if mark.dead:
            yield Inked(placed(CROSS, scale / 2, -height / 2, scale / 5), None, Role.LINE, 1.5 * weight)
        return
    yield Inked(edge, Role.PAPER, Role.LINE, weight)
    if isinstance(mark, FaceUp):
        yield from FACES[_face(mark)](mark, scale, ink, ranks[mark.card.rank - 1])
    else:
        yield _centred(back_art(mark.design, 100 * mark.height), mark.height, scale)


def _centred(art: Art, height: float, scale: float, shrink: float = 1) -> Group:
    """Place what was drawn in hundredths of a card's width from its centre."""
    return Group(art, scale / 2, -height * scale / 2, shrink * scale / 100)


def _rank(rank: str, suit: Suit, centre: float, baseline: float, size: float) -> Lettering:
    return Lettering(rank, suit, centre, baseline, size, -TEN_TIGHTENING * size if len(rank) > 1 else 0)


def _sign(suit: Suit, centre: float, middle: float, size: float) -> Lettering:
    return Lettering(suit.sign, suit, centre, middle - SIGN_MIDDLE * size, size)


def _large(mark: FaceUp, scale: float, ink: Ink, rank: str) -> Iterator[Part]:
    height = mark.height * scale
    rank_size, sign_size, gap = index_size(mark) * scale, 0.52 * height, 0.11 * height
    rank_rise, sign_rise = CAPITAL * rank_size, SIGN_RISE * sign_size
    baseline = -(height - gap - sign_rise + rank_rise) / 2
    yield _rank(rank, mark.card.suit, scale / 2, baseline, rank_size)
    yield _sign(mark.card.suit, scale / 2, baseline - gap - sign_rise / 2, sign_size)


def _banner(mark: FaceUp, scale: float, ink: Ink, rank: str) -> Iterator[Part]:
    suit, size, strip = mark.card.suit, BANNER_INDEX * scale, TOP_STRIP[Face.BANNER]
    middle = -strip / 2 * scale
    yield _rank(rank, suit, 0.29 * scale, middle - CAPITAL * size / 2, size)
    yield _sign(suit, 0.735 * scale, middle, size)
    if mark.showing is Showing.ALL:
        rise = min(62, 72 * (mark.height - strip))
        yield _centred((pip(suit, ink, 0, 3 - 50 * strip, rise, DISPLAY_WEIGHT),), mark.height, scale)


def _full(mark: FaceUp, scale: float, ink: Ink, rank: str) -> Iterator[Part]:
    suit, size, centre = mark.card.suit, FULL_INDEX * scale, (0.163 if mark.marked else 0.15) * scale
    corner = _rank(rank, suit, centre, -0.235 * scale, size), _sign(suit, centre, -0.395 * scale, size)
    yield from corner
    if mark.showing is Showing.ALL:
        shrink = min(0.86 if scale < SMALL_CARD else 1, mark.height / CARD_HEIGHT)
        yield _centred(centrepiece(mark.card, ink), mark.height, scale, shrink)
        for index in corner:
            yield index._replace(x=scale - index.x, y=-mark.height * scale - index.y, upside_down=True)


FACES = {Face.LARGE: _large, Face.BANNER: _banner, Face.FULL: _full}


# The margin is narrow and the patterns are fine, so that a sliver of a back still shows its pattern.
MARGIN = 5.5
LINE = 1.2


class Pattern(NamedTuple):
    motif: Outline
    across: float
    down: float
    solid: bool = False
    staggered: bool = False


PATTERNS = (
    Pattern(path("M -6 -8 L 6 8 M -6 8 L 6 -8"), 12, 16),  # lattice
    Pattern(circle(0, 0, 2.3), 13, 8, solid=True, staggered=True),  # dots
    Pattern(path("M -11 0 C -7 5 -4 5 0 0 C 4 -5 7 -5 11 0"), 22, 8),  # waves
    Pattern(path("M 0 -80 L 0 80"), 6.8, 160),  # stripes
    Pattern(path("M -9 4 C -9 -1 -5 -5 0 -5 C 5 -5 9 -1 9 4"), 18, 9, staggered=True),  # scales
    Pattern(path("M -3 0 L 3 0 M 0 -3 L 0 3"), 18, 9, staggered=True),  # crosses
    Pattern(path("M -22 -9 L 0 9 22 -9"), 44, 10),  # chevrons
    Pattern(circle(0, 0, 7) + circle(0, 0, 2.5), 18, 18),  # rings
    Pattern(path("M -9 4.5 L 9 4.5 M 0 4.5 L 0 -4.5"), 18, 9, staggered=True),  # bricks
    Pattern(symmetric("M 0 7 L 4.5 0 0 -7"), 15, 14, solid=True),  # harlequin
)


def _repeated(pattern: Pattern, height: float) -> Outline:
    columns, rows = round(50 / pattern.across) + 1, round(height / 2 / pattern.down) + 1
    return tuple(
        contour
        for row in range(-rows, rows + 1)
        for column in range(-columns, columns + 1)
        for contour in placed(
            pattern.motif, (column + pattern.staggered * (row % 2) / 2) * pattern.across, row * pattern.down
        )
    )


@lru_cache(maxsize=64)
def back_art(design: int, height: float) -> Art:
    pattern = PATTERNS[design % len(PATTERNS)]
    motifs = _repeated(pattern, height)
    right, top = 50 - MARGIN, height / 2 - MARGIN
    panel = rounded_box(-right, -top, right, top, 4)
    art = Inked(motifs, Role.BACK) if pattern.solid else Inked(motifs, None, Role.BACK, LINE)
    return Group((art,), window=panel), Inked(panel, None, Role.BACK, 1.5 * LINE)
