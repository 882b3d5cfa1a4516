"""Practice questions on the techniques of Peanuts. They are worded in the template `questions`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

from cardprint.core.cards import ACE, Card
from cardprint.games.peanuts import techniques
from cardprint.games.peanuts.diagram import MOST_PILES, table_picture
from cardprint.games.peanuts.moves import Act, Move
from cardprint.games.peanuts.player import choose
from cardprint.games.peanuts.plays import Step, last_cards, to_column, to_middle, under
from cardprint.games.peanuts.position import Player, Position, View
from cardprint.games.peanuts.rules import PeanutsRules
from cardprint.kinds.table.practice import Choice, Form, Problem
from cardprint.page.text import phrase

PLAYERS, MOST_MOVES = 3, 90
LONGEST_STACK = 4  # a longer one makes the picture tall
RULES = PeanutsRules()


class Look(NamedTuple):
    """One seat's look at its cards and the middle."""

    position: Position
    view: View

    @property
    def player(self) -> Player:
        return self.position.players[self.view.seat]

    @property
    def steps(self) -> list[Step]:
        """Its plays, without those that only swap one empty column for another."""
        view = self.view
        covered = {card for _, shown in view.layout for card in shown[:-1]}
        footings = {shown[0] for hidden, shown in view.layout if shown and not hidden}
        steps = [to_middle(card, view) for card in self.player.free_cards if card not in covered]
        for card in self.player.free_cards:
            if card.rank != ACE and (step := to_column(card, view.layout)):
                steps.append(step if step.onto or card not in footings else None)
        return [step for step in steps if step]

    def after(self, step: Step) -> Position:
        return RULES.apply(self.position, Move(self.position.clock + 1, self.view.seat, *step.play))

    def gain(self, step: Step) -> int:
        seat = self.view.seat
        return RULES.scores(self.after(step))[seat] - RULES.scores(self.position)[seat]

    def turns_up(self, step: Step) -> bool:
        return any(hidden and shown[0] == step.card for hidden, shown in self.view.layout)

    def peanut_after(self, step: Step) -> Step | None:
        """Where the top peanut could go next."""
        return _peanut_step(RULES.view(self.after(step), self.view.seat))


def watch(position: Position) -> Iterator[Look]:
    """The players move in turn, for as long as the picture has room for the whole middle."""
    for seat in islice(cycle(range(len(position.players))), MOST_MOVES):
        view = RULES.view(position, seat)
        if not view.peanut or len(view.tops) > MOST_PILES:
            return
        if view.tops and view.waste_top and all(len(shown) <= LONGEST_STACK for _, shown in view.layout):
            yield Look(position, view)
        if play := choose(view):
            position = RULES.apply(position, Move(position.clock + 1, seat, *play))


def gain_most(look: Look, *, act: Act, on_a_card: bool) -> Problem | None:
    right = _peanut_step(look.view)
    if not right or right.act is not act or (right.onto is not None) != on_a_card:
        return None
    gains = {step: look.gain(step) for step in look.steps}
    others = sorted((step for step in gains if gains[step] < gains[right]), key=lambda step: -gains[step])

    def counted(step: Step) -> Choice:
        return _choice(step, "gains", points=gains[step], peanut=look.view.peanut)

    return _problem(look, "gain", counted(right), list(map(counted, others)))


def make_room(look: Look, *, in_space: bool) -> Problem | None:
    """A move that turns up a card is never the answer, nor a wrong choice if it happens to be lucky."""
    peanut = look.view.peanut
    if _peanut_step(look.view):
        return None
    then = {step: look.peanut_after(step) for step in look.steps}
    for step, landing in then.items():
        if landing and not look.turns_up(step) and (landing.onto is None) == in_space:
            right = _choice(step, "makes_room", peanut=peanut, then=landing.words, empties=in_space)
            wrong = [
                _choice(other, "no_room", peanut=peanut, turns_up=look.turns_up(other))
                for other in then
                if not then[other]
            ]
            return _problem(look, "room", right, _or_turning(look, wrong, "turning_for_room"))
    return None


def spot_the_card(look: Look, *, in_waste: bool, first_of_two: bool = False) -> Problem | None:
    """The wrong cards are those that come nearest to fitting."""
    view = look.view
    scoring = [step for step in look.steps if step.act is Act.MIDDLE]
    if len(scoring) != 1 or not scoring[0].onto or _peanut_step(view):
        return None
    step = scoring[0]
    after = RULES.view(look.after(step), view.seat)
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
    return _problem(look, "two" if second else "spot", right, wrong)


def turn_up(look: Look) -> Problem | None:
    advice = techniques.best_advice(look.view)
    if not advice or not isinstance(advice.technique, techniques.TurnUpCards):
        return None
    step = advice.steps[0]
    wrong = [
        _choice(
            other, "turns_nothing", from_waste=other.card == look.view.waste_top, on=_lies_on(look, other)
        )
        for other in look.steps
        if not look.turns_up(other)
    ]
    right = Choice(step.words, advice.words)
    return _problem(look, "turn_up", right, _or_turning(look, wrong, "turning_instead"))


FORMS: Mapping[str, Sequence[Form[Look]]] = {
    techniques.PeanutsFirst.name: [
        partial(gain_most, act=Act.MIDDLE, on_a_card=True),
        partial(gain_most, act=Act.COLUMN, on_a_card=True),
        partial(gain_most, act=Act.COLUMN, on_a_card=False),
    ],
    techniques.MakeRoom.name: [partial(make_room, in_space=in_space) for in_space in (True, False)],
    techniques.WatchTheMiddle.name: [
        partial(spot_the_card, in_waste=False),
        partial(spot_the_card, in_waste=True),
        partial(spot_the_card, in_waste=False, first_of_two=True),
    ],
    techniques.TurnUpCards.name: [turn_up],
}


def _peanut_step(view: View) -> Step | None:
    return (to_middle(view.peanut, view) or to_column(view.peanut, view.layout)) if view.peanut else None


def _lies_on(look: Look, step: Step) -> Card | None:
    """The face-up card beneath the one that moves."""
    stacks = (shown for _, shown in look.view.layout if step.card in shown[1:])
    return next((shown[shown.index(step.card) - 1] for shown in stacks), None)


def _or_turning(look: Look, wrong: list[Choice], block: str) -> list[Choice]:
    """A beginner's other thought is to go on through the hand. As the only wrong choice it is too easy."""
    turning = Choice(phrase("questions.turn"), phrase(f"questions.{block}", peanut=look.view.peanut))
    return [*wrong, turning] if wrong and look.player.turned < len(look.player.hand) else wrong


def _choice(step: Step, block: str, **facts: object) -> Choice:
    return Choice(step.words, phrase(f"questions.{block}", card=step.card, **facts))


def _problem(look: Look, block: str, right: Choice, wrong: Sequence[Choice]) -> Problem:
    draw = partial(table_picture, look.player, look.view.seat, look.position.middle)
    asked = phrase(f"questions.{block}_prompt", peanut=look.view.peanut)
    return Problem(draw, asked, right, wrong)
