"""What the coach says about a deal, as text and as data."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from textwrap import fill

from cardprint.core.cards import Card
from cardprint.core.records import Record
from cardprint.core.work import Progress, each
from cardprint.games import game_for, is_puzzle, up_to_date
from cardprint.handouts.coaching import Coaching
from cardprint.handouts.patience import PatienceSheets
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.templates import Templates
from cardprint.handouts.wording import Wording
from cardprint.kinds.patience.coach import Plan
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.hints import Advice
from cardprint.page.style import Style
from cardprint.page.text import Phrase, bare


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
    """A hint holds from the first move and lists none, so `at` is 0 and `moves` is empty. Each item of its
    `advice` has a `card`, with `after` or `to` or both."""

    at: int
    moves: tuple[str, ...]
    text: str
    advice: tuple[dict[str, str | int], ...] = ()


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
    style = style or Style()
    templates = Templates(Path(style.templates) if style.templates else None)
    templates.warn_of_retired()
    stationery = Stationery(club, style, templates, None).in_its_language()
    return each(
        lambda record: explained(record, stationery), [*map(up_to_date, records)], "Writing", jobs, progress
    )


WIDTH = 79
STEP_INDENT = " " * 6


def explained(record: Record, stationery: Stationery) -> Explanation:
    game = game_for(record)
    if isinstance(game, Patience) and (coaching := PatienceSheets(game, record, stationery).coaching):
        return _Telling(record, coaching).explanation()
    say = stationery.deal_voice(game, record)
    why = "explain.no_win" if isinstance(game, Patience) else "explain.not_patience"
    answer = _wrapped(_plain(say, why, puzzle=is_puzzle(record), name=game.name))
    return Explanation(record, f"{_heading(_plain(say, 'explain.title'), '=')}\n\n{answer}")


class _Telling:
    def __init__(self, record: Record, coaching: Coaching) -> None:
        self.record, self.coach, self.numbers = record, coaching.coach, coaching.numbers
        self._words = partial(_plain, coaching.say)

    def explanation(self) -> Explanation:
        coach = self.coach
        plans = (
            ToldPlan(
                plan.moves.start,
                plan.moves.stop,
                plan.technique.name if plan.technique else None,
                self._words(plan.words),
            )
            for plan in (*coach.plans, coach.ending)
            if plan.moves
        )
        notes = (
            ToldNote(note.at, str(note.instead), note.loses, self._words(note.words)) for note in coach.notes
        )
        hints = (
            ToldHint(0, (), self._words(hint.words), tuple(map(_told, hint.advice))) for hint in coach.hints
        )
        text = "\n\n".join(filter(None, (*self._walkthrough(), *self._hints())))
        return Explanation(self.record, text, tuple(plans), tuple(notes), tuple(hints))

    def _walkthrough(self) -> Iterator[str]:
        yield _heading(self._words("explain.title"), "=")
        yield _wrapped(self._words("explain.lead"))
        if self.coach.used:
            yield _heading(self._words("techniques.key_title"))
        entries = (self._words("techniques.entry", title=t.title, idea=t.idea) for t in self.coach.used)
        yield "\n".join(_wrapped(entry, "- ") for entry in entries)
        yield _heading(self._words("walkthrough.title"))
        for plan in self.coach.plans:
            yield "\n".join(self._plan(plan))
        yield _wrapped(self._words(self.coach.ending.words))

    def _plan(self, plan: Plan) -> Iterator[str]:
        yield _wrapped(self._words(plan.words))
        for step in plan.steps:
            yield _wrapped(self._words(step.words), f"{self.numbers[step.moves]}. ".rjust(len(STEP_INDENT)))
            for note in self.coach.notes:
                if note.at in step.moves:
                    yield _wrapped(self._words("explain.note", note=note.words), STEP_INDENT)

    def _hints(self) -> Iterator[str]:
        yield _heading(self._words("hints.title"))
        for number, hint in enumerate(self.coach.hints, 1):
            yield f"{self._words('hints.number', number=number)}\n{_wrapped(self._words(hint.words), '  ')}"


def _told(item: Advice) -> dict[str, str | int]:
    fields = {"card": str(item.card), "after": item.after and str(item.after), "to": item.to}
    return {name: value for name, value in fields.items() if value is not None}


def _plain(say: Wording, name: str | Phrase, /, **facts: object) -> str:
    """A template's words with no markup, and with the club's letters for the ranks."""
    words = "".join(
        bare(say("words.rank", rank=span.card.rank)) + span.card.suit.sign
        if isinstance(span.card, Card)
        else span.words
        for span in say(name, **facts)
    )
    return re.sub(" +", " ", words).strip()


def _heading(words: str, rule: str = "-") -> str:
    return f"{_wrapped(words)}\n{rule * min(len(words), WIDTH)}"


def _wrapped(words: str, lead: str = "") -> str:
    """Every line but the first is indented to match the `lead`."""
    indent = " " * len(lead)
    return "\n".join(
        fill(
            line,
            WIDTH,
            initial_indent=indent if n else lead,
            subsequent_indent=indent,
            break_on_hyphens=False,
        )
        for n, line in enumerate(words.split("\n"))
    )
