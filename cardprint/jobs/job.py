"""What a job declares, the options that several share, and how a face has it carried out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from cardprint.clubfile.club import Club
from cardprint.clubfile.keeping import read_club
from cardprint.core.options import HouseRules
from cardprint.core.problems import OtherJob, Part, Problem
from cardprint.core.writing import Written
from cardprint.page.style import LONGEST_NOTE, Ink, Language, Paper

if TYPE_CHECKING:
    from cardprint.jobs.catalogue import GameInfo


# Of a form's field. "cards" are lines whose spacing matters.
Kind = Literal["text", "number", "date", "choice", "tick", "lines", "cards", "file", "files"]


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
    kind: Kind = "text"
    preset: object = None  # what the form starts with, if not the default
    choices: Iterable[object] | Callable[["GameInfo"], Iterable[object]] = ()
    words: Mapping[str, str] = field(default_factory=dict)  # for choices; "" leaves the matter to cardprint
    suits: Callable[["GameInfo"], object] = lambda game: True


# An option under this heading is typed without a flag.
ARGUMENTS = "Arguments"
LISTED = Problem('"', OtherJob("games"), '" lists them.')

# A job has each of these that its functions have as a parameter. One added here appears on both faces.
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
        hint="One to a line, or all on one with commas. Leave it empty to write them in by hand.",
        kind="lines",
    ),
    "note": Option(
        f'Your own words under "At our club": up to {LONGEST_NOTE} characters.',
        "TEXT",
        label="At our club",
        hint=f"A line of your own, up to {LONGEST_NOTE} characters. Leave it empty for the club’s usual one.",
    ),
    "seed": Option(
        "Any words. The same seed gives the same deals.",
        "TEXT",
        label="Shuffle word",
        hint="Any words. The same words give the same cards again.",
    ),
    "booklet": Option(
        "Also make a folded booklet, with hints and answers at the back.",
        type=bool,
        label="Make a folded booklet too, with hints and answers at the back",
    ),
    "png": Option(
        "Also make a picture of each deal, for a newsletter.",
        type=bool,
        label="Make a picture of each deal to save, for a newsletter",
    ),
    "encoding": Option("The file's encoding, if not Unicode or Windows-1252.", "NAME"),
}

# Fields of the `Style`, which are laid over the club's.
STYLE = {
    "language": Option(
        "es for rules, pads, deal sheets and set-up sheets in Spanish.",
        "en|es",
        label="Language",
        hint="Rules, pads, deal sheets and set-up sheets are translated. The rest stays in English.",
        choices=[*Language],
        words={"en": "English", "es": "Español (Spanish)"},
    ),
    "paper": Option("The paper size; else letter.", "letter|a4", label="Paper", choices=[*Paper]),
    "ink": Option(
        "colour, mono (for a photocopier) or four-colour.",
        "INK",
        label="Ink (mono is for a photocopier)",
        choices=[*Ink],
    ),
    "large_print": Option("Lay the pages out at 18 pt or more.", type=bool, label="Large print"),
    "html": Option(
        "Also write one file for phones and screen readers.",
        type=bool,
        label="Also make a file for phones and screen readers",
    ),
    "font": Option("A TrueType font for letters that ours lacks.", "FILE", Path),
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
    **{name: replace(option, heading="Pages") for name, option in STYLE.items()},
    "club": Option("The club's name, for the foot of each page.", "NAME", heading="Pages"),
}


Result = TypeVar("Result")
Says = Callable[..., Iterable[Part]]

HOW_TO_PRINT = {
    "deals": "Print loose deals on both sides, since a sheet may have a back, and their hints on one side.",
    "course": "Print on both sides, flipping on the long edge. Staple the booklet down its left side.",
    "sheet": "Print on both sides, flipping on the long edge.",
    "cards": "Print on both sides, flipping on the long edge. Cut each sheet in half, from cross to cross.",
    "test-page": "Print on both sides at actual size, flipping on the long edge, and follow its steps.",
    "booklet": "Print the booklet on both sides, flipping on the short edge. Then fold and staple it.",
}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _nothing(made: object = None) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Screen:
    """A job's form on the page. It opens on the `usual` game, or on all of them if there is none."""

    title: str
    blurb: str
    usual: str = ""
    menu: str = ""  # its heading on the first screen
    main: str = ""  # the field that a refusal is about, if it names none
    paper_only: bool = False
    amend: Callable[[Mapping[str, Any]], Mapping[str, Any]] = lambda typed: {}
    say: Says = _nothing
    table: Callable[..., Sequence[str]] = _nothing  # lines of cards, to be shown as they are spaced


@dataclass(frozen=True, kw_only=True)
class Job:
    """Each function is given what `make` made, if there is a `make`, and then what it names of the `Order`.

    The job's options are its `own`, those in `SHARED` that `make` and `print` have as parameters, and the
    `common` ones. A function that only passes its order on lists under `calls` those that get it."""

    make: Callable[..., Any] | None = None
    print: Callable[..., list[Written]] | None = None
    calls: Sequence[Callable[..., Any]] = ()
    own: Mapping[str, Option] = field(default_factory=dict)
    common: Mapping[str, Option] = field(default_factory=lambda: PRINTING)
    suits: Callable[["GameInfo"], object] = lambda game: True
    also: Sequence["GameInfo"] = ()  # what it takes in place of a game
    report: Says = _nothing  # the command's results, for people
    json: Says | None = None  # the same for programs, if not the `to_json()` of each thing made
    advice: Says = _nothing  # on what to do with the files
    seed: Callable[..., object] = _nothing  # the one that was used, where leaving it out gives a fresh one
    found_false: Callable[..., object] = _nothing
    screen: Screen | None = None

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        found: dict[str, Parameter] = {}
        for function in filter(None, (*self.calls, self.make, self.print)):
            for name, parameter in signature(function).parameters.items():
                found.setdefault(name, parameter)
        return found

    @property
    def options(self) -> dict[str, Option]:
        """In the order of the form's fields. They include neither the game nor the `common` ones."""
        shared = (name for name in SHARED if name in self.parameters and name not in self.own)
        return {**self.own, **{name: SHARED[name] for name in shared}}

    def default(self, name: str) -> object:
        """`Parameter.empty` if it must be given."""
        if name in self.parameters and name not in self.common:
            return self.parameters[name].default
        return {**self.options, **self.common}[name].default


@dataclass(frozen=True)
class Order:
    """What was asked for, by parameter. None leaves a parameter to its default."""

    given: Mapping[str, Any]
    chosen_rules: HouseRules
    standing: Club | None = None  # if the club file has been read

    @cached_property
    def club(self) -> Club:
        """With what was asked for laid over it. A job that has no use for it never reads the file."""
        file = self.given.get("club_file")
        standing = self.standing or (read_club(file) if file else read_club(missing_ok=True))
        style = {name: self.given.get(name) for name in (*STYLE, "back_offset")}
        return standing.overridden(name=self.given.get("club"), **style)

    def call(self, function: Callable[..., Result], *first: object, **instead: object) -> Result:
        """Call it with these arguments, and with the order's value for each other parameter that has one."""
        names = list(signature(function).parameters)[len(first) :]
        values = {name: instead[name] if name in instead else self._value(name) for name in names}
        # For `out`, None is a choice: the files stay in memory.
        given = {name: value for name, value in values.items() if value is not None or name == "out"}
        return function(*first, **given)

    def _value(self, name: str) -> object:
        match name:
            case "order":
                return self
            case "club":
                return self.club.name
            case "members":
                return self.club.names
            case "style":
                return self.club.style
            case "rules":
                games = self.given.get("game", self.given.get("games") or ())
                return self.club.rules_for(games, self.chosen_rules)
        return self.given.get(name)
