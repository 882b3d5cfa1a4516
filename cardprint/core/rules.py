"""What a rules engine offers, and replaying moves through one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from cardprint.core.cards import Card
from cardprint.core.errors import FalseClaimError, IllegalMoveError, MalformedMoveError, quoted
from cardprint.core.records import Record

State = TypeVar("State")
Move = TypeVar("Move")


class Rules(Protocol[State, Move]):
    """One game under one set of house rules. States are frozen, and `str(move)` is a move's notation."""

    def start(self, record: Record) -> State:
        """The table as dealt. Raises CardprintError if the record's cards don't make a deal."""

    def legal_moves(self, state: State) -> list[Move]:
        """Every legal move, in a stable order; none once the game is over."""

    def apply(self, state: State, move: Move) -> State:
        """The state after `move`. Raises IllegalMoveError with the reason in a player's words."""

    def read_move(self, text: str) -> Move:
        """The move that `text` names. Raises MalformedMoveError."""

    def all_cards(self, state: State) -> Iterable[Card]:
        """Every card, wherever it lies."""


class PatienceRules(Rules[State, Move], Protocol[State, Move]):
    def is_won(self, state: State) -> bool: ...


class TableRules(Rules[State, Move], Protocol[State, Move]):
    def is_over(self, state: State) -> bool: ...

    def view(self, state: State, seat: int) -> object:
        """What the player in this seat can know. A model player is given nothing else."""

    def scores(self, state: State) -> tuple[int, ...]:
        """For a round that is over: a number a seat, as written on the pad."""


@dataclass(frozen=True)
class Line(Generic[State, Move]):
    """Moves that the rules have accepted. `states[n]` is the table before `moves[n]`."""

    states: tuple[State, ...]
    moves: tuple[Move, ...]

    @property
    def end(self) -> State:
        return self.states[-1]


def replay(rules: Rules[State, Move], start: State, notation: Iterable[str]) -> Line[State, Move]:
    states, moves = [start], []
    for number, text in enumerate(notation, 1):
        try:
            moves.append(rules.read_move(text))
            states.append(rules.apply(states[-1], moves[-1]))
        except MalformedMoveError as error:
            raise MalformedMoveError(f"Move {number} can't be read. {error}") from None
        except IllegalMoveError as error:
            raise FalseClaimError(f"Move {number}, {quoted(text)}, is illegal. {error}") from None
    return Line(tuple(states), tuple(moves))


def replay_win(rules: PatienceRules[State, Move], start: State, notation: Iterable[str]) -> Line[State, Move]:
    """The only way in which moves become a solution."""
    line = replay(rules, start, notation)
    if not rules.is_won(line.end):
        raise FalseClaimError(f"The game is not won after the {len(line.moves)} moves given.")
    return line
