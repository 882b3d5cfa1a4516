"""Finding a league's files, reading each in whichever way fits, and putting them in the order of play."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from cardprint.core.errors import together
from cardprint.core.options import HouseRules
from cardprint.core.problems import Part, Problem
from cardprint.core.reading import name_of
from cardprint.games import GAMES, AnyGame
from cardprint.kinds.table.game import TableGame
from cardprint.league.totals import read_totals
from cardprint.night.book import read_evening
from cardprint.scores.games import read_games
from cardprint.scores.ledger import Ledger
from cardprint.scores.scorebook import Evening, NoScoresError, OtherGameError
from cardprint.scores.spreadsheets import SCORE_FILES, Row

MESSAGES = {
    "skipped": "{} was passed over, as it holds no scores of this game.",
    "named_twice": "{} is named twice. It is counted once.",
    "same_game": "{} is the same game as {}, and is counted once. "
    "If they are two games, give them as rows of totals with different dates.",
    "same_night": "{} repeats what is in {}. Those games are counted once. "
    "If these are two nights, give each its own date, such as 2027-01-04: in the file, or else in its name.",
    "differs": "{} differs from {}, though they are the same game of the same night. Only the second is "
    "counted: check that it is the right one.",
    "lookalike": "{} has the same players and totals as {}. "
    "Both are counted: if they are one game, delete one.",
    "alike": '"{0}" and "{1}" are nearly alike, and are ranked as two people. If they are one, ',
    "numbered": '"{}" and the like are each ranked as one person on every night. If the numbers went to '
    "other people, type the names in: a workbook has the sheet Names for that.",
    "unfinished": "{} is unfinished, and is not counted. To count it as it stands, ",
    "stopped": "{} is unfinished, and is counted as it stands.",
}
# What Excel, LibreOffice and the system keep beside a file.
UNSEEN = ("~$", ".", "__MACOSX")
OUR_HEADINGS = (["Place", "Player", "Games", "Wins"], ["file", "pages", "copies"])
DATE = re.compile(r"(?<!\d)(20\d\d)[-_. ]?(\d\d)[-_. ]?(\d\d)(?!\d)")

Sheets = dict[str, list[Row]]
log = logging.getLogger("cardprint")


@dataclass(frozen=True)
class Notice:
    """`about` holds the files, games or names that it concerns; for a round, its file, number and lack."""

    kind: str
    about: tuple[str, ...]
    remedy: Part = field(default="", compare=False)

    @property
    def problem(self) -> Problem:
        if self.kind != "half_filled":
            return Problem(MESSAGES[self.kind].format(*self.about), self.remedy)
        which = Problem(f"{self.about[0]}: round", kind="round-of-file")
        return Problem(which, f" {self.about[1]} is half filled, and is not counted. ", self.remedy)

    @property
    def message(self) -> str:
        return str(self.problem)


def half_filled(evening: Evening) -> list[Notice]:
    return [Notice("half_filled", (h.file, str(h.round), str(h.why)), h.why) for h in evening.half_filled]


def find_files(given: Iterable[Path]) -> tuple[dict[Path, bool], list[Notice]]:
    """Each file once, with whether it was named, as against found in a folder."""
    found: dict[Path, tuple[Path, bool]] = {}
    notices = []
    for place in given:
        for path in score_files_in(place) if place.is_dir() else [place]:
            if path.resolve() in found:
                notices.append(Notice("named_twice", (str(path),)))
            else:
                found[path.resolve()] = path, path == place
    return dict(found.values()), notices


def score_files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(UNSEEN) for part in path.relative_to(folder).parts)
        if path.suffix.lower() in SCORE_FILES and not hidden and path.is_file():
            yield path


@dataclass(frozen=True)
class FileReader:
    game: AnyGame
    rules: HouseRules
    count_unfinished: bool

    def read(self, path: Path, sheets: Sheets, *, named: bool) -> Sequence[Evening | Notice]:
        """A file that is no record of this game is refused if it was named, and else passed over."""
        if _is_our_own(sheets):
            return []
        skipped = [Notice("skipped", (name_of(path),))]
        if not named and self._is_named_for_another_game(path):
            return skipped
        try:
            evenings = self._evenings(path, sheets)
        except (NoScoresError, OtherGameError):
            if named:
                raise
            return skipped
        played = [replace(one, path=path, day=one.day or _day_in(path)) for one in evenings if one.results]
        return played or [notice for one in evenings for notice in half_filled(one)] or skipped

    def _evenings(self, path: Path, sheets: Sheets) -> list[Evening]:
        game, rules = self.game, self.rules
        if isinstance(game, TableGame):
            night = read_evening(game, rules, path, sheets, count_unfinished=self.count_unfinished)
            if night is not None:
                return [night]
        return read_games(game, rules, name_of(path), sheets, answers={})

    def _is_named_for_another_game(self, path: Path) -> bool:
        """Going by the name of our empty files, since nothing in a log says which patience it is."""
        return any(
            path.stem.startswith(f"{other.name}-scores") for other in GAMES if other.name != self.game.name
        )


def _is_our_own(sheets: Sheets) -> bool:
    tops = [rows[0].texts for rows in sheets.values() if rows]
    return len(tops) == 1 and any(tops[0][: len(heading)] == heading for heading in OUR_HEADINGS)


def _day_in(path: Path) -> date | None:
    for found in filter(None, map(DATE.search, (path.stem, path.parent.name))):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    return None


def natural(path: Path) -> list[tuple[int, str]]:
    """A key that sorts week 2 before week 10, and night-scores before night-2-scores."""
    pieces = re.findall(r"(\d{1,18})|(\D+)", str(path.parent / path.stem.removesuffix("-scores")).casefold())
    return [(int(digits), "") if digits else (-1, letters) for digits, letters in pieces]


def in_order(evenings: Iterable[Evening]) -> list[Evening]:
    """The evenings in the order of play, with those that have no date first."""
    return sorted(evenings, key=lambda one: (one.day or date.min, natural(one.path), one.path.suffix))


def nights(evenings: Sequence[Evening]) -> list[list[Evening]]:
    """What shares a date is one night, and so is a folder of undated games, if there are several folders."""
    folders = len({one.path.parent for one in evenings})
    together: dict[object, list[Evening]] = {}
    for number, one in enumerate(evenings):
        key = one.day or (one.path.parent if one.loose and folders > 1 else number)
        together.setdefault(key, []).append(one)
    return list(together.values())


def read_evenings(game: AnyGame, rules: HouseRules, path: Path, sheets: Sheets) -> list[Evening] | None:
    """The evenings in a log, a tally or a sheet of totals, or None for another file. Raises every fault."""
    file, filled = name_of(path), {title: rows for title, rows in sheets.items() if rows}
    ledgers: list[Ledger] = []
    passed_over: list[str] = []
    for title, rows in filled.items():
        ledger = Ledger(file, title if len(filled) > 1 else "")
        if isinstance(game, TableGame) and read_totals(game, rules, rows, ledger):
            ledgers.append(ledger)
        else:
            passed_over.append(ledger.place)
    if not ledgers:
        return None
    evenings = [evening for ledger in ledgers for evening in ledger.evenings()]
    if faults := [fault for ledger in ledgers for fault in ledger.faults]:
        raise together(faults)
    for place in passed_over:
        log.warning("%s: set aside. If it holds games, save it as a file of its own.", place)
    for ledger in ledgers:
        ledger.warn()
    return evenings
