"""The pictures and the worked score on the Hearts rule sheet."""

from cardprint.core.cards import PACK, read_card, read_cards
from cardprint.core.chance import Stream
from cardprint.core.records import Record
from cardprint.games.hearts.rules import LEFT_OUT, HeartsRules, Position, Trick, opening_card, pack_for
from cardprint.games.hearts.scorecard import QUEEN_OF_SPADES, hand_scores, points
from cardprint.kinds.rule_sheet import Illustration, Illustrations, allowed, refused
from cardprint.kinds.table.pictures import LIFT, fan, in_hand_order, spread
from cardprint.page import document
from cardprint.page.diagram import CARD_HEIGHT, Arrow, Diagram, Face, FaceUp, Label, Mark, Space
from cardprint.page.document import Block, Heading, Voice
from cardprint.page.text import Phrase, phrase

PLAYERS = 4
PITCH, GAP = 1.15, 0.9
LABEL_SIZE = 0.28
# The cards that count in each player's tricks, in the worked score.
TAKEN = ("2H 5H 9H KH", "QS 3H JH", "", "4H 6H 7H 8H TH QH AH")


def illustrations(rules: HeartsRules, say: Voice) -> Illustrations:
    examples = (
        _shown(rules, _position("5C 9D QS", "KC"), "QS"),
        _shown(rules, _position("8D 3H QS", "KC"), "QS", "discards"),
        _shown(rules, _position("2H 5H 8H JH 3S 6S KS 4D 7D JD KD 9S AH", "2C"), "AH"),
        _shown(rules, _position("JC 6S 4H"), "4H"),
        _shown(rules, _position("5H KH QS"), "QS", "leads_queen"),
        _shown(rules, _position("3H 9H QH"), "QH", "only_hearts"),
    )
    hands = tuple(Stream("hearts/lesson").shuffled(PACK)[seat::PLAYERS] for seat in range(PLAYERS))
    start = rules.start(Record(game="hearts", rules={}, hands=hands))
    dealt = in_hand_order(start.hands[start.trick.leader], aces_high=True)
    deals = _deals(say)
    return Illustrations(
        fan(dealt, (opening_card(PLAYERS),)),
        _turn(rules, say),
        examples,
        (Heading(say("rules.aid_title")), deals, *say.blocks("rules.aid")),
        _worked_score(rules, say),
    )


def _position(held: str, played: str = "") -> Position:
    """The next player holds these cards, hearts are unbroken, and the other hands come from the rest."""
    hand, trick = read_cards(held), read_cards(played)
    rest = (card for card in PACK if card not in hand + trick)
    hands = (
        hand if seat == len(trick) else tuple(next(rest) for _ in range(len(hand) - (seat < len(trick))))
        for seat in range(PLAYERS)
    )
    return Position(tuple(hands), Trick(0, trick))


def _shown(rules: HeartsRules, position: Position, notation: str, caption: str = "") -> Illustration:
    """The end of a hand, with an arrow to the card led or a space. With no caption, the move is refused."""
    card, hand = read_card(notation), position.hands[position.to_play]
    led = position.trick.cards[0] if position.trick.cards else None
    held = spread(hand[-3:], (card,))
    x, y = held.width + GAP, LIFT + CARD_HEIGHT / 2
    arrow = Arrow(((held.width + 0.1, y), (x - 0.15, y)), refused=not caption)
    target = FaceUp(x, LIFT, led, Face.FULL) if led else Space(x, LIFT)
    words = phrase("figure.play", hand=held.words, card=card, led=led, refused=not caption)
    picture = Diagram(x + 1, held.height, (*held.marks, target, arrow), words)
    facts = {"card": card, "led": led, "legal": rules.legal_moves(position)}
    if not caption:
        return refused(rules, position, card, picture, **facts)
    return allowed(rules, position, card, picture, Phrase(f"rules.{caption}", facts))


def _turn(rules: HeartsRules, say: Voice) -> Illustration:
    position, last = _position("AS 6C 4H", "9D KD 3D"), read_card("AS")
    trick = rules.apply(position, last).played[-1]
    best = trick.cards[trick.taker(PLAYERS)]
    marks: list[Mark] = []
    roles = [
        phrase("rules.in_trick", leads=place == 0, takes=card == best, follows=card.suit == best.suit)
        for place, card in enumerate(trick.cards)
    ]
    for place, card in enumerate(trick.cards):
        marks.append(FaceUp(place * PITCH, 0, card, Face.FULL, marked=card == best))
        marks.append(Label(place * PITCH, CARD_HEIGHT + 0.1, say(roles[place]), 1, LABEL_SIZE))
    words = phrase("figure.roles", plays=list(zip(trick.cards, roles, strict=True)))
    picture = Diagram((PLAYERS - 1) * PITCH + 1, CARD_HEIGHT + 0.5, tuple(marks), words)
    return allowed(rules, position, last, picture, phrase("rules.turn", cards=trick.cards, best=best))


def _deals(say: Voice) -> document.Table:
    head = tuple(say(f"rules.deal_{column}") for column in ("players", "out", "each", "lead"))
    rows = (
        tuple(
            say("rules.cell", items=items)
            for items in ([players], left_out, [len(pack_for(players)) // players], [opening_card(players)])
        )
        for players, left_out in LEFT_OUT.items()
    )
    return document.Table((head, *rows), (1.3, 1.2, 0.9, 0.95), header=1)


def _worked_score(rules: HeartsRules, say: Voice) -> tuple[Block, ...]:
    taken = [read_cards(cards) for cards in TAKEN]
    scores = hand_scores([points(cards) for cards in taken], moon_subtracts=rules.moon_subtracts)
    moon = hand_scores([points(PACK), 0, 0, 0], moon_subtracts=rules.moon_subtracts)
    queens = [QUEEN_OF_SPADES in cards for cards in taken]
    hearts = [len(cards) - queen for cards, queen in zip(taken, queens, strict=True)]
    return say.blocks("rules.worked", hearts=hearts, queens=queens, scores=scores, moon=moon)
