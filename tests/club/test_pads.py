import csv
from itertools import pairwise
from pathlib import Path

import pdfplumber
import pytest

from cardprint.games import GAMES
from tests.pdfs import check_pages, page_texts, text_of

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
    with pdfplumber.open(pad) as pdf:
        assert len(pdf.pages) == (2 if game.name == "peanuts" else 1) or game.players[-1] == 1
        page = pdf.pages[0]
        rules = sorted(r["top"] + r["height"] / 2 for r in page.rects if r["width"] > page.width / 2)
    # Where two bands meet, each draws the rule between them.
    rows = [below - above for above, below in pairwise(rules) if below - above > 0.01]
    assert len(rows) > 3 and min(rows) >= NINE_MM


def test_seventeen_peanuts_players_go_over_several_pages_and_get_slips(cardprint):
    names = [f"Name{number:02}" for number in range(17)]
    cardprint("scorepad peanuts --rule target=40 --names", ",".join(names))
    pages = page_texts("output/peanuts-pad.pdf")
    assert len(pages) == 3 and all("exactly minus 40" in page for page in pages)
    assert (
        pages[0].index("peanuts left") < pages[0].index("Times two") < pages[0].index("Cards in the middle")
    )
    check_pages(Path("output/peanuts-slips.pdf"))
    assert all(name in text_of("output/peanuts-slips.pdf") for name in names)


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
