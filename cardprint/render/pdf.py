"""Writing pages as a PDF."""

from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from cardprint.page.document import Document
from cardprint.page.style import Ink, Style
from cardprint.page.text import plain
from cardprint.render.fonts import load_fonts
from cardprint.render.pages import lay_out
from cardprint.render.pen import Pen
from cardprint.render.typeset import text_width

# Streams as plain bytes: the ASCII wrapping is slow, and makes the files a quarter larger.
rl_config.useA85 = 0


class Pdf(NamedTuple):
    data: bytes
    pages: int


def render(document: Document, style: Style, section_done: Callable[[], None] = lambda: None) -> Pdf:
    fonts = load_fonts(style)
    sections = [(section, lay_out(section, style, fonts)) for section in document.sections]
    total = sum(len(pages) for _, pages in sections)
    out = BytesIO()
    # `invariant` leaves out the time and a random ID, so the same document gives the same bytes.
    canvas = Canvas(out, invariant=True, initialFontName=fonts.regular, lang=document.language)  # type: ignore[arg-type]
    _describe(canvas, document)
    pen = Pen(canvas, fonts, Ink(style.ink))
    for section, pages in sections:
        for page in pages:
            number = str(canvas.getPageNumber())
            canvas.setPageSize((page.width, page.height))
            if section.bookmark and page is pages[0]:
                canvas.bookmarkPage(number)
                canvas.addOutlineEntry(section.bookmark, number)
            page.paint(pen, document.folio.replace("{pages}", str(total)).replace("{page}", number))
            canvas.showPage()
        section_done()
    canvas.save()
    return Pdf(out.getvalue(), total)


def require_printable(words: str, style: Style) -> None:
    """Refuse a font that can't be read, or words with a character that no font has."""
    text_width(plain(words), load_fonts(style), 1)


def _describe(canvas: Canvas, document: Document) -> None:
    canvas.setTitle(document.title)
    canvas.setAuthor(document.author)
    canvas.setSubject("")
    canvas.setCreator("cardprint")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("DisplayDocTitle", "true")
