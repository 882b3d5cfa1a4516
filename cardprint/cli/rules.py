"""The command that prints the rules."""

from json import dumps
from typing import Annotated

import typer

from cardprint import api
from cardprint.api.teaching import rule_games
from cardprint.cli.desk import Desk, at_desk
from cardprint.cli.report import HOW_TO_PRINT, list_files
from cardprint.games import share_rules


@at_desk
def rules(
    desk: Desk,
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
    named = rule_games(games or ())
    chosen = desk.rules_for_several(named)
    if desk.json:
        for game, in_force in zip(named, share_rules(named, chosen), strict=True):
            print(dumps({"game": game.name, "rules": in_force}))
        return
    list_files(api.print_rules(games or (), form=form, copies=copies, rules=chosen, **desk.pages))
    if form in HOW_TO_PRINT:
        typer.echo(HOW_TO_PRINT[form], err=True)
