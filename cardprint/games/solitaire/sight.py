"""What a Solitaire player can tell by looking: of a position, and of a move made in it."""

from itertools import accumulate
from typing import NamedTuple

from cardprint.core.cards import KING, PACK, Card, Cards, Suit
from cardprint.core.rules import Line
from cardprint.games.solitaire.rules import Build, Move, PlayUp, Position
from cardprint.games.solitaire.skills import HIGHEST_LOW_RANK
from cardprint.kinds.tableau import fits_on
from cardprint.page.text import Phrase, phrase


class Play(NamedTuple):
    """A move of a card, and what it does."""

    card: Card
    up: bool
    onto: Card | None  # none if it goes up, or to an empty column
    from_waste: bool
    hidden: int  # the cards under it, if it turns one of them up
    bared: Card | None  # the face-up card that it leaves at the end of its column
    empties: bool
    safe: bool  # it goes up, and can't be missed

    @property
    def splits(self) -> bool:
        return bool(self.bared) and not self.up

    @property
    def is_laid(self) -> bool:
        """From the waste onto a column."""
        return self.from_waste and not self.up

    @property
    def is_routine(self) -> bool:
        return self.up and self.card.rank <= 2


def play_of(position: Position, move: Move) -> Play | None:
    """None for a turn of the stock."""
    if not isinstance(move, Build | PlayUp):
        return None
    card, source = move.card, position.column_of(move.card)
    hidden, shown = ((), ()) if source is None else position.columns[source]
    whole = shown[:1] == (card,)
    target = position.columns[move.column].shown if isinstance(move, Build) else ()
    return Play(
        card,
        up=isinstance(move, PlayUp),
        onto=target[-1] if target else None,
        from_waste=card in position.waste[-1:],
        hidden=len(hidden) * whole,
        bared=shown[shown.index(card) - 1] if shown and not whole else None,
        empties=whole and not hidden,
        safe=isinstance(move, PlayUp) and is_safe(position, card),
    )


def cards_seen(line: Line[Position, Move]) -> list[frozenset[Card]]:
    """For each position of the line, the cards that have been face up so far."""
    return list(accumulate(map(in_sight, line.positions), lambda earlier, now: earlier | now))


def in_sight(position: Position) -> frozenset[Card]:
    return frozenset(position.waste[-1:]).union(*(column.shown for column in position.columns))


def buried(position: Position) -> dict[Card, int]:
    """The cards that lie on hidden ones, each with how many, deepest first."""
    deepest = sorted(position.columns, key=lambda column: -len(column.hidden))
    return {shown[0]: len(hidden) for hidden, shown in deepest if hidden}


def ends(position: Position) -> Cards:
    return tuple(column.shown[-1] for column in position.columns if column.shown)


def has_room(position: Position) -> bool:
    return any(not column.shown for column in position.columns)


def next_up(position: Position) -> Cards:
    return tuple(Card(position.up[suit] + 1, suit) for suit in Suit if position.up[suit] < KING)


def diggers(position: Position) -> Cards:
    """The cards that can move off hidden ones, deepest first."""
    last, rising = ends(position), next_up(position)
    return tuple(
        card
        for card in buried(position)
        if any(fits_on(card, end) for end in last)
        or (card in last and card in rising)
        or (card.rank == KING and has_room(position))
    )


def playable_waste(position: Position) -> Card | None:
    """The waste's top card, if it has somewhere to go."""
    for card in position.waste[-1:]:
        fits = any(fits_on(card, end) for end in ends(position))
        if fits or card in next_up(position) or (card.rank == KING and has_room(position)):
            return card
    return None


def heir(position: Position, card: Card) -> Card | None:
    """The card on most hidden ones that could land on this one."""
    return next((other for other in buried(position) if fits_on(other, card)), None)


def lodgers(position: Position, card: Card) -> Cards:
    """The cards that could land on this one, and have not gone up."""
    return tuple(other for other in PACK if fits_on(other, card) and other.rank > position.up[other.suit])


def is_safe(position: Position, card: Card) -> bool:
    return card.rank <= 2 or not lodgers(position, card) or not buried(position)


def is_low(card: Card) -> bool:
    return card.rank <= HIGHEST_LOW_RANK


def number(count: int) -> Phrase | None:
    return phrase("plans.number", count=count) if count else None


def depth(count: int) -> Phrase | None:
    """So many hidden cards, in words."""
    return phrase("plans.hidden", count=count, number=number(count)) if count else None


def kind(rank: int, red: bool) -> Phrase:
    """Either of two cards, such as a red 7."""
    return phrase("plans.kind", rank=rank, red=red)


def place_for(card: Card) -> Phrase:
    return kind(card.rank + 1, not card.suit.is_red)


def fitting_on(card: Card) -> Phrase:
    return kind(card.rank - 1, not card.suit.is_red)
