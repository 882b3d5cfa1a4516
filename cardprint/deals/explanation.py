"""A deal as `explain` gives it. Positions count the moves played, and every `text` is plain."""

import json
from dataclasses import asdict, dataclass

from cardprint.core.records import Record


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
