"""Reading records from JSON Lines. Importing pydantic takes a moment, so only readers import this."""

import datetime
import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, Field, StrictBool, StrictStr, ValidationError

from cardprint.core.cards import Cards, read_cards
from cardprint.core.errors import CardprintError, at
from cardprint.core.levels import Level
from cardprint.core.records import FORMAT, Record, Verdict

MOST_MEGABYTES = 50
BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*")


class _Fields(BaseModel):
    """Fields that are not listed are ignored, so other programs may add their own."""

    game: str
    rules: dict[str, StrictBool | StrictStr | int] = {}
    code: str | None = None
    date: datetime.date | None = None
    seed: str | None = None
    deck: str | None = None
    reshuffles: tuple[str, ...] | None = None
    hands: tuple[str, ...] | None = None
    stock: str | None = None
    round: Annotated[int, Field(ge=0)] | None = None
    leader: Annotated[int, Field(ge=0)] | None = None
    hearts_broken: bool | None = None
    max_points: Annotated[int, Field(ge=0)] | None = None
    moon: bool | None = None
    at: Annotated[int, Field(ge=0)] | None = None
    choices: tuple[str, ...] | None = None
    technique: str | None = None
    answer: str | None = None
    scores: tuple[int, ...] | None = None
    verdict: Verdict | None = None
    moves: tuple[str, ...] | None = None
    level: Level | None = None
    win_rate: Annotated[float, Field(ge=0, le=1)] | None = None
    model: str | None = None
    seconds: float | None = None
    note: str | None = None
    from_code: str | None = None
    reshuffles_used: Annotated[int, Field(ge=0)] | None = None


CARD_FIELDS = ("deck", "reshuffles", "hands", "stock")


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
                raise CardprintError("This is not a whole JSON object. Was the file cut short, or edited?")
        yield line, fields
        line += text.count("\n", gap.end(), position)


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
        problem = "is missing" if fault["type"] == "missing" else f"is wrong ({fault['msg']})"
        raise CardprintError(f'The record\'s "{fault["loc"][0]}" {problem}.') from None
    for name in CARD_FIELDS:
        if checked[name] is not None:
            with at(f'in "{name}"'):
                checked[name] = _cards(checked[name])
    return Record(**checked)


def _cards(field: str | tuple[str, ...]) -> Cards | tuple[Cards, ...]:
    if isinstance(field, str):
        return read_cards(field)
    return tuple(map(read_cards, field))
