"""Finding deals of a level: many candidates play a few games each, and the promising ones play more."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import Generic, NamedTuple, TypeVar

from cardprint.core.codes import DealCode
from cardprint.core.levels import Level
from cardprint.core.records import Record

Engine = TypeVar("Engine")

PUPIL = -1


class Trial(NamedTuple):
    """The win rate that one style of model player must have, and the games that settle it.

    The style `PUPIL` has learnt the first `known` techniques, bar any that it `lacks`. With `shortfall`, the
    limits are on how much less it wins than the player in the last trial without one.
    """

    style: int
    low: float
    high: float
    games: int
    known: int = 0
    shortfall: bool = False
    lacks: str | None = None

    def heat(self, games: int, slack: float) -> "Trial":
        """A shorter trial, whose limits are wider by `slack` / √games."""
        margin = slack / math.sqrt(games)
        return self._replace(low=self.low - margin, high=self.high + margin, games=games)

    def sieve(self) -> "Trial":
        """Most shuffles are never won, or else always, and a very few games drop those at once."""
        games = 1 if self.low > 0.3 else 4
        return self._replace(low=1 / games, high=1 if self.high > 0.5 else 0.5, games=games)


class Standard(NamedTuple):
    """What a level asks of a deal. A batch plays the `heats` together, and then the `finals` one by one."""

    recipes: tuple[int, ...]  # batches take these in turn, since house rules change which serves best
    batch: int
    heats: Sequence[Trial]
    finals: Sequence[Trial] = ()
    # House rules can put a level out of reach, so the hunt has an end.
    most_deals: int = 100_000
    most_games: float = math.inf
    idea: str | None = None  # the technique on which its deals turn: it serves only when that is wanted


class Batch(NamedTuple):
    """Candidates, dealt. `win_rates` plays a trial's games on those at the given places in `numbers`."""

    numbers: Sequence[int]
    win_rates: Callable[[list[int], Trial], Iterable[float]]


class Grader(ABC, Generic[Engine]):
    """A patience's levels and the model players who measure them, under one set of house rules."""

    def __init__(self, rules: Engine) -> None:
        self.rules = rules

    @abstractmethod
    def standards(self, level: Level) -> Sequence[Standard]:
        """What a level asks, strictest first. The later serve where house rules rule out the earlier."""

    @abstractmethod
    def candidates(self, recipe: int, numbers: list[int]) -> Batch: ...

    @abstractmethod
    def win_rate(self, record: Record, number: int) -> float:
        """The model player's share of wins, on games that had no part in shortlisting the deal."""

    @abstractmethod
    def model_games(self, record: Record, number: int, *, quickly: bool) -> dict[str, Sequence[str]]:
        """One game, won or lost, by each model player; `quickly` leaves out any that are slow."""

    @abstractmethod
    def promised_line(self, record: Record, code: DealCode, level: Level) -> Sequence[str] | None:
        """The win that is printed for a deal of this level: the pupil's own, if it has one."""


def shortlist(
    standard: Standard, deal: Callable[[int, list[int]], Batch], numbers: Iterable[int]
) -> Iterator[tuple[int, int]]:
    """The recipe and number of each deal that passes every trial."""
    remaining, played = islice(numbers, standard.most_deals), 0

    def passing(batch: Batch, field: list[int], trials: Sequence[Trial]) -> list[int]:
        nonlocal played
        before: dict[int, float] = {}
        for trial in trials:
            played += trial.games * len(field)
            rates = dict(zip(field, batch.win_rates(field, trial) if field else (), strict=True))
            field = [
                place
                for place, rate in rates.items()
                if trial.low <= (before[place] - rate if trial.shortfall else rate) <= trial.high
            ]
            before = before if trial.shortfall else rates
        return field

    for recipe in cycle(standard.recipes):
        if played > standard.most_games or not (drawn := list(islice(remaining, standard.batch))):
            return
        batch = deal(recipe, drawn)
        for place in passing(batch, list(range(len(batch.numbers))), standard.heats):
            if passing(batch, [place], standard.finals):
                yield recipe, batch.numbers[place]
