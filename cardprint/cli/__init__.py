"""The command line. Every command but `serve` follows from a job."""

import logging
import os
import sys
from typing import Annotated

import typer

from cardprint import __version__
from cardprint.cli.problems import spoken
from cardprint.core.errors import CardprintError
from cardprint.jobs import JOBS

REFUSED, INTERRUPTED = 2, 130
SETTINGS = {"help_option_names": ["--help", "-h"]}


def _app(arguments: list[str]) -> typer.Typer:
    """Only the command that is asked for is loaded, so the list of them all comes at once."""
    app = typer.Typer(rich_markup_mode=None, context_settings=SETTINGS)
    app.callback()(about)
    app.command(short_help=serve.__doc__)(serve)
    for name, (_, summary) in JOBS.items():
        add = app.command(name, short_help=summary, add_help_option=False)
        if name in arguments or "_CARDPRINT_COMPLETE" in os.environ:
            from cardprint.cli.command import command

            add(command(name))
        elif not JOBS.keys() & arguments[:1]:
            add(lambda: None)
    return app


def serve(
    port: Annotated[int, typer.Option(metavar="N", show_default=False, help="Else any that is free.")] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only show the page's address.")] = False,
) -> None:
    """Open the organiser's page in your browser: every job, with no more typing here."""
    from cardprint.web import app as page

    page.serve(port, open_browser=not no_browser)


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
        app = _app(arguments)
        return int(app(arguments or ["--help"], prog_name="cardprint", standalone_mode=False) or 0)
    except CardprintError as refusal:
        print(spoken(refusal), file=sys.stderr)
    except typer.TyperException as error:
        print(f"{error.format_message()} Add --help to see what can be typed.", file=sys.stderr)
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    return REFUSED
