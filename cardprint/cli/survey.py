"""The command that asks how hard a game is."""

from functools import partial
from typing import Annotated

import typer

from cardprint import api
from cardprint.cli import options as opt
from cardprint.cli.report import list_files, progress_bar
from cardprint.cli.settings import Settings, with_settings

TITLES = {"winnable": "can be won", "unwinnable": "can't be won", "unknown": "undecided"}


@with_settings
def survey(
    settings: Settings,
    game: opt.Patience,
    count: Annotated[int, typer.Option(metavar="N", help="How many shuffles, up to 100000.")] = 200,
    seed: Annotated[str, typer.Option(metavar="TEXT", help="Other words give other shuffles.")] = "survey",
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="How long to search each; else a fixed, repeatable effort."),
    ] = None,
) -> None:
    settings.check_ready()
    with progress_bar() as progress:
        ask = partial(api.survey, game, count=count, seed=seed, seconds=seconds, **settings.work(progress))
        ours = ask(rules=settings.rules(game))
        usual = None if settings.json or ours.rules == api.house_rules(game)[ours.game] else ask()
    if settings.json:
        print(ours.to_json())
        return
    print(_table(ours, "your house rules" if usual else "the usual rules"))
    if usual:
        print(_table(usual, "the usual rules"))
    list_files(api.print_survey(ours, usual, **settings.pages))


def _table(survey: api.Survey, rules: str) -> str:
    lines = [f"{survey.game} under {rules}, with 95% confidence intervals:"]
    for name, part in survey.shares.items():
        title, bounds = TITLES.get(name, f"model {name} wins"), f"{part.low:.1%} to {part.high:.1%}"
        lines.append(f"  {title:20}{part.count:7} of {part.of:<7}{part.share:7.1%}  ({bounds})")
    return "\n".join(lines) + "\n"
