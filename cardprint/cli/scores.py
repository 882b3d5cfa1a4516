"""The commands for keeping score."""

from json import dumps
from pathlib import Path
from typing import Annotated

import typer

from cardprint import api
from cardprint.cli import options as opt
from cardprint.cli.report import list_files
from cardprint.cli.settings import Settings, with_settings

Names = Annotated[str | None, typer.Option(metavar='"A,B,C"', help="The players, with commas between them.")]


@with_settings
def scorepad(
    settings: Settings,
    game: opt.Game,
    players: Annotated[int | None, typer.Option(metavar="N", help="How many are playing.")] = None,
    names: Names = None,
    pages: Annotated[int, typer.Option(metavar="N", help="How many sheets, up to 200.")] = 1,
    csv: Annotated[bool, typer.Option("--csv", help="Write an empty file to type the scores into.")] = False,
) -> None:
    rules = settings.rules(game)
    if settings.json:
        ((name, in_force),) = api.house_rules(game, rules).items()
        seats = api.pad_names(game, players=players, names=names, rules=rules)
        print(dumps({"game": name, "rules": in_force, "players": seats}))
        return
    list_files(
        api.print_scorepad(
            game, players=players, names=names, pages=pages, csv=csv, rules=rules, **settings.pages
        )
    )


@with_settings
def score(
    settings: Settings,
    game: Annotated[str, opt.game_argument(lambda game: "scores" in game.offers)],
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="CSV, TSV, xlsx or ods, up to 2 MB each.")
    ],
    encoding: opt.Encoding = None,
    names: Names = None,
    shape: Annotated[
        str | None,
        typer.Option(
            "--shape", metavar="SHAPE", help="What the cells hold, if in doubt: points, scores or totals."
        ),
    ] = None,
) -> None:
    books = api.score(game, files, rules=settings.rules(game), encoding=encoding, names=names, shape=shape)
    written = [] if settings.json else api.print_scores(books, **settings.pages)
    for book in books:
        totals = ", ".join(f"{name} {total}" for name, total in book.totals.items())
        outcome = f"{' and '.join(book.winners)} won" if book.finished else "The game goes on"
        print(book.to_json() if settings.json else f"{book.source}: {totals}. {outcome}.")
    list_files(written)
