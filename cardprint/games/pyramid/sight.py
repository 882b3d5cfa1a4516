"""What a player can tell from the pyramid and the cards that have been face up.

Puzzles' codes depend on these facts, so more may be added but none may change.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from cardprint.core.cards import PACK, Card, Cards
from cardprint.games.pyramid.rules import ROW_OF, TARGET, Move, Position, PyramidRules, Take, places_on, sums

# In a pair that makes 13, the card from here up is the one that needs a partner.
LOWEST_NEEDY = 7
LOWEST_HIGH = 10


def unseen(position: Position) -> Counter[int]:
    """How many of each rank are still in the deck."""
    seen = {*position.places, *position.gone, position.drawn}
    return Counter(card.rank for card in PACK if card not in seen)


def takes(rules: PyramidRules, position: Position) -> list[Take]:
    return [move for move in rules.legal_moves(position) if isinstance(move, Take)]


def from_pyramid(position: Position, move: Move) -> Cards:
    """The cards that a move takes from the pyramid: a covering card first, else the highest."""
    cards = (card for card in move.highest_first if card != position.drawn)
    return tuple(sorted(cards, key=lambda card: bool(position.covering(card))))


def wanted(rules: PyramidRules, position: Position) -> dict[int, Cards]:
    """Each rank in the deck that would make 13, lowest first, with the fewest cards that it could take."""
    found = sums(position.uncovered, 1 if rules.pairs_only else len(position.uncovered))
    return {rank: found[TARGET - rank][0] for rank in sorted(unseen(position)) if TARGET - rank in found}


def useful_draws(rules: PyramidRules, position: Position) -> int:
    left = unseen(position)
    return sum(left[rank] for rank in wanted(rules, position))


def opened(before: Position, after: Position) -> Cards:
    already = before.uncovered
    return tuple(card for card in after.uncovered if card not in already)


def needy(position: Position) -> list[Card]:
    """The pyramid's cards that are the higher halves of pairs, highest first."""
    return sorted((card for card in position.standing if LOWEST_NEEDY <= card.rank < TARGET), reverse=True)


def partners(position: Position, card: Card) -> Cards:
    return tuple(other for other in position.standing if other.rank + card.rank == TARGET)


def partners_by_side(position: Position, card: Card) -> dict[str, list[Card]]:
    """A card's partners that were dealt before it, and so may lie beneath it, and those dealt after."""
    place, found = position.places.index, partners(position, card)
    return {
        "beneath": [other for other in found if place(other) < place(card)],
        "above": [other for other in found if place(other) > place(card)],
    }


def free_partners(rules: PyramidRules, position: Position, card: Card) -> Cards:
    """The partners in the pyramid that a card could some day go with."""
    place = position.places.index
    return tuple(other for other in partners(position, card) if not apart(rules, place(card), place(other)))


def has_smaller_cards(rules: PyramidRules, position: Position, card: Card, to_come: Iterable[int]) -> bool:
    """Whether two or more cards might make up what it lacks, of which one may be a rank still to come."""
    lacks, place = TARGET - card.rank, position.places.index
    small = (other for other in position.standing if other.rank < lacks and other != card)
    beside = tuple(other for other in small if not buried(place(card), place(other)))
    totals = sums(beside, 0 if rules.pairs_only else min(len(beside), lacks))
    return any(lacks - rank in totals for rank in (0, *to_come))


def apart(rules: PyramidRules, one: int, other: int) -> bool:
    """Whether the cards in two places can never go together, because one is buried under the other."""
    upper, lower = sorted((one, other))
    return buried(one, other) and not (rules.covered_pair and lower in places_on(upper))


def buried(one: int, other: int) -> bool:
    """Whether one of two places stays covered for as long as the other has a card."""
    return max(one, other) in _burying(min(one, other))


def held_up(place: int) -> int:
    """How many cards stay covered for as long as this place has a card."""
    return sum(buried(other, place) for other in range(place))


def blocker(position: Position, move: Move) -> tuple[Card | None, int]:
    """The 10, Jack or Queen that a move takes from the pyramid, if any, and how many cards it holds up."""
    card = next((card for card in from_pyramid(position, move) if LOWEST_HIGH <= card.rank < TARGET), None)
    return card, held_up(position.places.index(card)) if card else 0


def runs(rules: PyramidRules, position: Position, most: int) -> Iterator[tuple[tuple[Take, ...], Position]]:
    """Each way to go on taking 13s without a draw, for at most so many moves, and where it ends."""
    following = takes(rules, position) if most else []
    if not following:
        yield (), position
    for take in following:
        for rest, end in runs(rules, rules.apply(position, take), most - 1):
            yield (take, *rest), end


@cache
def _burying(place: int) -> frozenset[int]:
    covers = places_on(place) if ROW_OF[place] < ROW_OF[-1] else ()
    return frozenset(covers).union(*map(_burying, covers))
