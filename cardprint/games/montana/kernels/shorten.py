"""Turning a winning line into one fit to print: no wasted step, and in the order a person would play."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

import numpy as np
from numpy.typing import NDArray

from cardprint.core.rules import replay
from cardprint.games.montana.kernels import packed
from cardprint.games.montana.kernels.beam import Sweep, memory_for
from cardprint.games.montana.kernels.exhaust import explore, keys_of, line_to, new_tree
from cardprint.games.montana.kernels.packed import RESHUFFLE, Board, notation, pack, pack_move, pack_orders
from cardprint.games.montana.rules import COLUMNS, MontanaRules, Move, Position, Reshuffle
from cardprint.games.montana.sight import Effect, effects
from cardprint.search.budget import Budget, Claim
from cardprint.search.kernel import Numbers, inlined, inner, kernel

# How many positions around each step are searched for a shortcut, and how many nodes in all.
NEIGHBOURS = 300
SHORTCUT_NODES = 60_000
# One wide beam from the start saves more than several narrow ones along the way: over a move each time that
# its width doubles. Only a long line is worth the wider one, which takes about a second.
WIDTH, LONG_LINE, WIDTH_IF_LONG = 4096, 84, 16_384


def search_again(rules: MontanaRules, dealt: Position, moves: Sequence[str]) -> tuple[str, ...]:
    """A win no longer than `moves`, whose last deal may follow quite another plan."""
    last_deal = max((step for step, move in enumerate(moves, 1) if move == str(Reshuffle())), default=0)
    start, length = replace(replay(rules, dealt, moves[:last_deal]).end, orders=()), len(moves) - last_deal
    width = WIDTH_IF_LONG if length >= LONG_LINE else WIDTH
    with Claim(budget := Budget(), memory_for(width)):
        rest = Sweep(pack(rules, start), width).run(budget, deepest=length - 1)
    return (*moves[:last_deal], *(notation(rest) if rest else moves[last_deal:]))


def shorten(rules: MontanaRules, dealt: Position, moves: Sequence[str]) -> tuple[str, ...]:
    """A win no longer than `moves`, in which no position repeats and no move or pair can be dropped."""
    budget = Budget(nodes=SHORTCUT_NODES)
    while True:
        # Order first: it brings a detour's moves together, and the last check is of the line as printed.
        ordered = _natural_order(rules, dealt, moves)
        line = np.array(_with_shortcuts(rules, dealt, ordered, budget), np.int64)
        length = _drop_idle_moves(np.array([pack(rules, dealt)] * 2), pack_orders(dealt), line, line.copy())
        if length == len(ordered):
            return tuple(map(str, ordered))
        moves = notation(line[:length].tolist())


def _natural_order(rules: MontanaRules, dealt: Position, moves: Sequence[str]) -> list[Move]:
    """The same moves, with those of each deal in the order that a person would play them.

    Of the cards that can be brought home, the one that needs fewest moves comes next, so each move stands
    just before the one that it is made for.
    """
    ordered: list[Move] = []
    for _, group in groupby(effects(rules, replay(rules, dealt, moves)), bool):
        played = list(group)
        ordered += _order(list(filter(None, played))) if played[0] else [Reshuffle()] * len(played)
    return ordered


def _order(shifts: list[Effect]) -> Iterator[Move]:
    needs: dict[int, set[int]] = {}
    for number, shift in enumerate(shifts):
        direct = [earlier for earlier in range(number) if not _commute(shift, shifts[earlier])]
        needs[number] = {number}.union(*(needs[earlier] for earlier in direct))
    last = None
    while needs:
        goal = min(
            needs,
            key=lambda n: (not shifts[n].goes_home, len(needs[n]), _distance(last, shifts[min(needs[n])])),
        )
        played = needs[goal]
        yield from (shifts[number].move for number in sorted(played))
        needs = {number: rest - played for number, rest in needs.items() if number not in played}
        last = shifts[goal]


def _commute(one: Effect, other: Effect) -> bool:
    """Whether neither changes a place that the other relies on. A home relies on its row's 2."""

    def touches(first: Effect, second: Effect) -> bool:
        relied_on = {second.origin, second.space, second.space - bool(second.after)}
        if second.goes_home:
            relied_on.add(second.row * second.rules.top)
        return first.origin in relied_on or first.space in relied_on

    return not touches(one, other) and not touches(other, one)


def _distance(last: Effect | None, shift: Effect) -> tuple[bool, ...]:
    """Best is to build on the card just moved, then to fill the space that it left, then to add to a run."""
    return not last or shift.after != last.card, not last or shift.space != last.origin, not shift.builds


def _with_shortcuts(rules: MontanaRules, dealt: Position, moves: list[Move], budget: Budget) -> list[int]:
    """Leap from each step to the later one that saves most. Loops are cut even with no budget left."""
    line, orders = [pack_move(move) for move in moves], pack_orders(dealt)
    boards = [pack(rules, position) for position in accumulate(moves, rules.apply, initial=dealt)]
    keys = [board.tobytes()[: packed.KEY_BYTES] for board in boards]
    last_visit = {key: step for step, key in enumerate(keys)}
    shorter: list[int] = []
    step = last_visit[keys[0]]
    while step < len(line):
        explore(around := new_tree(boards[step], NEIGHBOURS), orders, budget)
        leap, landing = [line[step]], step + 1
        for entry, key in enumerate(keys_of(around)):
            if last_visit.get(key, 0) > landing:
                way = line_to(around, entry)
                saves_more = last_visit[key] - len(way) > landing - len(leap)
                if saves_more and way.count(RESHUFFLE) <= line[step : last_visit[key]].count(RESHUFFLE):
                    leap, landing = way, last_visit[key]
        shorter += leap
        step = last_visit[keys[landing]]
    return shorter


@kernel
def _drop_idle_moves(boards: NDArray[Board], orders: Numbers, line: Numbers, played: Numbers) -> int:
    """Leave out each move, alone or with any later one, if the rest still wins. Gives the new length.

    The first board is the start. The second, and `played`, are room to work in."""
    first, length = 0, len(line)
    while first < length:
        for dropped in range(length, first, -1):
            boards[1] = boards[0]
            count = _win_without(boards[1], orders, line[first + 1 : length], dropped - first - 1, played)
            if count:
                for step in range(count):
                    line[first + step] = played[step]
                length = first + count
                break
        else:
            _try_move(boards[0], orders, line[first])
            first += 1
    return length


@inner
def _win_without(board: Board, orders: Numbers, line: Numbers, dropped: int, played: Numbers) -> int:
    """How many moves are `played` in winning, less one step and any that are then illegal. 0 for no win."""
    count = 0
    for step in range(len(line)):
        if step != dropped and _try_move(board, orders, line[step]):
            played[count] = line[step]
            count += 1
            if packed.is_won(board):
                return count
    return 0


@inlined
def _try_move(board: Board, orders: Numbers, move: int) -> bool:
    """Play the move if it is legal."""
    if move == RESHUFFLE:
        is_legal = packed.may_reshuffle(board)
        if is_legal:
            packed.reshuffle(board, orders)
        return is_legal
    card, space = move % packed.ROW_STEP, packed.destination(board, move)
    fits = packed.is_free_two(board, card) if packed.RANK[card] == packed.TWO else space % COLUMNS > 0
    is_legal = fits and packed.card_at(board, space) == packed.SPACE
    if is_legal:
        packed.shift(board, move)
    return is_legal
