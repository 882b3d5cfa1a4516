"""The rules of 13 Pyramid."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations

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


@dataclass(frozen=True)
class Table:
    """`places` has None where a card has gone. `drawn` is a usable card that waits; no other is kept."""

    places: tuple[Card | None, ...]
    deck: Cards
    drawn: Card | None = None
    gone: frozenset[Card] = frozenset()

    @property
    def standing(self) -> Cards:
        return tuple(card for card in self.places if card)

    @property
    def uncovered(self) -> Cards:
        return tuple(card for card in self.standing if not self.covering(card))

    def covering(self, card: Card) -> Cards:
        left, right = places_on(self.places.index(card))
        return tuple(cover for cover in self.places[left : right + 1] if cover)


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
    def __str__(self) -> str:
        return "draw"


Move = Take | Draw


class PyramidRules:
    def __init__(self, rules: HouseRules) -> None:
        self.rows = int(rules["rows"])
        self.pairs_only = rules["sums"] == "pairs"
        self.covered_pair = bool(rules["covered-pair"])
        self.free_draw = bool(rules["free-draw"])

    def start(self, record: Record) -> Table:
        deck, size = record.deck or (), places_in(self.rows)
        require_whole_pack(deck, "deck")
        return Table(deck[:size], deck[size:])

    def is_won(self, table: Table) -> bool:
        return not any(table.places)

    def all_cards(self, table: Table) -> Iterable[Card]:
        return (*table.standing, *table.deck, *table.gone, *filter(None, [table.drawn]))

    def legal_moves(self, table: Table) -> list[Move]:
        moves: list[Move] = [*self._sums(table, table.drawn)]
        may_draw = self.free_draw or not moves
        if not table.drawn:
            moves += self._covered_pairs(table)
        if may_draw and table.deck and not self.is_won(table):
            moves.append(Draw())
        return moves

    def apply(self, table: Table, move: Move) -> Table:
        if self.is_won(table):
            raise IllegalMoveError("game-over", "The game is already won.")
        if isinstance(move, Draw):
            return self._draw(table)
        self._check_take(table, move)
        places = tuple(None if card in move.cards else card for card in table.places)
        return Table(places, table.deck, None, table.gone | move.cards)

    def read_move(self, text: str) -> Move:
        if text == "draw":
            return Draw()
        names = text.split("+")
        if not all(name in BY_NOTATION for name in names):
            raise MalformedMoveError(f'{quoted(text)} is not a move. Write "9C+3D+AS", "KS" or "draw".')
        if len(set(names)) < len(names):
            raise MalformedMoveError(f"{quoted(text)} names a card twice.")
        return Take(frozenset(BY_NOTATION[name] for name in names))

    def _sums(self, table: Table, drawn: Card | None) -> Iterator[Take]:
        """Each way for uncovered cards to make 13, together with the drawn card if one is given."""
        uncovered, given = table.uncovered, (drawn,) if drawn else ()
        most = 2 - len(given) if self.pairs_only else len(uncovered)
        for count in range(1, most + 1):
            for cards in combinations(uncovered, count):
                if total(cards + given) == TARGET:
                    yield Take(frozenset(cards + given))

    def _covered_pairs(self, table: Table) -> Iterator[Take]:
        for card in table.standing if self.covered_pair else ():
            match table.covering(card):
                case (cover,) if card.rank + cover.rank == TARGET and not table.covering(cover):
                    yield Take(frozenset((card, cover)))

    def _draw(self, table: Table) -> Table:
        if not table.deck:
            raise IllegalMoveError("deck-empty", "The deck is used up, and there is only one pass.")
        if not self.free_draw:
            if table.drawn:
                raise IllegalMoveError("must-use", f"The drawn {table.drawn.label} makes 13, so use it.")
            if any(self._sums(table, None)):
                raise IllegalMoveError("draw-too-soon", "You may draw only when no uncovered cards make 13.")
        card, gone = table.deck[0], table.gone.union(filter(None, [table.drawn]))
        if any(self._sums(table, card)):
            return replace(table, deck=table.deck[1:], drawn=card, gone=gone)
        return replace(table, deck=table.deck[1:], drawn=None, gone=gone | {card})

    def _check_take(self, table: Table, move: Take) -> None:
        cards = move.highest_first
        for card in cards:
            if card in table.gone:
                raise IllegalMoveError("card-gone", f"{card.label} has gone for good.")
            if card in table.deck:
                raise IllegalMoveError("not-drawn", f"{card.label} has not been drawn yet.")
        if table.drawn and table.drawn not in cards:
            raise IllegalMoveError("drawn-waits", f"The drawn {table.drawn.label} is waiting to be used.")
        if total(cards) != TARGET:
            raise IllegalMoveError("not-13", f"That makes {total(cards)}, not 13.")
        if self.pairs_only and len(cards) > 2:
            raise IllegalMoveError("pairs-only", "The house rules allow at most two cards at a time.")
        for card in cards:
            if card != table.drawn and table.covering(card):
                self._check_covered_pair(table, card, cards)

    def _check_covered_pair(self, table: Table, card: Card, cards: Cards) -> None:
        covers = table.covering(card)
        if others := [cover for cover in covers if cover not in cards]:
            raise IllegalMoveError("covered", f"{card.label} is covered by {others[0].label}.")
        if not self.covered_pair:
            raise IllegalMoveError(
                "no-covered-pair", "The house rules don't let a card go with the card that covers it."
            )
        if len(cards) > 2:
            raise IllegalMoveError("third-card", "No third card may join a card and the one that covers it.")
        if table.covering(covers[0]):
            raise IllegalMoveError("cover-covered", f"{covers[0].label} must itself be uncovered first.")
