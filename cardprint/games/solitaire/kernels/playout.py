"""The dealer of the model players' games: it alone holds the face-down cards, and shows each in its turn."""

from cardprint.core.cards import KING
from cardprint.games.solitaire.kernels.judgement import (
    CARDS,
    DRAW,
    FREED,
    HIDDEN,
    IDLE_PASSES,
    IN_STOCK,
    IN_WASTE,
    KEEN,
    LENGTH,
    NO_CARD,
    PACKET,
    PLACES,
    RECYCLE,
    RECYCLES_LEFT,
    REMEMBERED,
    RESIGN,
    SHOWN,
    SUIT,
    TIDY,
    TOP_RANK,
    UP,
    VIEW_SIZE,
    WASTE,
    WASTE_TOP,
    Numbers,
    choose,
)
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import inner, kernel

# The dealer's secret is one array: each column's face-down cards, then the waste and the stock in a row.
PILE = COLUMNS * COLUMNS
SECRET_SIZE = PILE + CARDS
LONGEST_GAME = 600
# Each game has its own mood. These are chances in 100: of taking a waste card that serves no purpose yet,
# and of a game in which every card goes up as soon as it can.
LEAST_HASTE, MOST_HASTE = 0, 80
TIDY_GAMES = 25
# With so few passes to come, there is no time to be choosy.
FEW_RECYCLES = 2


@kernel
def play_games(
    starts: Numbers,
    dealt: Numbers,
    dice: Dice,
    view: Numbers,
    secret: Numbers,
    logs: Numbers,
    lengths: Numbers,
) -> None:
    """See `Model.play_out`."""
    for game in range(len(lengths)):
        deal = game * len(starts) // len(lengths)
        for at in range(VIEW_SIZE):
            view[at] = starts[deal, at]
        for at in range(SECRET_SIZE):
            secret[at] = dealt[deal, at]
        lengths[game] = _play(view, secret, dice, logs[game % len(logs)])


@inner
def _play(view: Numbers, secret: Numbers, dice: Dice, log: Numbers) -> int:
    haste = LEAST_HASTE + below(dice, MOST_HASTE - LEAST_HASTE)
    view[TIDY] = below(dice, 100) < TIDY_GAMES
    move = RESIGN
    whim, played, count = below(dice, 100), True, 0
    while count < LONGEST_GAME:
        hidden = 0
        for column in range(COLUMNS):
            hidden += view[HIDDEN + column]
        view[KEEN] = whim < haste or not hidden or view[IDLE_PASSES] or view[RECYCLES_LEFT] < FEW_RECYCLES
        move = choose(view, dice, move == DRAW)
        if move == RESIGN or (move == RECYCLE and not played):
            # Stuck, the player first grows less choosy, and then gives up.
            if view[IDLE_PASSES]:
                break
            view[IDLE_PASSES] = 1
            played = True
            continue
        log[count] = move
        count += 1
        make_move(view, secret, move)
        if move == DRAW:
            whim = below(dice, 100)
        else:
            played = move != RECYCLE
    return count if is_won(view) else -count


@inner
def is_won(view: Numbers) -> bool:
    return bool(view[TOP_RANK] + view[TOP_RANK + 1] + view[TOP_RANK + 2] + view[TOP_RANK + 3] == CARDS)


@inner
def make_move(view: Numbers, secret: Numbers, move: int) -> None:
    if move == DRAW:
        turned = min(view[PACKET], view[IN_STOCK])
        view[IN_WASTE] += turned
        view[IN_STOCK] -= turned
    elif move == RECYCLE:
        view[IN_STOCK], view[IN_WASTE] = view[IN_WASTE], 0
        view[RECYCLES_LEFT] -= 1
    else:
        _move_cards(view, secret, move)
    view[WASTE_TOP] = secret[PILE + view[IN_WASTE] - 1] if view[IN_WASTE] else NO_CARD
    if view[IN_WASTE]:
        view[REMEMBERED] |= 1 << view[WASTE_TOP]


@inner
def _move_cards(view: Numbers, secret: Numbers, move: int) -> None:
    source, card, target = move // PLACES // CARDS, move // PLACES % CARDS, move % PLACES
    view[FREED] = NO_CARD
    if source == WASTE:
        view[IN_WASTE] -= 1
        view[REMEMBERED] &= ~(1 << card)
        for at in range(PILE + view[IN_WASTE], PILE + view[IN_WASTE] + view[IN_STOCK]):
            secret[at] = secret[at + 1]
        _lay(view, card, target)
        return
    first, left = SHOWN + source * KING, 0
    while view[first + left] != card:
        left += 1
    for at in range(first + left, first + view[LENGTH + source]):
        _lay(view, view[at], target)
    view[LENGTH + source] = left
    if left and target != UP:
        view[FREED] = view[first + left - 1]
    if not left and view[HIDDEN + source]:
        view[HIDDEN + source] -= 1
        view[IDLE_PASSES] = 0
        _lay(view, secret[source * COLUMNS + view[HIDDEN + source]], source)


@inner
def _lay(view: Numbers, card: int, target: int) -> None:
    if target == UP:
        view[TOP_RANK + SUIT[card]] += 1
    else:
        view[SHOWN + target * KING + view[LENGTH + target]] = card
        view[LENGTH + target] += 1
