"""The techniques of Peanuts. Their teaching order is also the order in which to look for them."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from cardprint.core.cards import ACE, KING, PACK, Card, Cards
from cardprint.core.options import HouseRules
from cardprint.games.peanuts import practice
from cardprint.games.peanuts.diagram import Example, call_picture, table_picture
from cardprint.games.peanuts.practice import Look
from cardprint.games.peanuts.rules import (
    Act,
    Layout,
    Move,
    PeanutsRules,
    Placing,
    Play,
    Position,
    View,
    arrangements,
    columns_for,
)
from cardprint.games.peanuts.sight import WITHIN_REACH, in_words, last_cards, to_column, to_middle, under
from cardprint.kinds.rule_sheet import Illustration, allowed
from cardprint.kinds.table.practice import Exercise, Form, TableTechnique
from cardprint.kinds.tableau import fits_on
from cardprint.page.document import Voice
from cardprint.page.text import Phrase, phrase

MOST_SHIFTS = 2  # with the move that they prepare, three moves ahead
SOON_WANTED = 3  # the highest rank that the middle is likely to want early
PICTURED_COLUMNS, PICTURED_MIDDLE = 3, 9
FAR_SHORT = range(8, 20)  # of the target, by enough that playing on is plainly wrong


class Advice(NamedTuple):
    """What a technique says about some `cards`. With no `steps`, it is something to watch for."""

    technique: "PeanutsTechnique"
    steps: tuple[Placing, ...]
    words: Phrase
    cards: Cards

    @property
    def plays(self) -> list[Play]:
        return [step.play for step in self.steps]


class PeanutsTechnique(TableTechnique[Look]):
    example: Example

    @abstractmethod
    def advice(self, view: View) -> Iterator[Advice]:
        """What this technique would do here, best first."""

    def outlook(self, view: View) -> Iterator[Advice]:
        """What this technique would watch for at the start of a round."""
        return iter(())

    def illustration(self, rules: HouseRules, say: Voice) -> Illustration:
        engine = PeanutsRules.under(rules)
        position = self.example.position(engine)
        advice = next(self.advice(engine.view(position, 0)))
        player = position.players[0]
        corner = player._replace(columns=player.columns[:PICTURED_COLUMNS])
        picture = table_picture(corner, 0, position.middle, say, advice.steps)
        caption = phrase("advice.pictured_move", advice=advice.words)
        return allowed(engine, position, Move(1, 0, *advice.plays[0]), picture, caption)

    def _do(self, block: str, *steps: Placing, **facts: object) -> Advice:
        *first, last = steps
        prepared = [in_words(step) for step in first]
        words = phrase(f"advice.{block}", first=prepared, card=last.card, onto=last.onto, **facts)
        cards = tuple(card for step in steps for card in step.own_cards)
        return Advice(self, steps, words, cards)

    def _watch(self, block: str, card: Card, landing: Card | None = None, **facts: object) -> Advice:
        words = phrase(f"advice.{block}", card=card, landing=landing, **facts)
        return Advice(self, (), words, (card, landing) if landing else (card,))


class PeanutsFirst(PeanutsTechnique):
    name = "peanuts-first"
    example = Example("8S, 4D/QH, 2C 5C/JD, 9C/KC, 9S/KS", peanut="7H", waste="7D")
    forms = (
        partial(practice.gain_most, act=Act.MIDDLE, on_a_card=True),
        partial(practice.gain_most, act=Act.COLUMN, on_a_card=True),
        partial(practice.gain_most, act=Act.COLUMN, on_a_card=False),
    )

    def advice(self, view: View) -> Iterator[Advice]:
        if not view.peanut:
            return
        if step := to_middle(view.peanut, view):
            yield self._do("peanut_to_middle", step, instead=_temptation(view.peanut, view))
        elif (step := to_column(view.peanut, view.layout)) and step.onto:
            has_space = not all(shown for _, shown in view.layout)
            yield self._do("peanut_to_column", step, rival=_rival(step, view), keeps_space=has_space)
        elif step:
            yield self._do("peanut_to_space", step, rival=view.waste_top)

    def outlook(self, view: View) -> Iterator[Advice]:
        if view.peanut and not any(self.advice(view)):
            hosts = _hosts(view.peanut)
            landing = to_column(hosts[0], view.layout) if hosts else None
            onto = landing.onto if landing else None
            yield self._watch("peanut_waits", view.peanut, onto, hosts=hosts, below=under(view.peanut))


class MakeRoom(PeanutsTechnique):
    name = "make-room"
    example = Example("5H, 4D/6S, 2C 5C/JD, 9C/KC, 9S/KS", peanut="8C", waste="2D")
    forms = tuple(partial(practice.make_room, in_space=in_space) for in_space in (True, False))

    def advice(self, view: View) -> Iterator[Advice]:
        peanut = view.peanut
        if not peanut or to_middle(peanut, view) or to_column(peanut, view.layout):
            return
        below = under(peanut)
        if below in (*last_cards(view.layout), view.waste_top) and below and (step := to_middle(below, view)):
            pile = len(view.tops) if step.place is None else step.place
            yield self._do("room_in_middle", step, Placing(peanut, Act.MIDDLE, pile, below))
        for steps, layout in self._preparations(view):
            if last := to_column(peanut, layout):
                block = "room_on_card" if last.onto else "room_in_space"
                yield self._do(block, *steps, last, from_waste=steps[0].card == view.waste_top)

    def _preparations(self, view: View) -> Iterator[tuple[tuple[Placing, ...], Layout]]:
        """Moves that turn nothing up, each with the columns as it leaves them. One that scores is best."""
        layout = view.layout
        for place, (hidden, shown) in enumerate(layout):
            if shown and (shown[:-1] or not hidden) and (step := to_middle(shown[-1], view)):
                yield (step,), (*layout[:place], (hidden, shown[:-1]), *layout[place + 1 :])
        yield from _shifts(layout)
        waste = view.waste_top
        if waste and not to_middle(waste, view) and (step := to_column(waste, layout)):
            grown = ((hidden, (*shown, waste) if step.onto in shown else shown) for hidden, shown in layout)
            yield (step,), tuple(grown)

    def outlook(self, view: View) -> Iterator[Advice]:
        for hidden, shown in view.layout:
            if not hidden and shown and ACE < shown[0].rank < KING and not to_column(shown[0], view.layout):
                yield self._watch("column_to_empty", shown[0], hosts=_hosts(shown[0]))


class WatchTheMiddle(PeanutsTechnique):
    name = "watch-the-middle"
    example = Example("5H, 4D/9H, 2C 5C/JD, 9C/KC, 9S/KS", peanut="2D", waste="4S", middle="3S")
    _spot = partial(practice.spot_the_card, in_waste=False)
    forms = (
        partial(_spot, lowest=5),
        partial(_spot, lowest=3, in_waste=True),
        partial(_spot, lowest=2, first_of_two=True),
    )

    def advice(self, view: View) -> Iterator[Advice]:
        for card in (*last_cards(view.layout), view.waste_top):
            if card and (step := to_middle(card, view)):
                # A column is no waste of a card that would take the peanut there.
                is_host = view.peanut and fits_on(view.peanut, card)
                instead = _temptation(card, view) if card == view.waste_top and not is_host else None
                turns_up = any(hidden and shown == (card,) for hidden, shown in view.layout)
                yield self._do("to_middle", step, instead=instead, turns_up=turns_up)
        covered = [card for _, shown in view.layout for card in shown[:-1] if under(card) in view.tops]
        for steps, layout in _shifts(view.layout) if covered else ():
            for card in last_cards(layout):
                if card in covered and (step := to_middle(card, view)):
                    yield self._do("dig_for_middle", *steps, step)

    def outlook(self, view: View) -> Iterator[Advice]:
        for card in sorted(last_cards(view.layout), key=lambda card: card.rank):
            if ACE < card.rank <= SOON_WANTED:
                yield self._watch("low_card", card, below=under(card))


class TurnUpCards(PeanutsTechnique):
    name = "turn-up-cards"
    example = Example("QH, 4D/7S, 2C 5C/6D, 9C/KD, 9S/KH", peanut="2D", waste="6H")

    def advice(self, view: View) -> Iterator[Advice]:
        for hidden, shown in sorted(view.layout, key=lambda column: -column[0]):
            if hidden and (step := to_column(shown[0], view.layout)):
                yield self._do("turn_up", step, hidden=hidden, carried=shown[1:], rival=_rival(step, view))

    @property
    def forms(self) -> Sequence[Form[Look]]:
        return [self._ask]

    def _ask(self, look: Look) -> Exercise | None:
        best = best_advice(look.view)
        return practice.turn_up(look, best.steps[0], best.words) if best and best.technique is self else None


class TimeYourCall(PeanutsTechnique):
    name = "time-your-call"
    _near = partial(practice.time_the_call, shorts=range(1, WITHIN_REACH + 1))
    forms = (
        _near,
        partial(_near, shorts=FAR_SHORT),
        partial(_near, shorts=range(-1, 1)),
        partial(_near, in_the_hole=True),
    )

    def advice(self, view: View) -> Iterator[Advice]:
        """It moves no card."""
        return iter(())

    def remark(self, position: Position) -> Phrase | None:
        """Why to call at once."""
        left = sum(len(player.peanuts) for player in position.players)
        return phrase("advice.call_now", left=left) if left else None

    def illustration(self, rules: HouseRules, say: Voice) -> Illustration:
        engine = PeanutsRules.under(rules)
        dealt = engine.deal(PACK)
        position = Position(tuple(dealt._replace(peanuts=dealt.peanuts[:left]) for left in (0, 5, 3)))
        picture = call_picture(position.players, 0, PICTURED_MIDDLE, say)
        caption = phrase("advice.pictured_call", advice=self.remark(position))
        return allowed(engine, position, Move(1, 0, Act.CALL), picture, caption)


CALLING = TimeYourCall()
TECHNIQUES = (PeanutsFirst(), MakeRoom(), WatchTheMiddle(), TurnUpCards(), CALLING)


def best_advice(view: View, techniques: tuple[PeanutsTechnique, ...] = TECHNIQUES) -> Advice | None:
    return next((advice for technique in techniques for advice in technique.advice(view)), None)


@lru_cache(maxsize=512)
def _shifts(layout: Layout) -> tuple[tuple[tuple[Placing, ...], Layout], ...]:
    ways = (way for way in arrangements(layout) if 0 < len(way.shifts) <= MOST_SHIFTS)
    return tuple((way.shifts, way.layout) for way in ways)


def _hosts(card: Card) -> Cards:
    """The cards that this one may lie on in a column."""
    return tuple(host for host in PACK if fits_on(card, host))


def _temptation(card: Card, view: View) -> Card | None:
    """The card in a column that this one fits on. Nobody is tempted to put an Ace there."""
    step = to_column(card, view.layout)
    return step.onto if step and card.rank > ACE else None


def _rival(step: Placing, view: View) -> Card | None:
    """The top of the waste, if it fits the one place that the card has."""
    waste, is_only_place = view.waste_top, len(columns_for(step.card, view.layout)) == 1
    return waste if waste and step.onto and fits_on(waste, step.onto) and is_only_place else None
