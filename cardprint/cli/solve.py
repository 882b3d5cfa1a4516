"""The command that answers a member's own deal."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from cardprint import api
from cardprint.cli import options as opt
from cardprint.cli.report import list_files, progress_bar
from cardprint.cli.settings import Settings, with_settings

STANDARD_INPUT = Path("-")
READINGS = {
    "dealing-order": "in dealing order",
    "rows": "row by row",
    "rows-from-base": "row by row, from the base up",
    "columns": "column by column",
    "columns-face-up-last": "column by column, with the face-up card last",
    "columns-face-up-first": "column by column, with the face-up card first",
}


@with_settings
def solve(
    settings: Settings,
    game: opt.Patience,
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE | -]",
            help="The cards as on the table or in dealing order, or JSON Lines; up to 5 MB.",
        ),
    ] = None,
    seconds: Annotated[float, typer.Option(metavar="S", help="How long to search each deal.")] = 10,
    code: Annotated[
        str | None,
        typer.Option("--code", metavar="CODE", help="A printed deal, or the one that the position is from."),
    ] = None,
    reshuffles_used: Annotated[
        int, typer.Option(metavar="N", help="Reshuffles taken before the position.")
    ] = 0,
    encoding: opt.Encoding = None,
) -> None:
    rules = settings.rules(game)
    settings.check_ready()
    if file is None and code is None:
        if sys.stdin.isatty():
            raise api.CardprintError("Name the file that holds the deal, or give a deal's --code.")
        file = STANDARD_INPUT
    # A bar would get in the way of somebody who is typing the deal.
    with progress_bar(hidden=file == STANDARD_INPUT and sys.stdin.isatty()) as progress:
        work = settings.work(progress)
        ask = partial(api.solve, game, file, code=code, reshuffles_used=reshuffles_used, encoding=encoding)
        records = ask(seconds=seconds, rules=rules, **work)
        files = [] if settings.json else api.print_answers(records, **settings.pages, **work)
    for number, record in enumerate(records, 1):
        if record.reading and record.table and not settings.json:
            print(f"Your cards were read {READINGS[record.reading]}. Check that this is your table:")
            print(*(f"  {line}" for line in record.table), sep="\n")
        answer = f"Deal {number}: {api.verdict_of(record)}"
        print(record.to_json() if settings.json else answer)
    list_files(files)
