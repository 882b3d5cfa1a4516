"""Joining handouts to the renderer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from cardprint.core.errors import CardprintError
from cardprint.core.records import Record
from cardprint.core.work import Progress, dismiss_helpers, each, each_apart
from cardprint.core.writing import Content, Folder, Written, records_file, require_writable, write_set
from cardprint.games import game_named, up_to_date
from cardprint.page.document import Document
from cardprint.page.style import Ink, Style, read_note

if TYPE_CHECKING:
    from cardprint.handouts.stationery import Stationery

LONGEST_CLUB_NAME = 120
HTML = ".html"
# A document's pages are all in memory until it is finished. With more deals than this, documents take turns
# in one process: pages that have come from another are twice the size.
MOST_SIDE_BY_SIDE = 150


def print_deals(
    records: Iterable[Record],
    *,
    booklet: bool = False,
    png: bool = False,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """Write the deal sheets, hints, solutions, set-up sheets and records of these deals.

    `png` adds a picture of each deal, for a newsletter."""
    return _print(records, ready_stationery(out, club, style), out, jobs, progress, booklet=booklet, png=png)


def print_answers(
    records: Iterable[Record],
    *,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """Write only the verdicts with their walkthroughs, and the records."""
    return _print(records, ready_stationery(out, club, style), out, jobs, progress, only="solutions")


def _print(
    records: Iterable[Record],
    stationery: "Stationery",
    out: Folder,
    jobs: int | None,
    progress: Progress | None,
    *,
    only: str = "",
    booklet: bool = False,
    png: bool = False,
) -> list[Written]:
    from cardprint.handouts.deals import batch_parts, batches, deal_documents, deals_on_screen

    if not (records := [*map(up_to_date, records)]):
        raise CardprintError("There are no deals to print.")
    write = partial(batch_parts, stationery=stationery, booklet=booklet)
    if is_long := len(records) > MOST_SIDE_BY_SIDE:
        dismiss_helpers()
        parts = each(write, batches(records), "Writing", jobs, progress)
    else:
        parts = list(each_apart(write, batches(records), "Writing", jobs, progress, or_threads=True))
    documents = deal_documents(records, parts, stationery, booklet=booklet)
    first = records[0]
    game = first.game if all(record.game == first.game for record in records) else "cards"
    return print_set(
        out,
        f"{game}-{first.date or first.code or 'own'}",
        {only: documents[only]} if only else documents,
        stationery,
        progress,
        {**(_pictures(records, stationery, progress) if png else {}), **records_file(records)},
        on_screen=lambda screen: [deals_on_screen(records, screen, only)],
        jobs=1 if is_long else jobs,
    )


def _pictures(
    records: Sequence[Record], stationery: "Stationery", progress: Progress | None
) -> dict[str, Content]:
    """By the endings of their names, which sort in the order of the deals."""
    from cardprint.handouts.deals import picture
    from cardprint.render.png import render

    def drawn(number: int) -> tuple[str, Content]:
        page = stationery.translated(partial(picture, records[number - 1]))
        ending = f"{stationery.mark(page.language)}-picture-{number:0{len(str(len(records)))}}.png"
        return ending, Content(render(page, stationery.style))

    return dict(each(drawn, range(1, len(records) + 1), "Drawing", 1, progress))


def check_printing(*, out: Folder = "output", club: str = "", style: Style | None = None) -> None:
    """Refuse now what printing would refuse after the long work of dealing."""
    ready_stationery(out, club, style, warn=False)


def ready_stationery(
    out: Folder, club: str, style: Style | None, note: str | None = None, *, warn: bool = True
) -> "Stationery":
    """Check what can be checked before the long work: the folder, font, logo, templates and club's name."""
    from cardprint.handouts.stationery import Stationery
    from cardprint.handouts.templates import Templates
    from cardprint.render.logo import read_logo
    from cardprint.render.pdf.file import require_printable

    style = style or Style()
    templates = Templates(Path(style.templates) if style.templates else None)
    logo = read_logo(Path(style.logo), grey=style.ink == Ink.MONO) if style.logo else None
    notes = {game_named(game).name: read_note(own, game) for game, own in style.notes.items()}
    note = note and read_note(note)
    stationery = Stationery(" ".join(club.split()), style, templates, logo, notes=notes, note=note)
    if len(stationery.club) > LONGEST_CLUB_NAME:
        fault = f"The club's name is over {LONGEST_CLUB_NAME} characters long. Shorten it."
        raise CardprintError(fault, parameter="club")
    require_writable(out)
    require_printable(stationery.club, style)
    if warn:
        templates.warn_of_retired()
    return stationery.in_its_language()


def print_set(
    out: Folder,
    name: str,
    documents: Mapping[str, Document],
    stationery: "Stationery",
    progress: Progress | None,
    others: Mapping[str, Content] = {},
    on_screen: Callable[["Stationery"], Iterable[Document]] | None = None,
    paper_only: bool = False,
    jobs: int | None = 1,
    in_one_language: bool = False,
) -> list[Written]:
    """A PDF for each document, and the other files that belong with them, by the endings of their names.

    The HTML edition has the same documents, unless `on_screen` makes them anew for it. What is only there
    to be written on is `paper_only`. Names show the language, unless the set is kept `in_one_language`."""
    from cardprint.render.pdf.file import render

    def mark(language: str) -> str:
        return "" if in_one_language else stationery.mark(language)

    stationery.warn_of_english()
    style, marked = stationery.style, mark(stationery.language)
    make = on_screen or (lambda _: documents.values())
    page = {marked + HTML: html_file(make, stationery)} if style.html and not paper_only else {}

    @cache
    def printed(address: str) -> dict[str, Content]:
        linked = [replace(document, address=address) for document in documents.values()]
        pdfs = each_apart(partial(render, style=style), linked, "Printing", jobs, progress)
        endings = (f"{mark(own.language)}-{part}.pdf" for part, own in documents.items())
        return {ending: Content(*pdf) for ending, pdf in zip(endings, pdfs, strict=True)}

    # Large print has a name of its own, because a club often wants both.
    name = f"{name}-large-print" if style.large_print else name
    return write_set(out, name, others, lambda free: {**printed(address_of(free + marked, style)), **page})


def html_file(make: Callable[["Stationery"], Iterable[Document]], stationery: "Stationery") -> Content:
    from cardprint.render.html.page import render

    screen = stationery.for_screen()
    return Content(render(screen.edition(make(screen)), stationery.style))


def address_of(name: str, style: Style) -> str:
    """Where the HTML file of this name will be, if the club has said."""
    return f"{style.address}{quote(name)}{HTML}" if style.address else ""
