"""A picture of every card that is left. Face-down cards are shown too, above a line across the columns."""

from cardprint.core.cards import Card, Cards, Suit
from cardprint.games.solitaire.diagram import PITCH
from cardprint.games.solitaire.rules import COLUMNS, Column, Position
from cardprint.kinds.tableau import column_height, column_marks
from cardprint.page.diagram import TOP_STRIP, Bar, Diagram, Face, FaceUp, Label, Mark, Showing, Space, listed
from cardprint.page.document import Voice
from cardprint.page.text import Align, phrase

# In card widths. The margin holds the labels.
MARGIN, LABEL_SIZE, GAP, LINE = 1.2, 0.36, 0.25, 0.05
WIDTH = MARGIN + (COLUMNS - 1) * PITCH + 1
STRIP, LOW_CARD = TOP_STRIP[Face.BANNER], 1.1


def picture(position: Position, say: Voice) -> Diagram:
    marks: list[Mark] = []

    def label(block: str, y: float) -> None:
        marks.append(Label(0, y, say(f"pencil.{block}"), MARGIN - 0.15, LABEL_SIZE, Align.LEFT))

    label("suit_piles", 0.1)
    for suit, rank in zip(Suit, position.up, strict=True):
        x = _across(suit)
        marks.append(FaceUp(x, 0, Card(rank, suit), height=LOW_CARD) if rank else Space(x, 0, LOW_CARD))

    deepest = max(len(column.hidden) for column in position.columns)
    line = LOW_CARD + GAP + max(deepest, 2) * STRIP + GAP / 2
    label("above_line", line - 1.05)
    marks.append(Bar(0, line, WIDTH, LINE, 1))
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
            marks += _rows(cards, y + GAP, marked=position.waste[-1:])
            # The words take the last four places of a row.
            row, place = divmod(len(cards), COLUMNS)
            row, place = (row, place) if place <= COLUMNS - 4 else (row + 1, 0)
            y += (row + 1) * (LOW_CARD + GAP)
            order, x = say(f"pencil.{name}_order", cards=cards), _across(place) + 0.1
            marks.append(Label(x, y - LOW_CARD + 0.1, order, WIDTH - x, LABEL_SIZE, Align.LEFT))
    words = phrase(
        "pencil.picture",
        up=listed(position.up_tops),
        columns=[(listed(hidden), listed(shown)) for hidden, shown in position.columns],
        waste=listed(position.waste),
        stock=listed(position.stock),
    )
    return Diagram(WIDTH, y, tuple(marks), words)


def _across(place: int) -> float:
    return MARGIN + place * PITCH


def _rows(cards: Cards, y: float, marked: Cards) -> list[Mark]:
    return [
        FaceUp(
            _across(at % COLUMNS),
            y + at // COLUMNS * (LOW_CARD + GAP),
            card,
            height=LOW_CARD,
            marked=card in marked,
        )
        for at, card in enumerate(cards)
    ]
