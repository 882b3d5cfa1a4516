"""Model players: what each reaches for on seeing its own seat and the middle, and how soon it gets there."""

import heapq
from typing import NamedTuple

from cardprint.core.cards import Card
from cardprint.core.chance import Stream
from cardprint.games.peanuts.moves import Act, Move
from cardprint.games.peanuts.position import PACKET, Position, View
from cardprint.games.peanuts.progress import (
    arrangements,
    columns_for,
    everyone_is_stuck,
    gets_somewhere,
    openings,
)
from cardprint.games.peanuts.rules import PeanutsRules, owners

# In ticks. A move takes its player's own pace, and up to WAVER more: well within the longest race.
QUICKEST_PACE, PACE_RANGE, WAVER = 110, 50, 90


class Plan(NamedTuple):
    act: Act
    card: Card | None = None
    place: int | None = None


def choose(view: View, idle_looks: int = 0) -> Plan | None:
    """The peanut comes first, then points, then the columns. None is to wait and watch the middle."""
    wanted = openings(view.middle)
    if view.peanut:
        if view.peanut in wanted:
            return _to_middle(view.peanut, wanted[view.peanut], view.seat)
        if plan := _to_column(view.peanut, view):
            return plan
    for card in (*(shown[-1] for _, shown in view.layout if shown), view.waste_top):
        if card and card in wanted:
            return _to_middle(card, wanted[card], view.seat)
    if not view.peanut and (_is_ahead(view) or _has_seen_hand(view.hand_size, idle_looks)):
        return Plan(Act.CALL)
    ways = arrangements(view.layout)
    if ways[0].uncovering:
        return Plan(Act.COLUMN, *ways[0].uncovering)
    for loose in (view.peanut, view.waste_top):
        if loose and (plan := _to_column(loose, view)):
            return plan
        for way in ways:
            if way.first and gets_somewhere(way, [loose] if loose else [], wanted):
                return Plan(Act.COLUMN, *way.first)
    return Plan(Act.TURN) if view.hand_size else None


def _to_middle(card: Card, piles: list[int], seat: int) -> Plan:
    """Where several piles want the card, different seats reach for different ones, as at a real table."""
    return Plan(Act.MIDDLE, card, piles[seat % len(piles)] if piles else None)


def _to_column(card: Card, view: View) -> Plan | None:
    """Onto another card if it can, which keeps an empty column for the next."""
    places = columns_for(card, view.layout)
    if not places:
        return None
    return Plan(Act.COLUMN, card, min(places, key=lambda place: not view.layout[place][1]))


def _is_ahead(view: View) -> bool:
    owned = owners(view.middle)
    return owned[view.seat] >= max(owned.values(), default=0)


def _has_seen_hand(hand_size: int, idle_looks: int) -> bool:
    return idle_looks * PACKET > hand_size


def play_round(rules: PeanutsRules, position: Position, number: int) -> list[Move]:
    """Each player looks, reaches, and lands a moment later, by when the place may have gone."""
    stream, seats = Stream("peanuts reactions", number), range(len(position.players))
    paces = [QUICKEST_PACE + stream.below(PACE_RANGE) for _ in seats]
    idle_looks = [0 for _ in seats]
    moves: list[Move] = []

    def reach(seat: int, now: int) -> tuple[int, int, Plan | None]:
        return (
            now + paces[seat] + stream.below(WAVER),
            seat,
            choose(rules.view(position, seat), idle_looks[seat]),
        )

    def all_look_stuck() -> bool:
        return all(_has_seen_hand(len(position.players[seat].hand), idle_looks[seat]) for seat in seats)

    reaching = sorted(reach(seat, 0) for seat in seats)
    while not position.over:
        due, seat, plan = heapq.heappop(reaching)
        now = max(due, position.clock + 1)
        # A player who is out of peanuts would sooner call than rotate.
        if plan in (None, Plan(Act.TURN)) and all_look_stuck() and everyone_is_stuck(position):
            plan = Plan(Act.STUCK)
        if plan:
            moves.append(_on_landing(position, Move(now, seat, *plan)))
            position = rules.apply(position, moves[-1])
        if plan and plan.act is Act.STUCK:
            idle_looks[:] = (0 for _ in seats)
            reaching = sorted(reach(seat, now) for seat in seats)
        else:
            idle_looks[seat] = 0 if plan and plan.card else idle_looks[seat] + 1
            heapq.heappush(reaching, reach(seat, now))
    return moves


def _on_landing(position: Position, move: Move) -> Move:
    if move.act is not Act.MIDDLE or move.card is None or move.place is None:
        return move
    is_taken = len(position.middle[move.place]) >= move.card.rank
    return move._replace(act=Act.LOSE_RACE) if is_taken else move
