"""The pictures and the worked score on the Peanuts rule sheet."""

from cardprint.core.cards import ACE, PACK, Card, read_card, read_cards
from cardprint.core.chance import Stream
from cardprint.games.peanuts.diagram import heap_words, seat_words
from cardprint.games.peanuts.rules import (
    COLUMNS,
    PACKET,
    Act,
    Move,
    PeanutsRules,
    Played,
    Player,
    Position,
    Score,
)
from cardprint.kinds.rule_sheet import Illustration, Illustrations, allowed, refused
from cardprint.kinds.table.pictures import spread
from cardprint.kinds.tableau import Column, column_height, column_marks, column_words
from cardprint.page.diagram import CARD_HEIGHT, Arrow, Diagram, Face, FaceDown, FaceUp, Label, Mark, Space
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, Text, phrase

PITCH, GAP = 1.1, 0.85
LABEL_SIZE, LABEL_HEIGHT = 0.28, 0.45
# For each player of the worked score: cards in the middle, and peanuts left (None if not counted).
COUNTED = ((19, 0), (14, 3), (9, None))


def illustrations(rules: PeanutsRules, say: Voice) -> Illustrations:
    examples = (
        _shown(rules, "8H 7S", "9C", Act.COLUMN, "stack"),
        _shown(rules, "JD TC", "QH", Act.COLUMN),
        _shown(rules, "5C 4D", "", Act.COLUMN, "empty"),
        _shown(rules, "6D 5S", "5D", Act.MIDDLE),
    )
    turn = _turn(rules, say)
    scores = (Score(0, 19, rules.call_bonus), Score(3, 14, 0), Score(rules.pile, 9, 0))
    worked = [
        {**score._asdict(), "left": left, "cost": score.cost, "score": score.points}
        for score, left in zip(scores, (0, 3, None), strict=True)
    ]
    return Illustrations(
        _seat(rules.deal(Stream("peanuts/lesson").shuffled(PACK)), say),
        turn,
        examples,
        say.blocks("rules.aid"),
        say.blocks("rules.worked", players=worked),
    )


def _under(x: float, y: float, words: Text, width: float = 1) -> Label:
    return Label(x, y + CARD_HEIGHT + 0.08, words, width, LABEL_SIZE)


def _seat(player: Player, say: Voice) -> Diagram:
    """The columns as dealt, and below them the peanuts, the hand and the place for the waste."""
    marks: list[Mark] = []
    for place, column in enumerate(player.columns):
        marks += column_marks(column, place * PITCH, 0, face=Face.FULL)
    marks.append(_under(0, 0.2, say("rules.label_columns"), PITCH + 1))
    y = column_height(player.columns[-1], Face.FULL) + 0.2
    peanuts, hand, waste = 0.45, 2.6, 4.05
    marks += [
        FaceDown(peanuts - 0.12, y),
        FaceUp(peanuts, y, player.peanuts[-1], Face.FULL),
        _under(0, y, say("rules.label_peanuts", count=len(player.peanuts)), 1.9),
        FaceDown(hand, y),
        _under(hand - 0.35, y, say("rules.label_hand", count=len(player.hand)), 1.7),
        Space(waste, y),
        _under(waste, y, say("rules.label_waste")),
    ]
    words = seat_words(player, 0)
    return Diagram((COLUMNS - 1) * PITCH + 1, y + CARD_HEIGHT + LABEL_HEIGHT, tuple(marks), words)


def _heaps(say: Voice) -> Diagram:
    """The middle of the worked score, sorted by back."""
    width = 1.5
    marks: list[Mark] = []
    for seat, (count, _) in enumerate(COUNTED):
        marks.append(FaceDown(seat * width + (width - 1) / 2, 0, design=seat))
        marks.append(_under(seat * width, 0, say("rules.label_heap", count=count), width))
    words = heap_words(count for count, _ in COUNTED)
    return Diagram(len(COUNTED) * width, CARD_HEIGHT + LABEL_HEIGHT, tuple(marks), words)


def _position(columns: tuple[Column, ...], hand: str = "", middle: str = "") -> Position:
    """The first player's columns and hand begin as given. The second has built a pile up to `middle`."""
    first = read_cards(hand)
    named = {*first, *(card for column in columns for card in column.shown)}
    rest = tuple(card for card in PACK if card not in named)
    singles = tuple(Column((), (card,)) for card in rest[: COLUMNS - len(columns)])
    player = Player(columns + singles, rest[-1:], first + rest[len(singles) : -1])
    if not middle:
        return Position((player, PeanutsRules().deal(PACK)))
    top = read_card(middle)
    built = tuple(Card(rank, top.suit) for rank in range(ACE, top.rank + 1))
    other = PeanutsRules().deal(tuple(card for card in PACK if card not in built))
    return Position((player, other), (tuple(Played(card, 1, 0) for card in built),))


def _arrow(start: float, y: float, *, is_refused: bool = False) -> Arrow:
    return Arrow(((start + 0.1, y), (start + GAP - 0.15, y)), is_refused)


def _shown(rules: PeanutsRules, stack: str, onto: str, act: Act, caption: str = "") -> Illustration:
    """A column moves to another, or to a pile in the middle. With no caption, the move is refused."""
    source, target = Column((), read_cards(stack)), Column((), read_cards(onto))
    position = _position((target, source)) if act is Act.COLUMN else _position((source,), middle=onto)
    move = Move(1, 0, act, source.shown[0], 0)
    marks = (
        *column_marks(source, 0, 0, source.shown[:1], Face.FULL),
        *column_marks(target, 1 + GAP, 0, face=Face.FULL),
        _arrow(1, 0.3, is_refused=not caption),
    )
    left, right = column_words(source, source.shown[:1]), column_words(target)
    words = phrase("figure.across", left=left, right=right, card=move.card, refused=not caption)
    picture = Diagram(2 + GAP, column_height(source, Face.FULL), marks, words)
    facts = {"cards": source.shown, "onto": target.shown[-1] if onto else None}
    if not caption:
        return refused(rules, position, move, picture, **facts)
    return allowed(rules, position, move, picture, Phrase(f"rules.{caption}", facts))


def _turn(rules: PeanutsRules, say: Voice) -> Illustration:
    position = rules.apply(_position((), "KC 9D 4S", "3S"), Move(1, 0, Act.TURN))
    packet, top = position.players[0].hand[:PACKET], position.middle[0][-1].card
    waste = spread(packet)
    left = 1.2
    end = left + waste.width
    marks = (
        FaceDown(0, 0),
        _under(0, 0, say("rules.label_hand", count=None)),
        *waste.marks_at(left, 0),
        _under(left, 0, say("rules.label_waste"), waste.width),
        _arrow(end, CARD_HEIGHT / 2),
        FaceUp(end + GAP, 0, top, Face.FULL),
        _under(end + GAP - 0.1, 0, say("rules.label_middle"), 1.2),
    )
    words = phrase("figure.turn", cards=packet, onto=top)
    picture = Diagram(end + GAP + 1.1, CARD_HEIGHT + LABEL_HEIGHT, marks, words)
    caption = phrase("rules.turn", cards=packet, onto=top)
    return allowed(rules, position, Move(2, 0, Act.MIDDLE, packet[-1], 0), picture, caption)
