"""What the coach says about a deal, as text and as data."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from textwrap import TextWrapper

from cardprint.core.cards import Card
from cardprint.core.records import Record
from cardprint.core.work import Progress, each
from cardprint.games import game_for, is_puzzle, up_to_date
from cardprint.handouts.coaching import Coaching
from cardprint.handouts.patience import PatienceSheets
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.templates import Templates
from cardprint.handouts.wording import Wording
from cardprint.kinds.patience.game import Patience
from cardprint.kinds.patience.hints import Advice
from cardprint.page.style import Style
from cardprint.page.text import Phrase, bare

WIDTH, STEP_INDENT = 79, 6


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
    explained = partial(_explained, stationery=stationery)
    return each(explained, [*map(up_to_date, records)], "Writing", jobs, progress)


def _explained(record: Record, stationery: Stationery) -> Explanation:
    game = game_for(record)
    if not isinstance(game, Patience) or not (coaching := PatienceSheets(game, record, stationery).coaching):
        words = partial(_plain, stationery.deal_voice(game, record))
        why = "explain.no_win" if isinstance(game, Patience) else "explain.not_patience"
        answer = _wrapped(words(why, puzzle=is_puzzle(record), name=game.name))
        return Explanation(record, f"{_heading(words('explain.title'), '=')}\n\n{answer}")
    coach, words = coaching.coach, partial(_plain, coaching.say)
    plans = (
        ToldPlan(plan.moves.start, plan.moves.stop, getattr(plan.technique, "name", None), words(plan.words))
        for plan in (*coach.plans, coach.ending)
        if plan.moves
    )
    notes = (ToldNote(note.at, str(note.instead), note.loses, words(note.words)) for note in coach.notes)
    hints = (ToldHint(0, (), words(hint.words), tuple(map(_told, hint.advice))) for hint in coach.hints)
    return Explanation(record, "\n\n".join(_paragraphs(coaching)), tuple(plans), tuple(notes), tuple(hints))


def _paragraphs(coaching: Coaching) -> Iterator[str]:
    coach, words = coaching.coach, partial(_plain, coaching.say)
    yield _heading(words("explain.title"), "=")
    yield _wrapped(words("explain.lead"))
    if coach.used:
        yield _heading(words("techniques.key_title"))
        entries = (words("techniques.entry", title=each.title, idea=each.idea) for each in coach.used)
        yield "\n".join(_wrapped(entry, "- ") for entry in entries)
    yield _heading(words("walkthrough.title"))
    for plan in coach.plans:
        lines = [_wrapped(words(plan.words))]
        for step in plan.steps:
            lines.append(_wrapped(words(step.words), f"{coaching.numbers[step.moves]}. ".rjust(STEP_INDENT)))
            notes = (words("explain.note", note=note.words) for note in coach.notes if note.at in step.moves)
            lines += (_wrapped(note, " " * STEP_INDENT) for note in notes)
        yield "\n".join(lines)
    yield _wrapped(words(coach.ending.words))
    yield _heading(words("hints.title"))
    for number, hint in enumerate(coach.hints, 1):
        yield f"{words('hints.number', number=number)}\n{_wrapped(words(hint.words), '  ')}"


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
    wrapper = TextWrapper(WIDTH, lead, " " * len(lead), break_on_hyphens=False)
    lines = []
    for line in words.split("\n"):
        lines.append(wrapper.fill(line))
        wrapper.initial_indent = wrapper.subsequent_indent
    return "\n".join(lines)
