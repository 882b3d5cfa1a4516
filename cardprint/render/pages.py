"""Fitting a section onto pages."""

from dataclasses import dataclass, replace

from reportlab.lib.pagesizes import A4, LETTER

from cardprint.core.errors import CardprintError, quoted
from cardprint.page.document import Section
from cardprint.page.style import Paper, Style
from cardprint.page.text import Align, bare, plain
from cardprint.render.blocks import Slice, joined, slices
from cardprint.render.box import Box, arrange
from cardprint.render.fonts import Fonts
from cardprint.render.inks import RULE
from cardprint.render.pen import Pen
from cardprint.render.setting import LARGE_PRINT_FOOTER, LEAST_SMALL, NoRoomError, Setting
from cardprint.render.shapes import rule
from cardprint.render.typeset import set_text

PAPER_SIZES = {Paper.LETTER: LETTER, Paper.A4: A4}
MARGIN = 38
FOOTER_GAP = 14
FOLIO_EMS = 9
# A last page with less than this much on it takes more from the page before.
NEARLY_EMPTY = 0.3


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    body: Box
    footer: Box
    footer_size: float

    def paint(self, pen: Pen, folio: str) -> None:
        self.body.paint(pen, MARGIN, self.height - MARGIN)
        top = MARGIN + self.footer.height
        self.footer.paint(pen, MARGIN, top)
        number = set_text(plain(folio), pen.fonts, self.footer_size, self.footer.width, Align.RIGHT)
        number.paint(pen, MARGIN, top)


def lay_out(section: Section, style: Style, fonts: Fonts) -> list[Page]:
    width, height = sorted(PAPER_SIZES[Paper(style.paper)], reverse=section.landscape)
    measure = width - 2 * MARGIN
    size = LARGE_PRINT_FOOTER if style.large_print else LEAST_SMALL + 0.5
    words = set_text(section.footer, fonts, size, measure - FOLIO_EMS * size)
    footer = arrange(
        measure, max(words.height, size * 1.25), [(rule(measure, 0.5, RULE), 0, -4), (words, 0, 0)]
    )
    room = height - 2 * MARGIN - footer.height - FOOTER_GAP
    try:
        setting, pages = _best_fit(section, Setting(fonts, style.large_print, measure, room, section.size))
    except NoRoomError:
        raise CardprintError(
            f"Part of {quoted(section.bookmark or bare(section.footer))} is too big for a page. "
            "Shorten any wording of your own, or leave out --large-print."
        ) from None
    return [Page(width, height, _filled(page, setting), footer, size) for page in pages]


def _best_fit(section: Section, roomy: Setting) -> tuple[Setting, list[list[Slice]]]:
    """The roomiest setting that needs no more pages than the tightest."""
    fits = []
    for ease in (1, 0, 0.66, 0.33):
        setting = replace(roomy, ease=ease)
        fits.append((setting, _paginate(slices(section.blocks, setting), roomy.page_height)))
        fewest = min(len(pages) for _, pages in fits)
        if ease and len(fits[-1][1]) == fewest and (fewest == 1 or ease < 1):
            break
        if not ease and len(fits[0][1]) == fewest:
            break
    return min(fits, key=lambda fit: (len(fit[1]), -fit[0].ease))


def _paginate(pieces: list[Slice], room: float) -> list[list[Slice]]:
    pages: list[list[list[Slice]]] = [[]]
    for group in _groups(pieces, room):
        if _height(*pages[-1], group) > room:
            pages.append([])
        pages[-1].append(group)
    while len(pages) > 1 and _height(*pages[-1]) < room * NEARLY_EMPTY:
        *staying, moving = pages[-2]
        if _height(*staying) < room * NEARLY_EMPTY or _height(moving, *pages[-1]) > room:
            break
        pages[-2:] = [staying, [moving, *pages[-1]]]
    return [[piece for group in page for piece in group] for page in pages]


def _groups(pieces: list[Slice], room: float) -> list[list[Slice]]:
    """Slices that belong on one page, as far as a page can hold them."""
    groups: list[list[Slice]] = []
    for piece in pieces:
        if piece.box.height > room:
            raise NoRoomError
        if groups and groups[-1][-1].keep_with_next and _height(groups[-1], [piece]) <= room:
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return groups


def _height(*groups: list[Slice]) -> float:
    pieces = [piece for group in groups for piece in group]
    return sum(piece.gap + piece.box.height for piece in pieces) - pieces[0].gap if pieces else 0


def _filled(page: list[Slice], setting: Setting) -> Box:
    """The page's slices as one box, with the spare height shared among those that can grow."""
    spare = (setting.page_height - _height(page)) / max(1, sum(piece.grow is not None for piece in page))
    return joined((_grown(piece, spare) for piece in page), setting.width)


def _grown(piece: Slice, spare: float) -> Slice:
    if piece.grow is None:
        return piece
    box, height = piece.grow(spare), piece.box.height + spare
    return replace(piece, box=arrange(box.width, height, [(box, 0, (height - box.height) / 2)]))
