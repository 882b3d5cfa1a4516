"""The sheets that come before play: the deal and the set-up."""

from collections.abc import Sequence

from cardprint.core.cards import Cards
from cardprint.games.peanuts.diagram import seat_picture
from cardprint.games.peanuts.position import Position, deal_player
from cardprint.kinds.hands import seat_name, stacking_list
from cardprint.kinds.sheet import Sheet
from cardprint.page.document import Either, Panel, Spring, Tiles, WriteIn
from cardprint.page.voice import Voice, figure

MOST_IN_ONE_COLUMN = 4
SEAT_CARD, SMALL_CARD = 52, 40  # in points


def deal_sheet(position: Position, say: Voice) -> Sheet:
    width = SMALL_CARD if len(position.players) == MOST_IN_ONE_COLUMN else SEAT_CARD
    seats, with_count = [], []
    for seat, player in enumerate(position.players):
        name, score = say("deal.seat", who=seat_name(seat)), say("deal.score")
        picture = figure(say, seat_picture(player, seat, say), width)
        seats.append((WriteIn((name, score)), picture))
        with_count.append(Panel((WriteIn((name, say("deal.left"), score)), picture)))
    roomy = (Tiles(tuple(seats), 2),) if len(seats) > MOST_IN_ONE_COLUMN else tuple(with_count)
    blocks = [*say.blocks("deal.reminder"), Either(roomy, tuple(map(Panel, seats)))]
    if len(seats) < MOST_IN_ONE_COLUMN:
        blocks.append(Spring(lined=True))
    return Sheet("deal.title", blocks)


def setup_sheets(decks: Sequence[Cards], say: Voice) -> list[Sheet]:
    """A sheet a deck, so that all of them can be stacked at once."""
    sheets = []
    for seat, deck in enumerate(decks):
        check = figure(say, seat_picture(deal_player(deck), seat, say), SMALL_CARD)
        blocks = (
            *say.blocks("setup.whose", who=seat_name(seat)),
            *say.blocks("setup.how_to_stack", first=deck[0], second=deck[1]),
            stacking_list(deck),
            *say.blocks("setup.how_to_finish", first=deck[0], last=deck[-1]),
            Panel((*say.blocks("setup.check", who=seat_name(seat)), check)),
        )
        sheets.append(Sheet("setup.title", blocks))
    return sheets
