"""A club file's settings as plain values, and checking changes to them that no file has yet."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from cardprint.clubfile.editing import edited, game_name, rule_name
from cardprint.clubfile.reading import Reader
from cardprint.clubfile.settings import Settings, reworded
from cardprint.core.dates import read_date
from cardprint.core.errors import CardprintError, misspelt, placed
from cardprint.games import game_named
from cardprint.page.style import read_offset


def settings_of(reader: Reader) -> dict[str, Any]:
    """Those that the file gives, with every game and rule by its own name, and every entry with its week."""
    settings, week = reader.file.model_dump(exclude_unset=True), 0
    for entry in settings.get("programme", ()):
        week = entry["week"] = entry.get("week") or week + 1
        entry["game"] = game_name(entry["game"])
        if "rules" in entry:
            entry["rules"] = _by_name(entry["rules"])
    if "rules" in settings:
        settings["rules"] = {game_name(game): _by_name(own) for game, own in settings["rules"].items()}
    return settings


def _by_name(rules: Mapping[str, Any]) -> dict[str, Any]:
    return {rule_name(name): value for name, value in rules.items()}


class Draft(Reader):
    """The file with `changes`. A refusal has no line, but names its setting, like `programme.3.level`.

    `uploads` has where any new logo or font is meanwhile."""

    def __init__(self, reader: Reader, changes: Mapping[str, Any], uploads: Mapping[str, Path]) -> None:
        self.uploads, self.changed, before = uploads, set(changes), settings_of(reader)
        changes = {key: self._read(key, value) for key, value in changes.items()}
        self._checked({key: value for key, value in changes.items() if value is not None})
        week = 0
        for entry in changes.get("programme") or ():
            week = entry["week"] = entry.get("week") or week + 1
        super().__init__(reader.path, edited(reader.text, before, changes))

    def _read(self, key: str, value: Any) -> Any:
        """A value as the file should have it, from the text that a form may give."""
        if key not in Settings.model_fields:
            raise misspelt("There is no such setting.", key, Settings.model_fields, key)
        if key == "rules":
            return {
                game_named(game).name: self._own(game, own, key, game) for game, own in (value or {}).items()
            }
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
        reworded(error, {"typing": ""})
        if path[0] == "programme" and path[1:] and "programme" not in self.changed:
            return placed(f"Week {settings_of(self)['programme'][path[1]]['week']}", error)
        return error

    def _warn(self, message: str, *path: str | int) -> None:
        """Whoever reads the saved file is told."""

    def _beside(self, key: str, name: str | None) -> Path | None:
        return self.uploads.get(key) or super()._beside(key, name)
