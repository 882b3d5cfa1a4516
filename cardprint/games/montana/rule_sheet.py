"""The pictures on Montana's rule sheet, each cut from a whole position."""

from cardprint.core.cards import Cards
from cardprint.games.montana.commentary import step_words
from cardprint.games.montana.diagram import small_board, written
from cardprint.games.montana.rules import MontanaRules, Move, Position, Shift
from cardprint.kinds.rule_sheet import Illustration, Illustrations, allowed, practice, refused
from cardprint.page.diagram import CARD_HEIGHT, Arrow, Diagram, Face, FaceUp, Mark, Space, in_a_row
from cardprint.page.document import Heading, Paragraph
from cardprint.page.text import Phrase, phrase
from cardprint.page.voice import Voice, figure

PITCH = 1.08
ARCH = 0.42
PRACTICE = (
    "2C 3C 4C 5C 6C 7C 8C 9C TC QD -- KC --",
    "2D 3D 4D 5D 6D 7D 8D 9D TD JD -- QC JH",
    "2H 3H 4H 5H 6H 7H 8H 9H TH -- JS JC KS",
    "2S 3S 4S 5S 6S 7S 8S 9S TS KD QH KH QS",
)
PRACTICE_WIN = "QD JC QC KD JH JS QH KH QS KS"


def illustrations(rules: MontanaRules, say: Voice) -> Illustrations:
    turn = _shown(rules, "9D 5S -- KH 8C 6S", "6S", "turn")
    examples = (
        _shown(rules, "2C 3C -- 4C", "4C", "builds"),
        _shown(rules, "-- 9S 2H", "2H>1", "starts"),
        _shown(rules, "7D -- 8H", "8H"),
        _shown(rules, "KS -- 2S", "2S"),
    )
    stuck = written("2H 3H 4H 9S KD")
    runs = _row(stuck, 5, stuck.runs[0])
    aid = (
        Heading(say("rules.aid_title")),
        figure(say, runs, 44),
        Paragraph(say("rules.aid", run=stuck.runs[0])),
    )
    start = written(*PRACTICE)
    puzzle = practice(
        rules, start, PRACTICE_WIN.split(), small_board(start), phrase("rules.practice"), _step_words
    )
    setup = small_board(written("8D KC -- 4H", "-- JS", "5C 2D 9H 3S TC --", "QH 6D 7S 2S 4C 9D JH 3D --"))
    return Illustrations(
        setup,
        turn,
        examples,
        aid,
        _shown(rules, "5S -- KH 6S", "6S", "turn").picture,
        aid[1:],
        practice=puzzle,
    )


def _step_words(_: Position, move: Move) -> Phrase:
    assert isinstance(move, Shift)
    return step_words(move)


def _shown(rules: MontanaRules, row: str, notation: str, caption: str = "") -> Illustration:
    """A card of this row, with an arrow to the row's space. With no caption, the move is refused."""
    position, move = written(row), rules.read_move(notation)
    assert isinstance(move, Shift)
    space, cards = position.spaces[0], _row(position, len(row.split()), (move.card,))
    start, end = (place * PITCH + 0.5 for place in (position.places.index(move.card), space))
    arrow = Arrow(((start, ARCH), (start, 0.04), (end, 0.04), (end, ARCH + 0.55)), refused=not caption)
    words = phrase("figure.shift", row=cards.words, card=move.card, refused=not caption)
    picture = Diagram(cards.width, cards.height + ARCH, (*cards.marks_at(0, ARCH), arrow), words)
    facts = {"card": move.card, "left": position.places[space - 1], "takes": position.takes(space)}
    if not caption:
        return refused(rules, position, move, picture, **facts)
    return allowed(rules, position, move, picture, Phrase(f"rules.{caption}", facts))


def _row(position: Position, length: int, marked: Cards) -> Diagram:
    marks: list[Mark] = [
        FaceUp(place * PITCH, 0, card, Face.FULL, marked=card in marked) if card else Space(place * PITCH, 0)
        for place, card in enumerate(position.places[:length])
    ]
    words = in_a_row(position.places[:length], marked)
    return Diagram((length - 1) * PITCH + 1, CARD_HEIGHT, tuple(marks), words)
