"""Breaking text into lines of runs, each of which is measured and printed in one piece.

Text is never read as markup, so it prints as typed.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth

from cardprint.core.cards import Card, Suit
from cardprint.page.text import Span, Text
from cardprint.render.fonts import Fonts, has, shaped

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


# Runs that stay on one line, and their width in ems.
Word = tuple[tuple[Run, ...], float]


def _measured(chars: str, look: Look) -> Run:
    if look.script:
        return Run(chars, look, shaped(chars, look.font)[1])
    return Run(chars, look, stringWidth(chars, look.font, 1) if look.font else 0)


def ems_of(runs: Iterable[Run]) -> float:
    return sum(run.ems for run in runs)


@lru_cache(maxsize=8192)
def runs_of(word: str, font: str, fonts: Fonts, suit: Suit | None = None) -> tuple[Run, ...]:
    alike = groupby(zip(word, _looks(word, font, fonts, suit), strict=True), lambda pair: pair[1])
    return tuple(_measured("".join(char for char, _ in pairs), look) for look, pairs in alike)


def _looks(word: str, wanted: str, fonts: Fonts, suit: Suit | None) -> Iterator[Look]:
    look, ordinary = UNSEEN, Look(wanted, suit)
    for char in word:
        category = unicodedata.category(char)
        if look.script and (char in JOINERS or (category[0] == "M" and has(look.font, char))):
            pass  # It belongs to the letter before it.
        elif category == "Cf" or char == "\n":
            look = UNSEEN
        elif (font := fonts.font_for(char, wanted, word)) == wanted:
            look = ordinary
        elif font == fonts.extra:
            script = unicodedata.name(char, "unnamed").split()[0] if category[0] in "LM" else ""
            look = Look(font, suit, script, heavy=wanted in (fonts.bold, fonts.semibold))
        else:
            look = Look(font, suit)
        yield look


def _letters(word: Iterable[Run]) -> Iterator[Word]:
    """The pieces of a word that is longer than a line: a letter keeps its marks, and a conjunct is whole."""
    for run in word:
        letters, is_tied = [""], True
        for char in run.chars:
            if not (is_tied or char in JOINERS or unicodedata.category(char)[0] == "M"):
                letters.append("")
            letters[-1] += char
            is_tied = unicodedata.combining(char) == VIRAMA or (is_tied and char in JOINERS)
        yield from (((own := _measured(letter, run.look),), own.ems) for letter in letters)


def _joined(line: list[Run]) -> list[Run]:
    """Neighbours that look alike as one run."""
    runs = []
    for look, group in groupby(line, lambda run: run.look):
        alike = list(group)
        chars = "".join(run.chars for run in alike).replace(NO_BREAK_SPACE, " ")
        runs.append(_measured(chars, look) if look.script else Run(chars, look, ems_of(alike)))
    return runs


def text_width(text: Text, fonts: Fonts, size: float, bold: bool = False) -> float:
    """The least width at which the text needs no wrapping."""
    return max(map(ems_of, wrapped(text, fonts, float("inf"), bold)), default=0) * size + 0.01


def longest_word(text: Text, fonts: Fonts, size: float, bold: bool = False) -> float:
    """The least width at which no word of the text is split."""
    return max((ems for _, ems in _words(text, fonts, bold)), default=0) * size + 0.01


@lru_cache(maxsize=1024)
def as_printed(text: Text, fonts: Fonts, ems: float, bold: bool) -> list[list[Run]]:
    """Each line's runs as they lie on the page."""
    return _from_left_to_right([_joined(line) for line in wrapped(text, fonts, ems, bold)])


@lru_cache(maxsize=8192)
def wrapped(text: Text, fonts: Fonts, ems: float, bold: bool) -> list[list[Run]]:
    lines: list[list[Run]] = [[]] if text else []
    space: tuple[Run, ...] = ()
    used = gap = 0.0
    for word, length in _words(text, fonts, bold):
        if word[0].chars == "\n":
            lines[-1] += word
            lines.append([])
            used, space, gap = 0, (), 0
        elif word[0].chars == " ":
            space, gap = (word, length) if used else ((), 0)
        else:
            for part, needed in [(word, length)] if length <= ems else _letters(word):
                if used and used + gap + needed > ems:
                    lines.append([])
                    used, space, gap = 0, (), 0
                lines[-1] += space + part
                used, space, gap = used + gap + needed, (), 0
    return lines


@lru_cache(maxsize=8192)
def _words(text: Text, fonts: Fonts, bold: bool) -> list[Word]:
    """Words and the breaks between them. A word may run on from one span into the next."""
    words: list[tuple[Run, ...]] = [()]
    for span in text:
        for run in _span_runs(span, fonts, bold):
            if run.chars in " \n":
                words += (run,), ()
            else:
                words[-1] += (run,)
    return [(word, ems_of(word)) for word in words if word]


@lru_cache(maxsize=8192)
def _span_runs(span: Span, fonts: Fonts, bold: bool) -> tuple[Run, ...]:
    """Each space is a run by itself."""
    font = fonts.bold if span.bold or bold else fonts.italic if span.italic else fonts.regular
    if (card := span.card) is not None:
        suit = card.suit if isinstance(card, Card) else card
        rank = fonts.ranks[card.rank - 1] if isinstance(card, Card) else span.words.partition(suit.sign)[0]
        letters = runs_of(rank, font if font == fonts.bold else fonts.semibold, fonts, suit)
        return *letters, _measured(suit.sign, Look(fonts.suits, suit))
    words = fonts.ranks[span.rank - 1] if span.rank else unicodedata.normalize("NFC", span.words)
    return tuple(run for piece in re.split(r"([ \n])", words) for run in runs_of(piece, font, fonts))


RIGHT_TO_LEFT = {"R", "AL"}
BASE_MARKS = {"L": "\u200e", "R": "\u200f"}
MIRRORED = str.maketrans("()[]{}<>«»‹›", ")(][}{><»«›‹")
# Unicode's tag characters have no direction of their own, and travel with the character before them.
TO_TAGS = {code: 0xE0000 + code for code in b"<0123456789>"}
FROM_TAGS = {tag: code for code, tag in TO_TAGS.items()}


def _from_left_to_right(lines: list[list[Run]]) -> list[list[Run]]:
    """The lines of one text, each with its runs as they lie on the page."""
    chars = "".join(run.chars for line in lines for run in line)
    if chars.isascii() or RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, set(chars))):
        return lines
    from bidi import get_display

    pieces = [(row, piece) for row, line in enumerate(lines) for piece in _pieces(line)]
    # Wording with Latin words in it reads from the left, even if a Hebrew name comes first.
    words = "".join(run.chars for _, run in pieces if run.look.suit is None)
    base = "L" if "L" in map(unicodedata.bidirectional, words) else "R"
    # Each piece is tagged <n>. The tags come back in the order of the page, and as >n< if they were reversed.
    tagged = (_stand_in(run, base) + f"<{n}>".translate(TO_TAGS) for n, (_, run) in enumerate(pieces))
    shown = get_display("".join(tagged) + BASE_MARKS[base], base_dir=base)
    tags = "".join(char for char in shown if ord(char) in FROM_TAGS).translate(FROM_TAGS)
    ordered: list[list[Run]] = [[] for _ in lines]
    for forwards, backwards in re.findall(r"<(\d+)>|>(\d+)<", tags):
        row, run = pieces[int(forwards or backwards[::-1])]
        ordered[row].append(_measured(run.chars.translate(MIRRORED), run.look) if backwards else run)
    return ordered


def _pieces(line: list[Run]) -> Iterator[Run]:
    """Shaped letters move as one, since shaping orders them. Any other character moves by itself."""
    for run in line:
        yield from [run] if run.look.script else (_measured(char, run.look) for char in run.chars)


def _stand_in(run: Run, base: str) -> str:
    """A card reads from the left wherever it stands, like a Latin letter. The dots in a list, as in
    "1 Ann · 2 Bob", part its items like new lines, so that no number strays to another name."""
    if run.look.suit is not None:
        return "a"
    return BASE_MARKS[base] if run.chars in "·\n" else run.chars.translate(dict.fromkeys(FROM_TAGS))
