"""Trying a move out: what is amiss with it at first sight, and how the game then jams or is won.

Puzzle codes depend on all of this but `warning`, so it is frozen. Endings are too small to need a kernel.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from cardprint.core.cards import Card, Cards, Suit
from cardprint.games.montana.rules import MontanaRules, Move, Position, Shift, predecessor
from cardprint.games.montana.sight import Effect, at_home_if, left_of, owner
from cardprint.page.text import Phrase, phrase

# The positions that are tried, to show that a game is lost, or to win it.
POSITIONS_TO_LOSE, POSITIONS_TO_WIN = 120, 300
# Nobody follows more cards than this in the head.
MOST_CARDS = 4


class Jam(NamedTuple):
    cards: int  # that one has to follow, to see it
    words: Phrase


class Wait(NamedTuple):
    """A card can only follow `after`, and can't until `waits_for` moves."""

    card: Card
    after: Card
    waits_for: Card
    is_beside: bool  # it follows that card already


def jam(choice: Effect, most: int = MOST_CARDS) -> Jam | None:
    """The shortest way to see that the game is lost after this move, if it is and there is a short one."""
    movers = last_movers(choice.rules, choice.result)
    if movers is None:
        return None
    suits, top = _tangled(choice.before, choice.card.suit), choice.rules.top
    stranded = [card for card in astray(choice.result) if card not in movers and card.suit in suits]
    stranded.sort(key=lambda card: (card != choice.card, card.rank))
    near = [card for card in movers if card.suit in suits]
    facts = {"movers": near, "suits": suits if len(near) < len(movers) else None}
    # A card under its own rank may be astray only because the wrong 2 has its row.
    plainest = sorted(stranded, key=lambda card: choice.result.places.index(card) % top == card.rank - 2)
    jams = [Jam(len(near), phrase("pencil.dead_end", **facts, stranded=card)) for card in plainest[:1]]
    for card in stranded:
        if waits := _knot(choice.result, card, movers):
            jams.append(Jam(len(waits), phrase("pencil.knot", waits=[wait._asdict() for wait in waits])))
    return min((each for each in jams if each.cards <= most), key=lambda each: each.cards, default=None)


def _tangled(position: Position, suit: Suit) -> list[Suit]:
    """The suits that share a row with this one, or with those, and so on."""
    rows, suits = [{card.suit for card in row if card} for row in position.rows], {suit}
    for row in rows * len(rows):
        suits |= row if row & suits else set()
    return sorted(suits)


def _knot(position: Position, card: Card, movers: Cards) -> list[Wait] | None:
    """From this card on, cards that each wait for the next, until the last waits for one of them."""
    waits: list[Wait] = []
    while all(wait.card != card for wait in waits):
        if card.rank == 2 or (after := predecessor(card)) in movers:
            return None
        place = position.places.index(after) + 1
        blocker = position.places[place] if place % position.width else after
        if blocker is None:
            return None
        waits.append(Wait(card, after, after if blocker == card else blocker, blocker == card))
        card = waits[-1].waits_for
    # A reader would ask why a card that is astray can't move off, and take its follower along.
    unexplained = {wait.after for wait in waits} - {wait.card for wait in waits}
    return waits if unexplained.isdisjoint(astray(position)) else None


def warning(choice: Effect, win: Sequence[Move], technique: str | None) -> Phrase | None:
    """What could have warned the player off, in the technique's own terms if possible."""
    position, card = choice.before, choice.card
    if not choice.after and choice.move not in win:
        own = at_home_if(position, card.suit, choice.row)
        return phrase("pencil.wrong_row", suit=card.suit, row=choice.row + 1, own=own)
    left, lodger = left_of(choice.result, choice.origin), owner(position, choice.space)
    dead = None if choice.result.takes(choice.origin) else phrase("pencil.dead_space", king=left)
    follower = Shift(Card(card.rank + 1, card.suit))
    if dead and (technique == "keep-a-space-alive" or (technique == "watch-the-kings" and left)):
        return dead
    if choice.leaves_home:
        return phrase("pencil.leaves_home", card=card)
    if choice.move in win and follower in win[: win.index(choice.move)]:
        return phrase("pencil.too_soon", card=card, follower=follower.card)
    if lodger and not choice.goes_home:
        return phrase("pencil.blocks_home", owner=lodger)
    return dead


def last_movers(rules: MontanaRules, start: Position) -> Cards | None:
    """In a lost game, every card that can ever move, soonest first. None if it is not lost, or too long."""
    reached, seen = [start], {start.places}
    movers = []
    for position in reached:
        if len(reached) > POSITIONS_TO_LOSE or rules.is_won(position):
            return None
        for move in rules.shifts(position):
            movers.append(move.card)
            if (after := rules.apply(position, move)).places not in seen:
                seen.add(after.places)
                reached.append(after)
    return tuple(dict.fromkeys(movers))


def short_win(rules: MontanaRules, start: Position) -> tuple[Shift, ...] | None:
    """A win, if one is soon found by trying first the moves that leave fewest cards astray."""
    order, seen = count(), {start.places}
    waiting: list[tuple[int, int, Position, tuple[Shift, ...]]] = [(0, 0, start, ())]
    while waiting and len(seen) <= POSITIONS_TO_WIN:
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
