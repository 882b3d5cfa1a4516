"""Surveying plain shuffles."""

from pathlib import Path

from cardprint.api.output import Written, write_set
from cardprint.api.printing import ready_stationery, rendered, styled_name
from cardprint.api.solving import require_seconds
from cardprint.api.work import Progress, each, within
from cardprint.club.survey import Survey, Trial, tally, trial
from cardprint.core.options import HouseRules
from cardprint.core.seeds import undated_numbers
from cardprint.games import patience_named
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

    def try_shuffle(index: int) -> Trial:
        return trial(chosen, in_force, next(undated_numbers(seed, index)), index, seconds)

    trials = each(try_shuffle, range(within(count, SHUFFLES, "--count")), "Surveying", jobs, progress)
    return tally(chosen.name, in_force, seed, trials)


def print_survey(
    ours: Survey,
    usual: Survey | None = None,
    *,
    out: Path | str = "output",
    club: str = "",
    style: Style | None = None,
) -> list[Written]:
    """A one-page chart, perhaps with the same survey under the usual rules beside it."""
    from cardprint.handouts.survey import survey_document

    stationery = ready_stationery(out, club, style)
    files = rendered(
        {"survey": survey_document([ours, usual] if usual else [ours], stationery)}, stationery.style, None
    )
    return write_set(Path(out), styled_name(ours.game, stationery.style), files)
