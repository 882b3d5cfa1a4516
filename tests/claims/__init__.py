"""Checking what the pages say against the rules, from the printed words alone.

A game's checker knows every sentence that its pages can print, by a pattern, and replays what the sentence
claims through the rules. It shares no code with the coach. A sentence that no pattern knows is a fault too,
so new wording needs a new check. `benchmarks/claims.py` runs the same checkers over many deals.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from cardprint import api
from cardprint.core.cards import PACK, Suit
from cardprint.games import game_for

CARDS = {card.label: card for card in PACK}
CARD = "(?:10|[2-9AJQK])[♣♦♥♠]"
# What a gap in a pattern matches, and how its check is given that.
GAPS = {
    "card": (CARD, CARDS.get),
    "cards": (rf"{CARD}(?:(?:,|,? and|,? or| \+) {CARD})*", lambda text: cards_in(text)),
    "n": (r"\d+", int),
    "suit": ("clubs|diamonds|hearts|spades", lambda name: Suit[name.upper()]),
    "words": (".+?", str),
}


def cards_in(text):
    return [CARDS[label] for label in re.findall(CARD, text)]


def sentences(text):
    return re.split(r"(?<=[.!?)]) +(?=[^a-z])", " ".join(text.split()))


@dataclass
class Scene:
    """What a text is about: a plan's moves from `start` to `end`, a note's `instead`, or a hint's `advice`.

    A check may `remember` things for the later sentences of the same text."""

    record: Any
    rules: Any
    line: Any
    told: Any
    start: int = 0
    end: int = 0
    remember: dict = field(default_factory=dict)

    @property
    def position(self):
        return self.line.positions[self.start]

    @property
    def moves(self):
        return self.line.moves[self.start : self.end]


class Checker:
    def __init__(self):
        self.checks = []

    def claim(self, *patterns):
        """Regular expressions with gaps such as `<card>`. The check gets the scene and what filled the gaps
        (None for one that was left out), and returns whether the sentence is true."""

        def register(check):
            for pattern in patterns:
                readers = [GAPS[gap][1] for gap in re.findall(r"<(\w+)>", pattern)]
                whole = re.sub(r"<(\w+)>", lambda gap: f"({GAPS[gap[1]][0]})", pattern)
                self.checks.append((re.compile(whole), readers, check))
            return check

        return register

    def faults(self, text, scene):
        for sentence in filter(None, sentences(text)):
            for pattern, readers, check in self.checks:
                if found := pattern.fullmatch(sentence):
                    filled = (part and read(part) for read, part in zip(readers, found.groups(), strict=True))
                    if not check(scene, *filled):
                        yield f"FALSE {scene.record.code} at {scene.start}: {sentence}"
                    break
            else:
                yield f"UNCHECKED {scene.record.code} at {scene.start}: {sentence}"


@lru_cache(maxsize=16)
def _explained(record):
    game, (explanation,) = game_for(record), api.explain([record], jobs=1)
    return explanation, game.engine(record.rules), game.line(record)


def scenes(record, part):
    """Each text of a deal's `plans`, `notes` or `hints`, with its scene."""
    explanation, rules, line = _explained(record)
    for told in getattr(explanation, part):
        start, end = (told.start, told.end) if part == "plans" else (told.at, told.at)
        yield told.text, Scene(record, rules, line, told, start, end)
