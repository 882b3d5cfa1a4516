"""The picture of a trick."""

from cardprint.games.hearts.rules import Trick
from cardprint.kinds.hands import seat_name
from cardprint.page.diagram import Diagram, FaceUp, Label, Mark
from cardprint.page.text import phrase
from cardprint.page.voice import Voice

TRICK_PITCH, TRICK_HEIGHT, LABEL_SIZE = 1.2, 1.3, 0.28


def trick_picture(trick: Trick, players: int, say: Voice) -> Diagram:
    marks: list[Mark] = []
    plays = []
    for turn, card in enumerate(trick.cards):
        seat, x = (trick.leader + turn) % players, turn * TRICK_PITCH
        takes = len(trick.cards) == players and seat == trick.taker(players)
        name = say("example.card_label", who=seat_name(seat), takes=takes)
        marks.append(FaceUp(x + (TRICK_PITCH - 1) / 2, 0, card, height=TRICK_HEIGHT, marked=takes))
        marks.append(Label(x, TRICK_HEIGHT + 0.08, name, TRICK_PITCH, LABEL_SIZE))
        plays.append((seat_name(seat), card, takes))
    words = phrase("figure.trick", plays=plays)
    return Diagram(players * TRICK_PITCH, TRICK_HEIGHT + 0.08 + 1.2 * LABEL_SIZE, tuple(marks), words)
