"""Montana's hints: the suits' rows, the cards that never move, and cards that must wait for another.

Every reason speaks of the cards as they are dealt, and of the homes that they have in the printed win.
Advice is about the first deal, so only the moves before any reshuffle count.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from cardprint.core.cards import Card, Cards
from cardprint.core.rules import Line
from cardprint.games.montana import techniques
from cardprint.games.montana.kernels.tabletop import Numbers
from cardprint.games.montana.player import STAYS, follow
from cardprint.games.montana.rules import TWOS, Move, Position, Reshuffle, Shift, predecessor
from cardprint.games.montana.sight import left_of
from cardprint.kinds.patience.hints import (
    ENOUGH,
    HINTS,
    LEAST_GAIN,
    Advice,
    Adviser,
    Tip,
    advice_of,
    leaders,
)
from cardprint.page.text import Phrase, phrase
from cardprint.search.chance import dice

RUNS, ALIVE = techniques.BuildTheRuns.name, techniques.KeepASpaceAlive.name
HOME, ROW = techniques.EveryCardHasAHome.name, techniques.ChooseTheRow.name
KINGS, ROOM = techniques.WatchTheKings.name, techniques.MakeRoom.name
FOLLOW = techniques.FollowASpace.name

HEATS = ((16, 6), (64, 2), (200, 1))
GAMES = HEATS[-1][0]
# Where nearly all games are lost, or nearly all won, the share of cards put in order tells tips apart.
PROGRESS = 0.2
# A tip is worth giving only if the beginner goes against it in this share of games.
LEAST_BROKEN = 0.03
# Below this share of wins, each wait is chosen again with the others in place.
POOR = 0.95
# Below this one, the deal has more traps than three waits can cover.
TOO_FEW = 0.7
LONGEST_CHAIN, MOST_NAMED = 3, 10


class Wait(NamedTuple):
    """A reason to leave a card alone until `after` has moved."""

    technique: str
    after: Card
    why: Phrase


class Solution:
    """What the printed win does with each card, and so what can be advised."""

    def __init__(self, line: Line[Position, Move]) -> None:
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

    def row(self, card: Card) -> int:
        return self.home[card] // self.top + 1

    def starts(self, twos: Sequence[Card]) -> tuple[Advice, ...]:
        return tuple(Advice(two, to=self.row(two)) for two in twos)

    def rows_tip(self, said: Collection[Advice]) -> list[Tip]:
        """All the rows that have yet to be given, if any."""
        twos = [item.card for item in self.starts(self.starting) if item not in said]
        settled = sum(Card(2, card.suit) in twos for card in self.staying)
        words = phrase("hints.rows", rows=[(two.suit, self.row(two)) for two in twos], settled=settled)
        return [Tip(self.starts(twos), words, ROW, items=0)] if twos else []

    def staying_tip(self, said: Collection[Advice]) -> list[Tip]:
        """All the cards that never move and have yet to be named, if any."""
        cards = [item.card for item in _stay(self.staying) if item not in said]
        words = phrase("hints.staying", cards=cards, too=len(cards) < len(self.staying))
        return [Tip(_stay(cards), words, HOME, items=0)] if cards else []

    @cached_property
    def tips(self) -> list[Tip]:
        """Those about one suit or one card."""
        tips = [tip for two in TWOS for tip in self._about_suit(two)]
        for card, turn in self.turn.items():
            for technique, after, why in (
                *self._its_space(card),
                *self._its_move(card),
                *self._its_use(card),
            ):
                if self.turn.get(after, turn) < turn:
                    words = phrase(why.name, card=card, after=after, **why.facts)
                    words = phrase("hints.wait", card=card, after=after, why=words)
                    tips.append(Tip((Advice(card, after),), words, technique))
        return tips

    def _about_suit(self, two: Card) -> Iterator[Tip]:
        cards, row = [card for card in self.staying if card.suit == two.suit], self.row(two)
        if cards:
            yield Tip(_stay(cards), phrase("hints.at_home", cards=cards, row=row), HOME, items=0)
        if cards and two in self.starting:
            # Of two suits, to place one is to place both.
            others = [other for other in self.starting if other != two and len(self.starting) == 2]
            rest = [(other.suit, self.row(other)) for other in others]
            words = phrase("hints.row", suit=two.suit, row=row, cards=cards, rest=rest)
            yield Tip(self.starts([two, *others]), words, ROW, items=0)

    def _its_space(self, card: Card) -> Iterator[Wait]:
        """The space that the card would leave is of no use yet."""
        place = self.place[card]
        left, heirs = left_of(self.dealt, place), self.dealt.takes(place)
        if left and not heirs:
            yield Wait(ALIVE, left, phrase("hints.dead_space"))
            yield Wait(KINGS, left, phrase("hints.behind_king", queen=predecessor(left)))
        elif left and heirs[0] not in (card, self.line.end.places[place]):
            is_home = heirs[0] in self.staying
            why = phrase("hints.poor_space", heir=heirs[0], is_home=is_home)
            yield Wait(ALIVE if is_home else HOME, left, why)
        is_dead = not heirs and card not in self.dealt.takes(place - 1)
        for other in self._landing_at(place - 1) if is_dead else ():
            if other.rank < self.top and (heir := _successor(other)) != card:
                yield Wait(ALIVE, other, phrase("hints.space_wakes", heir=heir))

    def _its_move(self, card: Card) -> Iterator[Wait]:
        """The card has nowhere good to go yet."""
        goes_home = self.landing[card] == self.home[card]
        for chain in self._in_the_way(card, LONGEST_CHAIN) if goes_home else ():
            why = phrase("hints.home_taken", chain=chain, row=self.row(card))
            yield Wait(FOLLOW if chain[1:] else ROOM, chain[-1], why)
        if card.rank == 2 or self.place[leader := predecessor(card)] == self.home[leader]:
            return
        if goes_home and self.landing.get(leader) == self.home[leader]:
            for chain in self._in_the_way(leader, LONGEST_CHAIN - 1):
                yield Wait(FOLLOW, chain[-1], phrase("hints.leader_blocked", leader=leader, chain=chain))
        space = self.place[leader] + 1
        if space % self.top == 0 or space == self.place[card]:
            return
        yield Wait(HOME, leader, phrase("hints.astray"))
        if card in self.line.positions[self.turn[card] + 1].runs[self.row(card) - 1]:
            yield Wait(RUNS, leader, phrase("hints.for_the_run", row=self.row(card)))
        if card.rank == self.top and space % self.top < self.top - 2:
            yield Wait(KINGS, leader, phrase("hints.king_astray", row=space // self.top + 1))
            if behind := self.dealt.places[space + 1]:
                yield Wait(KINGS, behind, phrase("hints.king_in_front", queen=leader))

    def _its_use(self, card: Card) -> Iterator[Wait]:
        """The next card of its suit has to follow it where it lies."""
        if self.landing.get(follower := _successor(card)) != self.place[card] + 1:
            return
        if (owner := self.line.end.places[self.place[follower]]) not in (None, follower):
            yield Wait(ROOM, follower, phrase("hints.way_out", owner=owner))
        for other in self._landing_at(self.place[follower]):
            yield Wait(FOLLOW, other, phrase("hints.way_out_for", follower=follower))

    def _landing_at(self, place: int) -> list[Card]:
        return [card for card, landing in self.landing.items() if landing == place]

    def _in_the_way(self, card: Card, most: int) -> Iterator[Cards]:
        """Ever longer chains: the card that lies where this one first lands, the one where that does..."""
        chain: Cards = ()
        while len(chain) < most and (blocker := self.dealt.places[self.landing[card]]):
            card, chain = blocker, (*chain, blocker)
            yield chain


class MontanaAdviser(Adviser):
    most_items = 3

    def __init__(self, line: Line[Position, Move]) -> None:
        self.solution = Solution(line)
        self._played: dict[tuple[frozenset[Advice], int], tuple[Numbers, Numbers]] = {}

    def wins(self, advice: Sequence[Advice], games: int, purpose: str) -> float:
        in_order, _ = follow(self.solution.dealt, advice, games, dice(f"montana/{purpose}"))
        return self._share_won(in_order)

    def tips(self, given: Sequence[Tip]) -> Sequence[Tip]:
        """Those that say something new, and that the beginner doesn't heed unbidden."""
        said, (_, turns) = set(advice_of(given)), self._games(given, GAMES)

        def is_broken(item: Advice) -> bool:
            early = item.after and turns[:, item.card.number] < turns[:, item.after.number]
            return early is None or int(np.count_nonzero(early)) >= LEAST_BROKEN * GAMES

        return [tip for tip in self.solution.tips if said.isdisjoint(tip.advice) and is_broken(tip.advice[0])]

    def falls_short(self, hints: Sequence[Tip]) -> bool:
        return self.wins(advice_of(hints), GAMES, "enough") < TOO_FEW

    def in_second(self, tips: int) -> int:
        """Three tips share out as two and one: the cards that stay do little without the tip beside them."""
        return 2 if tips == 3 else tips // 2

    def chosen(self, ideas: Collection[str]) -> list[Tip]:
        """A tip on an idea, then the rows and the cards that stay, and then the waits that add most."""
        opening = self._opening(ideas)
        said = advice_of(opening)
        given = self._with_waits(opening + self.solution.rows_tip(said) + self.solution.staying_tip(said))
        for place, tip in enumerate(given):
            if tip.items and self._rate(given) < POOR:
                others = given[:place] + given[place + 1 :]
                field = [t for t in self.tips(others) if t.items and (place or t.technique == tip.technique)]
                given[place] = self._best([tip, *field], others)
        return given

    def reassurances(self, given: Sequence[Tip]) -> Iterator[Tip]:
        line, moves = self.solution.line, Counter(self.solution.moved)
        again = [card for card in self.solution.home if moves[card] > 1]
        if reshuffles := line.moves.count(Reshuffle()):
            ends = [run[-1] for run in line.positions[moves.total()].runs if run]
            yield Tip((), phrase("hints.reshuffle", count=reshuffles, ends=ends))
        elif len(again) <= MOST_NAMED:
            yield Tip((), phrase("hints.straight_home", again=again))
        else:
            ((card, count),) = moves.most_common(1)
            yield Tip((), phrase("hints.restless", card=card, count=count))
        runs = (run for position in line.positions for run in position.runs)
        first = next(run for run in runs if len(run) == self.solution.top - 1)
        yield Tip((), phrase("hints.first_finished", suit=first[0].suit))
        yield from [Tip((), phrase("hints.length", count=len(line.moves)))] * HINTS

    def _opening(self, ideas: Collection[str]) -> list[Tip]:
        """The tip on one of the ideas, or failing that on a simpler one, that does most early and late."""
        ladder = [technique.name for technique in techniques.TECHNIQUES]
        simpler = ladder[: max(map(ladder.index, ideas), default=len(ladder))]
        rows = self.solution.rows_tip(())
        tips = [*self.tips(rows), *(tip for tip in self.solution.tips if tip.technique == ROW)]
        for wanted in (ideas, simpler, ladder):
            field = [tip for tip in tips if tip.technique in wanted]
            if any(tip.technique == ROW for tip in field):
                return [self._best(field, [])]
            if field:
                return [self._best(field, [], rows + self.solution.staying_tip(()))]
        return []

    def _with_waits(self, given: list[Tip]) -> list[Tip]:
        while (rate := self._rate(given)) < ENOUGH and sum(tip.items for tip in given) < self.most_items:
            if not (field := [tip for tip in self.tips(given) if tip.items]):
                break
            more = [*given, self._best(field, given)]
            # A deal that is always lost may need two waits before either shows.
            if rate and self._rate(more) < rate + LEAST_GAIN:
                break
            given = more
        return given

    def _best(self, field: Sequence[Tip], *backgrounds: Sequence[Tip]) -> Tip:
        """The tip that does most when it is added to each of the backgrounds."""

        def worth(tip: Tip, games: int) -> float:
            return sum(self._worth([*given, tip], games) for given in backgrounds)

        return leaders(field, HEATS, worth)[0][0]

    def _games(self, tips: Sequence[Tip], games: int) -> tuple[Numbers, Numbers]:
        key = frozenset(advice := advice_of(tips)), games
        if key not in self._played:
            self._played[key] = follow(self.solution.dealt, advice, games, dice("montana/hints", games))
        return self._played[key]

    def _share_won(self, in_order: Numbers) -> float:
        return int(np.count_nonzero(in_order == len(self.solution.home))) / len(in_order)

    def _rate(self, tips: Sequence[Tip]) -> float:
        return self._share_won(self._games(tips, GAMES)[0])

    def _worth(self, tips: Sequence[Tip], games: int) -> float:
        in_order, _ = self._games(tips, games)
        return self._share_won(in_order) + PROGRESS * int(in_order.sum()) / games / len(self.solution.home)


def _successor(card: Card) -> Card:
    return Card(card.rank + 1, card.suit)


def _stay(cards: Sequence[Card]) -> tuple[Advice, ...]:
    return tuple(Advice(card, to=STAYS) for card in cards)
