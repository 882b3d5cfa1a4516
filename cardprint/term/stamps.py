"""What a week's folder was made from, so that a later change can be told from none."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from cardprint.clubfile.club import Club, Meeting
from cardprint.core.writing import Content
from cardprint.games import game_named

STAMP = ".made-from.json"
DEALS_ASKED, SEATING = "this week’s deals", "seating"


def settings_of(club: Club, meeting: Meeting) -> dict[str, str]:
    """A digest of each setting that bears on this week's pages, under the words for it."""
    style, earlier = club.style, club.meetings[: meeting.week - 1]
    rules = {game: club.rules_at(meeting, game) for game in meeting.games}
    changed_rules = {game: own for game, own in rules.items() if own != game_named(game).house_rules({})}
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
        "this week’s programme": (meeting.lessons, meeting.rule_sheets, meeting.contest),
        DEALS_ASKED: [(slot, changed_rules.get(slot.game)) for slot in meeting.slots],
        "the weeks before": (earlier[-1].slots if earlier else (), sorted(games_met)),
    }
    return {words: digest(value) for words, value in settings.items()}


def stamp(digests: Mapping[str, str]) -> Content:
    return Content(json.dumps(digests, indent=0).encode())


def read_stamp(folder: Path) -> Mapping[str, str]:
    """Empty if it is missing or damaged: then nothing is known."""
    try:
        return dict(json.loads((folder / STAMP).read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}


def digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


def _contents(path: Path | str | None) -> list[bytes]:
    """Of a file, or of a folder of templates."""
    files = [Path(path), *sorted(Path(path).rglob("*.j2"))] if path else []
    return [sha256(file.read_bytes()).digest() for file in files if file.is_file()]
