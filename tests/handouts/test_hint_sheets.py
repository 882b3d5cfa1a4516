"""Hints on paper, for one deal and for a few."""

import pytest

from cardprint import api
from tests.pdfs import page_texts

pytestmark = pytest.mark.usefixtures("text_only")
CODES = ["A6JH-7MWE-EA4M", "A6HD-H2HD-EA45"]


@pytest.mark.parametrize(
    ("count", "folds"),
    [(1, ["Hint 1", "Hint 2", "Hint 3"]), (2, ["First hints", "Second hints", "Third hints"])],
)
def test_a_few_deals_hints_share_a_sheet_with_a_fold_before_each_number(tmp_path, count, folds):
    records = api.reprint(CODES[:count])
    api.print_deals(records, out=tmp_path)
    (page,) = page_texts(next(tmp_path.glob("*-hints.pdf")))
    for number, fold in enumerate(folds):
        band = page.partition(fold)[2].partition([*folds, "the end"][number + 1])[0]
        for told in api.explain(records):
            assert "".join(told.hints[number].text.split()) in "".join(band.split())
