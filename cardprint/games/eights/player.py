"""A player who sees one seat's view, and lets each technique in turn narrow the choice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardprint.core.cards import Card
from cardprint.core.chance import Stream
from cardprint.games.eights.rules import Action, EightsRules, Move, Play, Position, View
from cardprint.games.eights.sight import Look
from cardprint.games.eights.techniques import EightsTechnique, techniques_for
from cardprint.kinds.table.pictures import LONGEST_ROW, MOST_TIPS
from cardprint.page.text import Phrase, phrase

Learnt = Sequence[EightsTechnique]


@dataclass(frozen=True)
class Preference:
    """A technique's preference for `play` over `instead`, which no weightier technique had ruled out."""

    technique: EightsTechnique
    view: View
    play: Play
    instead: Play

    @property
    def remark(self) -> Phrase:
        return self.technique.remark(self.view, self.play, self.instead)


def by_precedence(learnt: Learnt) -> Learnt:
    return sorted(learnt, key=lambda technique: technique.precedence)


def best_plays(view: View, learnt: Learnt) -> list[Play]:
    plays = view.plays
    for technique in by_precedence(learnt):
        if len(plays) > 1:
            plays = technique.proposes(view, plays)
    return plays


def preferences(view: View, play: Play, learnt: Learnt) -> list[Preference]:
    """What a play teaches: nothing if it is forced, or if any technique would have played otherwise."""
    plays, found = view.plays, []
    if len(plays) == 1 or play not in best_plays(view, learnt):
        return []
    for technique in by_precedence(learnt):
        if instead := technique.runner_up(view, play, plays):
            found.append(Preference(technique, view, play, instead))
            plays = technique.proposes(view, plays)
    return [each for each in found if each.technique.is_telling(view, play, each.instead)]


def tips(view: View, learnt: Learnt, *, leads: bool) -> list[Phrase]:
    """What the techniques say of one hand. The seat that leads is first told why to play which card."""
    plays = best_plays(view, learnt) if leads else []
    said = {each.technique: each.remark for play in plays[:1] for each in preferences(view, play, learnt)}
    for technique in learnt:
        if technique not in said and (advice := technique.advice(view)):
            said[technique] = advice
    told = [phrase("hints.tip", technique=technique.title, words=words) for technique, words in said.items()]
    return told[:MOST_TIPS]


def play_round(
    rules: EightsRules, position: Position, seats: Sequence[Learnt], chance: Stream
) -> Iterator[Move]:
    """Each seat plays by the techniques that it has learnt, and wavers between plays that they rate alike."""
    while not rules.is_over(position):
        plays = best_plays(rules.view(position, position.turn), seats[position.turn])
        move = chance.pick(plays) if plays else Action.DRAW if rules.has_draw(position) else Action.PASS
        yield move
        position = rules.apply(position, move)


def watch(rules: EightsRules, position: Position, chance: Stream) -> Iterator[Look]:
    """Each turn that begins with a choice, for as long as the draw pile lasts.

    No special card is among the choices, since the techniques don't weigh what those do."""
    learnt = techniques_for(rules)
    drew: dict[int | None, tuple[Card, Card] | None] = {}
    for move in play_round(rules, position, [learnt] * len(position.hands), chance):
        if not position.stock:
            return
        if isinstance(move, Play):
            view = rules.view(position, position.turn)
            is_plain = not any(card.rank in view.special for card in view.fits)
            if is_plain and not position.drawn and len(view.plays) > 1 and 1 < len(view.hand) <= LONGEST_ROW:
                yield Look(view, best_plays(view, learnt)[0], drew.get(view.next_rival))
            drew[position.turn] = (view.top, move.card) if position.drawn else None
        elif move is Action.PASS:
            drew[position.turn] = None
        position = rules.apply(position, move)
