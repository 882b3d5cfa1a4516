"""An idea that a person can apply at the table, from the cards in sight."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.kinds.rule_sheet import Illustration
from cardprint.page.diagram import Diagram
from cardprint.page.document import Block, Columns, Frame, Heading, Listing, Panel, Paragraph, Voice, figure
from cardprint.page.text import Phrase, phrase

CARD_WIDTH = 36
# In card widths: a wider picture stands under its words.
WIDEST_BESIDE = 8.2


class Technique(ABC):
    """`name` is public once released. `make-room` is worded by the blocks `make_room_title` and
    `make_room_idea` in the game's template `techniques`."""

    name: str
    composed_only: bool = False  # it gains nothing on true shuffles, and its lesson says so

    @property
    def title(self) -> Phrase:
        return self._words("title")

    @property
    def idea(self) -> Phrase:
        """The technique in one sentence."""
        return self._words("idea")

    def applies(self, rules: HouseRules) -> bool:
        """Whether the technique is of any use under these house rules."""
        return True

    @abstractmethod
    def illustration(self, rules: HouseRules, say: Voice) -> Illustration:
        """The picture that teaches the technique. No kernel may be imported to make it."""

    def _words(self, part: str) -> Phrase:
        return phrase(f"techniques.{self.name.replace('-', '_')}_{part}")


def technique_panel(technique: Technique, rules: HouseRules, say: Voice, title: str) -> Panel:
    """A technique's name, sentence and picture in a box. The block `title` is given the name."""
    shown = technique.illustration(rules, say)
    name = Heading(say(title, technique=technique.title), 3)
    words = (name, Paragraph(say(technique.idea)), Paragraph(say(shown.caption)))
    picture = figure(say, shown.picture, CARD_WIDTH)
    if shown.picture.width > WIDEST_BESIDE:
        return Panel((*words, picture), Frame.BOX)
    return Panel((Columns((words, (picture,)), (5, 4), stacks=True),), Frame.BOX)


def technique_key(techniques: Iterable[Technique], say: Voice) -> tuple[Block, ...]:
    """Each name with its sentence, so that a sheet which uses the names stands alone."""
    entries = tuple(say("techniques.entry", title=each.title, idea=each.idea) for each in techniques)
    blocks = (Heading(say("techniques.key_title"), 3), Listing(entries))
    return (Panel(blocks, Frame.BOX, floats=True),) if entries else ()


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
