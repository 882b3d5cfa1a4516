"""Card art is data that a renderer can draw while knowing nothing of cards."""

import pytest

from cardprint.core.cards import PACK, read_card
from cardprint.page.art.cards import Lettering, card_art
from cardprint.page.art.outlines import Group, colour, path, placed
from cardprint.page.diagram import CARD_HEIGHT, Face, FaceDown, FaceUp, Space
from cardprint.page.style import Ink
from cardprint.page.text import RANKS


def shapes(art):
    """Each as it lies on the card. A window stands in for what it cuts."""
    for part in art:
        if isinstance(part, Group):
            for shape in shapes(part.art):
                yield shape._replace(outline=placed(part.window or shape.outline, part.x, part.y, part.size))
        elif not isinstance(part, Lettering):
            yield part


@pytest.mark.parametrize("ink", Ink)
def test_every_shape_is_inked_curves_within_its_card(ink):
    faces = [FaceUp(0, 0, card, Face.FULL) for card in PACK]
    for mark in (*faces, FaceDown(0, 0), Space(0, 0, dead=True)):
        edge, *rest = shapes(card_art(mark, 100, ink, RANKS))
        assert rest
        for shape in (edge, *rest):
            assert [colour(tint, ink) for tint in (shape.fill, shape.line) if tint is not None]
            for contour in shape.outline:
                assert len(contour) % 3 == 1
                assert all(0 <= x <= 100 and 0 <= -y <= 100 * CARD_HEIGHT for x, y in contour)


def test_a_face_is_lettered_with_the_ranks_given():
    art = card_art(FaceUp(0, 0, read_card("QS"), Face.FULL), 100, Ink.COLOUR, (*RANKS[:10], "B", "D", "K"))
    found = [(part.words, part.upside_down) for part in art if isinstance(part, Lettering)]
    assert found == [("D", False), ("♠", False), ("D", True), ("♠", True)]


def test_paths_may_use_svgs_shorthand():
    assert path("m3 3h3v3z") == path("M 3 3 L 6 3 6 6 3 3")
