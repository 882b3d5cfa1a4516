"""Breaking text into lines. Text is never read as markup, so it prints as typed."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from cardprint.core.cards import Card, Suit
from cardprint.page.text import Align, Text
from cardprint.render.pdf.box import Box
from cardprint.render.pdf.fonts import Fonts
from cardprint.render.pdf.pen import Pen
from cardprint.render.pdf.runs import UNSEEN, Look, Run, ems_of, joined, letters_of, measured, runs_of

# Capitals are this much of the type size tall. Lines are centred on them.
CAP_HEIGHT = 0.66
SLACK = {Align.LEFT: 0.0, Align.CENTRE: 0.5, Align.RIGHT: 1.0}


def set_text(
    text: Text,
    fonts: Fonts,
    size: float,
    width: float,
    align: Align = Align.LEFT,
    leading: float = 1.25,
    bold: bool = False,
) -> Box:
    def paint(pen: Pen, x: float, top: float) -> None:
        first = top - baseline(size, leading)
        pen.write(
            [
                (x + (width - ems * size) * SLACK[align], first - number * size * leading, line)
                for number, (line, ems) in enumerate(_printed(text, fonts, width / size, bold))
            ],
            size,
        )

    return Box(width, len(_lines(text, fonts, width / size, bold)) * size * leading, paint)


def baseline(size: float, leading: float = 1.25) -> float:
    """How far below the top of a text box its first baseline lies."""
    return size * (leading + CAP_HEIGHT) / 2


def text_width(text: Text, fonts: Fonts, size: float, bold: bool = False) -> float:
    """The least width at which the text needs no wrapping."""
    return max(map(ems_of, _lines(text, fonts, float("inf"), bold)), default=0) * size + 0.01


def longest_word(text: Text, fonts: Fonts, size: float, bold: bool = False) -> float:
    """The least width at which no word of the text is split."""
    return max((ems for _, ems in _measured(text, fonts, bold)), default=0) * size + 0.01


@lru_cache(maxsize=1024)
def _printed(text: Text, fonts: Fonts, ems: float, bold: bool) -> list[tuple[list[Run], float]]:
    """Each line's runs as they lie on the page, and its width."""
    lines = from_left_to_right([joined(line) for line in _lines(text, fonts, ems, bold)])
    return [(line, ems_of(line)) for line in lines]


@lru_cache(maxsize=8192)
def _lines(text: Text, fonts: Fonts, ems: float, bold: bool) -> list[list[Run]]:
    lines: list[list[Run]] = [[]] if text else []
    used = 0.0
    space: list[Run] = []
    gap = 0.0
    for word, length in _measured(text, fonts, bold):
        if word[0].chars == "\n":
            lines[-1] += word
            lines.append([])
            used, space, gap = 0, [], 0
        elif word[0].chars == " ":
            space, gap = (word, length) if used else ([], 0)
        else:
            # A word longer than a line is broken between letters.
            for part, needed in (
                [(word, length)] if length <= ems else (([run], run.ems) for run in letters_of(word))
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
    return [(word, ems_of(word)) for word in _words(text, fonts, bold)]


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
                yield [measured(piece, Look(font) if piece == " " else UNSEEN)]
                word = []
            else:
                word += runs_of(piece, font, fonts)
    if word:
        yield word


def _card_runs(card: Card | Suit, words: str, font: str, fonts: Fonts) -> tuple[Run, ...]:
    suit = card.suit if isinstance(card, Card) else card
    rank = fonts.ranks[card.rank - 1] if isinstance(card, Card) else words.partition(suit.sign)[0]
    letters = runs_of(rank, font if font == fonts.bold else fonts.semibold, fonts, suit)
    return *letters, measured(suit.sign, Look(fonts.suits, suit))


RIGHT_TO_LEFT = {"R", "AL"}
BASE_MARKS = {"L": "\u200e", "R": "\u200f"}
MIRRORED = str.maketrans("()[]{}<>«»‹›", ")(][}{><»«›‹")
# Unicode's tag characters have no direction of their own, and travel with the character before them.
TO_TAGS = {code: 0xE0000 + code for code in b"<0123456789>"}
FROM_TAGS = {tag: code for code, tag in TO_TAGS.items()}


def from_left_to_right(lines: list[list[Run]]) -> list[list[Run]]:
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
        ordered[row].append(measured(run.chars.translate(MIRRORED), run.look) if backwards else run)
    return ordered


def _pieces(line: list[Run]) -> Iterator[Run]:
    """Shaped letters move as one, since shaping orders them. Any other character moves by itself."""
    for run in line:
        yield from [run] if run.look.script else (measured(char, run.look) for char in run.chars)


def _stand_in(run: Run, base: str) -> str:
    """A card reads from the left wherever it stands, like a Latin letter. The dots in a list, as in
    "1 Ann · 2 Bob", part its items like new lines, so that no number strays to another name."""
    if run.look.suit is not None:
        return "a"
    return BASE_MARKS[base] if run.chars in "·\n" else run.chars.translate(dict.fromkeys(FROM_TAGS))
