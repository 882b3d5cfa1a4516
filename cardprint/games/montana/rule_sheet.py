"""The pictures on Montana's rule sheet and rule card, and the written positions that they are cut from.

Four rows need large-index cards, so all on the sheet have them. The rule card's moves have proper faces.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from cardprint.core.cards import ACE, KING, RANK_LETTERS, Card, Cards, Suit, pack_up_to, read_card
from cardprint.core.chance import Stream
from cardprint.games.montana.commentary import step_words
from cardprint.games.montana.diagram import board, small_board
from cardprint.games.montana.rules import ROWS, MontanaRules, Position, Reshuffle, Shift
from cardprint.kinds.piles import Pile, abreast, arched, lone
from cardprint.kinds.rule_sheet import CardStep, Illustration, Illustrations, Practice, RuleCard, judged
from cardprint.page.diagram import Diagram, Face, Space, in_a_row, listed
from cardprint.page.document import Heading, Paragraph, Voice, figure
from cardprint.page.text import phrase

PITCH = 1.08

# The starts of the rule sheet's rows.
SETUP = {
    4: ("3D KC -- 4H", "-- 3S 2C", "4S 2D 3H --", "4D -- 2H"),
    KING: ("8D KC -- 4H", "-- JS", "5C 2D 9H 3S TC --", "QH 6D 7S 2S 4C 9D JH 3D --"),
}
STUCK = {4: "2H 3H 4S KD", KING: "2H 3H 4H 9S KD"}
ALL_DEAD = ("2H 3H KS --", "2C KD -- --", "3S KH --", "2D 3D")
# In each of these the last card moves, or tries to.
TURN = {4: "3S -- 3H 4S", KING: "5S -- KH 6S"}
STARTS = {4: "-- 4S 2H", KING: "-- 9S 2H"}
WRONG_SUIT = {4: "3D -- 4H", KING: "7D -- 8H"}

# The ends of four rows that are otherwise in order, clubs to spades, and then the moves that win.
PRACTICE = {
    4: ("4D -- 4C", "3D -- 3C", "-- 3S 4H", "3H 4S --", "4D 3C 4C 3H 3S 4H"),
    5: ("QD -- KC --", "JD -- QC JH", "-- JS JC KS", "KD QH KH QS", "QD JC QC KD JH JS QH KH QS KS"),
}
Example = TypeVar("Example")


def illustrations(rules: MontanaRules, say: Voice) -> Illustrations:
    top = rules.top
    gallery = (
        _shown(rules, "2C 3C -- 4C", "builds"),
        _shown(rules, for_top(STARTS, top), "starts"),
        _shown(rules, for_top(WRONG_SUIT, top)),
        _shown(rules, "KS -- 2S"),
    )
    stuck = written(row := for_top(STUCK, top), top=top)
    run = stuck.runs[0]
    aid = figure(say, _row(stuck, len(row.split()), run, Face.LARGE), 44)
    start, moves = _nearly_won(top)
    question = phrase("rules.practice", moves=len(moves))
    return Illustrations(
        small_board(written(*for_top(SETUP, top), top=top)),
        _shown(rules, for_top(TURN, top), "turn"),
        gallery,
        (Heading(say("rules.aid_title")), aid, Paragraph(say("rules.aid", run=run))),
        practice=Practice(start, moves, small_board(start), question, lambda _, move: step_words(move)),
    )


def _nearly_won(top: int) -> tuple[Position, list[str]]:
    *ends, win = for_top(PRACTICE, top)
    in_order = range(2, top - len(ends[0].split()) + 2)
    starts = (" ".join(str(Card(rank, suit)) for rank in in_order) for suit in Suit)
    rows = (f"{start} {end}" for start, end in zip(starts, ends, strict=True))
    return written(*rows, top=top), in_play(win, top).split()


def _shown(rules: MontanaRules, row: str, caption: str = "", face: Face = Face.LARGE) -> Illustration:
    """The last card of this row, with an arrow to the row's space. With no caption, the move is refused."""
    position = written(row, top=rules.top)
    move = rules.read_move(row.split()[-1] + ">1" * row.startswith("--"))
    assert isinstance(move, Shift)
    space, cards = position.spaces[0], _row(position, len(row.split()), (move.card,), face)
    start, end = (place * PITCH + 0.5 for place in (position.places.index(move.card), space))
    words = phrase("figure.shift", row=cards.words, card=move.card, refused=not caption)
    picture = arched(cards, start, end, 0.55, not caption, words)
    facts = {"card": move.card, "left": position.places[space - 1], "takes": position.takes(space)}
    return judged(rules, position, move, picture, caption, **facts)


def _row(position: Position, length: int, marked: Cards, face: Face) -> Diagram:
    cards = position.places[:length]
    piles = (Pile(lone(card, marked)) for card in cards)
    return abreast(*piles, gap=PITCH - 1, words=in_a_row(cards, marked)).with_face(face)


def rule_card(rules: MontanaRules, say: Voice) -> RuleCard:
    top = rules.top
    table, dead = written(*for_top(SETUP, top), top=top), written("KS -- --", top=top)
    front = (
        [CardStep("setup", board(table, ()), beside=0.24 + top / 40, card_width=24)],
        [
            CardStep("fill", _shown(rules, for_top(TURN, top), "turn", Face.FULL), weight=1.3),
            CardStep("start", _shown(rules, for_top(STARTS, top), "starts", Face.FULL)),
            CardStep("dead", _crossed(_row(dead, 3, (), Face.FULL), dead)),
        ],
    )
    stuck = replace(written(*ALL_DEAD, top=top), orders=(Stream("montana/card").shuffled(pack_up_to(top)),))
    ranks = range(2, top + 1)
    won = Position(tuple(card for suit in Suit for card in (*(Card(rank, suit) for rank in ranks), None)))
    assert rules.is_won(won) and not rules.shifts(stuck)
    no_move = CardStep("stuck", _crossed(board(stuck, ()), stuck), card_width=22)
    win = CardStep("win", board(won, ()), card_width=22)
    if not rules.reshuffles:
        return front, [[step._replace(beside=0.6, card_width=26)] for step in (no_move, win)]
    staying = tuple(card for run in stuck.runs for card in run)
    again = _top_rows(rules.apply(stuck, Reshuffle()), staying)
    back = (
        [
            no_move._replace(weight=1.5 + top / 20, beside=0.3 + top / 32),
            CardStep("pick_up", _picked_up(stuck, staying), beside=0.36, card_width=22),
        ],
        [CardStep("lay_again", again, weight=1.08, card_width=22), win],
    )
    return front, back


def _crossed(picture: Diagram, position: Position) -> Diagram:
    """With a cross in each dead space. The picture's marks are the position's first places."""
    marks = (
        replace(mark, dead=not position.takes(place)) if isinstance(mark, Space) else mark
        for place, mark in enumerate(picture.marks)
    )
    return replace(picture, marks=tuple(marks), words=phrase("figure.crossed", cards=picture.words))


def _picked_up(position: Position, staying: Cards) -> Diagram:
    """The starts of the rows, when only the cards in order are left."""
    columns = max(map(len, position.runs)) + 1
    left = tuple(card if card in staying else None for row in position.rows for card in row[:columns])
    return board(Position(left), staying)


def _top_rows(position: Position, marked: Cards) -> Diagram:
    whole, rows = board(position, marked), position.rows[:2]
    words = phrase("figure.corner", rows=[listed(row, marked) for row in rows])
    return Diagram(whole.width, whole.height / 2, whole.marks[: 2 * position.width], words)


def written(*rows: str, top: int = KING) -> Position:
    """Rows that begin as written. The other cards follow in a shuffled order, and any other spaces last."""
    begun = [
        [None if word == "--" else read_card(in_play(word, top)) for word in row.split()] for row in rows
    ]
    named = {card for row in begun for card in row}
    shuffled = Stream("montana/lesson").shuffled(pack_up_to(top))
    others = [card for card in shuffled if card.rank != ACE and card not in named]
    rest = iter([*others, *[None] * ROWS])
    begun += [[] for _ in range(ROWS - len(rows))]
    return Position(
        tuple(card for row in begun for card in (*row, *(next(rest) for _ in range(top - len(row)))))
    )


def in_play(notation: str, top: int) -> str:
    """Cards or moves, in which K, Q and J stand for the three highest ranks in play."""
    return notation.translate(str.maketrans("JQK", RANK_LETTERS[top - 3 : top]))


def for_top(examples: Mapping[int, Example], top: int) -> Example:
    """Each example serves from the `top` that it is listed under, up to the next."""
    return examples[max(least for least in examples if least <= top)]
