"""What is used before a card is played: the deal sheet, which shows no hand, the slip, and advice."""

from cardprint.games.hearts.advice import advice
from cardprint.games.hearts.rules import LEFT_OUT, HeartsRules, Position, opening_card
from cardprint.kinds.dealing_slip import Slip, into_hands, sorting
from cardprint.kinds.sheet import Sheet
from cardprint.kinds.table.pictures import seat_name
from cardprint.page.document import (
    Block,
    FoldLine,
    Listing,
    Panel,
    Paragraph,
    Spring,
    WriteIn,
)
from cardprint.page.text import Phrase, phrase
from cardprint.page.voice import Voice


def pass_direction(position: Position) -> Phrase | None:
    if not position.pass_by:
        return None
    return phrase(
        "words.direction", left=position.pass_by == 1, right=position.pass_by == position.players - 1
    )


def deal_sheet(position: Position, say: Voice) -> Sheet:
    opening = opening_card(position.players)
    blocks: list[Block] = [Paragraph(say("deal.lead", opening=opening, direction=pass_direction(position)))]
    for seat in range(position.players):
        blocks.append(WriteIn((say("deal.seat", who=seat_name(seat)), say("deal.score"))))
    return Sheet("deal.title", (*blocks, *say.blocks("setup.how_to_keep_hands"), Spring(lined=True)))


def hint_sheet(rules: HeartsRules, position: Position, say: Voice) -> Sheet:
    blocks: list[Block] = [Paragraph(say("hints.lead"))]
    for seat in range(position.players):
        tips = Listing(tuple(map(say, advice(rules.view(position, seat), passing=bool(position.pass_by)))))
        whose = Paragraph(say("hints.seat", who=seat_name(seat)))
        blocks += [Panel((FoldLine(say("page.cut"), say(seat_name(seat))), whose, tips)), Spring()]
    return Sheet("hints.title", blocks, size=13)


def slip(position: Position) -> Slip:
    leader = None if position.pass_by else seat_name(position.to_play)
    return Slip(
        into_hands(position.hands),
        phrase("setup.one_pass", sort=sorting(LEFT_OUT[position.players])),
        phrase("setup.first_lead", opening=opening_card(position.players), leader=leader),
    )
