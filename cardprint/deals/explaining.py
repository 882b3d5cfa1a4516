"""What the coach says about a deal, as text and as data."""

from collections.abc import Iterable
from pathlib import Path

from cardprint.core.records import Record
from cardprint.core.work import Progress, each
from cardprint.deals.explanation import Explanation
from cardprint.games import up_to_date
from cardprint.page.style import Style


def explain(
    records: Iterable[Record],
    *,
    club: str = "",
    style: Style | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Explanation]:
    """Each deal's plans, notes and hints, in the words of its pages. Of the style, only templates count."""
    from cardprint.deals.explained_text import explained
    from cardprint.handouts.stationery import Stationery
    from cardprint.handouts.templates import Templates

    style = style or Style()
    templates = Templates(Path(style.templates) if style.templates else None)
    templates.warn_of_retired()
    stationery = Stationery(club, style, templates, None)
    return each(
        lambda record: explained(record, stationery), [*map(up_to_date, records)], "Writing", jobs, progress
    )
