from pathlib import Path

import pytest

from tests.pdfs import check_pages, page_texts

NAMES = [f"Name{number:02}" for number in range(14)]


def test_tables_of_one_size_play_the_same_deals(cardprint):
    sittings = cardprint(
        "tournament peanuts --seed a --rounds 2 --json --names", ",".join(NAMES[:11])
    ).objects
    codes = {(sitting["round"], len(sitting["players"]), *sitting["codes"]) for sitting in sittings}
    assert len(sittings) == 6 and len(codes) == len({code for *_, code in codes}) == 4


@pytest.mark.parametrize("game", ["hearts", "crazy-eights"])
@pytest.mark.usefixtures("any_deals")
def test_the_night_is_printed_with_the_names_filled_in(cardprint, game):
    cardprint(f"tournament {game} --seed a --rounds 2 --names", ",".join(NAMES[:7]))
    for path in Path("output").glob("*.pdf"):
        check_pages(path)
    pads = page_texts(f"output/{game}-tournament-pads.pdf")
    assert all(" ".join(pads).count(name) == 2 for name in NAMES[:7])
    cards = " ".join(page_texts(f"output/{game}-tournament-tables.pdf"))
    assert all(cards.count(name) == 2 for name in NAMES[:7])
    assert cardprint(f"verify output/{game}-tournament.jsonl").status == 0


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("tournament hearts --names A,B", "at least 3"),
        ("tournament hearts --names A,B,C,a", "Two players"),
        ("tournament montana --names A,B", "alone"),
        ("tournament hearts --names A,B,C --rounds 31", "from 1 to 30"),
        ("tournament hearts --names A,B,C --hands 2 --deals 3", "more than a game of 2"),
        ("tournament hearts --names A,B,C --players 4", "3 names"),
        ("tournament hearts --names A,B,C --arrives D", "Add --from"),
        ("scorepad hearts --players 6", "3 to 5"),
        ("scorepad hearts --players 3 --names A,B,C,D", "4 names"),
    ],
)
def test_an_impossible_table_is_refused(cardprint, command, message):
    result = cardprint(command)
    assert result.status == 2 and message in result.err


@pytest.mark.parametrize("name", ["Montgomery-Cholmondeley", "Montgomery-Cholmondeley-Featherstonehaugh"])
@pytest.mark.usefixtures("any_deals")
def test_a_long_nights_chart_splits_no_name(name, cardprint):
    names = ",".join([name, *NAMES[:3]])
    cardprint("tournament hearts --paper a4 --rounds 12 --hands 1 --deals 0 --seed a --names", names)
    words = set(" ".join(page_texts("output/hearts-tournament-seating.pdf")).split())
    assert {name, *(f"R{number}" for number in range(1, 13))} <= words
