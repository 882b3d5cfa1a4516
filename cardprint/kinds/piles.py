"""Pictures of a few named piles side by side, for teaching a patience."""

from typing import NamedTuple

from cardprint.page.diagram import CARD_HEIGHT, Arrow, Diagram, FaceDown, Label, Mark, Space, listed
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, phrase

MARGIN, ARROW = 0.1, 0.4
NAME_SIZE, NAME_HEIGHT = 0.26, 0.36
FACE_DOWN = Diagram(1, CARD_HEIGHT, (FaceDown(0, 0),), phrase("figure.face_down"))
EMPTY = Diagram(1, CARD_HEIGHT, (Space(0, 0),), listed([None]))


class Pile(NamedTuple):
    picture: Diagram
    name: Phrase | None = None
    pointed_at: bool = False  # by an arrow from the pile before


def abreast(say: Voice, *piles: Pile) -> Diagram:
    """Each name stands under its pile."""
    marks: list[Mark] = []
    x, height = 0.0, max(pile.picture.height for pile in piles)
    for picture, name, pointed_at in piles:
        if pointed_at:
            marks.append(Arrow(((x, CARD_HEIGHT / 2), (x + ARROW, CARD_HEIGHT / 2))))
            x += ARROW
        marks += picture.marks_at(x + MARGIN, 0)
        if name:
            marks.append(Label(x, height + 0.04, say(name), picture.width + 2 * MARGIN, NAME_SIZE))
        x += picture.width + 2 * MARGIN
    words = phrase("figure.piles", piles=[(pile.picture.words, *pile[1:]) for pile in piles])
    return Diagram(x, height + NAME_HEIGHT * any(pile.name for pile in piles), tuple(marks), words)
