"""The deal and the moves that a puzzle's code names. Codes depend on all of this, so it never changes.

The ending is composed first, in ranks, with a deck to suit one way of using the drawn card. Plain play after
each of the others gets stuck, which proves nothing, but makes a puzzle likely. The other cards are then
arranged so that legal play leads there.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from cardprint.core.cards import KING, PACK, Card, Cards
from cardprint.core.chance import Stream
from cardprint.games.pyramid.rules import TARGET, PyramidRules, places_in, places_on
from cardprint.games.pyramid.sight import LOWEST_HIGH, LOWEST_NEEDY

FEWEST_ROWS = 4  # of the pyramid
MOST_ROWS = 4  # of the ending
RANKS = range(1, KING + 1)
# One in so many covered cards is another's partner, and one in so many draws follows a useless one.
PARTNERED, USELESS = 3, 5
TRIES_A_FORK = 6

Places = tuple[int, ...]
Standing = dict[int, int]  # the rank in each place


class Fork(Enum):
    """Why the drawn card can go in more than one way."""

    TWINS = 0  # cards of one rank
    SUM = 1  # one card, or two that add up to it
    HIGH_SUM = 2  # the same, where the right one is a 10, Jack or Queen
    PARTNER = 3  # the same, where a covered card needs one of them and can't get it from the deck


class Size(NamedTuple):
    standing: range
    deck: range
    ways: int  # the fewest, where four cards are uncovered
    effort: range  # the turns that it takes to see through all the wrong choices, those choices included


class Ranks(NamedTuple):
    standing: Standing
    drawn: int
    deck: list[int]


def has_room(rules: PyramidRules) -> bool:
    """Whether an ending fits above the bottom row. With pairs alone, three rows leave little choice."""
    return rules.rows > FEWEST_ROWS or (rules.rows == FEWEST_ROWS and not rules.pairs_only)


def read_ranks(stored: str) -> Ranks:
    """A stored ending has each place's rank, or 0, and after a slash the drawn card's and the deck's."""
    places, (drawn, *deck) = ([*map(int, part.split())] for part in stored.split("/"))
    return Ranks({place: rank for place, rank in enumerate(places) if rank}, drawn, deck)


def composed(stream: Stream, size: Size, fork: Fork, rows: int, *, pairs_only: bool) -> Iterator[Ranks]:
    """Endings without end, in a pyramid of at most so many rows."""
    count, mates = stream.pick(size.standing), 1 if pairs_only else MOST_ROWS
    while True:
        places = list(range(places_in(min(rows, MOST_ROWS))))
        while len(places) > count:
            places.remove(stream.pick(_uncovered(frozenset(places))))
        wanted = stream.pick(range(LOWEST_HIGH if fork is Fork.HIGH_SUM else 2, TARGET))
        front = _front(stream, _uncovered(frozenset(places)), wanted, twins=pairs_only or fork is Fork.TWINS)
        choices = _ways(front, mates).get(wanted, ())
        if len(choices) < (size.ways if len(front) == MOST_ROWS else 2) or TARGET in _ways(front):
            continue
        for _ in range(TRIES_A_FORK):
            right = choices[0] if fork is Fork.HIGH_SUM else stream.pick(choices)
            spared = _without(front, right).values()
            needed = stream.pick(list(spared)) if fork is Fork.PARTNER else None
            standing = _covering(stream, front, places, right, needed)
            deck = _deck_to_clear(stream, _without(standing, right), mates, size.deck[-1])
            if len(deck) not in size.deck or needed in deck:
                continue
            if all(_left(_without(standing, way), deck, mates) for way in choices if way != right):
                yield Ranks(standing, TARGET - wanted, deck)


@cache
def _uncovered(places: frozenset[int]) -> Places:
    return tuple(sorted(place for place in places if places.isdisjoint(places_on(place))))


def _ways(standing: Standing, most: int = TARGET) -> Mapping[int, Sequence[Places]]:
    """The sets of at most so many uncovered places, smallest first, by what their ranks add up to."""
    front = _uncovered(frozenset(standing))
    return _sums(front, tuple(map(standing.__getitem__, front)), min(most, len(front)))


def _front(stream: Stream, places: Places, wanted: int, *, twins: bool) -> Standing:
    """Uncovered cards that are likely to make `wanted` in several ways."""
    part = stream.pick(range(1, wanted))
    likely = (wanted,) if twins else (wanted, part, wanted - part)
    palette = (*likely, *likely, stream.pick(range(1, KING)))
    return {place: stream.pick(palette) for place in places}


def _covering(
    stream: Stream, front: Standing, places: Iterable[int], right: Places, needed: int | None
) -> Standing:
    """The ending with its covered cards added, one of them the partner of `needed`."""
    standing = dict(front)
    for place in stream.shuffled(place for place in places if place not in front):
        if needed:
            standing[place], needed = TARGET - needed, None
        elif stream.below(PARTNERED) == 0:
            spared = [rank for rank in _without(standing, right).values() if rank != KING]
            standing[place] = TARGET - stream.pick(spared)
        else:
            standing[place] = stream.pick(RANKS)
    return standing


def _deck_to_clear(stream: Stream, standing: Standing, mates: int, longest: int) -> list[int]:
    """A deck whose cards take up to `mates` each and clear these, unless it grows too long first."""
    deck: list[int] = []
    while standing and len(deck) <= longest:
        if not (takes := _ways(standing, mates + 1).get(TARGET)):
            totals = _ways(standing, mates)
            if stream.below(USELESS) == 0:
                deck.append(stream.pick([rank for rank in RANKS if TARGET - rank not in totals]))
            total = stream.pick([total for total in totals if total < TARGET])
            deck.append(TARGET - total)
            takes = totals[total]
        standing = _without(standing, stream.pick(takes))
    return deck


def _left(standing: Standing, deck: Sequence[int], mates: int) -> Standing:
    """What always taking the first 13 to hand leaves of the ending."""
    to_come = list(deck)
    while standing:
        takes = _ways(standing, mates + 1).get(TARGET)
        while not takes and to_come:
            takes = _ways(standing, mates).get(TARGET - to_come.pop(0))
        if not takes:
            break
        standing = _without(standing, takes[0])
    return standing


def _without(standing: Standing, places: Places) -> Standing:
    return {place: rank for place, rank in standing.items() if place not in places}


@lru_cache(maxsize=2**14)
def _sums(places: Places, ranks: tuple[int, ...], most: int) -> Mapping[int, Sequence[Places]]:
    found: dict[int, list[Places]] = {}
    for count in range(1, min(most, len(places)) + 1):
        for chosen, values in zip(combinations(places, count), combinations(ranks, count), strict=True):
            found.setdefault(sum(values), []).append(chosen)
    return found


def lead_up(stream: Stream, ending: Ranks, rows: int) -> tuple[Cards, tuple[str, ...]] | None:
    """The whole deck, and the moves that lead to the ending, unless this shuffle of the other cards won't do.

    The places below the ending are cleared in pairs, and other cards are discarded first or last.
    """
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
        for high in stream.shuffled(range(LOWEST_NEEDY, KING))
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
        elif discards and TARGET - rank in _ways(ending.standing):
            return None
        else:
            late += discards
    pyramid = (dealt[place] for place in range(places_in(rows)))
    deck = (*pyramid, *stream.shuffled(early), *drawn, *late, *last)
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
        front = _uncovered(frozenset(standing))
        empty = [place for place in reversed(front) if place not in dealt]
        cards: Cards
        if waiting:
            place, cards = waiting.pop(0)
            places = [place, *empty[:1]]
            if not empty:
                if TARGET in _ways({each: dealt[each].rank for each in front}):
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
