"""Every kind of document can be followed without seeing its pictures."""

import re
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest
from PIL import Image

from cardprint.core.cards import PACK
from cardprint.games import GAMES
from cardprint.handouts.stationery import Stationery
from cardprint.page.diagram import FaceUp
from cardprint.page.document import Crest, Figure, Heading, Section
from cardprint.page.text import bare
from tests.release import records_file

pytestmark = pytest.mark.usefixtures("text_only")

CARD = re.compile("|".join(card.label for card in PACK))


def within(thing, kind):
    if isinstance(thing, kind):
        yield thing
    elif is_dataclass(thing) and not isinstance(thing, Figure):
        yield from within([getattr(thing, field.name) for field in fields(thing)], kind)
    elif isinstance(thing, tuple | list):
        for part in thing:
            yield from within(part, kind)


@pytest.fixture
def documents(cardprint, monkeypatch):
    """The documents that a command makes."""
    made, make = [], Stationery.document

    def kept(*given, **named):
        made.append(make(*given, **named))
        return made[-1]

    def run(words, *more):
        result = cardprint(words, *more)
        assert result.status == 0, result.err
        return made

    monkeypatch.setattr(Stationery, "document", kept)
    return run


def described(made):
    """The descriptions, once each is known to name the cards in sight and no others."""
    assert all(section.title for section in within(made, Section))
    assert all(heading.level >= 2 for heading in within(made, Heading))
    said = []
    for figure in within(made, Figure):
        said.append(words := bare(figure.description))
        shown = {mark.card.label for mark in figure.diagram.marks if isinstance(mark, FaceUp)}
        assert words and set(CARD.findall(words)) == shown, words
    assert said
    return said


def test_deals_hints_and_solutions(documents):
    # A deal of each game, a puzzle, deals that can't be won, and a Montana deal that needs its reshuffles.
    described(documents("reprint", records_file(*range(8), 11, 16, 21)))


def test_a_puzzle(documents):
    assert any("(marked)" in words for words in described(documents("reprint P7XA-PYKE-49E7")))


@pytest.mark.parametrize("game", [game.name for game in GAMES])
def test_rule_sheets_and_pocket_cards(documents, game):
    documents(f"rules {game}")
    assert any(
        "arrow" in words or "(marked)" in words for words in described(documents(f"rules {game} --as cards"))
    )


def test_a_cover_and_its_logo(documents):
    Image.new("RGB", (300, 300)).save("logo.png")
    Path("club.toml").write_text('name = "Oak Lane"\nlogo = "logo.png"\n')
    made = documents("rules hearts --as booklet")
    described(made)
    assert {bare(crest.description) for crest in within(made, Crest)} == {"The logo of Oak Lane."}


def test_a_score_chart_gives_the_running_totals(documents):
    Path("scores.csv").write_text("North,East,South,West\n13,5,8,0\n1,20,2,3\n")
    (words, *_) = described(documents("score hearts scores.csv"))
    assert "East: 5, 25." in words and "West: 0, 3." in words


def test_a_survey_chart_gives_its_shares(documents):
    (words,) = described(documents("survey pyramid --count 1 --seed a"))
    assert re.search(r"Can be won.*: [\d.]+%", words)
