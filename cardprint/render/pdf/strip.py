"""Setting a strip of scenes: numbered panels, each with a picture and a few words."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import accumulate

from cardprint.page.document import Block, Scene
from cardprint.page.text import Align, plain
from cardprint.render.pdf.box import Box, Placed, arrange, outline
from cardprint.render.pdf.figure import FigureSetter
from cardprint.render.pdf.setting import Setting

GUTTER, INSET, GAP = 5, 5, 2
# Sets blocks one below another.
Stacker = Callable[[Iterable[Block], Setting], Box]


class StripSetter:
    """All its scenes are of one height, and their pictures take whatever the words leave."""

    def __init__(self, scenes: Iterable[Scene], setting: Setting, stacked: Stacker) -> None:
        scenes, self.width = tuple(scenes), setting.width
        share = (setting.width - GUTTER * (len(scenes) - 1)) / sum(scene.weight for scene in scenes)
        self.panels = [_Panel(scene, setting.narrowed(share * scene.weight), stacked) for scene in scenes]

    def drawn(self, spare: float = 0) -> Box:
        height = max(panel.least for panel in self.panels) + spare
        boxes = [panel.drawn(height) for panel in self.panels]
        lefts = accumulate((box.width + GUTTER for box in boxes), initial=0.0)
        return arrange(self.width, height, [(box, x, 0) for box, x in zip(boxes, lefts, strict=False)])


class _Panel:
    def __init__(self, scene: Scene, setting: Setting, stacked: Stacker) -> None:
        self.setting, inside = setting, replace(setting, width=setting.width - 2 * INSET, compact=True)
        self.title = _title(scene, inside)
        self.beside = inside.width * scene.beside
        if setting.large_print and scene.figure:
            # Each scene has the page's whole width, so all but the widest pictures go beside their words.
            needed = FigureSetter(scene.figure, inside).least * scene.figure.diagram.width + 2 * INSET
            self.beside = max(needed, inside.width * 0.45) if needed < inside.width * 0.65 else 0
        self.words = stacked(
            scene.blocks, inside.narrowed(inside.width - self.beside - INSET * bool(self.beside))
        )
        self.figure = scene.figure and FigureSetter(
            scene.figure, inside.narrowed(self.beside or inside.width)
        )
        self.picture_height = self.figure.drawn().height + 2 * GAP if self.figure else 0
        heights = self.picture_height, self.words.height
        self.top = INSET - GAP + self.title.height
        self.least = self.top + (max(heights) if self.beside else sum(heights)) + INSET - GAP

    def drawn(self, height: float) -> Box:
        width, room = self.setting.width, height - self.top - INSET + GAP
        parts: list[Placed] = [(outline(width, height, 6, 0.7, self.setting.accent), 0, 0)]
        parts.append((self.title, INSET, INSET - GAP))
        if self.figure:
            band = room if self.beside else room - self.words.height
            picture = self.figure.drawn(band - self.picture_height)
            parts.append((picture, INSET, self.top + (band - picture.height) / 2))
        slack = (room - self.words.height) * (0.5 if self.beside else 1 if self.figure else 0)
        parts.append((self.words, width - INSET - self.words.width, self.top + slack))
        return arrange(width, height, parts)


def _title(scene: Scene, setting: Setting) -> Box:
    size = setting.size + 1
    side = size * 1.3
    number = replace(setting, ease=0).text(plain(scene.number, bold=True), width=side, align=Align.CENTRE)
    title = setting.text(scene.title, size=size, width=setting.width - side - INSET + GAP, bold=True)
    parts = [
        (outline(side, side, side, 1.2, setting.accent), 0.0, 0.0),
        (number, 0, (side - number.height) / 2),
        (title, side + INSET - GAP, (side - size * setting.leading) / 2),
    ]
    return arrange(setting.width, max(side, title.height), parts)
