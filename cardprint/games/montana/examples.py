"""The `written` positions that teach. Each serves from the `top` that it is listed under, up to the next."""

from collections.abc import Mapping
from typing import TypeVar

from cardprint.core.cards import KING

Example = TypeVar("Example")

# For each technique, the top left corner of a position, and then moves that it puts into words itself.
SHOWN: Mapping[str, Mapping[int, tuple[str, ...]]] = {
    "build-the-runs": {
        4: ("2C -- -- 3D", "4H 3C 2S 4C", "3C 4C"),
        KING: ("2C 3C -- -- 6S JD 8S", "7H QD 4C TS 5C 3H 9C", "4C 5C"),
    },
    "keep-a-space-alive": {
        4: ("3D -- 2S --", "3H 3S KC 4D", "4S 2C 4H 2D", "3S 4H"),
        KING: ("9D 5S -- KH 8C 3D JS", "7C -- 4H 6S TD 5H QC", "6S 5H"),
    },
    "every-card-has-a-home": {
        4: ("4S 3D -- 3C", "2C 4H 4D --", "2H 4C -- 3S", "2S 3H 2D --", "4D"),
        5: ("2D 5S 4D -- 3H", "4C 2H 5D 3S 5C", "5D"),
        KING: ("2D 9S JC 5D -- QH 3C", "4C TH 6D 3S KH 8C 7S", "6D"),
    },
    "choose-the-row": {
        4: ("-- 3D 4D 3C", "4H 2S 2D 3H", "2D>1"),
        KING: ("-- 9S 4H JC 6H 7H TD", "8C 2S QD 2H 5C 3D 9C", "2H>1"),
    },
    "watch-the-kings": {
        4: ("QS -- 4H 3H", "3D 2H KS --", "KS"),
        KING: ("9C QS -- 4D 7H JD 3C", "5H 8D KS -- 6C 9D TD", "KS"),
    },
    "make-room": {
        4: ("2S 4D 3C 4H", "3D -- 3S 2C", "4D 3S"),
        KING: ("2S 3S 4S 9D JH 6C QH", "7C 8D -- 5S TC 3H 4D", "9D 5S"),
    },
    "work-backwards": {
        4: ("2S 4D 3C --", "3D 4C 3S 2H", "4C 4D 3S"),
        KING: ("2S 3S 4S 9D JH 6C 7H", "8D QC 5S JC -- 3H 4D", "QC 9D 5S"),
    },
}

# The starts of the rule sheet's rows.
SETUP = {
    4: ("3D KC -- 4H", "-- 3S 2C", "4S 2D 3H --", "4D -- 2H"),
    KING: ("8D KC -- 4H", "-- JS", "5C 2D 9H 3S TC --", "QH 6D 7S 2S 4C 9D JH 3D --"),
}
STUCK = {4: "2H 3H 4S KD", KING: "2H 3H 4H 9S KD"}
# In each of these the last card moves, or tries to.
TURN = {4: "3S -- 3H 4S", KING: "9D 5S -- KH 8C 6S"}
POCKET_TURN = {4: "3S -- 3H 4S", KING: "5S -- KH 6S"}
STARTS = {4: "-- 4S 2H", KING: "-- 9S 2H"}
WRONG_SUIT = {4: "3D -- 4H", KING: "7D -- 8H"}

# The ends of four rows that are otherwise in order, clubs to spades, and then the moves that win.
PRACTICE = {
    4: ("4D -- 4C", "3D -- 3C", "-- 3S 4H", "3H 4S --", "4D 3C 4C 3H 3S 4H"),
    5: ("QD -- KC --", "JD -- QC JH", "-- JS JC KS", "KD QH KH QS", "QD JC QC KD JH JS QH KH QS KS"),
}


def for_top(examples: Mapping[int, Example], top: int) -> Example:
    return examples[max(least for least in examples if least <= top)]
