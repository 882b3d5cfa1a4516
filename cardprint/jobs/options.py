"""The options that several jobs share. One that is added here appears on both faces."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from cardprint.core.problems import OtherJob, Part, Problem
from cardprint.page.style import Ink, Paper

if TYPE_CHECKING:
    from cardprint.jobs.catalogue import GameInfo


@dataclass(frozen=True)
class Option:
    """How a parameter is asked for: by the command if it has `help`, and by the form if it has a `label`."""

    help: Part = ""
    metavar: str = ""
    type: Any = str
    heading: str = "Options"  # in the command's help
    default: object = None  # if no function's signature gives one

    label: str = ""
    hint: str = ""
    kind: Literal["text", "date", "lines", "cards"] = "text"
    preset: object = None  # what the form starts with, if not the default
    choices: Iterable[object] | Callable[["GameInfo"], Iterable[object]] = ()
    words: Mapping[str, str] = field(default_factory=dict)  # for choices; "" leaves the matter to cardprint
    suits: Callable[["GameInfo"], object] = lambda game: True


# An option under this heading is typed without a flag.
ARGUMENTS = "Arguments"
LISTED = Problem('"', OtherJob("games"), '" lists them.')

# A job has each of these that its functions have as a parameter.
SHARED = {
    "players": Option(
        "How many are playing.",
        "N",
        int,
        label="Players at a table",
        choices=lambda game: game.table_sizes(),
        words={"": "The usual number"},
        suits=lambda game: game.max_players > 1,
    ),
    "names": Option(
        "The players, with commas between them.",
        '"A,B,C"',
        label="Names",
        hint="One to a line. Leave it empty to write them in by hand.",
        kind="lines",
    ),
    "seed": Option(
        "Any words. The same seed gives the same deals.",
        "TEXT",
        label="Shuffle word",
        hint="Any words. The same words give the same cards again.",
    ),
    "booklet": Option(
        "Also make a folded book, with the solutions at the back.",
        type=bool,
        label="Also make a folded book, with the solutions at the back",
    ),
    "encoding": Option("The file's encoding, if not Unicode or Windows-1252.", "NAME"),
}

# Fields of the `Style`, which are laid over the club's.
STYLE = {
    "paper": Option(
        "The paper size; else letter.", "letter|a4", str, "Pages", label="Paper", choices=[*Paper]
    ),
    "ink": Option(
        "colour, mono (for a photocopier) or four-colour.",
        "INK",
        heading="Pages",
        label="Ink (mono is for a photocopier)",
        choices=[*Ink],
    ),
    "large_print": Option("Lay the pages out at 18 pt or more.", "", bool, "Pages", label="Large print"),
    "html": Option(
        "Also write one file for phones and screen readers.",
        type=bool,
        heading="Pages",
        label="Also make a file for phones and screen readers",
    ),
    "font": Option("A TrueType font for letters that ours lacks.", "FILE", Path, "Pages"),
}

# What a job has whatever its functions take: one that only reports, and one that prints.
REPORTING = {
    "jobs": Option("How many cores to use. The results are the same.", "N", int),
    "json": Option("Write one JSON object a line, and no files.", type=bool),
}
PRINTING = {
    "rules": Option(Problem("A house rule; repeat it for more. ", LISTED), "OPTION=VALUE", list[str]),
    **REPORTING,
    "out": Option("The folder for the files.", "DIR", Path, "Pages", default=Path("output")),
    **STYLE,
    "club": Option("The club's name, for the foot of each page.", "NAME", heading="Pages"),
}
