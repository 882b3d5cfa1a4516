"""The command that opens the organiser's page."""

from typing import Annotated

import typer


def serve(
    port: Annotated[int, typer.Option(metavar="N", show_default=False, help="Else any that is free.")] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only show the page's address.")] = False,
) -> None:
    from cardprint.web import server

    server.serve(port, open_browser=not no_browser)
