"""What the games for several players share: example rounds, practice, winners and the checking of scores."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from math import ceil
from typing import Any

from cardprint.core.codes import DealCode
from cardprint.core.errors import CardprintError, FalseClaimError
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.problems import OtherJob, Setting
from cardprint.core.records import Record
from cardprint.core.rules import Move, Position, TableRules
from cardprint.kinds.game import PLAIN_SHUFFLE, Game, Sheet
from cardprint.kinds.table.practice import TableTechnique
from cardprint.kinds.table.scorecard import Scorecard, Tally
from cardprint.kinds.technique import Question, Technique
from cardprint.page.document import Voice


class TableGame(Game[Position, Move]):
    """Seats run clockwise from 0, which is at the dealer's left in the first round."""

    recipes = (PLAIN_SHUFFLE,)
    has_levels = False
    scorecard: Scorecard | None = None  # none where only wins are counted
    watched_players = 4  # in the rounds that practice questions come from
    points_a_hand = 0  # roughly, for whoever reaches the house rule `target`

    @abstractmethod
    def engine(self, rules: HouseRules) -> TableRules[Position, Move]: ...

    @abstractmethod
    def play(self, record: Record, number: int) -> Sequence[str]:
        """A whole round by model players who each see only their own seat. `number` seeds their chance."""

    @abstractmethod
    def watch(self, technique: Any, dealt: Record, number: int) -> Iterable[Any]:
        """The turns of a round, as the technique's forms of question take them. `number` seeds its chance."""

    @abstractmethod
    def deal_sheet(self, record: Record, say: Voice) -> Sheet: ...

    @abstractmethod
    def hint_sheets(self, record: Record, say: Voice) -> Sequence[Sheet]: ...

    @abstractmethod
    def example_sheet(self, record: Record, say: Voice) -> Sheet: ...

    @abstractmethod
    def candidates(self, players: int) -> int:
        """How many rounds there is time to play, to find one that teaches."""

    @abstractmethod
    def teaching_value(self, record: Record) -> float:
        """Higher for a played round that is short and shows the rules that beginners miss."""

    def sheets(self, record: Record, say: Voice) -> Mapping[str, Sequence[Sheet]]:
        return {
            "deals": [self.deal_sheet(record, say)],
            "hints": self.hint_sheets(record, say),
            "solutions": [self.example_sheet(record, say)],
        }

    def winners(self, rules: HouseRules, totals: Sequence[int]) -> tuple[int, ...]:
        """The seats that have won the match with these totals after a round; none while it goes on.

        With no target, one round is the whole match."""
        is_over = max(totals) >= int(rules.get("target", 1))
        return self.card(rules).leaders(totals) if is_over else ()

    def card(self, rules: HouseRules) -> Scorecard:
        """The scorecard, or else a tally of wins."""
        return self.scorecard.under(rules) if self.scorecard else Tally(self.teams)

    def hands_a_game(self, rules: HouseRules) -> int:
        return ceil(int(rules["target"]) / self.points_a_hand) if self.points_a_hand else 1

    def questions(
        self, technique: Technique, rules: HouseRules, numbers: Iterable[int], say: Voice
    ) -> Iterator[Question]:
        def round_of(number: int) -> Iterable[Any]:
            dealt = self.cards(PLAIN_SHUFFLE, number, rules, self.watched_players)
            return self.watch(technique, dealt, number)

        assert isinstance(technique, TableTechnique)
        return technique.questions(round_of, numbers, say)

    def read_level(self, typed: str | None) -> Level | None:
        if typed is not None and super().read_level(typed):
            instead = (", or try: ", OtherJob("puzzle", self.name)) if self.puzzle else ()
            raise CardprintError(
                f"A {self.name} deal has no level, because it depends on the others. Leave out ",
                Setting("level"),
                *instead,
                ".",
            )
        return None

    def select(self, level: Level | None, rules: HouseRules, players: int, numbers: Iterable[int]) -> Record:
        tried = islice(numbers, self.candidates(players))
        rounds = (self.study(self.code(PLAIN_SHUFFLE, number, rules, players)) for number in tried)
        return max(rounds, key=self.teaching_value)

    def study(self, code: DealCode) -> Record:
        dealt = self.dealt(code)
        played = replace(dealt, moves=tuple(self.play(dealt, code.number)))
        return replace(played, scores=self.engine(played.rules).scores(self.line(played).end))

    def check_claims(self, record: Record) -> str:
        self.seats(len(record.hands or ()), record.rules)
        rules, line = self.engine(record.rules), self.line(record)
        if record.verdict or record.level:
            raise FalseClaimError("A round of a table game has no verdict and no level.")
        if record.scores is None:
            return "it claims no scores, and no move is illegal"
        if not rules.is_over(line.end):
            raise FalseClaimError(
                f"It has scores, but the round is not over after its {len(line.moves)} moves."
            )
        if record.scores != (scores := rules.scores(line.end)):
            raise FalseClaimError(f"Its moves score {list(scores)}, not {list(record.scores)}.")
        return f"its {len(line.moves)} moves are legal and give its scores"
