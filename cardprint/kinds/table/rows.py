"""What one seat sees, as rows of cards with a label above each."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from cardprint.core.cards import Cards
from cardprint.page.diagram import Diagram, FaceUp, Label, Mark, Space
from cardprint.page.text import Align, Phrase
from cardprint.page.voice import Voice

PITCH, HEIGHT, BETWEEN_ROWS = 1.08, 1.2, 0.12
LABEL_SIZE, LABEL_HEIGHT = 0.42, 0.6
LONGEST_ROW = 7
WIDTH = LONGEST_ROW * PITCH - 0.08


class Row(NamedTuple):
    label: Phrase
    cards: Cards
    waiting: bool = False  # it ends with a place for the next card


def rows_picture(rows: Iterable[Row], words: Phrase, say: Voice, marked: Cards = ()) -> Diagram:
    """A row with no cards is left out, and a long one is folded evenly."""
    marks: list[Mark] = []
    top = 0.0
    for label, cards, waiting in (row for row in rows if row.cards):
        marks.append(Label(0, top, say(label), WIDTH, LABEL_SIZE, Align.LEFT))
        across = math.ceil(len(cards) / math.ceil(len(cards) / LONGEST_ROW))
        for place, card in enumerate(cards):
            x, y = place % across * PITCH, top + LABEL_HEIGHT + place // across * (HEIGHT + BETWEEN_ROWS)
            marks.append(FaceUp(x, y, card, height=HEIGHT, marked=card in marked))
        if waiting:
            marks.append(Space(x + PITCH, y, HEIGHT))
        top = y + HEIGHT + BETWEEN_ROWS
    return Diagram(WIDTH, top - BETWEEN_ROWS, tuple(marks), words)
