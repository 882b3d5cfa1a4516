"""A week of the term: the members' handout and the leader's pack."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from cardprint.club.club import Club, Meeting
from cardprint.club.lessons import Lesson
from cardprint.core.records import Record
from cardprint.games import game_for, game_named, is_puzzle
from cardprint.handouts.course import LessonSheets, answer_sheet
from cardprint.handouts.deals import Parts, batch_parts, batches, in_groups
from cardprint.handouts.pads import Pads
from cardprint.handouts.rules import RuleSheets
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.wording import Wording
from cardprint.kinds.table.game import TableGame
from cardprint.page.document import Block, Contents, Document, Heading, Masthead, Paragraph, Section, Table
from cardprint.page.text import bare, plain


@dataclass(frozen=True)
class Work:
    """What members are given to do at one meeting."""

    records: Sequence[Record] = ()
    lessons: Sequence[Lesson] = ()


@dataclass(frozen=True)
class Week:
    """`new` has a record for each game that the term hasn't yet met under these house rules."""

    meeting: Meeting
    work: Work
    new: Sequence[Record]
    last_week: Work


def members_handout(week: Week, stationery: Stationery) -> Document:
    say = _voice(week, stationery)
    rules = [RuleSheets(game_named(record.game), record.rules, stationery).sheet() for record in week.new]
    sections = [
        *(replace(sheet, title=bare(say("term.rules", game=sheet.title))) for sheet in rules),
        *(sheet for each in week.work.lessons for sheet in LessonSheets(each, stationery).sheets()),
        *in_groups(_parts(week.work.records, stationery), ("deals", "setup")),
        *_last_weeks(week.last_week, stationery, say),
    ]
    has_setup = any("setup" in parts for parts in _parts(week.work.records, stationery))
    welcome = say.blocks("term.welcome", has_setup=has_setup, has_solutions=bool(week.last_week.records))
    return stationery.document(
        say("term.handout_title"), (_front(say, "term.week", welcome, stationery), *sections)
    )


def closing_handout(last_week: Work, stationery: Stationery) -> Document:
    say = stationery.common_voice()
    front = _front(say, "term.closing_title", say.blocks("term.farewell"), stationery, dated=False)
    return stationery.document(say("term.closing_title"), (front, *_last_weeks(last_week, stationery, say)))


def leaders_pack(week: Week, club: Club, stationery: Stationery, handouts: Mapping[str, int]) -> Document:
    """`handouts` has the file name and page count of the members' handout, and of its large-print twin."""
    say, played = _voice(week, stationery), [record for record in week.work.records if not is_puzzle(record)]
    seatings = {(record.game, len(record.hands or ())): record for record in played}
    pads = [
        Pads(game_for(record), record.rules, [""] * seats, stationery)
        for (_, seats), record in seatings.items()
    ]
    copies = (max(club.members - club.large_print, 0), club.large_print)
    rows = [
        (say("term.handout_row", file=file), plain(pages), plain(count, bold=True))
        for (file, pages), count in zip(handouts.items(), copies, strict=True)
    ]
    for pad in pads:
        tables = -(-club.members // len(pad.names)) if isinstance(pad.game, TableGame) else 1
        row = say("term.pad_row", game=pad.say.shared["game"], at_tables=isinstance(pad.game, TableGame))
        rows.append((row, say("term.see_below"), plain(max(tables, 1), bold=True)))
    titles = tuple(say(f"term.{title}") for title in ("what", "pages", "copies"))
    to_print = (
        Heading(say("term.to_print")),
        Table((titles, *rows), (5, 1.3, 1), header=1, left=1),
        Paragraph(say("term.how_to_print", members=club.members)),
    )
    blanks = [
        replace(section, new_sheet=True) for pad in pads for section in pad.blank(say("term.pad_title"))
    ]
    sections = (
        *in_groups(_parts(week.work.records, stationery), ("setup", "hints", "solutions")),
        *_answers(week.work, stationery),
        *blanks,
    )
    return stationery.document(
        say("term.leader_title"), (_front(say, "term.leader_title", to_print, stationery), *sections)
    )


def _voice(week: Week, stationery: Stationery) -> Wording:
    games = dict.fromkeys(
        stationery.voice(game_named(r.game), r.rules).shared["game"] for r in week.work.records
    )
    return stationery.common_voice().knowing(
        week=week.meeting.week, date=week.meeting.date, games=list(games)
    )


def _parts(records: Iterable[Record], stationery: Stationery) -> list[Parts]:
    return [batch_parts(batch, stationery) for batch in batches(records)]


def _answers(work: Work, stationery: Stationery) -> list[Section]:
    lessons = (LessonSheets(lesson, stationery) for lesson in work.lessons)
    return [answer_sheet([lesson], [1]) for lesson in lessons if lesson.practice]


def _last_weeks(work: Work, stationery: Stationery, say: Wording) -> Iterator[Section]:
    for section in (
        *in_groups(_parts(work.records, stationery), ("solutions",)),
        *_answers(work, stationery),
    ):
        yield replace(section, title=bare(say("term.last_week", title=section.title)))


def _front(
    say: Wording, title: str, blocks: Iterable[Block], stationery: Stationery, *, dated: bool = True
) -> Section:
    head = Masthead(say(title), badge=say("term.date") if dated else ())
    inside = (Heading(say("term.inside")), Contents())
    return Section((head, *stationery.crest(), *blocks, *inside), say("page.footer"), bare(say(title)))
