"""Options that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from cardprint import api


def either(words: Iterable[str]) -> str:
    return " or ".join(", ".join(words).rsplit(", ", 1))


def game_argument(fits: Callable[[api.GameInfo], object]) -> Any:
    return typer.Argument(metavar="GAME", help=f"{either(game.game for game in api.games() if fits(game))}.")


def _page_option(*names: str, **details: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Pages", **details)


Game = Annotated[str, game_argument(lambda game: True)]
Patience = Annotated[str, game_argument(lambda game: game.max_players == 1)]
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
Json = Annotated[bool, typer.Option("--json", help="Write one JSON object a line, and no files.")]

Out = Annotated[Path, _page_option(metavar="DIR", help="The folder for the files.")]
Paper = Annotated[str | None, _page_option(metavar="letter|a4", help="The paper size; else letter.")]
Ink = Annotated[
    str | None, _page_option("--ink", metavar="INK", help="colour, mono (for a photocopier) or four-colour.")
]
LargePrint = Annotated[bool, _page_option("--large-print", help="Lay the pages out at 18 pt or more.")]
Html = Annotated[bool, _page_option("--html", help="Also write one file for phones and screen readers.")]
Font = Annotated[
    Path | None, _page_option(metavar="FILE", help="A TrueType font for letters that ours lacks.")
]
Club = Annotated[str | None, _page_option(metavar="NAME", help="The club's name, for the foot of each page.")]
