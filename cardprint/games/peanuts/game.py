"""Peanuts as the rest of cardprint sees it, with the sheets that are used before play."""

from collections.abc import Iterator, Sequence

from cardprint.core.cards import PACK
from cardprint.core.chance import Stream
from cardprint.core.options import ANY_NUMBER, YES_NO, HouseRules, Option
from cardprint.core.records import Record
from cardprint.games.peanuts import rule_sheet
from cardprint.games.peanuts.diagram import seat_picture
from cardprint.games.peanuts.example_round import example_sheet, story
from cardprint.games.peanuts.player import play_round, watch, watch_the_call
from cardprint.games.peanuts.rules import Act, Move, PeanutsRules, Position
from cardprint.games.peanuts.scorecard import PEANUTS, PeanutsCard, contenders
from cardprint.games.peanuts.sight import Look, last_cards
from cardprint.games.peanuts.techniques import CALLING, TECHNIQUES, tips
from cardprint.kinds.dealing_slip import DealingSlip, stacking_slip
from cardprint.kinds.game import Sheet
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.pictures import seat_name
from cardprint.kinds.technique import Technique, technique_panel
from cardprint.page.art import emblems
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

# A round costs about the same for each deck in it.
DECKS_TO_TRY = 16
CALL_WORTH = 300  # an example is best when its own seat ends the round
MOST_IN_ONE_COLUMN = 4
MOST_PICTURED = 4  # in hints: a larger table would need page after page of seats
SEAT_CARD, SMALL_CARD, HINT_CARD = 52, 40, 28  # in points


class Peanuts(TableGame[Position, Move]):
    name = "peanuts"
    number = 20
    emblem = emblems.PEANUT
    summary = "Solitaire for everyone at once, each with a deck, racing to build in the middle."
    players = range(2, 25)
    usual_players, watched_players = 4, 3
    deck_each = True
    points_a_hand = 12
    scorecard = PeanutsCard()
    techniques = TECHNIQUES
    engine = staticmethod(PeanutsRules.under)
    rule_sheet = rule_sheet
    options = (
        Option("target", 52, ANY_NUMBER, "the total that ends the game; the hole is its negative"),
        Option("in-the-hole", True, YES_NO, "does a total of exactly minus the target win too?"),
        Option("pile", PEANUTS, range(5, 16), "the peanuts dealt, and counted by a player who forgot"),
        Option("call-bonus", 0, range(26), "points for the player who calls"),
    )

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        stream = Stream("peanuts", number)
        return Record(game=self.name, rules=rules, hands=tuple(stream.shuffled(PACK) for _ in range(players)))

    def play(self, record: Record, number: int) -> Sequence[str]:
        rules = self.engine(record.rules)
        return [str(move) for move in play_round(rules, rules.start(record), number)]

    def candidates(self, players: int) -> int:
        return max(DECKS_TO_TRY // players, 1)

    def teaching_value(self, record: Record) -> float:
        line = self.line(record)
        told, last = story(line, self.engine(record.rules)), line.moves[-1]
        return told.worth + CALL_WORTH * (last.act is Act.CALL and last.seat == told.seat)

    def winners(self, rules: HouseRules, totals: Sequence[int]) -> tuple[int, ...]:
        """A tie at either end means another round."""
        return seats if len(seats := contenders(totals, rules)) == 1 else ()

    def watch(self, technique: Technique, dealt: Record, number: int) -> Iterator[Look]:
        engine = self.engine(dealt.rules)
        start = engine.start(dealt)
        return watch_the_call(engine, start, number) if technique is CALLING else watch(engine, start)

    def slips(self, record: Record) -> Sequence[DealingSlip]:
        slips = []
        for seat, deck in enumerate(record.hands or ()):
            player = self.engine(record.rules).deal(deck)
            check = phrase("setup.in_view", cards=last_cards(player.layout), peanut=player.peanut)
            slips.append(stacking_slip(deck, check, phrase("setup.owner", who=seat_name(seat))))
        return slips

    def deal_sheet(self, record: Record, say: Voice) -> Sheet:
        players = self.start(record).players
        width = SMALL_CARD if len(players) == MOST_IN_ONE_COLUMN else SEAT_CARD
        seats, with_count = [], []
        for seat, player in enumerate(players):
            name, score = say("deal.seat", who=seat_name(seat)), say("deal.score")
            picture = figure(say, seat_picture(player, seat, say), width)
            seats.append((Paragraph(name) if say.on_screen else WriteIn((name, score)), picture))
            with_count.append(Panel((WriteIn((name, say("deal.left"), score)), picture)))
        roomy = (Tiles(tuple(seats), 2),) if len(seats) > MOST_IN_ONE_COLUMN else tuple(with_count)
        blocks = [*say.blocks("deal.reminder"), Either(roomy, tuple(map(Panel, seats)))]
        if len(seats) < MOST_IN_ONE_COLUMN:
            blocks.append(Spring(lined=True))
        return Sheet("deal.title", blocks)

    def hint_sheets(self, record: Record, say: Voice) -> Sequence[Sheet]:
        start, blocks = self.start(record), [*say.blocks("hints.lead")]
        for seat, player in enumerate(start.players):
            advice = tips(self.engine(record.rules).view(start, seat))
            titled = [(each.technique.title, each.words) for each in advice]
            words = say.blocks("hints.tips", who=seat_name(seat), tips=titled, can_move=bool(advice[0].steps))
            if len(start.players) <= MOST_PICTURED:
                marked = tuple(card for each in advice for step in each.steps for card in step.own_cards)
                picture = figure(say, seat_picture(player, seat, say, marked), HINT_CARD)
                words = (Columns((words, (picture,)), (1, 1), stacks=True),)
            blocks += Panel((FoldLine(hides=say(seat_name(seat))), *words)), Spring()
        ideas = [technique_panel(each, record.rules, say, "hints.technique") for each in TECHNIQUES]
        return [Sheet("hints.title", blocks), Sheet("hints.techniques_title", ideas)]

    def example_sheet(self, record: Record, say: Voice) -> Sheet:
        return example_sheet(self.line(record), record.rules, say)
