"""Writing HTML."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby

from cardprint.core.cards import PACK, Card, Suit
from cardprint.page.document import Edition
from cardprint.page.text import Span, Text, bare

SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


def tag(name: str, /, *inside: str, **attributes: object) -> str:
    """What is `inside` must be HTML already."""
    return f"<{name}{_attributes(attributes)}>{''.join(inside)}</{name}>"


def empty(name: str, /, **attributes: object) -> str:
    return f"<{name}{_attributes(attributes)}/>"


def words(text: str) -> str:
    return escape(text, quote=False)


def figures(number: float, decimals: int = 1) -> str:
    return f"{round(number, decimals) + 0:g}"


def _attributes(attributes: dict[str, object]) -> str:
    """`aria_label` is written aria-label, and `class_` class. One that is None or "" is left out."""
    written = ""
    for name, value in attributes.items():
        if value not in (None, ""):
            text = figures(value) if isinstance(value, float) else escape(str(value))
            written += f' {name.rstrip("_").replace("_", "-")}="{text}"'
    return written


class Prose:
    def __init__(self, edition: Edition) -> None:
        self.names, self.ranks, self.words = edition.names, edition.document.ranks, edition.words

    def __call__(self, text: Text) -> str:
        runs = []
        for (bold, italic), places in groupby(range(len(text)), lambda at: (text[at].bold, text[at].italic)):
            run = "".join(self._span(text, at) for at in places)
            run = tag("em", run) if italic else run
            runs.append(tag("b", run) if bold else run)
        return "".join(runs)

    def own(self, name: str, **gaps: object) -> str:
        """The page's own words, with their gaps filled."""
        text = self.words[name]
        for gap, filling in gaps.items():
            text = text.replace(f"{{{gap}}}", str(filling))
        return words(text)

    def spoken(self, text: Text) -> str:
        return "".join(self._name(span) or self._shown(span) for span in text)

    def sentences(self, text: Text) -> list[str]:
        return SENTENCE_END.split(" ".join(self.spoken(text).split()))

    def rules(self) -> Iterator[str]:
        """CSS. The empty text after the slash keeps a screen reader from saying the card twice."""
        for card in (*PACK, *Suit):
            suit, rank = (card.suit, self.ranks[card.rank - 1]) if isinstance(card, Card) else (card, "")
            label = "".join(char if char.isalnum() else f"\\{ord(char):x} " for char in rank) + suit.sign
            content = f'content:"{label}";content:"{label}"/""'
            yield f".{card_class(card)}::before{{{content};color:var(--{suit.letter})}}"

    def _shown(self, span: Span) -> str:
        return self.ranks[span.rank - 1] if span.rank else span.words

    def _name(self, span: Span) -> str | None:
        """None for a sign within a user's own words."""
        if span.card is None or (isinstance(span.card, Suit) and span.words[0] != span.card.sign):
            return None
        return self.names[span.card]

    def _span(self, text: Text, at: int) -> str:
        """A sign that stands beside its suit's name is not said as well."""
        if (span := text[at]).card is not None and (name := self._name(span)):
            beside = (*bare(text[:at]).split()[-1:], *bare(text[at + 1 :]).split()[:1])
            is_said = name.casefold() in (word.strip(",.;").casefold() for word in beside)
            return tag("span", "" if is_said else tag("i", words(name)), class_=card_class(span.card))
        return words(self._shown(span)).replace("\n", "<br>")


def card_class(card: Card | Suit) -> str:
    return f"{card.suit.letter}{card.rank}" if isinstance(card, Card) else card.letter
