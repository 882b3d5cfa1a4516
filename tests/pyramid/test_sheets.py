"""The PDFs, read back and played from the page alone."""

import re
from itertools import count

import pytest

from cardprint import api
from cardprint.core.codes import read_code
from cardprint.core.records import Verdict
from cardprint.core.rules import replay_win
from cardprint.games import game_named
from cardprint.handouts.patience import PatienceSheets
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.templates import Templates
from tests.pdfs import CARD, cards_in, check_pages, pictured_cards, text_of

PYRAMID = game_named("pyramid")
CARDS = rf"{CARD}(?:(?:,| and) {CARD})*"
TAKE = rf"({CARDS}) (?:by itself|(?:under it )?\(([\d +]+)\))"
ACTION = (
    rf"Draw and discard ({CARDS})|Draw ({CARD}) and hold it"
    rf"|(?:(Draw|You hold) ({CARD}); take it with|Take|finish, take|, then) {TAKE}"
)


def solved(number, **chosen):
    return PYRAMID.select(None, PYRAMID.house_rules(chosen), 1, [number])


def printed(record, folder, **style):
    api.print_deals([record], out=folder, style=api.Style(**style))
    return [next(folder.glob(f"*-{part}.pdf")) for part in ("deals", "hints", "solutions")]


def follow(solution):
    """The moves that the page asks for, and the cards that it says are drawn."""
    moves, seen = [], []
    for discards, held, verb, drawn, taken, values in re.findall(ACTION, text_of(solution)):
        turned = cards_in(discards + held + (drawn if verb == "Draw" else ""))
        seen += turned
        moves += ["draw"] * len(turned)
        if cards := cards_in(drawn + taken):
            assert [card.rank for card in cards] == [int(value) for value in (values or "13").split("+")]
            moves.append("+".join(map(str, cards)))
    return moves, tuple(seen)


@pytest.mark.parametrize(
    ("code", "style"),
    [
        pytest.param("M3FR-5222-222X-36", {"large_print": True}, id="expert, seven rows"),
        pytest.param("M3H9-C222-222F-3663", {}, id="hard, seven rows, free draw"),
        pytest.param("M33X-3222-2226-3243", {}, id="medium, three rows, pairs"),
    ],
)
def test_the_printed_steps_win_the_printed_pyramid(code, style, tmp_path):
    record = PYRAMID.study(read_code(code))
    sheet, hints, solution = printed(record, tmp_path, **style)
    rules = PYRAMID.engine(record.rules)
    start, (moves, seen) = rules.start(record), follow(solution)
    assert tuple(card for card, *_ in pictured_cards(sheet)) == start.places
    assert seen == start.deck[: len(seen)]
    assert tuple(map(str, replay_win(rules, start, moves).moves)) == record.moves
    for path in (sheet, hints, solution):
        check_pages(path, **style)


def test_a_searched_line_claims_no_fair_player(text_only, tmp_path):
    records = (solved(number, free_draw=True) for number in count())
    record = next(record for record in records if record.verdict is Verdict.WINNABLE)
    *_, solution = printed(record, tmp_path)
    rules = PYRAMID.engine(record.rules)
    replay_win(rules, rules.start(record), follow(solution)[0])
    assert not re.search("[Oo]ur (model )?player", text_of(solution))


@pytest.mark.parametrize("chosen", [{}, {"rows": 3}, {"rows": 4, "free_draw": True}], ids=str)
def test_every_win_can_be_told(chosen):
    stationery = Stationery("Club", api.Style(), Templates(None), None)
    for number in range(4):
        pages = PatienceSheets(PYRAMID, solved(number, **chosen), stationery).parts()
        assert pages["hints"][0].blocks and pages["solutions"][0].blocks


def test_the_reminder_follows_the_house_rules(text_only, tmp_path):
    record = solved(0, sums="pairs", covered_pair=False, free_draw=True)
    text = text_of(printed(record, tmp_path)[0])
    assert "one or two at a time" in text
    assert "Draw at any time" in text
    assert "only card on it" not in text
