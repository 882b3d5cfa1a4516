"""Pictures of a Solitaire position. They show only what is face up."""

from cardprint.core.cards import Card, Cards, Suit
from cardprint.games.solitaire.rules import COLUMNS, Position
from cardprint.kinds.tableau import column_height, column_marks, column_words
from cardprint.page.diagram import CARD_HEIGHT, Diagram, Face, FaceDown, FaceUp, Label, Mark, Space, listed
from cardprint.page.document import Voice
from cardprint.page.text import phrase

PITCH = 1.12
WIDTH = (COLUMNS - 1) * PITCH + 1
COLUMNS_TOP = CARD_HEIGHT + 0.3
FIRST_SUIT_COLUMN = 3
LABEL_SIZE, LABEL_HEIGHT = 0.27, 0.42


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
