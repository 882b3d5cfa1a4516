"""Solitaire's hints: what the printed win does with each card's first move, and why.

A reason speaks only of the cards as they were dealt, so it is true on any line. A card that lies in a stack
has moved already, so advice cannot name a split: it names the move that a split leads to, and the reason
tells of the split.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from cardprint.core.cards import ACE, KING, PACK, QUEEN, Card, Suit
from cardprint.core.rules import Line
from cardprint.games.solitaire import sight, techniques
from cardprint.games.solitaire.kernels.pupil import TO_EMPTY, TO_UP
from cardprint.games.solitaire.kernels.table import NO_CARD
from cardprint.games.solitaire.player import Pupil, game_of
from cardprint.games.solitaire.rules import Move, Position, Recycle
from cardprint.games.solitaire.sight import Play
from cardprint.kinds.patience.hints import HINTS, Advice, Adviser, Tip, advice_of
from cardprint.kinds.tableau import fits_on
from cardprint.page.text import Phrase, phrase
from cardprint.search.chance import dice

DIG, PLACE, SAFE = techniques.TurnUpFirst.name, techniques.MakeAPlace.name, techniques.PlayUpWhenSafe.name
LOW, ROOM = techniques.LeaveLowCards.name, techniques.RoomForAKing.name
SPLIT, PASS = techniques.SplitAStack.name, techniques.PlanThePass.name

UP, EMPTY = "F", "empty"
PLACES: dict[object, int] = {None: NO_CARD, UP: TO_UP, EMPTY: TO_EMPTY} | {str(c): c.number for c in PACK}
# A card that is passed over may be told to wait for one of so many that the line moves just before it.
AWAITED = 3
MOST_SPLITS = 4
# Aces and 2s need no advice.
HIGHEST_ROUTINE = 2
# What it costs to leave a card hidden.
EACH_HIDDEN = 0.02


class SolitaireAdviser(Adviser):
    """If only forbidden moves are left, the `follower` has lost."""

    most_items = 6
    heats = ((1, 12), (6, 4), (30, 3))  # the pupil's games of one deal differ little, so a few tell much
    least_gain, enough = 0.03, 0.95

    def __init__(self, follower: Pupil, line: Line[Position, Move]) -> None:
        super().__init__()
        self.follower, self.rules, self.line, self.start = follower, follower.rules, line, line.positions[0]
        self.plays = list(map(sight.play_of, line.positions, line.moves))
        self.dealt = game_of(self.rules, self.start)
        # How many hidden cards each card of the columns is dealt on.
        self.depths: dict[Card | None, int] = {
            card: depth for hidden, shown in self.start.columns for depth, card in enumerate(hidden + shown)
        }
        # Each card's first move, in the order of the line.
        self.first: dict[Card, Play] = {}
        for play in filter(None, self.plays):
            self.first.setdefault(play.card, play)
        self.order = list(self.first)
        # Where the line first plays each card up.
        self.rises = {play.card: at for at, play in reversed(list(enumerate(self.plays))) if play and play.up}

    def tips(self, given: Sequence[Tip]) -> Sequence[Tip]:
        advised = {item.card for item in advice_of(given)}
        return [tip for tip in self._tips if tip.advice[0].card not in advised]

    def play(self, advice: Sequence[Advice], games: int, purpose: str) -> tuple[float, float]:
        luck = dice(f"solitaire/{purpose}", games)
        wins, hidden = self.advised(advice).headway(self.dealt, games, luck)
        return wins, EACH_HIDDEN * hidden

    def advised(self, advice: Sequence[Advice]) -> Pupil:
        """The follower, told also of the splits that the tips speak of."""
        rows = [
            (card.number, after.number if after else NO_CARD, PLACES[to], split_for)
            for card, after, to in advice
            for split_for in [freed.number for freed in self._freed.get(card, ())] or [NO_CARD]
        ]
        return replace(self.follower, advice=rows)

    def chosen(self, ideas: Collection[str]) -> list[Tip]:
        """Spare hints serve the rule card's player, if they do the follower no harm."""
        tips = super().chosen(ideas)
        longer = SolitaireAdviser(Pupil(self.rules), self.line).extended(tips, HINTS)
        return max(longer, tips, key=self.worth)

    def reassurances(self) -> Iterator[Phrase]:
        yield self._whereabouts(ACE)
        yield phrase("hints.passes", passes=self.line.moves.count(Recycle()) + 1)
        yield self._whereabouts(KING)

    def hints(self, ideas: Collection[str]) -> list[Tip]:
        """Each ends by saying which of its cards lie face down, unless an earlier one has."""
        told, hints = {*sight.in_sight(self.start)}, []
        for hint in super().hints(ideas):
            named = [card for card in dict.fromkeys(_cards_in(hint.words)) if card not in told]
            told.update(named)
            hints.append(hint._replace(words=phrase("hints.to_come", tips=hint.words, cards=named)))
        return hints

    def _whereabouts(self, rank: int) -> Phrase:
        places = [
            phrase("hints.in_column", label=card.label, column=number, hidden=card in column.hidden)
            for number, column in enumerate(self.start.columns, 1)
            for card in column.hidden + column.shown
            if card.rank == rank
        ]
        return phrase("hints.whereabouts", aces=rank == ACE, places=places)

    @cached_property
    def _freed(self) -> dict[Card, list[Card]]:
        """For a card that covers hidden ones, those that splits have lately freed to go up when it moves."""
        found: dict[Card, list[Card]] = {}
        earlier, lately = list[Card](), list[Card]()
        for last, play in pairwise(self.plays):
            if last and play and last.splits and play.up and play.card == last.bared:
                lately.append(play.card)
            if play and play.hidden and play.card.rank > HIGHEST_ROUTINE:
                found[play.card] = list(dict.fromkeys(earlier + lately))[:MOST_SPLITS]
                earlier, lately = lately, []
        return found

    def _heir(self, card: Card) -> Card | None:
        """Of the cards whose first move is onto this one, that which is dealt on most hidden ones."""
        heirs = (play.card for play in self.first.values() if play.onto == card)
        return max(heirs, key=lambda heir: self.depths.get(heir, 0), default=None)

    def _covers(self, card: Card | None) -> Phrase | None:
        return sight.depth(self.depths.get(card, 0))

    def _is_before(self, card: Card, other: Card) -> bool:
        return self.order.index(card) < self.order.index(other)

    @cached_property
    def _tips(self) -> list[Tip]:
        """One for each piece of advice, with the first reason that is found for it."""
        found: dict[tuple[Advice, ...], Tip] = {}
        # Of tips that do equally well, the first is told: that which serves the deepest column.
        served = {
            card: [self.depths.get(each, 0) for each in (self._heir(card), card)] for card in self.order
        }
        for card in sorted(self.order, key=lambda card: -max(served[card])):
            for kind in (self._places, self._rivals, self._waits) if card.rank > HIGHEST_ROUTINE else ():
                for tip in kind(card):
                    found.setdefault(tip.advice, tip)
        return list(found.values())

    def _go(self, card: Card, idea: str | None, why: str, **facts: object) -> Tip:
        play = self.first[card]
        to = UP if play.up else str(play.onto or EMPTY)
        words = phrase("hints.go", card=card, up=play.up, onto=play.onto, why=Phrase(f"hints.{why}", facts))
        return Tip((Advice(card, to=to),), words, idea)

    def _wait(self, card: Card, after: Card, idea: str | None, why: str, **facts: object) -> Tip:
        reason = Phrase(f"hints.{why}", {"after": after, **facts})
        words = phrase("hints.wait", card=card, in_stock=card not in self.depths, after=after, why=reason)
        return Tip((Advice(card, after),), words, idea)

    def _places(self, card: Card) -> Iterator[Tip]:
        """Where it goes."""
        play, heir, depth = self.first[card], self._heir(card), self.depths.get(card)
        kingly = ROOM if card.rank == KING and not play.up else None
        if freed := self._freed.get(card):
            twin = _twin(freed[0]) if len(freed) == 1 else None
            yield self._go(card, SPLIT, "split", freed=freed, twin=twin)
        if depth == 0 and (king := self._king_after(card)):
            yield self._go(card, ROOM, "empties", king=king, hidden=self._covers(king))
        if depth is None and heir and not play.up:
            if hidden := self._covers(heir):
                yield self._go(card, kingly or PLACE, "place", heir=heir, hidden=hidden)
            elif heir not in self.depths and (hidden := self._covers(far := self._heir(heir))):
                yield self._go(card, PASS, "bridge", link=heir, heir=far, hidden=hidden)
        if play.up and depth == 0 and card.rank < KING:
            yield self._go(card, ROOM, "empties_early", place=sight.place_for(card), rival=None)
        if play.up and (parents := self._blocked(card)):
            low = depth is None and sight.is_low(card)
            yield self._go(card, LOW if low else None, "blocks", parent=parents[0])
        if play.onto and self.rises[_twin(play.onto)] < self.rises[card]:
            yield self._go(card, None, "blocks", parent=_twin(play.onto))
        for after in self.order[self.order.index(card) + 1 :][:AWAITED] if depth is None else ():
            if self._shifts(card, after):
                yield self._go(card, PASS, "packets", after=after)
        if depth:
            yield self._go(card, kingly or DIG, "digs", hidden=self._covers(card))

    def _rivals(self, card: Card) -> Iterator[Tip]:
        """Which card has the first claim on its place."""
        rivals = [Card(KING, suit) for suit in Suit] if card.rank == KING else [_twin(card)]
        for rival in rivals:
            settled = card.rank == KING and 0 in (self.depths.get(card), self.depths.get(rival))
            if settled or self.first[rival].up or not self._is_before(rival, card):
                continue
            hidden = self._covers(rival)
            if card.rank == KING:
                queen = self._heir(rival) if not hidden and rival.suit.is_red != card.suit.is_red else None
                facts = {"queen": self._covers(queen) and queen, "hidden": hidden or self._covers(queen)}
                yield self._wait(card, rival, ROOM, "kings", **facts)
                continue
            if self.depths.get(card) == 0:
                yield self._wait(card, rival, ROOM, "empties_early", place=sight.place_for(card), rival=rival)
            idea: str | None = None
            if card not in self.depths and sight.is_low(card):
                idea = LOW
            elif self.depths.get(rival, 0) > self.depths.get(card, 0):
                idea = DIG
            yield self._wait(card, rival, idea, "rival", place=sight.place_for(card), hidden=hidden)

    def _waits(self, card: Card) -> Iterator[Tip]:
        """What else it is left for."""
        heir, low = self._heir(card), LOW if sight.is_low(card) else None
        if heir and self._is_before(heir, card) and self.first[card].up:
            yield self._wait(card, heir, SAFE, "keep_down", hidden=self._covers(heir))
        for blocked in self._blocked(card):
            if self.first[blocked].up and self._is_before(blocked, card):
                yield self._wait(
                    card, blocked, None if card in self.depths else low, "blocks", parent=blocked
                )
        earlier = self.order[: self.order.index(card)]
        for after in earlier[-AWAITED:] if self.depths.get(card) == 0 and self.first[card].onto else ():
            yield self._wait(card, after, ROOM, "empties_early", place=sight.place_for(card), rival=None)
        if (at := self._passed_over.get(card)) is None:
            return
        buried = sight.buried(self.line.positions[at])
        queen = next((each for each in buried if each.rank == QUEEN and not fits_on(each, card)), None)
        ends = sight.ends(self.line.positions[at])
        parent = next((end for end in ends if fits_on(card, end)), None)
        since = {play.card for play in self.plays[at:] if play}
        for after in [each for each in earlier if each in since][-AWAITED:]:
            if card.rank == KING and queen:
                yield self._wait(card, after, ROOM, "wrong_king", queen=queen, hidden=self._covers(queen))
            elif parent and low:
                yield self._wait(card, after, low, "blocks", parent=parent)
            elif self._shifts(card, after):
                yield self._wait(card, after, PASS, "packets")

    def _shifts(self, card: Card, other: Card) -> bool:
        """Does taking this card of the stock move the other one within the threes?"""
        stock, rules = self.start.stock, self.rules
        return rules.draw > 1 and rules.passes != 1 and other in stock[stock.index(card) + 1 :]

    @cached_property
    def _passed_over(self) -> dict[Card, int]:
        """Where the line first turns the stock although the waste's top card could be played."""
        turns = (at for at, play in reversed(list(enumerate(self.plays))) if not play)
        return {card: at for at in turns if (card := sight.playable_waste(self.line.positions[at]))}

    def _blocked(self, card: Card) -> list[Card]:
        """The cards that it fits on, which the line plays up before it."""
        parents = (each for each in PACK if fits_on(card, each) and self.rises[each] < self.rises[card])
        return sorted(parents, key=self.rises.__getitem__)

    def _king_after(self, bottom: Card) -> Card | None:
        """The King that takes the column which this card leaves empty."""
        column = next(at for at, (hidden, shown) in enumerate(self.start.columns) if bottom in hidden + shown)
        heads = (card for position in self.line.positions for card in position.columns[column].shown[:1])
        dealt = {*self.start.columns[column].hidden, *self.start.columns[column].shown}
        return next((card for card in heads if card not in dealt), None)


def _twin(card: Card) -> Card:
    return Card(card.rank, Suit(Suit.SPADES - card.suit))


def _cards_in(fact: object) -> Iterator[Card]:
    if isinstance(fact, Card):
        yield fact
    elif isinstance(fact, Phrase | list):
        for part in fact.facts.values() if isinstance(fact, Phrase) else fact:
            yield from _cards_in(part)
