"""Montana's hints: the suits' rows, the cards that never move, and cards that must wait for another.

Every reason speaks of the cards as they are dealt, and of the homes that they have in the printed win.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import takewhile

import numpy as np

from cardprint.core.cards import Card, Cards, Suit
from cardprint.core.rules import Line
from cardprint.games.montana.kernels.tabletop import Numbers
from cardprint.games.montana.player import STAYS, follow
from cardprint.games.montana.rules import TWOS, Move, Position, Reshuffle, Shift, predecessor
from cardprint.games.montana.sight import left_of
from cardprint.kinds.patience.hints import ENOUGH, HINTS, LEAST_GAIN, Advice, Adviser, Tip, advice_of
from cardprint.page.text import phrase
from cardprint.search.chance import dice

RUNS, ALIVE, HOME, ROW = "build-the-runs", "keep-a-space-alive", "every-card-has-a-home", "choose-the-row"
KINGS, ROOM, BACKWARDS = "watch-the-kings", "make-room", "work-backwards"

# Each heat plays this many games with every tip that is left, and keeps this many of the best.
HEATS = ((16, 6), (64, 2), (200, 1))
# Where nearly all games are lost, or nearly all won, the share of cards put in order tells tips apart.
PROGRESS = 0.2
LONGEST_CHAIN = 3
MOST_NAMED = 8


class MontanaAdviser(Adviser):
    """Advice is about the first deal, so only the moves before any reshuffle count."""

    most_items = 3

    def __init__(self, line: Line[Position, Move]) -> None:
        self.line, self.dealt, self.top = line, line.positions[0], line.end.width
        self.shifts = [
            move
            for move in takewhile(lambda move: move != Reshuffle(), line.moves)
            if isinstance(move, Shift)
        ]
        self.place = {card: place for place, card in enumerate(self.dealt.places) if card}
        self.home = {card: place for place, card in enumerate(line.end.places) if card}
        # The turn of each card's first move, and where it lands.
        self.turn = {shift.card: turn for turn, shift in reversed(list(enumerate(self.shifts)))}
        self.landing = {card: line.positions[turn + 1].places.index(card) for card, turn in self.turn.items()}
        self.staying = [
            card
            for card, home in self.home.items()
            if card.rank > 2 and all(position.places[home] == card for position in line.positions)
        ]
        self.rows = {two.suit: self._row(two) for two in TWOS if self.landing.get(two) == self.home[two]}
        self._played: dict[tuple[frozenset[Advice], int], tuple[Numbers, Numbers]] = {}

    def wins(self, advice: Sequence[Advice], games: int, purpose: str) -> float:
        return self._share_won(follow(self.dealt, advice, games, dice(f"montana/{purpose}"))[0])

    def tips(self, given: Sequence[Tip]) -> Sequence[Tip]:
        said = advice_of(given)
        return [tip for tip in self._single_tips if not set(tip.advice).intersection(said)]

    def gain(self, idea: str) -> float:
        """The share of games that the best tip on an idea adds for a beginner who knows the suits' rows, or
        for one who knows nothing if the rows are the idea."""
        field = [tip for tip in self.tips(()) if tip.technique == idea]
        given = [] if idea == ROW else self._rows_left(())
        return self.best(given, field)[1] - self._rate(given) if field else 0

    def chosen(self, ideas: Collection[str]) -> list[Tip]:
        """A tip on an idea, then the rows and the cards that stay, and then the waits that add most."""
        given = self._opening(ideas)
        given += self._rows_left(given) + self._staying_left(given)
        while (rate := self._rate(given)) < ENOUGH and sum(tip.items for tip in given) < self.most_items:
            if not (field := [tip for tip in self.tips(given) if tip.items]):
                break
            tip, better = self.best(given, field)
            if better < rate + LEAST_GAIN and rate:
                break
            given.append(tip)
        return given

    def best(self, given: Sequence[Tip], field: Sequence[Tip]) -> tuple[Tip, float]:
        for games, kept in HEATS:
            field = sorted(field, key=lambda tip: -self._worth([*given, tip], games))[:kept]
        return field[0], self._rate([*given, field[0]])

    def reassurances(self, given: Sequence[Tip]) -> Iterator[Tip]:
        counts = Counter(shift.card for shift in self.shifts)
        reshuffles = self.line.moves.count(Reshuffle())
        if reshuffles:
            runs = self.line.positions[len(self.shifts)].runs
            yield Tip((), phrase("hints.reshuffle", count=reshuffles, ends=[run[-1] for run in runs if run]))
        elif len(again := [card for card in self.home if counts[card] > 1]) <= MOST_NAMED:
            yield Tip((), phrase("hints.straight_home", again=again))
        if self.shifts:
            yield Tip((), phrase("hints.begin", card=self.shifts[0].card))
        yield from [Tip((), phrase("hints.length", count=len(self.line.moves)))] * HINTS

    def _opening(self, ideas: Collection[str]) -> list[Tip]:
        field = [tip for tip in self.tips(()) if tip.technique in ideas] or self.tips(())
        if not field:
            return []
        if any(tip.technique == ROW for tip in field):
            return [self.best((), field)[0]]
        rows = self._rows_left(())
        return [self.best(rows + self._staying_left(()) * all(tip.items for tip in field), field)[0]]

    def _games(self, tips: Sequence[Tip], games: int) -> tuple[Numbers, Numbers]:
        key = frozenset(advice := advice_of(tips)), games
        if key not in self._played:
            self._played[key] = follow(self.dealt, advice, games, dice("montana/hints", games))
        return self._played[key]

    def _share_won(self, in_order: Numbers) -> float:
        return float(np.mean(in_order == len(self.home)))

    def _rate(self, tips: Sequence[Tip]) -> float:
        return self._share_won(self._games(tips, HEATS[-1][0])[0])

    def _worth(self, tips: Sequence[Tip], games: int) -> float:
        in_order = self._games(tips, games)[0]
        return self._share_won(in_order) + PROGRESS * float(in_order.mean()) / len(self.home)

    def _row(self, card: Card) -> int:
        return self.home[card] // self.top + 1

    def _starts(self, suits: Sequence[Suit]) -> tuple[Advice, ...]:
        return tuple(Advice(Card(2, suit), to=self.rows[suit]) for suit in suits)

    def _rows_left(self, given: Sequence[Tip]) -> list[Tip]:
        said = advice_of(given)
        suits = sorted((s for s in self.rows if self._starts([s])[0] not in said), key=self.rows.__getitem__)
        if not suits or not self._rows_are_open:
            return []
        words = phrase("hints.rows", rows=[(suit, self.rows[suit]) for suit in suits])
        return [Tip(self._starts(suits), words, ROW, items=0)]

    @property
    def _rows_are_open(self) -> bool:
        return sum(self.place[two] != self.home[two] for two in TWOS) > 1

    def _staying_left(self, given: Sequence[Tip]) -> list[Tip]:
        said = advice_of(given)
        cards = [card for card in self.staying if Advice(card, to=STAYS) not in said]
        words = phrase("hints.staying", cards=cards, too=len(cards) < len(self.staying))
        return [Tip(_stay(cards), words, HOME, items=0)] if cards else []

    @cached_property
    def _single_tips(self) -> list[Tip]:
        tips = [tip for suit in Suit for tip in self._about_suit(suit)]
        for card, turn in self.turn.items():
            for technique, block, after, facts in self._waits(card):
                if after and self.turn.get(after, turn) < turn:
                    words = phrase(f"hints.{block}", card=card, after=after, **facts)
                    tips.append(Tip((Advice(card, after),), words, technique))
        return tips

    def _about_suit(self, suit: Suit) -> Iterator[Tip]:
        cards, row = [card for card in self.staying if card.suit == suit], self._row(Card(2, suit))
        if cards:
            yield Tip(_stay(cards), phrase("hints.at_home", cards=cards, suit=suit, row=row), HOME, items=0)
        if cards and suit in self.rows and self._rows_are_open:
            others = [other for other in self.rows if other != suit] if len(self.rows) == 2 else []
            rest = [(other, self.rows[other]) for other in others]
            words = phrase("hints.row", suit=suit, row=row, cards=cards, rest=rest)
            yield Tip(self._starts([suit, *others]), words, ROW, items=0)

    def _waits(self, card: Card) -> Iterator[tuple[str, str, Card | None, dict[str, object]]]:
        """Each reason for a card to wait: its technique, its block, the card to wait for, and other facts."""
        left = left_of(self.dealt, self.place[card])
        if left and left.rank == self.top:
            yield ALIVE, "dead_space", left, {}
            yield KINGS, "behind_king", left, {"queen": predecessor(left)}
        elif left and self.home[heir := _successor(left)] != self.place[card]:
            is_home = heir in self.staying
            if heir != card:
                yield ALIVE if is_home else HOME, "poor_space", left, {"heir": heir, "is_home": is_home}
        if card.rank > 2 and self.place[leader := predecessor(card)] != self.home[leader]:
            yield from self._waits_to_follow(card, leader)
        if self.landing[card] == self.home[card]:
            chain = self._in_the_way(card)
            for length, last in enumerate(chain, 1):
                facts = {"chain": chain[:length], "row": self._row(card)}
                yield BACKWARDS if length > 1 else ROOM, "home_taken", last, facts
        if card.rank < self.top and self.landing.get(follower := _successor(card)) == self.place[card] + 1:
            if (owner := self.line.end.places[self.place[follower]]) not in (None, follower):
                yield ROOM, "way_out", follower, {"owner": owner}
            for other in self.turn:
                if self.landing[other] == self.place[follower]:
                    yield BACKWARDS, "way_out_for", other, {"follower": follower}

    def _waits_to_follow(
        self, card: Card, leader: Card
    ) -> Iterator[tuple[str, str, Card | None, dict[str, object]]]:
        yield HOME, "astray", leader, {}
        if card in self.line.positions[self.turn[card] + 1].runs[self._row(card) - 1]:
            yield RUNS, "for_the_run", leader, {"row": self._row(card)}
        if card.rank == self.top and self.place[leader] % self.top < self.top - 2:
            blocked = self.dealt.places[self.place[leader] + 2]
            if blocked != card and self.place[leader] + 1 != self.place[card]:
                yield KINGS, "king_astray", leader, {}
                yield KINGS, "king_in_front", blocked, {"queen": leader}
        if self.landing.get(leader) == self.home[leader] and self.landing[card] == self.home[card]:
            chain = self._in_the_way(leader)[: LONGEST_CHAIN - 1]
            for length, last in enumerate(chain, 1):
                yield BACKWARDS, "leader_blocked", last, {"leader": leader, "chain": chain[:length]}

    def _in_the_way(self, card: Card) -> Cards:
        """The card that lies where this one first lands, the one where that first lands, and so on."""
        chain: list[Card] = []
        while len(chain) < LONGEST_CHAIN and (next_ := self.dealt.places[self.landing[card]]):
            chain.append(card := next_)
        return tuple(chain)


def _successor(card: Card) -> Card:
    return Card(card.rank + 1, card.suit)


def _stay(cards: Sequence[Card]) -> tuple[Advice, ...]:
    return tuple(Advice(card, to=STAYS) for card in cards)
