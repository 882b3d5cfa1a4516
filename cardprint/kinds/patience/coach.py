"""The coach, who turns any winning line of any patience into plans, notes and hints."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from cardprint.core.levels import Level
from cardprint.core.rules import Move, Position
from cardprint.kinds.patience.commentary import MOST_MOVES, Aim, Commentary, PatienceTechnique, Step
from cardprint.kinds.patience.hints import Tip
from cardprint.kinds.technique import Technique
from cardprint.page.text import Phrase, phrase

Part = TypeVar("Part")

MOST_NOTES = 3
SCOUTED, SCOUTING_GAMES = 20, 16
WEIGHED, WEIGHING_GAMES = 5, 120
# A mistake that is not proved costly must lose the pupil this share of all games.
TELLING_HARM = 0.1
PROOF_WORTH = 0.2
LEAST_MOVES_APART = 3

EXPLAINED_MOVE, EACH_PLAN, LONE_MOVE, FAVOURED = 4, -3, -2, 5
# Of two techniques that explain the same moves, the simpler is named.
LESS_SIMPLE = -0.01
# A guess, or an idea from above the deal's level, keeps this share of its worth: just more than no reason.
LAST_RESORT = 0.2
SHORT_STAGE = -200
# The first stage shares its page with a masthead and a lead, so it has this share of the steps.
FIRST_STAGE = 0.75

EXPLAINED_SHARE = 0.9


@dataclass(frozen=True)
class Note:
    """`instead` is the mistaken move, and `cost` its harm times its chance. A guess has no technique."""

    at: int
    instead: Any
    loses: bool
    words: Phrase
    technique: str | None = None
    cost: float = 0


class Temptation(NamedTuple):
    at: int
    instead: Any
    chance: float
    technique: str
    warning: Phrase


@dataclass(frozen=True)
class Plan:
    """Moves with one aim. It names a technique only if that is within the deal's level, and there was a
    choice to make. An ending has no steps."""

    moves: range
    words: Phrase
    technique: Technique | None = None
    aim: Aim | None = None
    steps: tuple[Step, ...] = ()
    forced: bool = False


class Coach(Generic[Position, Move]):
    def __init__(
        self,
        game: Commentary[Position, Move],
        techniques: Sequence[PatienceTechnique[Any, Any]],
        level: Level | None,
        idea: str | None = None,
    ) -> None:
        """`idea` names the technique on which the deal turns. With none, any of its level will do."""
        self.game, self.line, self.techniques, self.level = game, game.line, techniques, level
        own = [technique.name for technique in techniques if technique.level is level]
        self._new = [idea] if idea else own
        # The techniques that its pages may name: with no level, all.
        self.known = [each for each in techniques if not level or each.level.step <= level.step]
        self._aims = cache(lambda technique, start: list(technique.aims(game, start)))
        self._hints_about = cache(lambda idea: game.adviser().hints([idea]))
        # How many moves are told step by step: all but the trivial ones at the end.
        self.told = count = len(game.line.moves)
        while self.told > max(1, count - game.longest_ending) and game.is_trivial(self.told - 1):
            self.told -= 1

    @cached_property
    def notes(self) -> list[Note]:
        """Lucky guesses, and mistakes that a beginner would really make. No two share a move or a point."""
        chosen = [
            Note(at, rival, True, phrase("plans.guess", instead=self.game.named(at, rival)))
            for at, rival in self._guesses[:MOST_NOTES]
            if at < self.told
        ]
        for note in sorted(self._mistakes(), key=lambda n: -n.cost):
            if len(chosen) < MOST_NOTES and not any(_overlap(note, other) for other in chosen):
                chosen.append(note)
        return sorted(chosen, key=lambda note: note.at)

    @cached_property
    def plans(self) -> list[Plan]:
        noted = {note.at for note in self.notes}
        return [replace(plan, steps=tuple(self.game.steps(plan.moves, noted))) for plan in self._draft]

    @cached_property
    def _draft(self) -> list[Plan]:
        """The plans without their steps, by which a deal is judged with no search for notes. If the best cut
        never names the deal's own idea, the idea is favoured wherever it fits."""
        plain = self._cut(favoured=())
        return self._cut(favoured=self._new) if self._lacks_idea(plain) else plain

    def _lacks_idea(self, plans: Sequence[Plan]) -> bool:
        named = {plan.technique.name for plan in plans if plan.technique}
        return bool(self._new) and named.isdisjoint(self._new)

    def _cut(self, favoured: Collection[str]) -> list[Plan]:
        """The cut of the moves before the ending that explains most of them, in fewest plans."""

        def options(start: int) -> Iterator[tuple[int, float, tuple[Technique | None, Aim | None]]]:
            for place, technique in enumerate(self.techniques):
                bonus = FAVOURED * (technique.name in favoured)
                for aim in self._aims(technique, start):
                    length = aim.end - start
                    share = 1 if technique in self.known and not aim.guess else LAST_RESORT
                    worth = EXPLAINED_MOVE * length + LONE_MOVE * (length == 1) + LESS_SIMPLE * place
                    yield aim.end, EACH_PLAN + share * (bonus + worth + aim.merit), (technique, aim)
            for end in range(start + 1, start + MOST_MOVES + 1):
                yield end, EACH_PLAN, (None, None)
                if self.game.needs_picture(end):
                    break

        return [self._plan(moves, *reason) for moves, reason in _best_cut(self.told, options)]

    def _plan(self, moves: range, technique: Technique | None, aim: Aim | None) -> Plan:
        legal = (self.game.rules.legal_moves(self.line.positions[at]) for at in moves)
        forced = bool(aim and aim.forced) or all(len(choices) == 1 for choices in legal)
        if not technique or not aim:
            return Plan(moves, phrase("plans.forced" if forced else "plans.unexplained"), forced=forced)
        if forced or aim.guess or technique not in self.known:
            return Plan(moves, phrase("plans.nameless", **aim.heading), aim=aim, forced=forced)
        return Plan(moves, phrase("plans.heading", **aim.heading, technique=technique.title), technique, aim)

    def stages(self, most_steps: int) -> list[Sequence[Plan]]:
        """The plans in groups that share a picture, as even in their steps as whole plans allow."""

        def options(start: int) -> Iterator[tuple[int, float, None]]:
            steps, most = 0, most_steps if start else int(most_steps * FIRST_STAGE)
            for end, plan in enumerate(self.plans[start:], start + 1):
                steps += len(plan.steps)
                if end > start + 1 and (steps > most or self.game.needs_picture(plan.moves.start)):
                    return
                yield end, SHORT_STAGE * (steps < most_steps // 2) - (most - steps) ** 2, None

        return [self.plans[part.start : part.stop] for part, _ in _best_cut(len(self.plans), options)]

    @property
    def ending(self) -> Plan:
        technique = next((technique for technique in self.known if technique.finishes), None)
        return Plan(range(self.told, len(self.line.moves)), self.game.ending(self.told), technique)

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
        """The technique that the sheet names: the first hint's, or else the last that the line uses. It is
        never above the deal's level."""
        if not self.level:
            return None
        hinted = [each for each in self.known if each.name == self.hints[0].technique]
        return next(reversed(hinted or self.used), None)

    def to_practise(self, lessons: Collection[str]) -> PatienceTechnique[Any, Any] | None:
        """A meeting with `lessons` has its ideas already, so the sheet names one of them or none."""
        if not lessons:
            return self.today
        return next((each for each in reversed(self.used) if each.name in lessons), None)

    @cached_property
    def _guesses(self) -> list[tuple[int, Move]]:
        return list(self.game.guesses())

    @property
    def needs_luck(self) -> bool:
        return bool(self._guesses)

    @property
    def explained(self) -> float:
        """The share of the moves that are forced, or lie in a plan that names a technique."""
        explained = [plan for plan in (*self._draft, self.ending) if plan.technique or plan.forced]
        return sum(len(plan.moves) for plan in explained) / len(self.line.moves)

    def shortcomings(self) -> Iterator[bool]:
        """How the deal fails its level, the gravest first: luck, moves without a reason, nothing new to
        practise, hints that help too little, and a first hint about something else. The later cost more."""
        yield self.level is not Level.EXPERT and self.needs_luck
        yield self.level is not Level.EXPERT and self.explained < EXPLAINED_SHARE
        yield self._lacks_idea(self._draft)
        yield self.game.adviser().falls_short(self.hints)
        yield bool(self._new) and self.hints[0].technique not in self._new

    @cached_property
    def hints(self) -> list[Tip]:
        """The first is about an idea of the deal's own level, which then becomes today's."""
        return self.game.adviser().hints(self._new)

    def hints_on(self, idea: Technique | None) -> list[Tip]:
        """For a sheet that names this technique."""
        if idea is None or idea.name == self.hints[0].technique:
            return self.hints
        return self._hints_about(idea.name)

    def _temptations(self) -> Iterator[Temptation]:
        """The tempting moves that a known technique speaks against: nothing can be learnt from the others."""
        for at in range(self.told):
            for instead, chance in self.game.temptations(at):
                for technique in self.known:
                    if warning := technique.warning(self.game, at, instead):
                        yield Temptation(at, instead, chance, technique.name, warning)
                        break

    def _mistakes(self) -> Iterator[Note]:
        prospects = cache(self.game.prospects)

        def harm(option: Temptation, games: int) -> float:
            right = prospects(option.at, self.line.moves[option.at], games)
            return right - prospects(option.at, option.instead, games)

        likeliest = sorted(self._temptations(), key=lambda option: -option.chance)[:SCOUTED]
        worst: dict[object, Temptation] = {}
        for option in sorted(likeliest, key=lambda option: -option.chance * harm(option, SCOUTING_GAMES)):
            worst.setdefault(option.instead, option)
        for option in islice(worst.values(), WEIGHED):
            # Measured afresh, because the worst of several rough figures is likely to be too bad.
            at, measured = option.at, harm(option, WEIGHING_GAMES)
            outcome = self.game.outcome(at, option.instead)
            if outcome or measured >= TELLING_HARM:
                words = phrase(
                    "plans.mistake",
                    instead=self.game.named(at, option.instead),
                    warning=option.warning,
                    outcome=outcome and outcome.words,
                )
                cost = option.chance * (measured + PROOF_WORTH * bool(outcome))
                yield Note(at, option.instead, bool(outcome and outcome.loses), words, option.technique, cost)


def _overlap(one: Note, other: Note) -> bool:
    alike = one.instead == other.instead or one.technique == other.technique
    return alike or abs(one.at - other.at) < LEAST_MOVES_APART


def _best_cut(
    count: int, options: Callable[[int], Iterable[tuple[int, float, Part]]]
) -> list[tuple[range, Part]]:
    """The parts of `range(count)` that are worth most. Each option from a start has an end and a worth."""
    best: dict[int, tuple[float, list[tuple[range, Part]]]] = {count: (0, [])}
    for start in reversed(range(count)):
        ways = ((worth + best[end][0], end, part) for end, worth, part in options(start) if end <= count)
        worth, end, part = max(ways, key=lambda way: way[0])
        best[start] = worth, [(range(start, end), part), *best[end][1]]
    return best[0][1]
