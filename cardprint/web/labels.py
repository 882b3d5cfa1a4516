"""The page's words for names, games, dates and lists."""

import datetime
from collections.abc import Iterable


def titled(name: str) -> str:
    return name.replace("-", " ").capitalize()


def game_title(name: str) -> str:
    return name.replace("-", " ").title()


def dated(day: datetime.date) -> str:
    return f"{day.day} {day:%B %Y}"


def listed(things: Iterable[object]) -> str:
    *others, last = map(str, things)
    return f"{', '.join(others)} and {last}" if others else last
