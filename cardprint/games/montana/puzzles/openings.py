"""From a recipe and a number to a position. Puzzle codes depend on every line here, so it never changes.

A won game is played backwards in one corner, so that the rest stays in order, until the move that would come
next has the recipe's shape and other moves look like traps. Nothing is proved here. An ace is a space.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from cardprint.core.cards import ACE, Card, Cards, Suit
from cardprint.core.chance import Stream

STREAM = "montana/puzzle"
ROWS = 4
ATTEMPTS, FUSSY_ATTEMPTS, FURTHER_MOVES, LEAD_IN = 60, 50, 7, 3
FARTHEST_SLIDE = 4
# Each backward move is the best of a few. Cards that move twice make the order of moves matter.
SAMPLES = 4
DETOUR, MOVES_AGAIN, CHANGES_ROW, LINKS, GOES_BACK = 3, 2, 1, 4, -4


class Shape(Enum):
    """What the right move is like."""

    RUN = auto()  # it adds to a run
    ALIVE = auto()  # it leaves a live space
    HOME = auto()  # it goes home, beyond the run
    ROW = auto()  # it gives a row to a 2
    KING = auto()  # it frees the space after a King
    WAKE = auto()  # it leaves a space after a live one, where the trap leaves one after a King
    ROOM = auto()  # it empties a home
    CHAIN = auto()  # it lets another card empty a home


class Recipe(NamedTuple):
    shape: Shape
    moves: int  # backwards, at least
    columns: int  # that are disturbed, from the right
    rows: int = 2
    is_twin: bool = False  # the other two rows get a trap of their own
    fuse: int = 3  # the most moves that may follow a trap
    leans: bool = False  # mostly, the trap is the higher card: left to chance it would be the lower


RECIPES = (
    Recipe(Shape.RUN, 5, 5),
    Recipe(Shape.RUN, 5, 5, rows=3),
    Recipe(Shape.RUN, 4, 6, is_twin=True),
    Recipe(Shape.ALIVE, 4, 5, fuse=2, leans=True),
    Recipe(Shape.ALIVE, 5, 5, rows=3, fuse=2),
    Recipe(Shape.ALIVE, 4, 5, is_twin=True, fuse=2, leans=True),
    Recipe(Shape.HOME, 6, 6, leans=True),
    Recipe(Shape.HOME, 6, 5, rows=4),
    Recipe(Shape.HOME, 5, 5, is_twin=True, leans=True),
    Recipe(Shape.ROW, 10, 13),
    Recipe(Shape.ROW, 14, 13),
    Recipe(Shape.ROW, 18, 13),
    Recipe(Shape.WAKE, 4, 5, is_twin=True),
    Recipe(Shape.KING, 4, 5, is_twin=True, fuse=4),
    Recipe(Shape.KING, 7, 5, rows=4),
    Recipe(Shape.ROOM, 6, 6, fuse=4, leans=True),
    Recipe(Shape.ROOM, 7, 5, rows=3, fuse=4, leans=True),
    Recipe(Shape.ROOM, 5, 5, is_twin=True, leans=True),
    Recipe(Shape.CHAIN, 6, 6, fuse=4, leans=True),
    Recipe(Shape.CHAIN, 8, 5, fuse=4),
    Recipe(Shape.CHAIN, 6, 5, is_twin=True),
    Recipe(Shape.CHAIN, 7, 6, is_twin=True, leans=True),
)


def opening(recipe: int, number: int, top: int) -> tuple[Cards, tuple[str, ...]]:
    """A deck, and the moves from it to the position. They are legal under every house rule."""
    stream, chosen = Stream(f"{STREAM}/{recipe}/{top}", number), RECIPES[recipe]
    deck = [Card(rank, suit) for suit in stream.shuffled(Suit) for rank in (*range(2, top + 1), ACE)]
    starts = stream.shuffled(range(0, len(deck), top))
    leans = chosen.leans and stream.below(5) < 3
    for rows in (starts[: chosen.rows], starts[chosen.rows :])[: 1 + chosen.is_twin]:
        for attempt in range(ATTEMPTS):
            game = _Unwinding(chosen, deck, rows, stream, holds_answer=starts[0] in rows)
            if game.reach_shape(leans=leans and attempt < FUSSY_ATTEMPTS):
                break
        deck = game.deck
    lead_in = [move for _ in range(LEAD_IN) if (move := game.step_anywhere())]
    return tuple(game.deck), tuple(reversed(lead_in))


class _Unwinding:
    """Of some rows that are in order. They have their own cards and spaces, so the others play no part."""

    def __init__(
        self, recipe: Recipe, won: list[Card], starts: Sequence[int], stream: Stream, *, holds_answer: bool
    ) -> None:
        self.recipe, self.stream, self.holds_answer = recipe, stream, holds_answer
        self.won, self.deck, self.starts, self.top = won, list(won), starts, len(won) // ROWS
        self.spaces = [start + self.top - 1 for start in starts]
        columns = range(max(self.top - recipe.columns, 0 if recipe.shape is Shape.ROW else 1), self.top)
        # For variety all but the last three columns may slide left, where that doesn't make traps too rare.
        slides = len(starts) == 2 and recipe.shape is not Shape.CHAIN
        slide = stream.below(min(max(columns[0], 1), FARTHEST_SLIDE)) if slides else 0
        slid = [*(column - slide for column in columns[:-3]), *columns[-3:]]
        self.corner = [start + column for start in starts for column in slid]
        self.newest = -1  # the space that the next move fills
        self.links: int | None = None  # the moves from here that lead, one to the next, to a card going home

    def reach_shape(self, *, leans: bool) -> bool:
        least = min(self.recipe.moves, len(self.corner) // 2)
        for count in range(1, least + FURTHER_MOVES):
            settled = [place for place in self.corner if self._fits(self.deck[place], place)]
            if count >= least and self._finish(settled, leans=leans):
                return True
            # One 2 is kept for the last, and the others leave early.
            twos = [place for place in settled if place in self.starts[1:]]
            leavers = twos if twos and count >= least // 2 else [p for p in settled if p != self.starts[0]]
            if not leavers:
                return False
            pairs = [(self.stream.pick(leavers), self.stream.pick(self.spaces)) for _ in range(SAMPLES)]
            place, space = max(pairs, key=self._score)
            if not self._fits(self.deck[place], space):
                self.links = self._links(space, place)
                self._carry(place, space)
                self.newest = place
        return False

    def step_anywhere(self) -> str | None:
        """One more move backwards. Returns the move that puts the card back."""
        leavers = [place for place, card in enumerate(self.deck) if card.rank > 2 and self._fits(card, place)]
        if not leavers:
            return None
        self.spaces = [place for place, card in enumerate(self.deck) if card.rank == ACE]
        self._carry(self.stream.pick(leavers), space := self.stream.pick(self.spaces))
        return str(self.deck[space])

    def _finish(self, settled: list[int], *, leans: bool) -> bool:
        for place in settled:
            for space in tuple(self.spaces):
                is_fit = not self.holds_answer or self._has_shape(space, place)
                if is_fit and not self._fits(self.deck[place], space):
                    self._carry(place, space)
                    if self._has_trap((space, place), leans=leans):
                        return True
                    self._carry(space, place)
        return False

    def _has_shape(self, origin: int, place: int) -> bool:
        """Of the move that would bring the card now at `place` there from `origin`."""
        card, start = self.deck[place], place - place % self.top
        goes_home = card == self.won[place]
        match self.recipe.shape:
            case Shape.RUN:
                return goes_home and self.deck[start:place] == self.won[start:place]
            case Shape.ALIVE:
                return self._is_live(origin)
            case Shape.HOME:
                return goes_home and self.deck[start:place] != self.won[start:place]
            case Shape.ROW:
                return place == self.starts[0]
            case Shape.KING:
                return card.rank == self.top and origin + 1 in self.spaces and origin == self.newest
            case Shape.WAKE:
                return origin - 1 in self.spaces and origin % self.top > 0 and self._is_live(origin - 1)
            case Shape.ROOM:
                return self._links(origin, place) == 1
            case Shape.CHAIN:
                return self._links(origin, place) in (2, 3)

    def _links(self, origin: int, place: int) -> int | None:
        if self.deck[place] == self.won[place]:
            return 0
        leads_on = origin == self.newest or (self.links and place + 1 == self.newest)
        return self.links + 1 if leads_on and self.links is not None else None

    def _has_trap(self, right: tuple[int, int], *, leans: bool) -> bool:
        shape, lowest = self.recipe.shape, self.deck[right[0]].rank if leans else 0
        # Two rows are too few for these shapes and a trap as well, so that is left to the other two.
        if shape in (Shape.KING, Shape.WAKE) and self.recipe.is_twin:
            if self.holds_answer:
                return True
            lowest = self.top if shape is Shape.KING else 0
        rivals = [move for move in self._moves() if move != right and self.deck[move[0]].rank >= lowest]
        return any(self._is_trap(*move) for move in rivals)

    def _is_trap(self, origin: int, space: int) -> bool:
        """Whether always taking the first move on offer soon leaves none."""
        shape = self.recipe.shape
        if shape is Shape.ALIVE and self._is_live(origin):
            return False
        if shape is Shape.WAKE and self.deck[origin - 1].rank != self.top:
            return False
        if shape in (Shape.RUN, Shape.HOME) and self.deck[origin] == self.won[space]:
            return False
        deck, spaces = list(self.deck), list(self.spaces)
        move: tuple[int, int] | None = origin, space
        for _ in range(1 + self.recipe.fuse):
            if move:
                self._carry(*move)
                move = next(self._moves(), None)
        is_stuck = move is None and self.deck != self.won
        self.deck, self.spaces = deck, spaces
        return is_stuck

    def _moves(self) -> Iterator[tuple[int, int]]:
        """Forwards, from a place to a space. A 2 that starts a row stays there."""
        for space in self.spaces:
            if space % self.top == 0:
                twos = (self.deck.index(Card(2, suit)) for suit in Suit)
                yield from ((place, space) for place in twos if place % self.top)
            elif self._is_live(space):
                left = self.deck[space - 1]
                yield self.deck.index(Card(left.rank + 1, left.suit)), space

    def _carry(self, place: int, space: int) -> None:
        self.deck[place], self.deck[space] = self.deck[space], self.deck[place]
        self.spaces[self.spaces.index(space)] = place

    def _score(self, move: tuple[int, int]) -> int:
        place, space = move
        card = self.deck[place]
        return (
            DETOUR * ((space + 1) % self.top > 0 and self.deck[space + 1] == (card.rank + 1, card.suit))
            + MOVES_AGAIN * (card != self.won[place])
            + CHANGES_ROW * (space // self.top != place // self.top)
            + LINKS * (self.recipe.shape is Shape.CHAIN and bool(self._links(space, place)))
            + GOES_BACK * (card == self.won[space])
        )

    def _fits(self, card: Card, place: int) -> bool:
        """Whether a move could put the card there. A card that fits where it stands is *settled*."""
        if place % self.top == 0:
            return card.rank == 2
        return card.rank > 2 and self.deck[place - 1] == (card.rank - 1, card.suit)

    def _is_live(self, place: int) -> bool:
        return place % self.top == 0 or ACE < self.deck[place - 1].rank < self.top
