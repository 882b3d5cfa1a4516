"""Fitting sections onto pages, numbering them, and putting them in order for a booklet."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import NamedTuple

from cardprint.page.document import Binding, Block, Contents, Document, Either, Figure, Panel, Section, Table
from cardprint.page.text import Align, Text, plain
from cardprint.render.pdf.blocks import Slice, joined, slices
from cardprint.render.pdf.box import Box, arrange, outline, rule, stack
from cardprint.render.pdf.fonts import Fonts
from cardprint.render.pdf.furniture import set_key, set_running_head
from cardprint.render.pdf.pen import RULE, Pen
from cardprint.render.pdf.setting import (
    LARGE_PRINT_FOOTER,
    LEAST_BODY,
    LEAST_SMALL,
    NoRoomError,
    Setting,
    TypeSizes,
)
from cardprint.render.pdf.typeset import set_text

MARGIN = 38
FOOTER_GAP = 14
BORDER_INSET = 36
FOLIO_EMS = 9
# A last page with less than this much on it takes more from the page before.
NEARLY_EMPTY = 0.3


@dataclass(frozen=True)
class Leaf:
    """A page's size, upright, with its margin and the least size of its body text.

    In large print, `standard` is the page that the standard edition has in its place.
    """

    width: float
    height: float
    margin: float = MARGIN
    least_size: float = LEAST_BODY
    standard: "Leaf | None" = None


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    margin: float
    body: Box
    footer: Box | None
    footer_size: float
    figures: dict[Text, TypeSizes]  # those that fill it, by their descriptions

    def numbered(self, folio: str) -> Box:
        def paint(pen: Pen, x: float, top: float) -> None:
            self.body.paint(pen, x + self.margin, top - self.margin)
            if self.footer:
                number = set_text(plain(folio), pen.fonts, self.footer_size, self.footer.width, Align.RIGHT)
                for box in (self.footer, number):
                    box.paint(pen, x + self.margin, top - self.height + self.margin + self.footer.height)

        return Box(self.width, self.height, paint)


def lay_out(section: Section, leaf: Leaf, fonts: Fonts, large_print: bool) -> list[Page]:
    """Raises NoRoomError if some block is too big for a page."""
    width, height = (leaf.height, leaf.width) if section.landscape else (leaf.width, leaf.height)
    measure, room = width - 2 * leaf.margin, height - 2 * leaf.margin
    size = LARGE_PRINT_FOOTER if large_print else LEAST_SMALL + 0.5
    footer = None
    if section.footer is not None:
        words = set_text(section.footer, fonts, size, measure - FOLIO_EMS * size)
        footer = arrange(
            measure, max(words.height, size * 1.25), [(rule(measure, 0.5, RULE), 0, -4), (words, 0, 0)]
        )
        room -= footer.height + FOOTER_GAP
    inset = BORDER_INSET if section.border else 0
    roomy = Setting(
        fonts, large_print, measure - 2 * inset, room - 2 * inset, section.size, least_size=leaf.least_size
    )
    roomy = replace(roomy, emblem=section.emblem, logo=section.logo)
    head, key = set_running_head(section.title, roomy), set_key(section.key, roomy)
    # Any block must be able to stand on a page that has the running head.
    roomy = replace(roomy, page_height=roomy.page_height - head.height - key.height)
    first_room = roomy.page_height + (0 if section.carries_on else head.height)
    if leaf.standard and _has_filling_figure(section.blocks):
        standard = lay_out(section, leaf.standard, fonts, large_print=False)
        roomy = replace(roomy, to_match=dict(pair for page in standard for pair in page.figures.items()))
    first, *others = _best_fit(section, roomy, first_room)
    if section.key and len(others) == 1:
        without_key = lay_out(replace(section, key=()), leaf, fonts, large_print)
        if len(without_key) == 1:
            return without_key
    insides = [[head] * section.carries_on + [_filled(first, first_room, roomy.width)]]
    insides += ([head, _filled(page, roomy.page_height, roomy.width)] for page in others)
    frames = [(outline(measure, room, 14, 3), 0.0, 0.0), (outline(measure - 12, room - 12, 9, 0.7), 6, 6)]
    fixtures = [(key, inset, room - inset - key.height), *frames * section.border]
    stacks = (stack(roomy.width, ((0, box) for box in inside)) for inside in insides)
    bodies = (arrange(measure, room, [(inside, inset, inset), *fixtures]) for inside in stacks)
    figures = [_figures(first, first_room), *(_figures(page, roomy.page_height) for page in others)]
    return [
        Page(width, height, leaf.margin, body, footer, size, own)
        for body, own in zip(bodies, figures, strict=True)
    ]


def _has_filling_figure(blocks: Iterable[Block]) -> bool:
    return any(
        (isinstance(block, Figure) and block.fill)
        or (isinstance(block, Panel) and _has_filling_figure(block.blocks))
        or (isinstance(block, Either) and _has_filling_figure(block.roomy))
        for block in blocks
    )


def _best_fit(section: Section, roomy: Setting, first_room: float) -> list[list[Slice]]:
    """The pages in the roomiest setting that needs no more pages than the tightest."""
    if section.snug:
        return _paginate(slices(section.blocks, replace(roomy, ease=0)), first_room, roomy.page_height)
    fits = []
    for ease in (1, 0, 0.66, 0.33):
        pieces = slices(section.blocks, replace(roomy, ease=ease))
        fits.append((ease, _paginate(pieces, first_room, roomy.page_height)))
        fewest = min(len(pages) for _, pages in fits)
        if ease and len(fits[-1][1]) == fewest and (fewest == 1 or ease < 1):
            break
        if not ease and len(fits[0][1]) == fewest:
            break
    return min(fits, key=lambda fit: (len(fit[1]), -fit[0]))[1]


def _paginate(pieces: list[Slice], first_room: float, room: float) -> list[list[Slice]]:
    pages: list[list[list[Slice]]] = [[]]
    for group in _groups(pieces, first_room, room):
        if _height(*pages[-1], group) > (first_room if len(pages) == 1 else room):
            pages.append([])
        pages[-1].append(group)
    if all(piece.floats for group in pages[-1] for piece in group):
        for number in reversed(range(len(pages) - 1)):
            if _height(*pages[number], *pages[-1]) <= (room if number else first_room):
                pages[number] += pages.pop()
                break
    while len(pages) > 1 and _height(*pages[-1]) < room * NEARLY_EMPTY:
        *staying, moving = pages[-2]
        if _height(*staying) < room * NEARLY_EMPTY or _height(moving, *pages[-1]) > room:
            break
        pages[-2:] = [staying, [moving, *pages[-1]]]
    return [[piece for group in page for piece in group] for page in pages]


def _groups(pieces: list[Slice], first_room: float, room: float) -> list[list[Slice]]:
    """Slices that belong on one page, as far as a page can hold them."""
    groups: list[list[Slice]] = []
    for piece in pieces:
        if piece.box.height > room:
            raise NoRoomError
        most = first_room if len(groups) == 1 else room
        if groups and groups[-1][-1].keep_with_next and _height(groups[-1], [piece]) <= most:
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return groups


def _height(*groups: list[Slice]) -> float:
    pieces = [piece for group in groups for piece in group]
    if not pieces:
        return 0
    heading = pieces[0].heading.height if pieces[0].heading else 0
    return heading + sum(piece.gap + piece.box.height for piece in pieces) - pieces[0].gap


def _spare(page: list[Slice], room: float) -> float:
    """The height that each slice that can grow may add."""
    return (room - _height(page)) / max(1, sum(piece.grow is not None for piece in page))


def _figures(page: list[Slice], room: float) -> dict[Text, TypeSizes]:
    setters = (piece.figure for piece in page if piece.figure)
    return {setter.figure.description: setter.type_sizes(_spare(page, room)) for setter in setters}


def _filled(page: list[Slice], room: float, width: float) -> Box:
    """The page's slices as one box, with the spare height shared among those that can grow."""
    spare = _spare(page, room)
    heading = [Slice(page[0].heading, 0)] if page[0].heading else []
    return joined((*heading, *(_grown(piece, spare) for piece in page)), width)


def _grown(piece: Slice, spare: float) -> Slice:
    if piece.grow is None:
        return piece
    box, height = piece.grow(spare), piece.box.height + spare
    return replace(piece, box=arrange(box.width, height, [(box, 0, (height - box.height) / 2)]))


PAGES_A_SHEET = 4
# A section may be tried for size before it is printed, or be printed in two files.
_remembered = lru_cache(maxsize=64)(lay_out)


class Side(NamedTuple):
    """One page of the PDF."""

    box: Box
    bookmarks: tuple[str, ...] = ()


class Planned(NamedTuple):
    """A page that is set again when it is painted, if need be: thousands at once would fill the memory."""

    width: float
    height: float
    pages: Callable[[], list[Page]]
    place: int

    def numbered(self, folio: str) -> Box:
        return Box(self.width, self.height, lambda *at: self.pages()[self.place].numbered(folio).paint(*at))


def numbered_pages(document: Document, leaf: Leaf, fonts: Fonts, large_print: bool) -> list[Side]:
    def laid_out(section: Section) -> list[Planned]:
        # A book is held one way up.
        section = replace(section, landscape=section.landscape and document.binding is Binding.LOOSE)
        pages = partial(_remembered, section, leaf, fonts, large_print)
        return [Planned(page.width, page.height, pages, place) for place, page in enumerate(pages())]

    filler = laid_out(document.filler)[:1]
    sections = [laid_out(section) for section in document.sections]
    # The contents may themselves need more pages than their place-holder did, which moves all that follows.
    for _ in range(2):
        for index, section in enumerate(document.sections):
            if Contents() in section.blocks:
                table = _contents(document.sections, _starts(document, sections), index)
                blocks = tuple(table if block == Contents() else block for block in section.blocks)
                sections[index] = laid_out(replace(section, blocks=blocks))
    pages: list[Planned] = []
    bookmarks = {}
    for section, start, own in zip(document.sections, _starts(document, sections), sections, strict=True):
        pages += filler * (start - len(pages)) + own
        bookmarks[start] = (section.bookmark,) if section.bookmark else ()
    if document.binding is not Binding.LOOSE:
        pages += filler * (-len(pages) % PAGES_A_SHEET)
    folio = document.folio.replace("{pages}", str(len(pages)))
    return [
        Side(page.numbered(folio.replace("{page}", str(index + 1))), bookmarks.get(index, ()))
        for index, page in enumerate(pages)
    ]


def folded(pages: list[Side], leaf: Leaf) -> Iterator[Side]:
    """Two pages a side, so that the sheets read in order once they are stacked and folded."""
    for first in range(len(pages) // 2):
        pair = pages[-1 - first], pages[first]
        left, right = pair if first % 2 == 0 else pair[::-1]
        halves = [(left.box, 0.0, 0), (right.box, leaf.width, 0)]
        yield Side(arrange(2 * leaf.width, leaf.height, halves), left.bookmarks + right.bookmarks)


def _starts(document: Document, sections: list[list[Planned]]) -> list[int]:
    """Each section's first page, from 0."""
    starts, next_page = [], 0
    for section, pages in zip(document.sections, sections, strict=True):
        next_page += next_page % 2 if section.new_sheet else 0
        next_page += 1 - next_page % 2 if section.new_spread else 0
        starts.append(next_page)
        next_page += len(pages)
    return starts


def _contents(sections: tuple[Section, ...], starts: list[int], after: int) -> Table:
    listed = [(section.bookmark, start) for section, start in zip(sections, starts, strict=True)][after + 1 :]
    rows = tuple((plain(title), plain(start + 1, bold=True)) for title, start in listed if title)
    return Table(rows, (7, 1), scale=1.15, left=1)
