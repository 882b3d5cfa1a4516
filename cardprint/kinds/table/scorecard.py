"""How a game's rounds are written down, and how what was written is checked and scored."""

import re
import unicodedata
from abc import abstractmethod
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Self

from cardprint.core.errors import quoted
from cardprint.core.options import HouseRules
from cardprint.core.problems import Problem


@dataclass(frozen=True)
class Entry:
    """One player's round: the numbers in their cells, any steps on the way to the score, and the score."""

    written: tuple[int, ...]
    working: tuple[int, ...]
    score: int


@dataclass
class Objections:
    """What is wrong with a round, and what is only doubtful. A fault comes with its seat, or None for all.

    A fault that names a house rule is a Problem, for a face to word: pass it on as a part, not as text."""

    faults: list[tuple[int | None, str | Problem]] = field(default_factory=list)
    doubts: list[str | Problem] = field(default_factory=list)
    questions: int = 0

    def fault(self, seat: int | None, words: str | Problem) -> None:
        self.faults.append((seat, words))

    def ask(self, seat: int | None, words: str | Problem) -> None:
        """Note a fault of what may well be a round: it is unclear, or was played by another house rule."""
        self.fault(seat, words)
        self.questions += 1

    @property
    def may_be_a_round(self) -> bool:
        return len(self.faults) == self.questions

    def number(self, seat: int, cell: str, allowed: range, what: str) -> int:
        """The number in a cell. If there is none that will do, that is noted and 0 stands in."""
        number = read_number(cell)
        if not cell:
            self.fault(seat, f"the cell for {what} is blank. Write 0 if that is what you mean.")
        elif number is None:
            self.fault(seat, f"{quoted(cell)} is not a whole number of {what}.")
        elif number not in allowed:
            least, most = allowed[0], allowed[-1]
            self.fault(seat, f"{number} {what} can't be: the most is {most}, and the least {least}.")
        else:
            return number
        return 0


@lru_cache(maxsize=4096)
def read_number(cell: str) -> int | None:
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell))
    # Three noughts after a point or comma could as well be thousands.
    match = re.fullmatch(r"([-+]?\d{1,9})(?:[.,]0{0,2})?", text)
    return int(match[1]) if match else None


def is_blank(cell: str) -> bool:
    """Empty, or struck through with a dash."""
    return not cell.strip("-–—")


Scoring = Callable[[Sequence[Sequence[str]], HouseRules, Objections], list[Entry]]


@dataclass(frozen=True)
class Shape:
    """A way of writing a round down, with so many `cells` for each player. Users choose it by `name`.

    `score` is given each player's cells and then any cell for a mark, or what they rose by if the shape
    `is_running`. Its result means nothing if it noted a fault."""

    name: str
    says: str
    score: Scoring
    cells: int = 1
    is_running: bool = False
    proves_a_round: bool = False  # a row of other figures would hardly pass for one

    def running(self) -> "Shape":
        """The same figures, added up from round to round."""
        return replace(self, name="totals", says="running totals", is_running=True)


@dataclass(frozen=True)
class Boxes:
    """How a round is typed into a spreadsheet, with what is `allowed` in each of a player's cells.

    `wrong` is a formula that is true of a round that can't be. In it, `{0}`, `{1}` and so on stand for the
    table's columns of cells as COUNTIFS takes them, `{sum}` for the first one's sum, and `{players}` for
    their number."""

    allowed: tuple[Sequence[int | str], ...]
    wrong: str
    may_be_blank: bool = False
    is_slow: bool = False  # a game takes more rounds than by the usual rules


class Scorecard:
    """`shapes` begin with the plain one, and `columns` are its titles if it has several cells for a player.
    The pad names each of `steps` by a block of the game's pad template."""

    shapes: tuple[Shape, ...]
    columns: tuple[str, ...] = ()
    mark = ""  # the title of a further cell, which is left blank for all but one player
    mark_rule = ""  # the house rule that calls for it
    steps: tuple[str, ...]
    ending_rule = ""  # the house rule, if any, that says when the game is over
    low_wins: bool = False
    usual_noughts = 0.0  # up to this share of final totals may be 0, and nobody be thought absent

    @abstractmethod
    def boxes(self, rules: HouseRules) -> Boxes: ...

    def under(self, rules: HouseRules) -> "Scorecard":
        """This card with the steps and the mark that these rules call for."""
        return self

    @property
    def headings(self) -> tuple[str, ...]:
        """The titles of a player's cells on a blank sheet, if there are several."""
        return (*self.columns, self.mark) if self.mark else self.columns

    def titles_a_mark(self, title: str) -> bool:
        """Whether a column is for the mark that some house rule calls for."""
        return False

    def leaders(self, totals: Sequence[int]) -> tuple[int, ...]:
        best = min(totals) if self.low_wins else max(totals)
        return tuple(seat for seat, total in enumerate(totals) if total == best)

    def understands(self, cell: str) -> bool:
        """Whether these words can stand in place of a number."""
        return False

    def tells_of_a_round(self, note: str) -> bool:
        """Whether a note may be all that was written of a round."""
        return False

    def shape_titled(self, title: str) -> str | None:
        """The shape that a column's title calls for, if it leaves no doubt."""
        return None

    def check_totals(self, totals: Sequence[int], rules: HouseRules, objections: Objections) -> None:
        """Note what no game can have come to."""

    def as_written(self, entry: Entry) -> Self:
        """This card without its first steps, if the scorekeeper did those in their head."""
        card = copy(self)
        card.steps = self.steps[len(self.steps) - len(entry.working) :]
        return card

    def margins(self, rules: HouseRules) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The blank pad's columns before and after the players', as blocks of the pad template."""
        return (), ()


WON = ("x", "×", "✓", "✔", "✗", "|", "/", "i", "w", "won", "win", "out", "y", "yes")
LOST = ("l", "lost", "n", "no")
Teams = Callable[[HouseRules, int], Sequence[Sequence[int]]]


class Tally(Scorecard):
    """A mark for either partner counts for both. Several sides may share a round, as in a blocked one."""

    steps = ("wins",)

    def __init__(self, teams: Teams) -> None:
        self.shapes = (Shape("points", "a mark for each round's winner", partial(_marks, teams)),)

    def boxes(self, rules: HouseRules) -> Boxes:
        return Boxes((range(2),), "{sum}=0", may_be_blank=True)

    def understands(self, cell: str) -> bool:
        return cell.lower() in WON + LOST


def _marks(
    teams: Teams, cells: Sequence[Sequence[str]], rules: HouseRules, objections: Objections
) -> list[Entry]:
    marked = {seat for seat, (cell,) in enumerate(cells) if _is_a_win(seat, cell, objections)}
    sides = [team for team in teams(rules, len(cells)) if marked.intersection(team)]
    if not sides and not objections.faults:
        objections.fault(None, "nobody is marked as the winner. Put 1 for whoever won.")
    if len(sides) > 1:
        objections.doubts.append("counted as a shared win, which only a blocked round can be.")
    wins = (int(any(seat in side for side in sides)) for seat in range(len(cells)))
    return [Entry((won,), (won,), won) for won in wins]


def _is_a_win(seat: int, cell: str, objections: Objections) -> bool:
    if read_number(cell) == 1 or cell.lower() in WON:
        return True
    if not (is_blank(cell) or read_number(cell) == 0 or cell.lower() in LOST):
        objections.fault(seat, f"{quoted(cell)} is not a mark. Put 1 for a win, or else 0.")
    return False
