"""Trying only one order of moves that don't touch each other.

The four spaces go their own ways, so most lines are the same moves in another order. Here the cards that can
move take turns, and those that were passed over *wait*: a waiting card stays put until the card above or
below it in its suit has moved. A line that respects this *obeys*. The 2s come last and never wait.

**This loses no win, and makes none longer.** A card other than a 2 needs only its predecessor and the space
after that. No other card can take that space while the predecessor stays, and no move needs the card where it
is but its successor's. So if a card can move now, and a line moves it before either of those two, its move
can be *brought forward* to the start, and the line ends as before. No house rule changes that, in one deal.

Take a win that obeys. Of the moves that can be brought forward, bring the first in turn; if there is none,
the win begins with a 2. Either way its first move is listed. The rest obeys the cards that were passed over,
or one of them could have been brought forward.
"""

from cardprint.games.montana.kernels.packed import COLUMN, RANK, ROW_STEP, TWO, Bytes, destination
from cardprint.games.montana.kernels.tabletop import Numbers
from cardprint.games.montana.rules import COLUMNS
from cardprint.search.kernel import inner


@inner
def take_turns(position: Bytes, moves: Numbers, count: int, waiting: int, waits: Numbers) -> int:
    """Put `count` legal moves in turn, less those of waiting cards, and say how many are left.

    `waits` gets the cards that wait after each. Sets of cards have one bit each.
    """
    kept = 0
    for turn in range(count):
        # The move that lands furthest left goes first: it is the least likely to gain by waiting.
        best, leftmost = turn, COLUMNS
        for other in range(turn, count):
            column = COLUMN[destination(position, moves[other])]
            if 0 < column < leftmost:
                best, leftmost = other, column
        move, moves[best] = moves[best], moves[turn]
        card = move % ROW_STEP
        if not waiting >> card & 1:
            moves[kept], waits[kept] = move, waiting & ~(0b101 << card - 1)
            waiting |= (RANK[card] != TWO) << card
            kept += 1
    return kept
