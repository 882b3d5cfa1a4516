"""A game to step through: its steps as a list, and its tables as data for the page's script.

The script knows no game. It is given each table as a row of numbers, which stand for placed symbols, and each
description likewise, for pieces of words. Only what differs from the table before is written down.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from cardprint.page.diagram import FaceUp
from cardprint.page.document import Beat, Playback
from cardprint.render.html.markup import card_class, data, empty, tag, words
from cardprint.render.html.pictures import Pictures, frame

PIECE = re.compile(r"(, |: |\.?\n)")
# Without the script, a picture stands above the first plan that is this many steps after the last.
STEPS_A_PICTURE = 25
WIDEST_BESIDE = 10  # in card widths


def playback(game: Playback, pictures: Pictures) -> str:
    tables = [beat.table for beat in game.beats]
    width, height = (
        max(size) for size in zip(*((t.diagram.width, t.diagram.height) for t in tables), strict=True)
    )
    said = (PIECE.split("\n".join(pictures.prose.sentences(table.description))) for table in tables)
    script = data({"marks": _changes(_marks(beat, pictures) for beat in game.beats), "words": _changes(said)})
    return tag(
        "div",
        tag("svg", **frame(tables[0], width, height), class_="stage"),
        tag("div", *_told(game.beats, pictures), class_="steps"),
        script,
        class_="playback upright" if width <= WIDEST_BESIDE else "playback",
    )


def controls(own_words: dict[str, str]) -> str:
    """What the script adds to each playback."""
    say = {name: words(text) for name, text in own_words.items()}
    buttons = tag(
        "div",
        tag("button", say["back"], type="button", class_="back"),
        tag("button", say["next"], type="button", class_="next"),
        empty("input", type="range", min=0, value=0, aria_label=own_words["slider"]),
        class_="controls",
    )
    player = tag(
        "div",
        buttons,
        tag("div", class_="now", aria_live="polite", aria_atomic="true"),
        tag("div", class_="still"),
        tag("div", tag("p", say["table_now"]), tag("ul"), class_="unseen"),
        tag("p", say["keys"], class_="keys"),
        class_="player",
        role="group",
        aria_label=own_words["player"],
        **{f"data_{name}": own_words[name] for name in ("start", "step", "plan", "next_plan", "note")},
    )
    return tag("template", player, tag("details", tag("summary", say["all_steps"])), id="player")


def _told(beats: Sequence[Beat], pictures: Pictures) -> Iterator[str]:
    """The script reads each step's words from here, with the plan and the notes that stand before it."""
    prose, pictured = pictures.prose, -STEPS_A_PICTURE
    steps: list[tuple[int, str]] = []
    for at, beat in enumerate(beats):
        if beat.number:
            steps.append((beat.number, tag("li", prose(beat.done))))
        between = [tag("p", prose(beat.done), class_="done")] if at and not beat.number else []
        if (beat.plan or not at) and at - pictured >= STEPS_A_PICTURE:
            between.append(pictures.figure(beat.table, brief=True))
            pictured = at
        between += [tag("p", prose(beat.plan), class_="plan")] if beat.plan else []
        between += [tag("p", prose(note), class_="note") for note in beat.notes]
        if steps and (between or beat is beats[-1]):
            yield tag("ol", *(step for _, step in steps), start=steps[0][0])
            steps = []
        yield from between


def _marks(beat: Beat, pictures: Pictures) -> Iterator[tuple[str | int, ...]]:
    """A card has its name last, by which the script follows it from one table to the next."""
    seen: Counter[str] = Counter()
    for mark in beat.table.diagram.marks:
        symbol, x, y = pictures.placed(mark)
        if isinstance(mark, FaceUp):
            name = card_class(mark.card)
            yield symbol, x, y, name + "'" * seen[name]
            seen[name] += 1
        else:
            yield symbol, x, y


def _changes(rows: Iterable[Iterable[Hashable]]) -> tuple[list[Hashable], list[list[list[int]]]]:
    """The distinct things, and for each row the splices that make it from the row before."""
    numbers: dict[Hashable, int] = {}
    numbered = [[numbers.setdefault(thing, len(numbers)) for thing in row] for row in rows]
    return list(numbers), [_splices(before, after) for before, after in pairwise([[], *numbered])]


def _splices(before: list[int], after: list[int]) -> list[list[int]]:
    edits = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return [
        [first, stop - start, *after[first:last]]
        for kind, start, stop, first, last in edits
        if kind != "equal"
    ]
