"""Handing out the club's files, and pictures of their pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from io import BytesIO
from math import ceil
from pathlib import Path

from flask import Blueprint, Response, abort, request, send_file, url_for

from cardprint.core.reading import MEGABYTE, read_bytes
from cardprint.core.writing import Written
from cardprint.web.guard import SAVED_PAGES

OUTPUT = Path("output")
# Enough to read the cards by, at the size that a preview has.
PIXELS_A_POINT = 1.25
MOST_PICTURED = 24
BOOKLET, IN_ORDER = "-booklet.pdf", "-booklet-reading-order.pdf"
# By the ending of its name: what a file is, and how many sides of each sheet are printed on, if that is told.
ENDINGS = {
    BOOKLET: ("The booklet", 2),
    IN_ORDER: ("The booklet, to read on a screen", 0),
    "-cards.pdf": ("", 2),
    "-deals.pdf": ("To hand out", 2),
    "-setup.pdf": ("For setting up real cards", 1),
    "-hints.pdf": ("Hints", 1),
    "-solutions.pdf": ("Solutions", 2),
    "-certificate.pdf": ("Certificates", 0),
    ".html": ("For phones and screen readers", 0),
    ".jsonl": ("Records, to print these again", 0),
    ".xlsx": ("Score workbook", 0),
    ".csv": ("For a spreadsheet", 0),
}

pages = Blueprint("files", __name__)


@dataclass(frozen=True)
class Shown:
    """A file as a page lists it. A folded booklet is pictured `in_order`, which keeps its answers last."""

    name: str
    address: str
    pages: int | None
    what: str
    sides: int = 0  # of each sheet, if the page says how much paper it takes
    in_order: "Shown | None" = None

    @property
    def sheets(self) -> int:
        return ceil((self.pages or 0) / self.sides)

    @property
    def pictured(self) -> range:
        return range(1, min(self.pages or 0, MOST_PICTURED) + 1)


def shown(file: Written, in_memory: str = "") -> Shown:
    """`in_memory` is the address of a file that has not been saved."""
    address = in_memory
    if file.data is None:
        address = url_for("files.saved", path=file.path.relative_to(OUTPUT).as_posix())
    return Shown(file.path.name, address, file.pages, _about(file.path.name)[0])


def _about(name: str) -> tuple[str, int]:
    return next((about for ending, about in ENDINGS.items() if name.endswith(ending)), ("", 0))


def offered(files: Sequence[Shown]) -> list[Shown]:
    """A job's files with the paper that each takes, and any booklet first, unless it needs large paper."""
    in_order = next((file for file in files if file.name.endswith(IN_ORDER)), None)
    found = [
        replace(file, sides=_about(file.name)[1], in_order=in_order if file.name.endswith(BOOKLET) else None)
        for file in files
    ]
    return sorted(found, key=lambda file: not file.in_order or "-large-print" in file.name)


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
    file = in_output(path)
    return sent(read_bytes(file, megabytes=file.stat().st_size // MEGABYTE + 1), file.name)


@pages.get("/type/<any(Regular, Bold):weight>.ttf")
def typeface(weight: str) -> Response:
    font = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
    return send_file(BytesIO(font.read_bytes()), "font/ttf", max_age=86_400)


def sent(data: bytes, name: str) -> Response:
    """The file, or a picture of the page that is asked for."""
    if (page := request.args.get("page", type=int)) is not None:
        from cardprint.render.png import page_picture

        try:
            return Response(page_picture(data, page, PIXELS_A_POINT), mimetype="image/png")
        except LookupError:
            abort(404)
    opens = name.endswith((".pdf", ".html")) and "download" not in request.args
    response = send_file(BytesIO(data), download_name=name, as_attachment=not opens)
    if not name.endswith(".pdf"):
        response.headers["Content-Security-Policy"] = SAVED_PAGES
    return response


def lying_sideways(pdf: Path) -> list[bool]:
    """Whether each page does. A file that is gone or damaged has no pages."""
    from cardprint.render.png import page_sizes

    try:
        return [width > height for width, height in page_sizes(pdf.read_bytes())]
    except (OSError, LookupError):
        return []
