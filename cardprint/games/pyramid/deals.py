"""The cards that a code names. Deal codes depend on all of this, so it never changes."""

from cardprint.core.cards import PACK, Cards
from cardprint.core.chance import Stream
from cardprint.kinds.game import PLAIN_SHUFFLE

# Both recipes are the same true shuffle. The second says that it was chosen for a level.
GRADED_SHUFFLE = 1
RECIPES = (PLAIN_SHUFFLE, GRADED_SHUFFLE)
SHUFFLE_STREAM = "pyramid/shuffle"


def shuffle(number: int) -> Cards:
    return Stream(SHUFFLE_STREAM, number).shuffled(PACK)
