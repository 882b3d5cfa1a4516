"""Changing a club file's settings, and leaving the rest of its text as the organiser typed it."""

import re
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import pairwise, product, takewhile
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, Comment, InlineTable, Item, Whitespace
from tomlkit.items import Table as Headed

from cardprint.clubfile.reading import Reader
from cardprint.clubfile.settings import Settings, parsed
from cardprint.core.errors import CardprintError, misspelt, placed
from cardprint.core.options import option_name
from cardprint.core.reading import read_date
from cardprint.games import game_named
from cardprint.page.style import read_offset

Values = Mapping[str, Any]
Table = MutableMapping[str, Any]
# Stands in for a setting that is taken out, until its line can be cut back to its comment.
GONE = "\0gone"
GONE_LINE = re.compile(rf"(?m)^.*= *{re.escape(tomlkit.item(GONE).as_string())}[ \t]*")
BETWEEN_ITEMS = re.compile(r"(?:[\s,]|#.*)*")
# With the comments that stand directly over it.
HEADING = re.compile(r"""^(?:[ \t]*#.*\n)*[ \t]*(\[\[?)[ \t]*["']?([\w-]+).*\][ \t]*(?:#.*)?$""", re.M)
LONGEST_LINE = 90


def settings_of(reader: Reader) -> dict[str, Any]:
    """The settings that the file gives, with games and rules by their own names, and each entry's week."""
    settings = reader.file.model_dump(exclude_unset=True)
    for entry in settings.get("programme", ()):
        entry["game"] = game_name(entry["game"])
        if "rules" in entry:
            entry["rules"] = _by_name(entry["rules"])
    for game, own in settings.pop("rules", {}).items():
        settings.setdefault("rules", {}).setdefault(game_name(game), {}).update(_by_name(own))
    if "notes" in settings:
        settings["notes"] = {game_name(game): note for game, note in settings["notes"].items()}
    return settings


def _by_name(rules: Mapping[str, Any]) -> dict[str, Any]:
    return {rule_name(name): value for name, value in rules.items()}


class Draft(Reader):
    """The file with `changes`. A refusal has no line, but names its setting, like `programme.3.level`.

    `uploads` has where any new logo or font is meanwhile."""

    def __init__(self, reader: Reader, changes: Mapping[str, Any], uploads: Mapping[str, Path]) -> None:
        self.uploads, self.changed, before = uploads, set(changes), settings_of(reader)
        changes = {key: self._read(key, value) for key, value in changes.items()}
        checked = self._checked({key: value for key, value in changes.items() if value is not None})
        for entry, numbered in zip(changes.get("programme") or (), checked.programme, strict=True):
            entry["week"] = numbered.week
        super().__init__(reader.path, _edited(reader.text, before, changes))

    def _read(self, key: str, value: Any) -> Any:
        """A value as the file should have it, from the text that a form may give."""
        if key not in Settings.model_fields:
            raise misspelt("There is no such setting.", key, Settings.model_fields, key)
        if key == "rules":
            return {game_named(name).name: self._own(name, value[name], key, name) for name in value or ()}
        if key == "notes":
            return {game_named(game).name: note or None for game, note in (value or {}).items()}
        if key == "programme" and value:
            return [self._entry(index, entry) for index, entry in enumerate(value)]
        with self._at(key):
            if key == "starts" and value:
                return read_date(str(value), "The day")
            if key == "skip" and value:
                return [read_date(str(day), "The day") for day in value]
            if key == "back_offset" and value:
                return [int(number) if number.is_integer() else number for number in read_offset(value)]
        return value

    def _entry(self, index: int, entry: Mapping[str, Any]) -> dict[str, Any]:
        given = {key: value for key, value in entry.items() if value is not None}
        if "rules" in given:
            given["rules"] = self._own(given.get("game", ""), given["rules"], "programme", index)
        return given

    def _own(self, game: str, chosen: Mapping[str, Any], *path: str | int) -> dict[str, Any]:
        with self._at(*path):
            return dict(game_named(game).chosen_rules(chosen))

    def _placed(self, path: Sequence[str | int], error: CardprintError) -> CardprintError:
        within = []
        if len(path) == 2 and path[0] in ("programme", "rules") and error.parameter:
            within = [error.parameter.removeprefix(f"{path[0]}.")]
        error.parameter = ".".join(map(str, [path[0]] if path[0] == "skip" else [*path, *within]))
        if path[0] == "programme" and path[1:] and "programme" not in self.changed:
            return placed(f"Week {self.file.programme[int(path[1])].week}", error)
        return error

    def _warn(self, message: str, *path: str | int, kind: str = "") -> None:
        """Whoever reads the saved file is told."""

    def _beside(self, key: str) -> Path | None:
        return self.uploads.get(key) or super()._beside(key)


def _edited(text: str, before: Values, changes: Values) -> str:
    """`before` has the settings as they were read. None takes one out."""
    text = text if text.endswith("\n") or not text else f"{text}\n"
    for key, value in changes.items():
        if key == "rules":
            for game, chosen in value.items():
                text = _with_rules(text, game, chosen)
        elif key == "notes":
            text = _with_notes(text, value)
        elif value != before.get(key):
            text = _with_setting(text, key, before.get(key), value)
    return GONE_LINE.sub("", text)


def game_name(typed: str) -> str:
    with suppress(CardprintError):
        return game_named(typed).name
    return typed


def rule_name(typed: str) -> str:
    return option_name(typed).rpartition(".")[2]


def _with_setting(text: str, key: str, old: Any, new: Any) -> str:
    # Of two spellings, it is the later that counts.
    spelt = {typed.replace("-", "_"): typed for typed in parsed(text) or {}}.get(key, key)
    document = tomlkit.parse(text if new is None else _with_room_for(text, spelt))
    held = document.get(spelt)
    if not (isinstance(held, Array | AoT) and isinstance(new, list)):
        _set(document, spelt, new)
        return document.as_string()
    sources = _sources(old or [], new)
    if key == "programme":
        _change_entries(held, old, new, sources)
    write = _as_table if isinstance(held, AoT) else lambda value: _item(value).as_string()
    order = [write(value) if source is None else source for source, value in zip(sources, new, strict=True)]
    if order == list(range(len(held))):
        return document.as_string()
    if isinstance(held, AoT):
        return rearranged_tables(document.as_string(), spelt, order)
    document[spelt] = rearranged(held, order)
    return document.as_string()


def _with_room_for(text: str, key: str) -> str:
    """A new setting goes under its example in a comment, or else last before the headings."""
    if key in (parsed(text) or {}):
        return text
    examples = (found.end() for found in re.finditer(rf"(?m)^# *{re.escape(key)} *=.*\n", text))
    top = text[: heading.start()] if (heading := HEADING.search(text)) else text
    last = len(re.sub(r"\n\s*\Z", "\n", top))
    drafts = (f"{text[:at]}{tomlkit.key(key).as_string()} = []\n{text[at:]}" for at in (*examples, last, 0))
    return next(draft for draft in drafts if key in (parsed(draft) or {}))


def _with_rules(text: str, game: str, chosen: Values) -> str:
    document = tomlkit.parse(text)
    rules = document.get("rules", {})
    if tables := [rules[heading] for heading in rules if game_name(heading) == game]:
        _set_everywhere(tables, chosen, rule_name)
    elif chosen and isinstance(rules, InlineTable):
        _set(rules, game, chosen)
    else:
        return _with_heading(text, f"rules.{game}", chosen)
    return document.as_string()


def _with_notes(text: str, by_game: Values) -> str:
    if "notes" not in (document := tomlkit.parse(text)):
        return _with_heading(text, "notes", by_game)
    _set_everywhere([document["notes"]], by_game, game_name)
    return document.as_string()


def _with_heading(text: str, heading: str, values: Values) -> str:
    return f"{text.rstrip()}\n\n[{heading}]\n{lines}".lstrip("\n") if (lines := _as_table(values)) else text


def _set_everywhere(tables: Sequence[Any], values: Values, meaning: Callable[[str], str]) -> None:
    """A rule or a note may stand under each of its game's names, and they must go on agreeing."""
    for name, value in values.items():
        places = [(table, key) for table in tables for key in table if meaning(key) == name]
        for table, key in places or [(tables[-1], name)]:
            _set(table, key, value)


def _sources(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """Which old item each new one is: one that has stayed in order, or has moved, or has been changed."""

    def content(item: Any) -> str:
        return repr(sorted({**item, "week": 0}.items()) if isinstance(item, dict) else item)

    def same_week(was: int, now: int) -> bool:
        return isinstance(old[was], dict) and old[was]["week"] == new[now]["week"]

    olds, news = list(map(content, old)), list(map(content, new))
    runs = SequenceMatcher(None, olds, news, autojunk=False).get_matching_blocks()
    found = {now + step: was + step for was, now, size in runs for step in range(size)}
    for alike in (lambda was, now: olds[was] == news[now], same_week):
        unclaimed = sorted(set(range(len(old))) - set(found.values()))
        for was, now in product(unclaimed, sorted(set(range(len(new))) - set(found))):
            if now not in found and alike(was, now) and was not in found.values():
                found[now] = was
    return [found.get(now) for now in range(len(new))]


def _change_entries(
    held: Array | AoT, old: Sequence[Values], new: Sequence[Values], sources: Sequence[int | None]
) -> None:
    week = 0
    for source, entry in zip(sources, new, strict=True):
        if source is not None:
            # An entry with no week of its own has the one after the entry before.
            was = {**old[source], "week": held[source].get("week", week + 1)}
            changes = {key: entry.get(key) for key in {**was, **entry} if was.get(key) != entry.get(key)}
            if isinstance(held, Array) and changes.keys() - (held[source].keys() & entry.keys()):
                held[source] = _item({**held[source].unwrap(), **changes})
            else:
                for key, value in changes.items():
                    _set(held[source], key, value)
        week = entry["week"]


def _set(table: Table, key: str, value: Any) -> None:
    held = table.get(key)
    if value is None and key in table and not isinstance(held, dict) and _has_comment(table, key):
        table[key] = GONE
    elif value is None:
        table.pop(key, None)
    elif isinstance(held, dict) and isinstance(value, dict) and not isinstance(held, InlineTable):
        for name in {**held, **value}:
            _set(held, name, value.get(name))
    else:
        # tomlkit counts the comments over the next heading as the end of this table.
        body = table.value.body if isinstance(table, Headed) else []
        tail = list(takewhile(lambda part: isinstance(part[1], Comment | Whitespace), reversed(body)))
        del body[len(body) - len(tail) :]
        table[key] = _item(value)
        body += reversed(tail)


def _has_comment(table: Table, key: str) -> bool:
    item = table.item(key) if isinstance(table, Headed | tomlkit.TOMLDocument) else None
    return isinstance(item, Item) and bool(item.trivia.comment)


def _item(value: Any) -> Item:
    """A value as TOML, spaced as the starter club file is."""
    if isinstance(value, dict):
        pairs = _as_table(value).rstrip().replace("\n", ", ")
        return tomlkit.value(f"{{ {pairs} }}")
    if isinstance(value, list):
        return rearranged(tomlkit.array(), [_item(each).as_string() for each in value])
    item: Item = tomlkit.item(value)
    return item


def _as_table(values: Values) -> str:
    given = ((key, value) for key, value in values.items() if value is not None)
    return "".join(f"{tomlkit.key(key).as_string()} = {_item(value).as_string()}\n" for key, value in given)


def rearranged(array: Array, order: Sequence[int | str]) -> Array:
    """Each item takes its comments with it, where tomlkit would leave them standing.

    `order` has the index of each item that stays, and the text of each new one."""
    text, items = array.as_string(), [item.as_string() for item in array]
    gaps, at = [], 1
    for item in (*items, "]"):
        gaps.append(next(BETWEEN_ITEMS.finditer(text, at))[0])
        at += len(gaps[-1]) + len(item)
    in_a_row = f"[{', '.join(each if isinstance(each, str) else items[each] for each in order)}]"
    if "\n" not in text and len(in_a_row) <= max(LONGEST_LINE, len(text)) and "{" not in in_a_row:
        return tomlkit.array(in_a_row)
    indent = next((gap.rpartition("\n")[2].replace(",", " ") for gap in gaps[:-1] if "\n" in gap), "  ")
    beside = [re.sub(r"^(\s*),|^\s*$", r"\1", gap.partition("\n")[0]).rstrip() for gap in gaps]
    above = [gap.partition("\n")[2].rpartition("\n") for gap in gaps]
    notes = [re.sub(r"(?m)^[ \t]*,", "", lines + end) for lines, end, _ in above]
    lines = list(zip(notes, items, beside[1:], strict=False))
    kept = (("", each, "") if isinstance(each, str) else lines[each] for each in order)
    body = "".join(f"{note}{indent}{item},{remark}\n" for note, item, remark in kept)
    # A comment with a line to itself may be about more than the item that has gone.
    left = "".join(note for index, note in enumerate(notes[:-1]) if index not in order and note.strip())
    return tomlkit.array(f"[{beside[0]}\n{body}{left}{notes[-1]}]")


def rearranged_tables(text: str, key: str, order: Sequence[int | str]) -> str:
    """Rearrange a list that is written as `[[key]]` headings. A new item is the text under its heading."""
    headings = list(HEADING.finditer(text))
    ends = pairwise([*(heading.start() for heading in headings), len(text)])
    before, after, tables = text[: headings[0].start()], "", []
    for heading, (start, end) in zip(headings, ends, strict=True):
        if (heading[2], heading[1]) == (key, "[["):
            tables.append(text[start:end])
        elif heading[2] == key:
            tables[-1] += text[start:end]
        elif tables:
            after += text[start:end]
        else:
            before += text[start:end]
    kept = [f"[[{key}]]\n{each}" if isinstance(each, str) else tables[each] for each in order]
    gone = "".join(table for index, table in enumerate(tables) if index not in order)
    left = "".join(re.findall(r"(?m)^[ \t]*#.*\n", gone))
    parts = (f"{part.rstrip()}\n" for part in (*kept, left, after) if part)
    return before + "\n".join(parts)
