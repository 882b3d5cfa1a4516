"""Montana's hints: the suits' rows, the cards that never move, and cards that must wait for another.

Every reason speaks of the cards as they are dealt, and of the homes that they have in the printed win.
Advice is about the first deal, so only the moves before any reshuffle count.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import takewhile

import numpy as np

from cardprint.core.cards import Card, Cards
from cardprint.core.rules import Line
from cardprint.games.montana import techniques
from cardprint.games.montana.player import STAYS, follow
from cardprint.games.montana.rules import TWOS, Move, Position, Reshuffle, Shift, predecessor
from cardprint.games.montana.sight import left_of
from cardprint.kinds.patience.hints import GOOD, HINTS, Advice, Adviser, Tip, advice_of
from cardprint.page.text import Phrase, phrase
from cardprint.search.chance import dice

RUNS, ALIVE = techniques.BuildTheRuns.name, techniques.KeepASpaceAlive.name
HOME, ROW = techniques.EveryCardHasAHome.name, techniques.ChooseTheRow.name
KINGS, ROOM = techniques.WatchTheKings.name, techniques.MakeRoom.name
FOLLOW = techniques.FollowASpace.name

# What it costs to put no card in order. Where nearly all games are lost, or won, this tells tips apart.
PROGRESS = 0.2
# A wait is worth advising only if the beginner goes against it in so many games of so many.
LEAST_BROKEN, WATCHED_GAMES = 3, 100
LONGEST_CHAIN, MOST_NAMED = 3, 10


class MontanaAdviser(Adviser):
    most_items = 3
    heats = ((16, 6), (64, 2), (200, 1))

    def __init__(self, line: Line[Position, Move]) -> None:
        super().__init__()
        self.line, self.dealt, self.top = line, line.positions[0], line.end.width
        first_deal = takewhile(lambda move: move != Reshuffle(), line.moves)
        self.moved = [move.card for move in first_deal if isinstance(move, Shift)]
        self.place = {card: place for place, card in enumerate(self.dealt.places) if card}
        self.home = {card: place for place, card in enumerate(line.end.places) if card}
        # The turn of each card's first move, and where that takes it.
        self.turn = {card: self.moved.index(card) for card in self.moved}
        self.landing = {card: line.positions[turn + 1].places.index(card) for card, turn in self.turn.items()}
        in_order = {card for run in self.dealt.runs for card in run}
        self.staying = [
            card
            for card, home in self.home.items()
            if card not in in_order and all(position.places[home] == card for position in line.positions)
        ]
        has_choice = sum(self.place[two] != self.home[two] for two in TWOS) > 1
        self.starting = [
            two for two, home in self.home.items() if two.rank == 2 and self.landing.get(two) == home
        ] * has_choice

    def play(self, advice: Sequence[Advice], games: int, purpose: str) -> tuple[float, float]:
        in_order, _ = follow(self.dealt, advice, games, dice(f"montana/{purpose}", games))
        left = len(self.home) - in_order
        return int(np.count_nonzero(left == 0)) / games, PROGRESS * int(left.sum()) / games / len(self.home)

    def tips(self, given: Sequence[Tip]) -> Sequence[Tip]:
        """Those that say something new, and that the beginner doesn't heed unbidden."""
        said = advice_of(given)
        _, turns = follow(self.dealt, said, WATCHED_GAMES, dice("montana/hints"))

        def is_broken(item: Advice) -> bool:
            early = item.after and turns[:, item.card.number] < turns[:, item.after.number]
            return early is None or int(np.count_nonzero(early)) >= LEAST_BROKEN

        return [tip for tip in self._tips if set(said).isdisjoint(tip.advice) and is_broken(tip.advice[0])]

    def chosen(self, ideas: Collection[str]) -> list[Tip]:
        """A tip on one of the ideas, or failing that on a simpler one, that does most both early and late.
        Then come the rows and the cards that stay, and then the waits that add most."""
        ladder = [technique.name for technique in techniques.TECHNIQUES]
        simpler = ladder[: max(map(ladder.index, ideas), default=len(ladder))]
        field = self.tips(())
        fields = ([tip for tip in field if tip.technique in wanted] for wanted in (ideas, simpler))
        first = self.leaders(next(filter(None, fields), field), [], self._homes(()))
        tips = self.extended([*first, *self._homes(advice_of(first))], self.most_items)
        # If that is not good, each wait is chosen again with the others in place.
        for place, tip in enumerate(tips):
            if tip.items and self.worth(tips) < GOOD:
                others = tips[:place] + tips[place + 1 :]
                rivals = (rival for rival in self.tips(others) if place or rival.technique == tip.technique)
                tips[place] = self.leaders([tip, *rivals], others)[0]
        return tips

    def reassurances(self) -> Iterator[Phrase]:
        line, moves = self.line, Counter(self.moved)
        again = [card for card in self.home if moves[card] > 1]
        if reshuffles := line.moves.count(Reshuffle()):
            ends = [run[-1] for run in line.positions[moves.total()].runs if run]
            yield phrase("hints.reshuffle", count=reshuffles, ends=ends)
        elif len(again) <= MOST_NAMED:
            yield phrase("hints.straight_home", again=again)
        else:
            ((card, count),) = moves.most_common(1)
            yield phrase("hints.restless", card=card, count=count)
        runs = (run for position in line.positions for run in position.runs)
        yield phrase(
            "hints.first_finished", suit=next(run[0].suit for run in runs if len(run) == self.top - 1)
        )
        yield from [phrase("hints.length", count=len(line.moves))] * HINTS

    def _row(self, card: Card) -> int:
        return self.home[card] // self.top + 1

    def _starts(self, twos: Sequence[Card]) -> tuple[Advice, ...]:
        return tuple(Advice(two, to=self._row(two)) for two in twos)

    def _homes(self, said: Collection[Advice]) -> list[Tip]:
        """A tip with all the rows, and one with all the cards that never move, less what has been said."""
        twos = [item.card for item in self._starts(self.starting) if item not in said]
        settled = sum(Card(2, card.suit) in twos for card in self.staying)
        rows = phrase("hints.rows", rows=[(two.suit, self._row(two)) for two in twos], settled=settled)
        cards = [item.card for item in _stay(self.staying) if item not in said]
        staying = phrase("hints.staying", cards=cards, too=len(cards) < len(self.staying))
        tips = Tip(self._starts(twos), rows, ROW, items=0), Tip(_stay(cards), staying, HOME, items=0)
        return [tip for tip in tips if tip.advice]

    @cached_property
    def _tips(self) -> list[Tip]:
        """Those about one suit or one card. A card can wait only for one that the line moves before it."""
        tips = [tip for two in TWOS for tip in self._about_suit(two)]
        for card, turn in self.turn.items():
            waits = *self._its_space(card), *self._its_move(card), *self._its_use(card)
            tips += (tip for tip in waits if self.turn.get(tip.advice[0].after or card, turn) < turn)
        return tips

    def _about_suit(self, two: Card) -> Iterator[Tip]:
        cards, row = [card for card in self.staying if card.suit == two.suit], self._row(two)
        if cards:
            yield Tip(_stay(cards), phrase("hints.at_home", cards=cards, row=row), HOME, items=0)
        if cards and two in self.starting:
            # Of two suits, to place one is to place both.
            others = [other for other in self.starting if other != two and len(self.starting) == 2]
            rest = [(other.suit, self._row(other)) for other in others]
            words = phrase("hints.row", suit=two.suit, row=row, cards=cards, rest=rest)
            yield Tip(self._starts([two, *others]), words, ROW, items=0)

    def _its_space(self, card: Card) -> Iterator[Tip]:
        """The space that the card would leave is of no use yet."""
        place = self.place[card]
        left, heirs = left_of(self.dealt, place), self.dealt.takes(place)
        if left and not heirs:
            yield _wait(card, left, ALIVE, "dead_space")
            yield _wait(card, left, KINGS, "behind_king", queen=predecessor(left))
        elif left and heirs[0] not in (card, self.line.end.places[place]):
            is_home = heirs[0] in self.staying
            yield _wait(card, left, ALIVE if is_home else HOME, "poor_space", heir=heirs[0], is_home=is_home)
        is_dead = not heirs and card not in self.dealt.takes(place - 1)
        for other in self._landing_at(place - 1) if is_dead else ():
            if other.rank < self.top and (heir := _successor(other)) != card:
                yield _wait(card, other, ALIVE, "space_wakes", heir=heir)

    def _its_move(self, card: Card) -> Iterator[Tip]:
        """The card has nowhere good to go yet."""
        goes_home = self.landing[card] == self.home[card]
        for chain in self._in_the_way(card, LONGEST_CHAIN) if goes_home else ():
            technique = FOLLOW if chain[1:] else ROOM
            yield _wait(card, chain[-1], technique, "home_taken", chain=chain, row=self._row(card))
        if card.rank == 2 or self.place[leader := predecessor(card)] == self.home[leader]:
            return
        if goes_home and self.landing.get(leader) == self.home[leader]:
            for chain in self._in_the_way(leader, LONGEST_CHAIN - 1):
                yield _wait(card, chain[-1], FOLLOW, "leader_blocked", leader=leader, chain=chain)
        space = self.place[leader] + 1
        if space % self.top == 0 or space == self.place[card]:
            return
        yield _wait(card, leader, HOME, "astray")
        if card in self.line.positions[self.turn[card] + 1].runs[self._row(card) - 1]:
            yield _wait(card, leader, RUNS, "for_the_run", row=self._row(card))
        if card.rank == self.top and space % self.top < self.top - 2:
            yield _wait(card, leader, KINGS, "king_astray", row=space // self.top + 1)
            if behind := self.dealt.places[space + 1]:
                yield _wait(card, behind, KINGS, "king_in_front", queen=leader)

    def _its_use(self, card: Card) -> Iterator[Tip]:
        """The next card of its suit has to follow it where it lies."""
        if self.landing.get(follower := _successor(card)) != self.place[card] + 1:
            return
        if (owner := self.line.end.places[self.place[follower]]) not in (None, follower):
            yield _wait(card, follower, ROOM, "way_out", owner=owner)
        for other in self._landing_at(self.place[follower]):
            yield _wait(card, other, FOLLOW, "way_out_for", follower=follower)

    def _landing_at(self, place: int) -> list[Card]:
        return [card for card, landing in self.landing.items() if landing == place]

    def _in_the_way(self, card: Card, most: int) -> Iterator[Cards]:
        """Ever longer chains: the card that lies where this one first lands, the one where that does..."""
        chain: Cards = ()
        while len(chain) < most and (blocker := self.dealt.places[self.landing[card]]):
            card, chain = blocker, (*chain, blocker)
            yield chain


def _wait(card: Card, after: Card, technique: str, why: str, **facts: object) -> Tip:
    reason = phrase(f"hints.{why}", card=card, after=after, **facts)
    return Tip((Advice(card, after),), phrase("hints.wait", card=card, after=after, why=reason), technique)


def _successor(card: Card) -> Card:
    return Card(card.rank + 1, card.suit)


def _stay(cards: Sequence[Card]) -> tuple[Advice, ...]:
    return tuple(Advice(card, to=STAYS) for card in cards)
