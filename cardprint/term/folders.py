"""Writing the meetings’ folders."""

import datetime
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from cardprint.clubfile.club import Club
from cardprint.core.options import HouseRules
from cardprint.core.work import Progress, each_apart
from cardprint.core.writing import Content, Folder, Written, write_over
from cardprint.handouts.printing import HTML, ready_stationery
from cardprint.render.pdf.file import is_ours
from cardprint.term.dealing import (
    deal_term,
    kept_records,
    under_rules,
    week_numbers,
)
from cardprint.term.members import NAMES
from cardprint.term.moves import DEALS, move_along, set_aside
from cardprint.term.night import NIGHT
from cardprint.term.plan import print_list
from cardprint.term.print_lists import (
    PRINT_LIST,
    STAMP,
    print_lists,
)
from cardprint.term.typesetting import LARGE_PRINT, STANDARD, Contents, Typesetter

OUR_FILES = (
    *(f"{name}{size}.pdf" for name in NAMES for size in (STANDARD, LARGE_PRINT)),
    f"{NIGHT}-*.pdf",
    *(f"term-????-??-??-week-{'[0-9]' * digits}{HTML}" for digits in (1, 2, 3)),
)


def _write(contents: Contents, out: Folder) -> list[Written]:
    folder, files, jobs, staying = contents
    written = write_over(out, {**files, PRINT_LIST: Content(print_list(jobs))}, folder)
    if out is not None:
        _clear_out(Path(out, folder), {*files, *staying})
    return [file for file in written if file.path.name != STAMP]


def _clear_out(folder: Path, current: set[str]) -> None:
    """Remove what an earlier run printed and this one doesn't. A PDF of the user's may have such a name."""
    for path in (path for pattern in OUR_FILES for path in folder.glob(pattern) if path.name not in current):
        with suppress(OSError):
            if path.suffix == HTML or is_ours(path.read_bytes()):
                path.unlink()


def print_term(
    club: Club,
    *,
    weeks: Iterable[int | datetime.date] | None = None,
    rules: HouseRules | None = None,
    out: Folder = "output",
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """A folder for each week, or for each of `weeks`, and one for the last week's solutions."""

    club = under_rules(club, rules)
    stationery = ready_stationery(out, club.name, club.style)
    # The pages of a week that has moved have the wrong dates.
    wanted = sorted({*week_numbers(club, weeks), *move_along(club, out)})
    # A week hands round the solutions of the week before.
    deals = deal_term(club, out, jobs, progress, {*wanted, *(week - 1 for week in wanted)})
    # Before any typesetting, so that a run which stops part-way has lost no deal.
    kept = [
        write_over(out, {DEALS: kept_records(out, meeting, records)}, str(meeting.date)) if records else []
        for meeting, records in zip(club.meetings, deals, strict=True)
    ]
    typesetter = Typesetter(club, deals, stationery, out)
    made = each_apart(typesetter.typeset, wanted, "Printing", jobs, progress)
    written = []
    for week, own in zip(wanted, made, strict=True):
        written += [*kept[week - 1], *(file for contents in own for file in _write(contents, out))]
    return written


def redeal_week(
    club: Club, week: int, *, out: Path | str = "output", progress: Progress | None = None
) -> list[Written]:
    """Deal and print a week afresh. Its old folder is set aside, with all that it has."""
    date = club.meetings[week - 1].date if week_numbers(club, [week]) else None
    # If the term's dates have changed, the folder with this date may still be another week's.
    print_term(club, weeks=(), out=out, progress=progress)
    # The week after hands round this one's solutions.
    weeks = [week, week + 1] if print_lists(club, week + 1, out=out) else [week]
    set_aside(Path(out, str(date)))
    return print_term(club, weeks=weeks, out=out, progress=progress)
