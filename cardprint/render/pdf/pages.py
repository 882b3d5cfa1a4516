"""Fitting a section onto pages."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

from cardprint.page.document import Section
from cardprint.page.text import Align, Text, plain
from cardprint.render.fonts import Fonts
from cardprint.render.pdf.blocks import Slice, joined, slices
from cardprint.render.pdf.box import RULE, Box, Placed, arrange, centred, outline, rule, set_text, stack
from cardprint.render.pdf.figure import smallest_type
from cardprint.render.pdf.furniture import set_running_head
from cardprint.render.pdf.setting import LEAST_BODY, NoRoomError, Setting, TypeSizes

MARGIN, FOOTER_GAP, BORDER_INSET = 38, 14, 36
FOOTER_SIZE, LARGE_FOOTER_SIZE, FOLIO_EMS = 9.5, 12, 9
# A last page with less than this much on it takes more from the page before.
NEARLY_EMPTY = 0.3


@dataclass(frozen=True)
class Leaf:
    """An upright page and its type. In large print, `standard` is what the standard edition has instead."""

    width: float
    height: float
    fonts: Fonts
    large_print: bool
    margin: float = MARGIN
    least_size: float = LEAST_BODY
    standard: "Leaf | None" = None

    def size(self, section: Section) -> tuple[float, float]:
        return (self.height, self.width) if section.landscape else (self.width, self.height)


class Layout:
    """A section's slices, by page. Raises NoRoomError if some block is too big for a page."""

    def __init__(self, section: Section, leaf: Leaf) -> None:
        self.section, self.leaf, self.inset = section, leaf, BORDER_INSET * section.border
        self.width, self.height = (side - 2 * leaf.margin for side in leaf.size(section))
        self.footer_size = size = LARGE_FOOTER_SIZE if leaf.large_print else FOOTER_SIZE
        if section.footer is not None:
            self.footer = set_text(section.footer, leaf.fonts, size, self.width - FOLIO_EMS * size)
            self.height -= max(self.footer.height, size * 1.25) + FOOTER_GAP
        width, height = self.width - 2 * self.inset, self.height - 2 * self.inset
        tight = Setting(section, leaf.fonts, leaf.large_print, width, height, leaf.least_size, ease=0)
        self.head = set_running_head(tight)
        # Hollow signs need the size of a card's index.
        self.key = stack(3 * bool(section.key), tight.text(section.key, size=tight.least_index))
        # Any block must be able to stand on a page that has the running head.
        self.room = height - self.head.height - self.key.height
        self.pages = self._best_fit(tight._replace(page_height=self.room, to_match=self._standard_type))

    def page(self, place: int, folio: str = "") -> Box:
        """With its spare height shared among the slices that can grow."""
        pieces, spare, leaf, inset = self.pages[place], self._spare(place), self.leaf, self.inset
        heads = filter(None, (self.head if self._is_headed(place) else None, pieces[0].heading))
        body = stack(*heads, joined(_grown(piece, spare) for piece in pieces))
        parts: list[Placed] = [(body, inset, inset), (self.key, inset, self.height - inset - self.key.height)]
        if self.section.border:
            parts.append((outline(self.width, self.height, 14, 3), 0, 0))
            parts.append((outline(self.width - 12, self.height - 12, 9, 0.7), 6, 6))
        if self.section.footer is not None:
            number = set_text(plain(folio), leaf.fonts, self.footer_size, self.width, Align.RIGHT)
            top = self.height + FOOTER_GAP
            parts += (rule(self.width, 0.5, RULE), 0, top - 4), (self.footer, 0, top), (number, 0, top)
        inside = arrange(self.width, self.height, parts)
        return arrange(*leaf.size(self.section), [(inside, leaf.margin, leaf.margin)])

    def _is_headed(self, place: int) -> bool:
        return place > 0 or self.section.carries_on

    def _room(self, place: int) -> float:
        return self.room if self._is_headed(place) else self.room + self.head.height

    def _spare(self, place: int) -> float:
        """The height that each slice that can grow may add."""
        pieces = self.pages[place]
        return (self._room(place) - _height(pieces)) / max(1, sum(piece.grow is not None for piece in pieces))

    def _standard_type(self, description: Text) -> TypeSizes:
        if self.leaf.standard:
            standard = lay_out(self.section, self.leaf.standard)
            for place, pieces in enumerate(standard.pages):
                for setter in filter(None, (piece.figure for piece in pieces)):
                    if setter.figure.description == description:
                        return smallest_type(setter.figure.diagram, setter.scale(standard._spare(place)))
        return 0, 0

    def _best_fit(self, setting: Setting) -> list[list[Slice]]:
        """The pages in the roomiest setting that needs no more of them than the tightest."""

        @cache
        def fit(ease: float) -> list[list[Slice]]:
            return self._paginate(slices(self.section.blocks, setting._replace(ease=ease)))

        fits = map(fit, (0,) if self.section.snug else (1, 0.66, 0.33, 0))
        return next(pages for pages in fits if len(pages) == 1 or len(pages) <= len(fit(0)))

    def _paginate(self, pieces: list[Slice]) -> list[list[Slice]]:
        pages: list[list[list[Slice]]] = [[]]
        for group in self._groups(pieces):
            if _height(*pages[-1], group) > self._room(len(pages) - 1):
                pages.append([])
            pages[-1].append(group)
        if all(piece.floats for group in pages[-1] for piece in group):
            for place in reversed(range(len(pages) - 1)):
                if _height(*pages[place], *pages[-1]) <= self._room(place):
                    pages[place] += pages.pop()
                    break
        while len(pages) > 1 and _height(*pages[-1]) < self.room * NEARLY_EMPTY:
            *staying, moving = pages[-2]
            if _height(*staying) < self.room * NEARLY_EMPTY or _height(moving, *pages[-1]) > self.room:
                break
            pages[-2:] = [staying, [moving, *pages[-1]]]
        return [[piece for group in page for piece in group] for page in pages]

    def _groups(self, pieces: list[Slice]) -> list[list[Slice]]:
        """Slices that belong on one page, as far as a page can hold them."""
        groups: list[list[Slice]] = []
        for piece in pieces:
            if piece.box.height > self.room:
                raise NoRoomError
            is_tied = groups and groups[-1][-1].keep_with_next
            if is_tied and _height(groups[-1], [piece]) <= self._room(len(groups) - 1):
                groups[-1].append(piece)
            else:
                groups.append([piece])
        return groups


# A section may be tried for size before it is printed, or be printed in two files.
@lru_cache(maxsize=64)
def lay_out(section: Section, leaf: Leaf) -> Layout:
    layout = Layout(section, leaf)
    if section.key and len(layout.pages) == 2:
        return min(layout, Layout(replace(section, key=()), leaf), key=lambda own: len(own.pages) > 1)
    return layout


def _height(*groups: list[Slice]) -> float:
    if not (pieces := [piece for group in groups for piece in group]):
        return 0
    heading = pieces[0].heading.height if pieces[0].heading else 0
    return heading + sum(piece.gap + piece.box.height for piece in pieces) - pieces[0].gap


def _grown(piece: Slice, spare: float) -> Slice:
    return (
        piece._replace(box=centred(piece.grow(spare), height=piece.box.height + spare))
        if piece.grow
        else piece
    )
