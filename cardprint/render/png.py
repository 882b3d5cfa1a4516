"""Pictures, as PNG: of a PDF's pages, and of blocks that stand on no page."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from threading import Lock

import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from cardprint.page.document import Document
from cardprint.page.style import Ink, Style
from cardprint.render.pdf.blocks import joined, slices
from cardprint.render.pdf.fonts import load_fonts
from cardprint.render.pdf.pen import Pen
from cardprint.render.pdf.setting import Setting

# In points. The margin is all that is left round a picture.
WIDTH, WIDE_WIDTH, TALLEST_FIGURE, MARGIN = 520, 700, 560, 18
PIXELS_A_POINT = 3
_pdfium = Lock()  # it can't be used from two threads at once


def render(document: Document, style: Style) -> bytes:
    """The document's one section, as tall as its blocks, with no footer."""
    (section,), fonts = document.sections, load_fonts(style, document.ranks)
    width = WIDE_WIDTH if section.landscape else WIDTH
    setting = Setting(
        fonts, False, width, TALLEST_FIGURE, section.size, emblem=section.emblem, logo=section.logo
    )
    box = joined(slices(section.blocks, setting), width)
    pdf, height = BytesIO(), box.height + 2 * MARGIN
    canvas = Canvas(pdf, (width + 2 * MARGIN, height), initialFontName=fonts.regular)  # type: ignore[arg-type]
    box.paint(Pen(canvas, fonts, Ink(style.ink), ""), MARGIN, height - MARGIN)
    canvas.save()
    return page_picture(pdf.getvalue(), 1, PIXELS_A_POINT)


def page_picture(pdf: bytes, page: int, pixels_a_point: float) -> bytes:
    """Raises LookupError if there is no such page."""
    with _opened(pdf) as document:
        if not 1 <= page <= len(document):
            raise LookupError(page)
        image = document[page - 1].render(scale=pixels_a_point).to_pil().copy()
    png = BytesIO()
    # The resolution lets a word processor place it at the size of the printed page.
    image.save(png, "PNG", compress_level=3, dpi=(72 * pixels_a_point,) * 2)
    return png.getvalue()


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    with _opened(pdf) as document:
        return [*map(document.get_page_size, range(len(document)))]


def pdf_facts(pdf: bytes) -> dict[str, str]:
    """Its "Title", "Author", "Creator" and the like."""
    with _opened(pdf) as document:
        return dict(document.get_metadata_dict())


def pdf_words(pdf: bytes) -> str:
    with _opened(pdf) as document:
        words = "\n".join(page.get_textpage().get_text_bounded() for page in document)
    # PDFium's mark for a hyphen at the end of a line.
    return words.replace("\x02", "-")


@contextmanager
def _opened(pdf: bytes) -> Iterator[pypdfium2.PdfDocument]:
    """A damaged file raises LookupError, since it has no pages to look up."""
    try:
        with _pdfium, closing(pypdfium2.PdfDocument(pdf)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        raise LookupError from error
