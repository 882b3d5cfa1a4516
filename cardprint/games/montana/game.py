"""Montana as the rest of cardprint sees it. Modules with kernels are imported only once they are needed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardprint.core.cards import KING, Cards
from cardprint.core.codes import DealCode, read_code
from cardprint.core.errors import CardprintError
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.problems import Setting
from cardprint.core.records import Record
from cardprint.games.montana import arrangements, deals, diagram, rule_sheet
from cardprint.games.montana.commentary import MontanaCommentary
from cardprint.games.montana.puzzles.game import MontanaPuzzle
from cardprint.games.montana.rules import OPTIONS, MontanaRules, Move, Position
from cardprint.games.montana.techniques import TECHNIQUES, pupil
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.grading import Batch, Standard
from cardprint.kinds.patience.typed.arrangements import Arrangements
from cardprint.kinds.rule_sheet import Illustrations
from cardprint.page.diagram import Diagram
from cardprint.page.document import Block
from cardprint.page.voice import Voice
from cardprint.search.budget import Budget, Finding

GRADING_GAMES, PROMISE_GAMES = 1000, 100
# A shuffle that takes longer than this to solve is passed over for the next.
PROMISE_NODES = 400_000
# Shorter rows have deals that beginners lose, but hardly any that call for working backwards.
LEAST_EXPERT_TOP = 5


class Montana(Patience[Position, Move]):
    name = "montana"
    number = 8
    summary = "Slide cards into spaces until each row runs from 2 to King in one suit."
    options = OPTIONS
    recipes = deals.RECIPES
    techniques = TECHNIQUES
    model = "montana-1"
    search_nodes = 2_000_000
    # Most real mistakes are in choosing a row, so another deal's hints would seldom be about a newer idea.
    fussy_about: int | None = 4
    landscape = True
    card_width = 33

    def __init__(self) -> None:
        self.puzzle = MontanaPuzzle(self)

    def engine(self, rules: HouseRules) -> MontanaRules:
        return MontanaRules(rules)

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        top = int(rules["top"])
        orders = deals.reshuffle_orders(number, int(rules["reshuffles"]), top)
        return Record(game=self.name, rules=rules, deck=deals.deal(recipe, number, top), reshuffles=orders)

    def minutes(self, rules: HouseRules) -> int:
        return int(rules["top"]) + 2

    def standards(self, level: Level) -> Sequence[Standard]:
        from cardprint.games.montana.levels import STANDARDS

        return STANDARDS[level]

    def reaches(self, level: Level, rules: HouseRules) -> bool:
        if level is Level.EXPERT and int(rules["top"]) < LEAST_EXPERT_TOP:
            return False
        return Patience.reaches(self._hunter(rules), level, rules)

    def select(self, level: Level | None, rules: HouseRules, players: int, numbers: Iterable[int]) -> Record:
        return Patience.select(self._hunter(rules), level, rules, players, numbers)

    def candidates(self, rules: HouseRules, recipe: int, numbers: list[int]) -> Batch:
        from cardprint.games.montana.levels import candidates

        return candidates(self.engine(rules), recipe, numbers)

    def win_rate(self, record: Record, code: DealCode) -> float:
        from cardprint.games.montana.player import win_rate
        from cardprint.search.chance import dice

        return win_rate(*self._start(record), GRADING_GAMES, dice("montana/grade", code.number))

    def model_games(self, record: Record, number: int, *, quickly: bool) -> dict[str, Sequence[str]]:
        from cardprint.games.montana.player import play
        from cardprint.search.chance import dice

        return {"beginner": play(*self._start(record), dice("montana/survey", number))}

    def promised_line(self, record: Record, code: DealCode) -> Sequence[str] | None:
        from cardprint.games.montana.kernels.shorten import shorten
        from cardprint.games.montana.player import shortest_win
        from cardprint.search.chance import dice

        rules, start = self._start(first_deal := replace(record, reshuffles=()))
        luck, known = dice("montana/promise", code.number), self.known_at(record.level or Level.EXPERT)
        for learnt in (pupil(known), pupil()):
            if moves := shortest_win(rules, start, PROMISE_GAMES, luck, learnt):
                return shorten(rules, start, moves)
        moves = (
            deals.known_line(code.recipe, code.number, rules.top)
            or self.search(first_deal, Budget(nodes=PROMISE_NODES)).moves
        )
        # Searching again for a shorter line would take too long for a week's deals.
        return shorten(rules, start, moves) if moves else None

    def search(self, record: Record, budget: Budget) -> Finding:
        from cardprint.games.montana.search import solve

        return solve(*self._start(record), budget)

    def shorten(self, record: Record, moves: Sequence[str]) -> Sequence[str]:
        from cardprint.games.montana.kernels.shorten import search_again, shorten

        table = self._start(record)
        return shorten(*table, search_again(*table, moves))

    def commentary(self, record: Record) -> MontanaCommentary:
        known = self.known_at(record.level or Level.EXPERT)
        return MontanaCommentary(self.engine(record.rules), self.line(record), pupil(known))

    def pupil_win_rate(self, record: Record, known: int, games: int) -> float:
        from cardprint.games.montana.player import win_rate
        from cardprint.search.chance import dice

        return win_rate(*self._start(record), games, dice(f"montana/pupil/{record.deck}"), pupil(known))

    def illustrations(self, rules: HouseRules, say: Voice) -> Illustrations:
        return rule_sheet.illustrations(self.engine(rules), say)

    def arrangements(self, rules: HouseRules) -> Arrangements:
        return arrangements.arrangements(int(rules["top"]))

    def picture(self, position: Position, marked: Cards = ()) -> Diagram:
        return diagram.small_board(position, marked)

    def layout(self, position: Position, say: Voice) -> Diagram:
        return diagram.large_board(position)

    def sheet_facts(self, record: Record) -> dict[str, object]:
        return {
            "composed": bool(record.code) and deals.is_composed(read_code(record.code or "").recipe),
            "orders": len(self._start(record)[1].orders),
            "reshuffles_used": record.reshuffles_used or 0,
            "first_deal_only": self.caveat(record) is not None,
            "reshuffles_needed": (record.moves or ()).count("reshuffle"),
        }

    def index(self, record: Record, say: Voice) -> tuple[Block, ...]:
        return diagram.index_by_suit(self._start(record)[1], say)

    def back_of_sheet(self, record: Record, say: Voice) -> tuple[Block, ...]:
        return diagram.reshuffle_orders(self._start(record)[1].orders, say)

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

    def _start(self, record: Record) -> tuple[MontanaRules, Position]:
        rules = self.engine(record.rules)
        return rules, rules.start(record)

    def _hunter(self, rules: HouseRules) -> "Montana":
        return self if rules["top"] == KING else _SMALL


class _SmallMontana(Montana):
    """The same game, with standards that suit a lower `top`."""

    fussy_tries, fussy_about = 6, None  # short games are quickly coached

    def standards(self, level: Level) -> Sequence[Standard]:
        from cardprint.games.montana.levels import SMALL_STANDARDS

        return SMALL_STANDARDS[level]


_SMALL = _SmallMontana()
