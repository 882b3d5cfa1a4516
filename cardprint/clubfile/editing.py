"""Changing the settings in a club file's text, and leaving the rest as the organiser typed it."""

import re
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import product, takewhile
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, Comment, InlineTable, Item, Whitespace
from tomlkit.items import Table as Headed

from cardprint.clubfile.toml_lists import HEADING, rearranged, rearranged_tables
from cardprint.clubfile.toml_places import parsed
from cardprint.core.errors import CardprintError
from cardprint.core.options import option_name
from cardprint.games import game_named

Values = Mapping[str, Any]
Table = MutableMapping[str, Any]
# Stands in for a setting that is taken out, until its line can be cut back to its comment.
GONE = "\0gone"
GONE_LINE = re.compile(rf"(?m)^.*= *{re.escape(tomlkit.item(GONE).as_string())}[ \t]*")


def edited(text: str, before: Values, changes: Values) -> str:
    """`before` has the settings as they were read. None takes one out."""
    text = text if text.endswith("\n") or not text else f"{text}\n"
    for key, value in changes.items():
        if key == "rules":
            text = _with_rules(text, value)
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
    spelt = _spelt(parsed(text) or {}, key, lambda typed: typed.replace("-", "_"))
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


def _with_rules(text: str, by_game: Mapping[str, Values]) -> str:
    for game, chosen in by_game.items():
        document = tomlkit.parse(text)
        rules = document.get("rules", {})
        heading = _spelt(rules, game, game_name)
        if heading in rules:
            for name, value in chosen.items():
                table = document["rules"][heading]
                _set(table, _spelt(table, name, rule_name), value)
            text = document.as_string()
        elif chosen and isinstance(rules, InlineTable):
            _set(rules, game, chosen)
            text = document.as_string()
        elif chosen:
            text = f"{text.rstrip()}\n\n[rules.{game}]\n{_as_table(chosen)}".lstrip("\n")
    return text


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


def _spelt(table: Values, name: str, meaning: Callable[[str], str]) -> str:
    """The key by which the file has it. Of two, it is the later that counts."""
    return next((key for key in reversed(list(table)) if meaning(key) == name), name)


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
    """Spaced as the starter is."""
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
