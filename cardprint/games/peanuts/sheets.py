"""What comes before play: the face-up cards of every seat, and a dealing slip for each deck."""

from cardprint.core.cards import Cards
from cardprint.games.peanuts.diagram import seat_picture
from cardprint.games.peanuts.position import Position, deal_player
from cardprint.kinds.dealing_slip import Slip, stacking_slip
from cardprint.kinds.sheet import Sheet
from cardprint.kinds.table.pictures import seat_name
from cardprint.page.document import Either, Panel, Paragraph, Spring, Tiles, WriteIn
from cardprint.page.text import phrase
from cardprint.page.voice import Voice, figure

MOST_IN_ONE_COLUMN = 4
SEAT_CARD, SMALL_CARD = 52, 40  # in points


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


def slip(deck: Cards, seat: int) -> Slip:
    player = deal_player(deck)
    check = phrase(
        "setup.in_view", cards=[column.shown[-1] for column in player.columns], peanut=player.peanut
    )
    return stacking_slip(deck, check, phrase("setup.owner", who=seat_name(seat)))
