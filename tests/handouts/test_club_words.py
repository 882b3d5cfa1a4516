"""What a club's own choices look like on a member's page: its notes, and its house rules in words."""

import re
from pathlib import Path

import pytest

from cardprint import api
from cardprint.games import GAMES
from cardprint.jobs.catalogue import in_words
from tests.handouts.clubs import LONGEST_NOTE, unusual_rules
from tests.pdfs import text_of

pytestmark = pytest.mark.usefixtures("text_only")

CLUB = Path("club.toml")
MARKUP = r"1. *Tea* <b>at</b> {{ 3 }} &amp; _cake_ \ # [x](y)"


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_value_of_every_house_rule_has_short_words_of_its_own(game):
    said = [
        words
        for option in game.options
        for value in {*option.values[:30], option.values[-1]}
        for words in in_words(game.name, {option.name: value})
    ]
    assert len(set(said)) == len(said) > len(game.options)
    assert [words for words in said if not re.fullmatch(r"[A-Z][^=\-.]{9,44}", words)] == []


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_members_page_states_the_house_rules_in_words(game, tmp_path):
    rules = unusual_rules(game)
    files = [
        *api.print_rules([game.name], rules=rules, out=tmp_path),
        *api.print_rules([game.name], form="cards", copies=1, rules=rules, out=tmp_path),
        api.print_scorepad(game.name, rules=rules, out=tmp_path)[0],
    ]
    for file in files:
        text = text_of(file.path)
        assert ". ".join(in_words(game.name, rules)) in text and not re.search(r"\w=\w", text), file.path


def test_a_note_is_printed_as_typed_on_its_own_games_card_sheet_and_pad(cardprint):
    CLUB.write_text(f"[notes]\nKlondike = '{MARKUP}'\nhearts = “Tea is at 3.”\n", "utf-8")
    for game, note in {"solitaire": MARKUP, "hearts": "Tea is at 3.", "pyramid": None}.items():
        for command in ("rules", "rules --as cards", "scorepad"):
            text = text_of(cardprint(command, game).out.split()[0])
            assert f"At our club: {note}" in text if note else "At our club" not in text, (game, command)
    cardprint("rules solitaire --html --out screen")
    assert "&lt;b&gt;at&lt;/b&gt; {{ 3 }}" in Path("screen/solitaire-rules.html").read_text("utf-8")


def test_a_note_for_one_run_takes_the_place_of_the_clubs(cardprint):
    CLUB.write_text('[notes]\nhearts = "Tea is at 3."\n')
    for command in ("rules", "scorepad"):
        own, none = (
            text_of(cardprint(command, "hearts", "--note", n).out.split()[0]) for n in ("No\ntea", "")
        )
        assert "At our club: No tea" in own and "Tea is" not in own and "At our club" not in none


def test_a_terms_rule_sheets_and_a_nights_pads_have_the_note(cardprint):
    CLUB.write_text(
        'members = 4\nstarts = 2027-01-04\nprogramme = [{ game = "hearts", night = true, deals = 0 }]\n'
        '[notes]\nhearts = "Tea is at 3."\n'
    )
    cardprint("term --jobs 1")
    assert "Tea is at 3." in text_of("output/2027-01-04/members.pdf")
    assert "Tea is at 3." in text_of("output/2027-01-04/night-tables.pdf")


def test_a_note_that_is_too_long_is_refused_with_the_limit(cardprint):
    for command in ("rules", "scorepad", "rules --json"):
        result = cardprint(command, "hearts", "--note", f"{LONGEST_NOTE}!")
        assert result.status == 2 and "301 characters" in result.err and "room for 300" in result.err
    assert not Path("output").exists()
    with pytest.raises(api.CardprintError, match=r"note for hearts.*room for 300"):
        api.print_rules(style=api.Style(notes={"hearts": f"{LONGEST_NOTE}!"}), out=None)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        (f'[notes]\nhearts = "{LONGEST_NOTE}!"', "room for 300"),
        (f"[notes]\nhearts = “{LONGEST_NOTE}!”", "room for 300"),
        ('[notes]\nharts = "Tea"', '"hearts"'),
        ("[notes]\nhearts = 50", "one pair of quotes"),
        ("[notes]\nhearts = 3 is tea time", "one pair of quotes"),
        ('[notes]\npaper = "a4"', "above the first heading"),
        ("[notes]\ntarget = 50", "[rules.hearts]"),
        ('[rules.hearts]\nnote = "Tea"', "[notes]"),
        ('[rules.hearts]\nhearts = "Tea"', "[notes]"),
        ('name = "Oak"\nnotes = "Tea"', "[notes]"),
        ('name = "Oak"\nhearts = "Tea"', "[notes]"),
        ('name = "Oak"\n[note]\nhearts = "Tea"', '"notes"'),
    ],
)
def test_a_mistake_in_the_notes_is_refused_with_its_line(cardprint, typed, advice):
    CLUB.write_text(typed, "utf-8")
    result = cardprint("rules hearts")
    assert result.status == 2 and "club.toml, line 2" in result.err and advice in result.err


def test_of_two_notes_for_a_game_the_later_counts_and_both_can_be_taken_out(cardprint):
    CLUB.write_text('[notes]\nklondike = "One"\nsolitaire = "Two"  # since May\n')
    assert "line 2, notes, klondike: This is not used" in cardprint("rules solitaire").err
    assert api.read_club().style.notes == {"solitaire": "Two"}
    api.save_club({"notes": {"solitaire": None}}, version=api.open_club().version)
    assert api.read_club().style.notes == {} and "# since May" in CLUB.read_text()
