"""The pictures and the worked scores on the Peanuts rule sheet and rule card."""

from cardprint.core.cards import PACK
from cardprint.core.chance import Stream
from cardprint.games.peanuts.diagram import Example, seat_words
from cardprint.games.peanuts.rules import PACKET, Act, Move, PeanutsRules, Position, Score
from cardprint.kinds.rule_sheet import CardStep, Illustration, Illustrations, RuleCard, allowed, refused
from cardprint.kinds.table.pictures import spread
from cardprint.kinds.tableau import column_height, column_marks, column_words
from cardprint.page.diagram import (
    CARD_HEIGHT,
    Arrow,
    Bar,
    Diagram,
    Face,
    FaceDown,
    FaceUp,
    Label,
    Mark,
    Space,
)
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, Text, phrase

PITCH, GAP, EDGE = 1.1, 0.85, 0.07
# Labels that are 10 pt beside the smallest cards of each face.
LABEL_SIZE = {Face.FULL: 0.26, Face.BANNER: 0.42}
LABELLED = CARD_HEIGHT + 0.38
# Columns that take nothing from each other, nor the peanut 5C.
BLOCKED = "KC, KS, KH, KD, 9C"


def illustrations(rules: PeanutsRules, say: Voice) -> Illustrations:
    examples = (
        _shown(rules, "9C, 8H 7S", Act.COLUMN, "stack"),
        _shown(rules, "QH, JD TC", Act.COLUMN),
        _shown(rules, ", 5C 4D", Act.COLUMN, "empty"),
        _shown(rules, "5D, 6D 5S", Act.MIDDLE),
    )
    worked = [
        {**_facts(score), "left": left} for score, left in zip(_scores(rules), (0, 3, None), strict=True)
    ]
    return Illustrations(
        _table(rules, say),
        _turn(rules, say),
        examples,
        say.blocks("rules.aid"),
        say.blocks("rules.worked", players=worked),
    )


def rule_card(rules: PeanutsRules, say: Voice, *, in_the_hole: bool) -> RuleCard:
    _, score, _ = _scores(rules)
    front = (
        [CardStep("setup", _table(rules, say), beside=0.5, card_width=26)],
        [
            CardStep("middle", _build_up(rules), weight=1.1),
            CardStep("columns", _build_down(rules, say), card_width=24),
            CardStep("peanut", _peanut(rules, say), weight=1.05),
        ],
    )
    back = (
        [
            CardStep("hand", _turn(rules, say), weight=1.45),
            CardStep("stuck", _stuck(rules, say), weight=1.15),
            CardStep("call", _call(rules, say)),
        ],
        [
            CardStep("score", _counting(score, say), _facts(score), weight=2.15, beside=0.39, card_width=24),
            CardStep("win", _totals(in_the_hole, say), card_width=24),
        ],
    )
    return RuleCard(front, back)


def _scores(rules: PeanutsRules) -> tuple[Score, ...]:
    """Those of a player who called, one who has peanuts left, and one who forgot to count them."""
    return Score(0, 19, rules.call_bonus), Score(3, 14, 0), Score(rules.pile, 9, 0)


def _facts(score: Score) -> dict[str, int]:
    return {**score._asdict(), "cost": score.cost, "score": score.points}


def _under(x: float, words: Text, width: float = 1, y: float = 0, face: Face = Face.FULL) -> Label:
    """Centred below cards that begin at `x` and are `width` wide."""
    room = LABEL_SIZE[face] * 2
    return Label(x - room, y + CARD_HEIGHT + 0.05, words, width + 2 * room, LABEL_SIZE[face])


def _heap(x: float, y: float = 0, design: int = 0) -> list[Mark]:
    """A face-down pile whose top card lies at this place."""
    return [FaceDown(x - depth * EDGE, y, design=design) for depth in (2, 1, 0)]


def _arrow(start: float, y: float = CARD_HEIGHT / 2, *, is_refused: bool = False) -> Arrow:
    return Arrow(((start + 0.1, y), (start + GAP - 0.15, y)), is_refused)


def _table(rules: PeanutsRules, say: Voice) -> Diagram:
    """One player's cards as they are dealt, below the empty middle."""
    player, face = rules.deal(Stream("peanuts/lesson").shuffled(PACK)), Face.BANNER
    peanuts, columns, hand, waste, width = 0.6, 2.1, 7.9, 9.2, 10.3
    top = 0.9
    foot = top + column_height(player.columns[-1]) - CARD_HEIGHT
    marks: list[Mark] = [
        Bar(0, 0, width, top - 0.18, 0),
        Label(0, 0.1, say("rules.label_shared"), width, LABEL_SIZE[face]),
        *_heap(peanuts, top),
        FaceUp(peanuts, top, player.peanuts[-1], face),
        _under(peanuts + 0.2, say("rules.label_peanuts", count=len(player.peanuts)), 0.45, top, face),
        *_heap(hand, top),
        _under(hand - 0.1, say("rules.label_hand", count=None), 1, top, face),
        Space(waste, top),
        _under(waste, say("rules.label_waste"), 1, top, face),
        _under(columns, say("rules.label_columns"), 4 * PITCH + 1, foot, face),
    ]
    for place, column in enumerate(player.columns):
        marks += column_marks(column, columns + place * PITCH, top)
    return Diagram(width, foot + CARD_HEIGHT + 0.5, tuple(marks), seat_words(player, 0))


def _shown(rules: PeanutsRules, columns: str, act: Act, caption: str = "") -> Illustration:
    """The second column moves to the first, or to its like in the middle. With no caption, it is refused."""
    middle = columns.partition(",")[0] if act is Act.MIDDLE else ""
    position = Example(f"{columns}, KC, KS, KH", "KD", middle=middle).position(rules)
    target, source, *_ = position.players[0].columns
    move = Move(1, 0, act, source.shown[0], 0)
    marks = (
        *column_marks(source, 0, 0, source.shown[:1], Face.FULL),
        *column_marks(target, 1 + GAP, 0, face=Face.FULL),
        _arrow(1, 0.3, is_refused=not caption),
    )
    left, right = column_words(source, source.shown[:1]), column_words(target)
    words = phrase("figure.across", left=left, right=right, card=move.card, refused=not caption)
    picture = Diagram(2 + GAP, column_height(source, Face.FULL), marks, words)
    facts = {"cards": source.shown, "onto": target.shown[-1] if target.shown else None}
    if not caption:
        return refused(rules, position, move, picture, **facts)
    return allowed(rules, position, move, picture, Phrase(f"rules.{caption}", facts))


def _build_up(rules: PeanutsRules) -> Illustration:
    position = Example("4D, KS, KH, KD, 9C", "5C", middle="3D").position(rules)
    (card,), built = position.players[0].columns[0].shown, [played.card for played in position.middle[0]]
    pile = spread(built)
    marks = (FaceUp(0, 0, card, Face.FULL), _arrow(1), *pile.marks_at(1 + GAP, 0))
    words = phrase("figure.build_up", card=card, pile=built)
    picture = Diagram(1 + GAP + pile.width, CARD_HEIGHT, marks, words)
    return allowed(rules, position, Move(1, 0, Act.MIDDLE, card, 0), picture, words)


def _build_down(rules: PeanutsRules, say: Voice) -> Illustration:
    """Two columns before and after a move. Hearts and spades are red and black in four-colour ink too."""
    position = Example("JH/8H 7S, 9S, KC, KS, KH", "KD").position(rules)
    before = position.players[0].columns[:2]
    move = Move(1, 0, Act.COLUMN, card := before[0].shown[0], 1)
    after = rules.apply(position, move).players[0].columns[:2]
    marks: list[Mark] = [
        _arrow(1, 0.45),
        _under(1 + GAP, say("card.label_before"), y=0.2, face=Face.BANNER),
        Bar(3.3, 0, 0, column_height(after[1]), 0),
        _under(3.75, say("card.label_after"), y=0.2, face=Face.BANNER),
    ]
    for x, column in zip((0, 1 + GAP, 3.75, 3.75 + PITCH), (*before, *after), strict=True):
        marks += column_marks(column, x, 0, (card,))
    words = phrase(
        "figure.build_down", cards=before[0].shown, onto=before[1].shown[-1], turned=after[0].shown[-1]
    )
    picture = Diagram(4.75 + PITCH, column_height(after[1]), tuple(marks), words)
    return allowed(rules, position, move, picture, words)


def _peanut(rules: PeanutsRules, say: Voice) -> Illustration:
    """The top peanut leaves its pile for an empty column."""
    position = Example(", KS, KH, KD, 9C", "6H").position(rules)
    card = position.players[0].peanuts[-1]
    start, end = 0.15, 2.7
    marks = (
        *_heap(start),
        FaceUp(start + 0.7, 0, card, Face.FULL),
        _under(start, say("card.label_peanuts"), 1.5),
        _arrow(end - GAP),
        Space(end, 0),
        _under(end - 0.1, say("card.label_space"), 1.2),
    )
    words = phrase("figure.peanut", card=card)
    picture = Diagram(end + 1.35, LABELLED, marks, words)
    return allowed(rules, position, Move(1, 0, Act.COLUMN, card, 0), picture, words)


def _turn(rules: PeanutsRules, say: Voice) -> Illustration:
    dealt = Example(BLOCKED, "5C", "QC 9D 4S", "3S").position(rules)
    unturned = dealt._replace(players=(dealt.players[0]._replace(turned=0), *dealt.players[1:]))
    position = rules.apply(unturned, Move(1, 0, Act.TURN))
    packet, top = position.players[0].hand[:PACKET], position.middle[0][-1].card
    waste = spread(packet)
    left = 1.3
    end = left + waste.width
    marks = (
        *_heap(2 * EDGE),
        _under(EDGE, say("rules.label_hand", count=None)),
        *waste.marks_at(left, 0),
        _under(left, say("rules.label_waste"), waste.width),
        _arrow(end),
        FaceUp(end + GAP, 0, top, Face.FULL),
        _under(end + GAP, say("rules.label_middle")),
    )
    picture = Diagram(end + GAP + 1, LABELLED, marks, phrase("figure.turn", cards=packet, onto=top))
    caption = phrase("rules.turn", cards=packet, onto=top)
    return allowed(rules, position, Move(2, 0, Act.MIDDLE, packet[-1], 0), picture, caption)


def _stuck(rules: PeanutsRules, say: Voice) -> Illustration:
    """The top card of a hand goes round to the bottom."""
    player = Example(BLOCKED, "5C").position(rules).players[0]._replace(hand=PACK[1:7])
    marks: tuple[Mark, ...] = (
        Bar(0.3, 0.1, 1.7, 0.11, 0.7),
        *(Bar(0.3, 0.34 + depth * 0.11, 1.7, 0.11, 0) for depth in range(6)),
        Arrow(((2.1, 0.15), (2.7, 0.15), (2.7, 1.2), (1.3, 1.2))),
        _under(0.5, say("card.label_side"), 2),
    )
    picture = Diagram(3, LABELLED, marks, words := phrase("figure.stuck"))
    return allowed(rules, Position((player, player)), Move(1, 0, Act.STUCK), picture, words)


def _call(rules: PeanutsRules, say: Voice) -> Illustration:
    player = Example(BLOCKED, "5C").position(rules).players[0]._replace(peanuts=())
    marks = (
        Space(0.25, 0),
        _under(0.25, say("card.label_gone")),
        Label(1.3, 0.5, say("card.label_call"), 2.05, 0.34),
    )
    picture = Diagram(3.35, LABELLED, marks, words := phrase("figure.call"))
    return allowed(rules, Position((player,)), Move(1, 0, Act.CALL), picture, words)


def _counting(score: Score, say: Voice) -> Diagram:
    """A player's peanuts, and the middle sorted by back."""
    face, facts = Face.BANNER, _facts(score)
    marks = (
        *(FaceDown(0.15 + place * 0.3, 0) for place in range(score.left)),
        _under(0.8, say("card.label_left", **facts), 0.3, face=face),
        *_heap(2.5),
        _under(2.9, say("card.label_scored", **facts), 0.1, face=face),
        *_heap(4.2, design=1),
        _under(4.65, say("card.label_others"), 0, face=face),
    )
    return Diagram(5.4, CARD_HEIGHT + 1.1, marks, phrase("figure.counting", **facts))


def _totals(in_the_hole: bool, say: Voice) -> Diagram:
    """A number line from nought to the totals that win."""
    size, zero = LABEL_SIZE[Face.BANNER], 3 if in_the_hole else 1.5
    marks: list[Mark] = [
        Label(zero - 0.3, 0.25, say("card.label_start"), 0.6, size),
        Arrow(((zero + 0.3, 0.5), (4.2, 0.5))),
        Label(4.2, 0, say("card.label_target"), 1.8, size),
    ]
    if in_the_hole:
        marks += Arrow(((zero - 0.3, 0.5), (1.8, 0.5))), Label(0, 0, say("card.label_hole"), 1.8, size)
    return Diagram(6, 1, tuple(marks), phrase("figure.totals"))
