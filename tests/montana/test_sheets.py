"""The PDFs, read back and played from the page alone."""

import datetime
import re
from dataclasses import replace

import pytest

from cardprint import api
from cardprint.core.cards import PACK
from cardprint.core.records import Verdict
from cardprint.core.rules import replay, replay_win
from cardprint.games import game_named
from cardprint.games.montana.rules import Position
from tests.pdfs import BY_LABEL, CARD, cards_in, check_pages, page_texts, pictured_cards, text_of

MONTANA = game_named("montana")
STEP = rf"(?<!Step )(?<!\d)(\d+)\.? ?(?:({CARD}) after {CARD}|({CARD}) to start row (\d)|Take reshuffle \d)"


@pytest.fixture(scope="module")
def gentle(graded):
    return replace(graded[0], date=datetime.date(2027, 1, 4))


def printed(record, folder, **style):
    files = api.print_deals([record], out=folder, club="Łukasz’s *Q&A* <Club>", style=api.Style(**style))
    return [file.path for file in files[:3]]


def board_on(sheet):
    cards = pictured_cards(sheet, least_size=27)
    tops = sorted({round(top) for *_, top in cards})
    left, right = min(x for _, x, _ in cards), max(x for _, x, _ in cards)
    places = {
        tops.index(round(top)) * 13 + round((x - left) / (right - left) * 12): card for card, x, top in cards
    }
    orders = cards_in(page_texts(sheet)[1])
    return Position(tuple(map(places.get, range(52))), (tuple(orders[:52]), tuple(orders[52:])))


def moves_on(solution):
    text = text_of(solution)
    steps = re.findall(STEP, text)
    assert f"A win in {len(steps)} numbered steps" in text
    assert [int(number) for number, *_ in steps] == list(range(1, len(steps) + 1))
    moves = [
        str(BY_LABEL[card]) if card else f"{BY_LABEL[two]}>{row}" if two else "reshuffle"
        for _, card, two, row in steps
    ]
    return moves + [str(card) for card in cards_in(text.partition("To finish")[2])]


def test_the_printed_steps_win_the_printed_layout(graded, tmp_path):
    sheet, _, solution = printed(graded[4], tmp_path)
    line = replay_win(MONTANA.engine(graded[4].rules), board_on(sheet), moves_on(solution))
    assert tuple(map(str, line.moves)) == graded[4].moves


@pytest.mark.usefixtures("text_only")
def test_a_walkthrough_runs_through_reshuffles(graded, tmp_path):
    from cardprint.games.montana.player import play
    from cardprint.search.chance import dice

    rules = MONTANA.engine(graded[2].rules)
    start = rules.start(graded[2])
    games = (play(rules, start, dice("test", number)) for number in range(5000))
    moves = next(
        game for game in games if "reshuffle" in game and rules.is_won(replay(rules, start, game).end)
    )
    sheet, _, solution = printed(replace(graded[2], moves=moves), tmp_path)
    assert tuple(moves_on(solution)) == moves
    assert "without a reshuffle" not in page_texts(sheet)[0]


@pytest.mark.parametrize(
    "style",
    [{"paper": "a4", "ink": "mono"}, {"large_print": True}],
    ids=str,
)
def test_no_text_is_too_small_clipped_or_overlapping(graded, style, tmp_path):
    paths = printed(graded[4], tmp_path, **style)
    assert len(page_texts(paths[0])) == 2
    for path in paths:
        check_pages(path, large_print=style.get("large_print", False))
        assert all(graded[4].code in text and "Łukasz’s *Q&A* <Club>" in text for text in page_texts(path))


@pytest.mark.usefixtures("text_only")
def test_the_sheet_makes_a_plain_promise_and_gives_nothing_away(gentle, tmp_path):
    composed = text_of(printed(gentle, tmp_path)[0])
    assert "Today: " in composed
    assert "can be won without a reshuffle" in composed and "composed" not in composed
    assert "Gentle" in composed and "Monday 4 January 2027" in composed
    assert not re.search(f"{CARD} after", composed)


def test_house_rules_change_the_sheet(tmp_path):
    record = MONTANA.study(MONTANA.code(4, 0, MONTANA.house_rules({"reshuffles": 0, "move-twos": False})))
    (text,) = page_texts(printed(record, tmp_path)[0])
    assert "We allow no reshuffles" in text and "stays put" in text


def test_a_plain_shuffle_promises_nothing(tmp_path):
    record = replace(MONTANA.dealt(MONTANA.code(0, 1, MONTANA.house_rules({}))), verdict=Verdict.UNKNOWN)
    sheet, _, solution = printed(record, tmp_path)
    assert "no promise" in text_of(sheet) and "don’t know" in text_of(solution)
    assert not re.search(f"{CARD} after", text_of(sheet))
    assert sorted(board_on(sheet).orders[0]) == sorted(PACK)


def test_a_picture_comes_about_every_10_to_20_steps(graded):
    for coach in map(MONTANA.coach, graded):
        sizes = [sum(len(plan.steps) for plan in stage) for stage in coach.stages(20)]
        assert sum(sizes) == len(coach.steps) and all(8 <= size <= 20 for size in sizes)


@pytest.mark.parametrize("options", ["", "--large-print"])
def test_the_steps_start_on_the_first_page(cardprint, tmp_path, options):
    cardprint(f"reprint A9YX-JH32-R4W2-75 {options}")
    (solution,) = tmp_path.glob("output/*solutions.pdf")
    assert "Steps 1 to" in page_texts(solution)[0]
