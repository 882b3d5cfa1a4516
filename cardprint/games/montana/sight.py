"""What a player can see on the table: whose home each place is, and what a move does.

A card's home is its place in the won game, which is known once a 2 of its suit starts a row.
Puzzle codes depend on the answers given here, so they are frozen. A new way of looking is a new function.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations

from cardprint.core.cards import Card, Cards, Suit
from cardprint.core.rules import Line
from cardprint.games.montana.rules import ROWS, MontanaRules, Move, Position, Shift, predecessor


def suit_of_row(position: Position, row: int) -> Suit | None:
    first = position.places[row * position.width]
    return first.suit if first and first.rank == 2 else None


def free_rows(position: Position) -> list[int]:
    return [row for row in range(ROWS) if suit_of_row(position, row) is None]


def free_suits(position: Position) -> list[Suit]:
    taken = [suit_of_row(position, row) for row in range(ROWS)]
    return [suit for suit in Suit if suit not in taken]


def owner(position: Position, place: int) -> Card | None:
    """The card whose home this is. The last row needs no 2 to say whose it is."""
    row, column = divmod(place, position.width)
    suit = suit_of_row(position, row)
    if suit is None and len(left := free_suits(position)) == 1:
        suit = left[0]
    return Card(column + 2, suit) if suit is not None and column + 2 <= position.width else None


def at_home_if(position: Position, suit: Suit, row: int) -> Cards:
    """The cards, 2 aside, that are at home if this suit takes this row."""
    cards = position.rows[row][1:-1]
    return tuple(card for rank, card in enumerate(cards, 3) if card and card == (rank, suit))


def clear_row(position: Position, suit: Suit) -> int | None:
    """The free row where a free suit has two or more at home: more than elsewhere, and than any other."""
    counts = {
        (s, r): len(at_home_if(position, s, r)) for s in free_suits(position) for r in free_rows(position)
    }
    row = max(free_rows(position), key=lambda row: counts[suit, row])
    rivals = [count for (s, r), count in counts.items() if (s == suit) != (r == row)]
    return row if counts[suit, row] > max([1, *rivals]) else None


def sharings(position: Position) -> Iterator[tuple[int, list[tuple[Suit, int]]]]:
    """Each way to give the free rows to the free suits, after the number of cards that are then at home."""
    for suits in permutations(free_suits(position)):
        pairs = list(zip(suits, free_rows(position), strict=True))
        yield sum(len(at_home_if(position, *pair)) for pair in pairs), pairs


def likely_owner(position: Position, place: int) -> Card | None:
    """Whose home this will be, in a row that has no 2 yet but is plainly one suit's."""
    row, column = divmod(place, position.width)
    suits = (suit for suit in free_suits(position) if clear_row(position, suit) == row)
    return next((Card(column + 2, suit) for suit in suits if column + 2 <= position.width), None)


def left_of(position: Position, place: int) -> Card | None:
    return position.places[place - 1] if place % position.width else None


def live_spaces(position: Position) -> list[int]:
    return [space for space in position.spaces if position.takes(space)]


class Effect:
    """A shift, tried out. `origin` is the place that its card leaves, and `space` the one that it fills."""

    def __init__(self, rules: MontanaRules, before: Position, move: Shift) -> None:
        card, result = move.card, rules.apply(before, move)
        self.rules, self.before, self.move, self.card, self.result = rules, before, move, card, result
        self.origin, self.space = before.places.index(card), result.places.index(card)
        self.row = self.space // rules.top  # where the card lands, from 0
        self.after = None if card.rank == 2 else predecessor(card)  # the card that it follows
        self.goes_home = owner(result, self.space) == card
        self.leaves_home = owner(before, self.origin) == card
        run = range(self.row * rules.top, self.space + 1)
        # Whether the card ends up in order.
        self.builds = all(result.places[p] and owner(result, p) == result.places[p] for p in run)

    def enables(self, later: "Effect") -> bool:
        """Whether it frees the other's space, or brings the card that the other follows."""
        return later.space == self.origin or later.after == self.card


def on_offer(rules: MontanaRules, position: Position) -> list[Effect]:
    return [Effect(rules, position, move) for move in rules.shifts(position)]


def effects(rules: MontanaRules, line: Line[Position, Move]) -> list[Effect | None]:
    """The effect of each move of a line, with None for a reshuffle."""
    played = zip(line.positions, line.moves, strict=False)
    return [Effect(rules, before, move) if isinstance(move, Shift) else None for before, move in played]


def links(position: Position, shifts: Sequence[Effect]) -> list[dict[str, object]] | None:
    """Backwards from the last move: each earlier card, what it follows, and the cards that it waits for.

    None unless each is another card, is needed for a later one, and waits only if it has to.
    """
    *earlier, _ = shifts
    needed = all(any(map(shift.enables, shifts[place + 1 :])) for place, shift in enumerate(earlier))
    if not needed or len({shift.card for shift in shifts}) < len(shifts) or not all(s.after for s in earlier):
        return None
    chain: list[dict[str, object]] = [
        {
            "card": shift.card,
            "after": shift.after,
            "waits_for": [other.card for other in shifts[:place] if other.enables(shift)],
        }
        for place, shift in reversed(list(enumerate(earlier)))
    ]
    free = {card for space in position.spaces for card in position.takes(space)}
    return None if any(link["waits_for"] and link["card"] in free for link in chain) else chain
