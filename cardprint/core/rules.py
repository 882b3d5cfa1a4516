"""What a rules engine offers, and replaying moves through one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from cardprint.core.errors import FalseClaimError, IllegalMoveError, MalformedMoveError, quoted
from cardprint.core.records import Record

Position = TypeVar("Position")
Move = TypeVar("Move")


class Rules(Protocol[Position, Move]):
    """One game under one set of house rules. Positions are frozen, and `str(move)` is a move's notation."""

    def start(self, record: Record) -> Position:
        """The table as dealt. Raises CardprintError if the record's cards don't make a deal."""

    def apply(self, position: Position, move: Move) -> Position:
        """The position after `move`. Raises IllegalMoveError with the reason in a player's words."""

    def read_move(self, text: str) -> Move:
        """The move that `text` names. Raises MalformedMoveError."""


class PatienceRules(Rules[Position, Move], Protocol[Position, Move]):
    def legal_moves(self, position: Position) -> list[Move]:
        """Every legal move, in a stable order; none once the game is over."""

    def is_won(self, position: Position) -> bool: ...


class TableRules(Rules[Position, Move], Protocol[Position, Move]):
    def is_over(self, position: Position) -> bool: ...

    def view(self, position: Position, seat: int) -> object:
        """What the player in this seat can know. A model player is given nothing else."""

    def scores(self, position: Position) -> tuple[int, ...]:
        """For a round that is over: a number a seat, as written on the pad."""


@dataclass(frozen=True)
class Line(Generic[Position, Move]):
    """Moves that the rules have accepted. `positions[n]` is the table before `moves[n]`."""

    positions: tuple[Position, ...]
    moves: tuple[Move, ...]

    @property
    def end(self) -> Position:
        return self.positions[-1]


def replay(rules: Rules[Position, Move], start: Position, notation: Iterable[str]) -> Line[Position, Move]:
    positions, moves = [start], []
    for number, text in enumerate(notation, 1):
        try:
            moves.append(rules.read_move(text))
            positions.append(rules.apply(positions[-1], moves[-1]))
        except MalformedMoveError as error:
            raise MalformedMoveError(f"Move {number} can't be read. {error}") from None
        except IllegalMoveError as error:
            raise FalseClaimError(f"Move {number}, {quoted(text)}, is illegal. {error}") from None
    return Line(tuple(positions), tuple(moves))


def replay_win(
    rules: PatienceRules[Position, Move], start: Position, notation: Iterable[str]
) -> Line[Position, Move]:
    """The only way in which moves become a solution."""
    line = replay(rules, start, notation)
    if not rules.is_won(line.end):
        raise FalseClaimError(f"The game is not won after the {len(line.moves)} moves given.")
    return line
