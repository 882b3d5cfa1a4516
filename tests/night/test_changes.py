"""People who come and go, and files that must not be lost."""

import shutil
from pathlib import Path

import openpyxl
import pytest

from cardprint import api
from cardprint.night.seating import planner
from tests.documents import untypeset
from tests.night.nights import NAMES, fill, players_of, points, seated, sort_by_name
from tests.pdfs import check_pages, text_of

HAND = [(13,), (5,), (8,), (0,)]
SIXTEEN = [f"Name{number:02}" for number in range(16)]


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(planner, "MOST_PATIENCE", 8_000)


@pytest.fixture(scope="module")
def after_one_round(tmp_path_factory):
    sittings = api.tournament("hearts", SIXTEEN, hands=1, deals=0, keep=["name03=2"], seed="a")
    with untypeset():
        files = api.print_tournament(sittings, out=tmp_path_factory.mktemp("night"))
    path = next(file.path for file in files if file.path.suffix == ".xlsx")
    fill(path, {(1, table): HAND for table in range(1, 5)})
    return path


@pytest.fixture
def night(cardprint, after_one_round):
    return Path(shutil.copytree(after_one_round.parent, "output"), after_one_round.name)


def tables_by_name(path, round_):
    return {name: table for (r, table), names in players_of(path).items() if r == round_ for name in names}


def test_an_arrival_keeps_every_score_and_moves_few(cardprint, night):
    before = night.read_bytes()
    new = seated(cardprint, f"hearts --from {night}", [*map(str.upper, SIXTEEN), "Zed"])
    assert new != night and night.read_bytes() == before
    assert points(cardprint, "hearts", new) == points(cardprint, "hearts", night)
    assert points(cardprint, "hearts", "output") == points(cardprint, "hearts", night)
    for round_ in (2, 3):
        was, now = tables_by_name(night, round_), tables_by_name(new, round_)
        assert set(now) == {*SIXTEEN, "Zed"} and now["Name03"] == 2
        assert sum(now[name] != was[name] for name in SIXTEEN) <= 6
    chart = Path(str(new).replace("scores.xlsx", "seating.pdf"))
    assert "*" in text_of(chart) and "Round 1" not in text_of(str(chart).replace("seating", "pads"))
    check_pages(chart)


def test_a_leaver_keeps_their_points_and_the_decks_stay_stacked(cardprint, text_only):
    night = seated(cardprint, "peanuts --rounds 2 --hands 1", SIXTEEN[:8])
    fill(night, dict.fromkeys([(1, 1), (1, 2)], ((9, 0), (4, 2), (4, 2), (4, 2))))
    same = cardprint(f"tournament peanuts --json --from {night}").objects
    assert {(line["round"], line["table"]): line["players"] for line in same} == players_of(night)
    fewer = cardprint(f"tournament peanuts --json --from {night} --leaves name05 --seed other").objects
    assert [line["round"] for line in fewer if "Name05" in line["players"]] == [1]
    full = [
        {(line["round"], *line["codes"]) for line in lines if len(line["players"]) == 4}
        for lines in (same, fewer)
    ]
    assert full[0] == full[1] and all(code for _, code in full[0])


def test_only_the_table_of_someone_who_leaves_before_it_plays_is_changed(night):
    fill(night, dict.fromkeys([(2, 1), (2, 2), (2, 3)], HAND))
    was = players_of(night)
    leaver, *staying = was[2, 4]
    now = {
        (one.round, one.table): [*one.players]
        for one in api.reseat("hearts", night, leaves=[leaver], rounds=2)
    }
    assert now == {**{key: own for key, own in was.items() if key[0] < 3}, (2, 4): staying}


@pytest.mark.parametrize("players", [8, 9])
def test_a_leavers_partner_gets_whoever_had_a_bye_or_else_has_one(cardprint, text_only, players):
    night = seated(cardprint, "crazy-eights --rule partners=yes --rounds 1 --hands 1", NAMES[:players])
    fill(night, {(1, 1): [(1,), (), (), ()]})
    was = api.read_night(night)
    first, leaver, *others = was.tables[1].players
    now = api.read_night(seated(cardprint, f"crazy-eights --from {night} --leaves {leaver}", None))
    assert now.tables[0] == was.tables[0]
    if players == 9:
        assert now.tables[1].players == (first, *was.byes[1], *others) and not now.byes
    else:
        assert len(now.tables) == 1 and now.byes == {1: (first, *others)}


def test_the_organisers_columns_and_sheets_go_with_their_players(cardprint, night, text_only):
    book = openpyxl.load_workbook(night)
    sheet = book["Scores"]
    sheet.insert_cols(4)
    sheet["D1"], sheet["H1"], book.create_sheet("Raffle")["A1"], book["Night"]["D3"] = (
        "Paid",
        "Twice",
        "=2*3",
        "Hall",
    )
    for row in range(2, 50):
        sheet[f"D{row}"], sheet[f"H{row}"] = (
            f"{sheet[f'C{row}'].value} in {sheet[f'A{row}'].value}",
            f"=2*E{row}",
        )
    book.save(night)
    sort_by_name(night)
    new = seated(cardprint, f"hearts --from {night} --arrives Zed,Yan --leaves Name05", None)
    assert points(cardprint, "hearts", new) == points(cardprint, "hearts", night)
    book = openpyxl.load_workbook(new)
    rows = list(book["Scores"].iter_rows(min_row=2))
    assert {row[3].value for row in rows} == {
        None,
        *(f"{name} in {n}" for name in SIXTEEN for n in (1, 2, 3)),
    }
    for round_, _, name, paid, *_, twice in (row for row in rows if row[2].value in SIXTEEN):
        assert (paid.value, twice.value) == (f"{name.value} in {round_.value}", f"=2*E{twice.row}")
    assert (book["Raffle"]["A1"].value, book["Night"]["D3"].value) == ("=2*3", "Hall")


def test_a_stored_workbook_keeps_its_extra_columns_and_sheet(cardprint, text_only):
    old = shutil.copy(Path(__file__).parents[1] / "scores/cases/night-extra-columns.xlsx", ".")
    book = openpyxl.load_workbook(seated(cardprint, f"hearts --from {old} --arrives Ivy", None))
    assert [row[7:] for row in book["Scores"].values][:3] == [
        ("Paid", "Notes"),
        ("yes", None),
        (None, "owes 2"),
    ]
    assert book["Raffle"]["A1"].value == "Ann won the cake"


def test_a_copy_is_kept_only_of_what_another_program_saved(night):
    theirs, tables = night.read_bytes(), api.read_night(night).tables
    for table in tables[4:6]:
        assert not api.enter_scores(
            night, [api.TypedHand(2, table.table, table.players, 1, ("13", "5", "8", "0"))]
        )
    assert [copy.read_bytes() for copy in night.parent.glob("*.bak")] == [theirs]


def test_a_large_print_night_stays_so_and_takes_scores_under_a_name_that_was_mended(cardprint):
    words = "hearts --rounds 1 --hands 1 --deals 0 --large-print --paper a4"
    night = seated(cardprint, f"hearts --from {seated(cardprint, words, NAMES[:3])} --arrives Jon", None)
    players = api.read_night(night).tables[0].players
    api.rename_players(night, {"Jon": "Jhon"})
    api.rename_players(night, {"Jhon": "John"})
    for file in api.reprint_night(night):
        assert "John" in text_of(file.path)
        check_pages(file.path, large_print=True)
    assert not api.enter_scores(night, [api.TypedHand(1, 1, players, 1, ("13", "5", "8", "0"))])
    assert api.read_night(night).night.style["paper"] == "a4" and "John" in points(cardprint, "hearts", night)


def test_a_half_typed_round_stays_with_its_mistakes(cardprint, night, text_only):
    fill(night, {(2, 1): [("=oops",), (99,), (), ()]})
    new = seated(cardprint, f"hearts --from {night} --arrives Zed --rounds 4", None)
    assert tables_by_name(new, 2) == tables_by_name(night, 2) and "Zed" in tables_by_name(new, 4)
    assert '"=oops"' in (refusal := cardprint("standings hearts", new).err) and "99 points" in refusal


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--rounds 1", "add --rounds 2"),
        ("--hands 2", "Leave --hands out"),
        ("--leaves Name77", "nobody is called"),
        ("--arrives name01", "already playing"),
        ("--keep Name01=9", "9"),
        ("--players 8", "needs names"),
    ],
)
def test_an_impossible_change_is_refused(cardprint, night, words, message):
    result = cardprint(f"tournament hearts --from {night} {words}")
    assert result.status == 2 and message in result.err


def test_another_nights_files_and_typed_scores_are_never_replaced(cardprint, text_only):
    words = "hearts --rounds 1 --hands 1 --deals 0"
    first = seated(cardprint, words, NAMES[:4])
    assert seated(cardprint, words, NAMES[:4]) == first
    kept = {path: path.read_bytes() for path in Path("output").iterdir()}
    assert seated(cardprint, words, NAMES[4:8]) != first
    assert kept == {path: path.read_bytes() for path in kept}
    fill(first, {(1, 1): HAND})
    typed = first.read_bytes()
    assert seated(cardprint, words, NAMES[:4]) != first and first.read_bytes() == typed


@pytest.mark.parametrize("large", ["", "--large-print"])
def test_a_long_night_with_byes_is_printed_and_says_how_fair_it_is(cardprint, large):
    seated(cardprint, f"crazy-eights --rule partners=yes --rounds 18 --hands 3 --deals 0 {large}", NAMES[:9])
    for path in Path("output").glob("*.pdf"):
        check_pages(path, large_print=bool(large))
    chart = text_of(next(Path("output").glob("*seating.pdf")))
    assert "partners exactly twice" in chart and "sits out exactly twice" in chart
    assert not list(Path("output").glob("*setup*"))
