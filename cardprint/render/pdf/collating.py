"""Many copies of several PDFs as one, for printing on both sides with a flip on the long edge."""

from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple

from pypdf import PdfReader, PdfWriter

from cardprint.render.pdf.file import CREATOR, Pdf

# Clockwise, on a front and on a back. Both have their top along the same edge of the sheet, so neither is
# upside down when it is held sideways and turned like the page of a book.
SIDEWAYS_TURNS = (270, 90)


class Pile(NamedTuple):
    """So many copies of a PDF, under a bookmark with this `name`."""

    name: str
    pdf: bytes
    copies: int


def collate(piles: Iterable[Pile], title: str) -> Pdf:
    """Each copy starts on a new sheet. Copies share what is on their pages, so they take little room."""
    writer = PdfWriter()
    for pile in piles:
        first, pages = len(writer.pages), PdfReader(BytesIO(pile.pdf)).pages
        for number, page in enumerate(pages):
            if page.mediabox.width > page.mediabox.height:
                page.rotate(SIDEWAYS_TURNS[number % 2])
        for _ in range(pile.copies):
            for page in pages:
                writer.add_page(page)
            if len(pages) % 2:
                writer.add_blank_page(*sorted((page.mediabox.width, page.mediabox.height)))
        writer.add_outline_item(title=pile.name, page_number=first)
    writer.add_metadata({"/Title": title, "/Creator": CREATOR})
    preferences = writer.create_viewer_preferences()
    preferences.print_scaling = "/None"  # type: ignore[assignment]
    preferences.duplex = "/DuplexFlipLongEdge"  # type: ignore[assignment]
    out = BytesIO()
    writer.write(out)
    return Pdf(out.getvalue(), len(writer.pages))
