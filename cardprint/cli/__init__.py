"""The command line. Commands only read options, call the API and report."""

import logging
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from cardprint import __version__
from cardprint.cli.command import Command, Group, RefusalError
from cardprint.cli.problems import spoken

REFUSED, INTERRUPTED = 2, 130
SETTINGS = {"help_option_names": ["--help", "-h"]}

# Each command's module and function, and what help says of it.
COMMANDS = {
    "serve.serve": "Open the organiser's page in your browser: every job, with no more typing here.",
    "deals.week": "Print a dated deal for each day, or a table game's puzzle, with hints and solutions.",
    "deals.deal": "Print undated deals with hints and solutions, or a table game's example round.",
    "deals.puzzle": "Print pencil puzzles, with proved answers.",
    "deals.reprint": "Print earlier deals again, from the codes on their pages or from their records.",
    "solve.solve": "Say whether a deal that you typed can be won, and show how.",
    "records.verify": "Replay each record's moves through the rules, and check what it claims.",
    "records.explain": "Show a patience deal's plans, notes and hints on the screen.",
    "course.course": "Print a workbook that teaches a game's techniques, and pocket cards that list them.",
    "rules.rules": "Print illustrated rules: a sheet a game, pocket cards or a booklet.",
    "scores.scorepad": "Print blank score sheets, or a club log for a patience game.",
    "scores.score": "Check typed-in scores and print them. Several games give the season's standings.",
    "tournament.tournament": "Seat a club night, and write its chart, table cards, pads and score workbook.",
    "standings.standings": "Rank a club night or a league, and print the standings and certificates.",
    "term.init": "Write club.toml, with your club's choices, and a file to double-click.",
    "term.term": "Print the whole programme: a folder for each week.",
    "survey.survey": "Find how many shuffled deals can be won under your house rules, and chart it.",
    "records.games": "List the games, their players, their techniques and their house rules.",
}


def _app(arguments: list[str]) -> typer.Typer:
    """Only the command that is asked for is loaded, so the list of them all comes at once."""
    app = typer.Typer(cls=Group, rich_markup_mode=None, context_settings=SETTINGS)
    app.callback()(about)
    for place, summary in COMMANDS.items():
        module, name = place.split(".")
        is_wanted = name in arguments or "_CARDPRINT_COMPLETE" in os.environ
        function = getattr(import_module(f"cardprint.cli.{module}"), name) if is_wanted else lambda: None
        app.command(name, cls=Command, help=summary, short_help=summary)(function)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"cardprint {__version__}")
        raise typer.Exit


def about(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A card club's printing. Start with "cardprint serve", which offers every job in your browser."""


class _Notices(logging.Handler):
    """Each is given once a run."""

    def __init__(self) -> None:
        super().__init__()
        self.given: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage() if record.args else spoken(record.msg)) not in self.given:
            self.given.add(message)
            # Looked up each time, because a progress bar stands in for it while it shows.
            print(message, file=sys.stderr)


_NOTICES = _Notices()


def run(arguments: list[str]) -> int:
    """Carry out a command, and give its exit status."""
    log = logging.getLogger("cardprint")
    log.addHandler(_NOTICES)
    _NOTICES.given.clear()
    log.setLevel(logging.INFO)
    try:
        return int(
            _app(arguments)(arguments or ["--help"], prog_name="cardprint", standalone_mode=False) or 0
        )
    except RefusalError as refusal:
        print(refusal, file=sys.stderr)
    except typer.TyperException as error:
        print(f"{error.format_message()} Add --help to see what can be typed.", file=sys.stderr)
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    return REFUSED
