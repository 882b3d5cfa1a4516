"""Writing pages as a PDF."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from typing import NamedTuple

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from cardprint.core.errors import CardprintError, quoted
from cardprint.page.document import Binding, Document
from cardprint.page.style import Ink, Paper, Style
from cardprint.page.text import plain
from cardprint.render.fonts import Fonts, load_fonts
from cardprint.render.pdf.pages import Leaf
from cardprint.render.pdf.pen import Pen
from cardprint.render.pdf.setting import NoRoomError
from cardprint.render.pdf.sides import Side, card_sheets, folded, numbered_pages, scale_sheet
from cardprint.render.typeset import text_width

# Streams as plain bytes: the ASCII wrapping is slow, and makes the files a quarter larger.
rl_config.useA85 = 0

PAPER_SIZES = {Paper.LETTER: LETTER, Paper.A4: A4}
FLIPS = {Binding.FOLDED: "Short", Binding.CARDS: "Long", Binding.TEST_PAGE: "Long"}
BOOKLET_MARGIN = 35
CREATOR = "cardprint"


class Pdf(NamedTuple):
    data: bytes
    pages: int


def render(document: Document, style: Style) -> Pdf:
    fonts = load_fonts(style, document.ranks)
    return painted(_sides(document, style, fonts), document, style, fonts)


def count_pages(document: Document, style: Style) -> int:
    return len(_sides(document, style, load_fonts(style, document.ranks)))


def _sides(document: Document, style: Style, fonts: Fonts) -> list[Side]:
    leaf = Leaf(*PAPER_SIZES[Paper(style.paper)], fonts, style.large_print)
    try:
        if document.binding is Binding.CARDS:
            return card_sheets(document, leaf, style.back_offset)
        if document.binding is Binding.TEST_PAGE:
            return scale_sheet(document, leaf)
        standard = replace(leaf, large_print=False)
        if document.binding is not Binding.LOOSE:
            standard = replace(standard, width=leaf.height / 2, height=leaf.width, margin=BOOKLET_MARGIN)
        # Large print has no room on half a sheet, so its booklets are folded from paper of twice the size.
        pages = numbered_pages(document, replace(leaf, standard=standard) if style.large_print else standard)
        return list(folded(pages)) if document.binding is Binding.FOLDED else pages
    except NoRoomError:
        fault = "is too big for its page. Shorten any wording of your own."
        raise CardprintError(f"Part of {quoted(document.title)} {fault}") from None


def painted(sides: Sequence[Side], document: Document, style: Style, fonts: Fonts) -> Pdf:
    out = BytesIO()
    # `invariant` leaves out the time and a random ID, so the same document gives the same bytes.
    canvas = Canvas(out, invariant=True, initialFontName=fonts.regular, lang=document.language)  # type: ignore[arg-type]
    canvas.setTitle(document.title)
    canvas.setAuthor(document.author)
    canvas.setSubject("")
    canvas.setCreator(CREATOR)
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("DisplayDocTitle", "true")
    if edge := FLIPS.get(document.binding):
        canvas.setViewerPreference("Duplex", f"DuplexFlip{edge}Edge")
    pen = Pen(canvas, fonts, Ink(style.ink), document.address)
    for number, (box, bookmarks) in enumerate(sides):
        canvas.setPageSize((box.width, box.height))
        for place, bookmark in enumerate(bookmarks):
            canvas.bookmarkPage(f"{number}.{place}")
            canvas.addOutlineEntry(bookmark, f"{number}.{place}")
        box.paint(pen, 0, box.height)
        canvas.showPage()
    canvas.save()
    return Pdf(out.getvalue(), len(sides))


def require_printable(words: str, style: Style) -> None:
    """Refuse a font that can't be read, or words with a character that no font has."""
    text_width(plain(words), load_fonts(style), 1)
