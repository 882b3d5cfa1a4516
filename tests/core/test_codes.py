import datetime
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardprint.core.codes import ALPHABET, FIRST_BANK, NUMBERS, SECOND_BANK, DealCode, read_code
from cardprint.core.errors import CardprintError
from cardprint.core.seeds import LAST_DAY, WINDOW, dated_numbers, undated_numbers
from cardprint.games import GAMES, game_named

digit = st.integers(0, 22)
settings = st.lists(st.tuples(digit, st.integers(0, 999_999)), max_size=3).map(tuple)
numbers = st.integers(0, NUMBERS - 1)
codes = st.builds(DealCode, digit.filter(lambda game: game not in FIRST_BANK), digit, numbers, settings)
codes |= st.builds(DealCode, st.sampled_from(list(SECOND_BANK)), st.integers(23, 45), numbers, settings)


def test_the_format_is_pinned():
    assert str(DealCode(8, 2, 123_456_789)) == "A4Y9-M9AK-322Y"
    assert str(DealCode(8, 0, 5, ((1, 0), (2, 49)))) == "A2E2-2222-222P-324M6"
    assert [str(DealCode(game, 24, 0))[:2] for game in (7, 15, 17, 19)] == ["83", "J3", "F3", "X3"]


def test_a_second_bank_is_no_other_games_number():
    puzzles = {game.puzzle.number for game in GAMES if game.puzzle}
    assert puzzles == set(SECOND_BANK)
    assert not FIRST_BANK.keys() & {*puzzles, *(game.number for game in GAMES)}


@given(codes)
def test_a_code_reads_back_in_any_case_and_spacing(code):
    assert read_code(str(code)) == read_code(f" {str(code).lower().replace('-', ' ')} ") == code


@given(codes, st.data())
def test_any_slip_or_swap_is_caught(code, data):
    text = str(code).replace("-", "")
    at = data.draw(st.integers(0, len(text) - 2))
    slips = {text[:at] + char + text[at + 1 :] for char in ALPHABET}
    for typed in slips.union([text[:at] + text[at + 1] + text[at] + text[at + 2 :], text[:12]]) - {text}:
        with pytest.raises(CardprintError, match="not a deal code"):
            read_code(typed)


def test_a_look_alike_gets_the_right_code_suggested():
    code = str(DealCode(8, 0, 1))
    with pytest.raises(CardprintError, match=f"Did you mean {code}"):
        read_code(code.replace("2", "Z"))


def test_a_code_carries_the_house_rules():
    montana = game_named("montana")
    rules = montana.house_rules({"reshuffles": 5, "move-twos": "no", "spaces": "after-run"})
    assert montana.dealt(read_code(str(montana.code(0, 99, rules)))).rules == rules


@pytest.mark.parametrize(
    "code", [DealCode(8, 22, 1), DealCode(8, 0, 1, ((9, 1),)), DealCode(8, 0, 1, ((1, 6),))]
)
def test_a_code_from_a_newer_release_is_refused(code):
    with pytest.raises(CardprintError, match="newer cardprint"):
        game_named("montana").dealt(code)


def test_no_two_dates_or_undated_deals_share_a_number():
    sources = [dated_numbers("a", LAST_DAY - datetime.timedelta(back)) for back in range(400)]
    sources += [undated_numbers("a", index) for index in range(400)]
    windows = [{number // WINDOW for number in islice(numbers, 50)} for numbers in sources]
    assert len(set().union(*windows)) == sum(map(len, windows)) == 800
