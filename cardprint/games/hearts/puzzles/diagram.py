"""Four hands laid face up round a table, with the solver's at the bottom."""

import math
from collections.abc import Sequence
from dataclasses import replace

from cardprint.core.cards import Cards
from cardprint.games.hearts.puzzles.recipes import SEATS
from cardprint.kinds.piles import grid
from cardprint.kinds.table.pictures import in_hand_order
from cardprint.page.diagram import CARD_HEIGHT, Arrow, Diagram, Face, Label, Mark, listed
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, phrase

GAP, BETWEEN_SEATS = 0.08, 0.2
HEIGHTS = {Face.FULL: CARD_HEIGHT, Face.LARGE: 1.15}
NAME_SIZES = {Face.FULL: 0.3, Face.LARGE: 0.46}
LONGEST_SIDE_ROW = 3
RING, RING_GAP, MIDDLE = 0.55, 0.16, 1.8


def hand_picture(hand: Cards, face: Face, marked: Cards = (), rows: int = 1) -> Diagram:
    cards = in_hand_order(hand, aces_high=True)
    picture = grid(cards, math.ceil(len(hand) / rows), HEIGHTS[face], (GAP, GAP), marked, face)
    return replace(picture, words=listed(cards, marked))


def position_picture(hands: Sequence[Cards], say: Voice, face: Face, marked: Cards = ()) -> Diagram:
    """The hands run clockwise from the solver."""
    side_rows = math.ceil(len(hands[0]) / LONGEST_SIDE_ROW)
    pictures = [hand_picture(hand, face, marked, side_rows if n % 2 else 1) for n, hand in enumerate(hands)]
    end, side, name_height = pictures[0], pictures[1], NAME_SIZES[face] * 1.4
    side_width = max(side.width, 2)
    width = max(2 * side_width + MIDDLE, end.width + 2)
    side_top = name_height + end.height + BETWEEN_SEATS
    solver_top = side_top + name_height + side.height + BETWEEN_SEATS
    places = (
        (width / 2, solver_top),
        (side_width / 2, side_top),
        (width / 2, 0),
        (width - side_width / 2, side_top),
    )
    marks: list[Mark] = []
    for turn, (picture, (middle, top)) in enumerate(zip(pictures, places, strict=True)):
        name = say("puzzle.seat_label", name=who(turn))
        marks.append(Label(middle - side_width / 2, top, name, side_width, NAME_SIZES[face]))
        marks += picture.marks_at(middle - picture.width / 2, top + name_height)
    marks += _clockwise(width / 2, side_top + name_height + side.height / 2)
    words = phrase("figure.puzzle", hands=[(who(turn), hand.words) for turn, hand in enumerate(pictures)])
    return Diagram(width, solver_top + name_height + end.height, tuple(marks), words)


def _clockwise(x: float, y: float) -> list[Arrow]:
    """Four arrows, each from one seat round the corner to the next."""
    quarter = (complex(-RING_GAP, RING), complex(-RING, RING), complex(-RING, RING_GAP / 2))
    turned = ([point * 1j**turn for point in quarter] for turn in range(4))
    return [Arrow(tuple((x + point.real, y + point.imag) for point in points)) for points in turned]


def who(places_left: int) -> Phrase:
    """The player so many places to the solver's left."""
    return phrase("puzzle.player", place=places_left % SEATS)
