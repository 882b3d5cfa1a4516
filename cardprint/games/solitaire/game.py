"""Solitaire as the rest of cardprint sees it. Modules with kernels are imported only once they are needed."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from cardprint.core.errors import CardprintError
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.games.solitaire import deals, diagram, rule_sheet
from cardprint.games.solitaire.puzzles.game import SolitairePuzzle
from cardprint.games.solitaire.rules import COLUMNS, OPTIONS, Move, Position, SolitaireRules
from cardprint.games.solitaire.techniques import TECHNIQUES
from cardprint.kinds.patience.commentary import Commentary
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.grading import Grader
from cardprint.kinds.patience.typed.arrangements import Arrangement, Arrangements, Part, rows_of
from cardprint.page.art import emblems
from cardprint.search.budget import Budget, Finding


class Solitaire(Patience[Position, Move]):
    name = "solitaire"
    aliases = ("klondike",)
    number = 18
    emblem = emblems.GEM
    summary = "Build seven columns down in red and black, and play each suit up from Ace to King."
    options = OPTIONS
    recipes = deals.RECIPES
    model = "solitaire-1"
    search_nodes = 2_000_000
    fussy_tries = 3
    hidden_cards = True
    beside = True
    card_width = 32
    step_ems = 16
    techniques = TECHNIQUES
    successors = MappingProxyType({"build-a-bridge": "plan-the-pass"})
    rule_sheet = rule_sheet
    engine = SolitaireRules
    picture = staticmethod(diagram.picture)
    layout = staticmethod(diagram.layout)

    def __init__(self) -> None:
        self.puzzle = SolitairePuzzle(self)

    def minutes(self, rules: HouseRules) -> int:
        return 15

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        return Record(game=self.name, rules=rules, deck=deals.deal(number))

    def grader(self, rules: HouseRules) -> Grader[Any]:
        from cardprint.games.solitaire.levels import SolitaireGrader

        return SolitaireGrader(self.engine(rules))

    def search(self, record: Record, budget: Budget) -> Finding:
        from cardprint.games.solitaire.search import solve

        return solve(self.engine(record.rules), self.start(record), budget)

    def shorten(self, record: Record, moves: Sequence[str]) -> Sequence[str]:
        from cardprint.games.solitaire.search import shorten

        return shorten(self.engine(record.rules), self.start(record), moves)

    def commentary(self, record: Record) -> Commentary[Position, Move]:
        from cardprint.games.solitaire.commentary import SolitaireCommentary
        from cardprint.games.solitaire.player import Pupil

        pupil = Pupil(self.engine(record.rules), TECHNIQUES[: self.known_at(record.level)])
        return SolitaireCommentary(pupil, self.line(record))

    def arrangements(self, rules: HouseRules) -> Arrangements:
        rows = rows_of(range(COLUMNS, 0, -1))
        columns = tuple(
            tuple(rows[row][column - row] for row in range(column + 1)) for column in range(COLUMNS)
        )
        upturned = tuple(column[::-1] for column in columns)
        ways = (
            Arrangement("rows", Part.ROW, rows),
            Arrangement("columns-face-up-last", Part.COLUMN, columns, face_up_first=False),
            Arrangement("columns-face-up-first", Part.COLUMN, upturned, face_up_first=True),
        )
        return Arrangements(
            ways, stock_name="stock", face_down=frozenset(place for row in rows for place in row[1:])
        )

    def foreign_deal(self, fields: dict[str, Any]) -> str | None:
        """Solvitaire gives a face-down card a lower-case suit, and deals its stock from the end."""
        if "tableau piles" not in fields:
            return None
        piles, stock = fields["tableau piles"], fields.get("stock")
        if not isinstance(piles, list) or not all(isinstance(pile, list) for pile in [*piles, stock]):
            raise CardprintError('"stock" and each of the "tableau piles" must be a list of cards.')
        if fields.get("waste"):
            raise CardprintError('There are cards in "waste", but a Solitaire deal is solved from its start.')
        columns = (
            " ".join(f"<{card}>" if card[-1:].islower() else card for card in map(str, pile))
            for pile in piles
        )
        lines = [f"Column {number}: {column}" for number, column in enumerate(columns, 1)]
        return "\n".join([*lines, "Stock: " + " ".join(map(str, reversed(stock or [])))])
