"""A week for a screen: what a member is handed, with each hint and answer closed under its question."""

from collections.abc import Iterable

from cardprint.handouts.deals import each_together
from cardprint.page.document import Document, Section
from cardprint.term.week import Edition


def week_on_screen(edition: Edition, chart: Iterable[Section]) -> Document:
    """In the order of the hour. The `chart` is a club night's."""
    sections = (
        *edition.rule_sheets(),
        *(sheet for lesson in edition.lessons for sheet in lesson.sheets()),
        *each_together(edition.week.records, edition.stationery),
        *chart,
    )
    return edition.stationery.document(edition.say("term.handout_title"), sections)
