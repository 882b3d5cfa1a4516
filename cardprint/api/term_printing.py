"""A folder of printing for each meeting of the term."""

import datetime
from collections.abc import Iterable

from cardprint.api.output import Folder, Written, write_over
from cardprint.api.printing import ready_stationery
from cardprint.api.term_moves import DEALS, move_along
from cardprint.api.terms import deal_term, kept_records, under_rules, week_numbers
from cardprint.api.work import Progress, each_apart
from cardprint.club.club import Club
from cardprint.core.options import HouseRules

# A process that has just typeset a week has its solutions ready for the next.
WEEKS_IN_A_ROW = 3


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
    from cardprint.api.term_folders import Folders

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
    folders = Folders(club, deals, stationery, out)
    made = each_apart(folders.typeset, wanted, "Printing", jobs, progress, stretch=WEEKS_IN_A_ROW)
    written = []
    for week, own in zip(wanted, made, strict=True):
        written += [*kept[week - 1], *(file for contents in own for file in folders.write(contents))]
    return written
