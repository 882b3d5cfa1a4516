"""Setting a diagram and its caption."""

import math
from collections.abc import Hashable

from cardprint.page.art.cards import TRACES, arrow_art, card_art, index_size
from cardprint.page.diagram import Arrow, Bar, Diagram, FaceDown, FaceUp, Label, Point, Space, Trace
from cardprint.page.document import Figure
from cardprint.page.text import Align
from cardprint.render.pdf.box import Box, arrange
from cardprint.render.pdf.pen import Pen
from cardprint.render.pdf.setting import NoRoomError, Setting, TypeSizes
from cardprint.render.pdf.typeset import set_text

LABEL_LEADING = 1.2


def smallest_type(diagram: Diagram, scale: float = 1) -> TypeSizes:
    indices = {index_size(mark) for mark in diagram.marks if isinstance(mark, FaceUp)}
    labels = {mark.size for mark in diagram.marks if isinstance(mark, Label)}
    return TypeSizes(scale * min(indices, default=0), scale * min(labels, default=0))


def least_scale(diagram: Diagram, least: TypeSizes) -> float:
    """The fewest points to a card's width at which no index and no label is too small."""
    pairs = zip(least, smallest_type(diagram), strict=True)
    return max((wanted / size for wanted, size in pairs if size), default=0)


def paint_diagram(pen: Pen, diagram: Diagram, x: float, top: float, scale: float) -> None:
    """Draw it with its top left corner at (x, top), and `scale` points to a card's width."""
    pen.canvas.saveState()
    for mark in diagram.marks:
        if isinstance(mark, Arrow | Trace):
            points = [(x + px * scale, top - py * scale) for px, py in mark.points]
            if isinstance(mark, Arrow):
                pen.draw(arrow_art(points, mark.refused, scale))
            else:
                pen.canvas.addLiteral(_trace(points, mark.pattern))
        elif isinstance(mark, Bar):
            rectangle = (x + mark.x * scale, top - mark.y * scale, mark.width * scale, -mark.height * scale)
            corners = " ".join(f"{number:.2f}" for number in rectangle)
            pen.canvas.addLiteral(f"q 0 G 0.6 w {1 - mark.shade:.2f} g {corners} re B Q")
        elif isinstance(mark, Label):
            box = set_text(
                mark.text, pen.fonts, mark.size * scale, mark.width * scale, mark.align, LABEL_LEADING
            )
            box.paint(pen, x + mark.x * scale, top - mark.y * scale)
        else:
            _stamp(pen, mark, x + mark.x * scale, top - mark.y * scale, scale)
    pen.canvas.restoreState()


def _stamp(pen: Pen, mark: FaceUp | FaceDown | Space, x: float, y: float, scale: float) -> None:
    turn = "1 0 0 1"
    if not isinstance(mark, Space) and mark.angle:
        cos, sin = math.cos(math.radians(mark.angle)), math.sin(math.radians(mark.angle))
        turn = f"{cos:.5f} {-sin:.5f} {sin:.5f} {cos:.5f}"
    pen.stamp(
        (_likeness(mark), mark.height, scale),
        lambda: card_art(mark, scale, pen.ink, pen.fonts.ranks),
        (-1, math.floor(-mark.height * scale) - 1, math.ceil(scale) + 1, 1),
        f"{turn} {x:.2f} {y:.2f}",
    )


def _likeness(mark: FaceUp | FaceDown | Space) -> Hashable:
    """What is shared by the marks of one size that look the same."""
    if isinstance(mark, FaceUp):
        return mark.card, mark.face, mark.showing, mark.marked
    return ("back", mark.design) if isinstance(mark, FaceDown) else ("space", mark.dead)


def _trace(points: list[Point], pattern: int | None) -> str:
    weight, dashes = (0.4, "") if pattern is None else TRACES[pattern % len(TRACES)]
    line = " l ".join(f"{x:.2f} {y:.2f}" for x, y in points).replace(" l", " m", 1)
    return f"q {0.55 if pattern is None else 0} G {weight} w 1 j 1 J [{dashes}] 0 d {line} l S Q"


CAPTION_GAP = 4
# As a share of the size asked for.
TIGHTEST = 0.75


class FigureSetter:
    """Scales are in points to a card's width. Raises NoRoomError if the figure would be too small to read."""

    def __init__(self, figure: Figure, setting: Setting) -> None:
        self.figure, self.setting = figure, setting
        self.caption = setting.text(figure.caption, align=Align.CENTRE)
        self.below = self.caption.height + CAPTION_GAP if figure.caption else 0
        diagram = figure.diagram
        readable = least_scale(diagram, TypeSizes(setting.least_index, setting.least_index))
        widest = min(setting.width / diagram.width, (setting.page_height - self.below) / diagram.height)
        if readable > widest:
            raise NoRoomError
        wanted = figure.card_width
        if figure.fill:
            least = least_scale(diagram, setting.to_match.get(figure.description, TypeSizes()))
        else:
            least = setting.yielding(wanted * TIGHTEST, wanted)
        self.least, self.most = (max(readable, min(widest, scale)) for scale in (least, wanted))

    def scale(self, spare: float) -> float:
        """With `spare` points more height than the figure needs."""
        return min(self.most, self.least + max(spare, 0) / self.figure.diagram.height)

    def type_sizes(self, spare: float) -> TypeSizes:
        return smallest_type(self.figure.diagram, self.scale(spare))

    def drawn(self, spare: float = 0) -> Box:
        diagram, width, scale = self.figure.diagram, self.setting.width, self.scale(spare)

        def paint(pen: Pen, x: float, top: float) -> None:
            paint_diagram(pen, diagram, x + (width - diagram.width * scale) / 2, top, scale)

        picture = Box(width, diagram.height * scale, paint)
        parts = [(picture, 0.0, 0.0), (self.caption, 0, picture.height + CAPTION_GAP)]
        return arrange(width, picture.height + self.below, parts)
