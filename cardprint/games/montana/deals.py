"""From a recipe and a number to cards. Deal codes depend on every line here, so none of it ever changes."""

from typing import NamedTuple

from cardprint.core.cards import ACE, PACK, Card, Cards, Suit
from cardprint.core.chance import Stream
from cardprint.games.montana.rules import COLUMNS, ROW_STARTS, Shift

DECK_STREAM = "montana/deck"
ORDER_STREAM = "montana/reshuffles"
BACKWARD_STREAM = "montana/backward"


class Shape(NamedTuple):
    """How a recipe plays backwards, as chances in 100 at each step."""

    # Of taking any settled card, even from the middle of a sequence. Such moves are hard to find forwards.
    split: int
    # Of going on with the same sequence, so that the rows come apart at different times and the ranks mix.
    stay: int


PLAIN_SHUFFLE, GRADED_SHUFFLE, UNRAVELLED, TANGLED = range(4)
SHAPES = {UNRAVELLED: Shape(split=4, stay=50), TANGLED: Shape(split=15, stay=40)}
RECIPES = (PLAIN_SHUFFLE, GRADED_SHUFFLE, *SHAPES)

LEFT_SETTLED = 2
# What draws a card to a space, beside one point for each column between the two.
OTHER_ROW = 4
WHIM = 6


def is_composed(recipe: int) -> bool:
    return recipe in SHAPES


def deal(recipe: int, number: int) -> Cards:
    """The 52 cards in the order dealt. The aces mark the spaces."""
    if is_composed(recipe):
        return _play_backwards(recipe, number)[0]
    return Stream(DECK_STREAM, number).shuffled(PACK)


def known_line(recipe: int, number: int) -> tuple[str, ...]:
    """Moves that win a composed deal under every house rule. A shuffle has none."""
    return _play_backwards(recipe, number)[1] if is_composed(recipe) else ()


def reshuffle_orders(number: int, count: int) -> tuple[Cards, ...]:
    stream = Stream(ORDER_STREAM, number)
    return tuple(stream.shuffled(PACK) for _ in range(count))


def _play_backwards(recipe: int, number: int) -> tuple[Cards, tuple[str, ...]]:
    """Take a won game apart, moving settled cards into spaces until hardly any are left.

    It always ends: a 2 moves once at most, and any other card settles again only if its predecessor moves.
    """
    stream = Stream(f"{BACKWARD_STREAM}/{recipe}", number)
    deck = [Card(rank, suit) for suit in stream.shuffled(Suit) for rank in (*range(2, 14), ACE)]
    undone: list[str] = []
    place = 0
    while len(settled := [at for at, card in enumerate(deck) if _fits(deck, card, at)]) > LEFT_SETTLED:
        place = _next_to_leave(settled, place, SHAPES[recipe], stream)
        space = _space_for(deck, place, stream)
        undone.append(str(Shift(deck[place], place // COLUMNS if place in ROW_STARTS else None)))
        deck[place], deck[space] = deck[space], deck[place]
    return tuple(deck), tuple(reversed(undone))


def _fits(deck: list[Card], card: Card, place: int) -> bool:
    """Whether a move could put the card there. A card that fits where it stands is *settled*."""
    if place % COLUMNS == 0:
        return card.rank == 2
    return card.rank > 2 and deck[place - 1] == (card.rank - 1, card.suit)


def _next_to_leave(settled: list[int], last: int, shape: Shape, stream: Stream) -> int:
    roll = stream.below(100)
    if roll < shape.split:
        return stream.pick(settled)
    if roll < shape.split + shape.stay and last - 1 in settled:
        return last - 1
    return stream.pick([place for place in settled if place + 1 not in settled])


def _space_for(deck: list[Card], place: int, stream: Stream) -> int:
    """A space far from the card's place, so that neither rows nor columns betray the finished game."""

    def pull(space: int) -> int:
        other_row = space // COLUMNS != place // COLUMNS
        return abs(space % COLUMNS - place % COLUMNS) + OTHER_ROW * other_row + stream.below(WHIM)

    spaces = [space for space, card in enumerate(deck) if card.rank == ACE]
    return max((space for space in spaces if not _fits(deck, deck[place], space)), key=pull)
