"""The command for a club night."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from cardprint import api
from cardprint.cli import options as opt
from cardprint.cli.report import list_files
from cardprint.cli.scores import Names
from cardprint.cli.settings import Settings, with_settings


def _number(help: str) -> Any:
    return typer.Option(metavar="N", help=help)


def _change(*names: str, **details: Any) -> Any:
    return typer.Option(*names, rich_help_panel="When people come and go", **details)


@with_settings
def tournament(
    settings: Settings,
    game: Annotated[str, opt.game_argument(lambda game: game.max_players > 1)],
    names: Names = None,
    players: Annotated[
        int | None, _number("How many, for a chart of numbers before the names are known.")
    ] = None,
    rounds: Annotated[int | None, _number("How many rounds, up to 30; else 3.")] = None,
    hands: Annotated[int | None, _number("End each game after so many hands, up to 30.")] = None,
    deals: Annotated[
        int | None, _number("Set deals a round, up to 12; else 1. With 0, tables shuffle.")
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[=TABLE]", help="Keep a player at one table; repeat for more."),
    ] = None,
    date: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The night's date.")] = None,
    seed: opt.Seed = None,
    workbook: Annotated[
        Path | None,
        _change("--from", metavar="NIGHT.xlsx", help="Reseat the rounds that have no scores yet."),
    ] = None,
    arrives: Annotated[str | None, _change(metavar='"A,B"', help="With --from: who joins.")] = None,
    leaves: Annotated[str | None, _change(metavar='"A,B"', help="With --from: who goes home.")] = None,
) -> None:
    terms: dict[str, Any] = {"hands": hands, "keep": keep or (), "date": date, "seed": seed}
    terms |= {name: given for name, given in (("rounds", rounds), ("deals", deals)) if given is not None}
    terms["rules"] = settings.rules(game)
    if workbook and players is not None:
        raise api.CardprintError(
            "--from needs names. Use --arrives, --leaves or --names, and leave --players out."
        )
    if workbook:
        sittings = api.reseat(
            game, workbook, names or (), arrives=arrives or (), leaves=leaves or (), **terms
        )
    elif arrives or leaves:
        raise api.CardprintError(
            "--arrives and --leaves change a night that is seated. Add --from and its workbook."
        )
    else:
        members = () if players is not None else settings.club.names
        sittings = api.tournament(game, names or members, players=players, **terms)
    list_files([] if settings.json else api.print_tournament(sittings, **settings.pages))
    for sitting in sittings if settings.json else ():
        print(sitting.to_json())
    if seed is None and not workbook and (night := sittings[0].night):
        print(f"To get the same again, add --seed {night.seed}", file=sys.stderr)
