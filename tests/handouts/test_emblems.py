"""The game's colour and the club's logo, as they show at the top of a handout's front."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor

from cardprint import api
from cardprint.games import game_named
from cardprint.render.png import page_picture

LOGO = (255, 0, 255)
ACCENT = ImageColor.getrgb(game_named("pyramid").emblem.accent)


def fronts(logo_size, tmp_path, **look):
    Image.new("RGB", logo_size, LOGO).save(tmp_path / "logo.png")
    own = {"out": None, "style": api.Style(logo=tmp_path / "logo.png", **look)}
    puzzles = api.print_deals(
        api.puzzle("pyramid", level="gentle", seed="a", jobs=1), png=True, jobs=1, **own
    )
    files = (
        *(api.print_rules(["pyramid"], form=form, **own)[0] for form in ("sheet", "cards")),
        api.print_scorepad("pyramid", **own)[0],
        *(file for file in puzzles if file.path.name.endswith(("-deals.pdf", ".png"))),
    )
    pictures = (page_picture(file.data, 1, 1) if file.pages else file.data for file in files)
    return [np.array(Image.open(BytesIO(picture)).convert("RGB")) for picture in pictures]


@pytest.mark.parametrize(("width", "height"), [(800, 100), (100, 300)])
def test_the_front_has_the_games_colour_and_the_logo_in_its_own_shape(width, height, tmp_path):
    for front in fronts((width, height), tmp_path):
        head = front[: front.shape[1] // 6]
        downs, acrosses = np.nonzero((head == LOGO).all(axis=2))
        assert np.ptp(acrosses) / np.ptp(downs) == pytest.approx(width / height, rel=0.25)
        assert (head[:, : head.shape[1] // 5] == ACCENT).all(axis=2).any()


def test_mono_has_no_colour(tmp_path):
    assert [np.ptp(front, axis=2).max() for front in fronts((100, 100), tmp_path, ink="mono")] == [0] * 5
