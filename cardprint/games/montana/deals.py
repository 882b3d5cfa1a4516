"""From a recipe and a number to cards. Deal codes depend on every line here, so none of it ever changes."""

from typing import NamedTuple

from cardprint.core.cards import KING, PACK, Card, Cards, pack_up_to
from cardprint.core.chance import Stream
from cardprint.games.montana.rules import ROWS

DECK_STREAM = "montana/deck"
ORDER_STREAM = "montana/reshuffles"

PLAIN_SHUFFLE, GRADED_SHUFFLE = 0, 1


class Composition(NamedTuple):
    twos: int  # left at the starts of their rows: nothing makes a deal kinder
    detours: int = 0  # moves that put a card just before its successor, which can then move a second time
    honest: bool = True  # whether spaces that ask for their own card are kept
    loose: bool = False  # spaces may lie together, and Kings are sent in from the edge


# The recipes that play backwards, in `kernels/backwards.py`.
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


def is_composed(recipe: int) -> bool:
    return recipe in COMPOSED


def deal(recipe: int, number: int, top: int = KING) -> Cards:
    """The cards in the order dealt. The aces mark the spaces."""
    if is_composed(recipe):
        return _composed(recipe, number, top)[0]
    return Stream(DECK_STREAM, number).shuffled(pack_up_to(top))


def known_line(recipe: int, number: int, top: int = KING) -> tuple[str, ...]:
    """Moves that win a composed deal under every house rule. A shuffle has none."""
    return _composed(recipe, number, top)[1] if is_composed(recipe) else ()


def reshuffle_orders(number: int, count: int, top: int = KING) -> tuple[Cards, ...]:
    stream = Stream(ORDER_STREAM, number)
    return tuple(stream.shuffled(pack_up_to(top)) for _ in range(count))


def _composed(recipe: int, number: int, top: int) -> tuple[Cards, tuple[str, ...]]:
    from cardprint.games.montana.kernels.backwards import compose
    from cardprint.games.montana.kernels.packed import notation

    (work,) = compose(recipe, [number], top)
    deck = tuple(PACK[card] for card in work["deck"] if PACK[card].rank <= top)
    return deck, notation(work["undone"][: work["length"]][::-1].tolist())


def fits(deck: list[Card], card: Card, place: int) -> bool:
    """Whether a move could put the card there."""
    if place % (len(deck) // ROWS) == 0:
        return card.rank == 2
    return card.rank > 2 and deck[place - 1] == (card.rank - 1, card.suit)
