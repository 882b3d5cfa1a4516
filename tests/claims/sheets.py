"""The words on the sheets of a table game or a puzzle, for which `explain` gives nothing."""

from functools import cache

from cardprint import api
from cardprint.games import game_for
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.templates import Templates
from cardprint.page import document as doc
from cardprint.page.text import RANKS
from tests.documents import _lettered


@cache
def stationery():
    return Stationery("", api.Style(), Templates(None), None)


def passages(record):
    """The paragraphs of the first sheet in `deals`, `hints` and `solutions`, in the order for reading.

    A step or a numbered item starts with "3. ", and a table's row has " | " between its cells. Pictures are
    left out, and so is the key to the techniques, which is the same for every deal."""
    game = game_for(record)
    sheets = game.sheets(record, stationery().deal_voice(game, record))
    return {part: list(_passages(first.blocks)) for part, (first, *_) in sheets.items()}


def _passages(blocks):
    for block in blocks:
        match block:
            case doc.Paragraph(text) | doc.Heading(text):
                yield _words(text)
            case doc.Listing(items, first):
                for number, item in enumerate(items, first or 0):
                    yield f"{number}. {_words(item)}" if first else _words(item)
            case doc.Checklist(groups):
                yield from (f"{step.number}. {_words(step.text)}" for group in groups for step in group)
            case doc.Table(rows, header=header):
                yield from (" | ".join(map(_words, row)) for row in rows[header:])
            case doc.Either(inner) | doc.Panel(inner, floats=False):
                yield from _passages(inner)
            case doc.Columns(columns):
                yield from _passages(inner for column in columns for inner in column)


def _words(text):
    return " ".join("".join(_lettered(span, RANKS) for span in text).split())


def claims_nothing(checker, *patterns):
    """For headings, orders and sayings that are the same for every deal."""
    checker.claim(*patterns)(lambda scene, *filled: True)


def unless(is_true, record, what):
    """The fault, if any, in something that is no sentence, such as a row of a table."""
    return [] if is_true else [f"FALSE {record.code}: {what}"]
