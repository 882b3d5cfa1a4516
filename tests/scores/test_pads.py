import csv
import re
from itertools import pairwise
from pathlib import Path

import pytest

from cardprint import api
from cardprint.games import GAMES, game_named
from tests.pdfs import check_pages, page_texts, read_pages, text_of

AWKWARD = [
    "Łukasz",
    "Nguyễn",
    "Дмитрий",
    "Q&A <Jr>",
    "*Stars*",
    "{{ x }}",
    "=1+1",
    "Wolfeschlegelsteinhausen" + "x" * 16,
]
NINE_MM = 9 / 25.4 * 72


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
@pytest.mark.parametrize("options", ["", "--large-print --paper a4"])
def test_a_pad_fits_its_page_and_has_room_to_write(cardprint, game, options):
    names = AWKWARD[::-1][: min(game.players[-1], 8)]
    assert cardprint(f"scorepad {game.name} {options} --names", ",".join(names)).status == 0
    (pad,) = Path("output").glob("*-pad.pdf")
    check_pages(pad, large_print=bool(options))
    assert all(squeezed(name) in squeezed(text_of(pad)) for name in names)
    page, *more = read_pages(pad)
    assert "Date Table Winner" in text_of(pad)
    assert options or len(more) <= (game.name in ("hearts", "peanuts"))
    rules = sorted(box.middle[1] for box in page.drawings if box.width > page.width / 2 and box.height < 4)
    sides = [box for box in page.drawings if box.width < 2]
    # Where two bands meet, each draws the rule between them, and between two grids there is no row.
    rows = [
        above - below
        for below, above in pairwise(rules)
        if above - below > 0.1 and any(side.bottom < (above + below) / 2 < side.top for side in sides)
    ]
    # The others are titles, and the worked hand.
    assert sum(row >= NINE_MM for row in rows) > max(3, len(rows) / 2)


def printed(cardprint, command, *typed):
    assert cardprint(f"scorepad {command}", *typed).status == 0
    (pad,) = Path("output").glob("*-pad.pdf")
    return pad


@pytest.mark.parametrize(("players", "paper", "pages"), [(17, "letter", (2, 6)), (4, "letter", (1, 2))])
def test_peanuts_pad_and_slips_hold_a_whole_game_on_few_pages(cardprint, players, paper, pages):
    names = [f"Marian {number:02}" for number in range(players)]
    pad = printed(cardprint, f"peanuts --paper {paper} --rule pile=13 --names", ",".join(names))
    slips = Path("output/peanuts-slips.pdf")
    assert (len(page_texts(pad)), len(page_texts(slips))) == pages
    assert "you take all 13" in text_of(pad) and "1 2 3 4 5 6 7 8 9 10" in text_of(pad)
    working = "Peanuts left 3 Times two − 6 Cards in the middle + 15 Round score = 9 Running total 29"
    for name in names:
        assert name in text_of(pad)
        assert re.search(rf"{name} Score slip Round e.g. [\d ]+{re.escape(working)}", text_of(slips))
    check_pages(slips, footer=False)
    uprights = [box for box in read_pages(slips)[0].drawings if box.width < 2]
    edges = sorted({round(box.middle[0]) for box in uprights})
    assert min(right - left for left, right in pairwise(edges)) >= NINE_MM


@pytest.mark.parametrize(
    ("command", "worked"),
    [
        ("hearts", "Total before 10 31 11 Points + 15 8 3 Total = 25 39 14"),
        ("hearts --rule jack-of-diamonds=yes", "Points + 15 8 −7 Total = 25 19 4"),
        ("crazy-eights-scored", "Left in hand 0 12 51 Won + 63 0 0 Total = 83 45 0"),
        ("peanuts --rule call-bonus=5", "Bonus for calling + 0 5 Round score = 9 23 Running total 29 37"),
    ],
)
@pytest.mark.usefixtures("text_only")
def test_the_worked_hand_follows_the_house_rules(cardprint, command, worked):
    text = text_of(printed(cardprint, command, "--note", "Loser *makes* tea"))
    assert worked in text and "At our club: Loser *makes* tea" in text


@pytest.mark.parametrize(
    ("players", "options", "hands"), [(3, "", 12), (4, "--large-print", 14), (5, "", 17)]
)
@pytest.mark.usefixtures("text_only")
def test_each_hand_of_a_whole_game_is_passed_as_the_engine_passes(cardprint, players, options, hands):
    text = text_of(printed(cardprint, f"hearts --rule passing=yes --players {players} {options}"))
    hearts = game_named("hearts")
    engine = hearts.engine(hearts.house_rules({"passing": True}))
    ways = {2: "across", 1: "left", players - 1: "right", 0: "keep"}
    for hand in range(hands):
        assert f" {hand + 1} {ways[engine.pass_by(players, hand)]} + =" in text


def test_any_other_game_gets_a_pad_and_its_title_stays_text(cardprint):
    title = "../*Gin* {{ 1 }} <b>: 2"
    pad = printed(cardprint, "other --names Ann,Bo --title", title)
    assert pad.name == "other-gin-1-b-2-pad.pdf"
    assert text_of(pad).startswith(title) and "Player Ann Bo Round Points Total" in text_of(pad)
    assert api.print_scorepad("other", players=17, out=None)[0].pages == 2


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("hearts --title Gin", "cardprint scorepad other"),
        (f"other --title {'x' * 61}", "over 60 characters"),
        ("other --players 25", "from 2 to 24"),
        ("other --rule target=5", "--note"),
        ("other --csv", "--csv"),
    ],
)
def test_a_pad_that_cannot_be_made_is_refused(cardprint, command, says):
    result = cardprint(f"scorepad {command}")
    assert result.status == 2 and says in result.err and not list(Path("output").glob("*"))


def test_a_typed_copy_of_a_crowded_tables_pad_is_read(cardprint):
    rows = "".join(f"{name},plain,{n},{n},5,{n + 5}\n" for n, name in enumerate(["Ann", "Bo", "Cy", "Di"]))
    Path("pad.csv").write_text(f"Player,Deck design,Round 1,Total,Round 2,Total\n{rows}")
    (game,) = cardprint("score peanuts --json pad.csv").objects
    assert (game["totals"], len(game["rounds"])) == ({"Ann": 5, "Bo": 6, "Cy": 7, "Di": 8}, 2)


@pytest.mark.parametrize(("game", "cells"), [("hearts", ["13", "13", "0"]), ("peanuts", ["9", "1"])])
def test_the_empty_file_keeps_names_as_text_and_can_be_filled_in(cardprint, game, cells):
    cardprint(f"scorepad {game} --csv --names =A1,Bo,Cy")
    (path,) = Path("output").glob("*.csv")
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    assert not any(cell.startswith("=") for row in rows for cell in row)
    for row in rows[1:]:
        row[-len(cells) :] = cells if row[0] == "1" else row[-len(cells) :]
    path.write_text("\n".join(map(",".join, rows)))
    assert cardprint(f"score {game} --json", path).objects[0]["players"] == ["=A1", "Bo", "Cy"]


@pytest.mark.parametrize("options", ["", "--large-print"])
def test_a_season_gets_sheets_standings_and_a_certificate(cardprint, options):
    files = {
        "one.csv": AWKWARD[3:],
        "two.csv": [*AWKWARD[:4], "=1+1"],
        "three.csv": ["Bo", "łukasz", "C", "D", "=1+1"],
    }
    for file, names in files.items():
        Path(file).write_text(",".join(names) + "\n" + "20,3,2,1,0\n" * 5, encoding="utf-8")
    assert cardprint(f"score hearts {' '.join(files)} {options}").status == 0
    for path in Path("output").glob("*.pdf"):
        check_pages(path, large_print=bool(options), footer="certificate" not in path.name)
    table = list(csv.reader(next(Path("output").glob("*.csv")).read_text("utf-8-sig").splitlines()))
    assert table[1] == ["1", "'=1+1", "3", "2", "15", "5", "0.3"]
    assert [row[2] for row in table if row[1] == "Łukasz"] == ["2"]
    assert "=1+1 who came first" in text_of(*Path("output").glob("*certificate.pdf"))
    assert all(squeezed(name) in squeezed(text_of(*Path("output").glob("*scores.pdf"))) for name in AWKWARD)
