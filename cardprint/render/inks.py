"""The few colours of a page. All that carry meaning are dark enough to photocopy as black."""

from reportlab.lib.colors import Color, HexColor

from cardprint.core.cards import Suit
from cardprint.page.style import Ink

INK = HexColor("#000000")
WHITE = HexColor("#FFFFFF")
RULE = HexColor("#B4B4B4")
RED = HexColor("#B00000")
GREEN = HexColor("#00612E")
BLUE = HexColor("#123F94")
# Ornament only: a copier may drop these.
GOLD = HexColor("#F2CB6B")
CREAM = HexColor("#FFF8E4")


def suit_colour(suit: Suit, ink: Ink) -> Color:
    if ink is Ink.MONO:
        return INK
    if ink is Ink.FOUR_COLOUR and suit in (Suit.CLUBS, Suit.DIAMONDS):
        return GREEN if suit is Suit.CLUBS else BLUE
    return RED if suit.is_red else INK
