"""The picture of a choice: the trick so far, and below it the hand of the player whose turn it is."""

import math

from cardprint.core.cards import Card
from cardprint.games.hearts.sight import Sight
from cardprint.kinds.hands import in_hand_order
from cardprint.page.diagram import Diagram, FaceUp, Label, Mark, Space, listed
from cardprint.page.text import Align, phrase
from cardprint.page.voice import Voice

PITCH, HEIGHT, BETWEEN_ROWS = 1.08, 1.2, 0.12
LABEL_SIZE, LABEL_HEIGHT = 0.42, 0.6
LONGEST_ROW = 7
WIDTH = LONGEST_ROW * PITCH - 0.08


def choice_picture(sight: Sight, card: Card, say: Voice) -> Diagram:
    hand = in_hand_order(sight.hand, aces_high=True)
    across = math.ceil(len(hand) / math.ceil(len(hand) / LONGEST_ROW))
    marks: list[Mark] = []
    top = 0.0
    if sight.table:
        marks.append(Label(0, 0, say("figure.so_far"), WIDTH, LABEL_SIZE, Align.LEFT))
        marks += (FaceUp(n * PITCH, LABEL_HEIGHT, each, height=HEIGHT) for n, each in enumerate(sight.table))
        marks.append(Space(len(sight.table) * PITCH, LABEL_HEIGHT, HEIGHT))
        top = LABEL_HEIGHT + HEIGHT + BETWEEN_ROWS
    marks.append(Label(0, top, say("figure.held", leads=not sight.table), WIDTH, LABEL_SIZE, Align.LEFT))
    for place, held in enumerate(hand):
        row, column = divmod(place, across)
        y = top + LABEL_HEIGHT + row * (HEIGHT + BETWEEN_ROWS)
        marks.append(FaceUp(column * PITCH, y, held, height=HEIGHT, marked=held == card))
    words = phrase("figure.choice", trick=sight.table, hand=listed(hand, (card,)))
    return Diagram(WIDTH, y + HEIGHT, tuple(marks), words)
