"""The four suit signs, each 100 high and centred on the origin."""

from functools import cache

from cardprint.core.cards import Suit
from cardprint.page.art.outlines import Group, Inked, Outline, inset, symmetric
from cardprint.page.style import Ink

SIGN_HEIGHT = 100
# As type, in ems. Being round or pointed, a sign must overshoot the capitals a little to look as tall.
SIGN_RISE, SIGN_MIDDLE = 0.72, 0.325
# The outline of a hollow sign: sturdy at the size of text, and finer when the sign is large.
TEXT_WEIGHT, DISPLAY_WEIGHT = 11, 8

# The club's leaves are parted by deep notches, which keeps it from blurring into a spade at small sizes.
RIGHT_HALVES = {
    Suit.CLUBS: """M 0 50 C 12.5 50 22 40.5 22 28.5 C 22 19 15 13 7.5 3.5
        C 14 7 20 11.5 28.5 11.5 C 40.5 11.5 50 2 50 -10.5 C 50 -23 40.5 -32.5 28.5 -32.5
        C 17 -32.5 9 -25 3.5 -15 C 4 -30 8 -41 17 -47 L 17 -50 0 -50""",
    Suit.DIAMONDS: "M 0 52 C 12 33 26 15.5 41 0 C 26 -15.5 12 -33 0 -52",
    Suit.HEARTS: """M 0 29 C 6 41 13 48 24 48 C 38 48 47.5 37.5 47.5 23
        C 47.5 -2 19 -22 0 -50""",
    Suit.SPADES: """M 0 51 C 15 28 44 12 44 -10 C 44 -23 35 -31.5 24 -31.5
        C 15 -31.5 8 -27 3.5 -20 C 4.5 -32 8.5 -41.5 17 -47 L 17 -50 0 -50""",
}


@cache
def sign_outline(suit: Suit, hollow_reds: bool, weight: float = TEXT_WEIGHT) -> Outline:
    """Outer contours run clockwise and inner ones against, as TrueType wants."""
    (outer,) = symmetric(RIGHT_HALVES[suit])
    if hollow_reds and suit.is_red:
        return outer, inset(outer, weight)[::-1]
    return (outer,)


def pip(suit: Suit, ink: Ink, x: float, y: float, height: float, weight: float = TEXT_WEIGHT) -> Group:
    """A sign painted about its centre, upside down if the height is negative."""
    return Group((Inked(sign_outline(suit, ink is Ink.MONO, weight), suit),), x, y, height / SIGN_HEIGHT)
