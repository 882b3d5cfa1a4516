"""The pictures on 13 Pyramid's rule sheet, each drawn from a whole position."""

from dataclasses import replace

from cardprint.core.cards import PACK, Cards, read_card, read_cards
from cardprint.core.chance import Stream
from cardprint.games.pyramid.diagram import PITCH, card_marks, layout, row_words
from cardprint.games.pyramid.rules import TARGET, Draw, Move, Position, PyramidRules, Take, places_in
from cardprint.games.pyramid.sight import opened
from cardprint.kinds.rule_sheet import Illustration, Illustrations, allowed, practice, refused
from cardprint.page import document
from cardprint.page.diagram import CARD_HEIGHT, Diagram, Face, FaceDown, FaceUp, Label, Mark, listed
from cardprint.page.document import Block, Heading, Paragraph, Voice, figure
from cardprint.page.text import Phrase, Text, phrase, plain

DROP = 0.62
APART = 0.3
LABEL_SIZE, LABEL_HEIGHT = 0.27, 0.42
PICTURED_VALUES = "AS JH QC KD"
# Three rows, plain pairs and forced draws: the same ten moves win under every house rule.
PRACTICE, PRACTICE_DECK = "KD JS 6H 9C 4H 9D", "2D KH 4S 8C 7S"
PRACTICE_WIN = "9C+4H draw JS+2D draw draw 9D+4S draw draw 7S+6H KD"


def illustrations(rules: PyramidRules, say: Voice) -> Illustrations:
    size, cards = places_in(rules.rows), Stream("pyramid/lesson").shuffled(PACK)
    start = late_position(rules, PRACTICE, PRACTICE_DECK)
    question = phrase("rules.practice", deck=start.deck)
    turn = _shown(rules, say, late_position(rules, "5D 9S 3H QH AC 7S"), "QH+AC", "turn")
    aid = figure(say, _values(), 42), _partners(say), Paragraph(say("rules.aid"))
    return Illustrations(
        setup=layout(Position(cards[:size], cards[size:]), say).with_face(Face.FULL),
        turn=turn,
        examples=_examples(rules, say),
        aid=(Heading(say("rules.aid_title")), *aid),
        practice=practice(rules, start, PRACTICE_WIN.split(), _cards(start), question, step_words),
    )


def step_words(position: Position, move: Move) -> Phrase:
    if isinstance(move, Take):
        return phrase("rules.step_take", cards=move.highest_first)
    card = position.deck[0]
    usable = any(card.rank + other.rank == TARGET for other in position.uncovered)
    return phrase("rules.step_draw", card=card, usable=usable)


def _examples(rules: PyramidRules, say: Voice) -> tuple[Illustration, ...]:
    def shown(cards: str, notation: str, caption: str, first_row: int = 0) -> Illustration:
        return _shown(rules, say, late_position(rules, cards), notation, caption, first_row)

    # Only a free draw can leave a King uncovered beside a drawn card.
    cards, notation, caption = ("2S KC TD", "KC", "") if rules.free_draw else ("2S 7C TD", "TD+3S", "drawn")
    waiting = rules.apply(late_position(rules, cards, "3S"), Draw())
    return (
        shown("2S 9H 6D 8C 4H AS", "8C+4H+AS", "" if rules.pairs_only else "several", first_row=2),
        shown("2S 5H 8D", "draw", "free_draw" if rules.free_draw else "", first_row=1),
        _shown(rules, say, waiting, notation, caption, first_row=1),
        shown("3C KH 9S", "KH", "king"),
        shown("9D -- 4S", "9D+4S", "covered_pair" if rules.covered_pair else ""),
        shown("6H 7S JD", "7S+6H", ""),
    )


def late_position(rules: PyramidRules, pyramid: str, deck: str = "3S") -> Position:
    """Late in a game: the top places as written, and only these cards left in the deck."""
    places = [None if word == "--" else read_card(word) for word in pyramid.split()]
    places += [None] * (places_in(rules.rows) - len(places))
    left = read_cards(deck)
    return Position(tuple(places), left, gone=frozenset(PACK).difference(places, left))


def _shown(
    rules: PyramidRules, say: Voice, position: Position, notation: str, caption: str, first_row: int = 0
) -> Illustration:
    """The cards of a take have heavy borders. With no caption, the move is refused."""
    move = rules.read_move(notation)
    taken = move.highest_first
    label = say("rules.drawn_label" if position.drawn else "rules.deck_label")
    picture = _move_picture(position, taken, label, first_row)
    values = [card.rank for card in taken]
    facts = {"cards": taken, "values": values, "uncovered": position.uncovered, "drawn": position.drawn}
    if not caption:
        return refused(rules, position, move, picture, **facts)
    freed = opened(position, rules.apply(position, move))
    return allowed(rules, position, move, picture, Phrase(f"rules.{caption}", {**facts, "freed": freed}))


def _move_picture(position: Position, taken: Cards, label: Text, first_row: int = 0) -> Diagram:
    """Beside the pyramid, under the label, is the drawn card, or the deck if nothing is taken."""
    picture, drawn = _cards(position, taken, first_row), position.drawn
    if taken and not drawn:
        return picture
    x = picture.width + APART
    card = FaceUp(x, 0, drawn, Face.FULL, marked=drawn in taken) if drawn else FaceDown(x, 0)
    words = phrase("figure.beside", rows=picture.words, drawn=listed([drawn], taken) if drawn else None)
    cards = Diagram(x + 1 + APART, picture.height + LABEL_HEIGHT, (*picture.marks, card), words)
    name = Label(x - APART, 0, label, 1 + 2 * APART, LABEL_SIZE)
    return replace(cards, marks=(name, *cards.marks_at(0, LABEL_HEIGHT)))


def _cards(position: Position, marked: Cards = (), first_row: int = 0) -> Diagram:
    """The pyramid with full faces, from this row down."""
    marks = card_marks(position, marked, (0, 0), DROP, CARD_HEIGHT, first_row)
    left, right = min(mark.x for mark in marks), max(mark.x for mark in marks)
    words = row_words(position, marked, first_row)
    unplaced = Diagram(right - left + 1, marks[-1].y + CARD_HEIGHT, tuple(marks), words)
    return replace(unplaced, marks=unplaced.marks_at(-left, 0)).with_face(Face.FULL)


def _values() -> Diagram:
    marks: list[Mark] = []
    cards = read_cards(PICTURED_VALUES)
    for place, card in enumerate(cards):
        marks += (
            FaceUp(place * PITCH, 0, card, Face.FULL),
            Label(place * PITCH, CARD_HEIGHT + 0.05, plain(card.rank, bold=True), 1, 0.34),
        )
    words = phrase("figure.values", values=[(card, card.rank) for card in cards])
    return Diagram((len(cards) - 1) * PITCH + 1, CARD_HEIGHT + 0.5, tuple(marks), words)


def _partners(say: Voice) -> Block:
    sums = [
        say("rules.sum", high=phrase("words.rank", rank=TARGET - low), low=phrase("words.rank", rank=low))
        for low in range(1, TARGET // 2 + 1)
    ]
    return document.Table((tuple(sums[:3]), tuple(sums[3:])), (1, 1, 1))
