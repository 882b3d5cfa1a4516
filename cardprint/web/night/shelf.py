"""The nights in the club's output, the files that are uploaded, and the copies that are kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from threading import Lock

from flask import url_for
from werkzeug.datastructures import FileStorage

from cardprint.core.errors import CardprintError
from cardprint.core.reading import MEGABYTE
from cardprint.league.files import natural, score_files_in
from cardprint.night.table import TableScores
from cardprint.night.workbook import NightBook, read_night
from cardprint.scores.spreadsheets import MOST_MEGABYTES, SCORE_FILES
from cardprint.web.files import OUTPUT, in_output
from cardprint.web.speaking import dated, game_title

UPLOADED = OUTPUT / "uploaded"
WORKBOOKS = (".xlsx", ".ods")
LONGEST_FILE_NAME = 60
# Whatever its ending, Windows takes a file of such a name for a device.
DEVICE = re.compile(r"^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(?= *\.)", re.IGNORECASE)
# Held while files are moved or league.toml is saved, since two clicks are answered side by side.
changing = Lock()


@dataclass(frozen=True)
class SavedNight:
    path: Path
    book: NightBook

    @property
    def name(self) -> str:
        return name_of(self.path)

    @property
    def title(self) -> str:
        game, day = game_title(self.book.game), self.book.date
        return f"{game} night, {dated(day)}" if day else f"{game} night"

    @property
    def in_play(self) -> TableScores | None:
        """The first table that has still to finish."""
        return next((table for table in self.book.tables if not table.winners), None)

    @property
    def stage(self) -> str:
        if not (table := self.in_play):
            return "Finished"
        tables = self.book.rounds[table.round]
        if not any(one.hands for one in tables):
            return f"Round {table.round} of {len(self.book.rounds)} is next"
        done = sum(bool(one.winners) for one in tables)
        return f"Round {table.round} of {len(self.book.rounds)}: {done} of {len(tables)} tables finished"

    def twins(self, others: list["SavedNight"]) -> list[str]:
        """Its other workbooks, such as an uploaded copy, or one that the command line seated again."""
        alike = (one for one in others if one.book.night.identity == self.book.night.identity)
        return [one.name for one in alike if one.path != self.path]

    def address(self, page: str, table: TableScores | None = None) -> str:
        return url_for(page, name=self.name, round=table and table.round, table=table and table.table)


def name_of(path: Path) -> str:
    return path.relative_to(OUTPUT).as_posix()


def night_named(name: str) -> SavedNight:
    return night_at(in_output(name))


def night_at(path: Path) -> SavedNight:
    return SavedNight(path, read_night(path))


def nights() -> tuple[list[SavedNight], dict[Path, CardprintError]]:
    """The club's nights, the latest first, and the files named like one that can't be read."""
    found, unreadable = [], {}
    for path in files_in(OUTPUT, WORKBOOKS):
        try:
            found.append(night_at(path))
        except CardprintError as error:
            if path.stem.endswith("-scores") and not path.is_relative_to(UPLOADED):
                unreadable[path] = error
    found.sort(key=lambda night: (night.book.date or date.min, natural(night.path)), reverse=True)
    return found, unreadable


def files_in(folder: Path, endings: tuple[str, ...]) -> Iterator[Path]:
    for path in score_files_in(folder):
        if path.suffix.lower() in endings and path.resolve().is_relative_to(OUTPUT.resolve()):
            yield path


def uploaded(upload: FileStorage) -> tuple[Path, bytes]:
    """A score file that was sent: a name that is safe to keep it under, and its contents."""
    given = Path(DEVICE.sub(r"\1_", re.sub(r"[^\w .()-]", "_", upload.filename or "").lstrip(". ")))
    if given.suffix.lower() not in SCORE_FILES:
        raise CardprintError("Choose a workbook (xlsx or ods) or a CSV file.", parameter="upload")
    name, data = Path(given.stem[:LONGEST_FILE_NAME] + given.suffix.lower()), upload.read()
    if len(data) > MOST_MEGABYTES * MEGABYTE:
        raise CardprintError(f"{name} is over the limit of {MOST_MEGABYTES} MB. Is it the right file?")
    return name, data
