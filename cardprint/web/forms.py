"""Forms as data: their fields, what was typed in them, and where a refusal belongs."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import quote

from flask import abort, url_for
from werkzeug.datastructures import MultiDict

from cardprint.clubfile.club import Club
from cardprint.core.errors import CardprintError
from cardprint.core.options import spell
from cardprint.jobs.catalogue import GameInfo, house_rules, in_words
from cardprint.jobs.job import STYLE, Kind, Option
from cardprint.page.style import Language
from cardprint.web.speaking import game_title, spoken, titled

RULE = "rules."
LONGEST_LIST = 12


@dataclass(frozen=True)
class Field:
    """`name` is the job's parameter, so that a refusal finds its field. `choices` has values with words."""

    name: str
    label: str
    kind: Kind = "text"
    default: object = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    help: str = ""


@dataclass(frozen=True)
class Group:
    """Fields under one heading. A `folded` group opens when it is asked for, or holds a refusal."""

    title: str
    fields: Sequence[Field]
    folded: bool = False


@dataclass
class Form:
    """A field that was not sent has its default, so that a bare button asks for the defaults.

    A refusal that names no field is about the `main` one, if there is one."""

    groups: Sequence[Group]
    typed: "MultiDict[str, str]" = field(default_factory=MultiDict)
    refusal: CardprintError | None = None
    main: str = ""

    def __post_init__(self) -> None:
        self.fields = {own.name: own for group in self.groups for own in group.fields}

    def shown(self, name: str) -> str:
        # A tick box follows a hidden "no" of the same name, since browsers send nothing for an empty box.
        sent = self.typed.getlist(name)
        return sent[-1] if sent else spelt(self.fields[name].default) if name in self.fields else ""

    def text(self, name: str) -> str | None:
        return self.shown(name).strip() or None

    def lines(self, name: str) -> list[str]:
        return [line.strip() for line in self.shown(name).splitlines() if line.strip()]

    def names(self, name: str) -> list[str]:
        """Commas part the names on a lone line, or on one with several. "Bo, junior" in a list is one."""
        lines, known, names = self.lines(name), spelt(self.fields[name].default).splitlines(), []
        for line in lines:
            is_list = line not in known and (len(lines) == 1 or line.rstrip(",").count(",") > 1)
            # The reader refuses a field of over 128 KB, and no name is so long.
            is_list = is_list and len(line) < csv.field_size_limit()
            names += next(csv.reader([line], skipinitialspace=True)) if is_list else [line.rstrip(",")]
        return [each.strip() for each in names if each.strip()]

    def ticked(self, name: str) -> bool:
        return self.shown(name) == "yes"

    def number(self, name: str) -> int | None:
        if (typed := self.text(name)) is None:
            return None
        if not re.fullmatch(r"-?\d{1,9}", typed):
            raise CardprintError("Type a whole number, in figures.", parameter=name)
        return int(typed)

    def count(self, name: str) -> int:
        """A number that can't be left out."""
        number = self.number(name)
        return int(str(self.fields[name].default)) if number is None else number

    def value(self, name: str) -> object:
        """What was typed, as its kind of field reads it. A house rule is read by its game."""
        match self.fields[name].kind:
            case _ if name.startswith(RULE):
                return self.shown(name)
            case "tick":
                return self.ticked(name)
            case "number":
                return self.number(name)
            case "choice" if any(map(str.isdecimal, self.fields[name].choices)):
                return self.number(name)
            case "lines":
                return self.names(name)
            case "cards":
                return self.text(name) and self.shown(name).replace("\r\n", "\n")
        return self.text(name)

    def values(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: self.value(name) for name in names if name in self.fields}

    def changed(self) -> dict[str, Any]:
        """The values of the fields that are not as they were shown."""
        before = Form(self.groups)
        return self.values(name for name in self.fields if self.lines(name) != before.lines(name))

    def rules(self) -> dict[str, str]:
        return {name.removeprefix(RULE): self.shown(name) for name in self.fields if name.startswith(RULE)}

    @property
    def at_fault(self) -> str:
        """The field that the refusal stands beside, or nothing if it heads the form."""
        if self.refusal is None:
            return ""
        name = self.refusal.parameter or self.main
        return name if name in self.fields else ""

    @property
    def message(self) -> str:
        return self.spoken(self.refusal or "")

    def spoken(self, problem: object) -> str:
        return spoken(problem, {name: own.label for name, own in self.fields.items()})


def spelt(value: object) -> str:
    return "" if value is None else spell(value)


def choice(name: str, label: str, values: Iterable[object], default: object = "", unset: str = "") -> Field:
    """`unset` words a first choice that leaves the matter to cardprint."""
    words = {spelt(value): titled(spelt(value)) for value in values}
    return Field(name, label, "choice", default, {"": unset, **words} if unset else words)


def rule_fields(game: GameInfo, club: Club, prefix: str = RULE) -> list[Field]:
    """The game's own list of options, set as the club plays them."""
    in_force = house_rules(game.game, club.rules[game.game])[game.game]
    fields = []
    for rule in game.rules:
        name, values = f"{prefix}{rule.name}", game.choices[rule.name]
        label = rule.meaning[0].upper() + rule.meaning[1:]
        value = in_force[rule.name]
        if len(values) > LONGEST_LIST:
            fields.append(Field(name, label, "number", value))
        elif all(isinstance(each, str) for each in values):
            words = {spelt(each): in_words(game.game, {rule.name: each})[0] for each in values}
            fields.append(Field(name, label, "choice", value, words))
        else:
            fields.append(choice(name, label, values, value))
    return fields


def option_field(name: str, option: Option, default: object, game: GameInfo | None = None) -> Field:
    values = (option.choices(game) if game else ()) if callable(option.choices) else option.choices
    if values or option.words:
        listed = choice(name, option.label, values, default, option.words.get("", ""))
        return replace(listed, choices={**listed.choices, **option.words}, help=option.hint)
    kind: Kind = "tick" if option.type is bool else "number" if option.type in (int, float) else option.kind
    return Field(name, option.label, kind, default, help=option.hint)


def page_group(club: Club, *, paper_only: bool = False) -> Group:
    """A club that has an address gets the HTML edition unasked."""
    options = dict(STYLE)
    if club.style.templates:  # which may be in a language that is not on the list
        options["language"] = replace(STYLE["language"], words={"": "As usual", **STYLE["language"].words})
    else:
        club = club.overridden(language=club.style.language or Language.ENGLISH)
    fields = [
        option_field(name, option, getattr(club.style, name))
        for name, option in options.items()
        if option.label and not (name == "html" and (paper_only or club.style.html))
    ]
    return Group("Language, paper, ink and large print", fields, folded=True)


def styled(club: Club, form: Form) -> Club:
    """The club, with what was chosen in the `page_group`."""
    return club.overridden(**form.values(STYLE))


def game_tabs(page: str, games: list[GameInfo], chosen: str) -> tuple[GameInfo, list[tuple[str, str]]]:
    game = next((game for game in games if game.game == chosen), None) or abort(404)
    return game, [(url_for(page, game=each.game), game_title(each.game)) for each in games]


def key(kind: str, thing: str) -> str:
    """The name of the field that is about one player or file."""
    return f"{kind}.{quote(thing)}"


def ticks(kind: str, names: list[str], *, default: bool) -> list[Field]:
    return [Field(key(kind, name), name, "tick", default) for name in names]


def ticked(form: Form, kind: str, names: list[str]) -> list[str]:
    return [name for name in names if form.ticked(key(kind, name))]
