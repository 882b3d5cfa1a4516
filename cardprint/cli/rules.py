"""The command that prints the rules."""

from json import dumps
from pathlib import Path
from typing import Annotated

import typer

from cardprint import api
from cardprint.api.teaching import rule_games
from cardprint.cli import options as opt
from cardprint.cli.report import list_files
from cardprint.games import share_rules

HOW_TO_PRINT = {
    "cards": "Print on both sides, flipping on the long edge, and cut from cross to cross.",
    "booklet": "Print the booklet on both sides, flipping on the short edge. Then fold and staple it.",
}


def rules(
    games: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help="All games, if none is named.")
    ] = None,
    form: Annotated[
        str, typer.Option("--as", metavar="sheet|cards|booklet", help="What to print.")
    ] = "sheet",
    copies: Annotated[
        int | None, typer.Option(metavar="N", help="Pocket cards of each game; else 4.")
    ] = None,
    rule: opt.Rule = None,
    out: opt.Out = Path("output"),
    paper: opt.Paper = "letter",
    ink: opt.Ink = "colour",
    large_print: opt.LargePrint = False,
    font: opt.Font = None,
    club: opt.Club = "",
    json: opt.Json = False,
) -> None:
    """Print illustrated rules: a sheet a game, pocket cards or a booklet."""
    style, chosen = api.Style(paper=paper, ink=ink, large_print=large_print, font=font), opt.read_rules(rule)
    if json:
        named = rule_games(games or ())
        for game, in_force in zip(named, share_rules(named, chosen), strict=True):
            print(dumps({"game": game.name, "rules": in_force}))
        return
    list_files(
        api.print_rules(games or (), form=form, copies=copies, rules=chosen, out=out, club=club, style=style)
    )
    if form in HOW_TO_PRINT:
        typer.echo(HOW_TO_PRINT[form], err=True)
