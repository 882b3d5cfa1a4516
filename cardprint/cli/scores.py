"""The commands for keeping score."""

from json import dumps
from pathlib import Path
from typing import Annotated

import typer

from cardprint import api
from cardprint.api.scoring import pad_names
from cardprint.cli import options as opt
from cardprint.cli.desk import Desk, at_desk
from cardprint.cli.report import list_files, show_fresh_seed
from cardprint.games import game_named

Names = Annotated[str | None, typer.Option(metavar='"A,B,C"', help="The players, with commas between them.")]


@at_desk
def scorepad(
    desk: Desk,
    game: opt.Game,
    players: Annotated[int | None, typer.Option(metavar="N", help="How many are playing.")] = None,
    names: Names = None,
    pages: Annotated[int, typer.Option(metavar="N", help="How many sheets, up to 200.")] = 1,
    csv: Annotated[bool, opt.flag("--csv", help='Write an empty file to fill in for "score".')] = False,
) -> None:
    """Print blank score sheets, or a club log for a patience game."""
    rules = desk.rules(game)
    if desk.json:
        chosen = game_named(game)
        in_force = chosen.house_rules(rules)
        print(
            dumps(
                {
                    "game": chosen.name,
                    "rules": in_force,
                    "players": pad_names(chosen, in_force, players, names),
                }
            )
        )
        return
    list_files(
        api.print_scorepad(
            game,
            players=players,
            names=names,
            pages=pages,
            csv=csv,
            rules=rules,
            **desk.pages,
        )
    )


@at_desk
def score(
    desk: Desk,
    game: Annotated[str, typer.Argument(metavar="GAME", help="hearts, crazy-eights-scored or peanuts.")],
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="CSV, TSV, xlsx or ods, up to 2 MB each.")
    ],
    encoding: opt.Encoding = None,
) -> None:
    """Check typed-in scores and print them. Several files give the season's standings."""
    books = api.score(game, files, rules=desk.rules(game), encoding=encoding)
    written = [] if desk.json else api.print_scores(books, **desk.pages)
    for book in books:
        totals = ", ".join(f"{name} {total}" for name, total in book.totals.items())
        outcome = f"{' and '.join(book.winners)} won" if book.finished else "The game goes on"
        print(book.to_json() if desk.json else f"{book.file}: {totals}. {outcome}.")
    list_files(written)


@at_desk
def tournament(
    desk: Desk,
    game: opt.Game,
    names: Names = None,
    rounds: Annotated[int, typer.Option(metavar="N", help="How many rounds, up to 12.")] = 3,
    deals: Annotated[int, typer.Option(metavar="N", help="How many set deals each round has, up to 12.")] = 1,
    seed: opt.Seed = None,
) -> None:
    """Print the seating, table cards, pads and deals for a club night."""
    sittings = api.tournament(
        game, names or desk.club.names, rounds=rounds, deals=deals, seed=seed, rules=desk.rules(game)
    )
    list_files([] if desk.json else api.print_tournament(sittings, **desk.pages))
    for sitting in sittings if desk.json else ():
        print(sitting.to_json())
    show_fresh_seed(seed, sittings[0].deals)
