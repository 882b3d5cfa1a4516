"""From a number to cards. Deal codes depend on this, so it never changes."""

from cardprint.core.cards import PACK, Cards
from cardprint.core.chance import Stream

# Both are true shuffles. A graded one is printed with a level and a fair player's win.
RECIPES = PLAIN_SHUFFLE, GRADED_SHUFFLE = 0, 1
DECK_STREAM = "solitaire/deck"


def deal(number: int) -> Cards:
    return Stream(DECK_STREAM, number).shuffled(PACK)
