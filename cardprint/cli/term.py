"""The commands for the club file."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from cardprint import api
from cardprint.cli import options as opt
from cardprint.cli.desk import Desk, at_desk
from cardprint.cli.report import list_files, progress_bar
from cardprint.club.club import CLUB_FILE
from cardprint.games import GAMES, share_rules


def init(
    templates: Annotated[bool, opt.flag("--templates", help="Also copy out our wording, to edit.")] = False,
) -> None:
    """Write club.toml, which holds your club's name, choices and programme."""
    list_files(api.init(templates=templates))
    typer.echo("Open club.toml in Notepad or TextEdit to make it yours. Then run: cardprint term", err=True)


@at_desk
def term(
    desk: Desk,
    club_file: Annotated[Path, typer.Argument(metavar="[CLUB.toml]", help="The club file.")] = Path(
        CLUB_FILE
    ),
) -> None:
    """Print the whole programme: a folder for each week."""
    in_force = share_rules(GAMES, desk.rules_for_several(GAMES))
    club = replace(desk.club, rules={game.name: rules for game, rules in zip(GAMES, in_force, strict=True)})
    with progress_bar() as progress:
        weeks = api.term(club, out=desk.out, jobs=desk.jobs, progress=progress) if desk.json else []
        files = [] if desk.json else api.print_term(club, out=desk.out, jobs=desk.jobs, progress=progress)
    list_files(files)
    for record in (record for week in weeks for record in week):
        print(record.to_json())
