"""Reading text files however they were saved, and dates as they are typed."""

import datetime
import logging
import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from cardprint.core.errors import CardprintError, parameter_of, quoted
from cardprint.core.problems import Setting

MEGABYTE = 2**20
STANDARD_INPUT = "-"
# In seconds, between tries at a file that is held open.
PAUSES = (0.05, 0.15, 0.3, 0.5)
Result = TypeVar("Result")

# Beautiful Soup would tell the user that an empty file has characters which it can't read.
logging.getLogger("bs4").addHandler(logging.NullHandler())


def patiently(act: Callable[[], Result]) -> Result:
    """Windows refuses a file that is in use, as each new one is for a moment, by a virus scanner."""
    for pause in PAUSES:
        with suppress(PermissionError):
            return act()
        time.sleep(pause)
    return act()


def name_of(path: Path) -> str:
    return "the input" if str(path) == STANDARD_INPUT else str(path)


def read_bytes(path: Path, megabytes: int) -> bytes:
    limit = megabytes * MEGABYTE
    try:
        if str(path) == STANDARD_INPUT:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with patiently(lambda: path.open("rb")) as file:
                data = file.read(limit + 1)
    except OSError as error:
        # Windows gives the same error for a folder as for a file that is held open.
        if isinstance(error, PermissionError) and not os.path.isdir(path):  # noqa: PTH112 (it never raises)
            fault = f"{path} is open in another program, or is protected. Close it, and try again."
        else:
            fault = f"{path} can't be read: {error.strerror}. Check its name."
        raise CardprintError(fault) from None
    if len(data) > limit:
        raise CardprintError(f"{name_of(path)} is over the limit of {megabytes} MB. Is it the right file?")
    return data


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Text from Unicode or Windows-1252, unless an encoding is named. Lines end in a plain newline."""
    from bs4 import UnicodeDammit

    try:
        if encoding:
            text: str | None = data.decode(encoding)
        else:
            text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    except LookupError:
        raise CardprintError(
            f"There is no encoding called {quoted(encoding)}. Try utf-8 or cp1250.", parameter="encoding"
        ) from None
    except UnicodeError:
        text = None
    if text is None or "\0" in text:
        raise CardprintError(
            f"{name} is not {encoding or 'a plain'} text file. Save it as plain text, in UTF-8."
        )
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_text(path: Path, megabytes: int, encoding: str | None = None) -> str:
    return decode(read_bytes(path, megabytes), name_of(path), encoding)


def read_date(typed: str, what: Setting | str) -> datetime.date:
    # Only year first is taken: 03/04/2027 is March in one country and April in the next.
    fault = "is not a date. Write year, month and day, like 2027-01-04"
    if match := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", typed.strip()):
        try:
            return datetime.date(*map(int, match.groups()))
        except ValueError as error:
            fault = f"is not in the calendar: {error}"
    raise CardprintError(what, f" {quoted(typed)} {fault}.", parameter=parameter_of(what))
