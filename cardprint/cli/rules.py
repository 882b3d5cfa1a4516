"""The command that prints the rules."""

from json import dumps
from typing import Annotated

import typer

from cardprint import api
from cardprint.cli.report import HOW_TO_PRINT, list_files
from cardprint.cli.settings import Settings, with_settings


@with_settings
def rules(
    settings: Settings,
    games: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help="All games, if none is named.")
    ] = None,
    form: Annotated[
        str, typer.Option("--as", metavar="sheet|cards|booklet", help="What to print.")
    ] = "sheet",
    copies: Annotated[
        int | None, typer.Option(metavar="N", help="Pocket cards of each game; else 4.")
    ] = None,
) -> None:
    """Print illustrated rules: a sheet a game, pocket cards or a booklet."""
    chosen = settings.rules(games or ())
    if settings.json:
        for game, in_force in api.house_rules(games or (), chosen).items():
            print(dumps({"game": game, "rules": in_force}))
        return
    list_files(api.print_rules(games or (), form=form, copies=copies, rules=chosen, **settings.pages))
    if form in HOW_TO_PRINT:
        typer.echo(HOW_TO_PRINT[form], err=True)
