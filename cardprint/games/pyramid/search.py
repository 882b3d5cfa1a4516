"""What the searches prove: about a whole deal, or about two moves from the cards in sight alone."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardprint.core.cards import Cards
from cardprint.core.records import Verdict
from cardprint.games.pyramid.kernels.exhaust import LOST, WORDS, solve, sweep
from cardprint.games.pyramid.kernels.packed import CARDS, deal_of, notation, stump_of, stumps_for
from cardprint.games.pyramid.rules import Draw, Move, Position, PyramidRules
from cardprint.games.pyramid.sight import unseen
from cardprint.search.budget import Finding
from cardprint.search.chance import dice
from cardprint.search.kernel import Numbers

# A lead counts once chance would give it less than about one time in forty.
STANDARD_ERRORS = 2
# One move is much the safer when the other wins at most this share of what it wins.
MUCH_RISKIER = 0.9

Ranks = tuple[int, ...]


class Outlook:
    """What can come of each position in one deal, for a player who could see through the deck."""

    def __init__(self, rules: PyramidRules, deck: Cards) -> None:
        self._stumps = stumps = stumps_for(rules)
        self.positions = int(stumps["count"]) * (CARDS + 1 - int(stumps["size"]))
        # Both are indexed by stump, and by how many of the 52 cards have been dealt or drawn.
        self._after_take, self._after_draw = np.full((2, int(stumps["count"]), CARDS + 1), LOST, np.int16)
        self._after_take[0] = 0
        line = solve(stumps, deal_of([card.rank for card in deck]), self._after_take, self._after_draw)
        shortest = notation(stumps, deck, line)
        self.finding = Finding(Verdict.WINNABLE if shortest else Verdict.UNWINNABLE, shortest)

    def can_win(self, position: Position) -> bool:
        distances = self._after_draw if position.drawn else self._after_take
        return bool(distances[stump_of(self._stumps, position), CARDS - len(position.deck)] < LOST)


class Odds(NamedTuple):
    """Of many shuffles of the unseen cards, how many can be won after both moves, and after only one."""

    both: int
    ours: int
    theirs: int

    @property
    def favourable(self) -> bool:
        return self.ours - self.theirs > STANDARD_ERRORS * math.sqrt(self.ours + self.theirs)

    @property
    def much_safer(self) -> bool:
        return self.favourable and self.both + self.theirs <= MUCH_RISKIER * (self.both + self.ours)

    @property
    def swapped(self) -> "Odds":
        return Odds(self.both, self.theirs, self.ours)


def odds(rules: PyramidRules, position: Position, move: Move, rival: Move) -> Odds:
    """Which of two moves the cards in sight favour. The order of the deck is never read."""
    stumps, pyramid = stumps_for(rules), tuple(card.rank if card else 0 for card in position.places)
    deck = tuple(sorted(unseen(position).elements()))
    wins = _winning_shuffles(rules, pyramid, deck, stump_of(stumps, position))
    rows = (-1 if each == Draw() else stump_of(stumps, rules.apply(position, each)) for each in (move, rival))
    ours, theirs = (int.from_bytes(wins[row].tobytes()) for row in rows)
    return Odds(*(bits.bit_count() for bits in (ours & theirs, ours & ~theirs, theirs & ~ours)))


@lru_cache(maxsize=64)
def _winning_shuffles(rules: PyramidRules, pyramid: Ranks, deck: Ranks, stump: int) -> Numbers:
    """The shuffles won from each earlier stump that a take may leave, and lastly by a draw."""
    wins = np.zeros((stump + 1, len(deck) + 1, WORDS), np.int64)
    wins[0] = -1
    sweep(stumps_for(rules), deal_of(pyramid), np.array(deck, np.int64), dice("pyramid/odds"), wins)
    return wins[:, 0].copy()
