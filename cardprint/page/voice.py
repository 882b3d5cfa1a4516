"""How a game gets its words without knowing where they are kept."""

from typing import Protocol

from cardprint.page.diagram import Diagram
from cardprint.page.document import Block, Figure
from cardprint.page.text import Phrase, Text


class Voice(Protocol):
    """`name` is `file.block`: a block in one of the game's templates, or else in a common one."""

    @property
    def on_screen(self) -> bool:
        """Whether it speaks for the HTML edition, and not for paper."""

    def __call__(self, name: str | Phrase, /, **facts: object) -> Text:
        """A line or a sentence."""

    def blocks(self, name: str | Phrase, /, **facts: object) -> tuple[Block, ...]:
        """Headings, paragraphs and lists."""


def figure(
    say: Voice, diagram: Diagram, card_width: float, caption: Text = (), *, fill: bool = False
) -> Figure:
    return Figure(diagram, say(diagram.words), card_width, caption, fill)
