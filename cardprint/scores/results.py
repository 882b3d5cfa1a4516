"""What a ranking needs to know of a game, and of an evening of them, whatever file they came from."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from cardprint.core.errors import CardprintError
from cardprint.core.problems import Problem
from cardprint.scores.scorebook import ScoreBook


class OtherGameError(CardprintError):
    """A night's workbook for another game. In a folder it is passed over, and not refused."""


@dataclass(frozen=True)
class Result:
    """One game. `totals` are in seat order, and `winners` is empty if the game was not finished."""

    source: str  # where it is written down, as a message would name the place
    totals: Mapping[str, int]
    winners: tuple[str, ...]
    teams: tuple[tuple[str, ...], ...] = ()  # only where there are partners
    book: ScoreBook | None = None  # if it was kept hand by hand
    set_deals: tuple[str, ...] = ()  # the codes of its first hands, where the cards were stacked


@dataclass(frozen=True)
class HalfFilled:
    """A round of a night's workbook that has some scores, but too few to count."""

    file: str
    round: int
    why: Problem


@dataclass(frozen=True)
class Evening:
    """The games of one meeting. A player is named in `byes` once for each round that they sat out."""

    name: str
    results: tuple[Result, ...]
    byes: tuple[str, ...] = ()
    day: date | None = None
    rounds_played: int = 0  # of a night's workbook: those that are counted
    rounds_left: int = 0  # and those that are seated, but empty or half filled
    half_filled: tuple[HalfFilled, ...] = ()
