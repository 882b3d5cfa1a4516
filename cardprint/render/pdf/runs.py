"""A word as runs of characters, each of which is measured and printed in one piece."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth

from cardprint.core.cards import Suit
from cardprint.render.pdf.fonts import Fonts, shaped

NO_BREAK_SPACE = "\xa0"
JOINERS = "\u200c\u200d"
VIRAMA = 9  # the combining class of the marks that tie two consonants together


class Look(NamedTuple):
    """`script` is given for letters of the user's font, which are shaped. That font has one weight, so its
    bold is drawn `heavy`."""

    font: str
    suit: Suit | None = None
    script: str = ""
    heavy: bool = False


# Characters that take no room, but may steer the direction of writing.
UNSEEN = Look("")


class Run(NamedTuple):
    """Characters that look alike, in the order typed, and their width in ems."""

    chars: str
    look: Look
    ems: float


def measured(chars: str, look: Look) -> Run:
    if look.script:
        return Run(chars, look, shaped(chars, look.font).ems)
    return Run(chars, look, stringWidth(chars, look.font, 1) if look.font else 0)


def ems_of(runs: list[Run]) -> float:
    return sum(run.ems for run in runs)


@lru_cache(maxsize=8192)
def runs_of(word: str, font: str, fonts: Fonts, suit: Suit | None = None) -> tuple[Run, ...]:
    alike = groupby(zip(word, _looks(word, font, fonts, suit), strict=True), lambda pair: pair[1])
    return tuple(measured("".join(char for char, _ in pairs), look) for look, pairs in alike)


def _looks(word: str, wanted: str, fonts: Fonts, suit: Suit | None) -> Iterator[Look]:
    look, ordinary = UNSEEN, Look(wanted, suit)
    for char in word:
        category = unicodedata.category(char)
        if look.script and (char in JOINERS or (category[0] == "M" and fonts.has(look.font, char))):
            pass  # It belongs to the letter before it.
        elif category == "Cf":
            look = UNSEEN
        elif (font := fonts.font_for(char, wanted, word)) == wanted:
            look = ordinary
        elif font == fonts.extra:
            script = unicodedata.name(char, "unnamed").split()[0] if category[0] in "LM" else ""
            look = Look(font, suit, script, heavy=wanted in (fonts.bold, fonts.semibold))
        else:
            look = Look(font, suit)
        yield look


def letters_of(word: list[Run]) -> Iterator[Run]:
    """The pieces into which a word may be broken: a letter keeps its marks, and a conjunct stays whole."""
    for run in word:
        letter = ""
        for char in run.chars:
            belongs = char in JOINERS or unicodedata.category(char)[0] == "M"
            if letter and not belongs and not _ends_in_virama(letter):
                yield measured(letter, run.look)
                letter = ""
            letter += char
        yield measured(letter, run.look)


def _ends_in_virama(letter: str) -> bool:
    return any(unicodedata.combining(char) == VIRAMA for char in letter.rstrip(JOINERS)[-1:])


def joined(line: list[Run]) -> list[Run]:
    """Neighbours that look alike as one run."""
    runs = []
    for look, group in groupby(line, lambda run: run.look):
        alike = list(group)
        chars = "".join(run.chars for run in alike).replace(NO_BREAK_SPACE, " ")
        runs.append(measured(chars, look) if look.script else Run(chars, look, ems_of(alike)))
    return runs
