import csv
import re
from itertools import pairwise
from pathlib import Path

import pytest

from cardprint.games import GAMES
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
    # Large print takes a second page sooner than split the long name.
    assert len(more) <= (1 if options or game.name == "peanuts" else 0) or game.players[-1] == 1
    rules = sorted(box.middle[1] for box in page.drawings if box.width > page.width / 2 and box.height < 4)
    sides = [box for box in page.drawings if box.width < 2]
    # Where two bands meet, each draws the rule between them, and between two grids there is no row.
    rows = [
        above - below
        for below, above in pairwise(rules)
        if above - below > 0.1 and any(side.bottom < (above + below) / 2 < side.top for side in sides)
    ]
    assert len(rows) > 3 and min(rows) >= NINE_MM


@pytest.mark.parametrize(
    ("players", "paper", "pages"),
    [(17, "letter", 4), (17, "a4", 4), (9, "letter", 3), (6, "a4", 2), (3, "a4", 2)],
)
def test_peanuts_pad_and_slips_hold_four_rounds_on_few_pages(cardprint, players, paper, pages):
    names = [f"Marian {number:02}" for number in range(players)]
    cardprint(f"scorepad peanuts --paper {paper} --rule target=40 --names", ",".join(names))
    paths = Path("output/peanuts-pad.pdf"), Path("output/peanuts-slips.pdf")
    (pad,), slips = map(page_texts, paths)
    assert 1 + len(slips) == pages
    assert "exactly minus 40" in pad and pad.count("Round ___") >= 4
    working = "Peanuts left Times two Cards in the middle Round score Running total"
    for name in names:
        assert name in pad
        assert re.search(rf"{name} Round 1 2 3 4 [\d ]+{working}", " ".join(slips))
    for path in paths:
        check_pages(path, footer=False)
        page = read_pages(path)[0]
        assert min(glyph.size for glyph in page.glyphs if glyph.box.top > 60) >= 11.99
        uprights = [box for box in page.drawings if box.width < 2]
        assert min(box.height for box in uprights) >= NINE_MM
        edges = sorted({round(box.middle[0]) for box in uprights})
        # The narrowest gap is between two slips, and not a box to write in.
        assert sorted(right - left for left, right in pairwise(edges))[1] >= NINE_MM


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
