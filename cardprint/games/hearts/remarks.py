"""Finding the few cards of a round that teach a technique."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cardprint.core.cards import Card
from cardprint.core.rules import Line
from cardprint.games.hearts.foresight import Foresight
from cardprint.games.hearts.rules import HeartsRules, Move, Position
from cardprint.games.hearts.sight import Sight
from cardprint.games.hearts.technique import Proposal
from cardprint.games.hearts.techniques import proposals

ENOUGH_REMARKS, MOST_REMARKS, MOST_OF_A_TECHNIQUE = 5, 6, 2
GLANCE, BATCHES, DEALS = 6, 5, 24
# In points. A card is recommended only if no other can save this much, with two standard errors to spare.
SLIP = 1.0


class Remark(NamedTuple):
    place: int  # among the moves
    sight: Sight
    proposal: Proposal


def recognised(rules: HeartsRules, line: Line[Position, Move]) -> Iterator[Remark]:
    """The moves that are a technique's own card."""
    for place, (position, move) in enumerate(zip(line.positions, line.moves, strict=False)):
        if isinstance(move, Card):
            sight = Sight(rules.view(position, position.to_play))
            if proposal := next((each for each in proposals(sight) if each.card == move), None):
                yield Remark(place, sight, proposal)


def remarks(rules: HeartsRules, line: Line[Position, Move]) -> list[Remark]:
    """Sound moves with the most at stake. Each technique gets a turn before any gets a second."""
    real_choices = [remark for remark in recognised(rules, line) if _has_variety(remark.sight)]
    stakes = {remark.place: _at_stake(remark) for remark in real_choices}
    waiting = sorted(
        (each for each in real_choices if stakes[each.place] > 0), key=lambda each: -stakes[each.place]
    )
    chosen: list[Remark] = []
    while waiting and len(chosen) < MOST_REMARKS:
        used = Counter(remark.proposal.technique for remark in chosen)
        said = {remark.proposal.why.name for remark in chosen}
        remark = min(
            waiting, key=lambda each: (used[each.proposal.technique], each.proposal.why.name in said)
        )
        waiting.remove(remark)
        wanted = used[remark.proposal.technique] < MOST_OF_A_TECHNIQUE or len(chosen) < ENOUGH_REMARKS
        if wanted and _is_sound(remark):
            chosen.append(remark)
    return sorted(chosen, key=lambda remark: remark.place)


def _has_variety(sight: Sight) -> bool:
    """Nobody needs telling to throw the highest card of their only suit."""
    suits = {card.suit for card in sight.hand}
    return len(suits) > 1 or not sight.best or sight.best.suit in suits


def _at_stake(remark: Remark) -> float:
    """Roughly what the worst other card would cost."""
    foresight = Foresight(remark.sight, remark.proposal.card)
    foresight.weigh(GLANCE)
    return -min(foresight.rivals().values(), default=0)


def _is_sound(remark: Remark) -> bool:
    foresight = Foresight(remark.sight, remark.proposal.card)
    for _ in range(BATCHES):
        foresight.weigh(DEALS)
        foresight.dismiss(SLIP, doubt=2)
        if max(foresight.rivals().values(), default=0) > SLIP / 2:
            return False
    return not foresight.rivals()
