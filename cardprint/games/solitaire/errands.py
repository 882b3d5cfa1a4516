"""Reading a line for what its next few moves are after."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from cardprint.games.solitaire.sight import Play

# Turns of the stock are told together, so an errand may have more moves than a plan usually does.
LONGEST = 12


@dataclass(frozen=True)
class Errand:
    """Some moves in a row, of which at most the last turns up a card. A turn of the stock is None."""

    start: int
    moves: Sequence[Play | None]

    @property
    def end(self) -> int:
        return self.start + len(self.moves)

    @cached_property
    def plays(self) -> list[Play]:
        return [play for play in self.moves if play]

    @property
    def goal(self) -> Play:
        return self.plays[-1]

    @property
    def turns(self) -> bool:
        return None in self.moves

    @cached_property
    def needed(self) -> list[Play]:
        """The moves that prepare the last one, in order."""
        chain = [self.goal]
        for play in reversed(self.plays[:-1]):
            if any(_prepares(play, later) for later in chain):
                chain.insert(0, play)
        return chain[:-1]

    @cached_property
    def asides(self) -> list[Play]:
        """The moves that don't, but for Aces and 2s going up."""
        return [play for play in self.plays[:-1] if play not in self.needed and not play.is_routine]

    @property
    def is_direct(self) -> bool:
        """Whether all that is done on the way is to take cards from the waste, and play safe ones up."""
        return all(play.from_waste or play.safe for play in self.asides)

    @cached_property
    def links(self) -> list[Play]:
        """The cards that are laid, each on the one before, for the last move to land on."""
        chain = [self.goal]
        for play in reversed(self.needed):
            if not play.is_laid or play.card != chain[0].onto:
                return []
            chain.insert(0, play)
        return chain[:-1]


def errands(moves: Sequence[Play | None], start: int) -> Iterator[Errand]:
    """Each that starts here and ends with a card being moved."""
    for end, play in enumerate(moves[start : start + LONGEST], start + 1):
        if play:
            yield Errand(start, moves[start:end])
            if play.hidden:
                return


def _prepares(play: Play, later: Play) -> bool:
    if later.up:
        return play.bared == later.card or (play.up and play.card.suit is later.card.suit)
    if later.onto is None:
        return play.empties
    return later.onto == play.bared or (later.onto == play.card and not play.up)
