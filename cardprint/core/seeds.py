"""Which deal numbers a seed tries.

The numbers are cut into windows, and every date has one to itself, so deals of different dates can't be the
same. Undated deals use the windows that are left, one each.
"""

import datetime
import secrets
import unicodedata
from collections.abc import Iterator
from itertools import chain

from cardprint.core.chance import Stream
from cardprint.core.codes import ALPHABET, NUMBERS
from cardprint.core.work import stop_if_asked

FIRST_DAY, LAST_DAY = datetime.date(1900, 1, 1), datetime.date(2199, 12, 31)
WINDOW = 2_000_000
DATED_WINDOWS = (LAST_DAY - FIRST_DAY).days + 1
UNDATED_WINDOWS = NUMBERS // WINDOW - DATED_WINDOWS


def fresh_seed() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(8))


def dated_numbers(seed: str, day: datetime.date) -> Iterator[int]:
    return _window((day - FIRST_DAY).days, seed)


def undated_numbers(seed: str, index: int) -> Iterator[int]:
    return _window(DATED_WINDOWS + (_stream("window", seed).next() + index) % UNDATED_WINDOWS, seed)


def window_of(number: int) -> int:
    """It counts up from one date to the next, and from one undated deal of a seed to the next."""
    return number // WINDOW


def _window(window: int, seed: str) -> Iterator[int]:
    first = window * WINDOW
    start = first + _stream("start", seed, window).below(WINDOW)
    for number in chain(range(start, first + WINDOW), range(first, start)):
        stop_if_asked()
        yield number


def _stream(purpose: str, seed: str, number: int = 0) -> Stream:
    # macOS and Windows may spell the same accented letter in different ways.
    return Stream(f"seed/{purpose}/{unicodedata.normalize('NFC', seed)}", number)
