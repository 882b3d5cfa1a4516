"""The options that all printing commands share."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

from cardprint import api
from cardprint.cli import options as opt


@dataclass(frozen=True)
class Settings:
    """`club` has the flags already applied to it, but for `--rule`, which depends on the game."""

    club: api.Club
    chosen_rules: Mapping[str, Any]
    out: Path
    jobs: int | None
    json: bool

    @property
    def pages(self) -> dict[str, Any]:
        return {"out": self.out, "club": self.club.name, "style": self.club.style}

    def work(self, progress: api.Progress | None) -> dict[str, Any]:
        return {"jobs": self.jobs, "progress": progress}

    def rules(self, games: str | Iterable[str]) -> Mapping[str, Any]:
        return self.club.rules_for(games, self.chosen_rules)

    def check_ready(self) -> None:
        if not self.json:
            api.check_printing(**self.pages)


def _settings(
    club_file: Path | None,
    *,
    rule: opt.Rule = None,
    out: opt.Out = Path("output"),
    paper: opt.Paper = None,
    ink: opt.Ink = None,
    large_print: opt.LargePrint = False,
    html: opt.Html = False,
    font: opt.Font = None,
    club: opt.Club = None,
    jobs: opt.Jobs = None,
    json: opt.Json = False,
) -> Settings:
    standing = api.read_club(club_file) if club_file else api.read_club(missing_ok=True)
    chosen = standing.overridden(
        name=club, paper=paper, ink=ink, font=font, large_print=large_print, html=html
    )
    return Settings(chosen, api.read_rules(rule or ()), out, jobs, json)


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the shared options in place of the first parameter, which gets them as a `Settings`."""
    own = list(inspect.signature(command).parameters.values())[1:]
    shared = list(inspect.signature(_settings).parameters.values())[1:]

    @wraps(command)
    def run(**given: Any) -> None:
        options = {parameter.name: given.pop(parameter.name) for parameter in shared}
        command(_settings(given.get("club_file"), **options), **given)

    run.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *shared)}
    return run
