"""Hearts as the rest of cardprint sees it, with the sheets that are used before a card is played."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from cardprint.core.chance import Stream
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.games.hearts import rule_sheet
from cardprint.games.hearts.example_round import Moment, example_sheet, moments_of, pass_direction, recognised
from cardprint.games.hearts.player import choose, watch
from cardprint.games.hearts.puzzles.game import HeartsPuzzle
from cardprint.games.hearts.rules import (
    LEFT_OUT,
    OPTIONS,
    HeartsRules,
    Move,
    Position,
    opening_card,
    pack_for,
)
from cardprint.games.hearts.scorecard import ALL_POINTS, HeartsCard
from cardprint.games.hearts.sight import Sight
from cardprint.games.hearts.techniques import SUCCESSORS, TECHNIQUES, HeartsTechnique, advice
from cardprint.kinds.dealing_slip import DealingSlip, into_hands, sorting
from cardprint.kinds.game import Sheet
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.pictures import seat_name, seat_strip
from cardprint.page.art import emblems
from cardprint.page.document import Block, Listing, Paragraph, Spring, Voice, WriteIn
from cardprint.page.text import phrase


class Hearts(TableGame[Position, Move]):
    name = "hearts"
    number = 13
    emblem = emblems.MOON_AND_HEART
    summary = "Follow suit, and try not to take any hearts or the Queen of spades."
    options = OPTIONS
    players = range(3, 6)
    usual_players = 4
    points_a_hand = 10
    scorecard = HeartsCard()
    techniques = TECHNIQUES
    successors = SUCCESSORS
    engine = HeartsRules

    rule_sheet = rule_sheet

    def __init__(self) -> None:
        self.puzzle = HeartsPuzzle(self)

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        deck = Stream("hearts deal", number).shuffled(pack_for(players))
        hands = tuple(deck[seat::players] for seat in range(players))
        return Record(game=self.name, rules=rules, hands=hands)

    def play(self, record: Record, number: int) -> Sequence[str]:
        rules = self.engine(record.rules)
        position, moves = rules.start(record), []
        while not rules.is_over(position):
            move = choose(rules.view(position, position.to_play))
            position = rules.apply(position, move)
            moves.append(str(move))
        return moves

    def setup_minutes(self, rules: HouseRules) -> int:
        """Its slip has one pass, where others have two."""
        return 8

    def candidates(self, players: int) -> int:
        return 2

    def teaching_value(self, record: Record) -> float:
        """Many techniques, with the points shared round. A moon would hide the everyday scoring."""
        line = self.line(record)
        shown = {moment.proposal.technique for moment in recognised(self.engine(record.rules), line)}
        taken = line.end.taken
        return len(shown) + sum(map(bool, taken)) / len(taken) - len(TECHNIQUES) * (ALL_POINTS in taken)

    def winners(self, rules: HouseRules, totals: Sequence[int]) -> tuple[int, ...]:
        """A tie for the lowest total means another hand."""
        return seats if len(seats := super().winners(rules, totals)) == 1 else ()

    def check_claims(self, record: Record) -> str:
        return super().check_claims(replace(record, rules=self._as_chosen(record)))

    def _as_chosen(self, record: Record) -> HouseRules:
        """Only the scores show a shooter's choice: they add up to less than 0 if 26 was taken off."""
        takes_off = record.rules["moon"] == "choose" and sum(record.scores or ()) < 0
        return {**record.rules, "moon": "subtract"} if takes_off else record.rules

    def watch(self, technique: HeartsTechnique, dealt: Record, number: int) -> Iterator[Sight]:
        engine = self.engine(dealt.rules)
        return watch(engine, engine.start(dealt), technique)

    def slips(self, record: Record) -> Sequence[DealingSlip]:
        start = self.start(record)
        sort = phrase("setup.one_pass", sort=sorting(LEFT_OUT[start.players]))
        leader = None if start.pass_by else seat_name(start.to_play)
        lead = phrase("setup.first_lead", opening=opening_card(start.players), leader=leader)
        return [DealingSlip(into_hands(start.hands), sort, lead)]

    def deal_sheet(self, record: Record, say: Voice) -> Sheet:
        start = self.start(record)
        lead = say("deal.lead", opening=opening_card(start.players), direction=pass_direction(start))
        blocks: list[Block] = [Paragraph(lead)]
        for seat in range(start.players):
            blocks.append(WriteIn((say("deal.seat", who=seat_name(seat)), say("deal.score"))))
        return Sheet("deal.title", (*blocks, *say.blocks("setup.how_to_keep_hands"), Spring(lined=True)))

    def hint_sheets(self, record: Record, say: Voice) -> Sequence[Sheet]:
        rules, start = self.engine(record.rules), self.start(record)
        blocks: list[Block] = [Paragraph(say("hints.lead"))]
        for seat in range(start.players):
            tips = Listing(tuple(map(say, advice(rules.view(start, seat), passing=bool(start.pass_by)))))
            blocks += seat_strip(seat, (Paragraph(say("hints.seat", who=seat_name(seat))), tips), say)
        return [Sheet("hints.title", blocks)]

    def example_sheet(self, record: Record, say: Voice) -> Sheet:
        rules = self.engine(self._as_chosen(record))
        return example_sheet(rules, self.line(record), _moments(self, record), say)


@lru_cache(maxsize=128)
def _moments(game: Hearts, record: Record) -> Sequence[Moment]:
    """They cost a search, and a deal is printed in several sizes and files."""
    return moments_of(game.engine(record.rules), game.line(record))
