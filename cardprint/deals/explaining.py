"""What the coach says about a deal, as text and as data."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from cardprint.core.records import Record
from cardprint.core.work import Progress, each
from cardprint.games import up_to_date
from cardprint.page.style import Style


@dataclass(frozen=True)
class ToldPlan:
    start: int
    end: int
    technique: str | None
    text: str


@dataclass(frozen=True)
class ToldNote:
    """`instead` is the mistaken move, and `loses` is true only if that is proved."""

    at: int
    instead: str
    loses: bool
    text: str


@dataclass(frozen=True)
class ToldHint:
    """`moves` are those that it gives away."""

    at: int
    moves: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Explanation:
    """`text` is all of it, laid out for a screen. Where there are no plans, it says why."""

    record: Record
    text: str
    plans: tuple[ToldPlan, ...] = ()
    notes: tuple[ToldNote, ...] = ()
    hints: tuple[ToldHint, ...] = ()

    def to_json(self) -> str:
        """The record with its plans, notes and hints, as one line of JSON."""
        told = {"plans": self.plans, "notes": self.notes, "hints": self.hints}
        return json.dumps(json.loads(self.record.to_json()) | told, default=asdict)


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
