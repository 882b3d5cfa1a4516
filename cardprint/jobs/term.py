"""The jobs that start a club file, and print its programme."""

import datetime
from collections.abc import Callable
from pathlib import Path

from cardprint.clubfile.club import CLUB_FILE
from cardprint.clubfile.keeping import init
from cardprint.core.errors import CardprintError
from cardprint.core.problems import OtherJob, Problem, Setting
from cardprint.jobs.job import ARGUMENTS, Job, Option, Order, Result
from cardprint.term.dealing import term
from cardprint.term.folders import print_term


def _how_to_begin(launcher: bool) -> list[Problem]:
    opening = 'double-click "Open cardprint" in this folder, or run' if launcher else "run"
    return [Problem(f"To make the club yours and print its term, {opening}: ", OtherJob("serve"))]


INIT_JOB = Job(
    make=lambda launcher: launcher or not Path(CLUB_FILE).exists(),
    print=lambda launcher, order: order.call(init, launcher=launcher),
    calls=[init],
    own={
        "templates": Option("Also copy out our wording, to edit.", type=bool),
        "children": Option("A programme for children: small Montana, and puzzles.", type=bool),
        "launcher": Option("Add the file to double-click to a club that lacks it.", type=bool),
    },
    common={},
    advice=_how_to_begin,
)


def _for_the_weeks(order: Order, function: Callable[..., Result]) -> Result:
    weeks = [*map(_week, order.given["weeks"] or ())]
    return order.call(function, order.club, weeks=weeks or None, rules=order.chosen_rules)


def _week(typed: str) -> int | datetime.date:
    try:
        return int(typed) if typed.isdecimal() else datetime.date.fromisoformat(typed)
    except ValueError:
        wanted = f' takes a number such as 3, or a date such as 2027-01-18, not "{typed}".'
        raise CardprintError(Setting("weeks"), wanted, parameter="weeks") from None


TERM_JOB = Job(
    print=lambda order: _for_the_weeks(order, print_term),
    calls=[print_term],
    own={
        "club_file": Option("The club file.", "[CLUB.toml]", Path, ARGUMENTS, default=Path(CLUB_FILE)),
        "weeks": Option("Print only this week, by its number or its date. May be repeated.", "N", list[str]),
        "print_shop": Option("Also collate all the copies for these weeks in one file.", type=bool),
    },
    json=lambda order: (record.to_json() for week in _for_the_weeks(order, term) for record in week),
)
