"""Pictures of a pyramid. They show only what is face up, and how many cards the deck has."""

from cardprint.core.cards import Cards
from cardprint.games.pyramid.rules import ROW_OF, Position, places_in
from cardprint.page.diagram import (
    CARD_HEIGHT,
    Diagram,
    Face,
    FaceDown,
    FaceUp,
    Label,
    Mark,
    Showing,
    Space,
    listed,
)
from cardprint.page.text import Phrase, Text, phrase, plain
from cardprint.page.voice import Voice

PITCH = 1.08
LABEL_GAP, LABEL_HEIGHT = 0.06, 0.9


def picture(position: Position, marked: Cards = ()) -> Diagram:
    return _pyramid(
        position, marked, plain(len(position.deck), bold=True), drop=0.66, height=1.2, label_size=0.44
    )


def layout(position: Position, say: Voice) -> Diagram:
    label = say("deal.deck", count=len(position.deck))
    return _pyramid(position, (), label, drop=0.9, height=CARD_HEIGHT, label_size=0.34)


def _pyramid(
    position: Position, marked: Cards, label: Text, *, drop: float, height: float, label_size: float
) -> Diagram:
    """Each row lies `drop` below the last. The deck is at the top left, and a drawn card at the top right."""
    last_row = ROW_OF[len(position.places) - 1]
    corner = height + LABEL_HEIGHT
    # The top card's distance from either side, which keeps the upper rows of a small pyramid off the deck.
    middle = max(last_row, min(int(corner / drop), last_row) + 2) * PITCH / 2
    width, bottom = 2 * middle + 1, corner
    marks: list[Mark] = [
        FaceDown(0, 0, height) if position.deck else Space(0, 0, height),
        Label(0, height + LABEL_GAP, label, 1, label_size),
    ]
    if position.drawn:
        marks.append(
            FaceUp(width - 1, 0, position.drawn, Face.BANNER, height=height, marked=position.drawn in marked)
        )
    for place, card in enumerate(position.places):
        if card:
            row = ROW_OF[place]
            x, y = middle + (place - places_in(row) - row / 2) * PITCH, row * drop
            showing = Showing.TOP if position.covering(card) else Showing.ALL
            marks.append(FaceUp(x, y, card, Face.BANNER, showing, height, card in marked))
            bottom = max(bottom, y + height)
    drawn = listed([position.drawn], marked) if position.drawn else None
    words = phrase("figure.position", rows=row_words(position, marked), deck=len(position.deck), drawn=drawn)
    return Diagram(width, bottom, tuple(marks), words)


def row_words(position: Position, marked: Cards, first_row: int = 0) -> Phrase:
    rows = {row: position.places[places_in(row) : places_in(row + 1)] for row in ROW_OF if row >= first_row}
    left = [(row + 1, listed(cards, marked)) for row, cards in rows.items() if any(cards)]
    uncovered = [card for card in position.uncovered if any(card in cards for cards in rows.values())]
    return phrase("figure.rows", rows=left, uncovered=uncovered)
