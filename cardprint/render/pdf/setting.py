"""The type sizes and the room with which blocks are set."""

from collections.abc import Callable
from typing import NamedTuple

from cardprint.page.art.outlines import BLACK
from cardprint.page.document import Section
from cardprint.page.text import Align, Text
from cardprint.render.fonts import Fonts
from cardprint.render.pdf.box import Box, set_text
from cardprint.render.typeset import longest_word, text_width

LEAST_BODY, LEAST_INDEX, LARGE_PRINT = 12, 10, 18
# Of a diagram's smallest rank and smallest label, or 0 if it has none.
TypeSizes = tuple[float, float]


class NoRoomError(Exception):
    """A block can't be set this narrow without type that is too small, or a word that is split."""


class Setting(NamedTuple):
    """`ease` runs from 1, roomy, to 0, where type, gaps and pictures are as small as they may be.

    `to_match` is told a filling figure's description, and gives its type in the standard edition, for large
    print to equal."""

    section: Section
    fonts: Fonts
    large_print: bool
    width: float
    page_height: float
    least_size: float = LEAST_BODY
    to_match: Callable[[Text], TypeSizes] = lambda _: (0, 0)
    ease: float = 1
    abreast: bool = False  # of other blocks, which can go one below the other instead
    compact: bool = False  # within a scene, where gaps are small

    @property
    def size(self) -> float:
        if self.large_print:
            return max(LARGE_PRINT, self.section.size)
        return self.between(self.least_size, self.section.size)

    @property
    def least_index(self) -> float:
        return LARGE_PRINT if self.large_print else LEAST_INDEX

    @property
    def accent(self) -> str:
        return self.section.emblem.accent if self.section.emblem else BLACK

    @property
    def gap(self) -> float:
        return 2 if self.compact else self.between(5, 9)

    @property
    def leading(self) -> float:
        return self.between(1.2, 1.3)

    def between(self, tight: float, roomy: float) -> float:
        return tight + (roomy - tight) * self.ease if roomy > tight else tight

    def yielding(self, tight: float, roomy: float) -> float:
        """A size that gives way to save a page, but never in large print, where it might end up smaller."""
        return roomy if self.large_print else self.between(tight, roomy)

    def unsplit(self, text: Text, size: float, *, bold: bool = False) -> float:
        """A display size, brought down towards the body's if a word would be longer than the line."""
        return max(self.size, min(size, self.width / longest_word(text, self.fonts, 1, bold)))

    def display(self, size: float) -> float:
        """A heading's size, which stays above the body's in large print."""
        if self.large_print:
            return max(size, LARGE_PRINT + (size - LEAST_BODY) * 0.6)
        return size * self.least_size / LEAST_BODY

    def narrowed(self, width: float) -> "Setting":
        return self._replace(width=width)

    def text(
        self, text: Text, *, size: float = 0, width: float = 0, align: Align = Align.LEFT, bold: bool = False
    ) -> Box:
        size, width = size or self.size, width or self.width
        if self.abreast and self.large_print and longest_word(text, self.fonts, size, bold) > width + 0.02:
            raise NoRoomError
        return set_text(text, self.fonts, size, width, align, self.leading, bold)

    def snug(self, text: Text, *, size: float = 0, bold: bool = False) -> Box:
        """Text in a box no wider than it needs."""
        width = min(self.width, text_width(text, self.fonts, size or self.size, bold))
        return self.text(text, size=size, width=width, bold=bold)
