"""Hearts as one of the games."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil

from cardprint.core.chance import Stream
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.games.hearts import example, scoring, sheets
from cardprint.games.hearts.player import choose
from cardprint.games.hearts.practice.rounds import FORMS, watch
from cardprint.games.hearts.puzzles.game import HeartsPuzzle
from cardprint.games.hearts.remarks import recognised
from cardprint.games.hearts.rules import OPTIONS, HeartsRules, Move, Position, pack_for
from cardprint.games.hearts.scorecard import HeartsCard
from cardprint.games.hearts.sight import Sight
from cardprint.games.hearts.techniques import TECHNIQUES
from cardprint.kinds.dealing_slip import Slip
from cardprint.kinds.game import PLAIN_SHUFFLE
from cardprint.kinds.question import Question
from cardprint.kinds.rule_sheet import Illustrations
from cardprint.kinds.sheet import Sheet
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.practice import practice
from cardprint.kinds.technique import Technique
from cardprint.page.voice import Voice

CANDIDATES = 2
POINTS_A_HAND = 10  # roughly, for whoever ends the game


class Hearts(TableGame[Position, Move]):
    name = "hearts"
    number = 13
    summary = "Follow suit, and try not to take any hearts or the Queen of spades."
    options = OPTIONS
    players = range(3, 6)
    usual_players = 4
    scorecard = HeartsCard()
    puzzle = HeartsPuzzle()
    techniques = TECHNIQUES

    def engine(self, rules: HouseRules) -> HeartsRules:
        return HeartsRules(rules)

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

    def candidates(self, players: int) -> int:
        return CANDIDATES

    def teaching_value(self, record: Record) -> float:
        """Many techniques, with the points shared round. A moon would hide the everyday scoring."""
        line = self.line(record)
        shown = {remark.proposal.technique for remark in recognised(self.engine(record.rules), line)}
        taken = line.end.taken
        return (
            len(shown) + sum(map(bool, taken)) / len(taken) - len(TECHNIQUES) * (scoring.ALL_POINTS in taken)
        )

    def hands_a_game(self, rules: HouseRules) -> int:
        return ceil(int(rules["target"]) / POINTS_A_HAND)

    def winners(self, rules: HouseRules, totals: Sequence[int]) -> tuple[int, ...]:
        return scoring.winners(totals, int(rules["target"]))

    def illustrations(self, rules: HouseRules, say: Voice) -> Illustrations:
        from cardprint.games.hearts.rule_sheet import illustrations

        return illustrations(self.engine(rules), say)

    def questions(
        self, technique: Technique, rules: HouseRules, numbers: Iterable[int], say: Voice
    ) -> Iterator[Question]:
        engine = self.engine(rules)

        def round_of(number: int) -> Iterator[Sight]:
            dealt = self.cards(PLAIN_SHUFFLE, number, rules, self.usual_players)
            return watch(engine, engine.start(dealt), technique)

        return practice(technique, FORMS[technique], round_of, numbers, say)

    def slips(self, record: Record) -> Sequence[Slip]:
        return [sheets.slip(self.engine(record.rules).start(record))]

    def sheets(self, record: Record, say: Voice) -> Mapping[str, Sequence[Sheet]]:
        line = self.line(record)
        rules, dealt = self.engine(record.rules), line.positions[0]
        return {
            "deals": [sheets.deal_sheet(dealt, say)],
            "hints": [sheets.hint_sheet(rules, dealt, say)],
            "solutions": [example.example_sheet(rules, line, say)],
        }
