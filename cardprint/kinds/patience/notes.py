"""The mistakes that a beginner would really make along a winning line, and the line's lucky guesses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from cardprint.kinds.patience.commentary import Commentary, PatienceTechnique
from cardprint.kinds.technique import Technique
from cardprint.page.text import Phrase, phrase

MOST_NOTES = 3
SCOUTED, SCOUTING_GAMES = 20, 16
WEIGHED, WEIGHING_GAMES = 5, 120
# A mistake that is not proved costly must lose the pupil this share of all games.
TELLING_HARM = 0.1
PROOF_WORTH = 0.2
LEAST_MOVES_APART = 3


@dataclass(frozen=True)
class Note:
    """`instead` is the mistaken move, and `cost` its harm times its chance. A guess has no technique."""

    at: int
    instead: Any
    loses: bool
    words: Phrase
    technique: Technique | None = None
    cost: float = 0


class Temptation(NamedTuple):
    at: int
    instead: Any
    chance: float
    technique: Technique
    warning: Phrase


def notes(
    game: Commentary[Any, Any], techniques: Sequence[PatienceTechnique[Any, Any]], told: int
) -> list[Note]:
    """Notes on the first `told` moves. No two are about the same move, or make the same point."""
    chosen = [
        Note(at, rival, True, phrase("plans.guess", instead=game.named(at, rival)))
        for at, rival in islice(((at, rival) for at, rival in game.guesses() if at < told), MOST_NOTES)
    ]
    for note in sorted(_mistakes(game, list(_temptations(game, techniques, told))), key=lambda n: -n.cost):
        if len(chosen) < MOST_NOTES and not any(_overlap(note, other) for other in chosen):
            chosen.append(note)
    return sorted(chosen, key=lambda note: note.at)


def _overlap(one: Note, other: Note) -> bool:
    alike = one.instead == other.instead or one.technique is other.technique
    return alike or abs(one.at - other.at) < LEAST_MOVES_APART


def _temptations(
    game: Commentary[Any, Any], techniques: Sequence[PatienceTechnique[Any, Any]], told: int
) -> Iterator[Temptation]:
    """The tempting moves that a technique speaks against: nothing can be learnt from the others."""
    for at in range(told):
        for instead, chance in game.temptations(at):
            for technique in techniques:
                if warning := technique.warning(game, at, instead):
                    yield Temptation(at, instead, chance, technique, warning)
                    break


def _mistakes(game: Commentary[Any, Any], temptations: list[Temptation]) -> Iterator[Note]:
    prospects = cache(game.prospects)

    def harm(option: Temptation, games: int) -> float:
        right = prospects(option.at, game.line.moves[option.at], games)
        return right - prospects(option.at, option.instead, games)

    likeliest = sorted(temptations, key=lambda option: -option.chance)[:SCOUTED]
    worst: dict[object, Temptation] = {}
    for option in sorted(likeliest, key=lambda option: -option.chance * harm(option, SCOUTING_GAMES)):
        worst.setdefault(option.instead, option)
    for option in islice(worst.values(), WEIGHED):
        # Measured afresh, because the worst of several rough figures is likely to be too bad.
        at, measured = option.at, harm(option, WEIGHING_GAMES)
        outcome = game.outcome(at, option.instead)
        if outcome or measured >= TELLING_HARM:
            words = phrase(
                "plans.mistake",
                instead=game.named(at, option.instead),
                warning=option.warning,
                outcome=outcome and outcome.words,
            )
            cost = option.chance * (measured + PROOF_WORTH * bool(outcome))
            yield Note(at, option.instead, bool(outcome and outcome.loses), words, option.technique, cost)
