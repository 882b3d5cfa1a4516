"""What is used before play: the deal sheet, which shows no hand, the dealing slip, hints and techniques."""

from itertools import chain

from cardprint.core.options import HouseRules
from cardprint.games.eights.diagram import held, piles
from cardprint.games.eights.player import Learnt, best_plays, by_precedence, preferences
from cardprint.games.eights.rules import EightsRules, Position, View
from cardprint.games.eights.techniques import techniques_for
from cardprint.kinds.dealing_slip import DealingSlip, stacking_slip
from cardprint.kinds.game import Sheet
from cardprint.kinds.table.pictures import MOST_TIPS, seat_name, seat_strip
from cardprint.kinds.technique import technique_panel
from cardprint.page.document import Block, Columns, Listing, Paragraph, Spring, Voice, WriteIn, figure
from cardprint.page.text import Phrase, phrase

PILE_CARD = 76  # in points


def deal_sheet(rules: EightsRules, start: Position, say: Voice) -> Sheet:
    players = len(start.hands)
    lead = say.blocks("deal.lead", first=seat_name(start.turn), starter=start.top, stock=len(start.stock))
    blocks: list[Block] = [Columns((lead, (figure(say, piles(start), PILE_CARD),)), (2, 1))]
    for seat in range(players):
        partner = seat_name((seat + 2) % players) if rules.partners else None
        blocks.append(WriteIn((say("deal.seat", seat=seat_name(seat), partner=partner), say("deal.result"))))
    return Sheet("deal.title", (*blocks, Spring(lined=True)))


def slip(start: Position) -> DealingSlip:
    deck = (*chain(*zip(*start.hands, strict=True)), start.top, *start.stock)
    check = phrase("setup.starter", starter=start.top, leader=seat_name(start.turn))
    return stacking_slip(deck, check, size=len(start.hands[0]))


def hint_sheet(rules: EightsRules, start: Position, say: Voice) -> Sheet:
    blocks: list[Block] = [Paragraph(say("hints.lead"))]
    for seat in range(len(start.hands)):
        view, leads = rules.view(start, seat), seat == start.turn
        opening = [phrase("hints.opening", starter=view.top, fits=held(view.fits))] if leads else []
        words = (
            Paragraph(say("hints.seat", seat=seat_name(seat), tips=opening)),
            Listing(tuple(map(say, tips(view, techniques_for(rules), leads=leads)))),
        )
        blocks += seat_strip(seat, words, say)
    return Sheet("hints.title", blocks, size=12)


def tips(view: View, learnt: Learnt, *, leads: bool) -> list[Phrase]:
    """What the techniques say of one hand. The seat that leads is first told why to play which card."""
    plays = best_plays(view, learnt) if leads else []
    said = {each.technique: each.remark for play in plays[:1] for each in preferences(view, play, learnt)}
    for technique in learnt:
        if technique not in said and (advice := technique.advice(view)):
            said[technique] = advice
    told = [phrase("hints.tip", technique=technique.title, words=words) for technique, words in said.items()]
    return told[:MOST_TIPS]


def ideas_sheet(rules: EightsRules, house_rules: HouseRules, say: Voice) -> Sheet:
    learnt = techniques_for(rules)
    blocks = (
        *say.blocks("hints.ideas_lead"),
        *(technique_panel(technique, house_rules, say, "hints.idea_heading") for technique in learnt),
        *say.blocks("hints.precedence", techniques=[technique.title for technique in by_precedence(learnt)]),
    )
    return Sheet("hints.ideas_title", blocks, size=12)
