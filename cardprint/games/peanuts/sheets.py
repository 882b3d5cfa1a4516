"""The sheets that come before play: the deal, the set-up and the hints."""

from collections.abc import Iterator, Sequence

from cardprint.core.cards import ACE, KING, PACK, Cards
from cardprint.games.peanuts.diagram import seat_picture
from cardprint.games.peanuts.player import choose
from cardprint.games.peanuts.position import Player, Position, deal_player
from cardprint.games.peanuts.rules import PeanutsRules
from cardprint.kinds.hands import seat_name, stacking_list
from cardprint.kinds.sheet import Sheet
from cardprint.kinds.tableau import fits_on
from cardprint.page.document import Either, FoldLine, Panel, Spring, Tiles, WriteIn
from cardprint.page.text import Phrase, phrase
from cardprint.page.voice import Voice, figure

MOST_IN_ONE_COLUMN = 4
SEAT_CARD, SMALL_CARD, HINT_CARD = 52, 40, 28  # in points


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


def hint_sheet(position: Position, say: Voice) -> Sheet:
    blocks = [*say.blocks("hints.lead")]
    width = SEAT_CARD if len(position.players) == 2 else HINT_CARD
    for seat, player in enumerate(position.players):
        advice = say.blocks(
            "hints.seat",
            who=seat_name(seat),
            opening=_opening(position, seat),
            outlook=list(_outlook(player)),
        )
        if len(position.players) <= MOST_IN_ONE_COLUMN:
            advice += (figure(say, seat_picture(player, seat, say), width),)
        blocks += (Panel((FoldLine(), *advice)), Spring())
    return Sheet("hints.title", blocks)


def _opening(position: Position, seat: int) -> Phrase:
    """What the model player in this seat reaches for first."""
    player, plan = position.players[seat], choose(PeanutsRules().view(position, seat))
    if plan is None or plan.card is None:
        return phrase("hints.turn")
    if plan.place is None:
        return phrase("hints.ace", card=plan.card)
    onto = player.columns[plan.place].shown[-1]
    if plan.card == player.peanut:
        return phrase("hints.peanut", card=plan.card, onto=onto)
    return phrase("hints.shift", card=plan.card, onto=onto, empties=plan.card in player.columns[0].shown)


def _outlook(player: Player) -> Iterator[Phrase]:
    peanut = player.peanuts[-1]
    fits_now = any(fits_on(peanut, column.shown[-1]) for column in player.columns)
    if peanut.rank != ACE and not fits_now:
        homes = [card for card in PACK if fits_on(peanut, card)]
        yield phrase("hints.homes", card=peanut, homes=homes, below=PACK[peanut.number - 1])
    kings = sum(card.rank == KING for card in player.peanuts)
    yield phrase("hints.pile", kings=kings, aces=sum(card.rank == ACE for card in player.peanuts))
