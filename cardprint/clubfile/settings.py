"""The settings that a club file may have, and saying which line of a faulty one to mend, and how.

The parser keeps no line numbers, so a value's line is the first by which the file's opening lines hold it.
"""

import datetime
import re
import tomllib
from bisect import bisect_left
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import BaseModel, Field, StrictBool, StrictInt, ValidationError

from cardprint.clubfile.club import HOUR, MINUTES
from cardprint.core.errors import CardprintError, misspelt, placed, quoted
from cardprint.core.options import option_name, spell
from cardprint.core.seeds import FIRST_DAY, LAST_DAY
from cardprint.games import COUSINS, GAMES
from cardprint.night.night import HANDS, ROUNDS

Keys = Sequence[str | int]
_END = r"(?=[ \t]*(?:[,\]}#]|$))"
# Comments and text in straight quotes are matched only so that they are left alone.
WORDS = re.compile(
    rf"""\#.* | "(?:[^"\\\n]|\\.)*"{_END} | '[^'\n]*'{_END}
    | ["“”„](?P<double>.{{0,1000}}?)["“”]{_END} | ['‘’](?P<single>.{{0,1000}}?)['‘’]{_END}""",
    re.VERBOSE | re.MULTILINE,
)
SETTING = re.compile(r"\s*([\w-]+)\s*=\s*(.*)")
YEAR_FIRST = re.compile(r"(\d{4})\W?(\d\d?)\W?(\d\d?)(?!\d)(.*)")
DATE_FORM = "Write the year, the month and the day, like 2027-01-04."
NOTE_FORM = (
    'Under the heading [notes], give each game one line, with one pair of quotes: hearts = "Tea is at 3."'
)
FORMAT = 1
MOST_WEEKS, MOST_MEMBERS, DAYS = 520, 1000, 7

Day = Annotated[datetime.date, Field(ge=FIRST_DAY, le=LAST_DAY.replace(year=LAST_DAY.year - 20))]
Members = Annotated[StrictInt, Field(ge=0, le=MOST_MEMBERS)]


def place_of(text: str, path: Keys) -> str:
    """A place like `line 12, programme entry 3, level`. What is missing has the line that should hold it."""
    lines = text.split("\n")
    depth = _depth(tomllib.loads(text), path)
    line = bisect_left(range(len(lines)), depth, key=lambda count: _depth(_opening(lines, count), path))
    words = "".join(f" entry {part + 1}" if isinstance(part, int) else f", {part}" for part in path)
    return f"line {line}{words}" if depth else words[2:]


def parsed(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None


def _opening(lines: list[str], count: int) -> dict[str, Any]:
    """What the first lines hold, with any list or long text that they end in closed."""
    text = "\n".join(lines[:count])
    readings = (parsed(f"{text}\n{ending}") for ending in ("", "]", '"""', "'''", '"""]', "]]", "]}", "]}]"))
    return next(filter(None, readings), {})


def _depth(held: Any, path: Keys) -> int:
    """How much of the path is there."""
    for depth, part in enumerate(path):
        if isinstance(held, list):
            held = dict(enumerate(held))
        spellings = (part, str(part).replace("_", "-"))
        found = [held[key] for key in spellings if key in held] if isinstance(held, dict) else []
        if not found:
            return depth
        held = found[0]
    return len(path)


def read_toml(text: str, name: str) -> tuple[str, dict[str, Any]]:
    """The text, with the quotes straightened if a word processor curled them, and what it holds."""
    if text.lstrip().startswith("{\\rtf"):
        raise CardprintError(
            f"{name} was saved as rich text. Save it as plain text: in TextEdit, first choose Format, "
            "then Make Plain Text."
        )
    if (held := parsed(text)) is not None:
        return text, held
    text = WORDS.sub(_straightened, text)
    try:
        return text, tomllib.loads(f"{text}\n")
    except (ValueError, RecursionError) as error:
        where = re.search(r"at line (\d+)", str(error))
    lines = text.split("\n")
    if where:
        number, advice = _typo(lines, int(where[1]))
    else:
        number, advice = _last_setting(lines), "This is never closed. Add the missing ] or quote."
    typed = quoted(lines[number - 1].strip())
    raise placed(f"{name}, line {number}, at {typed}", CardprintError(advice))


def date_advice(typed: str) -> str:
    """How to mend a date. One that starts with its day or its month could be either, so is not guessed."""
    found = YEAR_FIRST.fullmatch(typed.strip(" \"'"))
    if not found or len(found[0]) < len("2027-1-4"):
        return DATE_FORM
    year, month, day = map(int, found.groups()[:3])
    if not 1 <= month <= 12:
        return f"There is no month {month}. {DATE_FORM}"
    if not 1900 <= year <= 2179:
        return f"Check the year. {DATE_FORM}"
    try:
        date = datetime.date(year, month, day)
    except ValueError:
        return f"{datetime.date(year, month, 1):%B %Y} has no day {day}. Check the date."
    return f"Write just {date}{', with no time of day' if ':' in found[4] else ''}."


def _straightened(words: re.Match[str]) -> str:
    inside = words["single"] if words["double"] is None else words["double"]
    return words[0] if inside is None else f'"{inside}"'


def _last_setting(lines: list[str]) -> int:
    return max((number for number, line in enumerate(lines, 1) if SETTING.match(line)), default=1)


def _typo(lines: list[str], number: int) -> tuple[int, str]:
    """The line to mend, which may be above the one where the parser gave up, and how."""
    above, line = lines[: number - 1], lines[number - 1].strip()
    if parsed("\n".join(above)) is not None:
        if parsed(line):
            return number, "This is in the file twice. Keep one, and put all that you want in it."
        return number, _line_advice(line)
    opened = _last_setting(above)
    if SETTING.match(line) or line.startswith("["):
        return opened, "This list is never closed. Add a ] after its last item."
    if parsed(f"list = [{line}\n]") or parsed(f"list = [{line}\n"):
        filled = (at for at in range(number - 1, 0, -1) if above[at - 1].partition("#")[0].strip())
        return next(filled, number), "Add a comma after this, to part it from the next in the list."
    return number, _value_advice(above[opened - 1].partition("=")[0].strip(), line)


def _line_advice(line: str) -> str:
    if line.startswith("["):
        return "Write a heading like [rules.crazy-eights], with no spaces, on a line of its own."
    if setting := SETTING.match(line):
        return _value_advice(setting[1], setting[2])
    return (
        "Write a setting as one word, an = and its value, like large_print = 2. "
        "If this line is a note, start it with #."
    )


def _value_advice(key: str, value: str) -> str:
    if "\\" in value and key not in HEADINGS:
        return "In a file's path, write / in place of each backslash."
    if not value.startswith(('"', "'")):
        value = value.partition("#")[0].strip()
    if not value:
        return "Nothing follows the =. Give a value, or delete the line."
    if key == "starts":
        return date_advice(value)
    if key == "skip":
        dates = (date.strip() for date in value.strip("[]").split(","))
        wrong = next((date for date in dates if not parsed(f"date = {date}")), "")
        if wrong and len(re.findall(r"\d{4}", wrong)) < 2:
            return f"{quoted(wrong)} won't do. {date_advice(wrong)}"
    if key == "programme" or value.startswith("{"):
        return 'Write each entry on one line, with its quotes and commas: { week = 1, game = "hearts" },'
    if key in FORMS:
        return FORMS[key]
    if value[0].isdigit() and key not in ("name", "logo", "font"):
        return "Write a whole number in plain digits, like 1000, with no 0 in front and nothing after it."
    words = value.partition("#")[0].replace('"', "").strip(" ',;")
    return f"Words need one pair of quotes, and nothing after them: {key} = {quoted(words)}"


def _whole(default: int | None, low: int, high: int, what: str = "a whole number") -> Any:
    """A number's limits, and the advice for one that breaks them."""
    return Field(default, strict=True, ge=low, le=high, description=f"Give {what} from {low} to {high}")


class Entry(BaseModel, extra="forbid"):
    week: int | None = _whole(None, 1, MOST_WEEKS)
    game: str
    deals: int | None = _whole(None, 0, DAYS)
    puzzles: int = _whole(0, 0, DAYS)
    level: str | None = None
    technique: str | None = None
    lesson: str | None = None
    players: StrictInt | None = Field(None, description="Give how many play, as a whole number")
    rules: dict[str, Any] = {}
    rule_sheet: StrictBool = False
    night: StrictBool = False
    rounds: int | None = _whole(None, 1, ROUNDS[-1])
    hands: int | None = _whole(None, 1, HANDS[-1])


class Settings(BaseModel, extra="forbid"):
    format: StrictInt = FORMAT
    name: str = ""
    logo: str | None = None
    font: str | None = None
    address: str | None = None
    language: str | None = None
    paper: str = "letter"
    ink: str = "colour"
    back_offset: Any = (0, 0)
    members: Members | list[str] = Field(0, description=f"Give a number up to {MOST_MEMBERS}")
    large_print: int = _whole(0, 0, MOST_MEMBERS, "how many members need it, as a number")
    full_sets: StrictBool = False
    minutes: int = _whole(HOUR, MINUTES[0], MINUTES[-1], "a meeting's length in minutes,")
    pairs: StrictBool = False
    meets: str | None = None
    starts: Day | None = None
    skip: list[Day] = []
    weeks: int | None = _whole(None, 1, MOST_WEEKS)
    programme: list[Entry] = []
    rules: dict[str, dict[str, Any]] = {}
    notes: dict[str, Any] = {}


HEADINGS = {name: game.name for game in GAMES for name in (game.name, *game.aliases)}
HEADINGS |= {cousin: name for cousin, (name, _) in COUSINS.items()}
FIELDS = Entry.model_fields | Settings.model_fields
NUMBERS = {key: field.description for key, field in FIELDS.items() if field.description}
TICKS = [key for key, field in FIELDS.items() if field.annotation is bool]
# How to write a setting that is not even of the right kind.
FORMS = {
    **{key: f"{wanted}, in plain digits with no quotes." for key, wanted in NUMBERS.items()},
    **{key: f"Write {key} = true or {key} = false, in small letters with no quotes." for key in TICKS},
    **dict.fromkeys(("notes", *HEADINGS), NOTE_FORM),
    "members": f'{NUMBERS["members"]}, or a list of names, each in quotes: ["First name", "Second name"].',
    "rules": "Write them like rules = { top = 5 }. To hand out the rules, write rule_sheet = true.",
    "address": 'Give it in quotes, like "https://example.org/cards/".',
    "format": f"Write format = {FORMAT}.",
    "skip": "Put the dates in square brackets with commas between them, like [2027-01-11, 2027-02-15].",
    "programme": 'Write each entry like { week = 1, game = "hearts" }, with square brackets round them all.',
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
    if key in NUMBERS and type(typed) is int:
        return path, CardprintError(f"{wont}{NUMBERS[key]}.")
    return path, CardprintError(wont, FORMS.get(key, "Give one word or name, in quotes."))


def too_low(key: str) -> CardprintError | None:
    """A setting that is added at the end of the file falls under the last heading."""
    if key in ("note", "notes"):
        return CardprintError(NOTE_FORM)
    if key.replace("-", "_") in Settings.model_fields:
        return CardprintError("This is a setting of the whole club. Move it above the first heading in [ ].")
    return None


def stray_rule(key: str) -> CardprintError | None:
    if games := [game.name for game in GAMES if option_name(key) in game.house_rules({})]:
        return CardprintError(f"This is a house rule. Put it under its game's heading: [rules.{games[0]}].")
    return None


def _unknown(key: str, value: Any, holder: type[BaseModel]) -> CardprintError:
    name = option_name(key)
    if holder is Entry and (error := too_low(key)) and key != "weeks":
        return error
    if holder is Settings and isinstance(value, dict):
        for heading in get_close_matches(name.removeprefix("rules"), HEADINGS, n=1, cutoff=0.75):
            return CardprintError(f"For a game's house rules, write the heading [rules.{HEADINGS[heading]}].")
    if holder is Settings and isinstance(value, str) and (name in HEADINGS or name == "note"):
        return CardprintError(NOTE_FORM)
    return stray_rule(key) or misspelt("There is no such setting.", key, holder.model_fields)
