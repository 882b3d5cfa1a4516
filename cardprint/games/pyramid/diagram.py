"""Pictures of a pyramid. Only a puzzle's gives away the order of the deck."""

from cardprint.core.cards import Cards
from cardprint.games.pyramid import paper_deck
from cardprint.games.pyramid.rules import ROW_OF, Position, places_in
from cardprint.kinds.piles import grid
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
from cardprint.page.document import Voice
from cardprint.page.text import Align, Phrase, Text, phrase, plain

PITCH = 1.08
LABEL_GAP, LABEL_HEIGHT = 0.06, 0.9
DROP, SHEET_DROP, CLOSE_DROP = 0.9, 0.8, 0.56
SMALL_DROP, SMALL_HEIGHT = 0.66, 1.2
APART, CAPTION_SIZE, CAPTION_HEIGHT = 0.2, 0.3, 0.45
DECK_ABREAST, PUZZLE_LABEL, PUZZLE_LABEL_HEIGHT = 6, 0.4, 0.53


def picture(position: Position, marked: Cards = ()) -> Diagram:
    label = plain(len(position.deck), bold=True)
    return _pyramid(position, marked, label, drop=SMALL_DROP, height=SMALL_HEIGHT, label_size=0.44)


def close_up(position: Position, marked: Cards, label: Text) -> Diagram:
    """The last few rows of a game, with the drawn card under its label in the corner beside them."""
    assert position.drawn
    last_row = ROW_OF[position.places.index(position.standing[-1])]
    cards = card_marks(position, marked, (last_row * PITCH / 2, CAPTION_HEIGHT), SMALL_DROP, SMALL_HEIGHT)
    x = max(card.x for card in cards if card.y < CAPTION_HEIGHT + SMALL_HEIGHT) + 1 + APART
    marks: tuple[Mark, ...] = (
        *cards,
        Label(x - APART, 0, label, 1 + 2 * APART, CAPTION_SIZE),
        FaceUp(x, CAPTION_HEIGHT, position.drawn, Face.BANNER, height=SMALL_HEIGHT, marked=True),
    )
    words = phrase("figure.beside", rows=row_words(position, marked), drawn=listed([position.drawn], marked))
    width = max(x + APART, *(card.x for card in cards)) + 1
    return Diagram(width, cards[-1].y + SMALL_HEIGHT, marks, words)


def all_in_view(position: Position, say: Voice) -> Diagram:
    """What is left of the pyramid, with any drawn card beside it and the deck spread out below."""
    last_row = ROW_OF[position.places.index(position.standing[-1])]
    cards = card_marks(position, (), (last_row * PITCH / 2, 0), SMALL_DROP, SMALL_HEIGHT)
    marks: list[Mark] = [*cards]
    x = max(last_row + 1, DECK_ABREAST - 1) * PITCH - APART
    if position.drawn:
        marks += [
            Label(x - APART, 0, say("techniques.drawn_label"), 1 + 2 * APART, PUZZLE_LABEL),
            FaceUp(x, PUZZLE_LABEL_HEIGHT, position.drawn, Face.BANNER, height=SMALL_HEIGHT, marked=True),
        ]
    width, bottom = x + 1 + APART, max(cards[-1].y, PUZZLE_LABEL_HEIGHT) + SMALL_HEIGHT
    if position.deck:
        label = say("pencil.deck_label")
        marks.append(Label(0, bottom + 2 * LABEL_GAP, label, width, PUZZLE_LABEL, Align.LEFT))
        deck = grid(position.deck, DECK_ABREAST, SMALL_HEIGHT, (PITCH - 1, LABEL_GAP), face=Face.BANNER)
        bottom += 2 * LABEL_GAP + PUZZLE_LABEL_HEIGHT
        marks += deck.marks_at(0, bottom)
        bottom += deck.height
    words = phrase(
        "figure.all_in_view", rows=row_words(position, ()), drawn=position.drawn, deck=position.deck
    )
    return Diagram(width, bottom, tuple(marks), words)


def layout(position: Position, say: Voice) -> Diagram:
    label = say("deal.deck", count=len(position.deck))
    return _pyramid(position, (), label, drop=DROP, height=CARD_HEIGHT, label_size=0.34)


def to_play_on(position: Position, say: Voice, drop: float = SHEET_DROP) -> Diagram:
    """The `layout` of a deal sheet. On paper it has a deck to draw from with a pencil."""
    if say.on_screen:
        return layout(position, say)
    middle = ROW_OF[len(position.places) - 1] * PITCH / 2
    cards = card_marks(position, (), (middle, 0), drop, SMALL_HEIGHT)
    words = phrase("figure.position", rows=row_words(position, ()), deck=len(position.deck), drawn=None)
    pyramid = Diagram(2 * middle + 1, cards[-1].y + SMALL_HEIGHT, tuple(cards), words)
    return paper_deck.under(pyramid, position.deck, say)


def _pyramid(
    position: Position, marked: Cards, label: Text, *, drop: float, height: float, label_size: float
) -> Diagram:
    """Each row lies `drop` below the last. The deck is at the top left, and a drawn card at the top right."""
    last_row = ROW_OF[len(position.places) - 1]
    corner = height + LABEL_HEIGHT
    # The top card's distance from either side, which keeps the upper rows of a small pyramid off the deck.
    middle = max(last_row, min(int(corner / drop), last_row) + 2) * PITCH / 2
    width = 2 * middle + 1
    marks: list[Mark] = [
        FaceDown(0, 0, height) if position.deck else Space(0, 0, height),
        Label(0, height + LABEL_GAP, label, 1, label_size),
    ]
    if position.drawn:
        marks.append(
            FaceUp(width - 1, 0, position.drawn, Face.BANNER, height=height, marked=position.drawn in marked)
        )
    cards = card_marks(position, marked, (middle, 0), drop, height)
    bottom = max([corner, *(card.y + height for card in cards)])
    drawn = listed([position.drawn], marked) if position.drawn else None
    words = phrase("figure.position", rows=row_words(position, marked), deck=len(position.deck), drawn=drawn)
    return Diagram(width, bottom, (*marks, *cards), words)


def card_marks(
    position: Position, marked: Cards, at: tuple[float, float], drop: float, height: float, first_row: int = 0
) -> list[FaceUp]:
    """The pyramid from `first_row` down, with the middle card of that row placed `at` a point."""
    cards, (middle, top) = [], at
    for place, card in enumerate(position.places):
        if card and (row := ROW_OF[place]) >= first_row:
            x, y = middle + (place - places_in(row) - row / 2) * PITCH, top + (row - first_row) * drop
            showing = Showing.TOP if position.covering(card) else Showing.ALL
            cards.append(FaceUp(x, y, card, Face.BANNER, showing, height, card in marked))
    return cards


def row_words(position: Position, marked: Cards, first_row: int = 0) -> Phrase:
    rows = {row: position.places[places_in(row) : places_in(row + 1)] for row in ROW_OF if row >= first_row}
    left = [(row + 1, listed(cards, marked)) for row, cards in rows.items() if any(cards)]
    uncovered = [card for card in position.uncovered if any(card in cards for cards in rows.values())]
    return phrase("figure.rows", rows=left, uncovered=uncovered)
