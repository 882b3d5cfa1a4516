"""A player who sees one seat's view, and lets each technique in turn narrow the choice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardprint.core.chance import Stream
from cardprint.games.eights.rules import Action, EightsRules, Move, Play, Position, View
from cardprint.games.eights.techniques import EightsTechnique
from cardprint.page.text import Phrase

Learnt = Sequence[EightsTechnique]


@dataclass(frozen=True)
class Lesson:
    """A technique's preference for `play` over `instead`, which no weightier technique had ruled out."""

    technique: EightsTechnique
    view: View
    play: Play
    instead: Play

    @property
    def lead(self) -> int:
        return self.technique.lead(self.view, self.play, self.instead)

    @property
    def title(self) -> Phrase:
        return self.technique.title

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


def lessons(view: View, play: Play, learnt: Learnt) -> list[Lesson]:
    """What a play teaches: nothing if it is forced, or if any technique would have played otherwise."""
    plays, found = view.plays, []
    if len(plays) == 1 or play not in best_plays(view, learnt):
        return []
    for technique in by_precedence(learnt):
        if instead := technique.runner_up(view, play, plays):
            found.append(Lesson(technique, view, play, instead))
            plays = technique.proposes(view, plays)
    return [lesson for lesson in found if lesson.technique.is_telling(view, play, lesson.instead)]


def play_round(
    rules: EightsRules, position: Position, seats: Sequence[Learnt], chance: Stream
) -> Iterator[Move]:
    """Each seat plays by the techniques that it has learnt, and wavers between plays that they rate alike."""
    while not rules.is_over(position):
        plays = best_plays(rules.view(position, position.turn), seats[position.turn])
        move = chance.pick(plays) if plays else Action.DRAW if position.stock else Action.PASS
        yield move
        position = rules.apply(position, move)
