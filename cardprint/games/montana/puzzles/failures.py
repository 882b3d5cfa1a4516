"""How a wrong move fails: what is amiss with it at first sight, and how the game then jams."""

from collections.abc import Sequence
from typing import NamedTuple

from cardprint.core.cards import Card, Cards, Suit
from cardprint.games.montana.homes import at_home_if, left_of, owner
from cardprint.games.montana.puzzles.endings import astray, last_movers
from cardprint.games.montana.puzzles.ideas import Trial
from cardprint.games.montana.rules import Move, Position, Shift, predecessor
from cardprint.games.montana.techniques import KeepASpaceAlive, WatchTheKings
from cardprint.kinds.technique import Technique
from cardprint.page.text import Phrase, phrase

MOST_POSITIONS = 120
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


def jam(trial: Trial) -> Jam | None:
    """The shortest way to see that the game is lost after this move, if it is and there is a short one."""
    movers = last_movers(trial.rules, trial.after, MOST_POSITIONS)
    if movers is None:
        return None
    suits = _tangled(trial.before, trial.move.card.suit)
    stranded = [card for card in astray(trial.after) if card not in movers and card.suit in suits]
    stranded.sort(key=lambda card: (card != trial.move.card, card.rank))
    near = [card for card in movers if card.suit in suits]
    facts = {"movers": near, "suits": suits if len(near) < len(movers) else None}
    jams = [Jam(len(near), phrase("pencil.dead_end", **facts, stranded=card)) for card in stranded[:1]]
    for card in stranded:
        if waits := _knot(trial.after, card, movers):
            jams.append(Jam(len(waits), phrase("pencil.knot", waits=[wait._asdict() for wait in waits])))
    return min((each for each in jams if each.cards <= MOST_CARDS), key=lambda each: each.cards, default=None)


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


def slip(trial: Trial, win: Sequence[Move], technique: Technique | None) -> Phrase | None:
    """What could have warned the player off, in the technique's own terms if possible."""
    position, shift, card = trial.before, trial.effect, trial.move.card
    if not shift.after:
        own = at_home_if(position, card.suit, trial.row)
        return phrase("pencil.wrong_row", suit=card.suit, row=trial.row + 1, own=own)
    left, lodger = left_of(trial.after, shift.origin), owner(position, shift.space)
    dead = None if trial.after.takes(shift.origin) else phrase("pencil.dead_space", king=left)
    follower = Shift(Card(card.rank + 1, card.suit))
    if dead and (isinstance(technique, KeepASpaceAlive) or (isinstance(technique, WatchTheKings) and left)):
        return dead
    if shift.leaves_home:
        return phrase("pencil.leaves_home", card=card)
    if trial.move in win and follower in win[: win.index(trial.move)]:
        return phrase("pencil.too_soon", card=card, follower=follower.card)
    if lodger and not shift.goes_home:
        return phrase("pencil.blocks_home", owner=lodger)
    return dead
