"""The card art as SVG. Each distinct drawing is one symbol, which is used wherever it lies."""

from collections.abc import Iterable, Sequence

from cardprint.core.cards import SUIT_SIGNS
from cardprint.page.art.cards import Lettering, Part, card_art
from cardprint.page.art.inks import BLACK, Role, Tint, colour
from cardprint.page.art.outlines import Group, Inked, Outline
from cardprint.page.art.suits import SIGN_MIDDLE, SIGN_RISE, pip
from cardprint.page.diagram import FaceDown, FaceUp, Space
from cardprint.page.style import Ink
from cardprint.render.html.markup import empty, figures, tag, words

# A card's width in the SVG's units, and the width in points that its lines are weighted for.
UNIT, DRAWN_AT = 100, 40


class Symbols:
    def __init__(self, ink: Ink, ranks: Sequence[str]) -> None:
        self.ink, self.ranks = ink, ranks
        self._symbols: dict[str, str] = {}
        self._windows: dict[Outline, str] = {}
        self._cards: dict[FaceUp | FaceDown | Space, str] = {}

    def named(self, drawing: str) -> str:
        """The link to a symbol with this drawing."""
        return "#" + self._symbols.setdefault(drawing, f"s{len(self._symbols):x}")

    def card(self, mark: FaceUp | FaceDown | Space) -> str:
        """The link to a card whose corner is at the origin."""
        if mark not in self._cards:
            drawing = self.drawn(card_art(mark, DRAWN_AT, self.ink, self.ranks), UNIT / DRAWN_AT)
            angle = 0 if isinstance(mark, Space) else mark.angle
            turned = tag("g", drawing, transform=f"rotate({figures(angle)})") if angle else drawing
            self._cards[mark] = self.named(turned)
        return self._cards[mark]

    def drawn(self, art: Iterable[Part], scale: float) -> str:
        """Art has y running up, and SVG down."""
        return "".join(self._part(part, scale) for part in art)

    def sheet(self) -> str:
        windows = (
            tag("clipPath", empty("path", d=_path(each, 1)), id=id_) for each, id_ in self._windows.items()
        )
        symbols = (tag("symbol", drawing, id=id_) for drawing, id_ in self._symbols.items())
        return tag("svg", *windows, *symbols, class_="art", aria_hidden="true")

    def _part(self, part: Part, scale: float) -> str:
        match part:
            case Inked():
                return empty("use", href=self.named(self._shape(part, scale)))
            case Group():
                inside = "".join(
                    self._shape(each, 1) if isinstance(each, Inked) else self._part(each, 1)
                    for each in part.art
                )
                if part.window:
                    window = self._windows.setdefault(part.window, f"w{len(self._windows)}")
                    inside = tag("g", inside, clip_path=f"url(#{window})")
                size, x, y = figures(part.size * scale, 3), figures(part.x * scale), figures(-part.y * scale)
                placed = empty("use", href=self.named(inside), transform=f"matrix({size} 0 0 {size} {x} {y})")
                return empty("use", href=self.named(placed))
            case Lettering():
                return self._lettering(part, scale)

    def _lettering(self, part: Lettering, scale: float) -> str:
        if part.words in SUIT_SIGNS:
            size = -part.size if part.upside_down else part.size
            return self._part(
                pip(part.suit, self.ink, part.x, part.y + SIGN_MIDDLE * size, SIGN_RISE * size), scale
            )
        x, y = round((part.x + part.spacing / 2) * scale), round(-part.y * scale)
        rank = tag(
            "text",
            words(part.words),
            x=x,
            y=y,
            font_size=round(part.size * scale),
            fill=colour(part.suit, self.ink),
            letter_spacing=part.spacing * scale or None,
            transform=f"rotate(180 {x} {y})" if part.upside_down else None,
        )
        return empty("use", href=self.named(rank))

    def _shape(self, shape: Inked, scale: float) -> str:
        return empty(
            "path",
            d=_path(shape.outline, scale),
            # A card that has just moved is tinted through this.
            class_="paper" if shape.fill is Role.PAPER and shape.line is Role.LINE else None,
            fill=self._colour(shape.fill) or "none",
            stroke=self._colour(shape.line),
            stroke_width=float(shape.weight * scale) or None,
            stroke_dasharray=shape.dash * scale or None,
        )

    def _colour(self, tint: Tint | None) -> str | None:
        return None if tint is None else colour(tint, self.ink).replace(BLACK, "#000")


def _path(outline: Outline, scale: float) -> str:
    contours = []
    for contour in outline:
        first, *others = (f"{figures(x * scale)} {figures(-y * scale)}" for x, y in contour)
        contours.append(f"M{first}C{' '.join(others)}{'Z' * (contour[0] == contour[-1])}")
    return "".join(contours).replace(" -", "-")
