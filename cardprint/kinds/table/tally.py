"""The card of a game that has no points: a mark for whoever won each round."""

from collections.abc import Sequence
from functools import partial

from cardprint.core.errors import quoted
from cardprint.core.options import HouseRules
from cardprint.kinds.table.scorecard import Boxes, Entry, Objections, Scorecard, Shape, is_blank, read_number

WON = ("x", "×", "✓", "✔", "✗", "|", "/", "i", "w", "won", "win", "out", "y", "yes")
LOST = ("l", "lost", "n", "no")
Teams = Sequence[Sequence[int]]


class Tally(Scorecard):
    """A mark for either partner counts for both. Several sides may share a round, as in a blocked one."""

    steps = ("wins",)

    def __init__(self, teams: Teams) -> None:
        self.shapes = (Shape("points", "a mark for each round's winner", partial(_marks, teams)),)

    def boxes(self, rules: HouseRules) -> Boxes:
        return Boxes((range(2),), "SUM({0})=0", may_be_blank=True)

    def understands(self, cell: str) -> bool:
        return cell.lower() in WON + LOST


def _marks(
    teams: Teams, cells: Sequence[Sequence[str]], rules: HouseRules, objections: Objections
) -> list[Entry]:
    marked = {seat for seat, (cell,) in enumerate(cells) if _is_a_win(seat, cell, objections)}
    sides = [team for team in teams if marked.intersection(team)]
    if not sides and not objections.faults:
        objections.faults.append((None, "nobody is marked as the winner. Put 1 for whoever won."))
    if len(sides) > 1:
        objections.doubts.append("counted as a shared win, which only a blocked round can be.")
    wins = (int(any(seat in side for side in sides)) for seat in range(len(cells)))
    return [Entry((won,), (won,), won) for won in wins]


def _is_a_win(seat: int, cell: str, objections: Objections) -> bool:
    if read_number(cell) == 1 or cell.lower() in WON:
        return True
    if not (is_blank(cell) or read_number(cell) == 0 or cell.lower() in LOST):
        objections.faults.append((seat, f"{quoted(cell)} is not a mark. Put 1 for a win, or else 0."))
    return False
