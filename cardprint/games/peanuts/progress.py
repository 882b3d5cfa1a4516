"""What it means to be stuck.

A player gets somewhere by playing to the middle, by moving a peanut or a card of the hand to a column, or by
turning up a face-down card. None of these can be undone. A player is stuck when no amount of turning the hand
and shifting cards between columns leads to one of them.
"""

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from cardprint.core.cards import ACE, KING, PACK, Card, Cards, Suit
from cardprint.games.peanuts.position import PACKET, Layout, Middle, Player, Position
from cardprint.kinds.tableau import fits_on

ACES = tuple(Card(ACE, suit) for suit in Suit)


class Shift(NamedTuple):
    card: Card
    column: int
    onto: Card | None


class Arrangement(NamedTuple):
    """Columns that shifting can reach, the shifts on the way, and one that would then turn up a card."""

    layout: Layout
    shifts: tuple[Shift, ...]
    uncovering: Shift | None


def openings(tops: Iterable[Card]) -> set[Card]:
    """The cards that the middle takes. An Ace needs no pile."""
    return {*ACES, *(PACK[top.number + 1] for top in tops if top.rank < KING)}


def columns_for(card: Card, layout: Layout) -> list[int]:
    return [place for place, (_, shown) in enumerate(layout) if not shown or fits_on(card, shown[-1])]


@lru_cache(maxsize=512)
def arrangements(layout: Layout) -> tuple[Arrangement, ...]:
    """The layout itself and those that shifting reaches, nearest first.

    The search stops one shift after a column falls empty. Nothing is missed: that column takes any peanut,
    any card of the hand, or whatever covers a card that is wanted.
    """
    found, seen = [], {frozenset(layout)}
    queue: list[tuple[Layout, tuple[Shift, ...], bool]] = [(layout, (), False)]
    for here, shifts, is_last in queue:
        uncovering = None
        has_space = not all(shown for _, shown in here)
        for shift, after in () if is_last else _shifts(here):
            if after is None:
                uncovering = uncovering or shift
            elif frozenset(after) not in seen:
                seen.add(frozenset(after))
                queue.append((after, (*shifts, shift), has_space))
        found.append(Arrangement(here, shifts, uncovering))
    return tuple(found)


def _shifts(layout: Layout) -> Iterator[tuple[Shift, Layout | None]]:
    """Each shift with the layout after it, or with None if it turns up a card. Deep columns come first."""
    for source in sorted(range(len(layout)), key=lambda place: -layout[place][0]):
        hidden, shown = layout[source]
        for at, card in enumerate(shown):
            for target in columns_for(card, layout):
                after = list(layout)
                after[source] = hidden, shown[:at]
                after[target] = layout[target][0], layout[target][1] + shown[at:]
                onto = layout[target][1][-1] if layout[target][1] else None
                yield Shift(card, target, onto), None if hidden and not at else tuple(after)


def gets_somewhere(arrangement: Arrangement, loose: Iterable[Card], wanted: Container[Card]) -> bool:
    """`loose` are the cards on offer from the peanuts and the hand."""
    layout = arrangement.layout
    return (
        arrangement.uncovering is not None
        or any(shown[-1] in wanted for _, shown in layout if shown)
        or any(card in wanted or columns_for(card, layout) for card in loose)
    )


def cards_that_turn_up(player: Player) -> Cards:
    """Every card that comes to the top of the waste by turning alone, in this pass or a later one."""
    size = len(player.hand)
    depths = {*range(player.turned, size, PACKET), *range(0, size, PACKET), size} - {0}
    return tuple(player.hand[depth - 1] for depth in sorted(depths))


def is_stuck(player: Player, middle: Middle) -> bool:
    loose = player.peanuts[-1:] + cards_that_turn_up(player)
    wanted = openings(pile[-1].card for pile in middle)
    return not any(gets_somewhere(way, loose, wanted) for way in arrangements(player.layout))


def everyone_is_stuck(position: Position) -> bool:
    return all(is_stuck(player, position.middle) for player in position.players)
