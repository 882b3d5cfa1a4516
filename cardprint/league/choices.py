"""A league's choices and answers, and league.toml, which keeps them under a heading for each game."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from cardprint.clubfile.settings import place_of, read_toml
from cardprint.core.errors import CardprintError, choose, misspelt, placed, quoted, within
from cardprint.core.names import checked_names, identity, tidy
from cardprint.core.problems import Setting
from cardprint.core.reading import read_text
from cardprint.core.writing import Content, write_over
from cardprint.games import AnyGame, game_named
from cardprint.kinds.table.game import TableGame
from cardprint.league.left_out import CHANGED, held_at, spot
from cardprint.scores.questions import Choice, answer

LEAGUE_FILE = "league.toml"
WAYS = PLACES, WINS, SCORE, AVERAGE = "places", "wins", "score", "average"
BEST = range(1, 10_001)
ANSWERS = ("same", "different", "leave_out", "answer")
FORMS: dict[str, tuple[type, str]] = {
    "by": (str, 'Give a ranking in quotes, like "wins".'),
    "best": (int, "Give a whole number, with no quotes."),
    "count_unfinished": (bool, "Write true or false, with no quotes."),
    **dict.fromkeys(("nights", *ANSWERS), (list, 'Give a list, with each in quotes: ["one", "another"].')),
    "words": (dict, "Give each answer its words, in quotes."),
    "held": (dict, "Give each row that is left out its text, in quotes."),
}
# With the comments and empty lines above it, which are about what follows.
HEADING = re.compile(r"^(?:[ \t]*(?:#.*)?\n)*[ \t]*\[", re.MULTILINE)
Typed = Iterable[str] | Mapping[str, str]


@dataclass(frozen=True)
class League:
    """Each field is a key of the file. Files are named from the `folder`, and `nights` lie outside it.

    `words` has what an answer meant to whoever picked it, by its value, and `held` what a row said
    when it was left out."""

    folder: Path = field(default_factory=Path)
    by: str = PLACES
    best: int | None = None
    count_unfinished: bool = False
    nights: tuple[str, ...] = ()
    same: tuple[str, ...] = ()
    different: tuple[str, ...] = ()
    leave_out: tuple[str, ...] = ()
    answer: tuple[str, ...] = ()
    words: Mapping[str, str] = field(default_factory=dict)
    held: Mapping[str, str] = field(default_factory=dict)

    @property
    def settings(self) -> list[Setting]:
        return [Setting(name, value) for name in ANSWERS for value in getattr(self, name)]

    def given(self, setting: Setting, words: str = "", file: str = "") -> "League":
        """With this in place of any earlier answer to its question, which was about that `file`."""
        if setting.name in ("shape", "names"):
            setting = answer(setting.name, str(setting.value), file)
        name, value = setting
        if name not in ANSWERS:
            return self._with({name: _checked(name, True if value is None else value)})
        text = _checked(name, [value])[0]
        if name in ("leave_out", "answer"):
            text = re.sub(rf"^{re.escape(str(self.folder))}[/\\]", "", text)
        league = self
        for earlier in self.settings:
            if _subject(earlier) == _subject(Setting(name, text)):
                league = league.without(earlier)
        said = {**league.words, text: words} if words else league.words
        return league._with({name: (*getattr(league, name), text), "words": said})

    def without(self, setting: Setting) -> "League":
        kept = tuple(value for value in getattr(self, setting.name) if value != setting.value)
        words = {value: said for value, said in self.words.items() if value != setting.value}
        held = {value: text for value, text in self.held.items() if value != setting.value}
        return self._with({setting.name: kept, "words": words, "held": held})

    def _with(self, changes: Mapping[str, Any]) -> "League":
        return replace(self, **changes)


def as_typed(game: AnyGame, shape: str | None, names: Iterable[str] | None, **answers: Typed) -> League:
    """The answers that come with one command or call."""
    league = League()
    if shape and isinstance(game, TableGame) and game.scorecard:
        shape = choose(shape, (known.name for known in game.scorecard.shapes), "shape")
    players = ",".join('"{}"'.format(name.replace('"', '""')) for name in checked_names(names or ()))
    for setting in (Setting("shape", shape), Setting("names", players)):
        league = league.given(setting) if setting.value else league
    for name, typed in answers.items():
        texts = [f"{a}={b}" for a, b in typed.items()] if isinstance(typed, Mapping) else typed
        for text in [texts] if isinstance(texts, str) else texts:
            league = league.given(Setting(name, str(text)))
    return league


def _subject(setting: Setting) -> object:
    text = str(setting.value)
    if setting.name in ("same", "different"):
        return frozenset(map(identity, halves(text)))
    if setting.name == "answer" and f":{CHANGED}" in text:
        return "leave_out", halves(text)[0].replace(f":{CHANGED}", ":")
    return setting.name, halves(text)[0] if setting.name == "answer" else text


def halves(typed: str) -> tuple[str, str]:
    before, _, after = typed.rpartition("=")
    return before.strip(), tidy(after)


def _checked(name: str, value: Any) -> Any:
    if name not in FORMS:
        raise misspelt("There is no such setting.", name, FORMS)
    kind, form = FORMS[name]
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    is_right_kind = type(value) is kind
    if not (is_right_kind and all(isinstance(item, str) for item in items)):
        raise CardprintError(f"{quoted(value)} won't do. {form}", parameter=name)
    for typed in items if name in ("same", "different", "answer") else ():
        if not all(halves(typed)):
            needs = "a topic and a value" if name == "answer" else "two names"
            needs += ", with the one to keep second" * (name == "same")
            example = Setting(name, "zero=absent" if name == "answer" else "Jon=John")
            raise CardprintError(f"{quoted(typed)} needs {needs}: ", example, ".", parameter=name)
    if name == "by":
        return choose(value, WAYS, "ranking", "by")
    if name == "best":
        return within(value, BEST, Setting("best"))
    return tuple(value) if kind is list else value


def _opened(folder: Path, game: str) -> tuple[str, str, League]:
    """The file's text, the heading that the game has there, and its league."""
    path, heading, league = folder / LEAGUE_FILE, game_named(game).name, League(folder)
    text, held = read_toml(read_text(path, 1) if path.exists() else "", str(path))
    for title, table in held.items():
        keys = [title]
        try:
            if not isinstance(table, dict):
                raise CardprintError(f"Put this under a heading with its game, like [{heading}].")
            is_ours, values = game_named(title) is game_named(game), {}
            for key, value in table.items():
                keys[1:], name = [key], key.replace("-", "_")
                values[name] = _checked(name, value)
        except CardprintError as error:
            error.parameter = None
            raise placed(f"{path}, {place_of(text, keys)}", error) from None
        if is_ours:
            heading, league = title, replace(league, **values)
    return text, heading, league


def read_league(folder: Path | str, game: str) -> League:
    """What the folder's league.toml says of the game. With no such file, the defaults."""
    return _opened(Path(folder), game)[2]


def save_league(folder: Path | str, game: str, league: League) -> None:
    """Write what has changed into the folder's league.toml, whose comments stay."""
    import tomlkit

    text, heading, before = _opened(Path(folder), game)
    held = {place: league.held.get(place) or _held(Path(folder), place) for place in league.leave_out}
    league = replace(league, held={place: said for place, said in held.items() if said})
    # In one document, a new key would go below the comment that stands over the next heading.
    cuts = [0, *(found.start() for found in HEADING.finditer(text)), None]
    parts = [tomlkit.parse(text[start:end]) for start, end in pairwise(cuts)]
    tables: list[Any] = [part[heading] for part in parts if heading in part]
    tables = tables or [parts[-1].setdefault(heading, tomlkit.table())]
    for name in FORMS:
        old, new = getattr(before, name), getattr(league, name)
        written = ((table, key) for table in tables for key in table if key.replace("-", "_") == name)
        table, key = next(written, (tables[0], name))
        if new == old:
            continue
        if new in (None, {}):
            del table[key]
        elif isinstance(new, tuple):
            items = table.setdefault(key, tomlkit.array())
            for gone in (value for value in old if value not in new):
                items.remove(gone)
            items.extend(_checked(name, [value for value in new if value not in old]))
            items.multiline(multiline=True)
        else:
            table[key] = _checked(name, new)
    write_over(folder, {LEAGUE_FILE: Content("".join(part.as_string() for part in parts).encode())})


def _held(folder: Path, left_out: str) -> str:
    """A file that is gone or can't be read holds nothing."""
    file, _, place = left_out.rpartition(":")
    with suppress(CardprintError):
        return held_at(folder / file.strip(), spot(place))
    return ""


def record(folder: Path | str, game: str, choice: Choice, file: str = "") -> None:
    """Keep the choice that was picked for a question about that `file`."""
    save_league(folder, game, read_league(folder, game).given(choice.setting, choice.words, file))
