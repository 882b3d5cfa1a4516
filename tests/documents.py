"""Printing without typesetting, for tests that only ask what a document says.

Each file is still a PDF, with a blank page for each section and the sections' words as its keywords, where
`tests.pdfs.page_texts` finds them. Line breaks, page numbers and fit can only be tested on real pages.
"""

import json
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from functools import cache
from unittest.mock import patch

from cardprint.core.cards import Card
from cardprint.page import document as doc
from cardprint.page.diagram import FaceUp, Label
from cardprint.page.text import Span
from cardprint.render.pdf.box import Box
from cardprint.render.pdf.sides import Side

_fields = cache(fields)


@contextmanager
def untypeset():
    with patch("cardprint.render.pdf.file._sides", _blank_sides):
        yield


def section_texts(document, *, large_print=False):
    def said(section):
        words = _words((section.blocks, section.key, section.footer), document, large_print)
        return " ".join(" ".join(words).split())

    return [said(section) for section in document.sections]


def _blank_sides(document, style, fonts):
    texts = section_texts(document, large_print=style.large_print)
    keywords = json.dumps(texts)
    return [Side(Box(612, 792, lambda pen, x, top: pen.canvas.setKeywords(keywords))) for _ in texts]


def _words(thing, document, large_print):
    """What paper shows of a block or of any part of one, in the order for reading."""
    parts = ()
    match thing:
        case str() | int() | float() | None:
            return
        case (Span(), *_):
            yield "".join(_lettered(span, document.ranks) for span in thing)
        case FaceUp(card=card):
            # As on a real page, the space tells a card in a picture from one in a sentence.
            yield f"{document.ranks[card.rank - 1]} {card.suit.sign}"
        case doc.Part() | doc.Playback() | doc.Crest():
            pass
        case doc.Link():
            parts = [thing.caption] if document.address else []
        case doc.Figure():
            parts = [*thing.diagram.marks, thing.caption]
        case Label() | doc.FoldLine():
            parts = [thing.text]
        case doc.Either():
            parts = thing.narrow if large_print else thing.roomy
        case doc.Step():
            yield str(thing.number) if thing.noted else f"{thing.number}."
            parts = [thing.text]
        case doc.Listing():
            for place, item in enumerate(thing.items):
                yield "•" if thing.first is None else f"{thing.first + place}."
                yield from _words(item, document, large_print)
        case tuple() | list():
            parts = thing
        case _ if is_dataclass(thing):
            parts = [getattr(thing, field.name) for field in _fields(type(thing))]
    for part in parts:
        yield from _words(part, document, large_print)


def _lettered(span, ranks):
    if span.rank:
        return ranks[span.rank - 1]
    if isinstance(span.card, Card):
        return ranks[span.card.rank - 1] + span.card.suit.sign
    return span.words
