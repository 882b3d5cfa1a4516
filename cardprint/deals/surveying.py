"""Surveying plain shuffles."""

from cardprint.core.errors import within
from cardprint.core.options import HouseRules
from cardprint.core.problems import Setting
from cardprint.core.seeds import undated_numbers
from cardprint.core.work import Progress, each
from cardprint.core.writing import Folder, Written
from cardprint.deals.solving import require_seconds
from cardprint.deals.survey import ShuffleResult, Survey, tally, try_shuffle
from cardprint.games import patience_named
from cardprint.handouts.printing import print_set, ready_stationery
from cardprint.page.style import Style

SHUFFLES = range(1, 100_001)


def survey(
    game: str,
    *,
    count: int = 200,
    seed: str = "survey",
    seconds: float | None = None,
    rules: HouseRules | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Survey:
    """How many shuffles can be won. A seed gives the same shuffles under all rules and, unless
    `seconds` replaces the fixed effort for each, the same result every time."""
    chosen = patience_named(game)
    in_force = chosen.house_rules(rules or {})
    if seconds is not None:
        require_seconds(seconds)

    def result(index: int) -> ShuffleResult:
        return try_shuffle(chosen, in_force, next(undated_numbers(seed, index)), index, seconds)

    results = each(result, range(within(count, SHUFFLES, Setting("count"))), "Surveying", jobs, progress)
    return tally(chosen.name, in_force, seed, results)


def print_survey(
    ours: Survey,
    usual: Survey | None = None,
    *,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """A one-page chart, perhaps with the same survey under the usual rules beside it."""
    from cardprint.deals.survey_page import survey_document

    stationery = ready_stationery(out, club, style)
    chart = survey_document([ours, usual] if usual else [ours], stationery)
    return print_set(out, ours.game, {"survey": chart}, stationery, progress)
