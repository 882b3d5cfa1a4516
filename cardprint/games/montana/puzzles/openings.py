"""From a recipe and a number to a position. Puzzle codes depend on every line here, so it never changes.

To compose one, a won game is played backwards in one corner, so that the rest stays in order, until the move
that would come next fits the recipe's motif and others look like traps. Nothing is proved. An ace is a space.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardprint.core.cards import ACE, Card, Cards, Suit
from cardprint.core.chance import Stream
from cardprint.core.levels import Level
from cardprint.games.montana.deals import fits
from cardprint.games.montana.rules import ROWS, Shift
from cardprint.games.montana.sight import Effect
from cardprint.page.text import Phrase

ATTEMPTS, FUSSY_ATTEMPTS, FURTHER_MOVES, LEAD_IN = 60, 50, 7, 3
FARTHEST_SLIDE = 4
# Each backward move is the best of a few. Cards that move twice make the order of moves matter.
SAMPLES = 4
DETOUR, MOVES_AGAIN, CHANGES_ROW, GOES_BACK = 3, 2, 1, -4


class Idea(NamedTuple):
    """What a technique sees in a move."""

    moves: tuple[Shift, ...]  # as far as one has to see
    words: Phrase


class Recipe(NamedTuple):
    motif: type["Motif"]
    moves: int  # backwards, at least
    columns: int  # that are disturbed, from the right
    rows: int = 2
    is_twin: bool = False  # the other two rows get a trap of their own
    fuse: int = 3  # the most moves that may follow a trap
    leans: bool = False  # mostly, the trap is the higher card: left to chance it would be the lower


def widened(stored: str, stream: Stream, top: int) -> Cards:
    """A stored ending, in fresh suits and rows, and widened to the board in play.

    It has the columns that play no part, and so can be repeated, and then the places. A place is `.` if it is
    as in the won game, `-` for a space, or `b5` for the 5 of the second row.
    """
    still, *places = stored.split()
    width, suits, aces = len(places) // ROWS, stream.shuffled(Suit), iter(Suit)
    columns = sorted([*range(width), *(int(stream.pick(still)) for _ in range(top - width))])

    def card(row: int, column: int) -> Card:
        place = places[row * width + columns[column]]
        if place == "-" or (place == "." and column == top - 1):
            return Card(ACE, next(aces))
        if place == ".":
            return Card(column + 2, suits[row])
        return Card(columns.index(int(place[1]) - 2) + 2, suits["abcd".index(place[0])])

    return tuple(card(row, column) for row in stream.shuffled(range(ROWS)) for column in range(top))


def opening(chosen: Recipe, recipe: int, number: int, top: int) -> tuple[Cards, tuple[str, ...]]:
    """A deck, and the moves from it to the position. They are legal under every house rule."""
    stream = Stream(f"montana/puzzle/{recipe}/{top}", number)
    deck = [Card(rank, suit) for suit in stream.shuffled(Suit) for rank in (*range(2, top + 1), ACE)]
    starts = stream.shuffled(range(0, len(deck), top))
    leans = chosen.leans and stream.below(5) < 3
    for rows in (starts[: chosen.rows], starts[chosen.rows :])[: 1 + chosen.is_twin]:
        for attempt in range(ATTEMPTS):
            game = chosen.motif(chosen, deck, rows, stream, holds_answer=starts[0] in rows)
            if game.unwind(leans=leans and attempt < FUSSY_ATTEMPTS):
                break
        deck = game.deck
    lead_in = [move for _ in range(LEAD_IN) if (move := game.step_anywhere())]
    return tuple(game.deck), tuple(reversed(lead_in))


class Motif(ABC):
    """A kind of right move. An instance plays some won rows backwards in search of one.

    Those rows have their own cards and spaces, so the others play no part.
    """

    technique: str
    level: Level  # with two choices: a further choice or link makes it one harder
    first_column = 1  # that may be disturbed
    slides = True  # the disturbed columns may lie further left, which makes some traps too rare
    link_worth = 0  # of a backward move that lengthens the way to a home
    twin_has_the_trap = False  # two rows are too few for both the motif and a trap
    twin_moves_a_king = False

    def __init__(
        self, recipe: Recipe, won: list[Card], starts: Sequence[int], stream: Stream, *, holds_answer: bool
    ) -> None:
        self.recipe, self.stream, self.holds_answer = recipe, stream, holds_answer
        self.won, self.deck, self.starts, self.top = won, list(won), starts, len(won) // ROWS
        self.spaces = [start + self.top - 1 for start in starts]
        columns = range(max(self.top - recipe.columns, self.first_column), self.top)
        # For variety all but the last three columns may slide left.
        slides = len(starts) == 2 and self.slides
        slide = stream.below(min(max(columns[0], 1), FARTHEST_SLIDE)) if slides else 0
        slid = [*(column - slide for column in columns[:-3]), *columns[-3:]]
        self.corner = [start + column for start in starts for column in slid]
        self.newest = -1  # the space that the next move fills
        self.links: int | None = None  # the moves from here that lead, one to the next, to a card going home

    @abstractmethod
    def is_right(self, origin: int, place: int) -> bool:
        """Whether it is such a move that would bring the card now at `place` there from `origin`."""

    def tempts(self, origin: int, space: int) -> bool:
        """Whether this move may serve as the trap."""
        return True

    @staticmethod
    @abstractmethod
    def ideas(choice: Effect) -> Iterator[Idea]:
        """What the technique sees in a move. It sees something in the answer, and in no other choice."""

    @staticmethod
    def is_fair(answer: Effect, wrong: Sequence[Effect]) -> bool:
        """Whether it takes the technique to choose among these."""
        return True

    def unwind(self, *, leans: bool) -> bool:
        least = min(self.recipe.moves, len(self.corner) // 2)
        for count in range(1, least + FURTHER_MOVES):
            settled = [place for place in self.corner if fits(self.deck, self.deck[place], place)]
            if count >= least and self._finish(settled, leans=leans):
                return True
            # One 2 is kept for the last, and the others leave early.
            twos = [place for place in settled if place in self.starts[1:]]
            leavers = twos if twos and count >= least // 2 else [p for p in settled if p != self.starts[0]]
            if not leavers:
                return False
            pairs = [(self.stream.pick(leavers), self.stream.pick(self.spaces)) for _ in range(SAMPLES)]
            place, space = max(pairs, key=self._score)
            if not fits(self.deck, self.deck[place], space):
                self.links = self.links_from(space, place)
                self._carry(place, space)
                self.newest = place
        return False

    def step_anywhere(self) -> str | None:
        """One more move backwards. Returns the move that puts the card back."""
        leavers = [
            place for place, card in enumerate(self.deck) if card.rank > 2 and fits(self.deck, card, place)
        ]
        if not leavers:
            return None
        self.spaces = [place for place, card in enumerate(self.deck) if card.rank == ACE]
        self._carry(self.stream.pick(leavers), space := self.stream.pick(self.spaces))
        return str(self.deck[space])

    def _finish(self, settled: list[int], *, leans: bool) -> bool:
        for place in settled:
            for space in tuple(self.spaces):
                is_fit = not self.holds_answer or self.is_right(space, place)
                if is_fit and not fits(self.deck, self.deck[place], space):
                    self._carry(place, space)
                    if self._has_trap((space, place), leans=leans):
                        return True
                    self._carry(space, place)
        return False

    def links_from(self, origin: int, place: int) -> int | None:
        if self.deck[place] == self.won[place]:
            return 0
        leads_on = origin == self.newest or (self.links and place + 1 == self.newest)
        return self.links + 1 if leads_on and self.links is not None else None

    def _has_trap(self, right: tuple[int, int], *, leans: bool) -> bool:
        lowest = self.deck[right[0]].rank if leans else 0
        if self.twin_has_the_trap and self.recipe.is_twin:
            if self.holds_answer:
                return True
            lowest = self.top if self.twin_moves_a_king else 0
        rivals = [move for move in self._moves() if move != right and self.deck[move[0]].rank >= lowest]
        return any(self.tempts(*move) and self._is_trap(*move) for move in rivals)

    def _is_trap(self, origin: int, space: int) -> bool:
        """Whether always taking the first move on offer soon leaves none."""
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
            elif self.is_live(space):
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
            + self.link_worth * bool(self.links_from(space, place))
            + GOES_BACK * (card == self.won[space])
        )

    def is_live(self, place: int) -> bool:
        return place % self.top == 0 or ACE < self.deck[place - 1].rank < self.top
