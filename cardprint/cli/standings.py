"""The command that ranks a night or a league."""

from pathlib import Path
from typing import Annotated

import typer

from cardprint import api
from cardprint.cli import options as opt
from cardprint.cli.report import counted, list_files, progress_bar
from cardprint.cli.settings import Settings, with_settings

SHOWN = 3


@with_settings
def standings(
    settings: Settings,
    game: opt.Game,
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE|FOLDER...",
            help="Nights' workbooks, single games, sheets of totals, or their folders.",
        ),
    ],
    by: Annotated[
        str,
        typer.Option(metavar="places|wins|score", help="What earns points. Places count opponents beaten."),
    ] = "places",
    best: Annotated[
        int | None, typer.Option(metavar="N", help="Count only each player's best N games.")
    ] = None,
    same: Annotated[
        list[str] | None,
        typer.Option(metavar='"Jon=John"', help="Two spellings of one person; repeat it for more."),
    ] = None,
    count_unfinished: Annotated[
        bool, typer.Option("--count-unfinished", help="Count games that were stopped early, as they stand.")
    ] = False,
    encoding: opt.Encoding = None,
) -> None:
    settings.check_ready()
    with progress_bar(hidden=settings.json) as progress:
        table = api.standings(
            game,
            files,
            by=by,
            best=best,
            same=same or (),
            count_unfinished=count_unfinished,
            rules=settings.rules(game),
            encoding=encoding,
            progress=progress,
        )
        written = [] if settings.json else api.print_standings(table, progress=progress, **settings.pages)
    if settings.json:
        print(*(placing.to_json() for placing in table.placings), sep="\n")
        return
    leaders = "; ".join(f"{one.place}. {one.player}" for one in table.placings if one.place <= SHOWN)
    print(f"After {counted(table.games, 'game')}: {leaders}")
    list_files(written)
