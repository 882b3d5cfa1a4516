"""The deal and the moves that a puzzle's code names. Codes depend on all of this, so it never changes.

The ending is composed first. The other cards are then arranged so that legal play leads there.
"""

from cardprint.core.cards import PACK, Card, Cards
from cardprint.core.chance import Stream
from cardprint.games.pyramid.puzzles.endings import KING, RANKS, Ending, Fork, Size, endings, uncovered, ways
from cardprint.games.pyramid.rules import TARGET, places_in

STREAM = "pyramid/puzzle"
FEWEST_ROWS = 4
LOWEST_OF_HIGH_HALF = 7
SIZES = (
    Size(standing=range(6, 8), deck=range(1, 3), ways=2),
    Size(standing=range(7, 9), deck=range(3, 5), ways=2),
    Size(standing=range(8, 11), deck=range(3, 6), ways=2),
    Size(standing=range(9, 11), deck=range(3, 6), ways=3),
    Size(standing=range(10, 11), deck=range(3, 7), ways=3),
)
RECIPES = range(len(SIZES) * len(Fork))


def recipe_of(size: int, fork: Fork) -> int:
    return size * len(Fork) + fork


def has_room(rows: int, *, pairs_only: bool) -> bool:
    """The ending lies above the bottom row. With pairs alone, one of three rows leaves little to choose."""
    return rows > FEWEST_ROWS or (rows == FEWEST_ROWS and not pairs_only)


def opening(recipe: int, number: int, rows: int, *, pairs_only: bool) -> tuple[Cards, tuple[str, ...]]:
    """The whole deck, and the moves that lead to the puzzle. Only for a pyramid that `has_room`."""
    stream, (size, fork) = Stream(f"{STREAM}/{recipe}", number), divmod(recipe, len(Fork))
    composed = endings(stream, SIZES[size], Fork(fork), rows - 1, pairs_only=pairs_only)
    return next(found for ending in composed if (found := _lead_up(stream, ending, rows)))


def _lead_up(stream: Stream, ending: Ending, rows: int) -> tuple[Cards, tuple[str, ...]] | None:
    """The places below the ending are cleared in pairs, and other cards are discarded first or last."""
    spare: dict[int, list[Card]] = {rank: [] for rank in RANKS}
    for card in stream.shuffled(PACK):
        spare[card.rank].append(card)
    ranks = [*ending.standing.values(), ending.drawn, *ending.deck]
    if any(ranks.count(rank) > len(spare[rank]) for rank in ranks):
        return None
    dealt = {place: spare[rank].pop() for place, rank in ending.standing.items()}
    last = [spare[rank].pop() for rank in (ending.drawn, *ending.deck)]
    pairs = [
        pair
        for high in stream.shuffled(range(LOWEST_OF_HIGH_HALF, KING))
        for pair in zip(spare[high], spare[TARGET - high], strict=False)
    ]
    bottom = range(places_in(rows - 1), places_in(rows))
    if not (cleared := _clear(dealt, bottom, pairs, spare[KING].copy())):
        return None
    drawn, moves = cleared
    used, start = {*dealt.values(), *drawn}, {place: dealt[place].rank for place in bottom}
    early: list[Card] = []
    late: list[Card] = []
    for rank, cards in spare.items():
        discards = [card for card in cards if card not in used]
        if TARGET - rank not in start.values():
            early += discards
        elif discards and TARGET - rank in ways(ending.standing):
            return None
        else:
            late += discards
    deck = (
        *(dealt[place] for place in range(places_in(rows))),
        *stream.shuffled(early),
        *drawn,
        *late,
        *last,
    )
    return deck, (*["draw"] * len(early), *moves, *["draw"] * (len(late) + 1))


def _clear(
    dealt: dict[int, Card], bottom: range, pairs: list[tuple[Card, Card]], kings: list[Card]
) -> tuple[list[Card], list[str]] | None:
    """Fill the empty places of `dealt` as they are uncovered. Gives the cards drawn, and the moves.

    The bottom row has the higher halves of pairs, so no 13 can be made within it.
    """
    kept, standing = len(dealt), list(range(bottom.stop))
    waiting, pairs = list(zip(bottom, pairs, strict=False)), pairs[len(bottom) :]
    dealt.update((place, high) for place, (high, _) in waiting)
    drawn, moves = [], []
    while len(standing) > kept:
        front = uncovered(standing)
        empty = [place for place in reversed(front) if place not in dealt]
        cards: Cards
        if waiting:
            place, cards = waiting.pop(0)
            places = [place, *empty[:1]]
            if not empty:
                if TARGET in ways({each: dealt[each].rank for each in front}):
                    return None
                drawn.append(cards[1])
                moves.append("draw")
        elif len(empty) > 1 and pairs:
            places, cards = empty[:2], pairs.pop(0)
        elif kings:
            places, cards = empty[:1], (kings.pop(),)
        else:
            return None
        dealt.update(zip(places, cards, strict=False))
        moves.append("+".join(map(str, cards)))
        standing = [place for place in standing if place not in places]
    return drawn, moves
