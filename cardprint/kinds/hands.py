"""Pictures of hands, for the games in which players hold their cards."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardprint.core.cards import ACE, Card, Cards
from cardprint.page.diagram import (
    CARD_HEIGHT,
    LEFT_STRIP,
    TOP_STRIP,
    Diagram,
    Face,
    FaceUp,
    Showing,
    in_a_row,
)
from cardprint.page.text import Phrase, phrase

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
