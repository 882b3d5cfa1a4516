"""The term: its weeks, making their pages, what to print, and snow days."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardprint.clubfile.club import Club
from cardprint.clubfile.keeping import open_club, read_club, save_club
from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress, Stopped
from cardprint.core.writing import Written
from cardprint.handouts.printing import check_printing
from cardprint.term.files import SET_ASIDE, is_ours
from cardprint.term.finding import Found, find
from cardprint.term.folders import PRINT_SHOP, print_term, redeal_week
from cardprint.term.print_lists import PrintList, lists_in
from cardprint.term.week_record import NIGHT_WORKBOOK, PRINT_ALL
from cardprint.web.club import require_club
from cardprint.web.files import OUTPUT, Shown, lying_sideways, shown
from cardprint.web.forms import Field, Group
from cardprint.web.night.shelf import name_of
from cardprint.web.progress import as_left, begin, notes_left
from cardprint.web.speaking import dated, spoken
from cardprint.web.work import Outcome

pages = Blueprint("term", __name__, url_prefix="/term")
pages.before_request(require_club)


class Row(NamedTuple):
    """A line of a print list. `sideways` has whether each page lies so, and is empty if the file is gone."""

    file: Shown
    copies: int
    sheets: int
    sideways: list[bool]
    is_as_listed: bool  # seating a night again replaces its files, and the organiser may change any


class Folder:
    """`print_all` is offered if it holds just what the `rows` do. `kept` has the files that someone added
    or changed, and those that were set aside. `night` is the address of any club night."""

    def __init__(self, listed: PrintList, found: Found) -> None:
        record = found.records[folder := listed.path.parent]
        self.path, self.sheets, self.outdated = folder.absolute(), listed.sheets, listed.outdated
        there = sorted(path for path in folder.glob("[!.~]*") if path.is_file())
        # Of an earlier release's files there are no digests, so nothing is known to have changed.
        changed = [path for path in there if record.files.get(path.name) != [] and not is_ours(path, record)]
        self.rows = []
        for file, pages, copies, sheets in listed.jobs:
            sideways = lying_sideways(file)
            is_as_listed = len(sideways) == pages and file not in changed
            self.rows.append(Row(shown(Written(file, pages)), copies, sheets, sideways, is_as_listed))
        is_whole = is_ours(folder / PRINT_ALL, record) and not any(job.file in changed for job in listed.jobs)
        self.print_all = _linked(folder / PRINT_ALL) if is_whole else None
        self.others = [_linked(path) for path in there if path.suffix == ".html" and path not in changed]
        kept = (*changed, *sorted(folder.glob(f"{SET_ASIDE}/*")))
        self.kept = [replace(_linked(path), name=path.relative_to(folder).as_posix()) for path in kept]
        workbook = folder / NIGHT_WORKBOOK
        self.night = url_for("planning.seating", name=name_of(workbook)) if workbook.is_file() else ""


@pages.get("")
def weeks() -> ResponseReturnValue:
    club = read_club()
    found, lists = _read(club, [meeting.week for meeting in club.meetings])
    coming = next((meeting for meeting in club.meetings if meeting.date >= datetime.date.today()), None)
    days = {str(meeting.date): f"{dated(meeting.date)} (week {meeting.week})" for meeting in club.meetings}
    day = Field("day", "The meeting that is off", "choice", coming.date if coming else "", days)
    # These were a week's, before it was dealt afresh or taken out of the programme.
    taken_out = (folder for folder, record in found.records.items() if record.standing == "taken out")
    set_aside = sorted(folder.absolute() for folder in {*taken_out, *OUTPUT.glob(f"*-{SET_ASIDE}*/")})
    return render_template(
        "term/weeks.html",
        outcome=(outcome := notes_left()),
        outdated={week for week, own in lists.items() if own and own[0].outdated},
        meetings=club.meetings,
        coming=coming,
        folders=[Folder(listed, found) for listed in lists[coming.week]] if coming else [],
        sheets={week: sum(each.sheets for each in own) for week, own in lists.items()},
        form=as_left([Group("", [day])]),
        version=g.file.version,
        for_a_shop=[*map(shown, outcome.files)],
        set_aside=set_aside,
    )


@pages.get("/<int:number>")
def week(number: int) -> ResponseReturnValue:
    club = read_club()
    meeting = next((meeting for meeting in club.meetings if meeting.week == number), None) or abort(404)
    outcome, (found, lists) = notes_left(), _read(club, [number])
    folders, form = [Folder(listed, found) for listed in lists[number]], as_left([])
    return render_template("term/week.html", meeting=meeting, folders=folders, form=form, outcome=outcome)


@pages.post("", defaults={"number": None})
@pages.post("/<int:number>")
def make(number: int | None) -> ResponseReturnValue:
    club, here, for_a_shop = read_club(), request.path, "print_shop" in request.form

    def work(progress: Progress) -> Outcome:
        weeks = None if number is None else [number]
        files = print_term(club, weeks=weeks, print_shop=for_a_shop, out=OUTPUT, progress=progress)
        say = [] if weeks else [f"The term is made, in {OUTPUT.absolute()}"]
        return Outcome([file for file in files if file.path.name.startswith(PRINT_SHOP)], say, go_to=here)

    return begin("Making the term" if number is None else f"Making week {number}", work, here)


@pages.post("/<int:number>/afresh")
def afresh(number: int) -> ResponseReturnValue:
    club, back = read_club(), url_for("term.week", number=number)

    def work(progress: Progress) -> Outcome:
        try:
            redeal_week(club, number, out=OUTPUT, progress=progress)
        except Stopped:
            return Outcome(say=["You stopped it after the week’s old folder was set aside."], go_to=back)
        return Outcome(go_to=back)

    return begin(f"Dealing week {number} afresh", work, back)


@pages.post("/snow-day")
def snow_day() -> ResponseReturnValue:
    day, version = request.form.get("day", ""), request.form.get("version", "")
    back = url_for("term.weeks")

    def work(progress: Progress) -> Outcome:
        before = read_club()
        off = next((meeting for meeting in before.meetings if str(meeting.date) == day), None)
        if off is None:
            raise CardprintError("The club has no meeting on that day. Choose one of the term’s.")
        check_printing(out=OUTPUT, club=before.name, style=before.style)
        save_club({"skip": [*open_club().settings.get("skip", ()), day]}, version=version)
        club = read_club()
        moved = club.meetings[off.week - 1 :]
        say = [f"There is no meeting on {dated(off.date)}. Week {off.week} moves to {dated(moved[0].date)}."]
        if moved[1:]:
            say.append(f"Each later week moves along too, and the term now ends on {dated(moved[-1].date)}.")
        say.append("Pages that you had printed are still good, apart from their dates.")
        try:
            # With no week named, those that were made and have moved are printed with their new dates.
            print_term(club, weeks=(), out=OUTPUT, progress=progress)
        except (Stopped, CardprintError) as why:
            # The day off is saved by now, so this was neither cancelled nor refused.
            say.append("You stopped it there." if isinstance(why, Stopped) else spoken(why))
            say.append("Files may still have their old dates. Make any week, and they all get the new ones.")
        return Outcome(say=say, go_to=back)

    return begin("Moving the weeks along", work, back, sums_up="week-moves")


def _read(club: Club, weeks: Sequence[int]) -> tuple[Found, dict[int, list[PrintList]]]:
    """The folders, and the print lists of these weeks. What can't be read is noted on the page."""
    found, lists = Found(club), {week: list[PrintList]() for week in weeks}
    with _noted():
        found = find(club, OUTPUT)
    for week in weeks:
        with _noted():
            lists[week] = lists_in(found, week)
    return found, lists


@contextmanager
def _noted() -> Iterator[None]:
    try:
        yield
    except CardprintError as error:
        g.notes.append(error)


def _linked(path: Path) -> Shown:
    return shown(Written(path, None))
