"""What a job declares, and how a face has it carried out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from inspect import Parameter, signature
from typing import TYPE_CHECKING, Any, TypeVar

from cardprint.clubfile.club import Club
from cardprint.clubfile.opening import read_club
from cardprint.core.options import HouseRules
from cardprint.core.problems import Part
from cardprint.core.writing import Written
from cardprint.jobs.options import PRINTING, SHARED, STYLE, Option

if TYPE_CHECKING:
    from cardprint.jobs.catalogue import GameInfo

Result = TypeVar("Result")
Says = Callable[..., Iterable[Part]]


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
            case "style":
                return self.club.style
            case "rules":
                games = self.given.get("game", self.given.get("games") or ())
                return self.club.rules_for(games, self.chosen_rules)
        return self.given.get(name)
