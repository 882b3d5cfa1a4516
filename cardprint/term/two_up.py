"""Putting two deals on one side of the paper, and their backs on the other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from cardprint.core.records import Record
from cardprint.games import game_for
from cardprint.page.document import Block, Either, Heading, Listing, Masthead, Paragraph, Section
from cardprint.page.text import bare, phrase
from cardprint.term.week import Edition


class Sides(NamedTuple):
    """A deal's sheet, and then any back that it has."""

    record: Record
    sections: Sequence[Section]


def two_up(deals: Sequence[Sides], edition: Edition, top: Sequence[Block] = ()) -> list[Sequence[Section]]:
    """Deals of a kind in pairs, wherever a pair fits. The first front begins with `top`."""
    found: list[Sequence[Section]] = []
    for group in _groups(deals):
        above = () if found else top
        pair = [_joined(group, side, edition) for side in range(len(group[0].sections)) if len(group) > 1]
        if pair and all(edition.pages(side) == 1 for side in topped(above, pair)):
            found.append(topped(above, pair))
        else:
            found += (topped(() if n else above, deal.sections) for n, deal in enumerate(group))
    return found


def topped(top: Sequence[Block], sections: Sequence[Section]) -> list[Section]:
    return [replace(sections[0], blocks=(*top, *sections[0].blocks)), *sections[1:]]


def _groups(deals: Sequence[Sides]) -> Iterator[Sequence[Sides]]:
    """An odd one comes first, where there is a welcome to share its page."""
    for _, kind in groupby(
        deals, lambda deal: (game_for(deal.record), deal.record.rules, len(deal.sections))
    ):
        alike = list(kind)
        odd = len(alike) % 2
        yield from [alike[:1]] * odd
        yield from (alike[n : n + 2] for n in range(odd, len(alike), 2))


def _joined(pair: Sequence[Sides], side: int, edition: Edition) -> Section:
    """Words that both have are printed once, but each front keeps its first ones: they are its promise."""
    first, second = (deal.sections[side] for deal in pair)
    upper, (head, *lower) = (_with_code(deal, side, edition) for deal in pair)
    kept = 0 if side else 1
    lower[kept:] = (
        b for b in lower[kept:] if not (isinstance(b, Paragraph | Listing | Either) and b in upper)
    )
    record, say = pair[0].record, edition.say
    codes = phrase("term.two_codes", first=record.code, second=pair[1].record.code)
    return replace(
        first,
        blocks=(*upper, head, *lower),
        snug=not side,
        footer=edition.stationery.deal_voice(game_for(record), record)("page.footer", code=codes),
        title=bare(say("term.two_titles", first=first.title, second=second.title)),
    )


def _with_code(deal: Sides, side: int, edition: Edition) -> list[Block]:
    """The footer can't tell which code is whose, so the heading does. On a back that is a small one."""
    head, *blocks = deal.sections[side].blocks
    assert isinstance(head, Masthead)
    subtitle = edition.say("term.coded", subtitle=bare(head.subtitle), deal=deal.record.code)
    if side:
        return [Heading(edition.say("term.back", title=bare(head.title), subtitle=bare(subtitle))), *blocks]
    return [replace(head, subtitle=subtitle), *blocks]
