"""The moments in a round at which a rule that beginners miss comes into play."""

from enum import StrEnum, auto

from cardprint.core.cards import Card, Suit
from cardprint.core.rules import Line
from cardprint.games.hearts.rules import Move, Table, strength
from cardprint.games.hearts.scoring import ALL_POINTS, QUEEN_OF_SPADES, points


class Lesson(StrEnum):
    """Each names a block in the template `lessons`."""

    FIRST_TRICK = auto()
    HEARTS_BARRED = auto()
    ONLY_HEARTS = auto()
    HEART_BREAKS = auto()
    QUEEN_BREAKS = auto()
    QUEEN_DOES_NOT_BREAK = auto()
    HEART_LED = auto()
    NO_TRUMPS = auto()


def lessons(line: Line[Table, Move]) -> dict[Lesson, int]:
    """The place among the moves of the first card that shows each lesson."""
    first: dict[Lesson, int] = {}
    for place, move in enumerate(line.moves):
        if isinstance(move, Card):
            for lesson in _shown(line.states[place], move, line.states[place + 1]):
                first.setdefault(lesson, place)
    return first


def teaching_value(line: Line[Table, Move]) -> float:
    """Many lessons, with the points shared round. A moon would hide the everyday scoring."""
    shown, taken = lessons(line), line.end.taken
    shared = sum(map(bool, taken)) / len(taken)
    return len(shown) + (Lesson.FIRST_TRICK in shown) + shared - 3 * (ALL_POINTS in taken)


def _shown(table: Table, card: Card, after: Table) -> list[Lesson]:
    hand, on_table = table.hands[table.to_play], table.trick.cards
    is_heart, unbroken = card.suit is Suit.HEARTS, not table.hearts_broken
    leads = not on_table
    discards = not leads and card.suit != on_table[0].suit
    holds_hearts = any(held.suit is Suit.HEARTS for held in hand)
    outranks = discards and strength(card) > max(map(strength, on_table))
    shown = {
        Lesson.FIRST_TRICK: table.is_first_trick and discards and points(hand) and not points([card]),
        Lesson.HEARTS_BARRED: leads and unbroken and holds_hearts and not (is_heart or table.is_first_trick),
        Lesson.ONLY_HEARTS: leads and unbroken and is_heart,
        Lesson.HEART_BREAKS: discards and unbroken and is_heart,
        Lesson.QUEEN_BREAKS: card == QUEEN_OF_SPADES and unbroken and after.hearts_broken,
        Lesson.QUEEN_DOES_NOT_BREAK: card == QUEEN_OF_SPADES and not after.hearts_broken,
        Lesson.HEART_LED: leads and is_heart and not unbroken,
        Lesson.NO_TRUMPS: outranks,
    }
    return [lesson for lesson, applies in shown.items() if applies]
