"""The moments of a round that are worth a picture."""

from enum import StrEnum

from cardprint.core.cards import KING
from cardprint.core.rules import Line
from cardprint.games.peanuts.moves import Act, Move
from cardprint.games.peanuts.position import Position


class Moment(StrEnum):
    ACE = "ace"
    PEANUT = "peanut"
    SPACE = "space"
    RACE = "race"
    KING = "king"
    ROTATION = "rotation"
    PLAYS_ON = "plays_on"
    CALL = "call"
    STANDSTILL = "standstill"


def key_moments(line: Line[Position, Move]) -> dict[Moment, int]:
    """The first move of each kind, by its place in the line, in the order in which they happened."""
    firsts: dict[Moment, int] = {}
    for at, move in enumerate(line.moves):
        if moment := _moment(line.positions[at], move, line.positions[at + 1]):
            firsts.setdefault(moment, at)
    return firsts


def _moment(before: Position, move: Move, after: Position) -> Moment | None:
    if move.act is Act.STUCK:
        return Moment.STANDSTILL if after.over else Moment.ROTATION
    if move.card is None:
        return Moment.CALL if after.over else None
    if move.act is Act.LOSE_RACE:
        return Moment.RACE
    player = before.players[move.seat]
    if move.act is Act.MIDDLE:
        if not before.middle:
            return Moment.ACE
        if move.card.rank == KING:
            return Moment.KING
        if not player.peanuts:
            return Moment.PLAYS_ON
    elif move.place is not None and not player.columns[move.place].shown:
        return None if move.card.rank == KING else Moment.SPACE
    return Moment.PEANUT if move.card == player.peanut else None
