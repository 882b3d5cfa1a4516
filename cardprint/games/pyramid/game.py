"""13 Pyramid as the rest of cardprint sees it. Modules with kernels are imported only once needed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.games.pyramid import deals, diagram, paper_deck, rule_sheet
from cardprint.games.pyramid.puzzles.game import PyramidPuzzle
from cardprint.games.pyramid.rules import OPTIONS, Move, Position, PyramidRules
from cardprint.games.pyramid.techniques import TECHNIQUES
from cardprint.kinds.patience.commentary import Commentary
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.grading import Grader
from cardprint.kinds.patience.typed.arrangements import Arrangement, Arrangements, Part, rows_of
from cardprint.page.art import emblems
from cardprint.page.diagram import Diagram
from cardprint.page.document import Block, Voice
from cardprint.search.budget import Budget, Finding

HEIGHTS = next(option.values for option in OPTIONS if option.name == "rows")


class Pyramid(Patience[Position, Move]):
    name = "pyramid"
    number = 16
    emblem = emblems.STEPS
    summary = "Clear a pyramid by taking away cards that add up to 13."
    options = OPTIONS
    recipes = deals.RECIPES
    aliases = ("13-pyramid",)
    model = "pyramid-1"
    search_nodes = 50_000_000
    hidden_cards = pencil_alone = True
    beside = True
    card_width = 33
    step_ems = 18
    stage_steps = 12  # most steps have a heading of their own
    techniques = TECHNIQUES
    rule_sheet = rule_sheet
    engine = PyramidRules
    picture = staticmethod(diagram.picture)
    layout = staticmethod(diagram.to_play_on)

    def __init__(self) -> None:
        self.puzzle = PyramidPuzzle(self)

    def minutes(self, rules: HouseRules) -> int:
        return 2 * int(rules["rows"])

    def setup_minutes(self, rules: HouseRules) -> int:
        """A printed deal is played in pencil."""
        return 0

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        return Record(game=self.name, rules=rules, deck=deals.shuffle(number))

    def grader(self, rules: HouseRules) -> Grader[Any]:
        from cardprint.games.pyramid.levels import PyramidGrader

        return PyramidGrader(self.engine(rules))

    def search(self, record: Record, budget: Budget) -> Finding:
        """The search takes under a millisecond, so it finishes whatever the budget."""
        from cardprint.games.pyramid.search import Outlook

        start = self.start(record)
        outlook = Outlook(self.engine(record.rules), start.standing + start.deck)
        budget.spend(outlook.positions)
        return outlook.finding

    def shorten(self, record: Record, moves: Sequence[str]) -> Sequence[str]:
        """The search's win is a shortest one."""
        return self.search(record, Budget()).moves

    def commentary(self, record: Record) -> Commentary[Position, Move]:
        from cardprint.games.pyramid.commentary import PyramidCommentary

        known = self.known_at(record.level)
        return PyramidCommentary(self.engine(record.rules), self.line(record), known)

    def arrangements(self, rules: HouseRules) -> Arrangements:
        rivals = tuple(_pyramid(int(other)) for other in HEIGHTS if other != rules["rows"])
        return replace(_pyramid(int(rules["rows"])), rivals=rivals)

    def close_layout(self, position: Position, say: Voice) -> Diagram:
        return diagram.to_play_on(position, say, diagram.CLOSE_DROP)

    def back_of_sheet(self, record: Record, say: Voice) -> tuple[Block, ...]:
        """On paper, the deck is part of the layout."""
        return paper_deck.closed(self.start(record).deck, say) if say.on_screen else ()


def _pyramid(height: int) -> Arrangements:
    rows = rows_of(range(1, height + 1))
    ways = Arrangement("rows", Part.ROW, rows), Arrangement("rows-from-base", Part.ROW, rows[::-1])
    return Arrangements(ways, stock_name="deck", rule=f"rows={height}")
