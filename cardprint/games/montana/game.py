"""Montana as the rest of cardprint sees it. Modules with kernels are imported only once they are needed."""

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from cardprint.core.cards import Cards
from cardprint.core.codes import read_code
from cardprint.core.errors import CardprintError
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.problems import Setting
from cardprint.core.records import Record
from cardprint.games.montana import deals, diagram, rule_sheet, techniques
from cardprint.games.montana.commentary import MontanaCommentary
from cardprint.games.montana.puzzles.game import MontanaPuzzle
from cardprint.games.montana.rules import OPTIONS, ROWS, MontanaRules, Move, Position
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.grading import Grader
from cardprint.kinds.patience.typed.arrangements import Arrangement, Arrangements, Part, rows_of
from cardprint.page.art import emblems
from cardprint.page.document import Block, Voice
from cardprint.search.budget import Budget, Finding

# Shorter rows have deals that beginners lose, but hardly any that call for following a space.
LEAST_EXPERT_TOP = 5
# So that a week has all seven techniques, its two easy days share one with gentle, and a Monday, when a
# gentle deal is usual, always has the other.
RUNS, ALIVE = techniques.BuildTheRuns.name, techniques.KeepASpaceAlive.name
ROTAS = {Level.GENTLE: (*[RUNS, ALIVE] * 3, RUNS), Level.EASY: (techniques.EveryCardHasAHome.name, ALIVE)}


class Montana(Patience[Position, Move]):
    name = "montana"
    number = 8
    emblem = emblems.MOUNTAINS
    summary = "Slide cards into spaces until each row runs from 2 to King in one suit."
    options = OPTIONS
    recipes = deals.RECIPES
    successors = MappingProxyType({"work-backwards": techniques.FollowASpace.name})
    techniques = techniques.TECHNIQUES
    rule_sheet = rule_sheet
    model = "montana-1"
    search_nodes = 2_000_000
    fussy_tries = 6
    landscape = True
    card_width = 33
    engine = MontanaRules
    picture = staticmethod(diagram.small_board)
    layout = staticmethod(diagram.large_board)

    def __init__(self) -> None:
        self.puzzle = MontanaPuzzle(self)

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        top = int(rules["top"])
        orders = deals.reshuffle_orders(number, int(rules["reshuffles"]), top)
        return Record(game=self.name, rules=rules, deck=deals.deal(recipe, number, top), reshuffles=orders)

    def minutes(self, rules: HouseRules) -> int:
        return int(rules["top"]) + 2

    def setup_minutes(self, rules: HouseRules) -> int:
        return max(int(rules["top"]) - 3, 7)

    def rota(self, level: Level, rules: HouseRules) -> Sequence[str]:
        return ROTAS.get(level) or super().rota(level, rules)

    def idea(self, record: Record) -> str | None:
        is_plain = record.code and read_code(record.code).recipe in deals.PLAIN_ROWS
        # Where rows are left to choose, that outweighs the level's other idea.
        if record.level is Level.MEDIUM:
            return techniques.MakeRoom.name if is_plain else techniques.ChooseTheRow.name
        return super().idea(record) if is_plain else None

    def reaches(self, level: Level, rules: HouseRules) -> bool:
        if level is Level.EXPERT and int(rules["top"]) < LEAST_EXPERT_TOP:
            return False
        return super().reaches(level, rules)

    def grader(self, rules: HouseRules) -> Grader[Any]:
        from cardprint.games.montana.levels import MontanaGrader

        return MontanaGrader(self.engine(rules))

    def search(self, record: Record, budget: Budget) -> Finding:
        from cardprint.games.montana.search import solve

        return solve(self.engine(record.rules), self.start(record), budget)

    def shorten(self, record: Record, moves: Sequence[str]) -> Sequence[str]:
        from cardprint.games.montana.kernels.shorten import search_again, shorten

        table = self.engine(record.rules), self.start(record)
        return shorten(*table, search_again(*table, moves))

    def commentary(self, record: Record) -> MontanaCommentary:
        known = self.known_at(record.level)
        return MontanaCommentary(self.engine(record.rules), self.line(record), techniques.pupil(known))

    def arrangements(self, rules: HouseRules) -> Arrangements:
        top = int(rules["top"])
        rows = rows_of([top] * ROWS)
        ways = (
            Arrangement("rows", Part.ROW, rows),
            Arrangement("columns", Part.COLUMN, tuple(zip(*rows, strict=True)), needs_label=True),
        )
        return Arrangements(ways, top=top, has_gaps=True)

    def sheet_facts(self, record: Record) -> dict[str, object]:
        return {
            "composed": bool(record.code) and deals.is_composed(read_code(record.code or "").recipe),
            "shuffled": bool(record.code) and not deals.is_composed(read_code(record.code or "").recipe),
            "orders": len(self.start(record).orders),
            "reshuffles_used": record.reshuffles_used or 0,
            "first_deal_only": self.caveat(record) is not None,
            "reshuffles_needed": (record.moves or ()).count("reshuffle"),
        }

    def index(self, record: Record, say: Voice) -> tuple[Block, ...]:
        return diagram.index_by_suit(self.start(record), say)

    def back_of_sheet(self, record: Record, say: Voice) -> tuple[Block, ...]:
        return diagram.reshuffle_orders(self.start(record).orders, say)

    def position_in(self, printed: Record, deck: Cards, reshuffles_used: int) -> Record:
        orders = printed.reshuffles or ()
        if not 0 <= reshuffles_used <= len(orders):
            raise CardprintError(
                Setting("reshuffles_used"), f" must be from 0 to {len(orders)} for the deal {printed.code}."
            )
        return replace(
            printed,
            code=None,
            from_code=printed.code,
            deck=deck,
            reshuffles=orders[reshuffles_used:],
            reshuffles_used=reshuffles_used,
        )

    def caveat(self, record: Record) -> str | None:
        if record.reshuffles is None and record.rules["reshuffles"]:
            return "No reshuffle orders were given, so this is about the first deal alone."
        return None
