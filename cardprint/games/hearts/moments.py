"""The moments in a round at which a rule that beginners miss comes into play."""

from enum import StrEnum, auto

from cardprint.core.cards import Card, Suit
from cardprint.core.rules import Line
from cardprint.games.hearts.rules import Move, Position
from cardprint.games.hearts.scoring import QUEEN_OF_SPADES, points


class Moment(StrEnum):
    """Each names a block in the template `lessons`."""

    FIRST_TRICK = auto()
    HEARTS_BARRED = auto()
    ONLY_HEARTS = auto()
    HEART_BREAKS = auto()
    QUEEN_BREAKS = auto()
    QUEEN_DOES_NOT_BREAK = auto()


def moments(line: Line[Position, Move]) -> dict[Moment, int]:
    """The place among the moves of the first card that shows each moment."""
    first: dict[Moment, int] = {}
    for place, move in enumerate(line.moves):
        if isinstance(move, Card):
            for moment in _shown(line.positions[place], move, line.positions[place + 1]):
                first.setdefault(moment, place)
    return first


def _shown(position: Position, card: Card, after: Position) -> list[Moment]:
    hand, on_table = position.hands[position.to_play], position.trick.cards
    is_heart, unbroken = card.suit is Suit.HEARTS, not position.hearts_broken
    leads = not on_table
    discards = not leads and card.suit != on_table[0].suit
    holds_hearts = any(held.suit is Suit.HEARTS for held in hand)
    shown = {
        Moment.FIRST_TRICK: position.is_first_trick and discards and points(hand) and not points([card]),
        Moment.HEARTS_BARRED: leads
        and unbroken
        and holds_hearts
        and not (is_heart or position.is_first_trick),
        Moment.ONLY_HEARTS: leads and unbroken and is_heart,
        Moment.HEART_BREAKS: discards and unbroken and is_heart,
        Moment.QUEEN_BREAKS: card == QUEEN_OF_SPADES and unbroken and after.hearts_broken,
        Moment.QUEEN_DOES_NOT_BREAK: card == QUEEN_OF_SPADES and not after.hearts_broken,
    }
    return [moment for moment, applies in shown.items() if applies]
