"""The settings that a week's pages are made from, as plain values under the words for each."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from cardprint.clubfile.club import Club
from cardprint.core.options import departures
from cardprint.games import game_named
from cardprint.term.week_record import WeekRecord, closing_folder, digest, holds_of

DATE, PLACE, BEFORE = "the date", "its place in the term", "the week before"
DEALT, PROGRAMME = "this week’s deals", "this week’s programme"
UNFINISHED, LANGUAGE = "a run that was cut short", "the language"
# Pages that are behind in one of these would mislead, so the next run makes them again unasked.
PRESSING = {DATE, PLACE, BEFORE, DEALT, UNFINISHED}


def settings_of(club: Club, week: int, weeks: Mapping[int, WeekRecord]) -> dict[str, Any]:
    style, meeting = club.style, club.meetings[week - 1]
    # Only departures, so that a release which offers a new rule puts no week out of date.
    rules = {
        game: departures(game_named(game).options, club.rules_at(meeting, game)) for game in meeting.games
    }
    met = {game for earlier in club.meetings[: week - 1] for game in earlier.games}
    night = meeting.contest and asdict(meeting.contest)
    settings = {
        UNFINISHED: False,
        DATE: str(meeting.date),
        PLACE: (week, closing_folder(club) if week == len(club.meetings) else ""),
        "the club’s name": club.name,
        LANGUAGE: style.language,
        "the paper": style.paper,
        "the ink": style.ink,
        "the logo": digests(style.logo),
        "the font": digests(style.font),
        "the club’s own wording": digests(style.templates),
        "the web address": style.address,
        "the members": (club.members, club.names if night else ()),
        "how many need large print": club.large_print,
        "whether pages are shared": club.full_sets,
        "the meeting’s length": club.minutes,
        "whether members play in pairs": club.pairs,
        "the house rules": {game: own for game, own in rules.items() if own},
        "the notes under “At our club”": {g: style.notes[g] for g in meeting.games if style.notes.get(g)},
        PROGRAMME: (meeting.lessons, meeting.rule_sheets, meeting.shuffled, night),
        DEALT: _handed_out(weeks[week]),
        "the weeks before": sorted(met & {*meeting.games}),
    }
    if week == 1 or week - 1 in weeks:
        settings[BEFORE] = _handed_out(weeks[week - 1]) if week > 1 else []
    elif (copy := weeks[week].before) and copy.holds != holds_of(club.meetings[week - 2]):
        settings[BEFORE] = "not dealt yet"
    return dict(json.loads(json.dumps(settings)))


def changed(club: Club, week: int, weeks: Mapping[int, WeekRecord]) -> list[str]:
    now = settings_of(club, week, weeks)
    # A week with no language on its record was printed with none chosen.
    then = {**now, LANGUAGE: None, **weeks[week].settings}
    return [words for words in now if then[words] != now[words]]


def _handed_out(record: WeekRecord) -> list[object]:
    lessons = [(own["technique"], own["seed"], own["rules"]) for own in record.lessons]
    return [*(deal.get("code") for deal in record.deals), *lessons]


def digests(path: Path | str | None) -> list[str]:
    """Of a file, or of a folder of templates."""
    files = [Path(path), *sorted(Path(path).rglob("*.j2"))] if path else []
    return [digest(file.read_bytes()) for file in files if file.is_file()]
