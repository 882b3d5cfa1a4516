"""Files of the kinds that once crowned the wrong player, or were refused for no reason."""

from functools import partial
from pathlib import Path

import pytest

from cardprint import api
from cardprint.core.errors import CardprintError
from cardprint.scores.questions import QuestionError
from tests.scores.answering import outcomes

CASES = Path(__file__).parent / "cases"


def standings(game, file, **settings):
    return partial(api.standings, game, CASES / file, **settings)


def first(table):
    return sorted(one.player for one in table.placings if one.place == 1)


def wins(table):
    return {one.player: one.wins for one in table.placings}


def tables(job, most_questions):
    """Every table that the job can lead to, with so few questions."""
    found = (table for chosen, table in outcomes(job) if len(chosen) <= most_questions)
    return [table for table in found if not isinstance(table, CardprintError)]


def question(job):
    with pytest.raises(CardprintError) as refusal:
        job()
    (fault,) = refusal.value.faults or [refusal.value]
    assert isinstance(fault, QuestionError)
    return fault


@pytest.mark.parametrize(
    ("game", "files", "rules", "totals", "winners"),
    [
        ("crazy-eights-scored", "eights-two-players.csv", {}, [[106, 12]], ["Ann"]),
        ("peanuts", "peanuts-running.csv", {}, [[15, 30, 12]], []),
        ("hearts", "hearts-id-headings.csv", {}, [[17, 23, 9, 3], [2, 26, 17, 7]], []),
        ("hearts", "same-game-twice/*.csv", {}, [[114, 36, 55, 29], [113, 0, 8, 9]], ["Di", "Bo"]),
        ("hearts", "hearts-jack-of-diamonds.csv", {"jack-of-diamonds": True}, [[17, 13, 9, -7]], []),
        ("hearts", "hearts-shooters-choice.csv", {"moon": "choose"}, [[13, 5, 34, 26]], []),
        ("peanuts", "peanuts-pile-of-13.csv", {"pile": 13}, [[19, -24, -17]], []),
    ],
)
def test_a_game_is_scored_as_its_sheet_says(game, files, rules, totals, winners):
    books = api.score(game, sorted(CASES.glob(files)), rules=rules)
    assert [list(book.totals.values()) for book in books] == totals
    assert [name for book in books for name in book.winners] == winners


@pytest.mark.parametrize(
    ("game", "file", "games", "leaders"),
    [
        ("peanuts", "two-games", 1, ["Cy"]),
        ("montana", "two-patiences", 1, ["Ann"]),
        ("peanuts", "season-tab.xlsx", 2, None),
        ("peanuts", "column-all.csv", 2, ["Bo", "Cy"]),
        ("hearts", "jose.csv", 2, ["José"]),
        ("montana", "patience-alone.csv", 5, ["Ann"]),
        ("montana", "ticks-log.csv", 1, ["Ann"]),
        ("hearts", "players-down.csv", 3, ["Di"]),
    ],
)
def test_a_league_is_ranked_with_no_question(game, file, games, leaders):
    table = standings(game, file)()
    assert table.games == games and leaders in (None, first(table))


def test_another_games_file_is_named_when_it_is_passed_over():
    assert any("hearts.csv" in str(notice.message) for notice in standings("peanuts", "two-games")().notices)


@pytest.mark.parametrize(
    ("game", "file", "leaders"),
    [
        ("hearts", "column-moons.csv", ["Cy"]),
        ("hearts", "night-corrected", ["Cy"]),
        ("hearts", "night-renamed", ["Ann", "Diane"]),
    ],
)
def test_a_doubt_is_settled_rightly_or_asked_about(game, file, leaders):
    assert leaders in map(first, tables(standings(game, file), 2))


def test_a_note_is_no_player():
    assert {"Ann": 1, "Bo": 0} in map(wins, tables(standings("crazy-eights", "tally-note.csv"), 1))


@pytest.mark.parametrize(
    ("game", "file", "word"),
    [
        ("hearts", "zero-for-absent.csv", "zero=absent"),
        ("peanuts", "season-running.csv", "running"),
        ("montana", "blank-loss.csv", "blank=loss"),
        ("hearts", "totals-corrected", "league-old.csv"),
    ],
)
def test_what_nothing_settles_is_asked(game, file, word):
    assert word in str(question(standings(game, file)))
    assert len({str(table.placings) for table in tables(standings(game, file), 1)}) > 1


@pytest.mark.parametrize(
    ("game", "file", "won"),
    [
        ("peanuts", "peanuts-same-scores-twice.csv", {"Ann": 3, "Bo": 2}),
        ("crazy-eights", "eights-winner-and-players.csv", {"Ann": 2, "Cy": 1, "Bo": 0, "Di": 0}),
    ],
)
def test_each_row_is_a_game(game, file, won):
    assert wins(standings(game, file, by="wins")()) == won


def test_games_of_one_round_take_one_question_and_one_notice():
    found = tables(standings("peanuts", "peanuts-one-round-games.csv", by="wins"), 1)
    assert any(wins(table) == {"Ann": 3, "Bo": 2, "Cy": 0} and len(table.notices) <= 1 for table in found)


def test_where_players_come_and_go_each_round_is_a_game():
    found = tables(standings("peanuts", "peanuts-players-come-and-go.csv"), 1)
    assert {"Ann": 1, "Bo": 1, "Cy": 1, "Di": 0} in map(wins, found)


def test_one_wrong_row_is_named_and_its_game_can_be_left_out():
    job = standings("hearts", "hearts-one-old-slip.csv", rules={"target": 20})
    assert "row 5" in str(question(job))
    assert [(table.games, first(table)) for table in tables(job, 1)] == [(1, ["Di"])]


@pytest.mark.parametrize(
    ("job", "message"),
    [
        (standings("peanuts", "ref-error.xls"), "#REF!"),
        (partial(api.score, "hearts", [CASES / "far-cell.xlsx"]), "row 99,999 and column 702"),
        (partial(api.score, "hearts", [CASES / "hearts-jack-of-diamonds.csv"]), "jack-of-diamonds"),
    ],
)
def test_a_refusal_names_its_cause(job, message):
    with pytest.raises(CardprintError, match=message):
        job()
