"""A game to step through: its tables as data for the script, and its steps in words."""

import json
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from html import escape
from itertools import pairwise

from cardprint.core.cards import Card
from cardprint.page.diagram import Face, FaceUp, Label, Showing
from cardprint.page.document import Beat, Edition, Figure
from cardprint.page.text import Align, Span, plain
from cardprint.render.html.markup import card_class, tag
from cardprint.render.html.pictures import Pictures, frame

PIECE = re.compile(r"(, |: |\.?\n)")
# Without the script, a picture stands above the first plan that is this many steps after the last.
STEPS_A_PICTURE = 25
# In card widths.
WIDEST_BESIDE, GONE_PITCH, GONE_HEIGHT, GONE_LABEL = 10, 1.08, 0.62, 0.32
CONTROLS = """<template id="player"><div class="player" role="group" aria-label="{player}"
data-start="{start}" data-step="{step}" data-plan="{plan}" data-next-plan="{next_plan}" data-note="{note}">
<div class="controls">
<button type="button" class="back">{back}</button><button type="button" class="next">{next}</button>
<input type="range" min="0" value="0" aria-label="{slider}"/></div>
<div class="now" aria-live="polite" aria-atomic="true"></div><div class="still"></div>
<div class="unseen"><p>{table_now}</p><ul></ul></div><p class="keys">{keys}</p></div>
<details><summary>{all_steps}</summary></details></template>"""


def controls(edition: Edition) -> str:
    """What the script adds to each playback."""
    return CONTROLS.format_map({name: escape(text) for name, text in edition.words.items()})


def playback(beats: Sequence[Beat], pictures: Pictures) -> str:
    width, top = (
        max(beat.table.diagram.width for beat in beats),
        max(beat.table.diagram.height for beat in beats),
    )
    tables = [_with_gone(beat, width, top, pictures.prose.words["gone"]) for beat in beats]
    stage = tag(
        "svg", **frame(tables[0], width, max(table.diagram.height for table in tables)), class_="stage"
    )
    said = (PIECE.split("\n".join(pictures.prose.sentences(table.description))) for table in tables)
    data = {"marks": _changes(_marks(table, pictures) for table in tables), "words": _changes(said)}
    # No text in it can end the script early.
    script = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return tag(
        "div",
        tag("div", stage, class_="view"),
        tag("div", *_told(beats, pictures), class_="steps"),
        tag("script", script, type="application/json"),
        class_="playback upright" if width <= WIDEST_BESIDE else "playback",
    )


def _with_gone(beat: Beat, width: float, top: float, heading: str) -> Figure:
    """The beat's table, and from `top` down the cards that its words name and it lacks."""
    table = beat.table
    shown = {mark.card for mark in table.diagram.marks if isinstance(mark, FaceUp) and not mark.foreign}
    gone = [*dict.fromkeys(s.card for s in beat.done if isinstance(s.card, Card) and s.card not in shown)]
    if not gone:
        return table
    marks = [*table.diagram.marks, Label(0, top, plain(heading), width, GONE_LABEL, Align.LEFT)]
    for place, card in enumerate(gone):
        row, column = divmod(place, int((width - 1) / GONE_PITCH) + 1)
        y = top + 1.5 * GONE_LABEL + row * GONE_HEIGHT
        marks.append(FaceUp(column * GONE_PITCH, y, card, Face.BANNER, Showing.TOP, GONE_HEIGHT))
    names = [span for card in gone for span in (*plain(card), Span("." if card == gone[-1] else ", "))]
    diagram = replace(table.diagram, marks=tuple(marks), height=y + GONE_HEIGHT)
    return replace(table, diagram=diagram, description=(*table.description, Span(f" {heading}: "), *names))


def _told(beats: Sequence[Beat], pictures: Pictures) -> Iterator[str]:
    """The script reads each step's words from here, with the plan and the notes that stand before it."""
    prose, pictured, steps = pictures.prose, -STEPS_A_PICTURE, []
    for at, beat in enumerate(beats):
        if beat.number:
            steps.append(beat)
        between = [tag("p", prose(beat.done), class_="done")] if at and not beat.number else []
        if (beat.plan or not at) and at - pictured >= STEPS_A_PICTURE:
            between.append(pictures.figure(beat.table, brief=True))
            pictured = at
        between += [tag("p", prose(beat.plan), class_="plan")] if beat.plan else []
        between += [tag("p", prose(note), class_="note") for note in beat.notes]
        if steps and (between or beat is beats[-1]):
            yield tag("ol", *(tag("li", prose(step.done)) for step in steps), start=steps[0].number)
            steps = []
        yield from between


def _marks(table: Figure, pictures: Pictures) -> Iterator[tuple[str | int, ...]]:
    """A card has its name last, by which the script follows it from one table to the next."""
    seen: set[str] = set()
    for mark in table.diagram.marks:
        if isinstance(mark, FaceUp):
            name = card_class(mark.card) + "'" * mark.foreign
            while name in seen:
                name += "'"
            seen.add(name)
            yield *pictures.placed(mark, table), name
        else:
            yield pictures.placed(mark, table)


def _changes(rows: Iterable[Iterable[Hashable]]) -> tuple[list[Hashable], list[list[list[int]]]]:
    """The distinct things, and for each row the splices that make it from the row before."""
    numbers: dict[Hashable, int] = {}
    numbered = [[numbers.setdefault(thing, len(numbers)) for thing in row] for row in rows]
    return list(numbers), [list(_splices(before, after)) for before, after in pairwise([[], *numbered])]


def _splices(before: list[int], after: list[int]) -> Iterator[list[int]]:
    for kind, start, stop, first, last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind != "equal":
            yield [first, stop - start, *after[first:last]]
