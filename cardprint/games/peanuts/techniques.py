"""The techniques of Peanuts. Their teaching order is also the order in which to look for them.

Before each stands its practice question, which is worded in the template `questions`.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from cardprint.core.cards import ACE, KING, PACK, Card, Cards
from cardprint.core.options import HouseRules
from cardprint.games.peanuts.diagram import Example, call_picture, table_picture
from cardprint.games.peanuts.rules import (
    Act,
    Layout,
    Move,
    PeanutsRules,
    Placing,
    Position,
    View,
    arrangements,
    columns_for,
)
from cardprint.games.peanuts.sight import (
    WITHIN_REACH,
    Look,
    cards_to_wait_for,
    in_words,
    last_cards,
    peanut_step,
    to_column,
    to_middle,
    turns_up,
    under,
)
from cardprint.kinds.rule_sheet import Illustration, allowed
from cardprint.kinds.table.pictures import MOST_TIPS
from cardprint.kinds.table.practice import Choice, Exercise, TableTechnique, prompt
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


class PeanutsTechnique(TableTechnique[Look]):
    example: Example

    def advice(self, view: View) -> Iterator[Advice]:
        """What this technique would do here, best first."""
        return iter(())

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
        return allowed(engine, position, advice.steps[0].made(1, 0), picture, caption)

    def _do(self, block: str, *steps: Placing, **facts: object) -> Advice:
        *first, last = steps
        prepared = [in_words(step) for step in first]
        words = phrase(f"advice.{block}", first=prepared, card=last.card, onto=last.onto, **facts)
        cards = tuple(card for step in steps for card in step.own_cards)
        return Advice(self, steps, words, cards)

    def _watch(self, block: str, card: Card, landing: Card | None = None, **facts: object) -> Advice:
        words = phrase(f"advice.{block}", card=card, landing=landing, **facts)
        return Advice(self, (), words, (card, landing) if landing else (card,))


def gain_most(look: Look, *, act: Act, on_a_card: bool) -> Exercise | None:
    right = peanut_step(look.view)
    if not right or right.act is not act or (right.onto is not None) != on_a_card:
        return None
    gains = {step: look.gain(step) for step in look.steps}
    others = sorted((step for step in gains if gains[step] < gains[right]), key=lambda step: -gains[step])

    def counted(step: Placing) -> Choice:
        return _choice(step, "gains", points=gains[step], most=gains[right], peanut=look.view.peanut)

    return _exercise(look, "gain", counted(right), list(map(counted, others)))


class PeanutsFirst(PeanutsTechnique):
    name = "peanuts-first"
    example = Example("8S, 4D/QH, 2C 5C/JD, 9C/KC, 9S/KS", peanut="7H", waste="7D")
    forms = (
        partial(gain_most, act=Act.MIDDLE, on_a_card=True),
        partial(gain_most, act=Act.COLUMN, on_a_card=True),
        partial(gain_most, act=Act.COLUMN, on_a_card=False),
    )

    def advice(self, view: View) -> Iterator[Advice]:
        if not (step := peanut_step(view)):
            return
        if step.act is Act.MIDDLE:
            yield self._do("peanut_to_middle", step, instead=_temptation(step.card, view))
        elif step.onto:
            has_space = not all(shown for _, shown in view.layout)
            yield self._do("peanut_to_column", step, rival=_rival(step, view), keeps_space=has_space)
        else:
            yield self._do("peanut_to_space", step, rival=view.waste_top)

    def outlook(self, view: View) -> Iterator[Advice]:
        if view.peanut and not any(self.advice(view)):
            hosts = _hosts(view.peanut)
            landing = to_column(hosts[0], view.layout) if hosts else None
            onto = landing.onto if landing else None
            yield self._watch("peanut_waits", view.peanut, onto, hosts=hosts, below=under(view.peanut))


def make_room(look: Look, *, in_space: bool) -> Exercise | None:
    """A move that turns up a card is never the answer, nor a wrong choice if it happens to be lucky. Nor is
    one that scores a wrong choice, since it could as well be made first."""
    peanut = look.view.peanut
    if peanut_step(look.view):
        return None
    then = {step: peanut_step(look.view_after(step)) for step in look.steps}
    for step, landing in then.items():
        if landing and not turns_up(step.card, look.view) and (landing.onto is None) == in_space:
            right = _choice(step, "makes_room", peanut=peanut, then=in_words(landing), empties=in_space)
            wrong = [
                _choice(other, "no_room", peanut=peanut, turns_up=turns_up(other.card, look.view))
                for other in then
                if not then[other] and other.act is not Act.MIDDLE
            ]
            return _exercise(look, "room", right, _or_turning(look, wrong, "turning_for_room"))
    return None


class MakeRoom(PeanutsTechnique):
    name = "make-room"
    example = Example("5H, 4D/6S, 2C 5C/JD, 9C/KC, 9S/KS", peanut="8C", waste="2D")
    forms = tuple(partial(make_room, in_space=in_space) for in_space in (True, False))

    def advice(self, view: View) -> Iterator[Advice]:
        peanut = view.peanut
        if not peanut or peanut_step(view):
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


def spot_the_card(look: Look, *, in_waste: bool, lowest: int, first_of_two: bool = False) -> Exercise | None:
    """The wrong cards are those that come nearest to fitting. Without a `lowest` rank, the first card to
    fit in a round is nearly always a 2."""
    view = look.view
    scoring = [step for step in look.steps if step.act is Act.MIDDLE]
    if len(scoring) != 1 or scoring[0].card.rank < lowest or peanut_step(view):
        return None
    step = scoring[0]
    after = look.view_after(step)
    free = (card for card in (*last_cards(after.layout), after.waste_top) if card in look.player.free_cards)
    second = next((card for card in free if card and to_middle(card, after)), None)
    if (step.card == view.waste_top) != in_waste or bool(second) != first_of_two:
        return None

    def card_choice(card: Card, block: str, **facts: object) -> Choice:
        return Choice(phrase("questions.card", card=card), phrase(f"questions.{block}", card=card, **facts))

    def distance(card: Card) -> int:
        return min(abs(card.rank - 1 - top.rank) + (card.suit != top.suit) for top in view.tops)

    covers = {card: shown[-1] for _, shown in view.layout for card in shown[:-1]}
    wrong = [
        card_choice(card, "covered", cover=covers[card])
        if to_middle(card, view)
        else card_choice(card, "must_wait", below=under(card))
        for card in sorted(look.player.free_cards, key=lambda card: (card != second, distance(card)))
        if card != step.card
    ]
    right = card_choice(step.card, "scores", onto=step.onto, second=second)
    return _exercise(look, "two" if second else "spot", right, wrong)


class WatchTheMiddle(PeanutsTechnique):
    name = "watch-the-middle"
    example = Example("5H, 4D/9H, 2C 5C/JD, 9C/KC, 9S/KS", peanut="2D", waste="4S", middle="3S")
    _spot = partial(spot_the_card, in_waste=False)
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
                yield self._do("to_middle", step, instead=instead, turns_up=turns_up(card, view))
        covered = [card for _, shown in view.layout for card in shown[:-1] if under(card) in view.tops]
        for steps, layout in _shifts(view.layout) if covered else ():
            for card in last_cards(layout):
                if card in covered and (step := to_middle(card, view)):
                    yield self._do("dig_for_middle", *steps, step)

    def outlook(self, view: View) -> Iterator[Advice]:
        for card in sorted(last_cards(view.layout), key=lambda card: card.rank):
            if ACE < card.rank <= SOON_WANTED:
                yield self._watch("low_card", card, below=under(card))


def turn_up(look: Look) -> Exercise | None:
    view, best = look.view, best_advice(look.view)
    if not best or not isinstance(best.technique, TurnUpCards):
        return None
    lies_on = {card: below for _, shown in view.layout for below, card in pairwise(shown)}
    wrong = [
        _choice(step, "turns_nothing", from_waste=step.card == view.waste_top, on=lies_on.get(step.card))
        for step in look.steps
        if not turns_up(step.card, view)
    ]
    right = Choice(in_words(best.steps[0]), best.words)
    return _exercise(look, "turn_up", right, _or_turning(look, wrong, "turning_instead"))


class TurnUpCards(PeanutsTechnique):
    name = "turn-up-cards"
    example = Example("QH, 4D/7S, 2C 5C/6D, 9C/KD, 9S/KH", peanut="2D", waste="6H")
    forms = (turn_up,)

    def advice(self, view: View) -> Iterator[Advice]:
        for hidden, shown in sorted(view.layout, key=lambda column: -column[0]):
            if hidden and (step := to_column(shown[0], view.layout)):
                yield self._do("turn_up", step, hidden=hidden, carried=shown[1:], rival=_rival(step, view))


def time_the_call(look: Look, *, shorts: range, in_the_hole: bool = False) -> Exercise | None:
    """The seat is given a total on the pad from which a call falls short by one of the `shorts`."""
    rules, seat = look.rules, look.view.seat
    middle = rules.counted(look.position)[seat].middle
    goal = -rules.target if in_the_hole and rules.in_the_hole else rules.target
    reached = goal - shorts[middle % len(shorts)]
    total = reached - middle - rules.call_bonus
    if total >= rules.target or total == -rules.target:
        return None  # the game would be over
    if sum(not player.peanuts for player in look.position.players) > 1:
        return None  # somebody else could call
    wanted = cards_to_wait_for(rules, reached)
    facts = {"total": total, "middle": middle, "bonus": rules.call_bonus, "goal": rules.goal(reached)}

    def after(more: int) -> Choice:
        block = "well_timed" if more == wanted else "badly_timed"
        reason = phrase(f"questions.{block}", more=more, wanted=wanted, reached=reached, **facts)
        return Choice(phrase("questions.call", more=more), reason)

    wrong = [after(more) for more in range(WITHIN_REACH + 1) if more != wanted]
    draw = partial(call_picture, look.position.players, seat, middle)
    return Exercise(draw, prompt("call", total=total), after(wanted), wrong, wanted)


class TimeYourCall(PeanutsTechnique):
    name = "time-your-call"
    _near = partial(time_the_call, shorts=range(1, WITHIN_REACH + 1))
    forms = (
        _near,
        partial(_near, shorts=FAR_SHORT),
        partial(_near, shorts=range(-1, 1)),
        partial(_near, in_the_hole=True),
    )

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


def tips(view: View) -> list[Advice]:
    """Moves first, then what to watch for. No two share a card, so none is spoilt by one before it."""
    moves = (advice for technique in TECHNIQUES for advice in technique.advice(view))
    outlook = (advice for technique in TECHNIQUES for advice in technique.outlook(view))
    chosen: list[Advice] = []
    used: set[Card] = set()
    for advice in (*moves, *outlook):
        if used.isdisjoint(advice.cards):
            chosen.append(advice)
            used.update(advice.cards)
    return chosen[:MOST_TIPS]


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


def _or_turning(look: Look, wrong: list[Choice], block: str) -> list[Choice]:
    """A beginner's other thought is to go on through the hand. As the only wrong choice it is too easy."""
    turning = Choice(phrase("questions.turn"), phrase(f"questions.{block}", peanut=look.view.peanut))
    return [*wrong, turning] if wrong and look.player.turned < len(look.player.hand) else wrong


def _choice(step: Placing, block: str, **facts: object) -> Choice:
    return Choice(in_words(step), phrase(f"questions.{block}", card=step.card, **facts))


def _exercise(look: Look, block: str, right: Choice, wrong: Sequence[Choice]) -> Exercise:
    draw = partial(table_picture, look.player, look.view.seat, look.position.middle)
    return Exercise(draw, prompt(block, peanut=look.view.peanut), right, wrong)
