"""Pictures of a Solitaire position. Only a puzzle's shows the face-down cards."""

from cardprint.core.cards import Card, Cards, Suit
from cardprint.games.solitaire.rules import COLUMNS, Column, Position
from cardprint.kinds.piles import column_height, column_marks, column_words, grid
from cardprint.page.diagram import (
    CARD_HEIGHT,
    TOP_STRIP,
    Bar,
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
from cardprint.page.text import Align, phrase

PITCH = 1.12
WIDTH = (COLUMNS - 1) * PITCH + 1
COLUMNS_TOP = CARD_HEIGHT + 0.3
FIRST_SUIT_COLUMN = 3
LABEL_SIZE, LABEL_HEIGHT = 0.27, 0.42
# A puzzle's, in card widths. The margin holds the labels.
MARGIN, PUZZLE_LABEL, GAP, LINE = 1.2, 0.36, 0.25, 0.05
PUZZLE_WIDTH = MARGIN + (COLUMNS - 1) * PITCH + 1
STRIP, LOW_CARD = TOP_STRIP[Face.BANNER], 1.1


def picture(position: Position, marked: Cards = ()) -> Diagram:
    def top(cards: Cards, column: int) -> Mark:
        x = column * PITCH
        return FaceUp(x, 0, cards[-1], Face.BANNER, marked=cards[-1] in marked) if cards else Space(x, 0)

    marks: list[Mark] = [FaceDown(0, 0) if position.stock else Space(0, 0), top(position.waste, 1)]
    for suit, rank in zip(Suit, position.up, strict=True):
        marks.append(top((Card(rank, suit),) if rank else (), FIRST_SUIT_COLUMN + suit))
    for index, column in enumerate(position.columns):
        marks += column_marks(column, index * PITCH, COLUMNS_TOP, marked)
    words = phrase(
        "figure.position",
        stock=len(position.stock),
        waste=listed(position.waste[-1:], marked),
        up=listed(position.up_tops, marked),
        columns=[column_words(column, marked) for column in position.columns],
    )
    return Diagram(WIDTH, COLUMNS_TOP + max(map(column_height, position.columns)), tuple(marks), words)


def layout(position: Position, say: Voice) -> Diagram:
    cards, suits_left = picture(position), FIRST_SUIT_COLUMN * PITCH
    labels = (
        Label(0, 0, say("deal.stock"), 1, LABEL_SIZE),
        Label(PITCH, 0, say("deal.waste"), 1, LABEL_SIZE),
        Label(suits_left, 0, say("deal.foundations"), WIDTH - suits_left, LABEL_SIZE),
    )
    return Diagram(
        WIDTH, cards.height + LABEL_HEIGHT, (*labels, *cards.marks_at(0, LABEL_HEIGHT)), cards.words
    )


def all_in_view(position: Position, say: Voice) -> Diagram:
    """Every card that is left. Those that are face down lie above a line across the columns."""
    marks: list[Mark] = []

    def label(block: str, y: float) -> None:
        marks.append(Label(0, y, say(f"pencil.{block}"), MARGIN - 0.15, PUZZLE_LABEL, Align.LEFT))

    label("suit_piles", 0.1)
    for suit, rank in zip(Suit, position.up, strict=True):
        x = _across(suit)
        marks.append(FaceUp(x, 0, Card(rank, suit), height=LOW_CARD) if rank else Space(x, 0, LOW_CARD))

    deepest = max(len(column.hidden) for column in position.columns)
    line = LOW_CARD + GAP + max(deepest, 2) * STRIP + GAP / 2
    label("above_line", line - 1.05)
    marks.append(Bar(0, line, PUZZLE_WIDTH, LINE, 1))
    label("below_line", top := line + LINE + GAP / 2)
    for at, (hidden, shown) in enumerate(position.columns):
        for depth, card in enumerate(hidden, -len(hidden)):
            marks.append(
                FaceUp(_across(at), line - GAP / 2 + depth * STRIP, card, Face.BANNER, Showing.TOP, STRIP)
            )
        marks += column_marks(Column(shown=shown), _across(at), top)

    y = top + max(column_height(Column(shown=column.shown)) for column in position.columns)
    for name, cards in (("waste", position.waste), ("stock", position.stock)):
        if cards:
            label(name, y + GAP + 0.3)
            marks += grid(cards, COLUMNS, LOW_CARD, (PITCH - 1, GAP), position.waste[-1:]).marks_at(
                MARGIN, y + GAP
            )
            # The words take the last four places of a row.
            row, place = divmod(len(cards), COLUMNS)
            row, place = (row, place) if place <= COLUMNS - 4 else (row + 1, 0)
            y += (row + 1) * (LOW_CARD + GAP)
            order, x = say(f"pencil.{name}_order", cards=cards), _across(place) + 0.1
            marks.append(Label(x, y - LOW_CARD + 0.1, order, PUZZLE_WIDTH - x, PUZZLE_LABEL, Align.LEFT))
    words = phrase(
        "pencil.picture",
        up=listed(position.up_tops),
        columns=[(listed(hidden), listed(shown)) for hidden, shown in position.columns],
        waste=listed(position.waste),
        stock=listed(position.stock),
    )
    return Diagram(PUZZLE_WIDTH, y, tuple(marks), words)


def _across(place: int) -> float:
    return MARGIN + place * PITCH
