"""Reading records from JSON Lines. Importing pydantic takes a moment, so only readers import this."""

import dataclasses
import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field, NonNegativeInt, StrictBool, StrictStr, ValidationError, create_model

from cardprint.core.cards import read_cards
from cardprint.core.errors import CardprintError, at, either, quoted
from cardprint.core.levels import Level
from cardprint.core.records import FORMAT, Record, Verdict

MOST_MEGABYTES = 50
BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*")

COUNTS = ("round", "leader", "max_points", "at", "reshuffles_used")
# How a file holds the fields that it doesn't hold as `Record` does. Cards are text.
CARD_FIELDS = {"deck": str, "reshuffles": tuple[str, ...], "hands": tuple[str, ...], "stock": str}
AS_STORED: dict[str, Any] = {
    **{name: (kind | None, None) for name, kind in CARD_FIELDS.items()},
    **dict.fromkeys(COUNTS, (NonNegativeInt | None, None)),
    "game": (str, ...),
    "rules": (dict[str, StrictBool | StrictStr | int], {}),
    "win_rate": (Annotated[float, Field(ge=0, le=1)] | None, None),
}
AS_IN_RECORD: dict[str, Any] = {own.name: (own.type, None) for own in dataclasses.fields(Record)}
# Any other field is ignored, so other programs may add their own.
_Fields = create_model("Record", **AS_IN_RECORD | AS_STORED)
KINDS = {
    'house rules like {"target": 100}': ("rules",),
    'a date like "2027-01-04"': ("date",),
    "a list in square brackets, with each item in quotes": ("reshuffles", "hands", "choices", "moves"),
    "a list of whole numbers in square brackets": ("scores",),
    "a whole number, 0 or more": COUNTS,
    "a number from 0 to 1": ("win_rate",),
    "a number": ("seconds",),
    "true or false": ("hearts_broken", "moon"),
    either(Verdict): ("verdict",),
    either(Level): ("level",),
}


def json_objects(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line number. They may be spread over lines, or wrapped in a list."""
    decoder, position, line = json.JSONDecoder(), 0, 1
    while (gap := BETWEEN_OBJECTS.match(text, position)) and gap.end() < len(text):
        line += gap[0].count("\n")
        try:
            fields, position = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            with at(f"line {line}"):
                raise CardprintError(_why_unreadable(text[gap.end() :].partition("\n")[0]))
        yield line, fields
        line += text.count("\n", gap.end(), position)


def _why_unreadable(line: str) -> str:
    if line.startswith("{\\rtf"):
        return "The file was saved as rich text. Save it as plain text."
    if re.search(r"[“”]\s*[:,}\]]|[{\[:,]\s*[“”]", line):
        return 'This has curly quotes. Retype them as straight ones, "like this".'
    return "This is not a whole JSON object. Was the file cut short, or edited?"


def record_from(fields: dict[str, Any]) -> Record:
    version = fields.get("format", FORMAT)
    if version not in (FORMAT, str(FORMAT)):
        raise CardprintError(
            f"This cardprint reads format {FORMAT}, not {version!r:.20}. Install a newer one."
        )
    try:
        checked = dict(_Fields.model_validate(fields))
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        wanted = next((kind for kind, names in KINDS.items() if name in names), "text in quotes")
        wrong = f"wrong: it should be {wanted}, not {quoted(fault['input'])}"
        state = "missing" if fault["type"] == "missing" else wrong
        raise CardprintError(f'The record\'s "{name}" is {state}.') from None
    for name in (name for name in CARD_FIELDS if checked[name] is not None):
        with at(f'in "{name}"'):
            text = checked[name]
            checked[name] = read_cards(text) if isinstance(text, str) else tuple(map(read_cards, text))
    return Record(**checked)
