"""The two versions of Crazy Eights, as games that can be dealt, checked and printed."""

from collections.abc import Mapping, Sequence

from cardprint.core.cards import PACK
from cardprint.core.chance import Stream
from cardprint.core.options import ANY_NUMBER, YES_NO, HouseRules, Option
from cardprint.core.records import Record
from cardprint.games.eights.example import example_round
from cardprint.games.eights.pages import deal_sheet, hint_sheet, setup_sheet
from cardprint.games.eights.player import play_round
from cardprint.games.eights.rules import EightsRules, Move, Round, with_eights_buried
from cardprint.games.eights.scorecard import EightsCard
from cardprint.games.eights.scoring import match_winners
from cardprint.games.eights.turns import turns_of
from cardprint.games.lesson import Lesson
from cardprint.games.sheet import Sheet
from cardprint.games.table import TableGame
from cardprint.page.voice import Voice

CANDIDATES = 30
# A round may run this many moves longer for each further rule that it shows.
MOVES_A_LESSON = 8


class CrazyEights(TableGame[Round, Move]):
    name = "crazy-eights"
    number = 9
    summary = "Match the suit or the rank, and be first to run out of cards. Eights are wild."
    options: Sequence[Option] = (
        Option("partners", False, YES_NO, "do four play as two teams, which win when both partners are out?"),
    )
    players = EightsRules(scored=False).players
    usual_players = 4

    def engine(self, rules: HouseRules) -> EightsRules:
        return EightsRules(scored=False, partners=bool(rules["partners"]))

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        engine = self.engine(rules)
        engine.require_seats(players)
        deck, dealt = Stream(self.name, number).shuffled(PACK), players * engine.hand_size
        hands = tuple(deck[seat:dealt:players] for seat in range(players))
        return Record(game=self.name, rules=rules, hands=hands, stock=with_eights_buried(deck[dealt:]))

    def play(self, record: Record, number: int) -> Sequence[str]:
        engine = self.engine(record.rules)
        return [str(choice.move) for choice in play_round(engine, engine.start(record))]

    def candidates(self, players: int) -> int:
        return CANDIDATES

    def teaching_value(self, record: Record) -> float:
        line = self.line(record)
        lessons = {lesson for turn in turns_of(self.engine(record.rules), line) for lesson in turn.lessons}
        return MOVES_A_LESSON * len(lessons) - len(line.moves)

    def winners(self, rules: HouseRules, totals: Sequence[int]) -> tuple[int, ...]:
        """With no scoring, one round is the whole match."""
        return match_winners(totals, 1)

    def lesson(self, rules: HouseRules, say: Voice) -> Lesson:
        from cardprint.games.eights.lesson import lesson

        return lesson(self.engine(rules), say)

    def sheets(self, record: Record, say: Voice, *, large_print: bool) -> Mapping[str, Sequence[Sheet]]:
        engine, line = self.engine(record.rules), self.line(record)
        start = line.states[0]
        return {
            "deals": [deal_sheet(engine, start, say, large_print=large_print)],
            "hints": [hint_sheet(engine, start, say)],
            "solutions": [example_round(engine, line, say, large_print=large_print)],
            "setup": [setup_sheet(start, say, large_print=large_print)],
        }


class ScoredCrazyEights(CrazyEights):
    name = "crazy-eights-scored"
    number = 10
    summary = "Crazy Eights with five cards each. The winner scores the cards left in the other hands."
    options = (Option("target", 100, ANY_NUMBER, "the score that wins the match"),)
    players = EightsRules(scored=True).players
    scorecard = EightsCard()
    shares_words_with = (CrazyEights.name,)

    def engine(self, rules: HouseRules) -> EightsRules:
        return EightsRules(scored=True)

    def winners(self, rules: HouseRules, totals: Sequence[int]) -> tuple[int, ...]:
        return match_winners(totals, int(rules["target"]))
