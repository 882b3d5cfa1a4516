"""The leader's pack: what to print, and a plan for the hour for a volunteer who doesn't know the game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from cardprint.core.records import Verdict
from cardprint.handouts.booklet import hint_sheets
from cardprint.handouts.course import taught
from cardprint.handouts.stationery import Stationery
from cardprint.kinds.patience.coach import Coach
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.technique import Technique
from cardprint.page.document import (
    Block,
    Document,
    Heading,
    Listing,
    Masthead,
    Panel,
    Paragraph,
    Section,
    Table,
)
from cardprint.page.text import Text, bare, phrase, plain
from cardprint.term.hour import Activity, Stint, decks, is_in_pencil, seating, timetable
from cardprint.term.members import LESSON, MEMBERS, ONE, PAIR, TABLES, Handout
from cardprint.term.print_lists import Job
from cardprint.term.week import Edition, Week
from cardprint.term.week_record import LEADER, PRINT_ALL

COLUMNS = {"what": 4.6, "for_whom": 5.4, "pages": 1.2, "copies": 1.3, "sheets": 1.3}
# The gravest first. A second game that members know has room for only one.
RULE_MISTAKES = ("hour.first_rule", "hour.second_rule", "hour.third_rule")
WHEN_AND_WHAT = (1, 6.5)


def job_for(handout: Handout, file: str, pages: int, week: Week, *, large_print: bool) -> Job:
    club = week.club
    # A club that hasn't said how many it has still gets a set.
    readers = club.large_print if large_print else max(club.members - club.large_print, not club.members)
    is_a_pairs = handout.name == MEMBERS and handout.shared_by == PAIR
    shared_by = ONE if club.full_sets and not is_a_pairs else handout.shared_by
    copies = -(-readers // shared_by)
    # Those who need large print may sit anywhere, so theirs are extra, unless that is everyone.
    is_usual_size = large_print == (0 < club.members <= club.large_print)
    by_table = handout.name == TABLES and bool(week.table_count) and is_usual_size and not club.full_sets
    copies = week.table_count if by_table else copies
    # The leader teaches from a copy of the lesson.
    copies += handout.name == LESSON and not large_print
    sideways = frozenset(section.landscape for section in handout.document.sections)
    return Job(file, pages, copies, handout.name, shared_by, large_print, sideways, by_table)


def leaders_pack(edition: Edition, jobs: Sequence[Job], closing: str | None) -> tuple[Document, list[Job]]:
    """The pack, and the print list with the pack itself added. `closing` is a folder to print next."""
    say, title = edition.say, edition.say("term.leader_title")
    head = (Masthead(title, badge=say("term.date")), *edition.stationery.crest())
    hints = hint_sheets(edition.deals, edition.stationery)
    rulings = edition.rule_sheets(edition.week.games)
    inside = (*rulings, *hints, *edition.solutions, *edition.logs(), *edition.score_sheets)
    plan = hour_plan(edition.week, edition.stationery)
    sideways = frozenset({False, *(section.landscape for section in inside)})

    def pack(pages: int) -> tuple[Document, list[Job]]:
        # On top of the pile, where it says what lies under it.
        listed = [Job(LEADER, pages, 1, "leader", sideways=sideways), *jobs]
        front = Section((*head, *_to_print(edition, listed, closing), *plan), say("page.footer"), bare(title))
        return edition.stationery.document(title, (front, *inside)), listed

    return pack(edition.pages(*pack(0)[0].sections))


def _to_print(edition: Edition, jobs: Sequence[Job], closing: str | None) -> Iterator[Block]:
    say, week, total = edition.say, edition.week, sum(job.sheets for job in jobs)
    rows = [tuple(say(f"term.{column}") for column in COLUMNS)]
    for job in jobs:
        who = {"shared_by": job.shared_by, "large_print": job.large_print, "by_table": job.by_table}
        words = say("term.handout_row", file=job.file), say("term.holds", part=job.part, **who)
        rows.append((*words, plain(job.pages), plain(job.copies, bold=True), plain(job.sheets)))
    yield Heading(say("term.to_print"))
    yield from say.blocks("term.print_all", file=PRINT_ALL, sheets=total)
    yield Table(tuple(rows), tuple(COLUMNS.values()), header=1, left=2)
    sideways = [job.file for job in jobs if job.sideways == {True}]
    mixed = [job.file for job in jobs if len(job.sideways) > 1]
    yield from say.blocks("term.total", sheets=total, sideways=sideways, mixed=mixed)
    yield Paragraph(say("term.how_to_print", members=week.club.members, has_answers=bool(edition.solutions)))
    if (address := edition.stationery.style.address) and edition.deals:
        yield from say.blocks("term.to_upload", file=f"{week.name}.html", address=address)
    if closing:
        yield from say.blocks("term.after_this", folder=closing)


def hour_plan(week: Week, stationery: Stationery) -> list[Block]:
    club, meeting = week.club, week.meeting
    parts = {name: _Part(name, week, stationery) for name in week.topics}
    stints, for_home = timetable([part.topic for part in parts.values()], club.minutes)
    played = [parts[name] for name in dict.fromkeys(s.topic.game.name for s in stints if s.topic)]
    say = stationery.common_voice().knowing(several=len(parts) > 1, length=club.minutes, week=meeting.week)
    rows, start = [(say("hour.when"), say("hour.what"))], 0
    for stint in stints:
        if stint.topic:
            words = parts[stint.topic.game.name].doing(stint)
        else:
            words = say(f"hour.{stint.activity}", contest=meeting.contest and meeting.contest.game)
        if stint.pause:
            words = (*words, *plain(" "), *say("hour.pause", minutes=stint.pause))
        end = start + stint.minutes + stint.pause
        rows.append((say("hour.minutes", start=start, end=end), words))
        start = end
    needed = max(decks(part.topic, club.members, stints) for part in played)
    bring = (say("hour.bring", decks=needed, members=club.members), *(part.room(stints) for part in played))
    mistakes = (text for part in played for text in part.mistakes(stints, is_first=part is played[0]))
    hour = (
        Heading(say("hour.title")),
        Table(tuple(rows), WHEN_AND_WHAT, header=1, left=2),
        *(block for part in parts.values() for block in part.undone(for_home, is_played=part in played)),
        Paragraph(played[0].say("hour.early_lead", task=phrase("hour.early"))),
    )
    watch = Panel((Heading(say("hour.mistakes_title")), Listing(tuple(mistakes))))
    # The timetable stays on one side of the paper.
    return [Heading(say("hour.bring_title")), Listing(bring), Panel(hour), watch]


class _Part:
    """What the plan says about one game."""

    def __init__(self, name: str, week: Week, stationery: Stationery) -> None:
        club, self.topic = week.club, week.topics[name]
        self.deals, self.puzzles = week.kinds.get((name, False), []), week.kinds.get((name, True), [])
        self.seating = seating(self.topic, club.members)
        self.times_met = sum(name in each.games for each in club.meetings if each.date < week.meeting.date)
        self.say = stationery.voice(self.topic.game, self.topic.rules).knowing(
            several=len(week.topics) > 1,
            members=club.members,
            sizes=sorted(set(self.seating.tables)),
            seats=self.topic.seats or None,
            pairs=club.pairs,
        )

    def room(self, stints: Sequence[Stint]) -> Text:
        say = self.say.knowing(places=len(self.seating.tables), in_pencil=is_in_pencil(self.topic, stints))
        return say(
            "hour.room",
            tables=sorted(Counter(self.seating.tables).items(), reverse=True),
            spare=self.seating.spare,
            short=self.seating.short,
            contest=bool(self.topic.contest),
            needs=phrase("hour.needs"),
        )

    def doing(self, stint: Stint) -> Text:
        topic, facts = self.topic, dict[str, object]()
        match stint.activity:
            case Activity.RULES:
                facts = {"show": phrase("hour.show")}
            case Activity.IDEA | Activity.LESSON:
                technique = self._technique(stint)
                facts = {"technique": technique.title, "idea": technique.idea}
            case Activity.PUZZLES:
                facts = {"count": topic.puzzles}
            case Activity.SETUP | Activity.DEALS:
                facts = {
                    "count": topic.deals,
                    "room": topic.deals_in(stint.minutes),
                    "setup": topic.setup_minutes,
                    "choice": len({deal.level for deal in self.deals}) > 1,
                    "lay_out": phrase("hour.lay_out"),
                }
            case Activity.SHUFFLED:
                facts = {
                    "start": phrase("hour.start"),
                    "friendly": bool(topic.contest),
                    "is_new": topic.is_new,
                }
            case Activity.CONTEST if topic.contest:
                facts = {
                    "rounds": topic.contest.rounds,
                    "hands": topic.contest.hands,
                    "minutes": stint.minutes,
                    "needed": topic.contest.rounds * topic.round_minutes,
                    "start": None if topic.contest.deals else phrase("hour.start"),
                }
        return self.say(f"hour.{stint.activity}", **facts)

    def undone(self, for_home: Sequence[Stint], *, is_played: bool) -> tuple[Block, ...]:
        topic = self.topic
        counts = {Activity.DEALS: topic.deals, Activity.PUZZLES: topic.puzzles}
        kinds = Counter(stint.activity for stint in for_home if stint.topic == topic)
        work = [(kind.value, counts.get(kind, count)) for kind, count in kinds.items()]
        return self.say.blocks("hour.undone", work=work, is_played=is_played) if work or not is_played else ()

    def mistakes(self, stints: Sequence[Stint], *, is_first: bool) -> Iterator[Text]:
        own = [stint for stint in stints if stint.topic == self.topic]
        teaching = (stint for stint in own if stint.activity in (Activity.IDEA, Activity.LESSON))
        techniques = list(map(self._technique, teaching))
        of_rules = RULE_MISTAKES if is_first or self.topic.is_new else RULE_MISTAKES[:1]
        names = [*of_rules, *(f"hour.{each.name.replace('-', '_')}_mistake" for each in techniques)]
        for name in names:
            yield self.say("hour.mistake", mistake=phrase(name))
        if any(stint.activity is Activity.DEALS for stint in own):
            yield from self._trap(techniques)

    def _technique(self, stint: Stint) -> Technique:
        """The technique that the members' sheets name, or else each in turn, week by week."""
        known = {technique.name: technique for technique in taught(self.topic.game, self.topic.rules)}
        today = self.coach and self.coach.today and self.coach.today.name
        for name in (stint.lesson, today, *(puzzle.technique for puzzle in self.puzzles)):
            if name in known:
                return known[name]
        return [*known.values()][self.times_met % len(known)]

    @property
    def coach(self) -> Coach[Any, Any] | None:
        """The coach of the first deal. Its hints have paid for the search already."""
        if isinstance(self.topic.game, Patience) and self.deals and self.deals[0].verdict is Verdict.WINNABLE:
            return self.topic.game.coach(self.deals[0])
        return None

    def _trap(self, today: Sequence[Technique]) -> Iterator[Text]:
        """A mistake that the first deal invites: for choice, one about today's idea."""
        if (coach := self.coach) and (notes := [note for note in coach.notes if note.technique]):
            note = max(notes, key=lambda note: (note.technique in [each.name for each in today], note.cost))
            step = next(number for number, step in enumerate(coach.steps, 1) if note.at in step.moves)
            yield self.say(
                "hour.trap", step=step, note=note.words, count=len(self.deals), deal=self.deals[0].code
            )
