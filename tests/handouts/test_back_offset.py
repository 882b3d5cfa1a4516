"""Lining up cards, on a simulated printer whose backs are out of place."""

import re
from itertools import pairwise, permutations
from operator import attrgetter
from pathlib import Path
from statistics import fmean

import pytest

from cardprint import api
from tests.pdfs import check_pages, read_pages, text_of

MM = 72 / 25.4


def seen_through(page, point, slip):
    """Where a point of the back shows on the front, if the printer slips backs right and down."""
    return page.width - (point[0] + slip[0] * MM), point[1] - slip[1] * MM


def read_scales(path, slip):
    """As the page says: the number of the thick mark that lies on each line, or a half between two."""
    front, back = read_pages(path)
    numbers = [
        (int(glyph.text) * (-1 if before.text == "-" else 1), glyph.box.middle)
        for before, glyph in pairwise(front.glyphs)
        if glyph.text.isdigit()
    ]
    readings = []
    for axis, (thickness, length) in enumerate(permutations(map(attrgetter, ("width", "height")))):
        (line,) = (box for box in back.drawings if thickness(box) < 2)
        spot = seen_through(back, line.middle, slip)
        marks = [box.middle for box in front.drawings if 1 < thickness(box) < 2 and 5 < length(box) < 20]
        near = [mark for mark in marks if abs(mark[axis] - spot[axis]) < 0.75 * MM]
        assert near and all(abs(mark[1 - axis] - spot[1 - axis]) < length(line) / 2 for mark in near)
        readings.append(fmean(number_of(mark, axis, numbers) for mark in near))
    return readings


def number_of(mark, axis, numbers):
    in_line = (
        (abs(place[axis] - mark[axis]), number)
        for number, place in numbers
        if abs(place[1 - axis] - mark[1 - axis]) < 8
    )
    return min(in_line)[1]


def rules_apart(path, slip):
    """From the middle of the rule under a front's title to that of the rule behind it."""
    pages = read_pages(path)[:2]
    front, back = (next(box.middle for box in page.drawings if box.width > 400) for page in pages)
    return seen_through(pages[1], back, slip)[0] - front[0]


def drawn(path, page):
    return [(glyph.x, glyph.baseline) for glyph in read_pages(path)[page].glyphs]


def test_the_test_page_can_be_read_in_large_print_at_the_ends_of_its_scales(cardprint):
    page = Path(cardprint("rules --as test-page --large-print").out.split()[0])
    check_pages(page, large_print=True, footer=False)
    assert read_scales(page, (-6, 6)) == [6, -6]


@pytest.mark.parametrize(("options", "slip"), [("", (-1.5, 0.5)), ("--paper a4", (4.2, -2.9))])
def test_the_numbers_read_from_the_test_page_put_the_backs_behind_the_fronts(cardprint, options, slip):
    cardprint(f"rules pyramid --as cards --out true {options}")
    cardprint(f"rules --as test-page {options}")
    (page,) = Path("output").glob("*test-page.pdf")
    check_pages(page, footer=False)
    assert "flipping on the long edge" in text_of(page) and b"DuplexFlipLongEdge" in page.read_bytes()
    a, b = read_scales(page, slip)
    (example,) = re.findall(r"back_offset = \[2, -1\.5\]", text_of(page))
    Path("club.toml").write_text(example.replace("2, -1.5", f"{a}, {b}"))
    cardprint(f"rules pyramid --as cards --out set {options}")
    (true,), (moved,) = Path("true").glob("*.pdf"), Path("set").glob("*.pdf")
    assert drawn(moved, 0) == drawn(true, 0)
    for (x, y), (due_x, due_y) in zip(drawn(moved, 1), drawn(true, 1), strict=True):
        assert max(abs(x + slip[0] * MM - due_x), abs(y - slip[1] * MM - due_y)) <= 0.25 * MM
    assert abs(rules_apart(moved, slip)) <= 0.25 * MM


def test_the_flag_beats_the_club_file_and_is_the_style_of_a_program(cardprint):
    Path("club.toml").write_text("back_offset = [5, 5]")
    cardprint("rules pyramid --as cards --back-offset -2,1.5")
    api.print_rules(["pyramid"], form="cards", out="own", style=api.Style(back_offset=(-2, 1.5)))
    assert drawn("output/pyramid-rules-cards.pdf", 1) == drawn("own/pyramid-rules-cards.pdf", 1)


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        *[(typed, "not two numbers") for typed in ("2", "[1,5, 2]", "[nan, 0]", "[true, 1]", '"left"', "[]")],
        *[(typed, "from -6 to 6") for typed in ("[0, 6.5]", "[-20, 0]")],
    ],
)
def test_a_bad_offset_is_refused_with_its_line(cardprint, typed, fault):
    Path("club.toml").write_text(f'name = "Oak Lane"\nback_offset = {typed}\n')
    result = cardprint("rules pyramid --as cards")
    assert result.status == 2 and "line 2" in result.err and fault in result.err
    assert not Path("output").exists()
