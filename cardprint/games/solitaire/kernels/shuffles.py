"""Dealing many shuffles at once, as `deals.deal` does, since most candidates are dropped after one game."""

import numpy as np

from cardprint.core.cards import KING
from cardprint.games.solitaire.kernels.judgement import CARDS, SHOWN, Numbers
from cardprint.games.solitaire.kernels.playout import PILE
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import kernel


def deal_shuffles(streams: Dice, views: Numbers, secrets: Numbers) -> None:
    """Each view and secret is that of some fresh deal, and gets the cards that its stream gives."""
    _deal(streams, np.tile(np.arange(CARDS, dtype=np.int64), (len(streams), 1)), views, secrets)


@kernel
def _deal(streams: Dice, decks: Numbers, views: Numbers, secrets: Numbers) -> None:
    for place in range(len(streams)):
        deck, stream = decks[place], streams[place : place + 1]
        for last in range(CARDS - 1, 0, -1):
            other = below(stream, last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        dealt = 0
        for row in range(COLUMNS):
            views[place, SHOWN + row * KING] = deck[dealt]
            for column in range(row + 1, COLUMNS):
                secrets[place, column * COLUMNS + row] = deck[dealt + column - row]
            dealt += COLUMNS - row
        for at in range(CARDS - dealt):
            secrets[place, PILE + at] = deck[dealt + at]
