"""Solitaire's hints: what the printed win does with each card's first move, and why.

A reason speaks only of the cards as they were dealt, so it is true on any line. A card that lies in a stack
has moved already, so advice cannot name a split: it names the move that a split leads to, and the reason
tells of the split.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from cardprint.core.cards import ACE, KING, PACK, QUEEN, Card, Suit
from cardprint.games.solitaire import sight
from cardprint.games.solitaire.kernels.playout import NO_CARD
from cardprint.games.solitaire.kernels.pupil import TO_EMPTY, TO_UP
from cardprint.games.solitaire.player import Pupil, secret_of, view_of
from cardprint.games.solitaire.rules import Recycle
from cardprint.games.solitaire.sight import Play
from cardprint.games.solitaire.techniques import (
    LeaveLowCards,
    MakeAPlace,
    PlanThePass,
    PlayUpWhenSafe,
    RoomForAKing,
    SolitaireTechnique,
    SplitAStack,
    TurnUpFirst,
)
from cardprint.kinds.patience.hints import HINTS, Advice, Adviser, Tip, advice_of, leaders
from cardprint.kinds.tableau import fits_on
from cardprint.page.text import Phrase, phrase
from cardprint.search.chance import dice

if TYPE_CHECKING:
    from cardprint.games.solitaire.commentary import SolitaireCommentary

UP, EMPTY = "F", "empty"
PLACES: dict[object, int] = {None: NO_CARD, UP: TO_UP, EMPTY: TO_EMPTY} | {str(c): c.number for c in PACK}
# A card that is passed over may be told to wait for one of so many that the line moves just before it.
AWAITED = 3
MOST_SPLITS = 4
# Aces and 2s need no advice.
HIGHEST_ROUTINE = 2

# The pupil's games of one deal differ little, so a few tell much.
HEATS = ((1, 12), (6, 4), (30, 3))
# Some tips win only together, so a lost game counts for less with each card that it leaves hidden.
EACH_HIDDEN = 0.02
LEAST_GAIN, ENOUGH = 0.03, 0.95


class SolitaireAdviser(Adviser):
    """The follower is the pupil of the level below. If only forbidden moves are left, it has lost."""

    most_items = 6

    def __init__(self, game: "SolitaireCommentary") -> None:
        self.game, self.start, learnt = game, game.line.positions[0], game.pupil.learnt
        self.follower = Pupil(game.rules, [each for each in learnt if each.level is not learnt[-1].level])
        self.view, self.secret = view_of(game.rules, self.start), secret_of(self.start)
        # How many hidden cards each card of the columns is dealt on.
        self.depths: dict[Card | None, int] = {
            card: depth for hidden, shown in self.start.columns for depth, card in enumerate(hidden + shown)
        }
        # Each card's first move, in the order of the line.
        self.first: dict[Card, Play] = {}
        for play in filter(None, game.plays):
            self.first.setdefault(play.card, play)
        self.order = list(self.first)
        self._worths: dict[object, float] = {}

    def tips(self, given: Sequence[Tip]) -> Sequence[Tip]:
        advised = {item.card for tip in given for item in tip.advice}
        return [tip for tip in self._tips if tip.advice[0].card not in advised]

    def wins(self, advice: Sequence[Advice], games: int, purpose: str) -> float:
        return self._headway(self.follower, advice, games, purpose)[0]

    def chosen(self, ideas: Collection[str]) -> list[Tip]:
        """The best that can be made of a few tips on the ideas. Spare hints serve the rule card's player."""
        best: list[Tip] = []
        field = [tip for tip in self._tips if tip.technique in ideas] or self._tips
        for first in self._leaders(self.follower, [], field):
            tips = self._extended(self.follower, [first], self.most_items)
            if not best or self._worth(self.follower, tips) > self._worth(self.follower, best) + LEAST_GAIN:
                best = tips
            if self._worth(self.follower, best) >= ENOUGH:
                break
        return self._extended(Pupil(self.game.rules), best, HINTS)

    def _extended(self, pupil: Pupil, given: list[Tip], most: int) -> list[Tip]:
        """With more tips, for as long as they help this pupil and do the follower no harm."""
        tips = given
        while len(tips) < most and (worth := self._worth(pupil, tips)) < ENOUGH:
            longer = ([*tips, tip] for tip in self._leaders(pupil, tips, self.tips(tips)))
            helpful = (each for each in longer if self._worth(pupil, each) >= worth + LEAST_GAIN)
            so_far = self._worth(self.follower, tips)
            if not (
                more := next((each for each in helpful if self._worth(self.follower, each) >= so_far), None)
            ):
                break
            tips = more
        for tip in tips[len(given) : -1]:
            rest = [other for other in tips if other is not tip]
            if all(self._worth(each, rest) >= self._worth(each, tips) for each in (pupil, self.follower)):
                tips = rest
        return tips

    def _leaders(self, pupil: Pupil, given: Sequence[Tip], field: Sequence[Tip]) -> Sequence[Tip]:
        ranked = leaders(field, HEATS, lambda tip, games: self._worth(pupil, [*given, tip], games))
        return [tip for tip, _ in ranked]

    def _worth(self, pupil: Pupil, tips: Sequence[Tip], games: int = HEATS[-1][0]) -> float:
        trial = len(pupil.learnt), advice_of(tips), games
        if trial not in self._worths:
            wins, hidden = self._headway(pupil, advice_of(tips), games, "hints")
            self._worths[trial] = wins - EACH_HIDDEN * hidden
        return self._worths[trial]

    def _headway(
        self, pupil: Pupil, advice: Sequence[Advice], games: int, purpose: str
    ) -> tuple[float, float]:
        luck = dice(f"solitaire/{purpose}", games)
        return self.advised(pupil, advice).headway(self.view, self.secret, games, luck)

    def advised(self, pupil: Pupil, advice: Sequence[Advice]) -> Pupil:
        return replace(pupil, advice=[row for item in advice for row in self._rows(item)])

    def reassurances(self, given: Sequence[Tip]) -> Iterator[Tip]:
        yield Tip((), self._whereabouts(ACE))
        yield Tip((), phrase("hints.passes", passes=self.game.line.moves.count(Recycle()) + 1))
        yield Tip((), self._whereabouts(KING))

    def hints(self, ideas: Collection[str]) -> list[Tip]:
        """Each ends by saying which of its cards lie face down, unless an earlier one has."""
        told, hints = {*sight.in_sight(self.start)}, []
        for hint in super().hints(ideas):
            named = [card for card in dict.fromkeys(_cards_in(hint.words)) if card not in told]
            told.update(named)
            hints.append(replace(hint, words=phrase("hints.to_come", tips=hint.words, cards=named)))
        return hints

    def _rows(self, item: Advice) -> Iterator[tuple[int, int, int, int]]:
        """An item as the pupil takes it, with the splits that its tip tells of."""
        after, freed = item.after.number if item.after else NO_CARD, self._freed.get(item.card, ())
        for split_for in [card.number for card in freed] or [NO_CARD]:
            yield item.card.number, after, PLACES[item.to], split_for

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
        for last, play in pairwise(self.game.plays):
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

    def _go(self, card: Card, idea: type[SolitaireTechnique] | None, why: str, **facts: object) -> Tip:
        play = self.first[card]
        to = UP if play.up else str(play.onto or EMPTY)
        words = phrase("hints.go", card=card, up=play.up, onto=play.onto, why=Phrase(f"hints.{why}", facts))
        return Tip((Advice(card, to=to),), words, idea.name if idea else None)

    def _wait(
        self, card: Card, after: Card, idea: type[SolitaireTechnique] | None, why: str, **facts: object
    ) -> Tip:
        reason = Phrase(f"hints.{why}", {"after": after, **facts})
        words = phrase("hints.wait", card=card, in_stock=card not in self.depths, after=after, why=reason)
        return Tip((Advice(card, after),), words, idea.name if idea else None)

    def _places(self, card: Card) -> Iterator[Tip]:
        """Where it goes."""
        play, heir, depth = self.first[card], self._heir(card), self.depths.get(card)
        kingly = RoomForAKing if card.rank == KING and not play.up else None
        if freed := self._freed.get(card):
            twin = _twin(freed[0]) if len(freed) == 1 else None
            yield self._go(card, SplitAStack, "split", freed=freed, twin=twin)
        if depth == 0 and (king := self._king_after(card)):
            yield self._go(card, RoomForAKing, "empties", king=king, hidden=self._covers(king))
        if depth is None and heir and not play.up:
            if hidden := self._covers(heir):
                yield self._go(card, kingly or MakeAPlace, "place", heir=heir, hidden=hidden)
            elif heir not in self.depths and (hidden := self._covers(far := self._heir(heir))):
                yield self._go(card, PlanThePass, "bridge", link=heir, heir=far, hidden=hidden)
        if play.up and depth == 0 and card.rank < KING:
            yield self._go(card, RoomForAKing, "empties_early", place=sight.place_for(card), rival=None)
        if play.up and (parents := self._blocked(card)):
            low = depth is None and sight.is_low(card)
            yield self._go(card, LeaveLowCards if low else None, "blocks", parent=parents[0])
        if play.onto and self._rises(_twin(play.onto)) < self._rises(card):
            yield self._go(card, None, "blocks", parent=_twin(play.onto))
        for after in self.order[self.order.index(card) + 1 :][:AWAITED] if depth is None else ():
            if self._shifts(card, after):
                yield self._go(card, PlanThePass, "packets", after=after)
        if depth:
            yield self._go(card, kingly or TurnUpFirst, "digs", hidden=self._covers(card))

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
                yield self._wait(card, rival, RoomForAKing, "kings", **facts)
                continue
            if self.depths.get(card) == 0:
                yield self._wait(
                    card, rival, RoomForAKing, "empties_early", place=sight.place_for(card), rival=rival
                )
            idea: type[SolitaireTechnique] | None = None
            if card not in self.depths and sight.is_low(card):
                idea = LeaveLowCards
            elif self.depths.get(rival, 0) > self.depths.get(card, 0):
                idea = TurnUpFirst
            yield self._wait(card, rival, idea, "rival", place=sight.place_for(card), hidden=hidden)

    def _waits(self, card: Card) -> Iterator[Tip]:
        """What else it is left for."""
        heir, low = self._heir(card), LeaveLowCards if sight.is_low(card) else None
        if heir and self._is_before(heir, card) and self.first[card].up:
            yield self._wait(card, heir, PlayUpWhenSafe, "keep_down", hidden=self._covers(heir))
        for blocked in self._blocked(card):
            if self.first[blocked].up and self._is_before(blocked, card):
                yield self._wait(
                    card, blocked, None if card in self.depths else low, "blocks", parent=blocked
                )
        earlier = self.order[: self.order.index(card)]
        for after in earlier[-AWAITED:] if self.depths.get(card) == 0 and self.first[card].onto else ():
            yield self._wait(
                card, after, RoomForAKing, "empties_early", place=sight.place_for(card), rival=None
            )
        if (at := self._passed_over.get(card)) is None:
            return
        buried = sight.buried(self.game.line.positions[at])
        queen = next((each for each in buried if each.rank == QUEEN and not fits_on(each, card)), None)
        ends = sight.ends(self.game.line.positions[at])
        parent = next((end for end in ends if fits_on(card, end)), None)
        since = {play.card for play in self.game.plays[at:] if play}
        for after in [each for each in earlier if each in since][-AWAITED:]:
            if card.rank == KING and queen:
                yield self._wait(
                    card, after, RoomForAKing, "wrong_king", queen=queen, hidden=self._covers(queen)
                )
            elif parent and low:
                yield self._wait(card, after, low, "blocks", parent=parent)
            elif self._shifts(card, after):
                yield self._wait(card, after, PlanThePass, "packets")

    def _shifts(self, card: Card, other: Card) -> bool:
        """Does taking this card of the stock move the other one within the threes?"""
        stock, rules = self.start.stock, self.game.rules
        return rules.draw > 1 and rules.passes != 1 and other in stock[stock.index(card) + 1 :]

    @cached_property
    def _passed_over(self) -> dict[Card, int]:
        """Where the line first turns the stock although the waste's top card could be played."""
        turns = (at for at, play in reversed(list(enumerate(self.game.plays))) if not play)
        return {card: at for at in turns if (card := sight.playable_waste(self.game.line.positions[at]))}

    def _rises(self, card: Card) -> int:
        """Where the line first plays it up."""
        return next(at for at, play in enumerate(self.game.plays) if play and play.up and play.card == card)

    def _blocked(self, card: Card) -> list[Card]:
        """The cards that it fits on, which the line plays up before it."""
        parents = (each for each in PACK if fits_on(card, each) and self._rises(each) < self._rises(card))
        return sorted(parents, key=self._rises)

    def _king_after(self, bottom: Card) -> Card | None:
        """The King that takes the column which this card leaves empty."""
        column = next(at for at, (hidden, shown) in enumerate(self.start.columns) if bottom in hidden + shown)
        heads = (card for position in self.game.line.positions for card in position.columns[column].shown[:1])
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
