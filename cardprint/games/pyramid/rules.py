"""The rules of 13 Pyramid."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations
from typing import ClassVar

from cardprint.core.cards import BY_NOTATION, Card, Cards, require_whole_pack
from cardprint.core.errors import IllegalMoveError, MalformedMoveError, quoted
from cardprint.core.options import YES_NO, HouseRules, Option
from cardprint.core.records import Record

TARGET = 13
MOST_ROWS = 7
# Places are numbered row by row from the top, and rows from 0.
ROW_OF = tuple(row for row in range(MOST_ROWS) for _ in range(row + 1))

OPTIONS = (
    Option("rows", 6, range(3, MOST_ROWS + 1), "how many rows the pyramid has"),
    Option("sums", "any", ("any", "pairs"), "may any number of cards make 13, or two at most?"),
    Option("covered-pair", True, YES_NO, "may a card go together with the only card that covers it?"),
    Option("free-draw", False, YES_NO, "may you draw at any time, and decline a usable card?"),
)


def places_in(rows: int) -> int:
    return rows * (rows + 1) // 2


def places_on(place: int) -> tuple[int, int]:
    """The two places in the next row that overlap this one."""
    left = place + ROW_OF[place] + 1
    return left, left + 1


def total(cards: Iterable[Card]) -> int:
    return sum(card.rank for card in cards)


@lru_cache(maxsize=1024)
def sums(cards: Cards, most: int) -> Mapping[int, list[Cards]]:
    """The sets of at most so many of these cards, smallest first, by what they add up to."""
    found: dict[int, list[Cards]] = {}
    for count in range(1, most + 1):
        for chosen in combinations(cards, count):
            found.setdefault(total(chosen), []).append(chosen)
    return found


@dataclass(frozen=True)
class Position:
    """`places` has None where a card has gone. `drawn` is a usable card that waits; no other is kept."""

    places: tuple[Card | None, ...]
    deck: Cards
    drawn: Card | None = None
    gone: frozenset[Card] = frozenset()

    @cached_property
    def standing(self) -> Cards:
        return tuple(card for card in self.places if card)

    @cached_property
    def uncovered(self) -> Cards:
        return tuple(card for place, card in enumerate(self.places) if card and not any(self._on(place)))

    def covering(self, card: Card) -> Cards:
        return tuple(filter(None, self._on(self.places.index(card))))

    def _on(self, place: int) -> tuple[Card | None, ...]:
        left, right = places_on(place)
        return self.places[left : right + 1]


@dataclass(frozen=True)
class Take:
    """Cards removed together, the drawn card among them if it is used."""

    cards: frozenset[Card]

    @property
    def highest_first(self) -> Cards:
        return tuple(sorted(self.cards, reverse=True))

    def __str__(self) -> str:
        return "+".join(map(str, self.highest_first))


@dataclass(frozen=True)
class Draw:
    highest_first: ClassVar[Cards] = ()  # it takes no cards

    def __str__(self) -> str:
        return "draw"


Move = Take | Draw


class PyramidRules:
    def __init__(self, rules: HouseRules) -> None:
        self.rows = int(rules["rows"])
        self.pairs_only = rules["sums"] == "pairs"
        self.covered_pair = bool(rules["covered-pair"])
        self.free_draw = bool(rules["free-draw"])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PyramidRules) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def start(self, record: Record) -> Position:
        deck, size = record.deck or (), places_in(self.rows)
        require_whole_pack(deck, "deck")
        return Position(deck[:size], deck[size:])

    def is_won(self, position: Position) -> bool:
        return not any(position.places)

    def legal_moves(self, position: Position) -> list[Move]:
        """Puzzles' codes depend on the order of the takes, so it never changes."""
        moves: list[Move] = [*self._sums(position, position.drawn)]
        may_draw = self.free_draw or not moves
        if not position.drawn:
            moves += self._covered_pairs(position)
        if may_draw and position.deck and not self.is_won(position):
            moves.append(Draw())
        return moves

    def apply(self, position: Position, move: Move) -> Position:
        if self.is_won(position):
            raise IllegalMoveError("game-over", "The game is already won.")
        if isinstance(move, Draw):
            return self._draw(position)
        self._check_take(position, move)
        places = tuple(None if card in move.cards else card for card in position.places)
        return Position(places, position.deck, None, position.gone | move.cards)

    def read_move(self, text: str) -> Move:
        if text == "draw":
            return Draw()
        names = text.split("+")
        if not all(name in BY_NOTATION for name in names):
            raise MalformedMoveError(f'{quoted(text)} is not a move. Write "9C+3D+AS", "KS" or "draw".')
        if len(set(names)) < len(names):
            raise MalformedMoveError(f"{quoted(text)} names a card twice.")
        return Take(frozenset(BY_NOTATION[name] for name in names))

    def _sums(self, position: Position, drawn: Card | None) -> Iterator[Take]:
        """Each way for uncovered cards to make 13, together with the drawn card if one is given."""
        uncovered, given = position.uncovered, (drawn,) if drawn else ()
        most = 2 - len(given) if self.pairs_only else len(uncovered)
        for cards in sums(uncovered, most).get(TARGET - total(given), ()):
            yield Take(frozenset(cards + given))

    def _covered_pairs(self, position: Position) -> Iterator[Take]:
        lacking = {TARGET - cover.rank for cover in position.uncovered if self.covered_pair}
        for card in position.standing:
            match position.covering(card) if card.rank in lacking else ():
                case (cover,) if card.rank + cover.rank == TARGET and not position.covering(cover):
                    yield Take(frozenset((card, cover)))

    def _draw(self, position: Position) -> Position:
        if not position.deck:
            raise IllegalMoveError("deck-empty", "The deck is used up, and there is only one pass.")
        if not self.free_draw:
            if position.drawn:
                raise IllegalMoveError("must-use", f"The drawn {position.drawn.label} makes 13, so use it.")
            if any(self._sums(position, None)):
                raise IllegalMoveError("draw-too-soon", "You may draw only when no uncovered cards make 13.")
        card, gone = position.deck[0], position.gone.union(filter(None, [position.drawn]))
        if any(self._sums(position, card)):
            return replace(position, deck=position.deck[1:], drawn=card, gone=gone)
        return replace(position, deck=position.deck[1:], drawn=None, gone=gone | {card})

    def _check_take(self, position: Position, move: Take) -> None:
        cards = move.highest_first
        for card in cards:
            if card in position.gone:
                raise IllegalMoveError("card-gone", f"{card.label} has gone for good.")
            if card in position.deck:
                raise IllegalMoveError("not-drawn", f"{card.label} has not been drawn yet.")
        if position.drawn and position.drawn not in cards:
            raise IllegalMoveError("drawn-waits", f"The drawn {position.drawn.label} is waiting to be used.")
        if total(cards) != TARGET:
            raise IllegalMoveError("not-13", f"That makes {total(cards)}, not 13.")
        if self.pairs_only and len(cards) > 2:
            raise IllegalMoveError("pairs-only", "The house rules allow at most two cards at a time.")
        for card in cards:
            if card != position.drawn and position.covering(card):
                self._check_covered_pair(position, card, cards)

    def _check_covered_pair(self, position: Position, card: Card, cards: Cards) -> None:
        covers = position.covering(card)
        if others := [cover for cover in covers if cover not in cards]:
            raise IllegalMoveError("covered", f"{card.label} is covered by {others[0].label}.")
        if not self.covered_pair:
            raise IllegalMoveError(
                "no-covered-pair", "The house rules don't let a card go with the card that covers it."
            )
        if len(cards) > 2:
            raise IllegalMoveError("third-card", "No third card may join a card and the one that covers it.")
        if position.covering(covers[0]):
            raise IllegalMoveError("cover-covered", f"{covers[0].label} must itself be uncovered first.")
