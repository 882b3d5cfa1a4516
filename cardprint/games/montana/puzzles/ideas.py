"""What each technique sees in a move. In a puzzle it sees something in the answer, and in no other choice."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cardprint.core.rules import Line
from cardprint.games.montana.homes import (
    Effect,
    at_home_if,
    clear_row,
    effect,
    free_rows,
    free_suits,
    left_of,
)
from cardprint.games.montana.reasons import links
from cardprint.games.montana.rules import MontanaRules, Move, Position, Shift
from cardprint.games.montana.techniques import (
    BuildTheRuns,
    ChooseTheRow,
    EveryCardHasAHome,
    KeepASpaceAlive,
    MakeRoom,
    WatchTheKings,
    WorkBackwards,
)
from cardprint.page.text import Phrase, phrase

LONGEST_CHAIN = 4


class Idea(NamedTuple):
    moves: tuple[Shift, ...]  # as far as one has to see
    words: Phrase


class Trial(NamedTuple):
    """A move, tried out."""

    rules: MontanaRules
    before: Position
    move: Shift
    after: Position
    effect: Effect

    @classmethod
    def of(cls, rules: MontanaRules, before: Position, move: Shift) -> "Trial":
        after = rules.apply(before, move)
        return cls(rules, before, move, after, effect(before, move, after))

    @property
    def row(self) -> int:
        """Where the card lands, from 0."""
        return self.effect.space // self.before.width

    def next_moves(self) -> Iterator["Trial"]:
        return (Trial.of(self.rules, self.after, move) for move in self.rules.shifts(self.after))

    def sequels(self) -> Iterator["Trial"]:
        """The moves that this one makes possible."""
        return (trial for trial in self.next_moves() if self.effect.enables(trial.effect))

    def fillings(self, space: int) -> Iterator["Trial"]:
        return (trial for trial in self.next_moves() if trial.effect.space == space)

    def idea(self, block: str, *later: Shift, **facts: object) -> Iterator[Idea]:
        words = phrase(f"pencil.{block}", card=self.move.card, after=self.effect.after, **facts)
        yield Idea((self.move, *later), words)


def _run(trial: Trial) -> Iterator[Idea]:
    if trial.effect.builds and trial.effect.after:
        yield from trial.idea("run", row=trial.row + 1)


def _alive(trial: Trial) -> Iterator[Idea]:
    if takes := trial.after.takes(trial.effect.origin):
        heir = takes[0] if len(takes) == 1 else None
        yield from trial.idea("alive", left=left_of(trial.after, trial.effect.origin), heir=heir)


def _home(trial: Trial) -> Iterator[Idea]:
    if trial.effect.goes_home and trial.effect.after:
        yield from trial.idea("home", row=trial.row + 1)


def _row(trial: Trial) -> Iterator[Idea]:
    position, suit = trial.before, trial.move.card.suit
    is_open = trial.move.row is not None and len(free_rows(position)) > 1 and suit in free_suits(position)
    if is_open and clear_row(position, suit) == trial.row:
        yield from trial.idea(
            "row", row=trial.row + 1, suit=suit, settled=at_home_if(position, suit, trial.row)
        )


def _king(trial: Trial) -> Iterator[Idea]:
    """Two spaces side by side, and the two cards that fill them."""
    origin, width = trial.effect.origin, trial.before.width
    is_king = trial.move.card.rank == width
    for left, block in [(origin - 1, "wake"), *[(origin, "king")] * is_king]:
        if (left + 1) % width and not any(trial.after.places[left : left + 2]):
            for first in trial.fillings(left):
                for second in first.fillings(left + 1):
                    pair = first.move.card, second.move.card
                    yield from trial.idea(block, first.move, second.move, pair=pair)


def _room(trial: Trial) -> Iterator[Idea]:
    return _clearing([trial], range(2, 3))


def _chain(trial: Trial) -> Iterator[Idea]:
    return _clearing([trial], range(3, LONGEST_CHAIN + 1))


def _clearing(trials: list[Trial], lengths: range) -> Iterator[Idea]:
    """Moves that take no card home, each making the next possible, until one does go home."""
    first, last = trials[0], trials[-1]
    if not last.effect.goes_home:
        for sequel in last.sequels() if len(trials) < lengths[-1] else ():
            yield from _clearing([*trials, sequel], lengths)
    elif len(trials) in lengths and last.effect.space == trials[-2].effect.origin:
        chain = links(first.before, [trial.effect for trial in trials])
        if chain and last.effect.after and not last.effect.leaves_home:
            later = (trial.move for trial in trials[1:])
            yield from first.idea("room", *later, owner=last.move.card, row=last.row + 1, links=chain)


IDEAS: dict[str, Callable[[Trial], Iterator[Idea]]] = {
    BuildTheRuns.name: _run,
    KeepASpaceAlive.name: _alive,
    EveryCardHasAHome.name: _home,
    ChooseTheRow.name: _row,
    WatchTheKings.name: _king,
    MakeRoom.name: _room,
    WorkBackwards.name: _chain,
}


def idea_in(rules: MontanaRules, win: Line[Position, Move], technique: str) -> Idea | None:
    """The technique's idea, if the line begins by carrying it out."""
    first = win.moves[0]
    ideas = IDEAS[technique](Trial.of(rules, win.positions[0], first)) if isinstance(first, Shift) else ()
    return next((idea for idea in ideas if win.moves[: len(idea.moves)] == idea.moves), None)
