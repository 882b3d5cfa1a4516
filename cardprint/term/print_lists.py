"""What a term's folders say there is to print, and which settings have changed since they were made."""

import csv
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cardprint.clubfile.club import Club, Meeting
from cardprint.core.errors import CardprintError
from cardprint.core.options import HouseRules, departures
from cardprint.core.reading import read_text
from cardprint.core.writing import Content
from cardprint.games import game_named
from cardprint.term.moves import closing_folder
from cardprint.term.week import sheets

PRINT_LIST, STAMP = "print.csv", ".made-from.json"
DEALS_ASKED, SEATING = "this week’s deals", "seating"
NOTES = "the notes under “At our club”"
# A stamp has this many of a game's house rules, and any later one only if it is changed. So a release that
# offers a new rule puts no week out of date.
ALWAYS_STAMPED = {
    "montana": 5,
    "pyramid": 4,
    "solitaire": 4,
    "hearts": 4,
    "crazy-eights": 1,
    "crazy-eights-scored": 1,
    "peanuts": 2,
}


class PrintJob(NamedTuple):
    file: Path
    pages: int
    copies: int
    sheets: int


@dataclass(frozen=True)
class PrintList:
    """A folder's `print.csv`, which is at `path`. `outdated` words each setting that has changed since."""

    path: Path
    jobs: tuple[PrintJob, ...]
    outdated: tuple[str, ...] = ()

    @property
    def sheets(self) -> int:
        return sum(job.sheets for job in self.jobs)


def print_lists(club: Club, week: int, *, out: Path | str = "output") -> list[PrintList]:
    """A list for a week that has been made. The last week has a second, for its own solutions."""
    if not (meeting := next((each for each in club.meetings if each.week == week), None)):
        return []
    folders = [str(meeting.date)]
    if week == len(club.meetings):
        folders.append(closing_folder(club.meetings[0].date))
    paths = [Path(out, folder, PRINT_LIST) for folder in folders]
    lists = [_read(path) for path in paths if paths[0].is_file() and path.is_file()]
    if lists:
        # A week whose stamp says nothing of notes was printed without any.
        then, now = {NOTES: digest({}), **read_stamp(paths[0].parent)}, settings_of(club, meeting)
        outdated = tuple(words for words in now if then.get(words, now[words]) != now[words])
        lists[0] = replace(lists[0], outdated=outdated)
    return [found for found in lists if found.jobs]


def _read(path: Path) -> PrintList:
    try:
        rows = csv.DictReader(read_text(path, megabytes=1).split("\n"))
        listed = [(path.with_name(row["file"]), int(row["pages"]), int(row["copies"])) for row in rows]
    except (csv.Error, KeyError, TypeError, ValueError):
        raise CardprintError(f"{path} is not as cardprint wrote it. Make that week again.") from None
    return PrintList(path, tuple(PrintJob(*job, sheets(job[1]) * job[2]) for job in listed))


def settings_of(club: Club, meeting: Meeting) -> dict[str, str]:
    """A digest of each setting that bears on this week's pages, under the words for it."""
    style, earlier = club.style, club.meetings[: meeting.week - 1]
    rules = {game: club.rules_at(meeting, game) for game in meeting.games}
    changed_rules = {game: stamped for game, own in rules.items() if (stamped := _stamped(game, own))}
    games_met = [game for each in earlier for game in each.games if game in rules]
    settings = {
        "the club’s name": club.name,
        "the paper": style.paper,
        "the ink": style.ink,
        "the logo": _contents(style.logo),
        "the font": _contents(style.font),
        "the club’s own wording": _contents(style.templates),
        "the web address": style.address,
        "the members": (club.members, club.names if meeting.contest else ()),
        "how many need large print": club.large_print,
        "whether pages are shared": club.full_sets,
        "the house rules": changed_rules,
        NOTES: {game: style.notes[game] for game in meeting.games if style.notes.get(game)},
        "this week’s programme": (meeting.lessons, meeting.rule_sheets, meeting.contest),
        DEALS_ASKED: [(slot, changed_rules.get(slot.game)) for slot in meeting.slots],
        "the weeks before": (earlier[-1].slots if earlier else (), sorted(games_met)),
    }
    return {words: digest(value) for words, value in settings.items()}


def _stamped(game: str, rules: HouseRules) -> HouseRules:
    """None of them, under the usual rules."""
    changed = departures(game_named(game).options, rules)
    return {**dict(islice(rules.items(), ALWAYS_STAMPED.get(game, 0))), **changed} if changed else {}


def stamp(digests: Mapping[str, str]) -> Content:
    return Content(json.dumps(digests, indent=0).encode())


def read_stamp(folder: Path) -> Mapping[str, str]:
    """The digests that a folder was made from, or none if its stamp is missing or damaged."""
    try:
        return dict(json.loads((folder / STAMP).read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}


def digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


def _contents(path: Path | str | None) -> list[bytes]:
    """Digests of a file, or of a folder of templates."""
    files = [Path(path), *sorted(Path(path).rglob("*.j2"))] if path else []
    return [sha256(file.read_bytes()).digest() for file in files if file.is_file()]
