"""Games that are left out. A row's number outlasts no edit, so a league also keeps what the row held."""

import re
from pathlib import Path

from cardprint.core.names import tidy
from cardprint.scores.spreadsheets import read_worksheets

BY_NUMBER = re.compile(r"(?:sheet (?P<sheet>.+) )?row (?P<row>\d{1,9})(?: column (?P<column>\d{1,9}))?")
# The topic of a question about a place that no longer holds what was left out.
CHANGED = "left out "


class LeftOut(dict[str, str]):
    """The places left out in one file, each with the text that named it. It notes which a reader `met`."""

    def __init__(self) -> None:
        self.met: set[str] = set()

    def __contains__(self, place: object) -> bool:
        text = self.get(spot(str(place)))
        self.met |= {text} if text else set()
        return text is not None


def spot(place: str) -> str:
    return tidy(place.replace(",", " ")).casefold()


def _lines(path: Path, place: str) -> dict[str, str]:
    """The text of each place like this one on its sheet: of each row, or of each column."""
    if not (found := BY_NUMBER.fullmatch(place)):
        return {}
    sheets = read_worksheets(path, None).items()
    rows = next((rows for title, rows in sheets if rows and found["sheet"] in (None, spot(title))), [])
    if found["column"]:
        rows = [row for row in rows if row.number >= int(found["row"])]
        columns = sorted({cell.column for row in rows for cell in row.filled})
        lines = {at + 1: [row.at(at).text for row in rows] for at in columns}
    else:
        lines = {row.number: row.cells for row in rows}
    return {f"{place.rpartition(' ')[0]} {n}": ", ".join(texts).rstrip(", ") for n, texts in lines.items()}


def _starts(lines: dict[str, str], run: list[str]) -> list[str]:
    texts = [*lines.values()]
    return [place for at, place in enumerate(lines) if texts[at] == run[0] and texts[at:][: len(run)] == run]


def held_at(path: Path, place: str) -> str:
    """What stands there, and as many of the next lines as it takes to tell it from any other place."""
    lines, run = _lines(path, place), list[str]()
    for other, text in lines.items():
        run += [text] if run or other == place else []
        if run and len(_starts(lines, run)) == 1:
            break
    return "\n".join(run)


def now_at(path: Path, place: str, held: str) -> str | None:
    """Where what the place `held` now stands, unless it is gone or could be in several places."""
    starts = _starts(_lines(path, place), held.split("\n"))
    return place if place in starts else starts[0] if len(starts) == 1 else None
