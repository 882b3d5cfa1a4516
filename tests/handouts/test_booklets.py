"""Deals as a folded booklet."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from cardprint import api
from cardprint.games import game_named
from cardprint.page.text import CARDS
from tests.pdfs import check_pages, page_texts
from tests.release import records_file

WEEK = [
    "A63W-D4YD-EA4X",
    "A67A-KJDE-EA48",
    "A62P-2F4F-EA49",
    "A545-H69F-EA49",
    "A57M-9F4H-EA4H",
    "A7RH-23JH-EA46",
    "A9KA-63PJ-EA47",
]


def test_a_booklet_has_a_cover_and_its_solutions_at_the_back(cardprint, typeset_only):
    typeset_only("BOOK")
    # Solitaire, each kind of table game, with Hearts for five, and a puzzle. Montana has a test of its own.
    result = cardprint("reprint --booklet", records_file(2, 38, 5, 6, 7))
    assert result.status == 0, result.err
    (book,) = Path("output").glob("*-order.pdf")
    check_pages(book, footer=False)
    pages = page_texts(book)
    assert len(pages) % 4 == 0
    assert "with hints and solutions" in pages[0] and pages[1].startswith("Contents")
    contents = " ".join(pages[1:3])
    assert min(contents.index("solution"), contents.index("example")) > contents.index("hints")


@pytest.mark.usefixtures("text_only")
@pytest.mark.parametrize("command", ["deal crazy-eights", "puzzle hearts --level gentle"])
def test_new_deals_and_puzzles_can_be_a_booklet(cardprint, command):
    assert cardprint(f"{command} --seed a --booklet").status == 0
    assert "with hints and solutions" in page_texts(*Path("output").glob("*-booklet.pdf"))[0]


def test_a_montana_week_is_five_folded_sheets_and_three_pages_of_hints(cardprint, typeset_only):
    typeset_only("BOOK", "hints")
    assert cardprint("reprint --booklet --paper a4 --ink mono", *WEEK).status == 0
    (book,), (hints,) = (Path("output").glob(f"*-{end}.pdf") for end in ("order", "hints"))
    check_pages(book, footer=False)
    pages = page_texts(book)
    assert len(pages) == 20
    assert all(code in page and "Reshuffle 2" in page for code, page in zip(WEEK, pages[3:10], strict=True))
    # Each spread has one kind of help, and none faces a deal.
    titles = [
        "Stuck?",
        *[f"{n} hints" for n in ("First", "Second", "Third") for _ in "lr"],
        "Answers",
        "Answers",
    ]
    assert all(page.startswith(title) for title, page in zip(titles, pages[10:], strict=False))
    told = api.explain(api.reprint(WEEK))
    for number, page in enumerate(sheets := page_texts(hints)):
        assert all(squeezed(deal.hints[number].text) in squeezed(page) for deal in told)
    assert len(sheets) == 3


@pytest.mark.usefixtures("text_only")
def test_the_answers_in_brief_win_their_deals(cardprint):
    assert cardprint("reprint --booklet", *WEEK).status == 0
    (answers,) = (
        page for page in page_texts(*Path("output").glob("*order.pdf")) if page.startswith("Answers")
    )
    for record, answer in zip(api.reprint(WEEK), re.split("|".join(WEEK), answers)[1:], strict=True):
        steps = re.findall(r"(\d+|[JQK])([♣♦♥♠])(?:\sto\srow\s(\d))?", answer)
        moves = [f"{CARDS[rank + suit]}{row and f'>{row}'}" for rank, suit, row in steps]
        game = game_named("montana")
        assert game.engine(record.rules).is_won(game.line(replace(record, moves=moves)).end)


def squeezed(text):
    return "".join(text.split())


@pytest.mark.usefixtures("text_only")
def test_a_pyramid_answer_in_brief_wins_if_cards_are_drawn_as_needed(cardprint):
    (record,) = api.reprint("M3F3-4W84-WJ72")
    assert cardprint("reprint --booklet", record.code).status == 0
    pages = page_texts(*Path("output").glob("*order.pdf"))
    assert not any("First pass" in page for page in pages)
    rules = game_named("pyramid").engine(record.rules)
    position = rules.start(record)
    for take in next(page for page in pages if page.startswith("Answers")).split(record.code)[1].split(";"):
        cards = [CARDS[label] for label in re.findall(r"(?:10|\w)[♣♦♥♠]", take)]
        while any(card in position.deck for card in cards):
            position = rules.apply(position, rules.read_move("draw"))
        position = rules.apply(position, rules.read_move("+".join(map(str, cards))))
    assert rules.is_won(position)
