"""The club's address, and the QR codes that lead there."""

import pypdfium2
import pytest
import segno

from cardprint import api
from cardprint.render.pdf.furniture import SIDE
from tests.pdfs import check_pages
from tests.screens import deal, parsed, said

ADDRESS = "https://example.org/oak lane"
MARGIN, PIXELS_A_POINT, QUIET_MODULES = 38, 4, 4


def assert_shows(page, address):
    """As a camera would see it: every module, and the white all round."""
    wanted = [list(row) for row in segno.make_qr(address).matrix_iter(border=QUIET_MODULES)]
    picture = page.render(scale=PIXELS_A_POINT).to_pil().convert("L")
    module, left = SIDE / (len(wanted) - 2 * QUIET_MODULES), page.get_width() - MARGIN - SIDE
    middles = [(n + 0.5 - QUIET_MODULES) * module for n in range(len(wanted))]
    seen = [
        [
            picture.getpixel(((left + x) * PIXELS_A_POINT, (MARGIN + y) * PIXELS_A_POINT)) < 128
            for x in middles
        ]
        for y in middles
    ]
    assert seen == wanted


@pytest.mark.parametrize("large_print", [False, True])
def test_each_deal_sheet_leads_to_its_own_hints(tmp_path, typeset_only, large_print):
    typeset_only("deals")
    records = [deal("montana"), deal("hearts puzzle")]
    files = api.print_deals(records, out=tmp_path, style=api.Style(address=ADDRESS, large_print=large_print))
    sheets, (html,) = files[0].path, tmp_path.glob("*.html")
    check_pages(sheets, large_print=large_print)
    montana, _, puzzle = pypdfium2.PdfDocument(sheets)
    edition = parsed(html.read_text("utf-8"))
    for page, record, game in zip((montana, puzzle), records, ("Montana", "Hearts puzzle"), strict=True):
        assert_shows(page, f"https://example.org/oak%20lane/{html.name}#{record.code}")
        assert said(edition.find(f".//*[@id='{record.code}']")).startswith(f"{game} hints")


def test_a_set_that_takes_a_second_name_leads_to_that(tmp_path, typeset_only):
    typeset_only("deals")
    record = deal("hearts puzzle")
    first = api.print_deals([record], out=tmp_path)[-1].path
    first.write_text("other deals")
    sheets = api.print_deals([record], out=tmp_path, style=api.Style(address="http://a.example"))[0].path
    assert (tmp_path / f"{first.stem}-2.html").exists()
    assert_shows(pypdfium2.PdfDocument(sheets)[0], f"http://a.example/{first.stem}-2.html#{record.code}")


@pytest.mark.parametrize(
    ("address", "fault"),
    [
        ('"example.org"', "must begin with https://"),
        ('"https:///cards"', "needs a site's name"),
        ('"https://example.org/cards.html"', "must be that of a folder"),
        ('"https://example.org/?folder=1"', "must be that of a folder"),
        (f'"https://example.org/{"x" * 70}"', "over 80 characters"),
        ("5", "Give it in quotes"),
    ],
)
def test_a_bad_address_is_refused_with_its_line(cardprint, tmp_path, address, fault):
    (tmp_path / "club.toml").write_text(f'name = "Oak Lane"\naddress = {address}\n')
    result = cardprint("rules hearts")
    assert result.status == 2 and fault in result.err and "line 2" in result.err
