"""The type sizes and the room with which blocks are set."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cardprint.page.art.emblems import Emblem
from cardprint.page.art.inks import BLACK
from cardprint.page.document import Logo
from cardprint.page.text import Align, Text
from cardprint.render.pdf.box import Box
from cardprint.render.pdf.fonts import Fonts
from cardprint.render.pdf.typeset import longest_word, set_text, text_width

LEAST_BODY, LEAST_INDEX, LEAST_SMALL = 12, 10, 9
LARGE_PRINT, LARGE_PRINT_FOOTER = 18, 12


class NoRoomError(Exception):
    """A block can't be set this narrow without type that is too small, or a word that is split."""


class TypeSizes(NamedTuple):
    """Of a diagram's smallest rank and smallest label, or 0 if it has none."""

    rank: float = 0
    label: float = 0


@dataclass(frozen=True)
class Setting:
    """`ease` runs from 1, roomy, to 0, where type, gaps and pictures are as small as they may be.

    Blocks that are `abreast` can go one below the other instead. `to_match` has, by their descriptions,
    the figures that fill the standard edition's pages, for large print to equal.
    """

    fonts: Fonts
    large_print: bool
    width: float
    page_height: float
    roomy_size: float
    ease: float = 1
    least_size: float = LEAST_BODY
    abreast: bool = False
    compact: bool = False  # within a scene, where gaps are small
    emblem: Emblem | None = None
    logo: Logo | None = None
    to_match: Mapping[Text, TypeSizes] = field(default_factory=dict)

    @property
    def size(self) -> float:
        if self.large_print:
            return max(LARGE_PRINT, self.roomy_size)
        return self.between(self.least_size, self.roomy_size)

    @property
    def least_index(self) -> float:
        return LARGE_PRINT if self.large_print else LEAST_INDEX

    @property
    def accent(self) -> str:
        return self.emblem.accent if self.emblem else BLACK

    @property
    def gap(self) -> float:
        return 2 if self.compact else self.between(5, 9)

    @property
    def leading(self) -> float:
        return self.between(1.2, 1.3)

    def between(self, tight: float, roomy: float) -> float:
        return tight + (max(roomy, tight) - tight) * self.ease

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
        return replace(self, width=width)

    def text(
        self,
        text: Text,
        *,
        size: float | None = None,
        width: float | None = None,
        align: Align = Align.LEFT,
        bold: bool = False,
    ) -> Box:
        size, width = size or self.size, width or self.width
        if self.abreast and self.large_print and longest_word(text, self.fonts, size, bold) > width + 0.02:
            raise NoRoomError
        return set_text(text, self.fonts, size, width, align, self.leading, bold)

    def snug(self, text: Text, *, size: float | None = None, bold: bool = False) -> Box:
        """Text in a box no wider than it needs."""
        width = min(self.width, text_width(text, self.fonts, size or self.size, bold))
        return self.text(text, size=size, width=width, bold=bold)
