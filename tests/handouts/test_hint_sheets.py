"""The way to a hint's position, as the sheet words it."""

import pytest

from cardprint import api
from tests.pdfs import text_of

pytestmark = pytest.mark.usefixtures("text_only")


@pytest.mark.parametrize(
    ("code", "words"), [("R3T8-88MT-54H2", "play this step."), ("M3J7-5YFF-JA8F", "play these 7 steps.")]
)
def test_the_steps_to_a_hint_are_counted_in_good_english(tmp_path, code, words):
    api.print_deals(api.reprint(code), out=tmp_path)
    assert words in " ".join(text_of(next(tmp_path.glob("*-hints.pdf"))).split())
