"""A round with every hand face up, as one picture for each moment of it."""

import math
from collections.abc import Sequence
from itertools import accumulate

from cardprint.core.cards import Cards
from cardprint.kinds.table.rows import BETWEEN_ROWS, HEIGHT, PITCH, Row
from cardprint.page.diagram import Diagram, FaceUp, Label, Mark, Space, listed
from cardprint.page.document import Figure
from cardprint.page.text import Align, phrase
from cardprint.page.voice import Voice, figure

SHORTEST_ROW, LONGEST_ROW = 9, 13
CARD_WIDTH = 32  # in points
# As a share of the picture's width, so that labels are of one size on a phone.
LABEL_SIZE = 0.045


def open_tables(moments: Sequence[Sequence[Row]], marked: Sequence[Cards], say: Voice) -> list[Figure]:
    """Each row has room for the most cards that it ever holds, so that the rows keep their places."""
    most = [max(len(row.cards) + row.waiting for row in same) for same in zip(*moments, strict=True)]
    across = min(max(SHORTEST_ROW, *most), LONGEST_ROW)
    width, line = (across - 1) * PITCH + 1, HEIGHT + BETWEEN_ROWS
    size = round(LABEL_SIZE * width, 2)
    tops = [0.0, *accumulate(1.35 * size + math.ceil(cards / across) * line for cards in most)]

    def picture(rows: Sequence[Row], marked: Cards) -> Diagram:
        marks: list[Mark] = []
        for (label, cards, waiting), top in zip(rows, tops, strict=False):
            marks.append(Label(0, top, say(label), width, size, Align.LEFT))
            for place, card in enumerate((*cards, *[None] * waiting)):
                x, y = place % across * PITCH, top + 1.35 * size + place // across * line
                marks.append(
                    FaceUp(x, y, card, height=HEIGHT, marked=card in marked) if card else Space(x, y, HEIGHT)
                )
        said = [(row.label, listed(row.cards, marked) if row.cards else None) for row in rows]
        return Diagram(width, tops[-1] - BETWEEN_ROWS, tuple(marks), phrase("screen.open_table", rows=said))

    return [figure(say, picture(*moment), CARD_WIDTH) for moment in zip(moments, marked, strict=True)]
