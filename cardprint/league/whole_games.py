"""Telling rows of final totals from the rounds of one game, and from its running totals."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cardprint.core.options import HouseRules
from cardprint.kinds.table.game import TableGame
from cardprint.kinds.table.scorecard import Objections, Scorecard, read_number
from cardprint.league.ledger import GAME, Section
from cardprint.scores import words
from cardprint.scores.spreadsheets import Cell, Row

SAYS_SO = re.compile(r"\bfinal totals\b", re.IGNORECASE)
ROUND = words.any_of(r"(round|rnd|rd)s?\W*(no|nr|number)?")
UNCLEAR = (
    'a row here could be a whole game, or one round of a game. For whole games, type "Final totals" in a '
    "row above the names; for rounds, number them in a column headed Hand."
)


@dataclass
class Line:
    """A row of figures, with the cell of each player."""

    row: Row
    section: Section
    night: Cell
    cells: dict[str, Cell]

    @cached_property
    def totals(self) -> dict[str, int]:
        numbers = ((name, read_number(cell.text)) for name, cell in self.cells.items() if cell.text)
        return {name: number for name, number in numbers if number is not None}

    @property
    def label(self) -> str:
        """Whatever stands before the players' cells."""
        return " ".join(self.row.cells[: min(cell.column for cell in self.cells.values())])

    def under(self, heading: words.Words) -> str:
        return self.row.at(self.section.column(heading)).text


def are_whole_games(
    game: TableGame[Any, Any], rules: HouseRules, titles: list[Row], lines: list[Line]
) -> bool | None:
    """None if there is no telling. Rows that end a game are weighed against those that could be a round."""
    card = game.scorecard
    assert card is not None
    if not lines:
        return False
    ended = [len(line.totals) > 1 and bool(game.winners(rules, [*line.totals.values()])) for line in lines]
    could_be = [_is_a_round(card, rules, *pair) for pair in zip(lines, [None, *lines], strict=False)]
    games, rounds = sum(ended), sum(could and not end for could, end in zip(could_be, ended, strict=True))
    if rounds > games and card.shapes[0].proves_a_round:
        return False
    if any(SAYS_SO.search(text) for row in titles for text in row.texts):
        return True
    numbers = {line.under(ROUND) for line in lines} - {""}
    several_nights = len({line.night.text for line in lines} - {""}) > 1
    labels = {(line.night.text, line.under(GAME)) for line in lines if line.under(GAME)}
    is_labelled = several_nights or len(labels) == len(lines)
    if numbers and (games <= rounds or (len(numbers) == 1 and all(could_be) and not is_labelled)):
        return None if rounds and several_nights and len(numbers) == 1 else False
    if not rounds:
        if len(lines) == 1 and could_be[0]:
            return is_labelled or bool(lines[0].night.text) or None
        return bool(games) or is_labelled or all(_could_be_totals(card, rules, line) for line in lines)
    if (games > rounds and (is_labelled or ended[0])) or (games == rounds and several_nights):
        return True
    return None if is_labelled or games >= rounds or (games and lines[0].night.text) else False


def _is_a_round(card: Scorecard, rules: HouseRules, line: Line, above: Line | None) -> bool:
    """As it stands, or by what it adds to the row above."""
    before = above.totals if above else {}
    written = [[cell.text] for cell in line.cells.values()]
    rises = [[str(total - before.get(name, 0))] for name, total in line.totals.items()]
    for shape in (shape for shape in card.shapes if shape.cells == 1 and line.totals):
        objections = Objections()
        shape.score(rises if shape.is_running else written, rules, objections)
        if not objections.faults:
            return True
    return False


def _could_be_totals(card: Scorecard, rules: HouseRules, line: Line) -> bool:
    objections = Objections()
    card.check_totals([*line.totals.values()], rules, objections)
    return card.shapes[0].proves_a_round and len(line.totals) > 2 and not objections.faults
