"""The games of the beginner and the pupil. The dealer keeps the face-down cards, and shows each in turn."""

import numpy as np
from numpy.typing import NDArray

from cardprint.games.solitaire.kernels import beginner, pupil, table
from cardprint.games.solitaire.kernels.table import DRAW, NO_CARD, RECYCLE, RESIGN
from cardprint.games.solitaire.rules import COLUMNS
from cardprint.search.chance import Dice, below
from cardprint.search.kernel import Numbers, Struct, fields, inner, kernel

# In place of a pupil's skills.
BEGINNER = -1
LONGEST_GAME = 600
# Each of the beginner's games has its own mood. These are chances in 100: the greatest of taking a waste card
# that serves no purpose yet, and that of a game in which every card goes up as soon as it can.
MOST_HASTE, TIDY_GAMES = 80, 25

VIEW = fields(
    **table.IN_SIGHT,
    waste_top=np.int8,
    freed=np.int8,  # the card that the last move bared, if it split a stack
    idle_passes=np.int8,
    keen=np.bool_,
    tidy=np.bool_,
    remembered=np.int64,  # the cards of the pile that have been seen
    moved=np.int64,
)
Game = Struct
GAME = fields(
    sight=VIEW,
    face_down=(np.int8, (COLUMNS, COLUMNS)),
    pile=(np.int8, table.CARDS),
    options=(np.int32, pupil.MOST_OPTIONS),
    log=(np.int16, LONGEST_GAME),
    length=np.int64,
    won=np.bool_,
)


@kernel
def play_games(games: NDArray[Game], skills: int, whims: bool, advice: Numbers, dice: Dice) -> None:
    """Play each game out. A pupil with `whims` clears columns freely in half of them."""
    for number in range(len(games)):
        style = skills | pupil.CLEARS_COLUMNS * below(dice, 2) if whims else skills
        _play(games[number], style, advice, dice)


@kernel
def list_options(game: Game, skills: int) -> int:
    return pupil.list_options(game.sight, game.pile, skills, game.options)


@inner
def _play(game: Game, skills: int, advice: Numbers, dice: Dice) -> None:
    view, move, played = game.sight, RESIGN, True
    haste = whim = 0
    if skills == BEGINNER:
        haste, view.tidy, whim = below(dice, MOST_HASTE), below(dice, 100) < TIDY_GAMES, below(dice, 100)
    while game.length < LONGEST_GAME:
        if skills == BEGINNER:
            is_pressed = view.idle_passes or view.recycles_left < table.FEW_RECYCLES
            view.keen = whim < haste or is_pressed or not table.total(view.hidden)
            move = beginner.choose(view, dice, move == DRAW)
        elif move == DRAW and pupil.is_idle(view):
            # The stock is turned only when the columns offer nothing, and most cards don't change that.
            move = table.turn(view)
        else:
            move = pupil.choose(view, game.pile, skills, advice, dice, game.options)
        if move == RESIGN or (move == RECYCLE and not played):
            # Stuck, the player first grows less choosy, and then gives up.
            if view.idle_passes == (pupil.STUCK if skills == BEGINNER else pupil.DESPERATE):
                break
            view.idle_passes += 1
            played = True
            continue
        _make(game, move)
        if move != DRAW:
            played = move != RECYCLE
        elif skills == BEGINNER:
            whim = below(dice, 100)
        elif skills & pupil.PLANS:
            for at in range(max(view.in_waste - view.packet, 0), view.in_waste):
                view.remembered |= 1 << game.pile[at]
    game.won = table.total(view.top_rank) == table.CARDS


@inner
def _make(game: Game, move: int) -> None:
    """Make a move, and show the player what it brings to light."""
    view = game.sight
    game.log[game.length] = move
    game.length += 1
    table.make(view, game.pile, move)
    if move not in (DRAW, RECYCLE):
        source, card, target = table.parts_of(move)
        view.moved |= 1 << card
        view.remembered &= ~(1 << card)
        view.freed = NO_CARD if source == table.WASTE or target == table.UP else table.last_of(view, source)
        if source != table.WASTE and view.hidden[source] and not view.length[source]:
            view.hidden[source] -= 1
            view.idle_passes = 0
            table.lay(view, game.face_down[source, view.hidden[source]], source)
    view.waste_top = game.pile[view.in_waste - 1] if view.in_waste else NO_CARD
    if view.in_waste:
        view.remembered |= 1 << view.waste_top
