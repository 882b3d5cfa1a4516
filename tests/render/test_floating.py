"""A box that is only for reference doesn't take a page to itself."""

import pytest

from cardprint.page.document import Frame, Panel, Paragraph
from cardprint.page.text import plain
from tests.pdfs import check_pages, page_texts
from tests.render.test_page_checks import printed


def lines(word, count):
    return Paragraph(plain("\n".join([word] * count)))


@pytest.mark.parametrize(("first", "expected"), [(20, [True, False]), (40, [False, False, True])])
def test_it_goes_on_an_earlier_page_if_one_has_room(first, expected, tmp_path):
    stages = (Panel((lines("step", count // 2),) * 2) for count in (first, 40))
    path = printed(tmp_path, *stages, Panel((lines("idea", 12),), Frame.BOX, floats=True))
    check_pages(path)
    assert ["idea" in page for page in page_texts(path)] == expected
