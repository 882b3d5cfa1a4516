"""The settings that a club file may have, and what to say of one that is misnamed or of the wrong kind."""

import datetime
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, ValidationError

from cardprint.clubfile.parsing import LIST_FORM, Keys, date_advice
from cardprint.core.errors import CardprintError, misspelt, quoted
from cardprint.core.options import option_name, spell
from cardprint.core.problems import Part, Problem
from cardprint.core.seeds import FIRST_DAY, LAST_DAY
from cardprint.games import COUSINS, GAMES
from cardprint.night.night import HANDS, ROUNDS

FORMAT = 1
MOST_WEEKS, MOST_MEMBERS, DAYS = 520, 1000, 7

Day = Annotated[datetime.date, Field(ge=FIRST_DAY, le=LAST_DAY.replace(year=LAST_DAY.year - 20))]
Week = Annotated[StrictInt, Field(ge=1, le=MOST_WEEKS)]
PerWeek = Annotated[StrictInt, Field(ge=0, le=DAYS)]
Members = Annotated[StrictInt, Field(ge=0, le=MOST_MEMBERS)]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    week: Week | None = None
    game: str
    deals: PerWeek | None = None
    puzzles: PerWeek = 0
    level: str | None = None
    technique: str | None = None
    lesson: str | None = None
    players: StrictInt | None = None
    rules: dict[str, Any] = {}
    rule_sheet: StrictBool = False
    night: StrictBool = False
    rounds: Annotated[StrictInt, Field(ge=1, le=ROUNDS[-1])] | None = None
    hands: Annotated[StrictInt, Field(ge=1, le=HANDS[-1])] | None = None


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: StrictInt = FORMAT
    name: str = ""
    logo: str | None = None
    font: str | None = None
    address: str | None = None
    paper: str = "letter"
    ink: str = "colour"
    back_offset: Any = (0, 0)
    members: Members | list[str] = 0
    large_print: Members = 0
    full_sets: StrictBool = False
    meets: str | None = None
    starts: Day | None = None
    skip: list[Day] = []
    weeks: Week | None = None
    programme: list[Entry] = []
    rules: dict[str, dict[str, Any]] = {}


ENTRY_FORM = 'Write each entry like { week = 1, game = "hearts" }, with square brackets round them all.'
# A part of the kind "typing" is of use only to someone who is typing the file itself.
NO_QUOTES, UNQUOTED = Problem(", with no quotes", kind="typing"), Problem(" with no quotes", kind="typing")
WANTED: dict[str, tuple[Part, ...]] = {
    "members": (
        f"Give a number up to {MOST_MEMBERS}",
        Problem(", or a list of names, each in quotes", kind="typing"),
    ),
    "large_print": (f"Give how many members need it, as a number up to {MOST_MEMBERS}", UNQUOTED),
    **dict.fromkeys(("week", "weeks"), (f"Give a whole number from 1 to {MOST_WEEKS}", NO_QUOTES)),
    **dict.fromkeys(("deals", "puzzles"), (f"Give a whole number from 0 to {DAYS}", NO_QUOTES)),
    "players": ("Give how many play, as a whole number", UNQUOTED),
    **dict.fromkeys(("full_sets", "rule_sheet", "night"), ("Write true or false", NO_QUOTES)),
    "rounds": (f"Give a whole number from 1 to {ROUNDS[-1]}", NO_QUOTES),
    "hands": (f"Give a whole number from 1 to {HANDS[-1]}", NO_QUOTES),
}
FORMS = {
    "rules": "Write them like rules = { top = 5 }. To hand out the rules, write rule_sheet = true.",
    "address": 'Give it in quotes, like "https://example.org/cards/".',
    "format": f"Write format = {FORMAT}.",
    "skip": LIST_FORM,
    "programme": ENTRY_FORM,
}
HEADINGS = {name: game.name for game in GAMES for name in (game.name, *game.aliases)} | {
    cousin: name for cousin, (name, _) in COUSINS.items()
}


def first_fault(error: ValidationError) -> tuple[Keys, CardprintError]:
    # A misspelt key also makes the right one go missing, and the spelling is the thing to mend.
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    path, typed = fault["loc"][:1] if fault["loc"][0] == "members" else fault["loc"], fault["input"]
    if fault["type"] == "extra_forbidden":
        return path, _unknown(str(path[-1]), typed, Entry if len(path) > 1 else Settings)
    if fault["type"] == "missing":
        return path, CardprintError('This is missing. Add it, like game = "hearts".')
    if path[0] == "rules":
        return path, CardprintError("House rules go under a heading with their game, like [rules.hearts].")
    key = next(part for part in reversed(path) if isinstance(part, str))
    wont = f"{'This' if isinstance(typed, list | dict) else quoted(spell(typed))} won't do. "
    if key == "starts" or (key == "skip" and len(path) > 1):
        return path, CardprintError(wont, date_advice(str(typed)))
    if key in WANTED:
        return path, CardprintError(wont, *WANTED[key], ".")
    return path, CardprintError(wont, FORMS.get(key, "Give one word or name, in quotes."))


def reworded(error: CardprintError, words: Mapping[str, str]) -> CardprintError:
    """The error, with other `words` in place of its parts of those kinds."""
    parts = (words.get(part.kind, part) if isinstance(part, Problem) else part for part in error.cause.parts)
    error.cause = Problem(*parts)
    return error


def too_low(key: str) -> CardprintError | None:
    """A setting that is added at the end of the file falls under the last heading."""
    if key.replace("-", "_") in Settings.model_fields:
        return CardprintError("This is a setting of the whole club. Move it above the first heading in [ ].")
    return None


def _unknown(key: str, value: Any, holder: type[BaseModel]) -> CardprintError:
    name = option_name(key)
    if holder is Entry and (error := too_low(key)) and key != "weeks":
        return error
    if holder is Settings and isinstance(value, dict):
        for heading in get_close_matches(name.removeprefix("rules"), HEADINGS, n=1, cutoff=0.75):
            return CardprintError(f"For a game's house rules, write the heading [rules.{HEADINGS[heading]}].")
    if games := [game.name for game in GAMES if name in game.house_rules({})]:
        return CardprintError(f"This is a house rule. Put it under its game's heading: [rules.{games[0]}].")
    return misspelt("There is no such setting.", key, holder.model_fields)
