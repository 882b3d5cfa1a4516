"""Peanuts as the rest of cardprint sees it."""

from collections.abc import Iterator, Mapping, Sequence

from cardprint.core.cards import PACK
from cardprint.core.chance import Stream
from cardprint.core.options import ANY_NUMBER, YES_NO, HouseRules, Option
from cardprint.core.records import Record
from cardprint.games.peanuts import rule_sheet
from cardprint.games.peanuts.example_round import example_sheet, story
from cardprint.games.peanuts.player import play_round, watch, watch_the_call
from cardprint.games.peanuts.practice import Look
from cardprint.games.peanuts.rules import Act, Move, PeanutsRules, Position
from cardprint.games.peanuts.scorecard import PEANUTS, PeanutsCard, contenders
from cardprint.games.peanuts.sheets import deal_sheet, hint_sheets, slip
from cardprint.games.peanuts.techniques import CALLING, TECHNIQUES
from cardprint.kinds.dealing_slip import DealingSlip
from cardprint.kinds.game import Sheet
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.technique import Technique
from cardprint.page.art import emblems
from cardprint.page.document import Voice

# A round costs about the same for each deck in it.
DECKS_TO_TRY = 16
CALL_WORTH = 300  # an example is best when its own seat ends the round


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
        return [slip(self.engine(record.rules), deck, seat) for seat, deck in enumerate(record.hands or ())]

    def deal_sheet(self, record: Record, say: Voice) -> Sheet:
        return deal_sheet(self.start(record), say)

    def sheets(self, record: Record, say: Voice) -> Mapping[str, Sequence[Sheet]]:
        line = self.line(record)
        start = line.positions[0]
        return {
            "deals": [self.deal_sheet(record, say)],
            "hints": hint_sheets(start, record.rules, say),
            "solutions": [example_sheet(line, record.rules, say)],
        }
