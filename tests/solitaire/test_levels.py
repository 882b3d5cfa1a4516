"""Graded deals: their cards, their levels and the win that is promised."""

import pytest

from benchmarks.techniques import pupil_win_rate
from cardprint import api
from cardprint.core.cards import write_cards
from cardprint.core.chance import Stream
from cardprint.core.codes import read_code
from cardprint.core.levels import Level, level_of
from cardprint.games import game_named
from cardprint.games.solitaire import levels
from cardprint.games.solitaire.player import Beginner
from cardprint.games.solitaire.rules import Build, Draw, PlayUp, Recycle
from cardprint.kinds.patience.grading import shortlist
from cardprint.search.chance import dice

SOLITAIRE = game_named("solitaire")
RULES = SOLITAIRE.engine(SOLITAIRE.house_rules({}))
GRADER = levels.SolitaireGrader(RULES)


@pytest.fixture(scope="module")
def graded():
    return {level: api.deal("solitaire", seed="levels", level=level)[0] for level in Level}


def splits(position, move):
    return isinstance(move, Build) and any(move.card in column.shown[1:] for column in position.columns)


def newcomer_wins(position, stream):
    """A fair player who shares no code with the model: cards go up, then onto columns, else turn."""

    def appeal(move):
        if not isinstance(move, Build):
            return 2 * isinstance(move, PlayUp)
        source = position.column_of(move.card)
        return 1 if source is None or (position.columns[source].hidden and not splits(position, move)) else -1

    for _ in range(200):
        moves = stream.shuffled(RULES.legal_moves(position))
        clearing = [
            move for move in moves if appeal(move) < 0 and not splits(position, move) and move.card.rank < 13
        ]
        if moves:
            best = max(moves, key=appeal)
            position = RULES.apply(position, clearing[0] if clearing and appeal(best) < 1 else best)
    return RULES.is_won(position)


def test_a_code_always_gives_the_same_cards():
    assert (
        write_cards(SOLITAIRE.dealt(read_code("R3PF-YT88-222T")).deck[:12])
        == "2S QH 9D 3H QC 5H JD 6D TS 2H 8S JH"
    )


@pytest.mark.parametrize("level", Level)
def test_a_level_holds_on_fresh_games(graded, level):
    record, (low, high) = graded[level], level.band
    assert record.level == level_of(record.win_rate) == level
    assert low - 0.03 <= Beginner(RULES).win_rate(RULES.start(record), 1000, dice("fresh")) <= high + 0.03


@pytest.mark.parametrize("level", Level)
def test_the_levels_pupil_wins_and_needs_its_newest_technique(graded, level):
    record, known = graded[level], SOLITAIRE.known_at(level)
    wins = pupil_win_rate(record, known, 400)
    assert wins >= (0.25 if level is Level.EXPERT else 0.5)
    assert level is Level.GENTLE or wins > pupil_win_rate(record, known - 1, 400)


@pytest.mark.parametrize("level", Level)
def test_the_printed_win_teaches_its_level_and_wastes_no_move(graded, level):
    line, coach = SOLITAIRE.line(graded[level]), SOLITAIRE.coach(graded[level])
    assert not any(coach.shortcomings())
    assert coach.today.level is level
    assert levels.tidied(RULES, line.positions[0], line.moves, looks=level is Level.EXPERT) == line


def test_a_deal_that_the_rule_card_loses_is_not_easy_but_still_reprints():
    (record,) = api.reprint("R3T6-8T7T-86D9")
    assert (record.level, round(record.win_rate, 2)) == (Level.EASY, 0.63)
    for standard in GRADER.standards(Level.EASY)[:-1]:
        assert not list(shortlist(standard, GRADER.candidates, [read_code(record.code).number]))


def test_the_beginners_win_serves_where_the_pupil_has_none(monkeypatch):
    monkeypatch.setattr(levels, "_pupils_win", lambda *_: None)
    record = SOLITAIRE.graded(read_code("R3T6-8T7T-86D9"))
    assert record.level is Level.EASY
    assert RULES.is_won(SOLITAIRE.line(record).end)


@pytest.mark.parametrize("level", [Level.GENTLE, Level.EASY])
def test_gentle_and_easy_wins_never_split_a_stack(graded, level):
    line = SOLITAIRE.line(graded[level])
    assert not any(map(splits, line.positions, line.moves))


def test_an_idle_pass_through_the_stock_is_a_waste(graded):
    line = SOLITAIRE.line(graded[Level.GENTLE])
    assert levels.tidied(RULES, line.positions[0], [*[Draw()] * 8, Recycle(), *line.moves]) == line


def test_a_newcomer_finds_gentle_deals_easy_and_expert_ones_hard(graded):
    stream = Stream("newcomer")
    gentle, expert = (
        sum(newcomer_wins(RULES.start(graded[level]), stream) for _ in range(8))
        for level in (Level.GENTLE, Level.EXPERT)
    )
    assert gentle >= 6
    assert expert <= 2


def test_a_code_gives_back_the_same_level_and_win(graded):
    record = graded[Level.MEDIUM]
    (again,) = api.reprint(record.code)
    assert (again.deck, again.moves, again.win_rate) == (record.deck, record.moves, record.win_rate)


def test_the_search_for_a_level_out_of_reach_ends(monkeypatch):
    monkeypatch.setattr(levels, "MOST_GAMES", 2000)
    one_pass = SOLITAIRE.house_rules({"passes": 1})
    assert not list(SOLITAIRE.shortlist(Level.GENTLE, one_pass, range(10**12)))


def test_a_level_is_dealt_under_house_rules():
    (record,) = api.deal("solitaire", seed="levels", level="gentle", rules={"draw": 1})
    assert (record.level, record.rules["draw"]) == (Level.GENTLE, 1)
