"""A pictured choice to make with a pencil."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardprint.core.levels import Level
from cardprint.kinds.technique import Technique
from cardprint.page.diagram import Diagram
from cardprint.page.text import Phrase


@dataclass(frozen=True)
class Question:
    """Two to four `choices`, of which the engine has checked that the one at `answer` is right.

    `reasons` has one for each: why the answer is right, and what goes wrong with each of the others.
    """

    picture: Diagram
    prompt: Phrase
    choices: Sequence[Phrase]
    answer: int
    reasons: Sequence[Phrase]
    technique: Technique | None
    card_width: float = 30  # in points
    code: str | None = None
    level: Level | None = None
