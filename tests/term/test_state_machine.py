"""An organiser who does anything, in any order, and whose computer may stop at any change to the disk.

The model knows only what she could: her programme, the pages that she has seen, and her own files.
"""

import datetime
import json
import os
import shutil
import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from unittest.mock import patch

import openpyxl
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from cardprint import api
from cardprint.core.writing import Content
from cardprint.term.typesetting import Contents, Typesetter
from tests.dealing import not_choosing

STARTS = datetime.date(2027, 1, 4)
EIGHTS = 'game = "crazy-eights"'
ENTRIES = [
    f'{EIGHTS}, lesson = "long-suit", deals = 1',
    f"{EIGHTS}, deals = 1, players = 3",
    f'{EIGHTS}, lesson = "save-eights", deals = 0',
    f"{EIGHTS}, deals = 2, players = 2",
    'game = "crazy-eights-scored", night = true, rounds = 1, hands = 1, deals = 1',
    f'{EIGHTS}, lesson = "long-suit", deals = 1, players = 2',
    f"{EIGHTS}, deals = 1, players = 2",
]
WORKBOOK, RECORDS = "night-scores.xlsx", ("deals.jsonl", "night-deals.jsonl")
PAGES = ("leader.pdf", "members.pdf", "last-week.pdf")
# Her own names, names that cardprint writes, and names that it might have written.
NAMES = ["notes.txt", "hints.pdf", "night-spare-pad.pdf", "print.csv", *PAGES, WORKBOOK]
PLACES = st.integers(0, 4)
# At which change to the disk the run stops, and whether it gets the chance to tidy up.
STOPS = st.none() | st.tuples(st.integers(0, 99), st.booleans())


class Stopped(BaseException):
    pass


@contextmanager
def stopping(change=-1, killed=False):
    """Yields a count of the changes that have been tried."""
    changes = count()

    def unless_stopped(function):
        def do(*arguments, **named):
            if (now := next(changes)) == change or (killed and now > change):
                raise Stopped
            return function(*arguments, **named)

        return do

    with ExitStack() as patches, suppress(Stopped):
        for name in ("replace", "rename", "unlink"):
            patches.enter_context(patch.object(os, name, unless_stopped(getattr(os, name))))
        yield changes


@dataclass(eq=False)
class Week:
    """`tag` is a file that she puts in its folder on first seeing it, by which the folder is always found."""

    entry: str
    tag: str = ""
    may_be_dealt_afresh: bool = False
    is_dealt_afresh: bool = False
    seen: dict[str, object] = field(default_factory=dict)
    files: dict[bytes, str] = field(default_factory=dict)


def codes_in(path):
    return [json.loads(line)["code"] for line in path.read_text("utf-8").splitlines()]


def handed_out(week):
    return [
        *(deal.code for deal in week.records),
        *(replace(lesson, printed=()).to_json() for lesson in week.lessons),
    ]


def without_pages(typesetter, number):
    """In place of pages, each file says what they would have been made from. A night's files are real."""
    week = typesetter.weeks[number]
    says = {"leader.pdf": [number, str(week.meeting.date)], "members.pdf": handed_out(week)}
    if number > 1:
        says["last-week.pdf"] = handed_out(typesetter.weeks[number - 1])
    files = {name: Content(json.dumps(facts).encode()) for name, facts in says.items()}
    contents = Contents(str(week.meeting.date), files, answers=[[]] * len(week.lessons))
    typesetter.add_night(contents, week)
    return [contents]


class Organiser(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        self.out, self.serial = self.home / "output", count()
        self.name, self.day, self.skips = "Oak", 0, set()
        self.programme, self.retired, self.has_run = [], [], True

    def teardown(self):
        shutil.rmtree(self.home)

    @initialize(
        entries=st.lists(st.sampled_from(ENTRIES), min_size=3, max_size=5, unique=True)
        | st.lists(st.sampled_from(ENTRIES[:2]), min_size=3, max_size=5),
        made=st.sets(PLACES, min_size=1),
    )
    def begin(self, entries, made):
        self.programme = [*map(Week, entries)]
        self.make(made, None)

    @rule(places=st.sets(PLACES), stop=STOPS)
    def make(self, places, stop):
        weeks = sorted({place % len(self.programme) + 1 for place in places})
        self.run(lambda club, out: api.print_term(club, weeks=weeks, out=out, jobs=1), weeks, stop)

    @rule(places=st.sets(PLACES, max_size=2), stop=STOPS.filter(bool))
    def make_again_after_a_stop(self, places, stop):
        self.make(places, stop)
        self.nothing_is_lost_or_in_another_weeks_folder()
        self.make(set(), None)

    @rule(place=PLACES, stop=STOPS)
    def deal_afresh(self, place, stop):
        place %= len(self.programme)
        week = self.programme[place]
        week.may_be_dealt_afresh, was_seen = True, bool(week.tag)
        if self.run(lambda club, out: api.redeal_week(club, place + 1, out=out), [place + 1], stop):
            assert not was_seen or week in self.retired

    @rule(place=st.integers(0, 5))
    def skip_or_unskip(self, place):
        self.skips ^= {STARTS + datetime.timedelta(weeks=place)}

    @rule(name=st.sampled_from(["Oak", "Elm", "Ash"]))
    def rename(self, name):
        self.name = name

    @rule(day=st.integers(0, 6))
    def change_the_day(self, day):
        self.day = day

    def are_distinct(self):
        """Nothing in a club file could say which of two like weeks has been moved or removed."""
        return len({week.entry for week in self.programme}) == len(self.programme)

    @precondition(are_distinct)
    @rule(place=PLACES, to=PLACES)
    def reorder(self, place, to):
        self.programme.insert(to, self.programme.pop(place % len(self.programme)))

    @precondition(lambda self: self.are_distinct() and len(self.programme) > 2)
    @rule(place=PLACES)
    def remove(self, place):
        self.retired.append(self.programme.pop(place % len(self.programme)))
        self.has_run = False

    # To take one week out and put another in, with no run between, is to edit it.
    @precondition(lambda self: self.are_distinct() and self.has_run and len(self.programme) < 5)
    @rule(place=PLACES)
    def add(self, place):
        had = {week.entry for week in (*self.programme, *self.retired)}
        if fresh := [entry for entry in ENTRIES if entry not in had]:
            self.programme.insert(place, Week(fresh[0]))
            self.has_run = False

    @rule(place=PLACES, name=st.sampled_from(NAMES))
    def edit_or_add_a_file(self, place, name):
        weeks = [week for week in self.programme if week.tag]
        if not weeks:
            return
        week = weeks[place % len(weeks)]
        folder, mark = self.folder_of(week), f"mine {next(self.serial)}"
        path = folder / name
        # A new PDF of hers is a copy of one of cardprint's.
        source = path if path.exists() or path.suffix != ".pdf" else folder / "members.pdf"
        before = source.read_bytes() if source.exists() else b""
        if source == path:
            week.files.pop(before, None)
        if name == WORKBOOK:
            book = openpyxl.load_workbook(path) if before else openpyxl.Workbook()
            book.create_sheet(mark)
            book.save(path)
        else:
            path.write_bytes(before + f"\n%{mark}\n".encode())
        week.files[path.read_bytes()] = name

    @invariant()
    def nothing_is_lost_or_in_another_weeks_folder(self):
        holders = {}
        for path in (path for path in self.out.rglob("[!.]*") if path.is_file()):
            holders.setdefault(path.read_bytes(), []).append(self.out / path.relative_to(self.out).parts[0])
        for week in (week for week in (*self.programme, *self.retired) if week.tag):
            folder = self.folder_of(week)
            for data, name in week.files.items():
                assert holders.get(data) == [folder], f"her {name} of {folder.name}"
                assert name != "notes.txt" or (folder / name).read_bytes() == data
            for name in week.seen.keys() & RECORDS:
                assert codes_in(folder / name) == week.seen[name]

    @invariant()
    def no_deal_is_repeated(self):
        codes = Counter(code for path in self.out.glob("*/*deals.jsonl") for code in codes_in(path))
        assert max(codes.values(), default=1) == 1, codes

    def club(self):
        day = f"{STARTS + datetime.timedelta(self.day):%A}"
        rows = ", ".join(f"{{ {week.entry} }}" for week in self.programme)
        (self.home / "club.toml").write_text(
            f'name = "{self.name}"\nmembers = 4\nmeets = "{day}"\nstarts = {STARTS}\n'
            f"skip = [{', '.join(map(str, sorted(self.skips)))}]\nprogramme = [{rows}]\n"
        )
        return api.read_club(self.home / "club.toml")

    def folder_of(self, week):
        (tag,) = self.out.glob(f"*/{week.tag}")
        return tag.parent

    def run(self, job, named, stop):
        club, ended = self.club(), False
        if stop:
            # A rehearsal on a copy tells how many changes there are to choose from.
            with stopping() as changes:
                job(club, shutil.copytree(self.out, self.home / f"copy-{next(self.serial)}"))
            stop = stop[0] % max(next(changes), 1), stop[1]
        with stopping(*stop or ()):
            job(club, self.out)
            ended = True
        if ended:
            self.has_run = True
            self.look_through(club, named)
        return ended

    def look_through(self, club, named):
        folders = [self.out / str(meeting.date) for meeting in club.meetings]
        for place, (week, folder) in enumerate(zip(self.programme, folders, strict=True)):
            if week.may_be_dealt_afresh and week.tag and self.folder_of(week) != folder:
                self.retired.append(week)
                self.programme[place] = week = Week(week.entry, is_dealt_afresh=True)
            week.may_be_dealt_afresh = False
            if not week.tag and (folder / ".week.json").exists():
                assert not [*folder.glob("tag-*")], f"{folder.name} is another week's"
                week.tag = f"tag-{next(self.serial)}"
                (folder / week.tag).touch()
            assert week.tag or place + 1 not in named
            if week.tag:
                assert self.folder_of(week) == folder
                self.read(place, folder, club.meetings[place], is_named=place + 1 in named)
        assert not {self.folder_of(week) for week in self.retired if week.tag} & {*folders}

    def read(self, place, folder, meeting, is_named):
        """A week's files must say what they said when she first saw them, and answer the week before's."""
        week, before = self.programme[place], self.programme[place - 1]
        there = {path.name: path for path in folder.glob("*.*") if path.read_bytes() not in week.files}
        now = {name: codes_in(there[name]) for name in there.keys() & RECORDS}
        says = {name: json.loads(there[name].read_bytes()) for name in there.keys() & PAGES}
        assert len(now.get("deals.jsonl", ())) == len(meeting.slots)
        if is_named:
            assert says.keys() == {*PAGES[: 3 if place else 2]} and "print.csv" in there
        if "leader.pdf" in says:
            assert says["leader.pdf"] == [meeting.week, str(meeting.date)]
        if "members.pdf" in says:
            now["handed out"] = says["members.pdf"]
            assert len(now["handed out"]) == len(meeting.slots) + len(meeting.lessons)
            assert now["handed out"][: len(meeting.slots)] == now.get("deals.jsonl", [])
        # If dealing afresh was stopped before it dealt, the answers are still to the only pages there are.
        if "last-week.pdf" in says and (before.tag or not before.is_dealt_afresh):
            # Answers that came first bind the week before to hand out their questions.
            assert place and says["last-week.pdf"] == before.seen.setdefault(
                "handed out", says["last-week.pdf"]
            )
        for name, facts in now.items():
            assert facts == week.seen.setdefault(name, facts), f"{name} in {folder.name}"


def organise(examples, steps, **more):
    """For a longer search, call this with more examples, and with `derandomize=False`."""
    how = settings(
        max_examples=examples, stateful_step_count=steps, suppress_health_check=list(HealthCheck), **more
    )
    with (
        patch.object(os, "fsync", lambda file: None),
        patch.object(Typesetter, "typeset", without_pages),
        not_choosing(),
    ):
        run_state_machine_as_test(Organiser, settings=how)


def test_no_deal_answer_or_file_is_lost_repeated_or_put_in_another_week(text_only):
    organise(examples=6, steps=30)
