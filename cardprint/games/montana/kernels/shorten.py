"""Turning a winning line into one fit to print: no wasted step, and in the order a person would play."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from cardprint.core.rules import replay
from cardprint.games.montana.kernels.beam import Sweep, memory_for
from cardprint.games.montana.kernels.exhaust import explore, keys_of, line_to, new_tree
from cardprint.games.montana.kernels.packed import (
    MOST_MOVES,
    PLACE_OF,
    POSITION_BYTES,
    RANK,
    RESHUFFLE,
    RESHUFFLES_LEFT,
    ROW_STEP,
    SPACE,
    Bytes,
    destination,
    is_free_two,
    is_won,
    list_shifts,
    may_reshuffle,
    notation,
    pack,
    pack_move,
    pack_orders,
    play,
)
from cardprint.games.montana.kernels.tabletop import TWO, Numbers
from cardprint.games.montana.rules import COLUMNS, MontanaRules, Move, Position, Reshuffle
from cardprint.games.montana.sight import Effect, effects
from cardprint.search.budget import Budget, Claim
from cardprint.search.kernel import inlined, kernel

# How many positions around each step are searched for a shortcut, and how many nodes in all.
NEIGHBOURS = 300
SHORTCUT_NODES = 60_000
# One wide beam from the start saves more than several narrow ones along the way: over a move each time that
# its width doubles. Only a long line is worth the wider one, which takes about a second.
WIDTH, LONG_LINE, WIDTH_IF_LONG = 4096, 84, 16_384


def search_again(rules: MontanaRules, dealt: Position, moves: Sequence[str]) -> tuple[str, ...]:
    """A win no longer than `moves`, whose last deal may follow quite another plan."""
    start, orders = pack(rules, dealt), pack_orders(dealt)
    line = [pack_move(rules.read_move(text)) for text in moves]
    last_deal = max((step + 1 for step, move in enumerate(line) if move == RESHUFFLE), default=0)
    if length := len(line) - last_deal:
        position = _positions(start, orders, line)[last_deal]
        position[RESHUFFLES_LEFT] = 0
        width = WIDTH_IF_LONG if length >= LONG_LINE else WIDTH
        with Claim(budget := Budget(), memory_for(width)):
            if rest := Sweep(position, width).run(budget, deepest=length - 1):
                line[last_deal:] = rest
    return notation(line)


def shorten(rules: MontanaRules, dealt: Position, moves: Sequence[str]) -> tuple[str, ...]:
    """A win no longer than `moves`, in which no position repeats and no move or pair can be dropped."""
    start, orders = pack(rules, dealt), pack_orders(dealt)
    budget = Budget(nodes=SHORTCUT_NODES)
    while True:
        # Order first: it brings a detour's moves together, and the last check is of the line as printed.
        line = [pack_move(move) for move in _natural_order(rules, dealt, moves)]
        shorter = _without_idle_moves(start, orders, _with_shortcuts(start, orders, line, budget))
        if len(shorter) == len(line):
            return notation(line)
        moves = notation(shorter)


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


def _positions(start: Bytes, orders: Bytes, line: list[int]) -> Bytes:
    """The position before each move, and the last one."""
    positions = np.tile(start, (len(line) + 1, 1))
    _trace(positions, orders, np.array(line, np.int64))
    return positions


def _with_shortcuts(start: Bytes, orders: Bytes, line: list[int], budget: Budget) -> list[int]:
    """Leap from each step to the later one that saves most. Loops are cut even with no budget left."""
    positions = _positions(start, orders, line)
    keys = [position[:PLACE_OF].tobytes() for position in positions]
    last_visit = {key: step for step, key in enumerate(keys)}
    shorter: list[int] = []
    step = last_visit[keys[0]]
    while step < len(line):
        explore(around := new_tree(positions[step], NEIGHBOURS), orders, budget)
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


def _without_idle_moves(start: Bytes, orders: Bytes, line: list[int]) -> list[int]:
    position, options = np.empty_like(start), np.empty(MOST_MOVES, np.int64)
    first = 0
    while first < len(line):
        positions, moves = _positions(start, orders, line), np.array(line, np.int64)
        rest = np.empty_like(moves)
        while first < len(line):
            count = _drop(positions[first], orders, moves[first + 1 :], rest, position, options)
            if count >= 0:
                line = line[:first] + rest[:count].tolist()
                break
            first += 1
    return line


@inlined
def _try_move(position: Bytes, orders: Bytes, move: int, options: Numbers) -> bool:
    """Play the move if it is legal."""
    if move == RESHUFFLE:
        is_legal = may_reshuffle(position, list_shifts(position, options))
    else:
        card, space = move % ROW_STEP, destination(position, move)
        fits = is_free_two(position, card) if RANK[card] == TWO else space % COLUMNS > 0
        is_legal = fits and position[space] == SPACE
    if is_legal:
        play(position, orders, move)
    return is_legal


@kernel
def _trace(positions: Bytes, orders: Bytes, line: Numbers) -> None:
    for step in range(len(line)):
        for byte in range(POSITION_BYTES):
            positions[step + 1, byte] = positions[step, byte]
        play(positions[step + 1], orders, line[step])


@kernel
def _drop(
    start: Bytes, orders: Bytes, line: Numbers, played: Numbers, position: Bytes, options: Numbers
) -> int:
    """Try to win from `start` with `line`, less any one move and those that are then illegal.

    Returns how many moves of `played` do so, or -1.
    """
    for dropped in range(len(line), -1, -1):
        for byte in range(POSITION_BYTES):
            position[byte] = start[byte]
        count = 0
        for step in range(len(line)):
            if step != dropped and _try_move(position, orders, line[step], options):
                played[count] = line[step]
                count += 1
                if is_won(position):
                    return count
    return -1
