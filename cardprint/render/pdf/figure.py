"""Setting a diagram and its caption."""

from cardprint.page.art.cards import index_size
from cardprint.page.art.lines import line_art
from cardprint.page.art.outlines import Group
from cardprint.page.diagram import Arrow, Bar, Diagram, FaceUp, Label, Trace
from cardprint.page.document import Figure
from cardprint.page.text import Align
from cardprint.render.pdf.box import Box, centred, set_text, stack
from cardprint.render.pdf.pen import Pen
from cardprint.render.pdf.setting import NoRoomError, Setting, TypeSizes

LABEL_LEADING, CAPTION_GAP = 1.2, 4
# As a share of the size asked for.
TIGHTEST = 0.75


def smallest_type(diagram: Diagram, scale: float = 1) -> TypeSizes:
    indices = {index_size(mark) for mark in diagram.marks if isinstance(mark, FaceUp)}
    labels = {mark.size for mark in diagram.marks if isinstance(mark, Label)}
    return scale * min(indices, default=0), scale * min(labels, default=0)


def least_scale(diagram: Diagram, least: TypeSizes) -> float:
    """The fewest points to a card's width at which no index and no label is too small."""
    pairs = zip(least, smallest_type(diagram), strict=True)
    return max((wanted / size for wanted, size in pairs if size), default=0)


def diagram_box(diagram: Diagram, scale: float) -> Box:
    """With `scale` points to a card's width."""

    def paint(pen: Pen, x: float, top: float) -> None:
        for mark in diagram.marks:
            if isinstance(mark, Arrow | Trace | Bar):
                pen.draw([Group(line_art(mark, scale), x, top)])
            elif isinstance(mark, Label):
                size, width = mark.size * scale, mark.width * scale
                words = set_text(mark.text, pen.fonts, size, width, mark.align, LABEL_LEADING)
                words.paint(pen, x + mark.x * scale, top - mark.y * scale)
            else:
                pen.card(mark, x + mark.x * scale, top - mark.y * scale, scale)

    return Box(diagram.width * scale, diagram.height * scale, paint)


class FigureSetter:
    """Scales are in points to a card's width. Raises NoRoomError if the figure would be too small to read."""

    def __init__(self, figure: Figure, setting: Setting) -> None:
        self.figure, self.width, diagram, wanted = figure, setting.width, figure.diagram, figure.card_width
        self.below = stack(
            CAPTION_GAP * bool(figure.caption), setting.text(figure.caption, align=Align.CENTRE)
        )
        readable = least_scale(diagram, (setting.least_index, setting.least_index))
        widest = min(self.width / diagram.width, (setting.page_height - self.below.height) / diagram.height)
        if readable > widest:
            raise NoRoomError
        if figure.fill:
            least = least_scale(diagram, setting.to_match(figure.description))
        else:
            least = setting.yielding(wanted * TIGHTEST, wanted)
        self.least, self.most = (max(readable, min(widest, scale)) for scale in (least, wanted))

    def scale(self, spare: float) -> float:
        """With `spare` points more height than the figure needs."""
        return min(self.most, self.least + max(spare, 0) / self.figure.diagram.height)

    def drawn(self, spare: float = 0) -> Box:
        return stack(
            centred(diagram_box(self.figure.diagram, self.scale(spare)), width=self.width), self.below
        )
