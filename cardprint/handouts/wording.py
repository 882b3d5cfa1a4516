"""Every printed sentence is a block in a Jinja template. This finds the block, and fills in its facts."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import FileSystemLoader, StrictUndefined, Template
from jinja2.sandbox import ImmutableSandboxedEnvironment

from cardprint.core.cards import Card, Suit
from cardprint.handouts import markdown
from cardprint.page.document import Block
from cardprint.page.text import Phrase, Text

PACKAGE = Path(__file__).parent.parent
# A wheel carries the templates inside the package. In a checkout they lie beside it.
BUILT_IN = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"
ENDING = ".md.j2"


def series(items: Iterable[object], last: str = "and") -> str:
    """A filter: "a, b and c"."""
    *others, final = [*map(str, items)] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def percent(share: float) -> str:
    return f"{round(share * 100)}%"


ENVIRONMENT = ImmutableSandboxedEnvironment(
    loader=FileSystemLoader(BUILT_IN), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
ENVIRONMENT.filters.update(series=series, percent=percent)


@cache
def _block_owner(folders: tuple[str, ...], wanted: str) -> Template:
    file, block = wanted.split(".")
    for path in (f"{name}/{file}{ENDING}" for name in (*folders, "common")):
        if (BUILT_IN / path).exists() and block in (template := ENVIRONMENT.get_template(path)).blocks:
            return template
    raise LookupError(f"There is no template block {wanted} in {folders}")


@dataclass(frozen=True)
class Wording:
    """A `Voice` for one game. Every block gets the `shared` facts as well as its own."""

    folders: tuple[str, ...]
    shared: Mapping[str, object]

    def __call__(self, name: str | Phrase, /, **facts: object) -> Text:
        return markdown.to_text(self._source(name, facts))

    def blocks(self, name: str | Phrase, /, **facts: object) -> tuple[Block, ...]:
        return markdown.to_blocks(self._source(name, facts))

    def knowing(self, **facts: object) -> "Wording":
        return Wording(self.folders, {**self.shared, **self._prepared_facts(facts)})

    def _source(self, name: str | Phrase, facts: Mapping[str, object]) -> str:
        if isinstance(name, Phrase):
            return self._source(name.name, {**name.facts, **facts})
        template = _block_owner(self.folders, name)
        context = template.new_context({**self.shared, **self._prepared_facts(facts)})
        return "".join(template.blocks[name.partition(".")[2]](context)).strip()

    def _prepared_facts(self, facts: Mapping[str, object]) -> dict[str, object]:
        return {key.replace("-", "_"): self._prepared(fact) for key, fact in facts.items()}

    def _prepared(self, fact: object) -> object:
        """A fact as a template sees it: a number, yes or no, or Markdown that is ready to print."""
        match fact:
            case Card():
                return fact.label
            case Suit():
                return self._source("words.suit", {"suit": fact.name.lower()})
            case Phrase():
                return self._source(fact, {})
            case datetime.date():
                parts = {"weekday": fact.weekday(), "day": fact.day, "month": fact.month, "year": fact.year}
                return self._source("words.date", parts)
            case str():
                return markdown.escape(str(fact))
            case Mapping():
                return self._prepared_facts(fact)
            case list() | tuple():
                return [self._prepared(item) for item in fact]
        return fact
