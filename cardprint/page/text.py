"""Running text. A card is simply its label, such as `10♥`: the renderer draws and inks the sign."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from cardprint.core.cards import Card


class Span(NamedTuple):
    words: str
    bold: bool = False
    italic: bool = False


Text = tuple[Span, ...]


class Align(Enum):
    LEFT = auto()
    CENTRE = auto()
    RIGHT = auto()


def plain(words: object, *, bold: bool = False) -> Text:
    return (Span(words.label if isinstance(words, Card) else str(words), bold),)


def bare(text: Text) -> str:
    return "".join(span.words for span in text)


@dataclass(frozen=True)
class Phrase:
    """Something to say: the name of a template block, and the facts that it is given."""

    name: str
    facts: Mapping[str, object] = field(default_factory=dict)


def phrase(name: str, /, **facts: object) -> Phrase:
    return Phrase(name, facts)
