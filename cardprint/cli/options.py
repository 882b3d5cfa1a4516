"""Options that several commands share."""

import datetime
import re
from pathlib import Path
from typing import Annotated, Any

import typer

from cardprint.core.errors import CardprintError, either, quoted
from cardprint.core.options import HouseRules
from cardprint.games import GAMES


def flag(name: str, **details: Any) -> Any:
    """An option with no value. Without a blank in its place, the help would show a programmer's `<bool>`."""
    return typer.Option(name, metavar=" ", **details)


def _page_option(*names: str, **details: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Pages", **details)


Game = Annotated[str, typer.Argument(metavar="GAME", help=f"{either(game.name for game in GAMES)}.")]
Seed = Annotated[
    str | None, typer.Option(metavar="TEXT", help="Any words. The same seed gives the same deals.")
]
Rule = Annotated[
    list[str] | None,
    typer.Option(
        metavar="OPTION=VALUE", help='A house rule; repeat it for more. "cardprint games" lists them.'
    ),
]
Jobs = Annotated[
    int | None, typer.Option(metavar="N", help="How many cores to use. The results are the same.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The file's encoding, if not Unicode or Windows-1252.")
]
Json = Annotated[bool, flag("--json", help="Write one JSON object a line, and no files.")]

Out = Annotated[Path, _page_option(metavar="DIR", help="The folder for the files.")]
Paper = Annotated[str | None, _page_option(metavar="letter|a4", help="The paper size; else letter.")]
Ink = Annotated[
    str | None, _page_option("--ink", metavar="INK", help="colour, mono (for a photocopier) or four-colour.")
]
LargePrint = Annotated[
    bool, flag("--large-print", rich_help_panel="Pages", help="Lay the pages out at 18 pt or more.")
]
Font = Annotated[
    Path | None, _page_option(metavar="FILE", help="A TrueType font for letters that ours lacks.")
]
Club = Annotated[str | None, _page_option(metavar="NAME", help="The club's name, for the foot of each page.")]


def read_rules(typed: list[str] | None) -> HouseRules:
    rules: dict[str, str] = {}
    for rule in typed or ():
        option, equals, value = (part.strip() for part in rule.partition("="))
        if not equals:
            raise CardprintError(f"--rule {quoted(rule)} needs a value. Write it like --rule reshuffles=1.")
        if rules.setdefault(option, value) != value:
            raise CardprintError(f"--rule {quoted(option)} is given twice, with different values. Keep one.")
    return rules


def read_date(typed: str | None) -> datetime.date | None:
    if typed is None:
        return None
    # Only year first is taken: 03/04/2027 is March in one country and April in the next.
    match = re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", typed.strip())
    try:
        if match:
            return datetime.date(*map(int, match.groups()))
    except ValueError as error:
        raise CardprintError(f"--start {quoted(typed)} is not in the calendar: {error}.") from None
    raise CardprintError(
        f"--start {quoted(typed)} is not a date. Write year, month and day, like 2027-01-04."
    )
