"""The term: its weeks, making their pages, what to print, and snow days."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from flask import Blueprint, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cardprint.clubfile.club import Club
from cardprint.clubfile.keeping import open_club, read_club, save_club
from cardprint.core.errors import CardprintError
from cardprint.core.work import Progress, Stopped
from cardprint.core.writing import Written
from cardprint.handouts.printing import check_printing
from cardprint.term.folders import print_term, redeal_week
from cardprint.term.print_lists import PrintList, print_lists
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

    @property
    def is_as_listed(self) -> bool:
        """Seating a night again replaces its files."""
        return len(self.sideways) == self.file.pages


@dataclass(frozen=True)
class Folder:
    path: Path
    rows: list[Row]
    sheets: int
    others: list[Shown]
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
        folders=_folders(lists[coming.week]) if coming else [],
        sheets={week: sum(each.sheets for each in own) for week, own in lists.items()},
        form=as_left([Group("", [day])]),
        version=file.version,
        said=_said(),
    )


@pages.get("/<int:number>")
def week(number: int) -> ResponseReturnValue:
    club = read_club()
    meeting = next((meeting for meeting in club.meetings if meeting.week == number), None) or abort(404)
    notes_left()
    folders = _folders(_lists(club, number))
    return render_template("term/week.html", meeting=meeting, folders=folders, form=as_left([]), said=_said())


@pages.post("", defaults={"number": None})
@pages.post("/<int:number>")
def make(number: int | None) -> ResponseReturnValue:
    club, here = read_club(), request.path

    def work(progress: Progress) -> Outcome:
        print_term(club, weeks=None if number is None else [number], out=OUTPUT, progress=progress)
        return Outcome(say=[f"The term is made, in {OUTPUT.absolute()}"] * (number is None), go_to=here)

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


def _said() -> Sequence[str]:
    task = worker().tasks.get(request.args.get("after", ""))
    return task.outcome.say if task and task.outcome else ()


def _lists(club: Club, number: int) -> list[PrintList]:
    try:
        return print_lists(club, number, out=OUTPUT)
    except CardprintError as error:
        g.notes.append(error)
        return []


def _folders(lists: Iterable[PrintList]) -> list[Folder]:
    folders = []
    for listed in lists:
        rows = [
            Row(shown(Written(job.file, job.pages)), job.copies, job.sheets, lying_sideways(job.file))
            for job in listed.jobs
        ]
        folder = listed.path.parent
        others = [shown(Written(path, None)) for path in sorted(folder.glob("*.html"))]
        workbook = folder / NIGHT_WORKBOOK
        night = url_for("planning.seating", name=name_of(workbook)) if workbook.is_file() else ""
        folders.append(Folder(folder.absolute(), rows, listed.sheets, others, listed.outdated, night))
    return folders
