"""Practice questions on the techniques of Peanuts. They are worded in the template `questions`."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from cardprint.core.cards import ACE, Card
from cardprint.games.peanuts.diagram import call_picture, table_picture
from cardprint.games.peanuts.rules import Act, Move, PeanutsRules, Placing, Player, Position, View
from cardprint.games.peanuts.sight import (
    WITHIN_REACH,
    cards_to_wait_for,
    in_words,
    last_cards,
    to_column,
    to_middle,
    under,
)
from cardprint.kinds.table.practice import Choice, Exercise, prompt
from cardprint.page.text import Phrase, phrase


class Look(NamedTuple):
    """One seat's look at its cards and the middle."""

    position: Position
    view: View
    rules: PeanutsRules

    @property
    def player(self) -> Player:
        return self.position.players[self.view.seat]

    @property
    def steps(self) -> list[Placing]:
        """The seat's plays, without those that only swap one empty column for another."""
        view = self.view
        covered = {card for _, shown in view.layout for card in shown[:-1]}
        footings = {shown[0] for hidden, shown in view.layout if shown and not hidden}
        steps = [to_middle(card, view) for card in self.player.free_cards if card not in covered]
        for card in self.player.free_cards:
            if card.rank != ACE and (step := to_column(card, view.layout)):
                steps.append(step if step.onto or card not in footings else None)
        return [step for step in steps if step]

    def after(self, step: Placing) -> Position:
        return self.rules.apply(self.position, Move(self.position.clock + 1, self.view.seat, *step.play))

    def gain(self, step: Placing) -> int:
        seat = self.view.seat
        return self.rules.scores(self.after(step))[seat] - self.rules.scores(self.position)[seat]

    def turns_up(self, step: Placing) -> bool:
        return any(hidden and shown[0] == step.card for hidden, shown in self.view.layout)

    def peanut_after(self, step: Placing) -> Placing | None:
        """Where the top peanut could go next."""
        return _peanut_step(self.rules.view(self.after(step), self.view.seat))


def gain_most(look: Look, *, act: Act, on_a_card: bool) -> Exercise | None:
    right = _peanut_step(look.view)
    if not right or right.act is not act or (right.onto is not None) != on_a_card:
        return None
    gains = {step: look.gain(step) for step in look.steps}
    others = sorted((step for step in gains if gains[step] < gains[right]), key=lambda step: -gains[step])

    def counted(step: Placing) -> Choice:
        return _choice(step, "gains", points=gains[step], most=gains[right], peanut=look.view.peanut)

    return _exercise(look, "gain", counted(right), list(map(counted, others)))


def make_room(look: Look, *, in_space: bool) -> Exercise | None:
    """A move that turns up a card is never the answer, nor a wrong choice if it happens to be lucky. Nor is
    one that scores a wrong choice, since it could as well be made first."""
    peanut = look.view.peanut
    if _peanut_step(look.view):
        return None
    then = {step: look.peanut_after(step) for step in look.steps}
    for step, landing in then.items():
        if landing and not look.turns_up(step) and (landing.onto is None) == in_space:
            right = _choice(step, "makes_room", peanut=peanut, then=in_words(landing), empties=in_space)
            wrong = [
                _choice(other, "no_room", peanut=peanut, turns_up=look.turns_up(other))
                for other in then
                if not then[other] and other.act is not Act.MIDDLE
            ]
            return _exercise(look, "room", right, _or_turning(look, wrong, "turning_for_room"))
    return None


def spot_the_card(look: Look, *, in_waste: bool, lowest: int, first_of_two: bool = False) -> Exercise | None:
    """The wrong cards are those that come nearest to fitting. Without a `lowest` rank, the first card to
    fit in a round is nearly always a 2."""
    view = look.view
    scoring = [step for step in look.steps if step.act is Act.MIDDLE]
    if len(scoring) != 1 or scoring[0].card.rank < lowest or _peanut_step(view):
        return None
    step = scoring[0]
    after = look.rules.view(look.after(step), view.seat)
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


def turn_up(look: Look, step: Placing, why: Phrase) -> Exercise:
    wrong = [
        _choice(
            other, "turns_nothing", from_waste=other.card == look.view.waste_top, on=_lies_on(look, other)
        )
        for other in look.steps
        if not look.turns_up(other)
    ]
    return _exercise(
        look, "turn_up", Choice(in_words(step), why), _or_turning(look, wrong, "turning_instead")
    )


def time_the_call(look: Look, *, shorts: range, in_the_hole: bool = False) -> Exercise | None:
    """The seat is given a total on the pad from which a call falls short by one of the `shorts`."""
    rules, seat = look.rules, look.view.seat
    middle = rules.counted(look.position)[seat].middle
    goal = -rules.target if in_the_hole and rules.in_the_hole else rules.target
    standing = rules.standing(middle, goal - shorts[middle % len(shorts)] - middle - rules.call_bonus)
    if standing.total >= rules.target or standing.total == -rules.target:
        return None  # the game would be over
    if sum(not player.peanuts for player in look.position.players) > 1:
        return None  # somebody else could call
    wanted, facts = cards_to_wait_for(standing), {**standing._asdict(), "reached": standing.reached}

    def after(more: int) -> Choice:
        block = "well_timed" if more == wanted else "badly_timed"
        reason = phrase(f"questions.{block}", more=more, wanted=wanted, **facts)
        return Choice(phrase("questions.call", more=more), reason)

    wrong = [after(more) for more in range(WITHIN_REACH + 1) if more != wanted]
    draw = partial(call_picture, look.position.players, seat, middle)
    return Exercise(draw, prompt("call", total=standing.total), after(wanted), wrong)


def _peanut_step(view: View) -> Placing | None:
    return (to_middle(view.peanut, view) or to_column(view.peanut, view.layout)) if view.peanut else None


def _lies_on(look: Look, step: Placing) -> Card | None:
    """The face-up card beneath the one that moves."""
    stacks = (shown for _, shown in look.view.layout if step.card in shown[1:])
    return next((shown[shown.index(step.card) - 1] for shown in stacks), None)


def _or_turning(look: Look, wrong: list[Choice], block: str) -> list[Choice]:
    """A beginner's other thought is to go on through the hand. As the only wrong choice it is too easy."""
    turning = Choice(phrase("questions.turn"), phrase(f"questions.{block}", peanut=look.view.peanut))
    return [*wrong, turning] if wrong and look.player.turned < len(look.player.hand) else wrong


def _choice(step: Placing, block: str, **facts: object) -> Choice:
    return Choice(in_words(step), phrase(f"questions.{block}", card=step.card, **facts))


def _exercise(look: Look, block: str, right: Choice, wrong: Sequence[Choice]) -> Exercise:
    draw = partial(table_picture, look.player, look.view.seat, look.position.middle)
    return Exercise(draw, prompt(block, peanut=look.view.peanut), right, wrong)
