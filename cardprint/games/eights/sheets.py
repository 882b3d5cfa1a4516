"""The deal sheet, which shows no hand, and the dealing slip."""

from itertools import chain

from cardprint.games.eights.diagram import piles
from cardprint.games.eights.rules import EightsRules, Position
from cardprint.kinds.dealing_slip import Slip, stacking_slip
from cardprint.kinds.sheet import Sheet
from cardprint.kinds.table.pictures import seat_name
from cardprint.page.document import (
    Block,
    Columns,
    Spring,
    WriteIn,
)
from cardprint.page.text import phrase
from cardprint.page.voice import Voice, figure

PILE_CARD = 76  # in points


def deal_sheet(rules: EightsRules, start: Position, say: Voice) -> Sheet:
    players = len(start.hands)
    lead = say.blocks("deal.lead", first=seat_name(start.turn), starter=start.top, stock=len(start.stock))
    blocks: list[Block] = [Columns((lead, (figure(say, piles(start), PILE_CARD),)), (2, 1))]
    for seat in range(players):
        partner = seat_name((seat + 2) % players) if rules.partners else None
        blocks.append(WriteIn((say("deal.seat", seat=seat_name(seat), partner=partner), say("deal.result"))))
    return Sheet("deal.title", (*blocks, Spring(lined=True)))


def slip(start: Position) -> Slip:
    deck = (*chain(*zip(*start.hands, strict=True)), start.top, *start.stock)
    check = phrase("setup.starter", starter=start.top, leader=seat_name(start.turn))
    return stacking_slip(deck, check, size=len(start.hands[0]))
