"""Playing out the end of a game, with no reshuffle. Endings are so small that they need no kernel."""

from heapq import heappop, heappush
from itertools import count

from cardprint.core.cards import Cards
from cardprint.games.montana.homes import owner
from cardprint.games.montana.rules import MontanaRules, Position, Shift


def last_movers(rules: MontanaRules, start: Position, most_positions: int) -> Cards | None:
    """In a lost game, every card that can ever move, soonest first. None if it is not lost, or too long."""
    reached, seen = [start], {start.places}
    movers = []
    for position in reached:
        if len(reached) > most_positions or rules.is_won(position):
            return None
        for move in rules.shifts(position):
            movers.append(move.card)
            if (after := rules.apply(position, move)).places not in seen:
                seen.add(after.places)
                reached.append(after)
    return tuple(dict.fromkeys(movers))


def short_win(rules: MontanaRules, start: Position, most_positions: int) -> tuple[Shift, ...] | None:
    """Lines that leave fewest cards astray are tried first."""
    order, seen = count(), {start.places}
    waiting: list[tuple[int, int, Position, tuple[Shift, ...]]] = [(0, 0, start, ())]
    while waiting and len(seen) <= most_positions:
        *_, position, line = heappop(waiting)
        if rules.is_won(position):
            return line
        for move in rules.shifts(position):
            if (after := rules.apply(position, move)).places not in seen:
                seen.add(after.places)
                heappush(waiting, (len(line) + len(astray(after)), -next(order), after, (*line, move)))
    return None


def astray(position: Position) -> Cards:
    """The cards that are not under their own rank, or are in another suit's row."""
    suits = [(first := owner(position, start)) and first.suit for start in position.row_starts]
    width = position.width
    return tuple(
        card
        for place, card in enumerate(position.places)
        if card and (card.rank != place % width + 2 or suits[place // width] not in (None, card.suit))
    )
