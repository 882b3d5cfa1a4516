"""The pictures and worked scores on the rule sheets of both versions, each taken from a whole position."""

from cardprint.core.cards import Suit, read_card, read_cards
from cardprint.games.eights.diagram import held, staged
from cardprint.games.eights.rules import Action, EightsRules, Move, Play, Position, playable
from cardprint.games.eights.scorecard import card_points, hand_points
from cardprint.kinds.rule_sheet import Illustration, Illustrations, allowed, refused
from cardprint.kinds.table.pictures import fan, seat_name, spread
from cardprint.page.diagram import CARD_HEIGHT, Arrow, Diagram, Face, FaceDown, FaceUp, Label, Mark
from cardprint.page.document import Block, Columns, Heading, Paragraph, Voice, figure
from cardprint.page.text import Phrase, Text, phrase, plain

ARROW_LEVEL, ARCH = 0.1, 0.42  # an arrow runs above the cards, which begin at ARCH
LETTERING, LABEL_ROOM = 0.27, 0.42
BACK_PITCH = 0.11
TABLE_WIDTH = 6.6
OPENING_HANDS = (
    "QC 4D 9S KH 8H JD 2S",
    "AC 7C 3D 6S TH KS 5D",
    "2C 9C TD 4S 3H QH AS",
    "5C JC 7D KD 7S AH 6H",
)
BLOCKED_HANDS = ("KH 3D", "AS 4D 6H", "2H", "QS 7D")


def illustrations(rules: EightsRules, say: Voice) -> Illustrations:
    def shown(hand: str, top: str, move: str, caption: str = "", *, gap: float = 0.25) -> Illustration:
        return _shown(rules, say, staged((hand, OPENING_HANDS[1]), top), move, caption, gap)

    examples = (
        shown("9C 2S KH", "9D", "9C", "same_rank"),
        shown("8C 4H JH", "KD", "8C>H", "wild"),
        shown("QS 5H", "4D", "draw", "must_draw"),
        shown("JH 3C 9S", "2D", "JH"),
        shown("QC 2S 7H", "8C>H", "QC"),
        shown("JS 8D", "6H", "draw", "free_draw" if rules.scored else ""),
    )
    turn = shown("KD 4C 9S JS 3H", "6D", "KD", "turn", gap=0.8)
    return Illustrations(
        _setup(rules, say),
        turn,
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


def _label(middle: float, above: float, text: Text, width: float = 1.4) -> Label:
    return Label(middle - width / 2, above + 0.08, text, width, LETTERING)


def _backs(x: float, y: float, count: int, pitch: float) -> list[Mark]:
    return [FaceDown(x + place * pitch, y) for place in range(count)]


def _shown(
    rules: EightsRules, say: Voice, position: Position, notation: str, caption: str, gap: float
) -> Illustration:
    """With no caption, the move is refused."""
    move, hand = rules.read_move(notation), position.hands[position.turn]
    facts = {
        "top": position.top,
        "suit": _suit_name(position.suit),
        "fits": playable(hand, position.top, position.suit),
    }
    if isinstance(move, Play):
        facts |= {"card": move.card, "named": None if move.named is None else _suit_name(move.named)}
    picture = _move_picture(position, move, say, gap, legal=bool(caption))
    if not caption:
        return refused(rules, position, move, picture, **facts)
    return allowed(rules, position, move, picture, Phrase(f"rules.{caption}", facts))


def _move_picture(position: Position, move: Move, say: Voice, gap: float, *, legal: bool) -> Diagram:
    """The hand and the top discard, and the draw pile if it is used, with an arrow over them."""
    cards = position.hands[position.turn]
    hand = fan(cards, (move.card,) if isinstance(move, Play) else ())
    left = 0.0 if isinstance(move, Play) else 1 + gap
    pile, floor = left + hand.width + gap, ARCH + hand.height
    level = floor - CARD_HEIGHT
    named = position.suit != position.top.suit
    marks = [
        *hand.marks_at(left, ARCH),
        FaceUp(pile, level, position.top, Face.FULL),
        _label(left + hand.width / 2, floor, say("rules.your_hand")),
        _label(
            pile + 0.5, floor, say("rules.called" if named else "rules.pile", suit=_suit_name(position.suit))
        ),
    ]
    if isinstance(move, Play):
        played = marks[cards.index(move.card)]
        assert isinstance(played, FaceUp)
        start, end = (played.x + 0.3, played.y - 0.1), (pile + 0.5, level - 0.08)
    else:
        marks += [FaceDown(0, level), _label(0.5, floor, say("rules.draw"), 1)]
        start, end = (0.5, level - 0.04), (left + hand.width / 2, ARCH + 0.02)
    arrow = Arrow((start, (start[0], ARROW_LEVEL), (end[0], ARROW_LEVEL), end), refused=not legal)
    card, suit = move.card if isinstance(move, Play) else None, position.suit if named else None
    words = phrase("figure.move", hand=hand.words, top=position.top, suit=suit, card=card, refused=not legal)
    return Diagram(pile + 1.2, floor + LABEL_ROOM, (*marks, arrow), words)


def _setup(rules: EightsRules, say: Voice) -> Diagram:
    """A table of four, as the first player sees it."""
    position = staged([" ".join(hand.split()[: rules.hand_size]) for hand in OPENING_HANDS], "6D")
    mine, middle, row = fan(held(position.hands[0])), TABLE_WIDTH / 2, CARD_HEIGHT + 0.12
    near = row + CARD_HEIGHT + LABEL_ROOM + 0.04
    marks = [
        *_backs(middle - 1.2, row, 3, 0.05),
        FaceUp(middle + 0.15, row, position.top, Face.FULL),
        _label(middle - 0.65, row + CARD_HEIGHT, say("rules.draw"), 1.1),
        _label(middle + 0.65, row + CARD_HEIGHT, say("rules.pile")),
        *mine.marks_at(middle - mine.width / 2, near),
        _label(middle + mine.width / 2 + 0.7, near + 0.8, say("rules.your_hand")),
    ]
    width = 1 + (rules.hand_size - 1) * BACK_PITCH
    for seat, (x, y) in enumerate(((0.9, row - 0.3), (middle, 0), (TABLE_WIDTH - 0.9, row - 0.3)), 1):
        partner = any({0, seat} <= set(side) for side in rules.sides(position))
        # The far hand is named at its side, which keeps the picture short.
        place = (x, y + CARD_HEIGHT) if y else (x + width / 2 + 0.9, 0.2)
        marks += _backs(x - width / 2, y, len(position.hands[seat]), BACK_PITCH)
        marks.append(_label(*place, say("rules.partner" if partner else seat_name(seat)), 1.8))
    seen = phrase(
        "figure.setup", hand=mine.words, top=position.top, size=rules.hand_size, teams=rules.partners
    )
    return Diagram(TABLE_WIDTH, near + mine.height, tuple(marks), seen)


def _values(text: str) -> Diagram:
    cards, pitch = read_cards(text), 1.08
    row = spread(cards, pitch=pitch)
    labels = (
        Label(place * pitch, CARD_HEIGHT + 0.06, plain(card_points(card), bold=True), 1)
        for place, card in enumerate(cards)
    )
    words = phrase("figure.values", values=[(card, card_points(card)) for card in cards])
    return Diagram(row.width, CARD_HEIGHT + 0.6, (*row.marks, *labels), words)


def _blocked(rules: EightsRules, players: int) -> Position:
    position = staged(BLOCKED_HANDS[:players], "5C", exhausted=True)
    while not rules.is_over(position):
        position = rules.apply(position, Action.PASS)
    return position


def _worked_block(rules: EightsRules, say: Voice) -> tuple[Block, ...]:
    position = _blocked(rules, 4)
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
        Paragraph(say("rules.blocked_score", **_reckoning(rules, _blocked(rules, 3)))),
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
