"""The few colours of a page. All that carry meaning are dark enough to photocopy as black."""

from enum import Enum

from cardprint.core.cards import Suit
from cardprint.page.style import Ink

BLACK, WHITE, RED, GREEN, BLUE = "#000000", "#FFFFFF", "#B00000", "#00612E", "#123F94"


class Role(Enum):
    """What an ink is for, with its colour on a coloured page and on a mono one."""

    LINE = BLACK, BLACK
    PAPER = WHITE, WHITE
    BACK = BLUE, BLACK
    # Ornament only: a copier may drop these.
    TRIM = "#F2CB6B", WHITE
    PANEL = "#FFF8E4", WHITE

    # Drawn art is looked up by all its shapes, and an Enum's own hash is slow.
    __hash__ = object.__hash__


# A string is a game's accent colour.
Tint = Role | Suit | str


def colour(tint: Tint, ink: Ink) -> str:
    if isinstance(tint, str):
        return BLACK if ink is Ink.MONO else tint
    if isinstance(tint, Role):
        return tint.value[ink is Ink.MONO]
    if ink is Ink.FOUR_COLOUR and tint in (Suit.CLUBS, Suit.DIAMONDS):
        return GREEN if tint is Suit.CLUBS else BLUE
    return RED if tint.is_red and ink is not Ink.MONO else BLACK
