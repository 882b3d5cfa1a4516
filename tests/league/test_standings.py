"""`standings`, on folders as an organiser keeps them."""

from pathlib import Path

import pytest
from openpyxl import load_workbook

from cardprint import api
from cardprint.core.problems import Setting
from cardprint.games import game_named
from cardprint.kinds.game import PLAIN_SHUFFLE
from cardprint.league.choices import read_league
from cardprint.scores.questions import Choice
from tests.night.nights import NAMES, fill, players_of, seated
from tests.pdfs import check_pages, page_texts, text_of


def write_game(path, names, hands=4):
    """The first player wins, and the last loses. It is over after four hands."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    rows = [names, "0,1,0,25", *["0,0,1,25"] * (hands - 1)]
    Path(path).write_text("\n".join(rows))


@pytest.fixture
def club(cardprint):
    write_game("club/week 2.csv", "Ann,=Bob,Cy,John")
    write_game("club/week 10.csv", "Cy,Ann,Jon,=Bob")
    write_game("club/week 10 copy.csv", "Cy,Ann,Jon,=Bob")
    write_game("club/week 3.csv", "John,=Bob,Cy,Ann", hands=2)
    for name in ("~$night.xlsx", ".~lock.night.xlsx#", "pad.pdf", "notes.txt"):
        Path("club", name).write_text("Bring biscuits")
    Path("club/print.csv").write_text("file,pages,copies\npad.pdf,1,12\n")


def test_a_folder_is_ranked_and_its_doubts_are_told(cardprint, club):
    result = cardprint("standings hearts club --json --same Jon=John")
    rows = [(row["place"], row["player"], row["games"], row["wins"], row["moved"]) for row in result.objects]
    assert rows == [(1, "Ann", 2, 1, 0), (2, "Cy", 2, 1, 1), (3, "=Bob", 2, 0, -1), (4, "John", 2, 0, 0)]
    assert result.objects[0]["points"] == pytest.approx(500 / 3)
    assert len(result.err.splitlines()) == 3
    assert all(
        words in result.err for words in ("notes.txt was passed", "counted once", "3.csv is unfinished")
    )


@pytest.mark.parametrize("style", ["--paper a4 --ink mono", "--large-print"])
def test_the_pages_tell_the_doubts_and_are_not_read_back(cardprint, club, style):
    Path("club/league.toml").write_text('[hearts]\ndifferent = ["Jon=John"]\nleave_out = ["notes.txt"]')
    before = cardprint("standings hearts club --json").objects
    assert cardprint(f"standings hearts club --out club {style}").status == 0
    (page,), (sheet,), (prize,) = (
        Path("club").glob(f"*-{end}") for end in ("standings.pdf", "standings.csv", "certificate.pdf")
    )
    check_pages(page, large_print="large" in style)
    assert all(words in text_of(page) for words in ("Counted once", "Left out", "not counted"))
    assert "'=Bob" in sheet.read_text("utf-8-sig") and "champion" not in text_of(prize)
    assert "Ranked by opponents beaten" in text_of(prize)
    assert cardprint("standings hearts club --json").objects == before


def test_two_logs_with_the_same_results_on_other_deals_both_count(cardprint):
    montana = game_named("montana")
    for week in range(2):
        code = montana.code(PLAIN_SHUFFLE, week, montana.house_rules({}))
        Path(f"{week}.csv").write_text(f"Name,Deal,Won?\nAnn,{code},yes\nBob,{code},no")
    assert cardprint("standings montana . --by wins --json").objects[0]["points"] == 2


def test_a_fault_in_a_score_file_is_a_refusal(cardprint, club):
    Path("club/week 4.csv").write_text("Ann,Bob,Cy,John\n13,5,8,0\n13,5,8,1\n1,20,5,0")
    result = cardprint("standings hearts club")
    assert result.status == 2 and "week 4.csv, row 3" in result.err and not Path("output").exists()
    assert cardprint("standings hearts club --json --same Jon=John --leave-out", "week 4.csv").status == 0


def questions(*given, **options):
    with pytest.raises(api.CardprintError) as refusal:
        api.standings("hearts", *given, **options)
    return [fault for fault in refusal.value.faults if isinstance(fault, api.QuestionError)]


def test_a_league_keeps_its_answers_and_its_comments_wherever_it_is_ranked_from(club, monkeypatch):
    write_game("elsewhere/final.csv", "Di,Ann,Cy,=Bob")
    Path("club/week 4.csv").write_text("Ann,Bob,Cy,John\n13,5,8,0\n13,5,8,1\n1,20,5,0")
    text = '# Autumn\n[hearts]\nby = "wins" # as we voted\nnights = ["../elsewhere"]\n'
    Path("club/league.toml").write_text(text)
    for _ in ("the faulty file", "Jon and John"):
        question = questions("club")[-1]
        api.record_choice("club", "hearts", question.choices[0], question.file)
    assert Path("club/league.toml").read_text().startswith(text)
    monkeypatch.chdir("club")
    table = api.standings("hearts", ".")
    assert {row.player: row.points for row in table.placings} == {
        "Ann": 1,
        "Cy": 1,
        "Di": 1,
        "=Bob": 0,
        "John": 0,
    }
    overridden = api.standings("hearts", ".", by="places", different={"John": "Jon"})
    assert (overridden.by, len(overridden.placings)) == ("places", 6)


def season(*rows, file="club/season.csv"):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text("\n".join(["Date,Ann,Bo,Cy,Di", *rows]))


def champions(**options):
    return [r.winners[0] for one in api.standings("hearts", "club", **options).evenings for r in one.results]


ANN, BO, CY = "2027-01-04,48,61,104,73", "2027-01-11,61,48,73,104", "2027-01-18,104,73,48,61"


@pytest.mark.parametrize(("picked", "left"), [(0, ["Ann", "Cy"]), (1, ["Ann"])])
def test_a_row_that_is_left_out_is_followed_and_asked_about_once_it_is_gone(cardprint, picked, left):
    season(BO, CY)
    api.record_choice("club", "hearts", Choice("Leave it out", Setting("leave_out", "season.csv:row 2")))
    season(ANN, BO, CY)
    assert champions() == ["Ann", "Cy"]
    season(CY, ANN)
    (question,) = questions("club")
    name, value = question.choices[picked].setting
    assert champions(**{name: [value]}) == left
    api.record_choice("club", "hearts", question.choices[picked], question.file)
    assert champions() == left


@pytest.mark.parametrize(
    ("place", "text", "edited"),
    [
        ("row 2", "Player,1|Ann|Bo,1|Ann|Cy,1", "Player,1|Ann|Cy,1|Ann|Bo,1"),
        ("row 2 column 2", "Player,Game 1,Game 2|Ann|Bo,1|Cy,,1", "Player,Game 1,Game 2|Ann|Bo,,1|Cy,1"),
    ],
)
def test_a_tally_that_is_left_out_is_told_from_one_that_begins_alike(cardprint, place, text, edited):
    Path("wins.csv").write_text(text.replace("|", "\n"))
    api.record_choice(".", "crazy-eights", Choice("Leave it out", Setting("leave_out", f"wins.csv:{place}")))
    for rows in (text, edited):
        Path("wins.csv").write_text(rows.replace("|", "\n"))
        assert [row.player for row in api.standings("crazy-eights", ".").placings if row.wins] == ["Cy"]


def test_a_date_with_two_meanings_is_asked_about_only_where_it_moves_a_night(cardprint):
    season("11/01/2027" + ANN[10:], file="club/b.csv")
    season("12/01/2027" + BO[10:], file="club/a.csv")
    assert champions() == ["Ann", "Bo"]
    season("01/02/2027" + CY[10:], file="club/c.csv")
    (question,) = questions("club")
    orders = [champions(answer=[choice.setting.value]) for choice in question.choices]
    assert orders == [["Ann", "Bo", "Cy"], ["Cy", "Ann", "Bo"]]
    season("25/01/2027,73,104,61,48", file="club/d.csv")
    assert champions() == ["Ann", "Bo", "Di", "Cy"]


def test_options_set_a_leagues_best_and_its_unfinished_games_aside(cardprint):
    season(ANN, BO)
    write_game("club/short.csv", "Ann,Bo,Cy,Di", hands=2)
    Path("club/league.toml").write_text('[hearts]\nby = "wins"\nbest = 1\ncount_unfinished = true')
    options = "", "--all-games", "--finished-only"
    leaders = [cardprint(f"standings hearts club --json {option}").objects[0] for option in options]
    assert [(ann["games"], ann["points"]) for ann in leaders] == [(3, 1), (3, 2), (2, 1)]
    assert "but not both" in cardprint("standings hearts club --all-games --best 2").err


def test_a_new_key_goes_above_the_comment_on_the_next_heading(cardprint):
    ours, theirs = '# Autumn\n[hearts]\nby = "wins"\n', "\n# Thursdays\n[peanuts]\nbest = 3\n"
    Path("league.toml").write_text(ours + theirs)
    for pair in ("Jon=John", "An=Ann"):
        api.record_choice(".", "hearts", Choice("One person", Setting("same", pair)))
    api.record_choice(".", "montana", Choice("One person", Setting("same", "Jo=Joe")))
    text = Path("league.toml").read_text()
    assert text.startswith(ours) and text.index(theirs) > text.rindex("An=Ann")
    kept = [read_league(".", game).same for game in ("hearts", "peanuts", "montana")]
    assert kept == [("Jon=John", "An=Ann"), (), ("Jo=Joe",)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[hearts]\n\nbye = "wins"', ["line 3, hearts, bye", 'Did you mean "by"']),
        ('[hearts]\nbest = "8"', ["line 2, hearts, best", "no quotes"]),
        ('[hearts]\nsame = ["Jon"]', ["line 2, hearts, same", "two names"]),
        ("[hearts]\nby = wins", ["line 2", "quotes"]),
        ("best = 8", ["line 1, best", "[hearts]"]),
        ("[harts]", ["line 1", '"hearts"']),
    ],
)
def test_a_mistake_in_a_leagues_file_is_placed(cardprint, club, text, words):
    Path("club/league.toml").write_text(text)
    result = cardprint("standings hearts club")
    assert result.status == 2 and all(word in result.err for word in ["league.toml", *words])


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("--same Jim=John", 'is called "Jim"'),
        ("--leave-out wek.csv", "wek.csv"),
        ("--leave-out print.csv:row9", "no game at"),
        ("--answer x.csv:a=b", "x.csv"),
    ],
)
def test_an_answer_about_nothing_is_refused(cardprint, club, option, words):
    result = cardprint(f"standings hearts club {option}")
    assert result.status == 2 and words in result.err


def test_score_checks_copies_and_people_as_standings_does(cardprint, club):
    files = sorted(Path("club").glob("week*.csv"))
    assert "--different Jon=John" in cardprint("score hearts --json", *files).err
    games = cardprint("score hearts --json --same Jon=John", *files).objects
    assert len(games) == 3 and all("John" in game["players"] for game in games)


def test_one_game_has_its_sheet_and_a_champion_and_nothing_is_written_unasked(club):
    files = api.print_standings(api.standings("hearts", "club/week 2.csv"), out=None)
    parts = ["standings.pdf", "sheets.pdf", "certificate.pdf", "standings.csv"]
    assert [file.path.name for file in files] == [f"hearts-night-{part}" for part in parts]
    assert not Path("output").exists() and "Hearts champion" in text_of(files[2].data)


def test_a_file_of_another_game_is_named_once_and_an_unplayed_night_not_at_all(cardprint, text_only):
    season(ANN)
    season(BO, file="club/peanuts.csv")
    for game in ("hearts", "peanuts"):
        cardprint(f"tournament {game} --names A,B,C,D --rounds 1 --deals 0 --seed s --out club")
    told = cardprint("standings hearts club --json").err
    assert told.count("passed over") == 1 and told.split(" If it")[0].count("peanuts.csv") == 1


def test_a_night_is_ranked_after_any_round(cardprint, text_only, any_deals):
    cardprint("tournament hearts --names A,B,C,D,E,F,G,H --rounds 2 --hands 2 --deals 2 --seed a --out club")
    cardprint("tournament peanuts --names A,B,C,D --rounds 1 --deals 0 --seed s --out club")
    (path,) = Path("club").glob("hearts*.xlsx")
    book = load_workbook(path)
    rows = [row for row in book.worksheets[0].iter_rows() if row[0].value == 1]
    for row, points in zip(rows, (0, 1, 5, 20, 2, 3, 4, 17), strict=True):
        row[3].value = row[4].value = points
    book.save(path)
    book.save("club/copy.xlsx")
    table = api.standings("hearts", "club")
    assert (table.games, [notice.kind for notice in table.notices]) == (2, ["skipped", "same_night"])
    percents = {one.player: one.same_cards.percent for one in table.placings}
    assert [percents[row[2].value] for row in rows] == [100, 100, 0, 0, 0, 0, 100, 100]
    page, sheets, prize, _ = (file.path for file in api.print_standings(table))
    assert "After round 1" in text_of(page) and "same cards" in text_of(page)
    assert "round 1, table 2" in text_of(sheets)
    assert "joint first of 8 players after round 1" in text_of(prize) and "champion" not in text_of(prize)


def test_a_night_without_points_gets_its_tallies_filled_in(cardprint):
    path = seated(cardprint, "crazy-eights --rounds 2 --hands 3 --deals 0", NAMES[:4])
    fill(path, dict.fromkeys([(1, 1), (2, 1)], ((1, 0, 1), (0, 1, 0), (0, 0, 0), (0, 0, 0))))
    cardprint("standings crazy-eights --out ranked", path)
    (sheets,) = Path("ranked").glob("*sheets.pdf")
    check_pages(sheets)
    (page,), (first, second, third, _) = page_texts(sheets), players_of(path)[2, 1]
    assert f"Won by {first}, with 2 wins after 3 hands" in page
    assert f"{first} 1 1 2 {second} 1 1 {third} 0" in page
