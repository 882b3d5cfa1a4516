"""Every printed sentence is a block in a Jinja template. This gives a block its facts, ready to print."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, replace

from cardprint.core.cards import Card, Suit
from cardprint.handouts import markdown
from cardprint.handouts.templates import Templates
from cardprint.page.art.emblems import Emblem
from cardprint.page.document import Block
from cardprint.page.text import Phrase, Text


class Said(str):
    """Markdown that is ready to print, and so is not escaped again when it is passed on as a fact."""


@dataclass(frozen=True)
class Wording:
    """A `Voice` for one game. Every block gets the `shared` facts as well as its own."""

    templates: Templates
    folders: tuple[str, ...]
    shared: Mapping[str, object]
    emblem: Emblem | None = None

    @property
    def on_screen(self) -> bool:
        return bool(self.shared.get("screen"))

    def __call__(self, name: str | Phrase, /, **facts: object) -> Text:
        return markdown.to_text(self._source(name, facts))

    def blocks(self, name: str | Phrase, /, **facts: object) -> tuple[Block, ...]:
        return markdown.to_blocks(self._source(name, facts))

    def knowing(self, **facts: object) -> "Wording":
        return replace(self, shared={**self.shared, **self._prepared_facts(facts)})

    def _source(self, name: str | Phrase, facts: Mapping[str, object]) -> str:
        if isinstance(name, Phrase):
            return self._source(name.name, {**name.facts, **facts})
        return Said(self.templates.render(self.folders, name, {**self.shared, **self._prepared_facts(facts)}))

    def _prepared_facts(self, facts: Mapping[str, object]) -> dict[str, object]:
        return {key.replace("-", "_"): self._prepared(fact) for key, fact in facts.items()}

    def _prepared(self, fact: object) -> object:
        """A fact as a template sees it: a number, yes or no, or Markdown that is ready to print."""
        match fact:
            case Card():
                return fact.label
            case Suit():
                return self._source("words.suit", {"suit": fact.name.lower()})
            case None | int() | Said():
                return fact
            case list() | tuple():
                return [self._prepared(item) for item in fact]
            case Phrase():
                return self._source(fact, {})
            case datetime.date():
                parts = {"weekday": fact.weekday(), "day": fact.day, "month": fact.month, "year": fact.year}
                return self._source("words.date", parts)
            case str():
                return markdown.escape(str(fact))
            case Mapping():
                return self._prepared_facts(fact)
        return fact
