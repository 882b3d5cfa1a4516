"""The reader's choices of language, paper, type and ink, and the address of the club's HTML files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from urllib.parse import quote, urlsplit

from cardprint.core.errors import CardprintError, choose, quoted
from cardprint.core.names import tidy
from cardprint.core.problems import OtherJob, Problem, Setting

MOST_OFFSET = 6  # millimetres
LONGEST_NOTE = 300  # characters, which is what the back of a rule card has room for


class Paper(StrEnum):
    LETTER = "letter"
    A4 = "a4"


class Ink(StrEnum):
    COLOUR = "colour"
    MONO = "mono"
    FOUR_COLOUR = "four-colour"


class Language(StrEnum):
    ENGLISH = "en"
    SPANISH = "es"


@dataclass(frozen=True, kw_only=True)
class Style:
    """`font` is a TrueType file for the characters that the built-in font lacks, `logo` a PNG or JPEG file
    for covers and front pages, and `templates` a folder with the club's own wording. `back_offset` is the two
    readings of the test page: how many millimetres to the right and up a printer's backs lie, seen through
    the front. `html` adds an edition for screens. So does an `address`, where the club puts those files, and
    deal sheets then get a QR code. `notes` has, by game, the club's own words for its cards, rule sheet and
    pad. With no `language`, pages are in that of the `templates`, or else in English."""

    paper: str = Paper.LETTER
    ink: str = Ink.COLOUR
    large_print: bool = False
    font: Path | str | None = None
    logo: Path | str | None = None
    templates: Path | str | None = None
    back_offset: tuple[float, float] = (0, 0)
    html: bool = False
    address: str | None = None
    notes: Mapping[str, str] = field(default_factory=dict, hash=False)
    language: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "paper", Paper(choose(self.paper, Paper, "paper")))
        object.__setattr__(self, "ink", Ink(choose(self.ink.lower().replace("color", "colour"), Ink, "ink")))
        object.__setattr__(self, "address", read_address(self.address) if self.address else None)
        object.__setattr__(self, "html", self.html or bool(self.address))
        object.__setattr__(self, "back_offset", read_offset(self.back_offset))
        if self.language is not None:
            object.__setattr__(self, "language", Language(choose(self.language, Language, "language")))


def read_note(typed: str, game: str = "") -> str:
    """The note on one line."""
    if len(note := tidy(typed)) > LONGEST_NOTE:
        which = f"The note for {game}" if game else "The note"
        fault = f"has {len(note)} characters, and a card has room for {LONGEST_NOTE}. Shorten it."
        raise CardprintError(f"{which} {fault}", parameter="note")
    return note


def read_offset(typed: object) -> tuple[float, float]:
    """From two numbers, or from text like "2,-1.5"."""
    text = ", ".join(map(str, typed)) if isinstance(typed, list | tuple) else str(typed)
    number = r"\s*([-+]?\d*\.?\d+)\s*"
    found = re.fullmatch(rf"\[?{number},{number}\]?", re.sub("[−–]", "-", text.strip()))
    if not found:
        fault = "is not two numbers with a comma between them, like [2, -1.5]. Write a half with a point."
    elif max(abs(float(found[1])), abs(float(found[2]))) > MOST_OFFSET:
        fault = f"is too far. Each number is in millimetres, from -{MOST_OFFSET} to {MOST_OFFSET}."
    else:
        return float(found[1]), float(found[2])
    test_page = OtherJob("rules", settings=(Setting("form", "test-page"),))
    remedy = Problem("To measure it, run: ", test_page, kind="measure-offset")
    raise CardprintError(f"The back offset {quoted(text)} {fault} ", remedy, parameter="back_offset")


# With a file's name, a longer one makes a QR code too fine for a photocopy.
LONGEST = 80
IN_A_PATH = "/%~@:+,=!$&()*;"
EXAMPLE = '"https://example.org/cards/"'


def read_address(typed: str) -> str:
    """The address with a slash at its end, ready for a file's name."""
    address = typed.strip()
    if not re.match(r"https?://", address, re.IGNORECASE):
        fault = "must begin with https:// or http://"
    elif not re.match(r"https?://[\w-]+(\.[\w-]+)*(:\d{1,5})?(/|$)", address, re.IGNORECASE):
        fault = "needs a site's name after the //"
    elif re.search(r"[?#\\\x00-\x1f]|\.html?$", address, re.IGNORECASE):
        fault = "must be that of a folder, to which a file's name can be added"
    else:
        parts = urlsplit(address)
        address = f"{parts.scheme}://{parts.netloc}{quote(parts.path.rstrip('/'), safe=IN_A_PATH)}/"
        if len(address) <= LONGEST:
            return address
        fault = f"is over {LONGEST} characters, too long for a small QR code. Use a shorter one."
        raise CardprintError(f"The address {fault}", parameter="address")
    raise CardprintError(f"The address {quoted(typed)} {fault}, like {EXAMPLE}.", parameter="address")
