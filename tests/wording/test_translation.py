"""A club translates with templates alone."""

import datetime
from pathlib import Path

import pytest

from cardprint.core.cards import Card, Suit, read_card
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.templates import Templates
from cardprint.page.style import Style
from cardprint.page.text import bare, plain
from tests.pdfs import text_of

GERMAN_RANKS = '{% block rank %}{{ {1: "A", 11: "B", 12: "D", 13: "K"}.get(rank, rank) }}{% endblock %}'
QUEEN, MONDAY = read_card("QS"), datetime.date(2027, 1, 4)


def write_words(folder, blocks):
    (folder / "common").mkdir(parents=True)
    (folder / "common/words.md.j2").write_text(blocks, "utf-8")


@pytest.fixture
def said(tmp_path):
    def say(source, language="en", blocks="", **facts):
        blocks += f"{{% block language %}}{language}{{% endblock %}}"
        write_words(tmp_path, f"{blocks}{{% block several_games %}}{source}{{% endblock %}}")
        voice = Stationery("", Style(), Templates(tmp_path), None).common_voice()
        return voice("words.several_games", **facts)

    return say


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        *[
            (tag, "Monday 4 January 2027; a, b and c; a or b; many one many")
            for tag in ("en", "en-US", "xx", "Our own!", "")
        ],
        ("de", "Montag, 4. Januar 2027; a, b und c; a or b; many one many"),
        ("fr-CA", "lundi 4 janvier 2027; a, b et c; a or b; one one many"),
        ("pl", "poniedziałek, 4 stycznia 2027; a, b i c; a or b; many one few"),
    ],
)
def test_dates_lists_and_plurals_follow_the_language(said, language, expected):
    source = (
        '{{ day }}; {{ "abc" | series }}; {{ "ab" | series("or") }}; '
        '{{ [0, 1, 3] | map("plural", "one", "many", few="few") | join(" ") }}'
    )
    assert bare(said(source, language, day=MONDAY)) == expected


def test_a_clubs_own_date_block_keeps_its_facts(said):
    own = "{% block date %}{{ weekday }}/{{ day }}/{{ month }}/{{ year }}{% endblock %}"
    assert bare(said("{{ when }}", "de", own, when=MONDAY)) == "0/4/1/2027"


def test_a_template_can_ask_for_a_ranks_letter(said):
    assert bare(said("{{ 12 | rank }} {{ 10 | rank }}", "de", GERMAN_RANKS)) == "D 10"


def test_cards_and_signs_in_a_sentence_are_held_as_such(said):
    text = said("**{{ card }}**, 10♥ or any ♣", card=QUEEN)
    assert [span.card for span in text] == [QUEEN, None, read_card("TH"), None, Suit.CLUBS]
    assert text[0] == plain(QUEEN, bold=True)[0]


def test_a_name_is_never_a_card(said):
    name = "The Q♠ and J♥\ufe0f"
    for text in (said("{{ name }}", name=name), plain(name)):
        assert bare(text) == name
        assert not any(isinstance(span.card, Card) for span in text)


def test_rank_letters_reach_faces_and_sentences_but_not_names(cardprint):
    write_words(Path("club-templates"), GERMAN_RANKS)
    cardprint("rules hearts --club J♦Club")
    (pdf,) = Path("output").glob("*.pdf")
    text = text_of(pdf)
    assert "the D♠ costs 13" in text and "J♦Club" in text
    assert "Q" not in text.replace("Queen", "")
