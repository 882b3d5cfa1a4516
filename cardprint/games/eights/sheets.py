"""The deal and its set-up sheet."""

from collections.abc import Callable, Iterator
from functools import partial

from cardprint.core.cards import Cards
from cardprint.games.eights.diagram import held, piles
from cardprint.games.eights.rules import EightsRules, Position
from cardprint.kinds.hands import ENTRY_EMS, fan, seat_name, spread, stacking_list
from cardprint.kinds.sheet import Sheet
from cardprint.page.diagram import Diagram
from cardprint.page.document import (
    Block,
    Checklist,
    Columns,
    Either,
    Frame,
    Heading,
    Panel,
    Spring,
    Step,
    StepGroup,
    Tiles,
    WriteIn,
)
from cardprint.page.text import plain
from cardprint.page.voice import Voice, figure

# How wide the cards on the deal sheet are, by the number of rows of hands.
CARD_WIDTHS = {1: 80, 2: 66, 3: 56}


def deal_sheet(rules: EightsRules, start: Position, say: Voice) -> Sheet:
    players = len(start.hands)
    width = CARD_WIDTHS[min((players + 1) // 2, 3)]

    def boxes(picture: Callable[[Cards], Diagram]) -> Iterator[tuple[Block, ...]]:
        for seat, hand in enumerate(start.hands):
            partner = seat_name((seat + 2) % players) if rules.partners else None
            title = Heading(say("deal.seat", seat=seat_name(seat), partner=partner), level=3)
            blanks = (WriteIn((say("deal.name"),)), WriteIn((say("deal.result"),)))
            yield (Panel((title, figure(say, picture(held(hand)), width), *blanks), Frame.BOX),)

    seats: Block = Tiles(tuple(boxes(fan)), 1 if players == 2 else 2)
    if players > 4:
        # Fans are too wide to go three abreast.
        seats = Either((Tiles(tuple(boxes(partial(spread, pitch=0.33))), 3),), (seats,))
    lead = say.blocks("deal.lead", first=seat_name(start.turn), starter=start.top, stock=len(start.stock))
    top = Columns((lead, (figure(say, piles(start), 60),)), (2, 1))
    return Sheet("deal.title", (top, seats, Spring(lined=True)))


def setup_sheet(start: Position, say: Voice) -> Sheet:
    hands = [
        (Heading(say(seat_name(seat)), level=3), _tick_list(hand)) for seat, hand in enumerate(start.hands)
    ]
    pile = (start.top, *start.stock)
    finish = say.blocks("setup.finish", first=pile[0], last=pile[-1], leader=seat_name(start.turn))
    blocks = (
        *say.blocks("setup.hands"),
        Tiles(tuple(hands), 4, most_if_narrow=3),
        *say.blocks("setup.pile", first=pile[0], second=pile[1], count=len(pile)),
        stacking_list(pile),
        Columns((finish, (figure(say, piles(start), 50),)), (3, 1)),
    )
    return Sheet("setup.title", blocks)


def _tick_list(hand: Cards) -> Checklist:
    steps = tuple(Step(number, plain(card)) for number, card in enumerate(held(hand), 1))
    return Checklist((StepGroup((), steps),), ENTRY_EMS)
