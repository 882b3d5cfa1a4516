"""What each technique has to say for the answer and against a wrong choice, once the deck is in view."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from cardprint.core.cards import Cards
from cardprint.core.rules import Line
from cardprint.games.pyramid import sight
from cardprint.games.pyramid.lessons import LOWEST_HIGH
from cardprint.games.pyramid.puzzles.failure import Failure, Turn, later_turns
from cardprint.games.pyramid.rules import TARGET, Move, Position, PyramidRules
from cardprint.games.pyramid.techniques import (
    CountDraws,
    CountPartners,
    HighCardsFirst,
    LookAhead,
    UncoverMost,
)
from cardprint.page.text import Phrase, phrase


@dataclass(frozen=True)
class Contrast:
    """The win, beside the failure of one other choice."""

    rules: PyramidRules
    win: Line[Position, Move]
    failure: Failure

    @cached_property
    def following(self) -> list[Turn]:
        return later_turns(self.win)

    @property
    def next_take(self) -> Turn:
        return next((turn for turn in self.following if turn.cards), Turn(None, ()))

    @property
    def start(self) -> Position:
        return self.win.positions[0]

    @property
    def ours(self) -> Position:
        return self.win.positions[1]

    @property
    def theirs(self) -> Position:
        return self.failure.line.positions[1]

    @property
    def take(self) -> Cards:
        return self._taken(self.ours)

    @property
    def rival(self) -> Cards:
        return self._taken(self.theirs)

    def _taken(self, after: Position) -> Cards:
        """From the pyramid, highest first."""
        return tuple(sorted(set(self.start.standing) - set(after.standing), reverse=True))


def _uncover(case: Contrast) -> Phrase | None:
    """The answer uncovers more, and the very next 13 needs one of those cards."""
    drawn, cards, _ = case.next_take
    opened = sight.opened(case.start, case.ours)
    needed = [card for card in opened if card in cards and card not in case.theirs.uncovered]
    if not needed or len(case.ours.uncovered) <= len(case.theirs.uncovered):
        return None
    mates = [card for card in (drawn, *cards) if card and card not in needed]
    return phrase("pencil.uncover", take=case.take, opened=opened, needed=needed, mates=mates)


def _wait(case: Contrast) -> Phrase | None:
    """Both choices lead to a draw, and only the answer leaves something for the card that comes."""
    drawn, cards, _ = case.next_take
    if not drawn or sight.takes(case.rules, case.theirs):
        return None
    if drawn.rank in sight.wanted(case.rules, case.theirs):
        return None
    kept = all(card in case.start.uncovered for card in cards)
    return phrase("pencil.wait", coming=drawn, ready=cards, kept=kept)


def _high(case: Contrast) -> Phrase | None:
    """The high card that the answer takes is the one that is stuck otherwise."""
    card = case.failure.stuck
    if card not in case.take or not card or card.rank < LOWEST_HIGH or case.rival[0].rank >= LOWEST_HIGH:
        return None
    return phrase("pencil.high", card=card, drawn=case.start.drawn)


def _partners(case: Contrast) -> Phrase | None:
    """The wrong choice spends the last partner of the card that is then stuck."""
    card, start = case.failure.stuck, case.start
    if not card or any(card.rank + other.rank == TARGET for other in start.deck):
        return None
    reachable = sight.free_partners(case.rules, start, card)
    if card in case.take and start.drawn and card.rank + start.drawn.rank == TARGET:
        hidden = sight.partners(start, card)
        last = hidden and not reachable
        return phrase("pencil.last_partner", card=card, drawn=start.drawn, hidden=hidden) if last else None
    if len(reachable) == 1 and reachable[0] in case.rival:
        goes_with_it = any({card, *reachable} == set(turn.cards) for turn in case.following)
        return phrase("pencil.save", card=card, partner=reachable[0]) if goes_with_it else None
    return None


def _ahead(case: Contrast) -> Phrase | None:
    """The answer sets off a run of 13s, or the wrong choice forces one that spends a card too soon."""
    run = [turn.cards for turn in takewhile(lambda turn: not turn.drawn, case.following)]
    others = max(len(takes) for takes, _ in sight.runs(case.rules, case.theirs, len(run)))
    if len(run) > max(others, 1):
        return phrase("pencil.chain", take=case.take, run=run)
    drawn, forced, _ = next(iter(case.failure.turns), Turn(None, ()))
    # A King is never missed, and nor is a 13 that the win takes as well.
    costly = len(forced) > 1 and all(set(forced) != set(turn.cards) for turn in case.following)
    if costly and not drawn and len(case.rules.legal_moves(case.theirs)) == 1:
        return phrase("pencil.forced", rival=case.rival, forced=forced)
    return None


# The most particular first: where two fit a position, the earlier one names it.
IDEAS: dict[str, Callable[[Contrast], Phrase | None]] = {
    HighCardsFirst.name: _high,
    CountPartners.name: _partners,
    LookAhead.name: _ahead,
    UncoverMost.name: _uncover,
    CountDraws.name: _wait,
}
