"""What the one-player games share: choosing a deal for a level, solving it and checking what is claimed."""

import math
from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from cardprint.core.cards import Cards
from cardprint.core.codes import DealCode, read_code
from cardprint.core.errors import CardprintError, FalseClaimError, OutOfReachError
from cardprint.core.levels import Level, level_of
from cardprint.core.options import HouseRules, RuleValue, departures
from cardprint.core.problems import Setting
from cardprint.core.records import Record, Verdict
from cardprint.core.rules import Move, PatienceRules, Position, replay_win
from cardprint.core.seeds import window_of
from cardprint.kinds.dealing_slip import DealingSlip, stacking_slip
from cardprint.kinds.game import PLAIN_SHUFFLE, Game
from cardprint.kinds.patience.coach import Coach
from cardprint.kinds.patience.commentary import Commentary, PatienceTechnique, known_by
from cardprint.kinds.patience.grading import Grader, shortlist
from cardprint.kinds.patience.typed.arrangements import Arrangements
from cardprint.page.diagram import Diagram, FaceUp
from cardprint.page.document import Block, Voice
from cardprint.page.text import phrase
from cardprint.search.budget import Budget, Finding

# Shortlisted deals rarely fail. When this many do, the level is out of reach.
MOST_ATTEMPTS = 60
# When this many deals of the level teach too little, the house rules allow no better.
MOST_PASSED_OVER = 25
# The first few of the coach's `shortcomings`, for which a deal is always passed over. House rules may leave
# no deal whose hints help enough, which is the last of them.
GRAVE_FAULTS, GRAVE_UNDER_HOUSE_RULES = 4, 3
# Whether a standard can be met is tried on these numbers, and a strict one with this share of the effort.
PROBE_NUMBERS, PROBE_SHARE, PROBED_DEALS = range(10**6), 0.25, 3


class Patience(Game[Position, Move]):
    model: str  # names the model player, and changes whenever its play does
    search_nodes: int  # about a second's search
    hidden_cards: bool = False  # the deck is stacked by a dealing slip
    landscape: bool = False
    beside: bool = False  # a picture stands beside its steps, not above them
    card_width: float = 34  # in a walkthrough's pictures, in points
    step_ems: float = 11  # the width that a step needs
    stage_steps: int = 20  # the most that fit on a page with their picture
    fussy_tries: int = 2  # how many deals there is time to coach, to find one with no shortcoming
    techniques: Sequence[PatienceTechnique[Any, Move]] = ()

    @abstractmethod
    def engine(self, rules: HouseRules) -> PatienceRules[Position, Move]: ...

    @abstractmethod
    def grader(self, rules: HouseRules) -> Grader[Any]: ...

    @abstractmethod
    def search(self, record: Record, budget: Budget) -> Finding: ...

    @abstractmethod
    def shorten(self, record: Record, moves: Sequence[str]) -> Sequence[str]: ...

    @abstractmethod
    def commentary(self, record: Record) -> Commentary[Position, Move]: ...

    @abstractmethod
    def picture(self, position: Position, marked: Cards = ()) -> Diagram:
        """The table, small enough to go with a walkthrough."""

    @abstractmethod
    def layout(self, position: Position, say: Voice) -> Diagram:
        """The table as the deal sheet shows it."""

    def close_layout(self, position: Position, say: Voice) -> Diagram:
        """The `layout` in less height, if its cards can lie closer, for a page with more words."""
        return self.layout(position, say)

    @abstractmethod
    def arrangements(self, rules: HouseRules) -> Arrangements:
        """The ways in which its table can be typed."""

    def foreign_deal(self, fields: dict[str, Any]) -> str | None:
        """Another program's JSON object as typed lines, if it is one."""
        return None

    def sheet_facts(self, record: Record) -> dict[str, object]:
        """What this game's templates are told about a deal, beyond what all are."""
        return {}

    def slips(self, record: Record) -> Sequence[DealingSlip]:
        if not self.hidden_cards:
            return ()
        table = self.picture(self.start(record))
        face_up = [mark.card for mark in table.marks if isinstance(mark, FaceUp)]
        return [stacking_slip(record.deck or (), phrase("setup.face_up", cards=face_up))]

    def index(self, record: Record, say: Voice) -> tuple[Block, ...]:
        """Where each card lies, if all are face up."""
        return ()

    def back_of_sheet(self, record: Record, say: Voice) -> tuple[Block, ...]:
        return ()

    def position_in(self, printed: Record, deck: Cards, reshuffles_used: int) -> Record:
        """A position part-way through a printed deal, as a deal of its own."""
        raise CardprintError(
            f"A {self.name} deal is solved from its start. Give its cards or its ",
            Setting("code"),
            ", not both.",
        )

    def caveat(self, record: Record) -> str | None:
        """What someone who asked for a verdict on this deal should know about it."""
        return "The search looks at the hidden cards." if self.hidden_cards else None

    def coach(self, record: Record) -> Coach[Position, Move]:
        """The coach of a record whose moves win."""
        return _coach(self, replace(record, date=None, seed=None))

    def known_at(self, level: Level | None) -> int:
        """How many techniques the pupil of this level has learnt. With no level, all."""
        return known_by(self.techniques, (level or Level.EXPERT).step)

    def rota(self, level: Level, rules: HouseRules) -> Sequence[str]:
        """The techniques that deals of this level take in turn, day by day."""
        return [each.name for each in self.techniques if each.level is level and each.applies(rules)]

    def idea_in_turn(self, level: Level, rules: HouseRules, number: int) -> str | None:
        """The number decides it, so a deal has the same idea whenever its code is reprinted."""
        rota = self.rota(level, rules)
        return rota[window_of(number) % len(rota)] if rota else None

    def idea(self, record: Record) -> str | None:
        """The technique for which the deal was chosen. With none, any of its level will do."""
        if record.code and record.level:
            return self.idea_in_turn(record.level, record.rules, read_code(record.code).number)
        return None

    def reaches(self, level: Level, rules: HouseRules) -> bool:
        places = (place for place, each in enumerate(self.grader(rules).standards(level)) if not each.idea)
        return any(_can_meet(self, level, place, tuple(rules.items())) for place in places)

    def shortlist(
        self, level: Level, rules: HouseRules, numbers: Iterable[int], lessons: Collection[str] = ()
    ) -> Iterator[tuple[int, int]]:
        """Recipes and numbers that are very likely of this level. It ends soon if there are none.
        A meeting's lesson goes before the idea whose turn it is."""
        grader, remaining = self.grader(rules), iter(numbers)
        in_turn = self.idea_in_turn(level, rules, first := next(remaining))
        idea = next((name for name in self.rota(level, rules) if name in lessons), in_turn)
        remaining = chain([first], remaining)
        for place, standard in enumerate(standards := grader.standards(level)):
            if standard.idea not in (None, idea):
                continue
            if standard is standards[-1] or _can_meet(self, level, place, tuple(rules.items())):
                yield from islice(shortlist(standard, grader.candidates, remaining), MOST_ATTEMPTS)

    def select(
        self,
        level: Level | None,
        rules: HouseRules,
        players: int,
        numbers: Iterable[int],
        lessons: Collection[str] = (),
    ) -> Record:
        if level is None:
            return self.study(self.code(PLAIN_SHUFFLE, next(iter(numbers)), rules))
        found = self.shortlist(level, rules, numbers, lessons)
        codes = (self.code(recipe, number, rules) for recipe, number in found)
        # How many of the coach's tests each deal passes before it fails one. The rest are never made.
        tried: dict[Record, float] = {}
        grave = GRAVE_UNDER_HOUSE_RULES if departures(self.options, rules) else GRAVE_FAULTS
        for record in islice(filter(None, (self.graded(code, level) for code in codes)), MOST_PASSED_OVER):
            faults = enumerate(self.coach(record).shortcomings())
            tried[record] = next((place for place, fails in faults if fails), math.inf)
            if max(tried.values()) >= (math.inf if len(tried) < self.fussy_tries else grave):
                break
        if not tried:
            raise OutOfReachError(
                f"No {level} {self.name} deal turned up under these house rules. Try another ",
                Setting("level"),
                ".",
                parameter="level",
            )
        return max(tried, key=tried.__getitem__)

    def study(self, code: DealCode) -> Record:
        if code.recipe != PLAIN_SHUFFLE and (graded := self.graded(code)):
            return graded
        record = self.dealt(code)
        return self.answered(record, self.search(record, Budget(nodes=self.search_nodes)))

    def answered(self, record: Record, finding: Finding) -> Record:
        """The record with the search's verdict and, for a win, a short line."""
        if finding.verdict is Verdict.WINNABLE:
            return self._won(record, self.shorten(record, finding.moves))
        return replace(record, verdict=finding.verdict, moves=())

    def check_claims(self, record: Record) -> str:
        rules, line = self.engine(record.rules), self.line(record)
        self._check_level(record)
        if record.verdict is Verdict.WINNABLE:
            replay_win(rules, line.positions[0], record.moves or ())
            return f"its {len(line.moves)} moves are legal and win"
        if record.verdict is not Verdict.UNWINNABLE:
            return "it claims no verdict, and no move is illegal"
        if rules.is_won(line.end):
            raise FalseClaimError("It is called unwinnable, but its own moves win.")
        finding = self.search(record, Budget(nodes=self.search_nodes * 20))
        if finding.verdict is Verdict.WINNABLE:
            replay_win(rules, line.positions[0], finding.moves)
            raise FalseClaimError(
                f"It is called unwinnable, but it can be won in {len(finding.moves)} moves."
            )
        if finding.verdict is Verdict.UNKNOWN:
            return (
                "no move is illegal, but a new search could neither confirm nor refute that it is unwinnable"
            )
        return "a new search confirms that it is unwinnable"

    def graded(self, code: DealCode, wanted: Level | None = None) -> Record | None:
        """The deal with its level and its printed win, if it has one and is of any `wanted` level."""
        record = self.dealt(code)
        grader = self.grader(record.rules)
        level = level_of(rate := grader.win_rate(record, code.number))
        if wanted not in (None, level) or not (moves := grader.promised_line(record, code, level)):
            return None
        return self._won(replace(record, level=level, win_rate=rate, model=self.model), moves)

    def _won(self, record: Record, moves: Sequence[str]) -> Record:
        rules = self.engine(record.rules)
        line = replay_win(rules, rules.start(record), moves)
        return replace(record, verdict=Verdict.WINNABLE, moves=tuple(map(str, line.moves)))

    def _check_level(self, record: Record) -> None:
        rate = record.win_rate
        # Another release's model player can't be run again, so its figure has to stand.
        if record.code and (record.model == self.model or (record.level and rate is None)):
            rate = self.grader(record.rules).win_rate(record, read_code(record.code).number)
            if record.win_rate not in (None, rate):
                raise FalseClaimError(f"The model player's win rate is {rate}, not {record.win_rate}.")
        if rate is not None and record.level not in (None, level := level_of(rate)):
            raise FalseClaimError(f"It is called {record.level}, but a win rate of {rate} is {level}.")


AnyPatience = Patience[Any, Any]
RuleItems = tuple[tuple[str, RuleValue], ...]


@lru_cache(maxsize=128)
def _coach(game: AnyPatience, record: Record) -> Coach[Any, Any]:
    """A deal is coached when it is chosen and each time that it is printed, and its notes cost a search."""
    techniques = [technique for technique in game.techniques if technique.applies(record.rules)]
    return Coach(game.commentary(record), techniques, record.level, game.idea(record))


@lru_cache(maxsize=256)
def _can_meet(game: AnyPatience, level: Level, place: int, items: RuleItems) -> bool:
    """Whether a level's standard is in reach. The same numbers are always tried, so no seed has a say."""
    grader = game.grader(rules := dict(items))
    full, *looser = grader.standards(level)[place:]
    share = PROBE_SHARE if looser else 1
    if not departures(game.options, rules):
        return True
    brief = full._replace(most_deals=int(full.most_deals * share), most_games=full.most_games * share)
    found = islice(shortlist(brief, grader.candidates, PROBE_NUMBERS), PROBED_DEALS)
    return any(game.graded(game.code(recipe, number, rules), level) for recipe, number in found)
