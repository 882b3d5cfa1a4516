"""The options that all printing commands share, merged with the club file."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Any, TypedDict

from cardprint import api
from cardprint.api.printing import ready_stationery
from cardprint.cli import options as opt
from cardprint.club.club import CLUB_FILE, TEMPLATE_FOLDER
from cardprint.core.options import HouseRules, option_name
from cardprint.games import AnyGame, game_named


class Pages(TypedDict):
    out: Path
    club: str
    style: api.Style


@dataclass(frozen=True)
class Desk:
    """`club` has the flags already applied to it, but for `flagged`, the house rules from `--rule`."""

    club: api.Club
    flagged: HouseRules
    out: Path
    jobs: int | None
    json: bool

    @property
    def pages(self) -> Pages:
        return Pages(out=self.out, club=self.club.name, style=self.club.style)

    def rules(self, game: str) -> HouseRules:
        return {**self.club.rules.get(game_named(game).name, {}), **self.flagged}

    def rules_for_several(self, games: Sequence[AnyGame]) -> HouseRules:
        flagged = set(map(option_name, self.flagged))
        standing = (
            (game.name, rule) for game in games for rule in self.club.rules.get(game.name, {}).items()
        )
        return {
            **{f"{game}.{name}": value for game, (name, value) in standing if name not in flagged},
            **self.flagged,
        }

    def check_ready(self) -> None:
        """Refuse now what would be refused after the long work."""
        if not self.json:
            ready_stationery(**self.pages)


def _desk(
    club_file: Path | None,
    *,
    rule: opt.Rule = None,
    out: opt.Out = Path("output"),
    paper: opt.Paper = None,
    ink: opt.Ink = None,
    large_print: opt.LargePrint = False,
    font: opt.Font = None,
    club: opt.Club = None,
    jobs: opt.Jobs = None,
    json: opt.Json = False,
) -> Desk:
    if club_file or Path(CLUB_FILE).exists():
        standing = api.read_club(club_file or CLUB_FILE)
    else:
        standing = api.Club(
            style=api.Style(templates=TEMPLATE_FOLDER if Path(TEMPLATE_FOLDER).is_dir() else None)
        )
    flags: dict[str, Any] = {"paper": paper, "ink": ink, "font": font, "large_print": large_print}
    style = replace(standing.style, **{name: flag for name, flag in flags.items() if flag is not None})
    name = standing.name if club is None else club
    return Desk(replace(standing, name=name, style=style), opt.read_rules(rule), out, jobs, json)


def at_desk(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the shared options in place of the first parameter, which gets them as a `Desk`."""
    own = list(inspect.signature(command).parameters.values())[1:]
    shared = list(inspect.signature(_desk).parameters.values())[1:]

    @wraps(command)
    def run(**given: Any) -> None:
        options = {parameter.name: given.pop(parameter.name) for parameter in shared}
        command(_desk(given.get("club_file"), **options), **given)

    run.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *shared)}
    return run
