"""Model players: what each reaches for on seeing its own seat and the middle, and how soon it gets there."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from cardprint.core.cards import ACE
from cardprint.core.chance import Stream
from cardprint.games.peanuts.diagram import MOST_PILES
from cardprint.games.peanuts.rules import Act, Move, PeanutsRules, Placing, Position, View, everyone_is_stuck
from cardprint.games.peanuts.sight import (
    Look,
    cards_to_wait_for,
    has_seen_hand,
    last_cards,
    peanut_step,
    to_column,
    to_middle,
    useful_shift,
)
from cardprint.games.peanuts.techniques import CALLING, TECHNIQUES, best_advice

# In ticks. A move takes its player's own pace, and up to WAVER more: well within the longest race.
QUICKEST_PACE, PACE_RANGE, WAVER = 110, 50, 90
WATCHED_MOVES = 90
LONGEST_STACK = 4  # a longer one makes a question's picture tall
Play = Placing | Act  # what a player means to do: a move without its time and its seat


def choose(view: View, idle_looks: int = 0, known: int = len(TECHNIQUES), wanted: int = 0) -> Play | None:
    """The play of one who has learnt the first `known` techniques. None is to wait and watch the middle.

    With no peanuts left, `wanted` is the number of cards that are worth playing on for."""
    advice = best_advice(view, TECHNIQUES[:known])
    if not view.peanut:
        # A beginner plays on for as long as there is anything to play.
        is_stuck = not advice and has_seen_hand(view.hand_size, idle_looks)
        if is_stuck or (CALLING in TECHNIQUES[:known] and not wanted):
            return Act.CALL
    return advice.steps[0] if advice else _by_habit(view, idle_looks)


def _by_habit(view: View, idle_looks: int) -> Play | None:
    """A beginner's eyes are on the hand. The columns get a look only when that has nothing to give."""
    waste = view.waste_top
    if waste and waste.rank != ACE and (step := to_column(waste, view.layout)):
        return step
    for card in (waste, *last_cards(view.layout)):
        if card and (step := to_middle(card, view)):
            return step
    if step := peanut_step(view):
        return step
    if has_seen_hand(view.hand_size, idle_looks) and (shift := useful_shift(view)):
        return shift
    return Act.TURN if view.hand_size else None


def play_round(
    rules: PeanutsRules,
    position: Position,
    number: int,
    known: Sequence[int] = (),
    totals: Sequence[int] = (),
) -> list[Move]:
    """Each player looks, reaches, and lands a moment later, by when the place may have gone.

    `known` is how many techniques each seat has learnt, if not all of them. `totals` are on the score pad.
    """
    stream, seats = Stream("peanuts reactions", number), range(len(position.players))
    paces = [QUICKEST_PACE + stream.below(PACE_RANGE) for _ in seats]
    known = known or [len(TECHNIQUES) for _ in seats]
    idle_looks = [0 for _ in seats]
    moves: list[Move] = []

    def reach(seat: int, now: int) -> tuple[int, int, Play | None]:
        view, total, wanted = rules.view(position, seat), totals[seat] if totals else 0, 0
        if not view.peanut:
            wanted = cards_to_wait_for(rules, total + rules.scores(position)[seat] + rules.call_bonus)
        play = choose(view, idle_looks[seat], known[seat], wanted)
        return now + paces[seat] + stream.below(WAVER), seat, play

    def all_look_stuck() -> bool:
        return all(has_seen_hand(len(position.players[seat].hand), idle_looks[seat]) for seat in seats)

    reaching = sorted(reach(seat, 0) for seat in seats)
    while not position.over:
        due, seat, play = heapq.heappop(reaching)
        now = max(due, position.clock + 1)
        # A player who is out of peanuts would sooner call than rotate.
        if play in (None, Act.TURN) and all_look_stuck() and everyone_is_stuck(position):
            play = Act.STUCK
        before = position
        if play:
            moves.append(_on_landing(position, play, now, seat))
            position = rules.apply(position, moves[-1])
        if play is Act.STUCK:
            idle_looks[:] = (0 for _ in seats)
            reaching = sorted(reach(seat, now) for seat in seats)
        else:
            idle_looks[seat] = 0 if _buried(position, seat) < _buried(before, seat) else idle_looks[seat] + 1
            heapq.heappush(reaching, reach(seat, now))
    return moves


def _buried(position: Position, seat: int) -> int:
    """How many of a seat's cards have yet to come into play."""
    player = position.players[seat]
    return len(player.peanuts) + len(player.hand) + sum(len(column.hidden) for column in player.columns)


def _on_landing(position: Position, play: Play, time: int, seat: int) -> Move:
    if isinstance(play, Act):
        return Move(time, seat, play)
    pile = position.middle[play.place] if play.act is Act.MIDDLE and play.place is not None else ()
    return (play._replace(act=Act.LOSE_RACE) if len(pile) >= play.card.rank else play).made(time, seat)


def watch(rules: PeanutsRules, position: Position) -> Iterator[Look]:
    """The players move in turn, for as long as the picture has room for the whole middle."""
    for seat in islice(cycle(range(len(position.players))), WATCHED_MOVES):
        view = rules.view(position, seat)
        if not view.peanut or len(view.tops) > MOST_PILES:
            return
        if view.tops and view.waste_top and all(len(shown) <= LONGEST_STACK for _, shown in view.layout):
            yield Look(position, view, rules)
        if play := choose(view):
            position = rules.apply(position, _on_landing(position, play, position.clock + 1, seat))


def watch_the_call(rules: PeanutsRules, position: Position, number: int) -> Iterator[Look]:
    """The caller's last look, if the round has a caller."""
    for move in play_round(rules, position, number):
        if move.act is Act.CALL:
            yield Look(position, rules.view(position, move.seat), rules)
        position = rules.apply(position, move)
