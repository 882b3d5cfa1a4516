"""Choosing many deals at once, and keeping for their pages what was worked out on the way."""

from collections.abc import Callable, Sequence
from typing import Any

from cardprint.api.work import Progress, Task, each_apart
from cardprint.core.records import Record
from cardprint.games import game_for
from cardprint.kinds.patience.coach import Coach
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.notes import Note


def each_deal(
    select: Callable[[Task], Record], tasks: Sequence[Task], jobs: int | None, progress: Progress | None
) -> list[Record]:
    def with_notes(task: Task) -> tuple[Record, list[Note]]:
        coach = _coach(record := select(task))
        return record, coach.notes if coach else []

    records = []
    # The hardest deals come last and take longest, so starting with them leaves no core idle.
    for record, notes in each_apart(with_notes, tasks[::-1], "Dealing", jobs, progress, or_threads=True):
        if coach := _coach(record):
            coach.take_notes(notes)
        records.append(record)
    return records[::-1]


def _coach(record: Record) -> Coach[Any, Any] | None:
    """A patience deal of a level was coached in being chosen."""
    game = game_for(record)
    return game.coach(record) if isinstance(game, Patience) and record.level else None
