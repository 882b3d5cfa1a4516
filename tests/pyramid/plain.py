"""What Pyramid's tests share: a plain search, and one chosen deal of each level."""

from functools import cache
from itertools import count
from math import inf

from cardprint.games import game_named

PYRAMID = game_named("pyramid")


@cache
def graded(level):
    return PYRAMID.select(level, PYRAMID.house_rules({}), 1, count())


def plain_search(rules):
    """The fewest moves that win, found by trying every move that the rules offer."""

    @cache
    def fewest(position):
        if rules.is_won(position):
            return 0
        return 1 + min(
            (fewest(rules.apply(position, move)) for move in rules.legal_moves(position)), default=inf
        )

    return fewest
