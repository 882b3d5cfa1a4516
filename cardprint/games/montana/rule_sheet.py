"""The pictures on Montana's rule sheet, each cut from a whole position.

Four rows need large-index cards, so all on the sheet have them. The pocket card has proper faces.
"""

from cardprint.core.cards import KING, Card, Cards, Suit, write_cards
from cardprint.games.montana.commentary import step_words
from cardprint.games.montana.diagram import board, small_board
from cardprint.games.montana.examples import for_top, in_play, written
from cardprint.games.montana.rules import MontanaRules, Move, Position, Shift
from cardprint.kinds.rule_sheet import (
    CardStep,
    Illustration,
    Illustrations,
    Practice,
    RuleCard,
    allowed,
    practice,
    refused,
)
from cardprint.page.diagram import CARD_HEIGHT, Arrow, Diagram, Face, FaceUp, Mark, Space, in_a_row
from cardprint.page.document import Block, Heading, Paragraph, Voice, figure
from cardprint.page.text import Phrase, phrase

PITCH = 1.08
ARCH = 0.42

# The starts of the rule sheet's rows.
SETUP = {
    4: ("3D KC -- 4H", "-- 3S 2C", "4S 2D 3H --", "4D -- 2H"),
    KING: ("8D KC -- 4H", "-- JS", "5C 2D 9H 3S TC --", "QH 6D 7S 2S 4C 9D JH 3D --"),
}
STUCK = {4: "2H 3H 4S KD", KING: "2H 3H 4H 9S KD"}
# In each of these the last card moves, or tries to.
TURN = {4: "3S -- 3H 4S", KING: "9D 5S -- KH 8C 6S"}
POCKET_TURN = {4: "3S -- 3H 4S", KING: "5S -- KH 6S"}
STARTS = {4: "-- 4S 2H", KING: "-- 9S 2H"}
WRONG_SUIT = {4: "3D -- 4H", KING: "7D -- 8H"}

# The ends of four rows that are otherwise in order, clubs to spades, and then the moves that win.
PRACTICE = {
    4: ("4D -- 4C", "3D -- 3C", "-- 3S 4H", "3H 4S --", "4D 3C 4C 3H 3S 4H"),
    5: ("QD -- KC --", "JD -- QC JH", "-- JS JC KS", "KD QH KH QS", "QD JC QC KD JH JS QH KH QS KS"),
}


def illustrations(rules: MontanaRules, say: Voice) -> Illustrations:
    top = rules.top
    gallery = (
        _shown(rules, "2C 3C -- 4C", "builds"),
        _shown(rules, for_top(STARTS, top), "starts"),
        _shown(rules, for_top(WRONG_SUIT, top)),
        _shown(rules, "KS -- 2S"),
    )
    stuck = written(row := for_top(STUCK, top), top=top)

    def in_order(face: Face) -> tuple[Block, ...]:
        run = stuck.runs[0]
        return figure(say, _row(stuck, len(row.split()), run, face), 44), Paragraph(say("rules.aid", run=run))

    return Illustrations(
        small_board(written(*for_top(SETUP, top), top=top)),
        _shown(rules, for_top(TURN, top), "turn"),
        gallery,
        (Heading(say("rules.aid_title")), *in_order(Face.LARGE)),
        practice=_practice(rules),
    )


def _practice(rules: MontanaRules) -> Practice:
    *ends, win = for_top(PRACTICE, rules.top)
    in_order = range(2, rules.top - len(ends[0].split()) + 2)
    rows = (
        f"{write_cards(Card(rank, suit) for rank in in_order)} {end}"
        for suit, end in zip(Suit, ends, strict=True)
    )
    start, moves = written(*rows, top=rules.top), in_play(win, rules.top).split()
    return practice(
        rules, start, moves, small_board(start), phrase("rules.practice", moves=len(moves)), _step_words
    )


def _step_words(_: Position, move: Move) -> Phrase:
    assert isinstance(move, Shift)
    return step_words(move)


def _shown(rules: MontanaRules, row: str, caption: str = "", face: Face = Face.LARGE) -> Illustration:
    """The last card of this row, with an arrow to the row's space. With no caption, the move is refused."""
    position = written(row, top=rules.top)
    move = rules.read_move(row.split()[-1] + ">1" * row.startswith("--"))
    assert isinstance(move, Shift)
    space, cards = position.spaces[0], _row(position, len(row.split()), (move.card,), face)
    start, end = (place * PITCH + 0.5 for place in (position.places.index(move.card), space))
    arrow = Arrow(((start, ARCH), (start, 0.04), (end, 0.04), (end, ARCH + 0.55)), refused=not caption)
    words = phrase("figure.shift", row=cards.words, card=move.card, refused=not caption)
    picture = Diagram(cards.width, cards.height + ARCH, (*cards.marks_at(0, ARCH), arrow), words)
    facts = {"card": move.card, "left": position.places[space - 1], "takes": position.takes(space)}
    if not caption:
        return refused(rules, position, move, picture, **facts)
    return allowed(rules, position, move, picture, Phrase(f"rules.{caption}", facts))


def _row(position: Position, length: int, marked: Cards, face: Face) -> Diagram:
    marks: list[Mark] = [
        FaceUp(place * PITCH, 0, card, face, marked=card in marked) if card else Space(place * PITCH, 0)
        for place, card in enumerate(position.places[:length])
    ]
    words = in_a_row(position.places[:length], marked)
    return Diagram((length - 1) * PITCH + 1, CARD_HEIGHT, tuple(marks), words)


def rule_card(rules: MontanaRules) -> RuleCard:
    top = rules.top
    table = written(*for_top(SETUP, top), top=top)
    turn = _shown(rules, row := for_top(POCKET_TURN, top), "turn", Face.FULL)
    after = rules.apply(turn.position, turn.move)
    moved = _row(after, len(row.split()), (turn.move.card,), Face.FULL)
    front = (
        [CardStep("setup", board(table, ()), beside=0.3 + top / 42, card_width=23)],
        [
            CardStep("fill", turn, weight=1.2),
            CardStep("start", _shown(rules, for_top(STARTS, top), "starts", Face.FULL)),
            CardStep("dead", _shown(rules, "KS -- 2S", face=Face.FULL)),
        ],
    )
    stuck = written(row := for_top(STUCK, top), top=top)
    won = written(*(write_cards(Card(rank, suit) for rank in range(2, top + 1)) for suit in Suit), top=top)
    run = _row(stuck, len(row.split()), stuck.runs[0], Face.LARGE)
    back = (
        [
            CardStep("again", moved, {"card": turn.move.card}),
            CardStep(
                "stuck", run if rules.reshuffles else None, {"run": stuck.runs[0]}, weight=2, beside=0.53
            ),
        ],
        [CardStep("win", board(won, ()), beside=0.3 + top / 42, card_width=23)],
    )
    return RuleCard(front, back)
