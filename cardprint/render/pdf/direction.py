"""The order in which lines are printed when some of their words run from right to left."""

import re
import unicodedata
from collections.abc import Iterator

from cardprint.render.pdf.runs import Run, measured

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
