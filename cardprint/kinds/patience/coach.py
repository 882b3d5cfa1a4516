"""The coach, who turns any winning line of any patience into plans, notes and hints."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic

from cardprint.core.levels import Level
from cardprint.core.rules import Move, Position
from cardprint.kinds.patience.commentary import Commentary, PatienceTechnique, Step
from cardprint.kinds.patience.notes import Note, notes
from cardprint.kinds.patience.plans import Plan, plans
from cardprint.page.text import Phrase, phrase

LATEST_HINT = 2 / 3
EXPLAINED_SHARE = 0.9
# In choosing the place for the hints, where a mistake costs about 0.1 to 0.5.
TODAYS_WORTH, EACH_TECHNIQUE_FURTHER = 0.5, 0.01


@dataclass(frozen=True)
class Hint:
    """`moves` are those that it gives away."""

    moves: range
    words: Phrase


class Coach(Generic[Position, Move]):
    def __init__(
        self,
        game: Commentary[Position, Move],
        techniques: Sequence[PatienceTechnique[Any, Any]],
        level: Level | None,
    ) -> None:
        self.game, self.line, self.techniques, self.level = game, game.line, techniques, level
        # How many moves are told step by step: all but the trivial ones at the end.
        self.told = len(game.line.moves)
        while self.told > max(1, len(game.line.moves) - game.longest_ending) and game.is_trivial(
            self.told - 1
        ):
            self.told -= 1

    @cached_property
    def notes(self) -> list[Note]:
        return notes(self.game, self.techniques, self.told)

    def take_notes(self, notes: Iterable[Note]) -> None:
        """From a coach of the same line in another process, whose techniques are copies of these."""
        own = {technique.name: technique for technique in self.techniques}
        self.notes = [replace(note, technique=note.technique and own[note.technique.name]) for note in notes]

    @cached_property
    def plans(self) -> list[Plan]:
        """Up to the ending."""
        return plans(self.game, self.techniques, self.told, {note.at for note in self.notes})

    @property
    def ending(self) -> Plan:
        technique = next((technique for technique in self.techniques if technique.finishes), None)
        return Plan(range(self.told, len(self.line.moves)), technique, None, self.game.ending(self.told), ())

    @property
    def steps(self) -> list[Step]:
        return [step for plan in self.plans for step in plan.steps]

    @property
    def used(self) -> list[PatienceTechnique[Any, Any]]:
        """The techniques that its plans name, in teaching order."""
        named = {plan.technique for plan in self.plans}
        return [technique for technique in self.techniques if technique in named]

    @property
    def today(self) -> PatienceTechnique[Any, Any] | None:
        """The technique that the sheet names: the last of its level's that the line uses."""
        known = [each for each in self.used if self.level and each.level.step <= self.level.step]
        return known[-1] if known else None

    def to_practise(self, lessons: Collection[str]) -> PatienceTechnique[Any, Any] | None:
        """A meeting with `lessons` has its ideas already, so the sheet names one of them or none."""
        if not lessons:
            return self.today
        return next((each for each in reversed(self.used) if each.name in lessons), None)

    @cached_property
    def needs_luck(self) -> bool:
        return any(True for _ in self.game.guesses())

    @property
    def explained(self) -> float:
        """The share of the moves that lie in a plan with a technique."""
        return sum(len(plan.moves) for plan in (*self.plans, self.ending) if plan.technique) / len(
            self.line.moves
        )

    @property
    def shortcomings(self) -> tuple[bool, ...]:
        """How the line fails its level, the gravest first: luck, moves without a reason, nothing new to
        practise, no mistake for the hints to be about, and hints about an older technique."""
        fair = self.level is not Level.EXPERT
        new = [technique for technique in self.techniques if technique.level is self.level]
        return (
            fair and self.needs_luck,
            fair and self.explained < EXPLAINED_SHARE,
            bool(new) and self.today not in new,
            not self.has_trap,
            fair and self.level is not Level.GENTLE and not self._is_new(self.crux),
        )

    @cached_property
    def crux(self) -> Plan:
        """The plan in which people go wrong. An early one is better, since the way there is given away."""

        def worth(plan: Plan) -> tuple[bool, bool, bool, float]:
            cost = max((note.cost for note in self._mistakes_in(plan)), default=0)
            place = self.techniques.index(plan.technique) if plan.technique else 0
            merit = cost + TODAYS_WORTH * self._is_new(plan) + EACH_TECHNIQUE_FURTHER * place
            is_weighty = len(plan.steps) > 1 and bool(plan.aim and plan.aim.merit >= 0)
            return (
                bool(plan.aim),
                cost > 0,
                cost > 0 or is_weighty,
                merit * (1 - plan.moves.start / len(self.line.moves)) ** 2,
            )

        return max((p for p in self.plans if p.moves.start < LATEST_HINT * len(self.line.moves)), key=worth)

    @property
    def has_trap(self) -> bool:
        return bool(self._mistakes_in(self.crux))

    @property
    def hints(self) -> tuple[Hint, ...]:
        """Three about the crux, each telling more."""
        plan = self.crux
        if not plan.aim or not plan.technique:
            return self._bare_hints(plan.moves.start)
        nothing = range(plan.moves.start, plan.moves.start)
        traps = [
            self.game.named(note.at, note.instead)
            for note in self._mistakes_in(plan)
            if note.at == nothing.start
        ]
        look = phrase(
            "hints.look",
            technique=plan.technique.title,
            idea=plan.technique.idea,
            look=plan.aim.words("look"),
        )
        steps = [step.words for step in plan.steps]
        return (
            Hint(nothing, look),
            Hint(nothing, phrase("hints.aim", aim=plan.aim.words("aim"), trap=next(iter(traps), None))),
            Hint(
                plan.moves,
                phrase(
                    "hints.moves",
                    why=plan.aim.words("why"),
                    steps=steps,
                    notes=[n.words for n in self._mistakes_in(plan)],
                ),
            ),
        )

    def _is_new(self, plan: Plan) -> bool:
        return any(each is plan.technique and each.level is self.level for each in self.techniques)

    def _mistakes_in(self, plan: Plan) -> list[Note]:
        return [note for note in self.notes if note.technique and note.at in plan.moves]

    def _bare_hints(self, at: int) -> tuple[Hint, ...]:
        """With no reason to give, each hint shows more of the line."""
        ahead = [step for step in self.steps if step.moves.start >= at]
        return tuple(
            Hint(
                range(at, steps[-1].moves.stop),
                phrase("hints.moves", why=None, notes=[], steps=[s.words for s in steps]),
            )
            for steps in (ahead[:1], ahead[:3], ahead[:6])
        )
