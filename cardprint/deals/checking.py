"""Reading stored records, and checking what they claim."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cardprint.core.codes import read_code
from cardprint.core.errors import CardprintError, FalseClaimError, at
from cardprint.core.reading import name_of, read_text
from cardprint.core.records import Record
from cardprint.core.work import Progress, each
from cardprint.games import game_for, game_named


@dataclass(frozen=True)
class Check:
    """What `verify` found for the record on one line: what it confirmed, or else what is false."""

    line: int
    game: str
    code: str | None
    ok: bool
    message: str


def verify(path: Path | str, *, jobs: int | None = None, progress: Progress | None = None) -> list[Check]:
    """Replay each record's moves through the rules, and check its code, verdict and level."""

    def check(numbered: tuple[int, Record]) -> Check:
        line, record = numbered
        with at(f"{name_of(Path(path))}, line {line}"):
            try:
                return Check(line, record.game, record.code, True, confirm(record))
            except FalseClaimError as error:
                return Check(line, record.game, record.code, False, str(error))

    return each(check, list(_numbered_records(Path(path))), "Checking", jobs, progress)


def read_records(path: Path | str) -> list[Record]:
    """The records in a JSON Lines file. A false one is refused, like one that can't be read."""
    records = []
    for line, record in _numbered_records(Path(path)):
        with at(f"{name_of(Path(path))}, line {line}"):
            confirm(record)
        records.append(record)
    return records


def confirm(record: Record) -> str:
    game = game_for(record)
    if record.code is not None:
        game.check_code(record, read_code(record.code))
    return game.check_claims(record)


def _numbered_records(path: Path) -> Iterator[tuple[int, Record]]:
    from cardprint.core.record_files import MOST_MEGABYTES, json_objects

    name = name_of(path)
    text = read_text(path, MOST_MEGABYTES)
    with at(name):
        objects = list(json_objects(text))
    if not objects:
        raise CardprintError(f"There are no records in {name}. Use the .jsonl file that cardprint wrote.")
    for line, fields in objects:
        with at(f"{name}, line {line}"):
            yield line, stored_record(fields)


def stored_record(fields: dict[str, Any]) -> Record:
    """With the default of any house rule that has been added since it was stored."""
    from cardprint.core.record_files import record_from

    record = record_from(fields)
    game = game_named(record.game)
    code = None if record.code is None else str(read_code(record.code))
    return replace(record, game=game.name, rules=game.house_rules(record.rules), code=code)
