"""Dates as they are typed."""

import datetime
import re

from cardprint.core.errors import CardprintError, parameter_of, quoted
from cardprint.core.problems import Setting


def read_date(typed: str, what: Setting | str) -> datetime.date:
    # Only year first is taken: 03/04/2027 is March in one country and April in the next.
    fault = "is not a date. Write year, month and day, like 2027-01-04"
    if match := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", typed.strip()):
        try:
            return datetime.date(*map(int, match.groups()))
        except ValueError as error:
            fault = f"is not in the calendar: {error}"
    raise CardprintError(what, f" {quoted(typed)} {fault}.", parameter=parameter_of(what))
