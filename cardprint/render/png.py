"""Pictures, as PNG: of a PDF's pages, and of blocks that stand on no page."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from threading import Lock

import pypdfium2

from cardprint.page.document import Document
from cardprint.page.style import Style
from cardprint.render.fonts import load_fonts
from cardprint.render.pdf.blocks import joined, slices
from cardprint.render.pdf.box import row, stack
from cardprint.render.pdf.file import painted
from cardprint.render.pdf.setting import Setting
from cardprint.render.pdf.sides import Side

# In points. The margin is all that is left round a picture.
WIDTH, WIDE_WIDTH, TALLEST_FIGURE, MARGIN = 520, 700, 560, 18
PIXELS_A_POINT = 3
_pdfium = Lock()  # it can't be used from two threads at once


def render(document: Document, style: Style) -> bytes:
    """The document's one section, as tall as its blocks, with no footer."""
    (section,), fonts = document.sections, load_fonts(style, document.ranks)
    setting = Setting(section, fonts, False, WIDE_WIDTH if section.landscape else WIDTH, TALLEST_FIGURE)
    box = stack(MARGIN, row(MARGIN, joined(slices(section.blocks, setting)), MARGIN), MARGIN)
    return page_picture(painted([Side(box)], document, style, fonts).data, 1, PIXELS_A_POINT)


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
