"""The pupil's games. The dealer in `playout` holds the face-down cards."""

from cardprint.core.cards import KING
from cardprint.games.solitaire.kernels import judgement as seat
from cardprint.games.solitaire.kernels.judgement import DRAW, RECYCLE, RESIGN, WORTH, Numbers
from cardprint.games.solitaire.kernels.playout import LONGEST_GAME, SECRET_SIZE, is_won, make_move
from cardprint.games.solitaire.kernels.preference import DESPERATE, list_options
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.games.solitaire.skills import CLEARS_COLUMNS, FROM_THE_LEFT
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import inlined, inner, kernel

WAVERING = 30


@kernel
def play_games(
    starts: Numbers,
    dealt: Numbers,
    skills: int,
    set_in_habits: bool,
    dice: Dice,
    desk: tuple[Numbers, Numbers, Numbers],
    logs: Numbers,
    lengths: Numbers,
) -> None:
    """See `Model.play_out`."""
    view, secret, options = desk
    for game in range(len(lengths)):
        deal = game * len(starts) // len(lengths)
        for at in range(seat.VIEW_SIZE):
            view[at] = starts[deal, at]
        for at in range(SECRET_SIZE):
            secret[at] = dealt[deal, at]
        whim = 0 if set_in_habits else CLEARS_COLUMNS * below(dice, 2)
        lengths[game] = _play(view, secret, skills | whim, dice, options, logs[game % len(logs)])


@inner
def _play(view: Numbers, secret: Numbers, skills: int, dice: Dice, options: Numbers, log: Numbers) -> int:
    move, played, count = RESIGN, True, 0
    while count < LONGEST_GAME:
        # The stock is turned only when the columns offer nothing, and most cards don't change that.
        move = _turn(view) if move == DRAW and _is_idle(view) else _choose(view, skills, dice, options)
        if move == RESIGN or (move == RECYCLE and not played):
            if view[seat.IDLE_PASSES] == DESPERATE:
                break
            view[seat.IDLE_PASSES] += 1
            played = True
            continue
        log[count] = move
        count += 1
        make_move(view, secret, move)
        if move != DRAW:
            played = move != RECYCLE
    return count if is_won(view) else -count


@inlined
def _choose(view: Numbers, skills: int, dice: Dice, options: Numbers) -> int:
    best = 0
    for at in range(list_options(view, skills, options)):
        doubt = max(WAVERING - at, 0) if skills & FROM_THE_LEFT else below(dice, WAVERING)
        best = max(best, options[at] + doubt * WORTH)
    return best % WORTH if best else _turn(view)


@inlined
def _turn(view: Numbers) -> int:
    if view[seat.IN_STOCK]:
        return DRAW
    return RECYCLE if view[seat.IN_WASTE] and view[seat.RECYCLES_LEFT] else RESIGN


@inlined
def _is_idle(view: Numbers) -> bool:
    """Has the waste's top card nowhere to go?"""
    card = view[seat.WASTE_TOP]
    for column in range(COLUMNS):
        length = view[seat.LENGTH + column]
        if length and seat.FITTING[view[seat.SHOWN + column * KING + length - 1]] >> card & 1:
            return False
    return seat.RANK[card] < KING and not seat.goes_up(view, card)
