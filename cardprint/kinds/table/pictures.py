"""Pictures of hands, for the games in which players hold their cards."""

import cmath
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from cardprint.core.cards import ACE, Card, Cards
from cardprint.page import diagram
from cardprint.page.diagram import CARD_HEIGHT, Diagram, Face, FaceUp, Label, Mark, Showing, Space, in_a_row
from cardprint.page.document import Beat, Block, FoldLine, Panel, Playback, Spring, Voice, figure
from cardprint.page.text import Align, Phrase, Text, phrase

# Black and red by turns, as people hold them: clubs, diamonds, spades, hearts.
SUIT_PLACES = (0, 1, 3, 2)
LIFT = 0.22
MOST_TIPS = 3  # in one seat's hints
FAN_TURN, WIDEST_FAN = 9, 44  # in degrees


def seat_name(seat: int) -> Phrase:
    """A fact for a template: what the player in this seat is called."""
    return phrase("words.seat", seat=seat + 1)


def signed(number: int) -> str:
    return str(number).replace("-", "\N{MINUS SIGN}")


def in_hand_order(cards: Iterable[Card], *, aces_high: bool) -> Cards:
    def place(card: Card) -> tuple[int, int]:
        return SUIT_PLACES[card.suit], 14 if aces_high and card.rank == ACE else card.rank

    return tuple(sorted(cards, key=place))


def spread(cards: Sequence[Card], marked: Cards = (), *, pitch: float = diagram.LEFT_STRIP + 0.06) -> Diagram:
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
    reach = (diagram.LEFT_STRIP + 0.04) / math.radians(turn) + diagram.TOP_STRIP[Face.FULL]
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


def open_playback(
    tables: Sequence[Sequence[Row]], moves: Sequence[Text], notes: Mapping[int, Sequence[Text]], say: Voice
) -> Playback:
    """A round with every hand shown: the table at the start, and after each of the worded `moves`.

    Each row has room for the most cards that it ever holds, so that the rows keep their places."""
    most = [max(len(row.cards) + row.waiting for row in same) for same in zip(*tables, strict=True)]
    across = min(max(SHORTEST_OPEN_ROW, *most), LONGEST_OPEN_ROW)
    width, line = (across - 1) * PITCH + 1, HEIGHT + BETWEEN_ROWS
    size = round(OPEN_LABEL_SIZE * width, 2)
    tops = [0.0, *accumulate(1.35 * size + math.ceil(cards / across) * line for cards in most)]
    beats = []
    for number, (rows, words) in enumerate(zip(tables, ((), *moves), strict=True)):
        marks: list[Mark] = []
        for (label, cards, waiting), top in zip(rows, tops, strict=False):
            marks.append(Label(0, top, say(label), width, size, Align.LEFT))
            for place, card in enumerate((*cards, *[None] * waiting)):
                x, y = place % across * PITCH, top + 1.35 * size + place // across * line
                marks.append(FaceUp(x, y, card, height=HEIGHT) if card else Space(x, y, HEIGHT))
        said = [(row.label, diagram.listed(row.cards) if row.cards else None) for row in rows]
        picture = Diagram(
            width, tops[-1] - BETWEEN_ROWS, tuple(marks), phrase("screen.open_table", rows=said)
        )
        beats.append(
            Beat(figure(say, picture, CARD_WIDTH), words, number, notes=tuple(notes.get(number, ())))
        )
    return Playback(tuple(beats))


def seat_strip(seat: int, words: Sequence[Block], say: Voice) -> tuple[Block, Block]:
    """One seat's hints, on a strip to cut off."""
    return Panel((FoldLine(say("page.cut"), say(seat_name(seat))), *words)), Spring()
