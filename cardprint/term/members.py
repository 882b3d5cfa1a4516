"""The files that are handed out, some to each member and the others to share, on the fewest sheets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import NamedTuple

from cardprint.core.records import Record
from cardprint.games import game_for, game_named
from cardprint.handouts.booklet import hint_sheets
from cardprint.handouts.dealing_slips import setup_sheets
from cardprint.page.document import Block, Document, Either, Heading, Listing, Masthead, Paragraph, Section
from cardprint.page.text import bare, phrase
from cardprint.term.print_lists import sheets
from cardprint.term.week import Edition, is_for_a_table

MEMBERS, LESSON, TABLES, HINTS, LAST_WEEK = "members", "lesson", "tables", "hints", "last-week"
# How many members share a copy.
ONE, PAIR, FOUR, EIGHT = 1, 2, 4, 8


class Handout(NamedTuple):
    """`shared_by` members have one copy between them."""

    name: str
    document: Document
    shared_by: int


class Sides(NamedTuple):
    """A deal's sheet, and then any back that it has."""

    record: Record
    sections: Sequence[Section]


def handouts(edition: Edition, last_week: Edition | None) -> Iterator[Handout]:
    """No file has both a question and its answer, so no sheet needs a blank back."""
    week, say = edition.week, edition.say
    solutions = last_week.solutions if last_week else []
    yield from edition.translated(lambda own: list(_members(own, has_solutions=bool(solutions))))
    to_a_set_up = EIGHT if week.is_in_pairs else FOUR
    to_a_table = min((seats for _, seats in week.tables), default=to_a_set_up)
    shared = (
        _shared(edition, LESSON, (sheet for lesson in edition.lessons for sheet in lesson.sheets()), PAIR),
        edition.translated(lambda own: _shared(own, TABLES, _for_tables(own), to_a_table)),
        _shared(
            edition,
            HINTS,
            hint_sheets(edition.own_deals, edition.stationery) if week.club.full_sets else (),
            ONE,
        ),
    )
    yield from (handout for handout in shared if handout.document.sections)
    if last_week and solutions:
        title = say("term.last_week", title=bare(last_week.say("term.handout_title")))
        yield Handout(LAST_WEEK, edition.stationery.document(title, solutions), EIGHT)


def _shared(edition: Edition, name: str, sections: Iterable[Section], shared_by: int) -> Handout:
    title = edition.say("term.file_title", part=name)
    return Handout(name, edition.stationery.document(title, sections), shared_by)


def closing_handout(last_week: Edition) -> Handout:
    stationery, say = last_week.stationery, last_week.stationery.common_voice()
    sections = topped(say.blocks("term.farewell"), last_week.solutions)
    return Handout(MEMBERS, stationery.document(say("term.closing_title"), sections), EIGHT)


def _members(edition: Edition, *, has_solutions: bool) -> Iterator[Handout]:
    """The welcome, any rules, and then the deals. A welcome alone isn't worth its paper."""
    rules, welcome = edition.rules_for_members(), _welcome(edition, has_solutions=has_solutions)
    deals = [Sides(deal.record, edition.sides(deal)) for deal in edition.own_deals]
    if not deals and not rules:
        return
    # Those with backs come first, where each begins a sheet with no blank page before it.
    deals.sort(key=lambda deal: len(deal.sections) == 1)
    if rules:
        rules, welcome = _welcomed(welcome, rules, edition), ()
    if edition.standard:
        sections = _in_large_print(deals, rules, welcome, edition)
    else:
        sections = _on_fewest_sheets(deals, rules, welcome, edition)
    document = edition.stationery.document(edition.say("term.handout_title"), sections)
    yield Handout(MEMBERS, document, PAIR if edition.week.is_in_pairs else ONE)


def _on_fewest_sheets(
    deals: Sequence[Sides], rules: Sequence[Section], welcome: Sequence[Block], edition: Edition
) -> list[Section]:
    """Deals share a side only if that saves paper. All are upright, so the file is flipped on one edge."""
    upright = [Sides(record, [replace(side, landscape=False) for side in own]) for record, own in deals]
    singly = topped(welcome, [*rules, *(side for deal in upright for side in deal.sections)])
    paired = [*rules, *chain(*two_up(upright, edition, welcome))]
    needed = sheets(edition.pages(*paired))
    # Each section takes a page at least, which mostly settles it with no more typesetting.
    return singly if sheets(len(singly)) <= needed and sheets(edition.pages(*singly)) <= needed else paired


def _in_large_print(
    deals: Sequence[Sides], rules: Sequence[Section], welcome: Sequence[Block], edition: Edition
) -> list[Section]:
    """A deal has its page to itself. Our welcome isn't worth another, but a club's own may have news."""
    if welcome and edition.stationery.style.templates:
        say, title = edition.say, edition.say("term.week")
        blocks = (Masthead(title, badge=say("term.date")), *welcome)
        rules = [Section(blocks, say("page.footer"), bare(title), logo=edition.stationery.logo)]
    return [*rules, *(side for deal in deals for side in deal.sections)]


def _welcomed(welcome: Sequence[Block], rules: Sequence[Section], edition: Edition) -> list[Section]:
    """The welcome over the rules, or a short one in their heading if that saves a page."""
    if edition.stationery.style.templates:
        return topped(welcome, rules)
    head, *blocks = rules[0].blocks
    assert isinstance(head, Masthead)
    short = replace(rules[0], blocks=(replace(head, subtitle=edition.say("term.short_welcome")), *blocks))
    return [min(topped(welcome, rules)[0], short, key=edition.pages), *rules[1:]]


def _welcome(edition: Edition, *, has_solutions: bool) -> tuple[Block, ...]:
    voice = edition.stationery.voice
    at_tables = [
        phrase("term.table_deal", game=voice(game_named(r.game), r.rules).shared["game"], deal=r.code)
        for r in filter(is_for_a_table, edition.week.records)
    ]
    to_set_up = [record for record in edition.week.to_set_up if not is_for_a_table(record)]
    has_setup = any("setup" in parts for record, parts in edition.deals if record in to_set_up)
    say, needs_date = edition.say, bool(edition.week.new_games)
    welcome = say.blocks(
        "term.welcome", has_setup=has_setup, has_solutions=has_solutions, needs_date=needs_date
    )
    return (*welcome, *say.blocks("term.at_tables", deals=at_tables)) if at_tables else welcome


def _for_tables(edition: Edition) -> list[Section]:
    """Where each player stacks a deck, slips on two pages must be on two sheets, to be read at once."""
    dealing, scoring = _for_dealing(edition), edition.score_sheets
    at_once = any(game_named(game).deck_each for game, _ in edition.week.tables)
    if at_once and dealing and edition.pages(*dealing) > edition.pages(*scoring) == 1:
        return [*scoring, *dealing]
    return [*dealing, *scoring]


def _for_dealing(edition: Edition) -> list[Section]:
    """A table's only deal sheet goes under its slip, if there is room."""
    slips = setup_sheets(edition.week.to_set_up, edition.stationery)
    deals = [side for deal in edition.deals if is_for_a_table(deal.record) for side in edition.sides(deal)]
    if len(slips) == len(deals) == 1:
        (head, *slip), (own_head, *deal) = slips[0].blocks, deals[0].blocks
        assert isinstance(head, Masthead) and isinstance(own_head, Masthead)
        both = replace(slips[0], blocks=(replace(head, link=own_head.link), *slip, *deal))
        if edition.pages(both) == edition.pages(*slips):
            return [both]
    return [*slips, *deals]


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
    """Deals of a kind in pairs. An odd one comes first, where there is a welcome to share its page."""
    for _, kind in groupby(deals, lambda own: (game_for(own.record), own.record.rules, len(own.sections))):
        alike = list(kind)
        odd = len(alike) % 2
        yield from [alike[:1]] * odd
        yield from (alike[n : n + 2] for n in range(odd, len(alike), 2))


def _joined(pair: Sequence[Sides], side: int, edition: Edition) -> Section:
    """Words that both have are printed once, but each front keeps its first ones: they are its promise."""
    first, second = (deal.sections[side] for deal in pair)
    upper, (head, *lower) = (_half(deal, side, edition) for deal in pair)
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


def _half(deal: Sides, side: int, edition: Edition) -> list[Block]:
    """On a back, a small heading does for the masthead."""
    head, *blocks = deal.sections[side].blocks
    assert isinstance(head, Masthead)
    if side:
        head = Heading(edition.say("term.back", title=bare(head.title), subtitle=bare(head.subtitle)))
    return [head, *blocks]
