"""The command that prints a course."""

import sys
from typing import Annotated

from cardprint import api
from cardprint.cli import options as opt
from cardprint.cli.report import list_files, progress_bar, show_fresh_seed
from cardprint.cli.settings import Settings, with_settings


@with_settings
def course(
    settings: Settings, game: Annotated[str, opt.game_argument(lambda game: True)], seed: opt.Seed = None
) -> None:
    settings.check_ready()
    with progress_bar() as progress:
        work = settings.work(progress)
        lessons = api.course(game, seed=seed, rules=settings.rules(game), **work)
        files = [] if settings.json else api.print_course(lessons, **settings.pages, **work)
    list_files(files)
    for lesson in lessons if settings.json else ():
        print(lesson.to_json())
    if files:
        print(api.HOW_TO_PRINT["course"], file=sys.stderr)
    show_fresh_seed(seed, lessons)
