"""People who come and go, and files that must not be lost."""

import shutil
from pathlib import Path

import pytest

from cardprint import api
from cardprint.night.seating import planner
from tests.documents import untypeset
from tests.night.nights import NAMES, fill, players_of, points, seated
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
    assert seated(cardprint, f"{words} --paper a4", NAMES[:4]) == first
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
