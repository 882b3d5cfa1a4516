"""What a rule sheet shows of a game. Its illustrations can only be made by asking the engine."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from cardprint.core.errors import IllegalMoveError
from cardprint.core.rules import Move, Position, Rules
from cardprint.page.diagram import Diagram
from cardprint.page.document import Block, Voice
from cardprint.page.text import Phrase


@dataclass(frozen=True)
class Illustration:
    """A pictured move in a position of the engine. `broken_rule` is the engine's reason for refusing it."""

    position: Any
    move: Any
    picture: Diagram
    caption: Phrase
    broken_rule: str | None = None


class Practice(NamedTuple):
    """A position to win. The answer is the `moves`, each as `in_words` tells it from its position."""

    position: Any
    moves: Sequence[str]
    picture: Diagram
    question: Phrase
    in_words: Callable[[Any, Any], Phrase]


class Illustrations(NamedTuple):
    """`aid` is the game's own help, with its heading. `scoring` is a worked example, below the block
    `rules.scoring`."""

    setup: Diagram
    turn: Illustration
    examples: Sequence[Illustration]
    aid: Sequence[Block]
    scoring: Sequence[Block] = ()
    practice: Practice | None = None


class CardStep(NamedTuple):
    """A numbered panel of a rule card, worded by the blocks `NAME_title` and `NAME` of the template `card`.

    They are given the `facts` and those of an illustration's caption. The picture stands over the words, or
    `beside` them in that share of the panel. `weight` is the panel's share of its row."""

    name: str
    shown: Illustration | Diagram | None
    facts: Mapping[str, object] = {}
    weight: float = 1
    beside: float = 0
    card_width: float = 44  # in points, if there is room


Side = Sequence[Sequence[CardStep]]  # in rows
RuleCard = tuple[Side, Side]  # the front and the back


class RuleSheet(Protocol):
    """A game's rule_sheet.py, which is given its engine. No kernel may be imported for these."""

    def illustrations(self, rules: Any, say: Voice) -> Illustrations: ...

    def rule_card(self, rules: Any, say: Voice) -> RuleCard: ...


def allowed(
    rules: Rules[Position, Move],
    position: Position,
    move: Move,
    picture: Diagram,
    caption: Phrase | None = None,
) -> Illustration:
    rules.apply(position, move)
    return Illustration(position, move, picture, caption or picture.words)


def judged(
    rules: Rules[Position, Move], position: Position, move: Move, picture: Diagram, name: str, **facts: object
) -> Illustration:
    """The caption is the block `rules.NAME`. With no name the move must be refused, and the caption is
    `rules.refused_RULE`, so that the reason printed is always the engine's own."""
    if name:
        return allowed(rules, position, move, picture, Phrase(f"rules.{name}", facts))
    try:
        rules.apply(position, move)
    except IllegalMoveError as error:
        caption = Phrase(f"rules.refused_{error.rule.replace('-', '_')}", facts)
        return Illustration(position, move, picture, caption, error.rule)
    raise ValueError(f"{move} is legal here, so it can't be shown as not allowed")
