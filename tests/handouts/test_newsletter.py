"""Pictures of deals."""

from io import BytesIO

import pytest
from PIL import Image, ImageOps

from cardprint import api
from cardprint.handouts.deals import picture
from cardprint.handouts.printing import ready_stationery
from cardprint.render.pdf.file import render
from tests.pdfs import text_of

MONTANA, PYRAMID = "A6HD-H2HD-EA45", "M3YM-2222-222D"


@pytest.mark.parametrize(
    ("records", "said"),
    [
        (lambda: api.reprint(MONTANA), "This deal can be won"),
        (lambda: api.reprint(PYRAMID), "This deal can be won"),
        (lambda: api.puzzle("pyramid", level="gentle", seed="a", jobs=1), "Which?"),
        (lambda: api.deal("crazy-eights", seed="a", jobs=1), "plays first"),
    ],
)
def test_a_picture_has_the_deal_and_nothing_that_needs_a_sheet(records, said):
    record, style = records()[0], api.Style(large_print=True, address="https://example.org/")
    text = text_of(render(picture(record, ready_stationery(None, "Elm Club", style)), api.Style()).data)
    assert said in text and record.code in text and "Elm Club" in text
    assert not any(words in text for words in ("Name", "Result", "the back", "over.", "hint", "answer"))


def test_each_deal_gets_a_wide_cropped_picture_that_overwrites_no_other(text_only, cardprint, tmp_path):
    other = tmp_path / "output" / f"pyramid-{PYRAMID}-picture-1.png"
    other.parent.mkdir()
    other.write_bytes(b"a member's photograph")
    assert cardprint(f"reprint {PYRAMID} M3FR-5222-222X-36 --png").status == 0
    assert other.read_bytes() == b"a member's photograph"
    first, second = (path.read_bytes() for path in sorted(other.parent.glob("*-2-picture-*.png")))
    assert first != second
    image = Image.open(BytesIO(first))
    left, top, right, bottom = ImageOps.invert(image.convert("L")).getbbox()
    assert image.width >= 1200
    assert all(20 < margin < 100 for margin in (left, top, image.width - right, image.height - bottom))
