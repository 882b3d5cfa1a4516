"""The commands that only report."""

import sys
from dataclasses import asdict
from json import dumps
from pathlib import Path
from textwrap import fill
from typing import Annotated

import typer

from cardprint import api
from cardprint.cli import options as opt
from cardprint.cli.report import counted, progress_bar
from cardprint.cli.sources import Sources, earlier_deals

FALSE_RECORD = 1


def verify(
    records: Annotated[
        Path, typer.Argument(metavar="RECORDS.jsonl", help="A file of records, or - for input.")
    ],
    jobs: opt.Jobs = None,
    json: opt.Json = False,
) -> None:
    with progress_bar() as progress:
        checks = api.verify(records, jobs=jobs, progress=progress)
    false = sum(not check.ok for check in checks)
    for check in checks:
        outcome = f"ok, {check.message}." if check.ok else f"FALSE. {check.message}"
        print(dumps(asdict(check)) if json else f"line {check.line}, {check.code or check.game}: {outcome}")
    if not json:
        print(f"{counted(len(checks), 'record')} checked, {false or 'none'} false.")
    if false:
        raise typer.Exit(FALSE_RECORD)


def explain(sources: Sources, jobs: opt.Jobs = None, json: opt.Json = False) -> None:
    club = api.read_club(missing_ok=True)
    with progress_bar() as progress:
        records = earlier_deals(sources, jobs, progress)
        told = api.explain(records, club=club.name, style=club.style, jobs=jobs, progress=progress)
    if not json:
        print("\n\n\n".join(explanation.text for explanation in told))
        return
    for explanation in told:
        print(explanation.to_json())
        if not explanation.plans:
            print(explanation.text, file=sys.stderr)


def games(json: opt.Json = False) -> None:
    for game in api.games():
        print(dumps(asdict(game)) if json else _described(game))


def _described(game: api.GameInfo) -> str:
    players = counted(game.max_players, "player")
    if game.min_players < game.max_players:
        players = f"{game.min_players} to {players}"
    lines = [f"{' or '.join((game.game, *game.aliases))} ({players})", f"  {game.summary}"]
    if game.techniques:
        names = f"Techniques: {', '.join(game.techniques)}"
        lines.append(
            fill(names, 100, initial_indent="  ", subsequent_indent=" " * 14, break_on_hyphens=False)
        )
    for rule in game.rules:
        default = ("no", "yes")[rule.default] if isinstance(rule.default, bool) else rule.default
        setting = f"    {rule.name}={default}".ljust(28)
        lines.append(
            fill(f"{rule.meaning} ({rule.values})", 100, initial_indent=setting, subsequent_indent=" " * 28)
        )
    return "\n".join(lines) + "\n"
