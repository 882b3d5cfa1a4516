"""The term: its weeks, making their pages, what to print, and snow days."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from flask import Blueprint, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardprint.clubfile.club import Club
from cardprint.clubfile.keeping import open_club, read_club, save_club
from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress, Stopped
from cardprint.core.writing import Written
from cardprint.handouts.printing import check_printing
from cardprint.term.files import SET_ASIDE, is_ours
from cardprint.term.finding import find
from cardprint.term.folders import PRINT_SHOP, print_term, redeal_week
from cardprint.term.plan import PRINT_ALL
from cardprint.term.print_lists import PrintList, print_lists
from cardprint.term.week_record import WeekRecord
from cardprint.web.club import require_club
from cardprint.web.files import OUTPUT, Shown, lying_sideways, shown
from cardprint.web.forms import Field, Group
from cardprint.web.night.shelf import name_of
from cardprint.web.progress import as_left, begin, notes_left, worker
from cardprint.web.speaking import dated, spoken
from cardprint.web.work import Outcome

NIGHT_WORKBOOK = "night-scores.xlsx"

pages = Blueprint("term", __name__, url_prefix="/term")
pages.before_request(require_club)


@dataclass(frozen=True)
class Row:
    """A line of a print list. `sideways` has whether each page lies so, and is empty if the file is gone."""

    file: Shown
    copies: int
    sheets: int
    sideways: list[bool]
    is_as_listed: bool  # seating a night again replaces its files, and the organiser may change any


@dataclass(frozen=True)
class Folder:
    """`kept` has the files that someone added or changed, and those that were set aside."""

    path: Path
    print_all: Shown | None  # if it holds just what the rows do
    rows: list[Row]
    sheets: int
    others: list[Shown]
    kept: list[Shown]
    outdated: tuple[str, ...]
    night: str  # the address of its club night, if it has one


@pages.get("")
def weeks() -> ResponseReturnValue:
    file, club = open_club(), read_club()
    lists = {meeting.week: _lists(club, meeting.week) for meeting in club.meetings}
    coming = next((meeting for meeting in club.meetings if meeting.date >= datetime.date.today()), None)
    days = {str(meeting.date): f"{dated(meeting.date)} (week {meeting.week})" for meeting in club.meetings}
    day = Field("day", "The meeting that is off", "choice", coming.date if coming else "", days)
    notes_left()
    return render_template(
        "term/weeks.html",
        outdated={week for week, own in lists.items() if own and own[0].outdated},
        meetings=club.meetings,
        coming=coming,
        folders=_folders(club, lists[coming.week]) if coming else [],
        sheets={week: sum(each.sheets for each in own) for week, own in lists.items()},
        form=as_left([Group("", [day])]),
        version=file.version,
        for_a_shop=[*map(shown, _outcome().files)],
        set_aside=_set_aside(club),
        outcome=_outcome(),
    )


@pages.get("/<int:number>")
def week(number: int) -> ResponseReturnValue:
    club = read_club()
    meeting = next((meeting for meeting in club.meetings if meeting.week == number), None) or abort(404)
    notes_left()
    folders = _folders(club, _lists(club, number))
    return render_template(
        "term/week.html", meeting=meeting, folders=folders, form=as_left([]), outcome=_outcome()
    )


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


def _outcome() -> Outcome:
    """Of the task that led to this screen."""
    task = worker().tasks.get(request.args.get("after", ""))
    return task.outcome if task and task.outcome else Outcome()


def _lists(club: Club, number: int) -> list[PrintList]:
    try:
        return print_lists(club, number, out=OUTPUT)
    except CardprintError as error:
        g.notes.append(error)
        return []


def _folders(club: Club, lists: Sequence[PrintList]) -> list[Folder]:
    return [_folder(listed, find(club, OUTPUT).records[listed.path.parent]) for listed in lists]


def _folder(listed: PrintList, record: WeekRecord) -> Folder:
    folder = listed.path.parent
    there = sorted(path for path in folder.glob("[!.~]*") if path.is_file())
    # Of an earlier release's files there are no digests, so nothing is known to have changed.
    changed = [path for path in there if record.files.get(path.name) != [] and not is_ours(path, record)]
    rows = []
    for job in listed.jobs:
        sideways = lying_sideways(job.file)
        is_as_listed = len(sideways) == job.pages and job.file not in changed
        rows.append(Row(shown(Written(job.file, job.pages)), job.copies, job.sheets, sideways, is_as_listed))
    is_whole = is_ours(folder / PRINT_ALL, record) and not any(job.file in changed for job in listed.jobs)
    workbook = folder / NIGHT_WORKBOOK
    return Folder(
        folder.absolute(),
        _linked(folder / PRINT_ALL) if is_whole else None,
        rows,
        listed.sheets,
        [_linked(path) for path in there if path.suffix == ".html" and path not in changed],
        [
            replace(_linked(path), name=path.relative_to(folder).as_posix())
            for path in (*changed, *sorted(folder.glob(f"{SET_ASIDE}/*")))
        ],
        listed.outdated,
        url_for("planning.seating", name=name_of(workbook)) if workbook.is_file() else "",
    )


def _linked(path: Path) -> Shown:
    return shown(Written(path, None))


def _set_aside(club: Club) -> list[Path]:
    """The folders that were a week's, before it was dealt afresh or taken out of the programme."""
    with suppress(CardprintError):  # which the print lists report
        records = find(club, OUTPUT).records
        taken_out = (folder for folder, record in records.items() if record.standing == "taken out")
        return sorted(folder.absolute() for folder in {*taken_out, *OUTPUT.glob(f"*-{SET_ASIDE}*/")})
    return []
