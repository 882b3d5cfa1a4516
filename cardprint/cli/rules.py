"""The command that prints the rules."""

from dataclasses import replace
from json import dumps
from typing import Annotated

import typer

from cardprint import api
from cardprint.cli.report import list_files
from cardprint.cli.settings import Settings, with_settings


@with_settings
def rules(
    settings: Settings,
    games: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help="All games, if none is named.")
    ] = None,
    form: Annotated[
        str,
        typer.Option(
            "--as",
            metavar="sheet|cards|booklet|test-page",
            help="What to print. The test page lines up the backs of cards.",
        ),
    ] = "sheet",
    copies: Annotated[
        int | None, typer.Option(metavar="N", help="Pocket cards of each game; else 4.")
    ] = None,
    back_offset: Annotated[
        str | None, typer.Option(metavar="A,B", help="The test page's two numbers, for pocket cards.")
    ] = None,
) -> None:
    settings = replace(settings, club=settings.club.overridden(back_offset=back_offset))
    chosen = settings.rules(games or ())
    if settings.json:
        for game, in_force in api.house_rules(games or (), chosen).items():
            print(dumps({"game": game, "rules": in_force}))
        return
    list_files(api.print_rules(games or (), form=form, copies=copies, rules=chosen, **settings.pages))
    if form in api.HOW_TO_PRINT:
        typer.echo(api.HOW_TO_PRINT[form], err=True)
