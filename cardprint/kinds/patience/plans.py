"""Cutting a winning line into plans, and plans into the stages that share a picture."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from cardprint.kinds.patience.commentary import MOST_MOVES, Aim, Commentary, PatienceTechnique, Step
from cardprint.kinds.technique import Technique
from cardprint.page.text import Phrase, phrase

Part = TypeVar("Part")

EXPLAINED_MOVE, EACH_PLAN, LONE_MOVE, STARTS_AT_NOTE = 4, -3, -2, 4
# Of two techniques that explain the same moves, the simpler is named.
EACH_TECHNIQUE_FURTHER = -0.01
SHORT_STAGE = -200
# The first stage shares its page with a masthead and a lead, so it has this share of the steps.
FIRST_STAGE = 0.75


@dataclass(frozen=True)
class Plan:
    """Moves with one aim. Where no technique explains them, there is none. An ending has no steps."""

    moves: range
    technique: Technique | None
    aim: Aim | None
    words: Phrase
    steps: tuple[Step, ...]


def plans(
    game: Commentary[Any, Any],
    techniques: Sequence[PatienceTechnique[Any, Any]],
    told: int,
    noted: Container[int],
) -> list[Plan]:
    """The cut of the first `told` moves that explains most of them, in fewest plans."""

    def options(start: int) -> Iterator[tuple[int, float, tuple[Technique, Aim] | None]]:
        opening = EACH_PLAN + STARTS_AT_NOTE * (start in noted)
        for place, technique in enumerate(techniques):
            for aim in technique.aims(game, start):
                length = aim.end - start
                worth = EXPLAINED_MOVE * length + LONE_MOVE * (length == 1) + EACH_TECHNIQUE_FURTHER * place
                yield aim.end, opening + worth + aim.merit, (technique, aim)
        for end in range(start + 1, start + MOST_MOVES + 1):
            yield end, EACH_PLAN, None
            if game.needs_picture(end):
                break

    found = []
    for moves, reason in best_cut(told, options):
        technique, aim = reason or (None, None)
        words = phrase("plans.unexplained")
        if technique and aim:
            words = phrase(
                "plans.heading", aim=aim.words("aim"), why=aim.words("why"), technique=technique.title
            )
        found.append(Plan(moves, technique, aim, words, tuple(game.steps(moves, noted))))
    return found


def stages(game: Commentary[Any, Any], told: Sequence[Plan], most_steps: int) -> list[Sequence[Plan]]:
    """The plans in groups that share a picture, as even in their steps as whole plans allow."""

    def options(start: int) -> Iterator[tuple[int, float, None]]:
        steps, most = 0, most_steps if start else int(most_steps * FIRST_STAGE)
        for end, plan in enumerate(told[start:], start + 1):
            steps += len(plan.steps)
            if end > start + 1 and (steps > most or game.needs_picture(plan.moves.start)):
                return
            yield end, SHORT_STAGE * (steps < most_steps // 2) - (most - steps) ** 2, None

    return [told[part.start : part.stop] for part, _ in best_cut(len(told), options)]


def best_cut(
    count: int, options: Callable[[int], Iterable[tuple[int, float, Part]]]
) -> list[tuple[range, Part]]:
    """The parts of `range(count)` that are worth most. Each option from a start has an end and a worth."""
    best: dict[int, tuple[float, list[tuple[range, Part]]]] = {count: (0, [])}
    for start in reversed(range(count)):
        ways = ((worth + best[end][0], end, part) for end, worth, part in options(start) if end <= count)
        worth, end, part = max(ways, key=lambda way: way[0])
        best[start] = worth, [(range(start, end), part), *best[end][1]]
    return best[0][1]
