"""The order in which lines are printed when some of their words run from right to left."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import accumulate

from cardprint.render.pdf.runs import Run, measured

RIGHT_TO_LEFT = {"R", "AL"}


def from_left_to_right(lines: list[list[Run]]) -> list[list[Run]]:
    """The lines of one text, each with its runs as they lie on the page."""
    chars = "".join(run.chars for line in lines for run in line)
    if chars.isascii() or RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, set(chars))):
        return lines
    lines = [list(_pieces(line)) for line in lines]
    # Wording with Latin words in it reads from the left, even if a Hebrew name comes first.
    words = "".join(run.chars for line in lines for run in line if run.look.suit is None)
    base = "L" if "L" in map(unicodedata.bidirectional, words) else "R"
    levels = _levels([piece for line in lines for piece in (*map(_stand_in, line), " ")], base)
    return [_reordered(line, [next(levels) for _ in range(len(line) + 1)]) for line in lines]


def _pieces(line: list[Run]) -> Iterator[Run]:
    """Shaped letters move as one, since shaping orders them. Any other character moves by itself."""
    for run in line:
        yield from [run] if run.look.script else (measured(char, run.look) for char in run.chars)


def _stand_in(run: Run) -> str:
    """A card reads from the left wherever it stands, like a Latin letter. The dots in a list, as in
    "1 Ann · 2 Bob", part its items like new lines, so that no number strays to another name."""
    return "a" if run.look.suit is not None else run.chars.replace("·", "\n")


def _levels(pieces: list[str], base: str) -> Iterator[int]:
    """Each piece's level in Unicode's bidirectional algorithm: odd levels run from right to left."""
    from bidi import get_display

    # The library gives its levels only in this report, one for each byte.
    report = get_display("".join(pieces), base_dir=base, debug=True)
    levels = re.findall(r"\d+", report.rpartition("levels:")[2])
    starts = accumulate((len(piece.encode()) for piece in pieces[:-1]), initial=0)
    return (int(levels[start]) for start in starts)


def _reordered(line: list[Run], levels: list[int]) -> list[Run]:
    from bidi.algorithm import reverse_contiguous_sequence

    runs = [{"run": run, "level": level} for run, level in zip(line, levels, strict=False)]
    reverse_contiguous_sequence(runs, 0, len(runs) - 1, max(levels), 1)
    return [_facing(**run) for run in runs]  # type: ignore[arg-type]


def _facing(run: Run, level: int) -> Run:
    """A bracket opens the other way in writing from right to left."""
    from bidi.mirror import MIRRORED

    mirrored = MIRRORED.get(run.chars) if level % 2 else None
    return measured(mirrored, run.look) if mirrored else run
