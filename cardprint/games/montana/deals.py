"""From a recipe and a number to cards. Deal codes depend on every line here, so none of it ever changes."""

from typing import NamedTuple

from cardprint.core.cards import ACE, KING, Card, Cards, Suit, pack_up_to
from cardprint.core.chance import Stream
from cardprint.games.montana.rules import ROWS, Shift

DECK_STREAM = "montana/deck"
ORDER_STREAM = "montana/reshuffles"
BACKWARD_STREAM = "montana/backward"

PLAIN_SHUFFLE, GRADED_SHUFFLE = 0, 1


class Composition(NamedTuple):
    twos: int  # left at the starts of their rows: nothing makes a deal kinder
    detours: int = 0  # moves that put a card just before its successor, which can then move a second time
    honest: bool = True  # whether spaces that ask for their own card are kept
    loose: bool = False  # spaces may lie together, and Kings are sent in from the edge


# The recipes that play backwards.
NO_TWOS, ONE_TWO, TWO_TWOS, LONG, LONGER_ONE_TWO, LONGER, THREE_TWOS, LONG_THREE_TWOS = range(2, 10)
COMPOSED = {
    NO_TWOS: Composition(0),
    ONE_TWO: Composition(1),
    TWO_TWOS: Composition(2),
    LONG: Composition(0, 8),
    LONGER_ONE_TWO: Composition(1, 14),
    LONGER: Composition(0, 14),
    THREE_TWOS: Composition(3, loose=True),
    LONG_THREE_TWOS: Composition(3, 8, honest=False, loose=True),
}
# With three rows started there is none to choose, so the deal can turn on something else.
PLAIN_ROWS = (THREE_TWOS, LONG_THREE_TWOS)
RECIPES = (PLAIN_SHUFFLE, GRADED_SHUFFLE, *COMPOSED)

# What a backward move scores. Crossing columns and changing rows hides the finished game.
CROSSES_COLUMN, FAR_ENOUGH = 3, 3
CHANGES_ROW = 14
# These keep the spaces apart, and keep the honest ones, which ask for the card that belongs in them. So
# most of the moves on offer in forward play are good ones, in whatever order they are made.
FILLS_HONEST_SPACE = -16
LEAVES_SPACES_TOGETHER = -18
FILLS_BEFORE_SPACE = -7
FILLS_NEWEST_SPACE = -7
# A point off for this many columns from the left, or the last spaces would never fall on the right.
COLUMNS_A_POINT = 3
DETOUR = 40
SENDS_KING_IN = 15
WHIM = 10


def is_composed(recipe: int) -> bool:
    return recipe in COMPOSED


def deal(recipe: int, number: int, top: int = KING) -> Cards:
    """The cards in the order dealt. The aces mark the spaces."""
    if is_composed(recipe):
        return _play_backwards(recipe, number, top)[0]
    return Stream(DECK_STREAM, number).shuffled(pack_up_to(top))


def known_line(recipe: int, number: int, top: int = KING) -> tuple[str, ...]:
    """Moves that win a composed deal under every house rule. A shuffle has none."""
    return _play_backwards(recipe, number, top)[1] if is_composed(recipe) else ()


def reshuffle_orders(number: int, count: int, top: int = KING) -> tuple[Cards, ...]:
    stream = Stream(ORDER_STREAM, number)
    return tuple(stream.shuffled(pack_up_to(top)) for _ in range(count))


def _play_backwards(recipe: int, number: int, top: int) -> tuple[Cards, tuple[str, ...]]:
    """Take a won game apart, moving settled cards into spaces until one at most is left to move.

    It always ends: a 2 moves once at most, and any other card settles again only if its predecessor moves.
    """
    stream = Stream(f"{BACKWARD_STREAM}/{recipe}", number)
    won = [Card(rank, suit) for suit in stream.shuffled(Suit) for rank in (*range(2, top + 1), ACE)]
    twos, detours, honest, loose = COMPOSED[recipe]
    kept = stream.shuffled(range(0, len(won), top))[:twos]
    deck, newest = list(won), -1
    undone: list[str] = []

    def score(move: tuple[int, int]) -> int:
        place, space = move
        return (
            CROSSES_COLUMN * min(abs(space % top - place % top), FAR_ENOUGH)
            + CHANGES_ROW * (space // top != place // top)
            + FILLS_HONEST_SPACE * (honest and fits(deck, won[space], space))
            + LEAVES_SPACES_TOGETHER * (not loose and _is_before_space(deck, place))
            + FILLS_BEFORE_SPACE * (not loose and _is_before_space(deck, space))
            + SENDS_KING_IN * (loose and deck[place].rank == top and space % top < top - 1)
            + FILLS_NEWEST_SPACE * (space == newest)
            + DETOUR * (detours > 0 and _settles_next(deck, deck[place], space))
            - place % top // COLUMNS_A_POINT
            + stream.below(WHIM)
        )

    while True:
        settled = [place for place, card in enumerate(deck) if fits(deck, card, place) and place not in kept]
        if len(settled) <= 1:
            return tuple(deck), tuple(reversed(undone))
        # The last card of any sequence may leave, and so may one card picked from anywhere.
        picked = stream.pick(settled)
        leavers = [place for place in settled if place == picked or place + 1 not in settled]
        spaces = [place for place, card in enumerate(deck) if card.rank == ACE]
        moves = [
            (place, space) for place in leavers for space in spaces if not fits(deck, deck[place], space)
        ]
        place, space = max(moves, key=score)
        undone.append(str(Shift(deck[place], place // top if place % top == 0 else None)))
        deck[place], deck[space] = deck[space], deck[place]
        newest = place
        detours -= _settles_next(deck, deck[space], space)


def _column(deck: list[Card], place: int) -> int:
    return place % (len(deck) // ROWS)


def fits(deck: list[Card], card: Card, place: int) -> bool:
    """Whether a move could put the card there. A card that fits where it stands is *settled*."""
    if _column(deck, place) == 0:
        return card.rank == 2
    return card.rank > 2 and deck[place - 1] == (card.rank - 1, card.suit)


def _settles_next(deck: list[Card], card: Card, place: int) -> bool:
    return _column(deck, place + 1) > 0 and deck[place + 1] == (card.rank + 1, card.suit)


def _is_before_space(deck: list[Card], place: int) -> bool:
    return _column(deck, place + 1) > 0 and deck[place + 1].rank == ACE
