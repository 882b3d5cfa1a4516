"""What is used before play: the face-up cards of every seat, a dealing slip for each deck, and hints."""

from cardprint.core.cards import Card, Cards
from cardprint.core.options import HouseRules
from cardprint.games.peanuts.diagram import seat_picture
from cardprint.games.peanuts.rules import PeanutsRules, Position, View
from cardprint.games.peanuts.techniques import TECHNIQUES, Advice
from cardprint.kinds.dealing_slip import DealingSlip, stacking_slip
from cardprint.kinds.game import Sheet
from cardprint.kinds.table.pictures import MOST_TIPS, seat_name
from cardprint.kinds.technique import technique_panel
from cardprint.page.document import (
    Columns,
    Either,
    FoldLine,
    Panel,
    Paragraph,
    Spring,
    Tiles,
    Voice,
    WriteIn,
    figure,
)
from cardprint.page.text import phrase

MOST_IN_ONE_COLUMN = 4
SEAT_CARD, SMALL_CARD = 52, 40  # in points
MOST_PICTURED = 4  # a larger table would need page after page of seats
HINT_CARD = 28  # in points


def deal_sheet(position: Position, say: Voice) -> Sheet:
    width = SMALL_CARD if len(position.players) == MOST_IN_ONE_COLUMN else SEAT_CARD
    seats, with_count = [], []
    for seat, player in enumerate(position.players):
        name, score = say("deal.seat", who=seat_name(seat)), say("deal.score")
        picture = figure(say, seat_picture(player, seat, say), width)
        seats.append((Paragraph(name) if say.on_screen else WriteIn((name, score)), picture))
        with_count.append(Panel((WriteIn((name, say("deal.left"), score)), picture)))
    roomy = (Tiles(tuple(seats), 2),) if len(seats) > MOST_IN_ONE_COLUMN else tuple(with_count)
    blocks = [*say.blocks("deal.reminder"), Either(roomy, tuple(map(Panel, seats)))]
    if len(seats) < MOST_IN_ONE_COLUMN:
        blocks.append(Spring(lined=True))
    return Sheet("deal.title", blocks)


def slip(rules: PeanutsRules, deck: Cards, seat: int) -> DealingSlip:
    player = rules.deal(deck)
    check = phrase(
        "setup.in_view", cards=[column.shown[-1] for column in player.columns], peanut=player.peanut
    )
    return stacking_slip(deck, check, phrase("setup.owner", who=seat_name(seat)))


def tips(view: View) -> list[Advice]:
    """Moves first, then what to watch for. No two share a card, so none is spoilt by one before it."""
    moves = (advice for technique in TECHNIQUES for advice in technique.advice(view))
    outlook = (advice for technique in TECHNIQUES for advice in technique.outlook(view))
    chosen: list[Advice] = []
    used: set[Card] = set()
    for advice in (*moves, *outlook):
        if used.isdisjoint(advice.cards):
            chosen.append(advice)
            used.update(advice.cards)
    return chosen[:MOST_TIPS]


def hint_sheets(position: Position, rules: HouseRules, say: Voice) -> list[Sheet]:
    blocks = [*say.blocks("hints.lead")]
    for seat, player in enumerate(position.players):
        advice = tips(PeanutsRules().view(position, seat))
        words = say.blocks(
            "hints.tips",
            who=seat_name(seat),
            tips=[(each.technique.title, each.words) for each in advice],
            can_move=bool(advice[0].steps),
        )
        if len(position.players) <= MOST_PICTURED:
            marked = tuple(card for each in advice for step in each.steps for card in step.own_cards)
            picture = figure(say, seat_picture(player, seat, say, marked), HINT_CARD)
            words = (Columns((words, (picture,)), (1, 1), stacks=True),)
        blocks += (Panel((FoldLine(hides=say(seat_name(seat))), *words)), Spring())
    ideas = [technique_panel(technique, rules, say, "hints.technique") for technique in TECHNIQUES]
    return [Sheet("hints.title", blocks), Sheet("hints.techniques_title", ideas)]
