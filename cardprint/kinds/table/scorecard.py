"""How a game's rounds are written down, and how what was written is checked and scored."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from cardprint.core.errors import quoted
from cardprint.core.options import HouseRules


@dataclass(frozen=True)
class Entry:
    """One player's round: the numbers in their cells, any steps on the way to the score, and the score."""

    written: tuple[int, ...]
    working: tuple[int, ...]
    score: int


@dataclass
class Objections:
    """What is wrong with a round, and what is only doubtful. Each comes with its seat, or None for all."""

    faults: list[tuple[int | None, str]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def number(self, seat: int, cell: str, allowed: range, what: str) -> int:
        """The number in a cell. If there is none that will do, that is noted and 0 stands in."""
        number = read_number(cell)
        if not cell:
            self.faults.append((seat, f"the cell for {what} is blank. Write 0 if that is what you mean."))
        elif number is None:
            self.faults.append((seat, f"{quoted(cell)} is not a whole number of {what}."))
        elif number not in allowed:
            self.faults.append(
                (seat, f"{number} {what} can't be: the most is {allowed[-1]}, and the least 0.")
            )
        else:
            return number
        return 0


def read_number(cell: str) -> int | None:
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell))
    # Three noughts after a point or comma could as well be thousands.
    match = re.fullmatch(r"([-+]?\d{1,9})(?:[.,]0{0,2})?", text)
    return int(match[1]) if match else None


class Scorecard(ABC):
    """`columns` are those of a file with a row a player, and none for a file with a column a player. The
    pad names each of `steps` by a block of the game's pad template."""

    columns: tuple[str, ...] = ()
    steps: tuple[str, ...]
    low_wins: bool = False

    @abstractmethod
    def score(self, cells: Sequence[Sequence[str]], rules: HouseRules, objections: Objections) -> list[Entry]:
        """A round, from each player's cells. The result means nothing if a fault was noted."""

    def margins(self, rules: HouseRules) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The blank pad's columns before and after the players', as blocks of the pad template."""
        return (), ()
