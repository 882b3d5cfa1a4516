"""The sheets that are used before a card is played: the hands, their making up, and advice."""

from itertools import groupby

from cardprint.core.cards import Cards
from cardprint.games.hearts.advice import advice
from cardprint.games.hearts.rules import LEFT_OUT, HeartsRules, Position, opening_card
from cardprint.kinds.hands import in_hand_order, seat_name, spread
from cardprint.kinds.sheet import Sheet
from cardprint.page.document import (
    Block,
    Checklist,
    Either,
    FoldLine,
    Heading,
    Listing,
    Panel,
    Paragraph,
    Spring,
    Step,
    StepGroup,
    Tiles,
    WriteIn,
)
from cardprint.page.text import Phrase, phrase, plain
from cardprint.page.voice import Voice, figure

# A hand of 13 fills a row when overlapped, and a narrow page needs the same overlap to keep its cards big.
# Shorter rows open out, as far as a booklet's page allows. Each is the pitch, and a card's width in points.
CLOSE, OPEN = (0.54, 76), (0.8, 64)
LONGEST_ROW, LONGEST_NARROW_ROW = 13, 10
SUIT_COLUMN_EMS = 7


def pass_direction(position: Position) -> Phrase | None:
    if not position.pass_by:
        return None
    return phrase(
        "words.direction", left=position.pass_by == 1, right=position.pass_by == position.players - 1
    )


def deal_sheet(position: Position, say: Voice) -> Sheet:
    opening = opening_card(position.players)
    blocks: list[Block] = [Paragraph(say("deal.lead", opening=opening, direction=pass_direction(position)))]
    for seat, hand in enumerate(position.hands):
        form = WriteIn((say("deal.seat", who=seat_name(seat)), say("deal.score")))
        roomy = _rows(hand, LONGEST_ROW, CLOSE if len(hand) == LONGEST_ROW else OPEN, say)
        blocks += [Panel((form, Either(roomy, _rows(hand, LONGEST_NARROW_ROW, CLOSE, say)))), Spring()]
    return Sheet("deal.title", blocks)


def hint_sheet(rules: HeartsRules, position: Position, say: Voice) -> Sheet:
    blocks: list[Block] = [Paragraph(say("hints.lead"))]
    for seat, hand in enumerate(position.hands):
        tips = Listing(tuple(map(say, advice(rules.view(position, seat), passing=bool(position.pass_by)))))
        cards = Paragraph(say("hints.hand", cards=in_hand_order(hand, aces_high=True)))
        blocks += [Panel((FoldLine(say("hints.seat", who=seat_name(seat))), cards, tips)), Spring()]
    return Sheet("hints.title", blocks, size=13)


def setup_sheet(position: Position, say: Voice) -> Sheet:
    how = say.blocks(
        "setup.how_to_make_hands", left_out=LEFT_OUT[position.players], size=len(position.hands[0])
    )
    lists = [
        (Heading(say(seat_name(seat)), level=3), _tick_list(hand)) for seat, hand in enumerate(position.hands)
    ]
    return Sheet(
        "setup.title", (*how, Tiles(tuple(lists), 4), *say.blocks("setup.how_to_keep_hands")), size=14
    )


def _rows(hand: Cards, longest: int, spacing: tuple[float, float], say: Voice) -> tuple[Block, ...]:
    cards, half, (pitch, width) = in_hand_order(hand, aces_high=True), (len(hand) + 1) // 2, spacing
    rows = (cards,) if len(cards) <= longest else (cards[:half], cards[half:])
    return tuple(figure(say, spread(row, pitch=pitch), width) for row in rows)


def _tick_list(hand: Cards) -> Checklist:
    numbered = enumerate(in_hand_order(hand, aces_high=True), 1)
    suits = (
        StepGroup((), tuple(Step(number, plain(card)) for number, card in entries))
        for _, entries in groupby(numbered, key=lambda entry: entry[1].suit)
    )
    return Checklist(tuple(suits), SUIT_COLUMN_EMS)
