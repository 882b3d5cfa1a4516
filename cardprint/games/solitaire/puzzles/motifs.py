"""The knots round which endgames are composed. Puzzle codes depend on this, so it never changes."""

from typing import NamedTuple


class Motif(NamedTuple):
    """A few cards that make one move matter. `up` has the top ranks of clubs, diamonds, hearts and spades.

    A column has its hidden cards before a slash. One without a slash may be laid on a King's stack. A `?` in
    the stock is any spare card. The whole motif may be lowered by up to `drop` ranks.
    """

    up: tuple[int, int, int, int]
    columns: tuple[str, ...]
    waste: str = ""
    stock: str = ""
    drop: int = 1


# The card that hides most can move, but another would take its place or shut it in.
ONE_CHANCE = (
    Motif((11, 8, 8, 10), ("9H 9D/TH", "JS"), "TD"),
    Motif((11, 8, 8, 10), ("9D 9H/TH", "JS", "JD/TD")),
    Motif((10, 8, 8, 9), ("JC 9H 9D/TH", "JS", "TS/TD")),
    Motif((11, 8, 8, 8), ("9H 9D/TH", "JS", "QC/TD")),
    Motif((12, 9, 9, 9), ("TH TD/JH", "QS"), "JD"),
    Motif((12, 11, 10, 8), ("QS 9S/JH",), "TS"),
    Motif((11, 10, 9, 7), ("8S JS/TH",), "9S"),
    Motif((8, 11, 10, 8), ("QS QC 9S 9C/JH", "KD/TC"), "TS"),
)
# J♠ has to come down from the waste for 10♥.
MISSING_PLACE = (
    Motif((11, 10, 8, 10), ("9H/TH", "QD"), "JS"),
    Motif((10, 11, 8, 10), ("JC QH 9H/TH", "QD"), "JS"),
    Motif((10, 8, 8, 10), ("QH 9H 9D/TH", "JD/JC TD", "QD"), "JS"),
    Motif((12, 11, 8, 10), ("QS QH 9H/TH", "QD"), "JS", "JH ? ?", drop=0),
    Motif((12, 11, 8, 10), ("QH QS 9H/TH", "QD"), "JS", "JH KC KD"),
)
# A black Jack could go up, but a red 10 is about to need it.
NEEDED_BELOW = (
    Motif((11, 8, 8, 10), ("9H TH/9D", "JS")),
    Motif((11, 9, 8, 10), ("9H TH/TD", "JS")),
    Motif((10, 8, 7, 10), ("9D 9H TD TH/8H", "JS", "JC")),
    Motif((11, 8, 7, 10), ("9D 9H TH/8H", "JS"), "TD"),
    Motif((10, 7, 7, 10), ("9H 9D TH TD/8H", "8D/JS", "JC")),
)
# 5♥ would shut in 6♠, which has to go up.
LOW_BLOCKER = (
    Motif((12, 13, 3, 4), ("4H 7H 6H/6S",), "5H", "KC KH 5S", drop=0),
    Motif((13, 12, 3, 4), ("7H 4H/6S", "7S 6H"), "5H", "KD KS 5S", drop=0),
    Motif((12, 12, 3, 4), ("4H 7H/6S", "7S 6H"), "5H", "KC KD 5S"),
    Motif((13, 13, 3, 4), ("6H 7H 4H/6S",), "5H", "KH KS 5S"),
)
# There is one column to be had, and a King needs it.
LAST_COLUMN = (
    Motif((13, 9, 8, 12), ("9H TD/QH", "KH/KD", "/TH", "/JH", "/JD", "/QD"), "KS", drop=0),
    Motif((12, 8, 9, 12), ("KC 9D TH/QH", "KH/KD", "/TD", "/JH", "/JD", "/QD"), "KS", drop=0),
    Motif((13, 8, 8, 11), ("QS 9H 9D/QH", "KH/KD", "/TH", "/TD", "JD/JH", "/QD"), "KS", drop=0),
    Motif((13, 8, 8, 10), ("KS QS 9H 9D/KH", "/TH", "KD/JS", "/JH", "/JD", "/QH", "/QD"), "TD", drop=0),
    Motif((13, 8, 8, 10), ("QS 9D 9H/KH", "/TH", "KD/JS", "/JH", "/JD", "KS/QH", "/QD"), "TD", drop=0),
)
# J♦ could go up, if 10♠ crossed to J♥.
INSIDE_A_STACK = (
    Motif((12, 10, 10, 8), ("QS 9S/JD TS", "/JH")),
    Motif((8, 10, 10, 8), ("QS QC 9C 9S/JD TS", "/JH"), "TC"),
    Motif((8, 10, 9, 8), ("QC 9S 9C/JD TS", "QS JH"), "TC"),
    Motif((12, 10, 10, 8), ("9S QS/JD TS", "KC/JH")),
)
# 9♥ needs 10♠ from the stock, which needs J♦ from the waste.
TWO_LINKS = (
    Motif((11, 10, 7, 9), ("JH 8H/9H", "QC"), "JD", "KC KD TS", drop=0),
    Motif((11, 10, 7, 9), ("QS JH JS 8H/9H", "QC"), "JD", "TH KD TS", drop=0),
    Motif((12, 11, 8, 10), ("KS QS QH 9H/TH", "/KC"), "QD", "JH KD JS", drop=0),
    Motif((11, 10, 7, 9), ("JH 8H/9H", "QC"), "TS JD"),
    Motif((11, 10, 7, 9), ("QS JH 8H/9H", "QC"), "? TS JD", drop=0),
    Motif((12, 11, 8, 10), ("QH 9H/TH", "/KC"), "JS QD"),
)

FAMILIES = (ONE_CHANCE, MISSING_PLACE, NEEDED_BELOW, LOW_BLOCKER, LAST_COLUMN, INSIDE_A_STACK, TWO_LINKS)
# How many cards are put out of their way. Each family has a recipe for each.
STRAYS = (1, 3, 5)
RECIPES = range(len(FAMILIES) * len(STRAYS))
