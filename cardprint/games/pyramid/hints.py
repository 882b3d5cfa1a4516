"""The hints of 13 Pyramid: what a card goes with, and a reason that holds however the game has gone."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import chain

from cardprint.core.cards import PACK, Card, read_cards
from cardprint.core.rules import Line
from cardprint.games.pyramid import sight, techniques
from cardprint.games.pyramid.player import Beginner
from cardprint.games.pyramid.rules import TARGET, Move, Position, PyramidRules, Take
from cardprint.games.pyramid.search import Outlook
from cardprint.kinds.patience.hints import GOOD, Advice, Adviser, Tip, advice_of
from cardprint.page.text import Phrase, phrase
from cardprint.search.chance import dice

UNCOVER, DRAWS, HIGH = techniques.UncoverMost.name, techniques.CountDraws.name, techniques.HighCardsFirst.name
PARTNERS, AHEAD = techniques.CountPartners.name, techniques.LookAhead.name

# A first tip with which the beginner wins this often leaves nothing to find out.
TELLS_ALL = 0.95
# A tip can be spared if the beginner wins within this share as often without it, in so many games.
SPARE, SPARING_GAMES = 0.04, 200

Reason = tuple[str | None, Phrase]  # with the technique that it is a case of


class Hindsight:
    """What all of a deal's wins have in common. Time is counted in cards drawn."""

    def __init__(self, rules: PyramidRules, start: Position, outlook: Outlook) -> None:
        self.ways: dict[Card, set[Take]] = defaultdict(set)  # the 13s in which some win takes each card
        self.first_free: dict[Card, int] = {}
        self.last_standing: dict[Card, int] = {}
        self.slips: list[int] = []  # when a move can throw the game away
        self.fatal: set[Card] = set()  # the cards of those moves
        self.ends: list[int] = []
        waiting, seen = [start], set()
        while waiting:
            position = waiting.pop()
            time = len(start.deck) - len(position.deck)
            for card in position.uncovered:
                self.first_free[card] = min(time, self.first_free.get(card, time))
            if rules.is_won(position):
                self.ends.append(time)
            for move in rules.legal_moves(position):
                if not outlook.can_win(after := rules.apply(position, move)):
                    self.slips.append(time)
                    self.fatal.update(move.highest_first)
                    continue
                if isinstance(move, Take):
                    for card in move.cards:
                        self.ways[card].add(move)
                        self.first_free[card] = min(time, self.first_free.get(card, time))
                        self.last_standing[card] = max(time, self.last_standing.get(card, time))
                if (key := (after.places, len(after.deck), after.drawn)) not in seen:
                    seen.add(key)
                    waiting.append(after)


class PyramidAdviser(Adviser):
    most_items = 4
    heats = ((24, 10), (96, 3), (400, 1))

    def __init__(self, rules: PyramidRules, line: Line[Position, Move], outlook: Outlook) -> None:
        super().__init__()
        self.rules, self.line, self.start, self.outlook = rules, line, line.positions[0], outlook
        self.deck = self.start.standing + self.start.deck
        self.takes = {at: move for at, move in enumerate(line.moves) if isinstance(move, Take)}
        self.hindsight = Hindsight(rules, self.start, outlook)
        self._rivals, self._reasons = cache(self._find_rivals), cache(self._find_reasons)

    def tips(self, given: Sequence[Tip]) -> Sequence[Tip]:
        """A first tip is offered for each technique that it shows, and a later one with its best reason."""
        advised, found = {item.card for item in advice_of(given)}, []
        # Of tips that do equally well the earliest is chosen, so those about real choices come first.
        for at in sorted(self.takes, key=lambda at: (not self._is_crux(at), not self._rivals(at))):
            reasons = self._reasons(at)[: 1 if given else None]
            cards = self.takes[at].highest_first
            if not advised.isdisjoint(cards):
                continue
            for card in sorted(cards, key=lambda card: card not in self.start.deck):
                mates = Take(self.takes[at].cards - {card})
                facts = {"hidden": card in self.start.deck, "waits": bool(self.line.positions[at].drawn)}
                for technique, why in reasons:
                    words = phrase("hints.tip", card=card, mates=self._named(mates.cards), why=why, **facts)
                    found.append(Tip((Advice(card, to=str(mates)),), words, technique))
        return found

    def play(self, advice: Sequence[Advice], games: int, purpose: str) -> tuple[float, float]:
        def bits(*cards: Card) -> int:
            return sum(1 << self.deck.index(card) for card in cards)

        items = [(bits(card), bits(card, *read_cards(str(to).replace("+", " ")))) for card, _, to in advice]
        return Beginner(self.rules, dice(f"pyramid/{purpose}"), advice=items).win_rate(self.deck, games), 0

    def chosen(self, ideas: Collection[str]) -> list[Tip]:
        """Where one tip would settle the deal, a clue to it comes first."""
        tips = super().chosen(ideas)
        if tips and self.worth(tips) < GOOD:
            tips = max(self._whittled(tips[0]), tips, key=self.worth)
        if not self.worth(()) < TELLS_ALL <= self.worth(tips[:1]):
            return tips
        card = tips[0].advice[0].card
        why = dict(self._reasons(self._when(tips[0])))[tips[0].technique]
        clue = Phrase(f"{why.name}_clue", why.facts)
        fatal = card in self.hindsight.fatal
        words = phrase("hints.clue", card=card, hidden=card in self.start.deck, fatal=fatal, clue=clue)
        return [Tip((), words, tips[0].technique), *tips]

    def reassurances(self) -> Iterator[Phrase]:
        hindsight, deck = self.hindsight, self.start.deck
        length, slip = min(hindsight.ends), min(hindsight.slips, default=None)
        due = {card: hindsight.last_standing[card] for card in self.start.standing}
        card = min(reversed(due), key=lambda card: abs(2 * due[card] - length - (slip or 0)))
        # A deadline is no check on a player who can't yet have gone wrong.
        if slip is not None and slip <= due[card] < len(deck):
            yield phrase("hints.deadline", card=card, coming=deck[due[card]])
        yield phrase("hints.slip", can_lose=slip is not None, coming=deck[slip - 1] if slip else None)
        yield phrase("hints.length", draws=length, deck=len(deck))
        yield phrase("hints.last", cards=self._named(self.takes[max(self.takes)].cards))

    def _whittled(self, first: Tip) -> list[Tip]:
        """What is left of all the tips once each that can be spared is dropped, led by one on the same idea
        as `first`. This finds tips that only help together, which choosing one at a time misses."""
        every = self.tips(())[::-1]
        leads = {tip.advice: tip for tip in every if tip.technique == first.technique}
        kept = sorted({tip.advice: tip for tip in every}.values(), key=lambda tip: tip.advice in leads)
        least = self.worth(kept, SPARING_GAMES) - SPARE
        for tip in kept.copy():
            rest = [other for other in kept if other is not tip]
            if rest and rest[-1].advice in leads and self.worth(rest, SPARING_GAMES) >= least:
                kept = rest
        kept[-1] = leads[kept[-1].advice]
        # One sentence serves for each card of a 13 that must be told to wait for the others.
        found: dict[int, Tip] = {}
        for tip in kept[::-1][: self.most_items]:
            said = found.get(at := self._when(tip), tip._replace(advice=()))
            found[at] = said._replace(advice=said.advice + tip.advice)
        return list(found.values())

    def _when(self, tip: Tip) -> int:
        return next(at for at, take in self.takes.items() if tip.advice[0].card in take.cards)

    def _find_reasons(self, at: int) -> list[Reason]:
        """The best reason for a take under each technique, with those that hold for every win first."""
        sequels = list(self._sequels(at))
        found: dict[str | None, Phrase] = {}
        for technique, why in chain(
            (reason for reason in sequels if reason[1].facts["needed"] and self._rivals(at)),
            self._scarcities(at),
            [(None, phrase("hints.needed"))] if self._is_needed(at) else [],
            sorted(sequels, key=lambda reason: not reason[1].facts["needed"]),
        ):
            found.setdefault(technique, why)
        # A King goes by itself, so there is nothing to advise.
        return list(found.items()) if len(self.takes[at].cards) > 1 else []

    def _sequels(self, at: int) -> Iterator[Reason]:
        """The later 13s that a take serves, by sparing one of their cards or by clearing the way to one."""
        before, after = self.line.positions[at : at + 2]
        rivals = [rival for rival in self._rivals(at) if self._loses(at, rival)] or self._rivals(at)
        spared = {card for rival in rivals for card in rival.cards}
        for later, take in self.takes.items():
            at_once = len(self.line.positions[later + 1].deck) == len(after.deck)
            for card in take.highest_first if later > at and len(take.cards) > 1 else ():
                if card not in before.standing:
                    continue
                mates = take.cards - {card}
                facts = {"card": card, "mates": self._named(mates), "needed": self._is_needed(later)}
                covers = [cover for cover in before.covering(card) if cover in self.takes[at].cards]
                if card in spared:
                    if drawn := self.line.positions[later].drawn:
                        yield DRAWS, phrase("hints.spare", coming=drawn.rank, **facts)
                    elif len(mates) == 1:
                        yield PARTNERS, phrase("hints.spare", coming=None, **facts)
                    if at_once:
                        yield AHEAD, phrase("hints.follow", covers=(), **facts)
                elif covers and not any(rival.cards.issuperset(covers) for rival in rivals):
                    yield UNCOVER, phrase("hints.uncover", covers=covers, **facts)
                    if at_once:
                        yield AHEAD, phrase("hints.follow", covers=covers, **facts)

    def _scarcities(self, at: int) -> Iterator[Reason]:
        """Why a card of this take is hard to get rid of in another way."""
        take = self.takes[at]
        for card in (card for card in take.highest_first if card in self.start.standing):
            others: dict[str | None, list[Card]] = defaultdict(list)
            for other in PACK:
                if other.rank + card.rank == TARGET and other not in take.cards:
                    others[self._obstacle(card, other)].append(other)
            scarce = None not in others and len(take.cards) == 2
            facts = {"card": card, "partner": TARGET - card.rank, "others": list(others.items())}
            if sight.LOWEST_HIGH <= card.rank < TARGET and not self.rules.pairs_only:
                buries = sight.held_up(self.start.places.index(card))
                yield HIGH, phrase("hints.high", scarce=scarce, buries=buries, **facts)
            if scarce:
                yield PARTNERS, phrase("hints.partners", **facts)
                if any(each in self.start.deck for each in take.cards):
                    yield DRAWS, phrase("hints.partners", **facts)

    def _obstacle(self, card: Card, partner: Card) -> str | None:
        """Why no win takes these two together, if none does and that can be simply said."""
        hindsight, place = self.hindsight, self.start.places.index
        if Take(frozenset((card, partner))) in hindsight.ways[card]:
            return None
        if partner in self.start.standing:
            return "apart" if sight.apart(self.rules, place(card), place(partner)) else "needed"
        time = self.start.deck.index(partner) + 1
        if time > hindsight.last_standing[card]:
            return "late"
        if time <= hindsight.first_free[card]:
            return "early"
        busy = any(partner in take.cards and self._is_needed(at) for at, take in self.takes.items())
        return "needed" if busy else None

    def _find_rivals(self, at: int) -> list[Take]:
        take, others = self.takes[at], sight.takes(self.rules, self.line.positions[at])
        return [rival for rival in others if rival != take and rival.cards & take.cards]

    def _loses(self, at: int, rival: Take) -> bool:
        return not self.outlook.can_win(self.rules.apply(self.line.positions[at], rival))

    def _is_crux(self, at: int) -> bool:
        return any(self._loses(at, rival) for rival in self._rivals(at))

    def _is_needed(self, at: int) -> bool:
        """Whether every win has this 13."""
        take = self.takes[at]
        return any(self.hindsight.ways[card] == {take} for card in take.cards if card in self.start.standing)

    def _named(self, cards: Collection[Card]) -> Phrase:
        seen = [card for card in sorted(cards, reverse=True) if card in self.start.standing]
        return phrase("hints.cards", seen=seen, coming=next((c for c in cards if c not in seen), None))
