"""Earlier deals, named by their codes or by files of records."""

from pathlib import Path
from typing import Annotated

import typer

from cardprint import api

Sources = Annotated[
    list[str], typer.Argument(metavar="CODE... | RECORDS.jsonl", help="Deal codes, or a file of records.")
]


def earlier_deals(sources: list[str], jobs: int | None, progress: api.Progress | None) -> list[api.Record]:
    files = [source for source in sources if _is_file(source)]
    codes = _whole_codes([source for source in sources if source not in files])
    stored = [record for file in files for record in api.read_records(file)]
    return stored + (api.reprint(codes, jobs=jobs, progress=progress) if codes else [])


def _is_file(source: str) -> bool:
    return (
        source == "-"
        or any(char in source for char in "./\\")
        or (len(source) < 99 and Path(source).is_file())
    )


def _whole_codes(words: list[str]) -> list[str]:
    """A code typed with spaces for its hyphens arrives in pieces."""
    codes: list[str] = []
    for index, word in enumerate(words):
        starts_code = len(word) >= 12 or [len(piece) for piece in words[index : index + 3]] == [4, 4, 4]
        if codes and (len(codes[-1]) < 12 or not starts_code) and len(word) < 12:
            codes[-1] += f"-{word}"
        else:
            codes.append(word)
    return codes
