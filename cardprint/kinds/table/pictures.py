"""Pictures of hands, for the games in which players hold their cards."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from cardprint.core.cards import ACE, Card, Cards
from cardprint.page.diagram import (
    CARD_HEIGHT,
    LEFT_STRIP,
    TOP_STRIP,
    Diagram,
    Face,
    FaceUp,
    Label,
    Mark,
    Showing,
    Space,
    in_a_row,
    listed,
)
from cardprint.page.document import Figure
from cardprint.page.text import Align, Phrase, phrase
from cardprint.page.voice import Voice, figure

# Black and red by turns, as people hold them: clubs, diamonds, spades, hearts.
SUIT_PLACES = (0, 1, 3, 2)
LIFT = 0.22
FAN_TURN, WIDEST_FAN = 9, 44  # in degrees


def seat_name(seat: int) -> Phrase:
    """A fact for a template: what the player in this seat is called."""
    return phrase("words.seat", seat=seat + 1)


def in_hand_order(cards: Iterable[Card], *, aces_high: bool) -> Cards:
    def place(card: Card) -> tuple[int, int]:
        return SUIT_PLACES[card.suit], 14 if aces_high and card.rank == ACE else card.rank

    return tuple(sorted(cards, key=place))


def spread(cards: Sequence[Card], marked: Cards = (), *, pitch: float = LEFT_STRIP + 0.06) -> Diagram:
    """A hand spread from left to right, with any marked cards pushed up."""
    top = LIFT if marked else 0
    marks = (
        FaceUp(
            place * pitch,
            0 if card in marked else top,
            card,
            Face.FULL,
            Showing.ALL if pitch >= 1 or place == len(cards) - 1 else Showing.LEFT,
            marked=card in marked,
        )
        for place, card in enumerate(cards)
    )
    return Diagram((len(cards) - 1) * pitch + 1, top + CARD_HEIGHT, tuple(marks), in_a_row(cards, marked))


def fan(cards: Sequence[Card], marked: Cards = ()) -> Diagram:
    """A hand as it is held: the cards turn about a point below them, and any marked ones are pushed up."""
    turn = min(FAN_TURN, WIDEST_FAN / max(len(cards) - 1, 1))
    # Far enough from the pivot for each card to uncover the index of the one before.
    reach = (LEFT_STRIP + 0.04) / math.radians(turn) + TOP_STRIP[Face.FULL]
    marks, corners = [], []
    for place, card in enumerate(cards):
        angle = turn * (place - (len(cards) - 1) / 2)
        up = reach + LIFT * (card in marked)
        pivoted = [
            complex(x, y - up) * cmath.rect(1, math.radians(angle))
            for x in (-0.5, 0.5)
            for y in (0, CARD_HEIGHT)
        ]
        showing = Showing.ALL if place == len(cards) - 1 else Showing.LEFT
        marks.append(
            FaceUp(
                pivoted[0].real, pivoted[0].imag, card, Face.FULL, showing, marked=card in marked, angle=angle
            )
        )
        corners += pivoted
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    unplaced = Diagram(max(xs) - min(xs), max(ys) - min(ys), tuple(marks), in_a_row(cards, marked))
    return replace(unplaced, marks=unplaced.marks_at(-min(xs), -min(ys)))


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


SHORTEST_OPEN_ROW, LONGEST_OPEN_ROW = 9, 13
CARD_WIDTH = 32  # in points
# As a share of the picture's width, so that labels are of one size on a phone.
OPEN_LABEL_SIZE = 0.045


def open_tables(moments: Sequence[Sequence[Row]], marked: Sequence[Cards], say: Voice) -> list[Figure]:
    """Each row has room for the most cards that it ever holds, so that the rows keep their places."""
    most = [max(len(row.cards) + row.waiting for row in same) for same in zip(*moments, strict=True)]
    across = min(max(SHORTEST_OPEN_ROW, *most), LONGEST_OPEN_ROW)
    width, line = (across - 1) * PITCH + 1, HEIGHT + BETWEEN_ROWS
    size = round(OPEN_LABEL_SIZE * width, 2)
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
