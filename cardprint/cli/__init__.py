"""The command line. Commands only read options, call the API and report."""

import logging
import sys
from typing import Annotated

import typer

from cardprint import __version__
from cardprint.api import CardprintError
from cardprint.cli import (
    course,
    deals,
    records,
    rules,
    scores,
    serve,
    solve,
    standings,
    survey,
    term,
    tournament,
)
from cardprint.cli.command import Command, Group

REFUSED, INTERRUPTED = 2, 130

app = typer.Typer(cls=Group, no_args_is_help=True, context_settings={"help_option_names": ["--help", "-h"]})
for command in (
    serve.serve,
    deals.week,
    deals.deal,
    deals.puzzle,
    deals.reprint,
    solve.solve,
    records.verify,
    records.explain,
    course.course,
    rules.rules,
    scores.scorepad,
    scores.score,
    tournament.tournament,
    standings.standings,
    term.init,
    term.term,
    survey.survey,
    records.games,
):
    app.command(cls=Command)(command)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"cardprint {__version__}")
        raise typer.Exit


@app.callback()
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
        if record.getMessage() not in self.given:
            self.given.add(record.getMessage())
            # Looked up each time, because a progress bar stands in for it while it shows.
            print(record.getMessage(), file=sys.stderr)


_NOTICES = _Notices()


def run(arguments: list[str]) -> int:
    """Carry out a command, and give its exit status."""
    log = logging.getLogger("cardprint")
    log.addHandler(_NOTICES)
    _NOTICES.given.clear()
    log.setLevel(logging.INFO)
    try:
        return int(app(arguments or ["--help"], prog_name="cardprint", standalone_mode=False) or 0)
    except CardprintError as error:
        print(error, file=sys.stderr)
    except typer.TyperException as error:
        print(f"{error.format_message()} Add --help to see what can be typed.", file=sys.stderr)
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    return REFUSED
