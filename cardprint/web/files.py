"""Handing out the club's files, and pictures of their pages."""

from contextlib import closing
from dataclasses import dataclass
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from threading import Lock

import pypdfium2
from flask import Blueprint, Response, abort, request, send_file, url_for

from cardprint.core.writing import Written
from cardprint.web.guard import SAVED_PAGES

OUTPUT = Path("output")
# Enough to read the cards by, at the size that a preview has.
PIXELS_A_POINT = 1.25
MOST_PICTURED = 24
WHAT_IT_IS = {
    "-deals.pdf": "To hand out",
    "-hints.pdf": "Hints",
    "-solutions.pdf": "Solutions",
    "-certificate.pdf": "Certificates",
    ".html": "For phones and screen readers",
    ".jsonl": "Records, to print these again",
    ".xlsx": "Score workbook",
    ".csv": "For a spreadsheet",
}

pages = Blueprint("files", __name__)
_pdfium = Lock()  # it can't be used from two threads at once


@dataclass(frozen=True)
class Shown:
    """A file as a page lists it."""

    name: str
    address: str
    pages: int | None
    what: str

    @property
    def pictured(self) -> range:
        return range(1, min(self.pages or 0, MOST_PICTURED) + 1)


def shown(file: Written, in_memory: str = "") -> Shown:
    """`in_memory` is the address of a file that has not been saved."""
    address = (
        in_memory
        if file.data is not None
        else url_for("files.saved", path=file.path.relative_to(OUTPUT).as_posix())
    )
    what = next((words for ending, words in WHAT_IT_IS.items() if file.path.name.endswith(ending)), "")
    return Shown(file.path.name, address, file.pages, what)


def in_output(path: str) -> Path:
    """A file in the club's output. A link that leads out of it is not followed."""
    try:
        found = (OUTPUT / path).resolve()
        is_ours = found.is_relative_to(OUTPUT.resolve()) and found.is_file()
    except (OSError, ValueError):
        is_ours = False
    return OUTPUT / found.relative_to(OUTPUT.resolve()) if is_ours else abort(404)


@pages.get("/output/<path:path>")
def saved(path: str) -> Response:
    file, page = in_output(path), request.args.get("page", type=int)
    return sent(file.read_bytes(), file.name) if page is None else picture(file.read_bytes(), page)


@pages.get("/type/<any(Regular, Bold):weight>.ttf")
def typeface(weight: str) -> Response:
    font = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
    return send_file(BytesIO(font.read_bytes()), "font/ttf", max_age=86_400)


def sent(data: bytes, name: str) -> Response:
    opens = name.endswith((".pdf", ".html")) and "download" not in request.args
    response = send_file(BytesIO(data), download_name=name, as_attachment=not opens)
    if not name.endswith(".pdf"):
        response.headers["Content-Security-Policy"] = SAVED_PAGES
    return response


def picture(pdf: bytes, page: int) -> Response:
    png = BytesIO()
    try:
        with _pdfium, closing(pypdfium2.PdfDocument(pdf)) as document:
            if not 1 <= page <= len(document):
                abort(404)
            image = document[page - 1].render(scale=PIXELS_A_POINT).to_pil().copy()
    except pypdfium2.PdfiumError:
        abort(404)
    image.save(png, "PNG", compress_level=1)
    return Response(png.getvalue(), mimetype="image/png")


def lying_sideways(pdf: Path) -> list[bool]:
    """Whether each page does. A file that is gone or damaged has no pages."""
    try:
        with _pdfium, closing(pypdfium2.PdfDocument(pdf.read_bytes())) as document:
            return [width > height for width, height in map(document.get_page_size, range(len(document)))]
    except (OSError, pypdfium2.PdfiumError):
        return []
