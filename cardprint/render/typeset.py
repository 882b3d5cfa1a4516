"""Breaking text into lines. Text is never read as markup, so it prints as typed."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth

from cardprint.core.cards import Card, Suit
from cardprint.page.art.inks import colour
from cardprint.page.text import Align, Text
from cardprint.render.box import Box
from cardprint.render.fonts import Fonts
from cardprint.render.inks import INK
from cardprint.render.pen import Pen

RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff](?:[\u0590-\u08ff ]*[\u0590-\u08ff])?")
NO_BREAK_SPACE = "\xa0"
# Capitals are this much of the type size tall. Lines are centred on them.
CAP_HEIGHT = 0.66
SLACK = {Align.LEFT: 0.0, Align.CENTRE: 0.5, Align.RIGHT: 1.0}


class Run(NamedTuple):
    """Characters in one font and colour, and their width in ems."""

    chars: str
    font: str
    suit: Suit | None
    ems: float


def set_text(
    text: Text,
    fonts: Fonts,
    size: float,
    width: float,
    align: Align = Align.LEFT,
    leading: float = 1.25,
    bold: bool = False,
) -> Box:
    lines = _lines(text, fonts, width / size, bold)

    def paint(pen: Pen, x: float, top: float) -> None:
        writer = pen.canvas.beginText()
        font, ink = "", INK
        for number, line in enumerate(lines):
            indent = (width - _ems(line) * size) * SLACK[align]
            writer.setTextOrigin(x + indent, top - baseline(size, leading) - number * size * leading)
            for run in _joined(line):
                if run.font != font:
                    writer.setFont(font := run.font, size)
                wanted = INK if run.suit is None else colour(run.suit, pen.ink)
                if wanted != ink:
                    writer.setFillColor(ink := wanted)
                writer.textOut(run.chars)
        if ink != INK:
            writer.setFillColor(INK)
        pen.canvas.drawText(writer)

    return Box(width, len(lines) * size * leading, paint)


def baseline(size: float, leading: float = 1.25) -> float:
    """How far below the top of a text box its first baseline lies."""
    return size * (leading + CAP_HEIGHT) / 2


def text_width(text: Text, fonts: Fonts, size: float, bold: bool = False) -> float:
    """The least width at which the text needs no wrapping."""
    return max(map(_ems, _lines(text, fonts, float("inf"), bold)), default=0) * size + 0.01


@lru_cache(maxsize=8192)
def _lines(text: Text, fonts: Fonts, ems: float, bold: bool) -> list[list[Run]]:
    lines: list[list[Run]] = [[]] if text else []
    used = 0.0
    space: list[Run] = []
    gap = 0.0
    for word, length in _measured(text, fonts, bold):
        if word[0].chars == "\n":
            lines.append([])
            used, space, gap = 0, [], 0
        elif word[0].chars == " ":
            space, gap = (word, length) if used else ([], 0)
        else:
            # A word longer than a line is broken between letters.
            for part, needed in (
                [(word, length)] if length <= ems else ((run, _ems(run)) for run in _letters(word))
            ):
                if used and used + gap + needed > ems:
                    lines.append([])
                    used, space, gap = 0, [], 0
                lines[-1] += space + part
                used, space, gap = used + gap + needed, [], 0
    return lines


@lru_cache(maxsize=8192)
def _measured(text: Text, fonts: Fonts, bold: bool) -> list[tuple[list[Run], float]]:
    """A text is tried at several widths before its page is settled."""
    return [(word, _ems(word)) for word in _words(text, fonts, bold)]


def _words(text: Text, fonts: Fonts, bold: bool) -> Iterator[list[Run]]:
    """Words and the breaks between them. A word may run on from one span into the next."""
    word: list[Run] = []
    for span in text:
        font = fonts.bold if span.bold or bold else fonts.italic if span.italic else fonts.regular
        if span.card is not None:
            word += _card_runs(span.card, span.words, font, fonts)
            continue
        words = fonts.ranks[span.rank - 1] if span.rank else unicodedata.normalize("NFC", span.words)
        for piece in filter(None, re.split(r"([ \n])", words)):
            if piece in " \n":
                if word:
                    yield word
                yield [_run(piece, font)]
                word = []
            else:
                word += _runs(piece, font, fonts)
    if word:
        yield word


def _card_runs(card: Card | Suit, words: str, font: str, fonts: Fonts) -> tuple[Run, ...]:
    suit = card.suit if isinstance(card, Card) else card
    rank = fonts.ranks[card.rank - 1] if isinstance(card, Card) else words.partition(suit.sign)[0]
    letters = _runs(rank, font if font == fonts.bold else fonts.semibold, fonts, suit)
    return *letters, _run(suit.sign, fonts.suits, suit)


@lru_cache(maxsize=8192)
def _runs(word: str, font: str, fonts: Fonts, suit: Suit | None = None) -> tuple[Run, ...]:
    visible = (char for char in word if unicodedata.category(char) != "Cf")
    by_font = groupby(visible, lambda char: fonts.font_for(char, font, word))
    return tuple(_run("".join(chars), name, suit) for name, chars in by_font)


def _run(chars: str, font: str, suit: Suit | None = None) -> Run:
    return Run(chars, font, suit, stringWidth(chars, font, 1))


def _letters(word: list[Run]) -> list[list[Run]]:
    return [[_run(char, run.font, run.suit)] for run in word for char in run.chars]


def _joined(line: list[Run]) -> list[Run]:
    """Neighbours that look alike as one run, with right-to-left writing turned round."""
    runs: list[Run] = []
    for run in (run._replace(chars=run.chars.replace(NO_BREAK_SPACE, " ")) for run in line):
        last = runs[-1] if runs else None
        if last and run.chars == " " and RIGHT_TO_LEFT.search(last.chars):
            run = _run(" ", last.font)
        if last and (last.font, last.suit) == (run.font, run.suit):
            runs[-1] = last._replace(chars=last.chars + run.chars, ems=last.ems + run.ems)
        else:
            runs.append(run)
    return [run._replace(chars=RIGHT_TO_LEFT.sub(lambda match: match[0][::-1], run.chars)) for run in runs]


def _ems(runs: list[Run]) -> float:
    return sum(run.ems for run in runs)
