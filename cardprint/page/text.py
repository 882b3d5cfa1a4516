"""Running text, in which a card is a card."""

import re
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from cardprint.core.cards import PACK, SUIT_SIGNS, Card, Suit

RANKS = tuple(card.rank_label for card in PACK[:13])
CARDS = {card.label: card for card in PACK}
# An unseen mark that follows a sign in a user's own words, so that a club named "Q♠" keeps its Q.
AS_TYPED = "\u2060"
LABEL = re.compile(rf"((?:(?<!\w)(?:{'|'.join(RANKS)}))?[{SUIT_SIGNS}]{AS_TYPED}?\ufe0f?)")


class Span(NamedTuple):
    """Words; or a `card`, which prints with the document's rank letters; or a suit's sign, which prints as
    typed along with any letter before it."""

    words: str
    bold: bool = False
    italic: bool = False
    card: Card | Suit | None = None
    rank: int | None = None  # for a rank's letter by itself


Text = tuple[Span, ...]


class Align(Enum):
    LEFT = auto()
    CENTRE = auto()
    RIGHT = auto()


def spans(words: str, bold: bool = False, italic: bool = False, *, typed: bool = False) -> Iterator[Span]:
    """Each label, such as `10♥`, becomes a card, unless a user `typed` it."""
    for place, part in enumerate(LABEL.split(words)):
        if place % 2:
            suit = Suit(SUIT_SIGNS.index(part.rstrip(f"{AS_TYPED}\ufe0f")[-1]))
            card = suit if typed else CARDS.get(part.removesuffix("\ufe0f"), suit)
            yield Span(part.replace(AS_TYPED, ""), bold, italic, card)
        elif part:
            yield Span(part, bold, italic)


@lru_cache(maxsize=1024, typed=True)
def plain(words: Hashable, *, bold: bool = False) -> Text:
    if isinstance(words, Card):
        return (Span(words.label, bold, card=words),)
    return tuple(spans(str(words), bold, typed=True)) or (Span("", bold),)


def bare(text: Text) -> str:
    return "".join(span.words for span in text)


@dataclass(frozen=True)
class Phrase:
    """Something to say: the name of a template block, and the facts that it is given."""

    name: str
    facts: Mapping[str, object] = field(default_factory=dict)


def phrase(name: str, /, **facts: object) -> Phrase:
    return Phrase(name, facts)
