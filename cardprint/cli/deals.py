"""The commands that print deals."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from cardprint import api
from cardprint.api.printing import ready_house
from cardprint.api.work import Progress
from cardprint.cli import options as opt
from cardprint.cli.report import list_files, progress_bar, show_fresh_seed

LEVELS = "gentle, easy, medium, hard or expert"


def week(
    game: opt.Game = "montana",
    seed: opt.Seed = None,
    start: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="The first day, like 2027-01-04; else the coming Monday."),
    ] = None,
    days: Annotated[int, typer.Option(metavar="N", help="How many days, up to 1000.")] = 7,
    level: Annotated[
        str | None, typer.Option("--level", metavar="LEVEL", help=f"{LEVELS}; else rising through the week.")
    ] = None,
    rule: opt.Rule = None,
    out: opt.Out = Path("output"),
    paper: opt.Paper = "letter",
    ink: opt.Ink = "colour",
    large_print: opt.LargePrint = False,
    font: opt.Font = None,
    club: opt.Club = "",
    jobs: opt.Jobs = None,
    json: opt.Json = False,
) -> None:
    """Print a dated deal for each day, with hints and solutions."""
    first, rules = opt.read_date(start), opt.read_rules(rule)
    style = api.Style(paper=paper, ink=ink, large_print=large_print, font=font)

    def make(progress: Progress | None) -> list[api.Record]:
        return api.week(
            game,
            seed=seed,
            start=first,
            days=days,
            level=level,
            rules=rules,
            club=club,
            jobs=jobs,
            progress=progress,
        )

    _deliver(make, out, club, style, jobs, json)


def deal(
    game: opt.Game,
    seed: opt.Seed = None,
    level: Annotated[
        str | None,
        typer.Option("--level", metavar="LEVEL", help=f"{LEVELS}, or any for a plain shuffle; else easy."),
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", help="How many deals, up to 1000.")] = 1,
    players: Annotated[int | None, typer.Option(metavar="N", help="How many are playing.")] = None,
    rule: opt.Rule = None,
    out: opt.Out = Path("output"),
    paper: opt.Paper = "letter",
    ink: opt.Ink = "colour",
    large_print: opt.LargePrint = False,
    font: opt.Font = None,
    club: opt.Club = "",
    jobs: opt.Jobs = None,
    json: opt.Json = False,
) -> None:
    """Print undated deals with hints and solutions, or a table game's hands with an example round."""
    rules = opt.read_rules(rule)
    style = api.Style(paper=paper, ink=ink, large_print=large_print, font=font)

    def make(progress: Progress | None) -> list[api.Record]:
        return api.deal(
            game,
            seed=seed,
            level=level,
            count=count,
            players=players,
            rules=rules,
            jobs=jobs,
            progress=progress,
        )

    show_fresh_seed(seed, _deliver(make, out, club, style, jobs, json))


def puzzle(
    game: Annotated[str, typer.Argument(metavar="GAME", help="hearts.")] = "hearts",
    seed: opt.Seed = None,
    level: Annotated[
        str | None, typer.Option("--level", metavar="LEVEL", help=f"{LEVELS}; else easy.")
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", help="How many puzzles, up to 1000.")] = 1,
    rule: opt.Rule = None,
    out: opt.Out = Path("output"),
    paper: opt.Paper = "letter",
    ink: opt.Ink = "colour",
    large_print: opt.LargePrint = False,
    font: opt.Font = None,
    club: opt.Club = "",
    jobs: opt.Jobs = None,
    json: opt.Json = False,
) -> None:
    """Print endgame puzzles, with hints and proved answers."""
    rules = opt.read_rules(rule)
    style = api.Style(paper=paper, ink=ink, large_print=large_print, font=font)

    def make(progress: Progress | None) -> list[api.Record]:
        return api.puzzle(
            game, seed=seed, level=level, count=count, rules=rules, jobs=jobs, progress=progress
        )

    show_fresh_seed(seed, _deliver(make, out, club, style, jobs, json))


def reprint(
    sources: Annotated[
        list[str], typer.Argument(metavar="CODE... | RECORDS.jsonl", help="Deal codes, or a file of records.")
    ],
    rule: opt.Rule = None,
    out: opt.Out = Path("output"),
    paper: opt.Paper = "letter",
    ink: opt.Ink = "colour",
    large_print: opt.LargePrint = False,
    font: opt.Font = None,
    club: opt.Club = "",
    jobs: opt.Jobs = None,
    json: opt.Json = False,
) -> None:
    """Print earlier deals again, from the codes at the foot of their pages or from their records."""
    style = api.Style(paper=paper, ink=ink, large_print=large_print, font=font)
    if rule:
        print("A deal keeps the house rules that it was made with, so --rule is not used.", file=sys.stderr)

    def make(progress: Progress | None) -> list[api.Record]:
        files = [source for source in sources if _is_file(source)]
        codes = _whole_codes([source for source in sources if source not in files])
        stored = [record for file in files for record in api.read_records(file)]
        return stored + (api.reprint(codes, jobs=jobs, progress=progress) if codes else [])

    _deliver(make, out, club, style, jobs, json)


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
    out: Path,
    club: str,
    style: api.Style,
    jobs: int | None,
    json: bool,
) -> list[api.Record]:
    if not json:
        ready_house(out, club, style)
    with progress_bar() as progress:
        records = make(progress)
        files = (
            []
            if json
            else api.print_deals(records, out=out, club=club, style=style, jobs=jobs, progress=progress)
        )
    list_files(files)
    for record in records if json else ():
        print(record.to_json())
    return records
