"""Hearts as one of the games."""

from collections.abc import Mapping, Sequence

from cardprint.core.chance import Stream
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.games.hearts import example, moments, scoring, sheets
from cardprint.games.hearts.player import choose
from cardprint.games.hearts.puzzles.game import HeartsPuzzle
from cardprint.games.hearts.rules import OPTIONS, HeartsRules, Move, Position, pack_for
from cardprint.games.hearts.scorecard import HeartsCard
from cardprint.kinds.rule_sheet import Illustrations
from cardprint.kinds.sheet import Sheet
from cardprint.kinds.table.game import TableGame
from cardprint.page.voice import Voice

CANDIDATES = 24


class Hearts(TableGame[Position, Move]):
    name = "hearts"
    number = 13
    summary = "Follow suit, and try not to take any hearts or the Queen of spades."
    options = OPTIONS
    players = range(3, 6)
    usual_players = 4
    scorecard = HeartsCard()
    puzzle = HeartsPuzzle()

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
            move = choose(rules.view(position, position.to_play)).move
            position = rules.apply(position, move)
            moves.append(str(move))
        return moves

    def candidates(self, players: int) -> int:
        return CANDIDATES

    def teaching_value(self, record: Record) -> float:
        return moments.teaching_value(self.line(record))

    def winners(self, rules: HouseRules, totals: Sequence[int]) -> tuple[int, ...]:
        return scoring.winners(totals, int(rules["target"]))

    def illustrations(self, rules: HouseRules, say: Voice) -> Illustrations:
        from cardprint.games.hearts.rule_sheet import illustrations

        return illustrations(self.engine(rules), say)

    def sheets(self, record: Record, say: Voice) -> Mapping[str, Sequence[Sheet]]:
        line = self.line(record)
        dealt = line.positions[0]
        return {
            "deals": [sheets.deal_sheet(dealt, say)],
            "hints": [sheets.hint_sheet(dealt, say)],
            "solutions": [example.example_sheet(self.engine(record.rules), line, say)],
            "setup": [sheets.setup_sheet(dealt, say)],
        }
