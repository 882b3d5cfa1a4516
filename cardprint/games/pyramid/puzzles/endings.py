"""The last few cards of a game, composed in ranks. Codes depend on all of this, so it never changes.

The deck is made to suit one way of using the drawn card. Plain play after each of the others gets stuck,
which proves nothing, but makes a puzzle likely.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from cardprint.core.chance import Stream
from cardprint.games.pyramid.rules import TARGET, places_in, places_on

MOST_ROWS, KING, LOWEST_HIGH = 4, 13, 10
RANKS = range(1, KING + 1)
# One in so many covered cards is another's partner, and one in so many draws follows a useless one.
PARTNERED, USELESS = 3, 5
TRIES_A_FORK = 6

Places = tuple[int, ...]
Standing = dict[int, int]  # the rank in each place


class Fork(IntEnum):
    """Why the drawn card can go in more than one way."""

    TWINS = 0  # cards of one rank
    SUM = 1  # one card, or two that add up to it
    HIGH_SUM = 2  # the same, where the right one is a 10, Jack or Queen
    PARTNER = 3  # the same, where a covered card needs one of them and can't get it from the deck


class Size(NamedTuple):
    standing: range
    deck: range
    ways: int  # the fewest, where four cards are uncovered


class Ending(NamedTuple):
    standing: Standing
    drawn: int
    deck: list[int]


def endings(stream: Stream, size: Size, fork: Fork, rows: int, *, pairs_only: bool) -> Iterator[Ending]:
    """Without end, in a pyramid of at most so many rows."""
    count, mates = stream.pick(size.standing), 1 if pairs_only else MOST_ROWS
    while True:
        places = list(range(places_in(min(rows, MOST_ROWS))))
        while len(places) > count:
            places.remove(stream.pick(uncovered(places)))
        wanted = stream.pick(range(LOWEST_HIGH if fork is Fork.HIGH_SUM else 2, TARGET))
        front = _front(stream, uncovered(places), wanted, twins=pairs_only or fork is Fork.TWINS)
        choices = ways(front, mates).get(wanted, ())
        if len(choices) < (size.ways if len(front) == MOST_ROWS else 2) or TARGET in ways(front):
            continue
        for _ in range(TRIES_A_FORK):
            right = choices[0] if fork is Fork.HIGH_SUM else stream.pick(choices)
            spared = _without(front, right).values()
            needed = stream.pick(list(spared)) if fork is Fork.PARTNER else None
            standing = _covering(stream, front, places, right, needed)
            deck = _deck_to_clear(stream, _without(standing, right), mates, size.deck[-1])
            if len(deck) not in size.deck or needed in deck:
                continue
            if not any(_clears(_without(standing, way), deck, mates) for way in choices if way != right):
                yield Ending(standing, TARGET - wanted, deck)


def uncovered(places: Iterable[int]) -> Places:
    return _uncovered(frozenset(places))


def ways(standing: Standing, most: int = TARGET) -> Mapping[int, Sequence[Places]]:
    """The sets of at most so many uncovered places, smallest first, by what their ranks add up to."""
    front = uncovered(standing)
    return _ways(front, tuple(map(standing.__getitem__, front)), most)


def _front(stream: Stream, places: Places, wanted: int, *, twins: bool) -> Standing:
    """Uncovered cards that are likely to make `wanted` in several ways."""
    part = stream.pick(range(1, wanted))
    likely = (wanted,) if twins else (wanted, part, wanted - part)
    palette = (*likely, *likely, stream.pick(range(1, KING)))
    return {place: stream.pick(palette) for place in places}


def _covering(
    stream: Stream, front: Standing, places: Iterable[int], right: Places, needed: int | None
) -> Standing:
    """With the covered cards added, one of them the partner of `needed`."""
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
    """A drawn card may take up to `mates` cards. It gives up on a deck that is too long."""
    deck: list[int] = []
    while standing and len(deck) <= longest:
        if not (takes := ways(standing, mates + 1).get(TARGET)):
            totals = ways(standing, mates)
            if stream.below(USELESS) == 0:
                deck.append(stream.pick([rank for rank in RANKS if TARGET - rank not in totals]))
            total = stream.pick([total for total in totals if total < TARGET])
            deck.append(TARGET - total)
            takes = totals[total]
        standing = _without(standing, stream.pick(takes))
    return deck


def _clears(standing: Standing, deck: Sequence[int], mates: int) -> bool:
    """By always taking the first 13 to hand."""
    to_come = list(deck)
    while standing:
        takes = ways(standing, mates + 1).get(TARGET)
        while not takes and to_come:
            takes = ways(standing, mates).get(TARGET - to_come.pop(0))
        if not takes:
            return False
        standing = _without(standing, takes[0])
    return True


def _without(standing: Standing, places: Places) -> Standing:
    return {place: rank for place, rank in standing.items() if place not in places}


@cache
def _uncovered(places: frozenset[int]) -> Places:
    return tuple(sorted(place for place in places if places.isdisjoint(places_on(place))))


@lru_cache(maxsize=2**14)
def _ways(places: Places, ranks: tuple[int, ...], most: int) -> Mapping[int, Sequence[Places]]:
    found: dict[int, list[Places]] = {}
    for count in range(1, min(most, len(places)) + 1):
        for chosen, values in zip(combinations(places, count), combinations(ranks, count), strict=True):
            found.setdefault(sum(values), []).append(chosen)
    return found
