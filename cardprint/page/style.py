"""The reader's choices of paper, type and ink."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class Paper(StrEnum):
    LETTER = "letter"
    A4 = "a4"


class Ink(StrEnum):
    COLOUR = "colour"
    MONO = "mono"
    FOUR_COLOUR = "four-colour"


@dataclass(frozen=True, kw_only=True)
class Style:
    paper: Paper = Paper.LETTER
    ink: Ink = Ink.COLOUR
    large_print: bool = False
    font: Path | None = None
