"""A folder of printing for each meeting of the term."""

import datetime
from collections.abc import Iterable

from cardprint.api.output import Folder, Written, write_over
from cardprint.api.printing import ready_stationery
from cardprint.api.term_moves import DEALS, move_along
from cardprint.api.terms import deal_term, kept_records, under_rules, week_numbers
from cardprint.api.work import Progress, each
from cardprint.club.club import Club
from cardprint.core.options import HouseRules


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
    printed = each(lambda week: [*kept[week - 1], *folders.write(week)], wanted, "Printing", 1, progress)
    return [file for week in printed for file in week]
