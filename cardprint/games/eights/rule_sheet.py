"""The pictures and worked scores on the rule sheets and cards of both versions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from cardprint.core.cards import Card, Cards, Suit, read_card, read_cards
from cardprint.games.eights.diagram import held, staged
from cardprint.games.eights.rules import Action, Effect, EightsRules, Move, Play, Position
from cardprint.games.eights.scorecard import EIGHT, card_points, hand_points
from cardprint.kinds.rule_sheet import CardStep, Illustration, Illustrations, RuleCard, allowed, refused
from cardprint.kinds.table.pictures import seat_name, spread
from cardprint.page.diagram import (
    CARD_HEIGHT,
    LEFT_STRIP,
    Arrow,
    Diagram,
    Face,
    FaceDown,
    FaceUp,
    Label,
    Mark,
    Space,
)
from cardprint.page.document import Block, Columns, Heading, Paragraph, Voice, figure
from cardprint.page.text import Phrase, Text, bare, phrase, plain

ARROW_LEVEL, GAP = 0.85, 0.5  # an arrow runs across the gap between two piles
MARGIN = 0.1  # for a label that is wider than its pile
SQUAT = 1.1  # the height of a back with a sign above it
CARD_WIDTH = 46  # in points
LETTERING, LABEL_ROOM = 0.27, 0.4
OPENING_HAND = "JC 4D 9S KH 8H 5D 3S"
RIVALS = ("TC", "TD", "TH")
BLOCKED_HANDS = ("KH 3D", "AS 4D 6H", "2H", "QS 7D")


def illustrations(rules: EightsRules, say: Voice) -> Illustrations:
    shown = partial(_shown, rules, say)
    examples = (
        shown("KH 3S 9C", "9D", "9C", "same_rank"),
        shown("4H JH 8C", "KD", "8C>H", "wild"),
        shown("5H", "4D", "draw", "must_draw"),
        shown("3C 9S JH", "2D", "JH"),
        shown("2S 7H KC", "8C>H", "KC"),
        shown("JS 8D", "6H", "draw", "free_draw" if rules.scored else ""),
    )
    return Illustrations(
        _setup(rules, say),
        shown("4C 9S JS 3H KD", "6D", "KD", "turn"),
        examples,
        (
            Heading(say("rules.aid_title")),
            figure(say, _values("8S KH QC JD 7S AH"), 44),
            Paragraph(say("rules.aid")),
        ),
        _worked_score(rules, say) if rules.scored else _worked_block(rules, say),
    )


def _suit_name(suit: Suit) -> Phrase:
    return phrase("words.suit", suit=suit.name.lower())


def _label(middle: float, above: float, text: Text, width: float = 1.5) -> Label:
    return Label(middle - width / 2, above + 0.08, text, width, LETTERING)


def _shown(
    rules: EightsRules, say: Voice, hand: str, last_play: str, notation: str, caption: str = ""
) -> Illustration:
    """With no caption, the move is refused. A card to be played comes last in the hand."""
    move = rules.read_move(notation)
    position = staged((hand, *RIVALS), last_play, exhausted=move is Action.PASS)
    fits = rules.view(position, 0).fits
    facts = {"top": position.top, "suit": _suit_name(position.suit), "fits": fits}
    if isinstance(move, Play):
        facts |= {"card": move.card, "named": None if move.named is None else _suit_name(move.named)}
    picture = _move_picture(position, move, fits, say, legal=bool(caption))
    if not caption:
        return refused(rules, position, move, picture, **facts)
    return allowed(rules, position, move, picture, Phrase(f"rules.{caption}", facts))


def _arrow(left: float, *, legal: bool) -> Arrow:
    return Arrow(((left + 0.05, ARROW_LEVEL), (left + GAP - 0.05, ARROW_LEVEL)), refused=not legal)


def _holder(position: Position, move: Move, say: Voice) -> Text:
    """The label of a hand: what its player says, or else whose it is."""
    if isinstance(move, Play) and move.named is not None:
        return say("rules.called", suit=_suit_name(move.named))
    if move is Action.PASS:
        return say("rules.passing")
    return say("rules.next_player" if position.top.rank == EIGHT else "rules.your_hand")


def _move_picture(position: Position, move: Move, fits: Cards, say: Voice, *, legal: bool) -> Diagram:
    """From the left: the draw pile if it matters, the hand, and the top discard, with arrows between."""
    card = move.card if isinstance(move, Play) else None
    hand, left = spread(position.hands[0], (card,) if card else ()), MARGIN if card else MARGIN + 1 + GAP
    right, floor = left + hand.width, hand.height
    has_arrow = bool(card) or not fits
    pile = right + (GAP if has_arrow else MARGIN)
    named = position.suit if position.top.rank == EIGHT else None
    on_top = say("rules.pile" if named is None else "rules.called", suit=_suit_name(position.suit))
    marks = [
        *hand.marks_at(left, 0),
        FaceUp(pile, floor - CARD_HEIGHT, position.top, Face.FULL),
        _label(left + hand.width / 2, floor, _holder(position, move, say)),
        _label(pile + 0.5, floor, on_top),
    ]
    if has_arrow:
        marks.append(_arrow(right, legal=card in fits))
    if not card:
        marks.append(_label(MARGIN + 0.5, floor, say("rules.draw")))
        stock: list[Mark] = [FaceDown(MARGIN, 0), _arrow(left - GAP, legal=legal)]
        marks += stock if position.stock else [Space(MARGIN, 0, dead=True)]
    elif legal and card.rank != EIGHT:
        shared = say("figure.shared", by_suit=card.suit == position.suit, sign=int(card.suit), rank=card.rank)
        marks.append(Label(right, ARROW_LEVEL - 0.62, shared, GAP))
    facts = {"hand": hand.words, "top": position.top, "suit": named, "card": card, "refused": not legal}
    words = Phrase("figure.pass" if move is Action.PASS else "figure.move", facts)
    return Diagram(pile + 1 + MARGIN, floor + LABEL_ROOM, tuple(marks), words)


def _abreast(pictures: Sequence[Diagram], gap: float) -> Diagram:
    lefts = list(accumulate((picture.width + gap for picture in pictures), initial=0.0))
    marks = (
        mark for picture, left in zip(pictures, lefts, strict=False) for mark in picture.marks_at(left, 0)
    )
    words = phrase("figure.abreast", parts=[picture.words for picture in pictures])
    return Diagram(lefts[-1] - gap, max(picture.height for picture in pictures), tuple(marks), words)


def _named(picture: Diagram, name: Text, least_width: float) -> Diagram:
    width = max(picture.width, least_width)
    marks = (
        *picture.marks_at((width - picture.width) / 2, 0),
        _label(width / 2, picture.height, name, width),
    )
    return Diagram(
        width,
        picture.height + LABEL_ROOM,
        marks,
        phrase("figure.named", name=bare(name), shown=picture.words),
    )


def _face_down(count: int, pitch: float) -> Diagram:
    backs = tuple(FaceDown(place * pitch, 0) for place in range(count))
    return Diagram(1 + (count - 1) * pitch, CARD_HEIGHT, backs, phrase("figure.face_down"))


def _setup(rules: EightsRules, say: Voice) -> Diagram:
    """The table in one line, from your hand to that of the player opposite."""
    hand = held(read_cards(OPENING_HAND)[: rules.hand_size])
    parts = (
        _named(spread(hand, pitch=LEFT_STRIP), say("rules.your_hand"), 1),
        _named(_face_down(3, 0.05), say("rules.draw"), 1.3),
        _named(spread(read_cards("6D")), say("rules.pile"), 1.2),
        _named(
            _face_down(rules.hand_size, 0.07), say("rules.partner" if rules.partners else seat_name(1)), 1.4
        ),
    )
    return _abreast(parts, 0.1)


def _special(rules: EightsRules, effect: Effect) -> Illustration:
    """The card, and what becomes of the next player's hand or of the way round."""
    play = Play(Card(effect.value, Suit.HEARTS))
    position = staged((f"3C {play}", *RIVALS), "7H")
    low = CARD_HEIGHT - SQUAT
    shown: dict[Effect, list[Mark]] = {
        Effect.DRAW_TWO: [
            FaceDown(1.12, low, SQUAT),
            FaceDown(1.35, low, SQUAT),
            Label(1.12, -0.06, plain("+2", bold=True), 1.23, 0.3),
        ],
        Effect.SKIP: [FaceDown(1.12, low, SQUAT), Arrow(((1.08, 0.1), (2.28, 0.1), (2.28, 0.9)))],
        Effect.REVERSE: [Arrow(((1.2, 0.35), (2.1, 0.35), (2.1, 1.05), (1.2, 1.05)))],
    }
    name = effect.name.lower()
    marks = (FaceUp(0, 0, play.card, Face.FULL), *shown[effect])
    picture = Diagram(2.4, CARD_HEIGHT, marks, phrase(f"figure.{name}", card=play.card))
    return allowed(rules, position, play, picture, phrase(f"card.{name}"))


def _reckoned(rules: EightsRules, say: Voice, beside: float) -> CardStep:
    """The hands that are counted: after someone has gone out, or else in a blocked round."""
    if rules.scored:
        end = rules.apply(staged(("4C", "8D 3S", "KH AD"), "9C"), Play(read_card("4C")))
    else:
        end = _blocked(rules, ("KH", "AS", "3D", "6H") if rules.partners else ("KH 3D", "AS 6H"))
    hands = [
        cards for side in rules.sides(end) if (cards := [card for seat in side for card in end.hands[seat]])
    ]
    totals = [hand_points(hand) for hand in hands]
    sums = [say("card.sum", values=list(map(card_points, hand)), total=hand_points(hand)) for hand in hands]
    picture = _abreast(
        [_named(spread(hand, pitch=0.5), sum_, 1.6) for hand, sum_ in zip(hands, sums, strict=True)], 0.15
    )
    return CardStep(
        "count", picture, {"totals": totals, "score": max(rules.scores(end))}, 1.6, beside, CARD_WIDTH
    )


def _unlabelled(shown: Illustration) -> Illustration:
    picture = shown.picture
    marks = tuple(mark for mark in picture.marks if not isinstance(mark, Label))
    return replace(shown, picture=replace(picture, height=picture.height - LABEL_ROOM, marks=marks))


def rule_card(rules: EightsRules, say: Voice) -> RuleCard:
    """Special cards take a row of the back, whose other pictures then go beside their words."""
    shown, tight = partial(_shown, rules, say), bool(rules.effects)
    step = partial(CardStep, card_width=CARD_WIDTH)
    eight, follow = shown("4H 8C", "KD", "8C>H", "wild"), shown("5H", "8C>H", "5H", "turn")
    front = (
        [step("setup", _setup(rules, say), {"size": rules.hand_size}, beside=0.56)],
        [
            step("suit", shown("4C KD", "6D", "KD", "turn")),
            step("rank", shown("JS 9C", "9D", "9C", "same_rank")),
            step("eight", replace(eight, picture=_abreast((eight.picture, follow.picture), 0.4)), weight=1.9),
        ],
    )
    draw, passing = shown("JS 5H", "4D", "draw", "must_draw"), shown("JS 5H", "4D", "pass", "must_draw")
    out = shown("7S", "7D", "7S", "same_rank")
    back = (
        [
            step(
                "draw", _unlabelled(draw) if tight else draw, weight=1.9 if tight else 1, beside=0.56 * tight
            ),
            step("pass", None if tight else passing),
        ],
        [step(effect.name.lower(), _special(rules, effect), beside=0.58) for effect in rules.effects],
        [
            step("out", _unlabelled(out) if tight else out, beside=0.58 * tight),
            _reckoned(rules, say, 0.43 * tight),
        ],
    )
    return RuleCard(front, [row for row in back if row])


def _values(text: str) -> Diagram:
    cards, pitch = read_cards(text), 1.08
    row = spread(cards, pitch=pitch)
    labels = (
        Label(place * pitch, CARD_HEIGHT + 0.06, plain(card_points(card), bold=True), 1)
        for place, card in enumerate(cards)
    )
    words = phrase("figure.values", values=[(card, card_points(card)) for card in cards])
    return Diagram(row.width, CARD_HEIGHT + 0.6, (*row.marks, *labels), words)


def _blocked(rules: EightsRules, hands: Sequence[str]) -> Position:
    position = staged(hands, "5C", exhausted=True)
    while not rules.is_over(position):
        position = rules.apply(position, Action.PASS)
    return position


def _worked_block(rules: EightsRules, say: Voice) -> tuple[Block, ...]:
    position = _blocked(rules, BLOCKED_HANDS)
    left = [hand_points(hand) for hand in position.hands]
    outcome = say(
        "rules.blocked_outcome",
        winners=[seat_name(seat) for seat in rules.winners(position)],
        totals=sorted(sum(left[seat] for seat in side) for side in rules.sides(position)),
    )
    return (
        Paragraph(say("rules.blocked_example", top=position.top)),
        _counted(position, say),
        Paragraph(outcome),
    )


def _worked_score(rules: EightsRules, say: Voice) -> tuple[Block, ...]:
    last = Play(read_card("4C"))
    position = rules.apply(staged((str(last.card), "8D 3S", "KH QS AD", "7H 2D"), "9C"), last)
    return (
        Paragraph(say("rules.scored_example", **_reckoning(rules, position))),
        _counted(position, say),
        Paragraph(say("rules.blocked_score", **_reckoning(rules, _blocked(rules, BLOCKED_HANDS[:3])))),
    )


def _reckoning(rules: EightsRules, position: Position) -> dict[str, object]:
    (winner,) = rules.winners(position)
    others = [hand_points(hand) for hand in position.hands]
    own = others.pop(winner)
    return {
        "winner": seat_name(winner),
        "own": own,
        "others": others,
        "score": rules.scores(position)[winner],
    }


def _counted(position: Position, say: Voice) -> Columns:
    """Four hands, each above its sum, in pairs that stay abreast on a narrow page."""
    cells = []
    for seat, hand in enumerate(position.hands):
        picture = spread(hand or (position.top,), pitch=0.45)
        values = [card_points(card) for card in hand]
        caption = say("rules.counted", player=seat_name(seat), values=values, total=hand_points(hand))
        cells.append((figure(say, picture, 46, caption),))
    pairs = (Columns(tuple(cells[first : first + 2]), (1, 1)) for first in (0, 2))
    return Columns(tuple((pair,) for pair in pairs), (1, 1))
