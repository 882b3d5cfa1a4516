"""Setting a diagram and its caption."""

from cardprint.page.document import Figure
from cardprint.page.text import Align
from cardprint.render.pdf.box import Box, arrange
from cardprint.render.pdf.diagrams import least_scale, paint_diagram, smallest_type
from cardprint.render.pdf.pen import Pen
from cardprint.render.pdf.setting import NoRoomError, Setting, TypeSizes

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
