"""The commands for the club file."""

import datetime
from pathlib import Path
from typing import Annotated

import typer

from cardprint import api
from cardprint.cli.report import list_files, progress_bar
from cardprint.cli.settings import Settings, with_settings

CLUB_FILE = Path("club.toml")


def init(
    templates: Annotated[
        bool, typer.Option("--templates", help="Also copy out our wording, to edit.")
    ] = False,
    children: Annotated[
        bool, typer.Option("--children", help="A programme for children: small Montana, and puzzles.")
    ] = False,
    launcher: Annotated[
        bool, typer.Option("--launcher", help="Add the file to double-click to a club that lacks it.")
    ] = False,
) -> None:
    launcher = launcher or not CLUB_FILE.exists()
    list_files(api.init(templates=templates, children=children, launcher=launcher))
    opening = 'double-click "Open cardprint" in this folder, or run' if launcher else "run"
    typer.echo(f"To make the club yours and print its term, {opening}: cardprint serve", err=True)


@with_settings
def term(
    settings: Settings,
    club_file: Annotated[Path, typer.Argument(metavar="[CLUB.toml]", help="The club file.")] = CLUB_FILE,
    week: Annotated[
        list[str] | None,
        typer.Option(metavar="N", help="Print only this week, by its number or its date. May be repeated."),
    ] = None,
) -> None:
    only = [*map(_week, week)] if week else None
    with progress_bar() as progress:
        club, rules, out, work = settings.club, settings.chosen_rules, settings.out, settings.work(progress)
        weeks = api.term(club, weeks=only, rules=rules, out=out, **work) if settings.json else []
        files = [] if settings.json else api.print_term(club, weeks=only, rules=rules, out=out, **work)
    list_files(files)
    for record in (record for week in weeks for record in week):
        print(record.to_json())


def _week(typed: str) -> int | datetime.date:
    try:
        return int(typed) if typed.isdecimal() else datetime.date.fromisoformat(typed)
    except ValueError:
        raise api.CardprintError(
            f'--week takes a number such as 3, or a date such as 2027-01-18, not "{typed}".',
            parameter="weeks",
        ) from None
