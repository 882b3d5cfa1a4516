"""The pictures and the worked scores on the Peanuts rule sheet and rule card."""

from cardprint.core.cards import PACK
from cardprint.core.chance import Stream
from cardprint.games.peanuts.diagram import Example, seat_words
from cardprint.games.peanuts.rules import PACKET, Act, Move, PeanutsRules, Position, Score
from cardprint.kinds.piles import NAME_SIZE, Link, Pile, abreast, backs, lone, stack_moved, stacked
from cardprint.kinds.rule_sheet import CardStep, Illustration, Illustrations, RuleCard, allowed, judged
from cardprint.kinds.table.pictures import spread
from cardprint.page.diagram import CARD_HEIGHT, Arrow, Bar, Diagram, Face, Label, Mark
from cardprint.page.document import Voice
from cardprint.page.text import bare, phrase

SMALL_NAME, HEAP = NAME_SIZE[Face.BANNER], backs(3)
SHORT_NAME = 6  # letters, which fit under one card
# Columns that take nothing from each other, nor the peanut 5C.
BLOCKED = "KC, KS, KH, KD, 9C"


def illustrations(rules: PeanutsRules, say: Voice) -> Illustrations:
    examples = (
        _shown(rules, "9C, 8H 7S", Act.COLUMN, "stack"),
        _shown(rules, "QH, JD TC", Act.COLUMN),
        _shown(rules, ", 5C 4D", Act.COLUMN, "empty"),
        _shown(rules, "2D, 3D 2S", Act.MIDDLE),
    )
    scores = zip(_scores(rules), (0, 3, None), strict=True)
    worked = say.blocks("rules.worked", players=[{**_facts(score), "left": left} for score, left in scores])
    return Illustrations(_table(rules, say), _turn(rules, say), examples, say.blocks("rules.aid"), worked)


def rule_card(rules: PeanutsRules, say: Voice) -> RuleCard:
    _, score, _ = _scores(rules)
    front = (
        [CardStep("setup", _table(rules, say), beside=0.5, card_width=26)],
        [
            CardStep("middle", _shown(rules, "3D, 4D", Act.MIDDLE, "stack"), weight=1.1),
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
            CardStep("win", _totals(rules.in_the_hole, say), card_width=24),
        ],
    )
    return front, back


def _scores(rules: PeanutsRules) -> tuple[Score, ...]:
    """Those of a player who called, one who has peanuts left, and one who forgot to count them."""
    return Score(0, 19, rules.call_bonus), Score(3, 14, 0), Score(rules.pile, 9, 0)


def _facts(score: Score) -> dict[str, int]:
    return {**score._asdict(), "cost": score.cost, "score": score.points}


def _table(rules: PeanutsRules, say: Voice) -> Diagram:
    """One player's cards as they are dealt, below the empty middle."""
    player = rules.deal(Stream("peanuts/lesson").shuffled(PACK))
    peanuts = abreast(Pile(HEAP), Pile(lone(player.peanuts[-1]).with_face(Face.BANNER)), gap=-1)
    columns = abreast(*(Pile(stacked(column, face=Face.BANNER)) for column in player.columns), gap=0.1)
    seat = abreast(
        Pile(peanuts, say("rules.label_peanuts", count=len(player.peanuts))),
        Pile(columns, say("rules.label_columns")),
        Pile(HEAP, say("rules.label_hand", count=None)),
        Pile(lone(None), waste := say("rules.label_waste")),
        gap=0.34,
        size=SMALL_NAME,
    )
    # Names reach out past their piles: the first always, and the last if it is long.
    width = seat.width + 0.25 + 0.3 * (len(bare(waste)) > SHORT_NAME)
    middle = Bar(0, 0, width, 0.72, 0), Label(0, 0.1, say("rules.label_shared"), width, SMALL_NAME)
    return Diagram(width, seat.height + 0.9, (*middle, *seat.marks_at(0.25, 0.9)), seat_words(player, 0))


def _shown(rules: PeanutsRules, columns: str, act: Act, caption: str = "") -> Illustration:
    """The second column moves to the first, or to its like in the middle. With no caption, it is refused."""
    middle = columns.partition(",")[0] if act is Act.MIDDLE else ""
    position = Example(f"{columns}, KC, KS, KH", "KD", middle=middle).position(rules)
    target, source, *_ = position.players[0].columns
    move = Move(1, 0, act, source.shown[0], 0)
    pile = spread([played.card for played in position.middle[0]]) if middle else stacked(target)
    arrow = Link(not caption, 0.3) if source.shown[1:] else Link(not caption)
    picture = abreast(Pile(stacked(source, source.shown[:1])), arrow, Pile(pile))
    facts = {"cards": source.shown, "onto": target.shown[-1] if target.shown else None}
    return judged(rules, position, move, picture, caption, **facts)


def _build_down(rules: PeanutsRules, say: Voice) -> Illustration:
    """Hearts and spades are red and black in four-colour ink too."""
    position = Example("JH/8H 7S, 9S, KC, KS, KH", "KD").position(rules)
    source, target = position.players[0].columns[:2]
    picture = stack_moved(source, target, say("card.label_before"), say("card.label_after"), Face.BANNER)
    return allowed(rules, position, Move(1, 0, Act.COLUMN, source.shown[0], 1), picture)


def _peanut(rules: PeanutsRules, say: Voice) -> Illustration:
    """The top peanut leaves its pile for an empty column."""
    position = Example(", KS, KH, KD, 9C", "6H").position(rules)
    card = position.players[0].peanuts[-1]
    peanuts = Pile(abreast(Pile(HEAP), Pile(lone(card)), gap=-0.3), say("card.label_peanuts"))
    space = Pile(lone(None), say("card.label_space"))
    picture = abreast(peanuts, Link(), space, gap=0.6, words=phrase("figure.peanut", card=card))
    return allowed(rules, position, Move(1, 0, Act.COLUMN, card, 0), picture)


def _turn(rules: PeanutsRules, say: Voice) -> Illustration:
    dealt = Example(BLOCKED, "5C", "QC 9D 4S", "3S").position(rules)
    unturned = dealt._replace(players=(dealt.players[0]._replace(turned=0), *dealt.players[1:]))
    position = rules.apply(unturned, Move(1, 0, Act.TURN))
    packet, top = position.players[0].hand[:PACKET], position.middle[0][-1].card
    picture = abreast(
        Pile(HEAP, say("rules.label_hand", count=None)),
        Pile(spread(packet), say("rules.label_waste")),
        Link(),
        Pile(lone(top), say("rules.label_middle")),
        words=phrase("figure.turn", cards=packet, onto=top),
    )
    move = Move(2, 0, Act.MIDDLE, packet[-1], 0)
    return judged(rules, position, move, picture, "turn", cards=packet, onto=top)


def _stuck(rules: PeanutsRules, say: Voice) -> Illustration:
    """The top card of a hand goes round to the bottom."""
    player = Example(BLOCKED, "5C").position(rules).players[0]._replace(hand=PACK[1:7])
    marks: tuple[Mark, ...] = (
        Bar(0.3, 0.1, 1.7, 0.11, 0.7),
        *(Bar(0.3, 0.34 + depth * 0.11, 1.7, 0.11, 0) for depth in range(6)),
        Arrow(((2.1, 0.15), (2.7, 0.15), (2.7, 1.2), (1.3, 1.2))),
    )
    side = Diagram(3, CARD_HEIGHT, marks, phrase("figure.stuck"))
    picture = abreast(Pile(side, say("card.label_side")), gap=0)
    return allowed(rules, Position((player, player)), Move(1, 0, Act.STUCK), picture)


def _call(rules: PeanutsRules, say: Voice) -> Illustration:
    player = Example(BLOCKED, "5C").position(rules).players[0]._replace(peanuts=())
    call = Diagram(1.75, 1, (Label(-0.35, 0.5, say("card.label_call"), 2.3, 0.34),), phrase("figure.call"))
    picture = abreast(Pile(lone(None), say("card.label_gone")), Pile(call), gap=0.3, words=call.words)
    return allowed(rules, Position((player,)), Move(1, 0, Act.CALL), picture)


def _counting(score: Score, say: Voice) -> Diagram:
    """A player's peanuts, and the middle sorted by back."""
    return abreast(
        Pile(backs(score.left, 0.3), say("card.label_left", **_facts(score))),
        Pile(HEAP, say("card.label_scored", **_facts(score))),
        Pile(backs(3, design=1), say("card.label_others")),
        gap=0.5,
        size=SMALL_NAME,
        words=phrase("figure.counting", **_facts(score)),
    )


def _totals(in_the_hole: bool, say: Voice) -> Diagram:
    """A number line from nought to the totals that win."""
    size, zero = SMALL_NAME, 3 if in_the_hole else 1.5
    marks: list[Mark] = [
        Label(zero - 0.3, 0.25, say("card.label_start"), 0.6, size),
        Arrow(((zero + 0.3, 0.5), (4.2, 0.5))),
        Label(4.2, 0, say("card.label_target"), 1.8, size),
    ]
    if in_the_hole:
        marks += Arrow(((zero - 0.3, 0.5), (1.8, 0.5))), Label(0, 0, say("card.label_hole"), 1.8, size)
    return Diagram(6, 1, tuple(marks), phrase("figure.totals"))
