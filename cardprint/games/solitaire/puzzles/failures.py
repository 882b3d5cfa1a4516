"""Why a move loses: the card that can never leave its hidden ones, and where the cards that it needs lie."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from cardprint.core.cards import PACK, Card
from cardprint.games.solitaire.puzzles.looking import dead_end
from cardprint.games.solitaire.rules import Move, Position, SolitaireRules
from cardprint.kinds.tableau import fits_on


class Plight(StrEnum):
    GONE_UP = auto()
    FACE_DOWN = auto()
    COVERED = auto()
    OUT_OF_REACH = auto()  # it never comes to the top of the waste
    HOMELESS = auto()  # it does, but never has a column to go to


class Lack(NamedTuple):
    """A card that is not to be had, however the game goes on, and the card that it lies `under`."""

    card: Card
    plight: Plight
    under: Card | None = None


class Failure(NamedTuple):
    """`stuck` can't go up for want of `first`, which may be itself, nor move for want of `places`."""

    stuck: Card
    first: Lack
    places: Sequence[Lack]


def failures(rules: SolitaireRules, position: Position, move: Move) -> list[Failure]:
    """One for each card that the move leaves stuck for good. Empty unless every way on has been tried."""
    future = dead_end(rules, rules.apply(position, move)) or []
    covers = _last_covers(future)
    found = []
    for stuck in dict.fromkeys(covers.values()):
        in_sight = [later for later in future if later.column_of(stuck) is not None]
        highest = max(later.up[stuck.suit] for later in in_sight)
        first = _lasting_lack(Card(highest + 1, stuck.suit), in_sight, covers)
        places = [_lasting_lack(card, in_sight, covers) for card in PACK if fits_on(stuck, card)]
        if first and first.plight is not Plight.HOMELESS and all(places):
            found.append(Failure(stuck, first, [place for place in places if place]))
    return found


def _last_covers(future: Sequence[Position]) -> dict[Card, Card]:
    """For each card that is never turned up, the card at which the digging stops."""
    covers = {}
    for stages in zip(*(later.columns for later in future), strict=True):
        hidden, shown = min(stages, key=lambda column: len(column.hidden))
        if hidden:
            covers.update(dict.fromkeys(hidden, shown[0]))
    return covers


def _lasting_lack(card: Card, future: Sequence[Position], covers: Mapping[Card, Card]) -> Lack | None:
    if card in covers:
        return Lack(card, Plight.FACE_DOWN, covers[card])
    if all(card in later.waste + later.stock or card.rank <= later.up[card.suit] for later in future):
        if all(card.rank <= later.up[card.suit] for later in future):
            return Lack(card, Plight.GONE_UP)
        seen = any(card in later.waste[-1:] for later in future)
        return Lack(card, Plight.HOMELESS if seen else Plight.OUT_OF_REACH)
    lying_on = {_lying_on(card, later) for later in future}
    cover = lying_on.pop()
    return Lack(card, Plight.COVERED, cover) if cover and not lying_on else None


def _lying_on(card: Card, position: Position) -> Card | None:
    pairs = (pair for column in position.columns for pair in pairwise(column.shown))
    return next((cover for under, cover in pairs if under == card), None)
