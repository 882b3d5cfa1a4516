"""Timed moves, and their notation.

A move is the time in seconds, the player (P1 is seat 0) and what they do. Piles in the middle are numbered in
the order in which they were started.

    4.20 P2 turn      turn three cards, first picking up the waste if the hand has run out
    5.03 P1 7H>C3     7H, with whatever lies on it, goes to the player's third column
    5.61 P4 AS>M      an Ace starts a pile in the middle
    7.15 P2 2S>M1     2S goes on the first pile
    7.32 P3 2S!M1     another 2S loses the race for that place, and goes back
    61.00 P1 stuck    everyone is stuck: the hands rotate, or the round ends
    95.48 P3 call     "Peanuts!"
"""

import re
from enum import StrEnum
from typing import NamedTuple

from cardprint.core.cards import Card, read_card
from cardprint.core.errors import MalformedMoveError, quoted

SECOND = 100  # in ticks
NOTATION = re.compile(
    r"(?P<seconds>\d{1,6})\.(?P<ticks>\d\d) P(?P<player>[1-9]\d?) "
    r"(?:(?P<word>turn|stuck|call)|(?P<card>[2-9TJQKA][CDHS])(?P<target>>M|>C[1-5]|[>!]M[1-9]\d?))",
    re.ASCII,
)


class Act(StrEnum):
    TURN = "turn"
    STUCK = "stuck"
    CALL = "call"
    COLUMN = ">C"
    MIDDLE = ">M"
    LOSE_RACE = "!M"


class Play(NamedTuple):
    """What a player means to do: a move without its time and its seat."""

    act: Act
    card: Card | None = None
    place: int | None = None


class Move(NamedTuple):
    """`place` counts columns or piles from 0. An Ace that starts a pile has none."""

    time: int
    seat: int
    act: Act
    card: Card | None = None
    place: int | None = None

    @property
    def play(self) -> Play:
        return Play(self.act, self.card, self.place)

    def __str__(self) -> str:
        seconds, ticks = divmod(self.time, SECOND)
        place = "" if self.place is None else self.place + 1
        return f"{seconds}.{ticks:02} P{self.seat + 1} {self.card or ''}{self.act}{place}"


def read_move(text: str) -> Move:
    if not (found := NOTATION.fullmatch(text)):
        raise MalformedMoveError(
            f"{quoted(text)} is not a Peanuts move. Write the time, the player and the play, "
            'as in "4.20 P2 turn", "5.03 P1 7H>C3" or "7.15 P2 2S>M1".'
        )
    time, seat = int(found["seconds"] + found["ticks"]), int(found["player"]) - 1
    if found["word"]:
        return Move(time, seat, Act(found["word"]))
    act, place = found["target"][:2], found["target"][2:]
    return Move(time, seat, Act(act), read_card(found["card"]), int(place) - 1 if place else None)
