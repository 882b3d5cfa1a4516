"""Dealing a week afresh, once the programme asks for other deals than it has."""

import logging
from itertools import count
from pathlib import Path

from cardprint.api.output import Written, rename
from cardprint.api.print_lists import print_lists
from cardprint.api.term_printing import print_term
from cardprint.api.terms import week_numbers
from cardprint.api.work import Progress
from cardprint.club.club import Club


def redeal_week(
    club: Club, week: int, *, out: Path | str = "output", progress: Progress | None = None
) -> list[Written]:
    """The week's old folder is set aside, with all that it has."""
    date = club.meetings[week - 1].date if week_numbers(club, [week]) else None
    # If the term's dates have changed, the folder with this date may still be another week's.
    print_term(club, weeks=(), out=out, progress=progress)
    # The week after hands round this one's solutions.
    weeks = [week, week + 1] if print_lists(club, week + 1, out=out) else [week]
    if (folder := Path(out, str(date))).exists():
        names = (Path(out, f"{date}-set-aside{f'-{n}' if n > 1 else ''}") for n in count(1))
        rename(folder, aside := next(name for name in names if not name.exists()))
        logging.getLogger("cardprint").warning("What was in %s is kept in %s.", folder, aside)
    return print_term(club, weeks=weeks, out=out, progress=progress)
