"""Advice for each seat, from the cards that it can see at the start."""

from cardprint.core.cards import Card
from cardprint.core.options import HouseRules
from cardprint.games.peanuts.diagram import seat_picture
from cardprint.games.peanuts.position import Position, View
from cardprint.games.peanuts.rules import PeanutsRules
from cardprint.games.peanuts.techniques import TECHNIQUES, Advice
from cardprint.kinds.sheet import Sheet
from cardprint.kinds.table.pictures import seat_name
from cardprint.kinds.technique import technique_panel
from cardprint.page.document import Columns, FoldLine, Panel, Spring
from cardprint.page.voice import Voice, figure

MOST_TIPS = 3
MOST_PICTURED = 4  # a larger table would need page after page of seats
HINT_CARD = 28  # in points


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
