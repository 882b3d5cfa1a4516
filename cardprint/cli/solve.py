"""The command that answers a member's own deal."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from cardprint import api
from cardprint.cli import options as opt
from cardprint.cli.desk import Desk, at_desk
from cardprint.cli.report import counted, list_files, progress_bar
from cardprint.core.errors import CardprintError
from cardprint.core.reading import STANDARD_INPUT, read_text
from cardprint.core.records import Verdict

MOST_MEGABYTES = 5


@at_desk
def solve(
    desk: Desk,
    game: Annotated[str, typer.Argument(metavar="GAME", help="montana, pyramid or solitaire.")],
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE | -]", help="The cards in dealing order, or JSON Lines; up to 5 MB."),
    ] = None,
    seconds: Annotated[float, typer.Option(metavar="S", help="How long to search each deal.")] = 10,
    code: Annotated[
        str | None,
        typer.Option(
            "--code", metavar="CODE", help="A printed deal, or the one that a Montana position is from."
        ),
    ] = None,
    reshuffles_used: Annotated[
        int, typer.Option(metavar="N", help="Reshuffles taken before the position.")
    ] = 0,
    encoding: opt.Encoding = None,
) -> None:
    """Say whether a deal that you typed can be won, and show how."""
    rules = desk.rules(game)
    desk.check_ready()
    if file is None and code is None:
        if sys.stdin.isatty():
            raise CardprintError("Name the file that holds the deal, or give a deal's --code.")
        file = Path(STANDARD_INPUT)
    text = None if file is None else read_text(file, MOST_MEGABYTES, encoding)
    with progress_bar() as progress:
        records = api.solve(
            game,
            text,
            seconds=seconds,
            code=code,
            reshuffles_used=reshuffles_used,
            rules=rules,
            jobs=desk.jobs,
            progress=progress,
        )
        files = (
            [] if desk.json else api.print_answers(records, **desk.pages, jobs=desk.jobs, progress=progress)
        )
    for number, record in enumerate(records, 1):
        print(
            record.to_json() if desk.json else f"Deal {number}: {_answer(record)} {record.note or ''}".strip()
        )
    list_files(files)


def _answer(record: api.Record) -> str:
    if record.verdict is Verdict.WINNABLE:
        return f"winnable, in {counted(len(record.moves or ()), 'move')}."
    if record.verdict is Verdict.UNWINNABLE:
        return "unwinnable. A search tried every way of playing it."
    return "unknown. Allow more time with --seconds."
