"""The edition for a screen, where a reader scrolls and opens things, and turns no pages."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from cardprint.core.cards import PACK, Card, Suit
from cardprint.handouts.stationery import COVER_CARDS, Stationery
from cardprint.kinds.table.pictures import fan
from cardprint.page.document import Block, Document, Edition, FoldLine, Masthead, Panel, Part, Section, figure
from cardprint.page.text import bare

# The blocks of the template `screen` that the page itself uses, and the gaps that it fills in.
OWN_WORDS = (
    *("contents", "top", "answer", "layout", "row", "column", "labelled_column", "space", "marked"),
    *("player", "back", "next", "slider", "start", "step", "plan", "next_plan", "note"),
    *("table_now", "keys", "all_steps", "gone"),
)
GAPS = ("number", "label", "card", "step", "steps")


def edition(document: Document, stationery: Stationery) -> Edition:
    say = stationery.common_voice()
    names: dict[Card | Suit, str] = {suit: bare(say("words.suit", suit=suit.name.lower())) for suit in Suit}
    names |= {card: bare(say("screen.card", rank=card.rank, suit=card.suit)) for card in PACK}
    gaps = {gap: f"{{{gap}}}" for gap in GAPS}
    words = {name: bare(say(f"screen.{name}", **gaps)) for name in OWN_WORDS}
    # An ornament, which a screen reader should not have to sit through.
    ornament = replace(figure(say, fan(COVER_CARDS), 110), description=())
    return Edition(document, stationery.crest() or (ornament,), names, words)


def end_to_end(documents: Iterable[Document]) -> Document:
    """Under the title of the first."""
    first, *others = documents
    return replace(first, sections=tuple(each for one in (first, *others) for each in one.sections))


def deal_together(parts: Mapping[str, Sequence[Section]], anchor: str) -> Section:
    """A deal's sheet, and under it all its other sheets, closed.

    The hints have the `anchor`, and stay in sight if each is folded away by itself."""
    sheet, *backs = parts["deals"]
    hints, ideas = parts.get("hints", ())[:1], parts.get("hints", ())[1:]
    blocks = (
        *sheet.blocks,
        *map(_part, (*parts.get("setup", ()), *backs)),
        *(replace(_part(own), closed=not _is_folded(own.blocks), anchor=anchor) for own in hints),
        *map(_part, (*ideas, *parts.get("solutions", ()))),
    )
    return replace(sheet, blocks=blocks, listed=True)


def _part(section: Section) -> Part:
    head, *blocks = section.blocks
    assert isinstance(head, Masthead)
    return Part(head.title, tuple(blocks), head.subtitle)


def _is_folded(blocks: Iterable[Block]) -> bool:
    return any(
        _is_folded(each.blocks) if isinstance(each, Panel) else isinstance(each, FoldLine) for each in blocks
    )
