"""One card, drawn `scale` points wide with its top left corner at the origin.

Indices are text at their true size, and all the rest is paths.
"""

from reportlab.pdfbase.pdfmetrics import stringWidth

from cardprint.core.cards import Card
from cardprint.page.diagram import CARD_HEIGHT, TOP_STRIP, Face, FaceDown, FaceUp, Showing
from cardprint.render.backs import back_art
from cardprint.render.inks import INK, WHITE, suit_colour
from cardprint.render.outlines import Outline, rounded_box, stroked, transformed
from cardprint.render.pen import Pen
from cardprint.render.pips import centrepiece
from cardprint.render.suit_font import SIGN_MIDDLE, SIGN_RISE
from cardprint.render.suits import DISPLAY_WEIGHT, pip

# In card widths.
CORNER_RADIUS = 0.08
LARGE_INDEX, BANNER_INDEX, FULL_INDEX = 0.63, 0.46, 0.26
# In ems.
CAPITAL = 0.65
TEN_TIGHTENING = 0.085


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


def edge_weight(scale: float) -> float:
    return min(max(0.015 * scale, 0.55), 1.0)


def card_shape(height: float, scale: float, inset: float = 0) -> Outline:
    return rounded_box(inset, inset - height * scale, scale - inset, -inset, CORNER_RADIUS * scale - inset)


def _blank(pen: Pen, height: float, scale: float, *, marked: bool = False) -> None:
    # The edge lies wholly inside the card, so it never peeps out from under another or leaves the diagram.
    weight = edge_weight(scale) * (2.7 if marked else 1)
    pen.canvas.addLiteral(stroked(card_shape(height, scale, weight / 2), INK, weight, WHITE))


def _art(pen: Pen, art: str, height: float, scale: float, shrink: float = 1) -> None:
    """Paint what was drawn in hundredths of a card's width from its centre."""
    pen.canvas.addLiteral(transformed(art, scale / 2, -height * scale / 2, shrink * scale / 100))


def _rank(pen: Pen, card: Card, centre: float, baseline: float, size: float) -> None:
    label, font = card.rank_label, pen.fonts.bold
    spacing = -TEN_TIGHTENING * size if len(label) > 1 else 0
    width = stringWidth(label, font, size) + spacing
    pen.canvas.setFont(font, size)
    pen.canvas.drawString(centre - width / 2, baseline, label, charSpace=spacing)


def _sign(pen: Pen, card: Card, centre: float, middle: float, size: float) -> None:
    pen.canvas.setFont(pen.fonts.suits, size)
    pen.canvas.drawCentredString(centre, middle - SIGN_MIDDLE * size, card.suit.sign)


def _large(pen: Pen, mark: FaceUp, scale: float) -> None:
    height = mark.height * scale
    rank_size, sign_size, gap = index_size(mark) * scale, 0.52 * height, 0.11 * height
    rank_rise, sign_rise = CAPITAL * rank_size, SIGN_RISE * sign_size
    baseline = -(height - gap - sign_rise + rank_rise) / 2
    _rank(pen, mark.card, scale / 2, baseline, rank_size)
    _sign(pen, mark.card, scale / 2, baseline - gap - sign_rise / 2, sign_size)


def _banner(pen: Pen, mark: FaceUp, scale: float) -> None:
    size, strip = BANNER_INDEX * scale, TOP_STRIP[Face.BANNER]
    middle = -strip / 2 * scale
    _rank(pen, mark.card, 0.29 * scale, middle - CAPITAL * size / 2, size)
    _sign(pen, mark.card, 0.735 * scale, middle, size)
    if mark.showing is Showing.ALL:
        rise = min(62, 72 * (mark.height - strip))
        _art(pen, pip(mark.card.suit, pen.ink, 0, 3 - 50 * strip, rise, DISPLAY_WEIGHT), mark.height, scale)


def _corner(pen: Pen, mark: FaceUp, scale: float) -> None:
    size, centre = FULL_INDEX * scale, (0.163 if mark.marked else 0.15) * scale
    _rank(pen, mark.card, centre, -0.235 * scale, size)
    _sign(pen, mark.card, centre, -0.395 * scale, size)


def _full(pen: Pen, mark: FaceUp, scale: float) -> None:
    _corner(pen, mark, scale)
    if mark.showing is Showing.ALL:
        _art(pen, centrepiece(mark.card, pen.ink), mark.height, scale, min(1, mark.height / CARD_HEIGHT))
        pen.canvas.saveState()
        pen.canvas.transform(-1, 0, 0, -1, scale, -mark.height * scale)
        _corner(pen, mark, scale)
        pen.canvas.restoreState()


FACES = {Face.LARGE: _large, Face.BANNER: _banner, Face.FULL: _full}


def draw_face(pen: Pen, mark: FaceUp, scale: float) -> None:
    _blank(pen, mark.height, scale, marked=mark.marked)
    pen.canvas.setFillColor(suit_colour(mark.card.suit, pen.ink))
    FACES[_face(mark)](pen, mark, scale)


def draw_back(pen: Pen, mark: FaceDown, scale: float) -> None:
    _blank(pen, mark.height, scale)
    _art(pen, back_art(mark.design, 100 * mark.height, pen.ink), mark.height, scale)
