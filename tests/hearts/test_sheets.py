"""The PDFs, read back and followed from the page alone."""

import re
from dataclasses import replace
from functools import cache

import pytest

from cardprint import api
from cardprint.core.cards import PACK, read_cards
from cardprint.games import game_named
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.templates import Templates
from tests.pdfs import CARD, cards_in, check_pages, text_of

HEARTS = game_named("hearts")
USUAL = HEARTS.house_rules({})
SAY = Stationery("", api.Style(), Templates(None), None).voice(HEARTS, USUAL)


@cache
def example(players=4, **chosen):
    return HEARTS.study(HEARTS.code(0, 5, HEARTS.house_rules(chosen), players))


def printed(record, folder, **style):
    files = api.print_deals([record], out=folder, style=api.Style(**style))
    return {file.path.stem.rpartition("-")[2]: file.path for file in files if file.path.suffix == ".pdf"}


def by_seat(text):
    return re.split(r"Player\s\d", text)[1:]


def test_the_pages_give_the_play(tmp_path):
    record = example(players := 5)
    files = printed(record, tmp_path, large_print=True, paper="a4")
    for path in files.values():
        check_pages(path, large_print=True)

    story = text_of(files["solutions"])
    rows = re.findall(rf"\d+ (\d) ((?:{CARD}\s?\*? ){{{players}}})(\d) \d+", story.partition("The play")[2])
    tricks = [(int(led) - 1, cards_in(cards), int(won) - 1) for led, cards, won in rows]
    assert [((*cards[led:], *cards[:led]), won) for led, cards, won in tricks] == [
        (trick.cards, trick.taker(players)) for trick in HEARTS.line(record).end.played
    ]
    assert story.count("*") == len(re.findall(r"Trick \d+, Player", story)) > 0
    assert (
        tuple(map(int, re.findall(r"Player\s\d \d+ \d+ \d+ (\d+)", story.partition("The scoring")[2])))
        == record.scores
    )


def test_passes_are_printed(tmp_path, text_only):
    record = example(passing=True)
    files = printed(record, tmp_path)
    passes = re.findall(r"passes the (.*?) to Player\s(\d)", text_of(files["solutions"]))
    assert [set(cards_in(cards)) for cards, _ in passes] == [
        set(read_cards(move[5:])) for move in record.moves[:4]
    ]
    assert [seat for _, seat in passes] == ["2", "3", "4", "1"]
    assert "pass three cards to the left" in text_of(files["deals"])


@pytest.mark.parametrize(
    ("moves", "words"), [(0, "No play was recorded"), (2, "stops here"), (10, "The play")]
)
def test_an_unfinished_round_has_no_scoring(moves, words, tmp_path, text_only):
    record = example(passing=True)
    story = text_of(
        printed(replace(record, moves=record.moves[:moves] or None, scores=None), tmp_path)["solutions"]
    )
    assert words in story and "The scoring" not in story


def test_other_peoples_play_is_given_no_reasons_and_a_moon_is_explained(tmp_path, text_only):
    house_rules = HEARTS.house_rules({"moon": "subtract"})
    suits = tuple(PACK[first : first + 13] for first in range(0, 52, 13))
    moves = [str(suit[rank]) for rank in (*range(1, 13), 0) for suit in suits]
    # The holder of the hearts has nothing else, so may play one to the first trick.
    record = replace(
        example(passing=True),
        code=None,
        rules=house_rules,
        hands=suits,
        moves=tuple(moves),
        scores=(-26, 0, 0, 0),
    )
    story = text_of(printed(record, tmp_path)["solutions"])
    assert "Cards to learn from" not in story
    assert "shot the moon! That takes 26 off" in story
