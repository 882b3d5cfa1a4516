"""The commands for the club file."""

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
) -> None:
    """Write club.toml, which holds your club's name, choices and programme."""
    list_files(api.init(templates=templates))
    typer.echo("Open club.toml in Notepad or TextEdit to make it yours. Then run: cardprint term", err=True)


@with_settings
def term(
    settings: Settings,
    club_file: Annotated[Path, typer.Argument(metavar="[CLUB.toml]", help="The club file.")] = CLUB_FILE,
) -> None:
    """Print the whole programme: a folder for each week."""
    with progress_bar() as progress:
        options = {"rules": settings.chosen_rules, "out": settings.out} | settings.work(progress)
        weeks = api.term(settings.club, **options) if settings.json else []
        files = [] if settings.json else api.print_term(settings.club, **options)
    list_files(files)
    for record in (record for week in weeks for record in week):
        print(record.to_json())
