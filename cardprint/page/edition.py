"""A document as one page for a screen."""

from collections.abc import Mapping
from dataclasses import dataclass

from cardprint.core.cards import Card, Suit
from cardprint.page.document import Block, Document


@dataclass(frozen=True)
class Edition:
    """`cover` stands under the title. `names` say each card and suit aloud, and `words` are those of the
    page's own buttons and headings, by the names of their blocks in the template `screen`."""

    document: Document
    cover: tuple[Block, ...]
    names: Mapping[Card | Suit, str]
    words: Mapping[str, str]
