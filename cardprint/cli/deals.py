"""The commands that print deals."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from cardprint import api
from cardprint.api.work import Progress
from cardprint.cli import options as opt
from cardprint.cli.desk import Desk, at_desk
from cardprint.cli.report import HOW_TO_PRINT, list_files, progress_bar, show_fresh_seed

LEVELS = "gentle, easy, medium, hard or expert"
Booklet = Annotated[
    bool, opt.flag("--booklet", help="Also make a folded book, with the solutions at the back.")
]


@at_desk
def week(
    desk: Desk,
    game: Annotated[
        str, typer.Argument(metavar="GAME", help="montana, pyramid, solitaire, or hearts for puzzles.")
    ] = "montana",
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
    """Print a dated deal for each day, with hints and solutions."""
    first, rules = opt.read_date(start), desk.rules(game)

    def make(progress: Progress | None) -> list[api.Record]:
        return api.week(
            game,
            seed=seed,
            start=first,
            days=days,
            level=level,
            rules=rules,
            club=desk.club.name,
            jobs=desk.jobs,
            progress=progress,
        )

    _deliver(make, desk, booklet)


@at_desk
def deal(
    desk: Desk,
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
    """Print undated deals with hints and solutions, or a table game's hands with an example round."""
    rules = desk.rules(game)

    def make(progress: Progress | None) -> list[api.Record]:
        return api.deal(
            game,
            seed=seed,
            level=level,
            count=count,
            players=players,
            rules=rules,
            jobs=desk.jobs,
            progress=progress,
        )

    show_fresh_seed(seed, _deliver(make, desk, booklet))


@at_desk
def puzzle(
    desk: Desk,
    game: Annotated[str, typer.Argument(metavar="GAME", help="hearts.")] = "hearts",
    seed: opt.Seed = None,
    level: Annotated[
        str | None, typer.Option("--level", metavar="LEVEL", help=f"{LEVELS}; else easy.")
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", help="How many puzzles, up to 1000.")] = 1,
    booklet: Booklet = False,
) -> None:
    """Print endgame puzzles, with hints and proved answers."""
    rules = desk.rules(game)

    def make(progress: Progress | None) -> list[api.Record]:
        return api.puzzle(
            game, seed=seed, level=level, count=count, rules=rules, jobs=desk.jobs, progress=progress
        )

    show_fresh_seed(seed, _deliver(make, desk, booklet))


@at_desk
def reprint(
    desk: Desk,
    sources: Annotated[
        list[str], typer.Argument(metavar="CODE... | RECORDS.jsonl", help="Deal codes, or a file of records.")
    ],
    booklet: Booklet = False,
) -> None:
    """Print earlier deals again, from the codes at the foot of their pages or from their records."""
    if desk.flagged:
        print("A deal keeps the house rules that it was made with, so --rule is not used.", file=sys.stderr)

    def make(progress: Progress | None) -> list[api.Record]:
        files = [source for source in sources if _is_file(source)]
        codes = _whole_codes([source for source in sources if source not in files])
        stored = [record for file in files for record in api.read_records(file)]
        return stored + (api.reprint(codes, jobs=desk.jobs, progress=progress) if codes else [])

    _deliver(make, desk, booklet)


def _is_file(source: str) -> bool:
    return (
        source == "-"
        or any(char in source for char in "./\\")
        or (len(source) < 99 and Path(source).is_file())
    )


def _whole_codes(words: list[str]) -> list[str]:
    """A code typed with spaces for its hyphens arrives in pieces."""
    codes: list[str] = []
    for index, word in enumerate(words):
        starts_code = len(word) >= 12 or [len(piece) for piece in words[index : index + 3]] == [4, 4, 4]
        if codes and (len(codes[-1]) < 12 or not starts_code) and len(word) < 12:
            codes[-1] += f"-{word}"
        else:
            codes.append(word)
    return codes


def _deliver(
    make: Callable[[Progress | None], list[api.Record]],
    desk: Desk,
    booklet: bool,
) -> list[api.Record]:
    desk.check_ready()
    with progress_bar() as progress:
        records = make(progress)
        files = (
            []
            if desk.json
            else api.print_deals(records, booklet=booklet, **desk.pages, jobs=desk.jobs, progress=progress)
        )
    list_files(files)
    if booklet and files:
        print(HOW_TO_PRINT["booklet"], file=sys.stderr)
    for record in records if desk.json else ():
        print(record.to_json())
    return records
