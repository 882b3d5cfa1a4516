"""The pictures on 13 Pyramid's rule sheet and rule card, each drawn from a whole position."""

from dataclasses import replace

from cardprint.core.cards import PACK, Card, Cards, read_card, read_cards
from cardprint.core.chance import Stream
from cardprint.games.pyramid.diagram import CLOSE_DROP, PITCH, SMALL_HEIGHT, card_marks, layout, row_words
from cardprint.games.pyramid.rules import TARGET, Draw, Move, Position, PyramidRules, Take, places_in
from cardprint.games.pyramid.sight import opened
from cardprint.kinds.piles import EMPTY, FACE_DOWN, Pile, abreast
from cardprint.kinds.rule_sheet import (
    CardStep,
    Illustration,
    Illustrations,
    RuleCard,
    allowed,
    practice,
    refused,
)
from cardprint.page import document
from cardprint.page.diagram import CARD_HEIGHT, Diagram, Face, FaceDown, FaceUp, Label, Mark, listed
from cardprint.page.document import Block, Heading, Paragraph, Voice, figure
from cardprint.page.text import Align, Phrase, Text, phrase, plain

DROP = 0.62
APART = 0.3
LABEL_SIZE, LABEL_HEIGHT = 0.27, 0.42
# The least size of a label among cards with banner faces.
NAME_SIZE = 0.46
PICTURED_VALUES = "AS JH QC KD"
# Three rows, plain pairs and forced draws: the same ten moves win under every house rule.
PRACTICE, PRACTICE_DECK = "KD JS 6H 9C 4H 9D", "2D KH 4S 8C 7S"
PRACTICE_WIN = "9C+4H draw JS+2D draw draw 9D+4S draw draw 7S+6H KD"


def illustrations(rules: PyramidRules, say: Voice) -> Illustrations:
    start = late_position(rules, PRACTICE, PRACTICE_DECK)
    question = phrase("rules.practice", deck=start.deck)
    turn = _shown(rules, say, late_position(rules, "5D 9S 3H QH AC 7S"), "QH+AC", "turn")
    aid = figure(say, _values(), 42), _partners(say), Paragraph(say("rules.aid"))
    return Illustrations(
        setup=layout(_dealt(rules), say).with_face(Face.FULL),
        turn=turn,
        examples=_examples(rules, say),
        aid=(Heading(say("rules.aid_title")), *aid),
        practice=practice(rules, start, PRACTICE_WIN.split(), _cards(start), question, step_words),
    )


def _dealt(rules: PyramidRules) -> Position:
    size, cards = places_in(rules.rows), Stream("pyramid/lesson").shuffled(PACK)
    return Position(cards[:size], cards[size:])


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


def rule_card(rules: PyramidRules, say: Voice) -> RuleCard:
    def take(name: str, pyramid: str, weight: float) -> CardStep:
        """The whole of the last row goes."""
        position = late_position(rules, pyramid)
        row = position.uncovered
        move = Take(frozenset(row))
        picture = abreast(say, Pile(_cards(position, row, first_row=len(row) - 1), _sum(move)))
        return CardStep(name, allowed(rules, position, move, picture, _sum(move)), weight=weight)

    takes = [take("king", "KH", 0.5), take("pair", "2S 8D 5S", 0.68)]
    if not rules.pairs_only:
        takes.append(take("several", "2S 9H 6D 8C 4H AS", 0.86))
    front = (
        [
            CardStep("setup", _table(_dealt(rules), say), weight=2.3, beside=0.5, card_width=26),
            CardStep("covered", _covered(late_position(rules, "6H 9S JD"), say)),
        ],
        [CardStep("values", _values(), weight=1.08), *takes],
    )
    drawing, ending = _drawing(rules, say), _ending(rules, say)
    if not rules.covered_pair:
        return RuleCard(front, (drawing, ending))
    pair = _shown(rules, say, late_position(rules, "9D -- 4S"), "9D+4S", "covered_pair")
    return RuleCard(front, ([CardStep("covered_pair", pair, weight=0.84, beside=0.43), *drawing], ending))


def _sum(move: Move) -> Phrase:
    return phrase("card.sum", values=[card.rank for card in move.highest_first])


def _lone(card: Card, *, marked: bool = False) -> Diagram:
    return _cards(Position((card,), ()), (card,) * marked)


def _table(position: Position, say: Voice) -> Diagram:
    """The names stand in the corners beside the top of the pyramid."""
    middle = 3 * PITCH
    cards, side = card_marks(position, (), (middle, 0), CLOSE_DROP, SMALL_HEIGHT), middle - PITCH
    marks = (
        FaceDown(0.2, 0, SMALL_HEIGHT),
        Label(0, SMALL_HEIGHT, say("rules.deck_label"), 1.4, NAME_SIZE),
        Label(middle + 1.3, -0.05, say("card.pyramid_label"), side - 0.2, NAME_SIZE, Align.LEFT),
    )
    words = phrase("figure.beside", rows=row_words(position, ()), drawn=None)
    return Diagram(2 * middle + 1, cards[-1].y + SMALL_HEIGHT, (*marks, *cards), words)


def _covered(position: Position, say: Voice) -> Diagram:
    cards, room = _cards(position), 1.45
    names = (
        Label(cards.width - 0.44, 0.1, say("card.covered_label"), room, LABEL_SIZE, Align.LEFT),
        Label(cards.width + 0.1, 1.15, say("card.uncovered_label"), room, LABEL_SIZE, Align.LEFT),
    )
    return replace(cards, width=cards.width + 0.1 + room, marks=(*cards.marks, *names))


def _drawing(rules: PyramidRules, say: Voice) -> list[CardStep]:
    """The same card of the pyramid meets a drawn card that it can use, and then one that it can't."""
    start = late_position(rules, "TD", "3S 9C")
    lucky, unlucky = start.deck
    deck, take = Pile(FACE_DOWN, phrase("rules.deck_label")), Take(frozenset((lucky, *start.standing)))
    drawn, left = phrase("rules.drawn_label"), phrase("card.pyramid_label")
    used = abreast(
        say, deck, Pile(_lone(lucky, marked=True), drawn, True), Pile(_cards(start, start.standing), left)
    )
    lost = abreast(
        say,
        Pile(_cards(start), left),
        Pile(_lone(unlucky), drawn),
        Pile(FACE_DOWN, phrase("card.gone_label"), True),
    )
    return [
        CardStep("draw", allowed(rules, rules.apply(start, Draw()), take, used, phrase("card.draw"))),
        CardStep(
            "gone",
            allowed(rules, replace(start, deck=(unlucky,)), Draw(), lost, phrase("card.gone")),
            weight=0.9,
        ),
    ]


def _ending(rules: PyramidRules, say: Voice) -> list[CardStep]:
    last, stuck = late_position(rules, "KD"), late_position(rules, "6H", "")
    name = phrase("card.pyramid_label")
    won = abreast(say, Pile(_cards(last, last.standing), phrase("card.last_label")), Pile(EMPTY, name, True))
    lost = abreast(say, Pile(EMPTY, phrase("rules.deck_label")), Pile(_cards(stuck), name))
    return [
        CardStep(
            "win", allowed(rules, last, Take(frozenset(last.standing)), won, phrase("card.win")), beside=0.48
        ),
        CardStep("lose", refused(rules, stuck, Draw(), lost), beside=0.42),
    ]
