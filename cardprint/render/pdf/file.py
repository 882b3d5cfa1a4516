"""Writing pages as a PDF."""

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
from cardprint.render.pdf.fonts import Fonts, load_fonts
from cardprint.render.pdf.pages import Leaf, Side, folded, numbered_pages
from cardprint.render.pdf.pen import Pen
from cardprint.render.pdf.pocket import card_sheets, scale_sheet
from cardprint.render.pdf.setting import NoRoomError
from cardprint.render.pdf.typeset import text_width

# Streams as plain bytes: the ASCII wrapping is slow, and makes the files a quarter larger.
rl_config.useA85 = 0

PAPER_SIZES = {Paper.LETTER: LETTER, Paper.A4: A4}
BOOKLET_MARGIN = 35
CREATOR = "cardprint"


class Pdf(NamedTuple):
    data: bytes
    pages: int


def render(document: Document, style: Style) -> Pdf:
    fonts = load_fonts(style, document.ranks)
    sides = _fitted(document, style, fonts)
    out = BytesIO()
    # `invariant` leaves out the time and a random ID, so the same document gives the same bytes.
    canvas = Canvas(out, invariant=True, initialFontName=fonts.regular, lang=document.language)  # type: ignore[arg-type]
    _describe(canvas, document)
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


def count_pages(document: Document, style: Style) -> int:
    return len(_fitted(document, style, load_fonts(style, document.ranks)))


def _fitted(document: Document, style: Style, fonts: Fonts) -> list[Side]:
    try:
        return _sides(document, style, fonts)
    except NoRoomError:
        raise CardprintError(
            f"Part of {quoted(document.title)} is too big for its page. Shorten any wording of your own."
        ) from None


def _sides(document: Document, style: Style, fonts: Fonts) -> list[Side]:
    leaf = Leaf(*PAPER_SIZES[Paper(style.paper)])
    if document.binding is Binding.CARDS:
        return card_sheets(document, leaf, fonts, style)
    if document.binding is Binding.TEST_PAGE:
        return scale_sheet(document, leaf, fonts, style.large_print)
    standard = (
        leaf if document.binding is Binding.LOOSE else Leaf(leaf.height / 2, leaf.width, BOOKLET_MARGIN)
    )
    # Large print has no room on half a sheet, so its booklets are folded from paper of twice the size.
    leaf = replace(leaf, standard=standard) if style.large_print else standard
    pages = numbered_pages(document, leaf, fonts, style.large_print)
    return list(folded(pages, leaf)) if document.binding is Binding.FOLDED else pages


def require_printable(words: str, style: Style) -> None:
    """Refuse a font that can't be read, or words with a character that no font has."""
    text_width(plain(words), load_fonts(style), 1)


def _describe(canvas: Canvas, document: Document) -> None:
    canvas.setTitle(document.title)
    canvas.setAuthor(document.author)
    canvas.setSubject("")
    canvas.setCreator(CREATOR)
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("DisplayDocTitle", "true")
    if document.binding in (Binding.FOLDED, Binding.CARDS, Binding.TEST_PAGE):
        edge = "Short" if document.binding is Binding.FOLDED else "Long"
        canvas.setViewerPreference("Duplex", f"DuplexFlip{edge}Edge")
