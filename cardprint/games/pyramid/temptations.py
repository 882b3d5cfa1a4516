"""The choices in a won game: what else was on offer, whether it loses, and what speaks against it."""

import math
from collections.abc import Iterator, Sequence

from cardprint.core.cards import Cards
from cardprint.core.rules import Line
from cardprint.games.pyramid.kernels.exhaust import Outlook
from cardprint.games.pyramid.kernels.playout import LOWEST_HIGH_CARD
from cardprint.games.pyramid.rules import TARGET, Draw, Move, Position, PyramidRules, Take
from cardprint.kinds.patience.turning_points import (
    Judge,
    TurningPoint,
)
from cardprint.page.text import Phrase, phrase

# A high card counts as hard to shift once this many of its four partners have gone.
SCARCE = 2
NO_REASON = phrase("walkthrough.why_unclear")


class PyramidJudge(Judge[Position, Move]):
    """The search is exact, so every rival is tried, the one that clears and uncovers most first."""

    telling_drop = -math.inf

    def __init__(self, rules: PyramidRules, line: Line[Position, Move]) -> None:
        super().__init__(rules, line)
        start = line.positions[0]
        self.rules, self.outlook = rules, Outlook(rules, start.standing + start.deck)

    def temptations(self, stretch: range) -> Iterator[tuple[int, Move]]:
        """A harmless take that is played later is no rival."""
        for index in stretch:
            for other in self.rules.legal_moves(self.line.positions[index]):
                rival = isinstance(other, Take) and other != self.line.moves[index]
                if rival and (other not in self.line.moves or self.is_lost(self._after(index, other))):
                    yield index, other

    def prospects(self, index: int, after: Position, games: int) -> float:
        """Less for a move with more lure."""
        before = self.line.positions[index]
        taken = len(after.gone - before.gone) if after.places != before.places else 0
        return -taken - len(set(after.uncovered) - set(before.uncovered))

    def suspects(self, worst_first: Sequence[TurningPoint[Move]]) -> Sequence[TurningPoint[Move]]:
        return worst_first

    def is_lost(self, position: Position) -> bool:
        return not self.outlook.can_win(position)


def reason(rules: PyramidRules, position: Position, move: Move, rival: Take) -> Phrase:
    """What favours `move`, among the things that the model player weighs. It uses no unseen card."""
    if isinstance(move, Draw):
        return phrase("walkthrough.why_wait", cards=[c for c in rival.highest_first if c != position.drawn])
    opened = _uncovers(rules, position, move)
    if len(opened) > len(_uncovers(rules, position, rival)):
        return phrase("walkthrough.why_uncover", cards=opened)
    for card in sorted(move.cards - rival.cards, reverse=True):
        gone = sum(other.rank + card.rank == TARGET for other in position.gone)
        if card.rank >= LOWEST_HIGH_CARD and gone >= SCARCE:
            return phrase("walkthrough.why_scarce", card=card, partner=TARGET - card.rank, gone=gone)
    if len(move.cards) > len(rival.cards):
        return phrase("walkthrough.why_more")
    for kept in sorted(rival.cards - move.cards):
        for user in position.standing:
            stays = user not in move.cards | rival.cards
            if stays and user.rank >= LOWEST_HIGH_CARD and user.rank + kept.rank == TARGET:
                return phrase("walkthrough.why_keep", card=kept, user=user)
    return NO_REASON


def _uncovers(rules: PyramidRules, position: Position, take: Take) -> Cards:
    before = position.uncovered
    return tuple(card for card in rules.apply(position, take).uncovered if card not in before)
