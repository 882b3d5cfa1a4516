"""The HTML edition, as far as it can be judged without a browser."""

import random
import re

import pytest
from PIL import Image

from cardprint import api
from cardprint.games import game_for
from tests import screens
from tests.screens import STORED, cards_named, deal, deal_page, parsed, said

pytestmark = pytest.mark.usefixtures("text_only")

PAPER_WORDS = r"\b(fold|cut here|strips|sheet|overleaf|ring a|cross off|next picture shows)\b"


def titles(element):
    return [" ".join(said(summary).split()) for summary in element.iter("summary")]


@pytest.mark.parametrize("kind", STORED)
def test_a_deal_needs_nothing_but_its_own_file(kind):
    page = deal_page(kind)
    elements = list(parsed(page).iter())
    ids = [element.get("id") for element in elements if element.get("id")]
    assert len(ids) == len(set(ids))
    links = {element.get(name) for element in elements for name in ("href", "src")} - {None}
    links |= set(re.findall(r"url\((.*?)\)", page))
    assert {link for link in links if not link.startswith("data:")} <= {f"#{name}" for name in ids}


@pytest.mark.parametrize("kind", STORED)
def test_a_deal_names_its_cards_and_speaks_of_no_paper(kind):
    text = said(parsed(deal_page(kind)))
    assert cards_named(text) and not re.search("[♣♦♥♠]", text)
    assert not re.search(PAPER_WORDS, text, re.IGNORECASE)


@pytest.mark.parametrize("kind", ["montana", "pyramid", "solitaire", "hearts puzzle"])
def test_each_hint_opens_by_itself_and_the_solution_comes_last(kind):
    (article,) = parsed(deal_page(kind)).iter("article")
    hints = article.find(f".//*[@id='{STORED[kind]}']").findall("details")
    assert [titles(hint)[0][:6] for hint in hints[-3:]] == ["Hint 1", "Hint 2", "Hint 3"]
    assert titles(article)[-1].endswith("solution")
    assert not any("open" in details.attrib for details in article.iter("details"))


@pytest.mark.parametrize("kind", ["hearts", "crazy-eights", "crazy-eights-scored", "peanuts"])
def test_each_player_has_advice_of_their_own_to_open(kind):
    hints = parsed(deal_page(kind)).find(f".//*[@id='{STORED[kind]}']")
    assert titles(hints) == [f"Player {seat + 1}" for seat in range(len(deal(kind).hands))]


def test_only_cards_that_lie_face_up_are_told_before_anything_is_opened():
    def told(kind):
        return set(cards_named(said(parsed(deal_page(kind)), opened=False)))

    assert told("pyramid") == set(deal("pyramid").deck[:21])
    record = deal("solitaire")
    start = game_for(record).engine(record.rules).start(record)
    assert told("solitaire") == {column.shown[-1] for column in start.columns}
    # The rules name these two.
    assert told("hearts") == set(cards_named("2 of clubs, queen of spades"))
    eights = deal("crazy-eights")
    assert len(told("crazy-eights")) == 1 and not told("crazy-eights") & set().union(*eights.hands)


def test_montana_is_a_table_with_its_homes_over_its_columns():
    article = parsed(deal_page("montana")).find(".//article")
    rows = article.find("figure//tbody")
    places = [(cards_named(said(cell)) or [None])[0] for row in rows for cell in row.findall("td")]
    assert [len(row) for row in rows] == [14] * 4
    assert places == [None if card.rank == 1 else card for card in deal("montana").deck]
    rules = screens.html_among(api.print_rules(["montana"], out=None, style=api.Style(html=True)))
    heads = [said(head).strip() for head in parsed(rules).find(".//figure//thead").iter("th")]
    assert heads[0] == "Place 1, headed 2" and heads[-2:] == ["Place 12, headed K", "Place 13"]


def test_a_dealing_slip_is_read_a_digit_at_a_time():
    groups = [said(item).split() for item in parsed(deal_page("hearts")).find(".//ol[@class='cells']")]
    assert sorted(digit for group in groups for digit in group) == sorted("1234" * 13)


def test_a_puzzles_answer_is_closed_under_it():
    records = api.puzzle("pyramid", level="gentle", seed="a", count=2, jobs=1)
    main = parsed(screens.page_of(records)).find(".//main")
    assert "The answer is" not in said(main, opened=False)
    for details, record in zip(main.iter("details"), records, strict=True):
        assert f"The answer is ({'abcd'[record.choices.index(record.answer)]})" in said(details)


def test_a_course_and_the_rules_keep_their_answers_closed():
    course, rules = parsed(screens.course_page()), parsed(screens.rules_page())
    assert titles(course)[:2] == ["Show the answer to question 1", "Show the answer to question 2"]
    assert not re.search(PAPER_WORDS, said(course), re.IGNORECASE)
    assert titles(rules) == ["Show the answer"]
    assert "Answer:" in said(rules) and "Answer:" not in said(rules, opened=False)


def test_a_sign_beside_its_suits_name_is_not_said_twice():
    assert "sign: clubs , diamonds , hearts or spades ." in " ".join(
        said(parsed(screens.rules_page())).split()
    )


def test_names_stay_text(tmp_path):
    page = parsed(screens.standings_page(tmp_path))
    assert page.find(".//title").text.endswith("</title><u>Oak")
    assert [said(row.find("th")).strip() for row in page.find(".//tbody")] == list(screens.AWKWARD[::-1])


def test_a_photograph_for_a_logo_adds_little(tmp_path):
    Image.frombytes("RGB", (900, 300), random.Random(1).randbytes(900 * 300 * 3)).save(tmp_path / "logo.png")
    page = screens.page_of([deal("hearts puzzle")], logo=tmp_path / "logo.png")
    assert parsed(page).find(".//header/img").get("alt")
    assert len(page) - len(deal_page("hearts puzzle")) < 40_000


def test_a_clubs_wording_reaches_the_page(tmp_path):
    (tmp_path / "common").mkdir()
    (tmp_path / "common/words.md.j2").write_text("{% block language %}de{% endblock %}")
    (tmp_path / "common/screen.md.j2").write_text(
        "{% block card %}Karte {{ rank }}{% endblock %}{% block next %}Weiter <b>{% endblock %}"
    )
    page = parsed(screens.page_of([deal("hearts puzzle")], templates=tmp_path))
    assert page.get("lang") == "de" and "Karte 13" in said(page) and not cards_named(said(page))
    assert page.find(".//button[@class='next']").text == "Weiter <b>"


def test_the_flag_adds_one_file_and_changes_no_other(cardprint, tmp_path):
    for out, flags in (("plain", ""), ("both", "--html"), ("again", "--html --jobs 1")):
        assert cardprint(f"reprint {STORED['hearts puzzle']} --out {out} {flags}").status == 0
    plain, both, again = (
        {path.name: path.read_bytes() for path in (tmp_path / out).iterdir()}
        for out in ("plain", "both", "again")
    )
    assert both == again
    assert both.pop(f"hearts-{STORED['hearts puzzle']}.html").startswith(b"<!DOCTYPE html>") and both == plain


def test_an_answer_that_was_asked_for_is_in_sight():
    lost = api.solve("pyramid", code="M286-MCMP-7PRP", jobs=1)
    page = screens.html_among(api.print_answers(lost, out=None, style=api.Style(html=True)))
    assert "This deal can’t be won" in said(parsed(page), opened=False)


def test_a_blank_pad_is_for_paper_alone():
    files = api.print_scorepad("hearts", out=None, style=api.Style(address="https://example.org"))
    assert {file.path.suffix for file in files} == {".pdf"}
