"""What a rule sheet shows of a game. Its examples can only be made by asking the engine."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cardprint.core.errors import IllegalMoveError
from cardprint.core.rules import Move, PatienceRules, Rules, State, replay_win
from cardprint.page.diagram import Diagram
from cardprint.page.document import Block
from cardprint.page.text import Phrase


@dataclass(frozen=True)
class Example:
    """A pictured move in a position of the engine. `broken_rule` is the engine's reason for refusing it."""

    state: Any
    move: Any
    picture: Diagram
    caption: Phrase
    broken_rule: str | None = None


@dataclass(frozen=True)
class Practice:
    """A position that `moves` win, and the answer in words: a phrase a step."""

    state: Any
    moves: Sequence[str]
    picture: Diagram
    question: Phrase
    answer: Sequence[Phrase]


@dataclass(frozen=True)
class Lesson:
    """`aid` is the game's own help, with its heading. `scoring` is a worked example, below the block
    `rules.scoring`. The front of a pocket card ends with `pocket_picture`, and its back with `pocket_aid`."""

    setup: Diagram
    turn: Example
    examples: Sequence[Example]
    aid: Sequence[Block]
    pocket_picture: Diagram
    pocket_aid: Sequence[Block]
    scoring: Sequence[Block] = ()
    practice: Practice | None = None


def allowed(
    rules: Rules[State, Move], state: State, move: Move, picture: Diagram, caption: Phrase
) -> Example:
    rules.apply(state, move)
    return Example(state, move, picture, caption)


def refused(
    rules: Rules[State, Move], state: State, move: Move, picture: Diagram, **facts: object
) -> Example:
    """The caption is the block `rules.refused_RULE`, so the reason printed is always the engine's own."""
    try:
        rules.apply(state, move)
    except IllegalMoveError as error:
        caption = Phrase(f"rules.refused_{error.rule.replace('-', '_')}", facts)
        return Example(state, move, picture, caption, error.rule)
    raise ValueError(f"{move} is legal here, so it can't be shown as not allowed")


def practice(
    rules: PatienceRules[State, Move],
    state: State,
    moves: Sequence[str],
    picture: Diagram,
    question: Phrase,
    words: Callable[[State, Move], Phrase],
) -> Practice:
    line = replay_win(rules, state, moves)
    return Practice(state, moves, picture, question, list(map(words, line.states, line.moves)))
