"""The commands that print deals."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from cardprint import api
from cardprint.cli import options as opt
from cardprint.cli.report import list_files, progress_bar, show_fresh_seed
from cardprint.cli.settings import Settings, with_settings
from cardprint.cli.sources import Sources, earlier_deals

LEVELS = opt.either(api.LEVELS)
Booklet = Annotated[
    bool, typer.Option("--booklet", help="Also make a folded book, with the solutions at the back.")
]


@with_settings
def week(
    settings: Settings,
    game: Annotated[str, opt.game_argument(lambda game: game.offers & {"levels", "puzzles"})] = "montana",
    seed: opt.Seed = None,
    start: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="The first day, like 2027-01-04; else the coming Monday."),
    ] = None,
    days: Annotated[int, typer.Option(metavar="N", help="How many days, up to 1000.")] = 7,
    level: Annotated[
        str | None, typer.Option("--level", metavar="LEVEL", help=f"{LEVELS}; else rising through the week.")
    ] = None,
    booklet: Booklet = False,
) -> None:
    make = partial(api.week, game, seed=seed, start=start, days=days, level=level, rules=settings.rules(game))
    _deliver(partial(make, club=settings.club.name), settings, booklet)


@with_settings
def deal(
    settings: Settings,
    game: opt.Game,
    seed: opt.Seed = None,
    level: Annotated[
        str | None,
        typer.Option("--level", metavar="LEVEL", help=f"{LEVELS}, or any for a plain shuffle; else easy."),
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", help="How many deals, up to 1000.")] = 1,
    players: Annotated[int | None, typer.Option(metavar="N", help="How many are playing.")] = None,
    booklet: Booklet = False,
) -> None:
    rules = settings.rules(game)
    make = partial(api.deal, game, seed=seed, level=level, count=count, players=players, rules=rules)
    show_fresh_seed(seed, _deliver(make, settings, booklet))


@with_settings
def puzzle(
    settings: Settings,
    game: Annotated[str, opt.game_argument(lambda game: "puzzles" in game.offers)] = "hearts",
    seed: opt.Seed = None,
    level: Annotated[
        str | None, typer.Option("--level", metavar="LEVEL", help=f"{LEVELS}; else easy.")
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", help="How many puzzles, up to 1000.")] = 1,
    technique: Annotated[
        str | None, typer.Option(metavar="NAME", help='Practise one idea. "cardprint games" lists them.')
    ] = None,
    booklet: Booklet = False,
) -> None:
    make = partial(
        api.puzzle, game, seed=seed, level=level, count=count, technique=technique, rules=settings.rules(game)
    )
    show_fresh_seed(seed, _deliver(make, settings, booklet))


@with_settings
def reprint(settings: Settings, sources: Sources, booklet: Booklet = False) -> None:
    if settings.chosen_rules:
        print("A deal keeps the house rules that it was made with, so --rule is not used.", file=sys.stderr)
    _deliver(partial(earlier_deals, sources), settings, booklet)


def _deliver(make: Callable[..., list[api.Record]], settings: Settings, booklet: bool) -> list[api.Record]:
    with progress_bar() as progress:

        def dealing(doing: str, done: int, total: int) -> None:
            # The dealers have just set to work, so the printer is loaded and checked meanwhile.
            if not done:
                settings.check_ready()
            if progress:
                progress(doing, done, total)

        records, work = make(**settings.work(dealing)), settings.work(progress)
        files = [] if settings.json else api.print_deals(records, booklet=booklet, **settings.pages, **work)
    list_files(files)
    if booklet and files:
        print(api.HOW_TO_PRINT["booklet"], file=sys.stderr)
    for record in records if settings.json else ():
        print(record.to_json())
    return records
