"""The reader's choices of paper, type and ink."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from cardprint.core.errors import choose


class Paper(StrEnum):
    LETTER = "letter"
    A4 = "a4"


class Ink(StrEnum):
    COLOUR = "colour"
    MONO = "mono"
    FOUR_COLOUR = "four-colour"


@dataclass(frozen=True, kw_only=True)
class Style:
    """`font` is a TrueType file for the characters that the built-in font lacks, `logo` a PNG or JPEG file
    for covers and front pages, and `templates` a folder with the club's own wording."""

    paper: str = Paper.LETTER
    ink: str = Ink.COLOUR
    large_print: bool = False
    font: Path | str | None = None
    logo: Path | str | None = None
    templates: Path | str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "paper", Paper(choose(self.paper, Paper, "paper")))
        object.__setattr__(self, "ink", Ink(choose(self.ink.lower().replace("color", "colour"), Ink, "ink")))
